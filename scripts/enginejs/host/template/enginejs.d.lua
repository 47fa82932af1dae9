---@meta enginejs
-- Written by `enginejs api --luals`.

---CSS text, or `{ r, g, b, a? }` from 0 to 1. It reads back as text.
---@alias Color string|number[]|{ r: number, g: number, b: number, a: number? }

---The environment: the canvas, the scene and the loop. `Environment` and `require "enginejs"` are the same object.
---@class Environment
---@field titulo? string # The window's title.
---@field anchura integer # The canvas's width in pixels.
---@field altura integer # The canvas's height in pixels.
---@field adaptable boolean # Whether the canvas follows the window's size, as after `InitCanvas`.
---@field fondo Color # The background colour.
---@field ambiente? Color # Once set, the world is multiplied by this colour plus its lights. The HUD is not.
---@field pixelado boolean # Scales images and the canvas by their nearest pixel, for crisp pixel art.
---@field ordenY boolean # Within each `plano`, figures whose bottom edge is lower in the world are in front.
---@field pantallaCompleta boolean # Whether the window fills the screen.
---@field FPS number # Steps a second, whatever the monitor's rate.
---@field gravedad number # What a classic body's `valor` becomes when it lands on another. Arcade bodies accelerate by 100 times this, in px/s².
---@field suelo boolean # Whether the canvas bottom is a floor.
---@field pausa boolean # Holds every step back without rewinding. Input listeners and `pauseListener` still run.
---@field escalaTiempo number # Slow or fast motion: steps come this many times as often. `dt` and every result stay the same.
---@field contador integer # How many steps have run, plus the calls of `Dibujar(true)`.
---@field tiempo number # Read-only. Simulated seconds. `DetenerAnimacion` winds it back.
---@field animando boolean # Read-only. Whether the loop is running.
---@field backup Figura[] # Read-only. Copies of the figures as `Animar` last saved them.
---@field updateListener? (fun(dt: number)) # Runs each step, after the input listeners and before the physics.
---@field pauseListener? (fun(dt: number)) # Runs in place of each step while `pausa` is true.
---@field reloadListener? (fun()) # Runs after a saved file has been applied to the running game.
---@field figuras Figura[] # The scene in draw order. It works as a list does, with `#`, `[i]`, `ipairs` and `table.sort`, and removing figures inside a loop over it skips none. Assigning a list replaces the scene.
---@field camara Camara # Read-only. The scene's camera.
---@field collisionListener? (fun(a: Figura, b: Figura?, nx: number, ny: number, impulso: number)) # Called once when a contact or an overlap begins, after the step. The normal points from `b` to `a`, and `b` is nil for the floor. `impulso` is the strength of the hit.
---@field collisionEndListener? (fun(a: Figura, b: Figura?, nx: number, ny: number, impulso: number)) # Called once when it ends, also if a figure was removed.
---@field expireListener? (fun(figura: Figura)) # Called when a figure's `duracion` or `limites` has just taken it out of the scene.
---@field puntero Puntero # Read-only. The pointer.
---@field mandos integer[] # Read-only. The numbers of the connected gamepads, in order.
---@field toques Toque[] # Read-only. The fingers that are down, oldest first. A tap shorter than a step counts for that step.
---@field keyListener? (fun(tecla: string, pulsada: boolean, posicion: string)) # Runs when a key goes down or up, but not as it repeats. `posicion` is such as `"pos:w"`.
---@field repeatListener? (fun(tecla: string, posicion: string)) # Runs each time a held key repeats, as Backspace does in a text field.
---@field captureListener? (fun(entrada: string, mando: integer?)) # While it is set, each key or button that goes down is given to it and to nothing else, by a name for `g.Accion`. `mando` is the number of a gamepad.
---@field actionListener? (fun(accion: string, pulsada: boolean)) # Runs when an action begins or ends.
---@field clickListener? (fun(figura: Figura, x: number, y: number, boton: integer): boolean?) # Runs for each figure under a press of the pointer, topmost first; return `true` to stop there. `boton` is 1 for the left, 2 the middle and 3 the right.
---@field pointerListener? (fun(x: number, y: number, boton: integer, pulsado: boolean)) # Runs when a button of the pointer goes down or up, over a figure or not.
---@field touchListener? (fun(toque: Toque, pulsado: boolean)) # Runs when a finger lands or lifts.
---@field wheelListener? (fun(dx: number, dy: number)) # Runs when the wheel turns.
---@field hoverListener? (fun(figura: Figura, dentro: boolean)) # Runs when the pointer comes over a figure or leaves it, whichever of them moved.
---@field dragListener? (fun(figura: Figura, x: number, y: number, dx: number, dy: number)) # Runs as the pointer moves with its left button down, for the figure that it took.
---@field dropListener? (fun(figura: Figura, x: number, y: number)) # Runs when a dragged figure is let go.
---@field gamepadListener? (fun(mando: integer, control: string, pulsado: boolean)) # Runs when a gamepad's control, such as `"a"`, goes down or up.
---@field connectListener? (fun(mando: integer, conectado: boolean)) # Runs when a gamepad is found or unplugged.
---@field resizeListener? (fun(anchura: integer, altura: integer)) # Runs when the canvas has taken the window's new size, after `InitCanvas`.
---@field focusListener? (fun(enfocada: boolean)) # Runs when the window gains or loses the keyboard.
---@field closeListener? (fun()) # The last chance to save. Runs when the player closes the window; in a browser, each time that the page is hidden or left.
---@field roturaListener? (fun(union: Union)) # Called after the step in which a joint's `rotura` ended it.
---@field emisorListener? (fun(figura: Figura)) # Called when a figure's last particle has died and its emitter is giving no more.
---@field drawListener? (fun(pincel: Pincel)) # Runs at the end of each step, and in place of one while paused. It draws in the world, over its figures and under the HUD.
---@field escena string? # Read-only. The present scene's name.
---@field sombreador Sombreador # Shades the whole canvas, with the HUD.
---@field volumen number # The master volume, over sounds and music. 1 by default.
---@field spriteListener? (fun(figura: Figura)) # Called when a figure's sprite that does not loop has shown its last frame.
---@field textListener? (fun(texto: string)) # Runs with typed text, in UTF-8, after the layout, Shift, dead keys and the input method have had their say. The game takes text while it is set.
g = {}

Environment = g

---Fixes the canvas's size. It is letterboxed into a resizable window. With no Init call the canvas is 800×800.
---@param titulo string?
---@param anchura integer
---@param altura integer
function g.InitCanvasStatic(titulo, anchura, altura) end

---Makes the canvas follow the window's size.
---@param titulo? string
function g.InitCanvas(titulo) end

---Separates overlapping classic bodies, saves the scene and starts the loop. Does nothing if it is running.
function g.Animar() end

---Stops the loop and its sounds, and restores in place the scene that `Animar` saved, script fields included. Does nothing if it is stopped.
function g.DetenerAnimacion() end

---Counts a drawn frame; with `false`, runs a step too. The window shows changes without it.
---@param sinAvance? boolean
function g.Dibujar(sinAvance) end

---Runs `n` (1) whole steps now, listeners included, without drawing. An error inside a step.
---@param n? integer
function g.Avanzar(n) end

---The bytes of one of the game's files, or nil and why not. Unlike `io.open` it starts at the game's folder, works in a packed game, and has a save of the file reload the game.
---@param ruta string
---@return string?
---@return string?
function g.LeerArchivo(ruta) end

---Ends the game at once, with that exit status (0).
---@param code? integer
function g.Salir(code) end

---Puts the figure, with its children, on top of the scene, unless it is there. Returns it.
---@param figura Figura
---@return Figura
function g.AgregarFigura(figura) end

---Takes the figure, with its children, out of the scene. It stays readable and can be added again.
---@param figura Figura
function g.QuitarFigura(figura) end

---Moves the figure to that place in the draw order: 1 is the back, and the default the front.
---@param figura Figura
---@param posicion? integer
function g.MoverFigura(figura, posicion) end

---Makes a figure, outside the scene.
---@param campos FiguraInit
---@return Figura
function g.Figura(campos) end

---A deep copy outside the scene, with the same `id` and `nombre` and without the children.
---@param figura Figura
---@return Figura
function g.Copy(figura) end

---A new identifier, the same on every run.
---@return string
function g.GenerarId() end

---Something in the scene. Any other field is the script's own: `f.vida = 3`.
---@class Figura
---@field id string # An identifier; one such as `_k7x2mq9az` is made if none is given.
---@field nombre string # A name; `Figura N` if none is given.
---@field tipo "circulo"|"cuadrado"|"imagen"|"texto"|"linea"|"poligono"|"particulas"|"mapa"|"grupo"|"luz" # What is drawn. A `grupo` draws nothing, and serves as a parent. A `luz` needs `g.ambiente`.
---@field transform Transform # Its place and look. Figures may share one.
---@field tocadoPor? Figura? # The classic body that last landed on this one, while it is in the scene.
---@field collisionListener? (fun(figura: Figura, otra: Figura?, nx: number, ny: number, impulso: number)) # Like g's, for this figure's own contacts. The normal points to this figure.
---@field collisionEndListener? (fun(figura: Figura, otra: Figura?, nx: number, ny: number, impulso: number)) # Called when one of them ends.
---@field emisorListener? (fun(figura: Figura)) # Called when a figure's last particle has died and its emitter is giving no more.
---@field clickListener? (fun(figura: Figura, x: number, y: number, boton: integer): boolean?) # As `g.clickListener`, for this figure alone, and before it.
---@field hoverListener? (fun(figura: Figura, dentro: boolean)) # As `g.hoverListener`, for this figure alone.
---@field dragListener? (fun(figura: Figura, x: number, y: number, dx: number, dy: number)) # As `g.dragListener`. The figure is taken even from under others that have none.
---@field dropListener? (fun(figura: Figura, x: number, y: number)) # As `g.dropListener`, for this figure alone.
---@field padre? Figura? # The figure that this one is placed, turned, scaled and faded with, and added and removed with. A child's `rigido` can only be a `parte`.
---@field hijos Figura[] # Read-only. A new list of its children, oldest first.
---@field enEscena boolean # Read-only. Whether it is in the scene.
---@field rigido Rigido # Its body. A figure without one takes no part in physics.
---@field spriteListener? (fun(figura: Figura)) # Called when a figure's sprite that does not loop has shown its last frame.
---@field expireListener? (fun(figura: Figura)) # Called when a figure's `duracion` or `limites` has just taken it out of the scene.
---@field drawListener? (fun(figura: Figura, pincel: Pincel)) # Runs before g's. It draws just over the figure, from its (x, y), and is turned, scaled and faded with it.
---@field etiquetas? string # Its tags, separated by spaces: `"enemigo volador"`.
---@field [any] any
local Figura = {}

---Where a point measured from the figure's (x, y) lies in the world, after its rotation, scale and parents. For a HUD figure, on the canvas.
---@param x? number
---@param y? number
---@return number
---@return number
function Figura:AMundo(x, y) end

---The inverse of `AMundo`: a point of the world, as measured from the figure's (x, y) along its own axes. Nil if the figure is scaled to nothing.
---@param x number
---@param y number
---@return number?
---@return number?
function Figura:ALocal(x, y) end

---The middle of what it draws, in the world, after its scale, rotation and parents; on the canvas, for a figure of the HUD.
---@return number
---@return number
function Figura:Centro() end

---Moves it so that its `Centro` is there, and returns it.
---@param x number
---@param y number
---@return Figura
function Figura:Centrar(x, y) end

---Lets the figure fall for one step, through anything. Each step does this.
function Figura:afectarGravedad() end

---Whether it has reached the floor. If so it is set flush on it.
---@return boolean
function Figura:tocandoFondo() end

---Whether it stands on another body. A classic body that would in this step lands now.
---@return boolean
function Figura:tocandoRigidos() end

---The bounds of its collider: x, y, width and height.
---@return number
---@return number
---@return number
---@return number
function Figura:colisionador() end

---@class FiguraInit
---@field id? string # An identifier; one such as `_k7x2mq9az` is made if none is given.
---@field nombre? string # A name; `Figura N` if none is given.
---@field tipo "circulo"|"cuadrado"|"imagen"|"texto"|"linea"|"poligono"|"particulas"|"mapa"|"grupo"|"luz" # What is drawn. A `grupo` draws nothing, and serves as a parent. A `luz` needs `g.ambiente`.
---@field transform Transform|TransformInit # Its place and look. Figures may share one.
---@field tocadoPor? Figura? # The classic body that last landed on this one, while it is in the scene.
---@field collisionListener? (fun(figura: Figura, otra: Figura?, nx: number, ny: number, impulso: number)) # Like g's, for this figure's own contacts. The normal points to this figure.
---@field collisionEndListener? (fun(figura: Figura, otra: Figura?, nx: number, ny: number, impulso: number)) # Called when one of them ends.
---@field emisorListener? (fun(figura: Figura)) # Called when a figure's last particle has died and its emitter is giving no more.
---@field clickListener? (fun(figura: Figura, x: number, y: number, boton: integer): boolean?) # As `g.clickListener`, for this figure alone, and before it.
---@field hoverListener? (fun(figura: Figura, dentro: boolean)) # As `g.hoverListener`, for this figure alone.
---@field dragListener? (fun(figura: Figura, x: number, y: number, dx: number, dy: number)) # As `g.dragListener`. The figure is taken even from under others that have none.
---@field dropListener? (fun(figura: Figura, x: number, y: number)) # As `g.dropListener`, for this figure alone.
---@field padre? Figura? # The figure that this one is placed, turned, scaled and faded with, and added and removed with. A child's `rigido` can only be a `parte`.
---@field rigido? Rigido|RigidoInit # Its body. A figure without one takes no part in physics.
---@field spriteListener? (fun(figura: Figura)) # Called when a figure's sprite that does not loop has shown its last frame.
---@field expireListener? (fun(figura: Figura)) # Called when a figure's `duracion` or `limites` has just taken it out of the scene.
---@field drawListener? (fun(figura: Figura, pincel: Pincel)) # Runs before g's. It draws just over the figure, from its (x, y), and is turned, scaled and faded with it.
---@field etiquetas? string # Its tags, separated by spaces: `"enemigo volador"`.
---@field [any] any

---Makes a Transform.
---@param campos? TransformInit
---@return Transform
function g.Transform(campos) end

---Where a figure is and how it looks.
---@class Transform
---@field x number # The left edge; a circle's centre. Measured from the parent, if there is one.
---@field y number # The top edge; a circle's centre. It grows downwards.
---@field anchura number # The width, never below 0. At 0 it is that of the image or frame, and text does not wrap.
---@field altura number # The height, likewise.
---@field radio number # A circle's radius, or a light's. Setting it above 0 also sets `anchura` and `altura`.
---@field relleno Color # The colour of a shape, a line, text or a light: any CSS colour. It reads back as written.
---@field rotacion number # Radians clockwise about the pivot. Its collider follows only with `rigido.gira`.
---@field opacidad number # From 0, invisible, to 1; other numbers are brought into that range.
---@field borde? Color # The outline's colour.
---@field grosor number # The width of the outline, or of a line.
---@field tinte Color # A colour that multiplies an image or a map.
---@field escalaX number # Stretches the drawn figure about the pivot. Colliders keep their size.
---@field escalaY number # The same, vertically.
---@field pivoteX number # What the figure turns and scales about: 0 is its left edge, 1 its right.
---@field pivoteY number # The same, from the top edge to the bottom.
---@field voltearX boolean # Mirrors the figure left to right, but not its children.
---@field voltearY boolean # Mirrors it top to bottom.
---@field visible boolean # A hidden figure is neither drawn nor clicked, but still collides.
---@field aditivo boolean # Short for `mezcla = "sumar"`.
---@field mezcla "normal"|"sumar"|"multiplicar"|"pantalla"|"borrar" # How its colours meet those behind it: it covers, adds, multiplies, screens or erases.
---@field destello? Color # A colour that its pixels go to, as far as the colour's alpha says. They keep their alpha.
---@field redondeo number # The radius of a rectangle's corners, and of those that `recortar` cuts.
---@field recortar boolean # Its children are drawn and clicked only inside its rectangle.
---@field ordenarHijos boolean # With `g.ordenY`, its children are ordered each by itself instead of staying with it.
---@field sombras boolean # Whether static bodies and solid tiles block this light.
---@field sobreLuz boolean # Is drawn over the rest of the world and its lighting, so `g.ambiente` does not dim it.
---@field plano integer # Higher layers are drawn on top; scene order decides within one. It adds to the parent's.
---@field hud boolean # Ignores the camera, and is drawn over the world.
---@field paralajeX number # How much of the camera's sideways motion the figure shows: below 1 it seems far away.
---@field paralajeY number # The same, vertically.
---@field origenParalaje? number[] # A point from (x, y), as `{x, y}`. When it is at the view's centre, the figure and all below it lie as they would with no parallax.
---@field texto? string|number # What a `texto` figure says, in UTF-8. A number is turned into text.
---@field tamano number # The font's size in pixels.
---@field alineacion "izquierda"|"centro"|"derecha" # How lines of text are aligned.
---@field puntos? number[] # A line's or polygon's points from (x, y): `{x1, y1, x2, y2, ...}`. Reading gives a copy.
---@field emisor Emisor # What a `particulas` figure gives off.
---@field fuente? Fuente? # The font of a `texto` figure; nil for the built-in one.
---@field interlineado number # Multiplies the distance from each line of text to the next.
---@field letras? number? # Shows only so many letters of the text, in their final places; nil for all.
---@field marcado boolean # Whether `[color=]`, `[tamano=]`, `[fuente=]` and `[imagen=]` in the text are marks.
---@field imagen Imagen # What an `imagen` figure shows, or each particle of a `particulas` figure.
---@field sombreador Sombreador # Shades the figure; for a `grupo`, all that is in it as one picture.
---@field sonido Sonido # Plays as its `activacion` says while the figure is in the scene.
---@field duracion? number? # Seconds after which the figure is removed. They count from when this is set, and anew each time that the figure is added.
---@field limites? {x: number?, y: number?, anchura: number, altura: number}|"vista" # The figure is removed once it is wholly outside this part of the world, or outside what the camera shows. Reading gives a copy.
---@field celdas Celdas # The grid that a `mapa` figure draws and collides as.
local Transform = {}

---@class TransformInit
---@field x? number # The left edge; a circle's centre. Measured from the parent, if there is one.
---@field y? number # The top edge; a circle's centre. It grows downwards.
---@field anchura? number # The width, never below 0. At 0 it is that of the image or frame, and text does not wrap.
---@field altura? number # The height, likewise.
---@field radio? number # A circle's radius, or a light's. Setting it above 0 also sets `anchura` and `altura`.
---@field relleno? Color # The colour of a shape, a line, text or a light: any CSS colour. It reads back as written.
---@field rotacion? number # Radians clockwise about the pivot. Its collider follows only with `rigido.gira`.
---@field opacidad? number # From 0, invisible, to 1; other numbers are brought into that range.
---@field borde? Color # The outline's colour.
---@field grosor? number # The width of the outline, or of a line.
---@field tinte? Color # A colour that multiplies an image or a map.
---@field escalaX? number # Stretches the drawn figure about the pivot. Colliders keep their size.
---@field escalaY? number # The same, vertically.
---@field pivoteX? number # What the figure turns and scales about: 0 is its left edge, 1 its right.
---@field pivoteY? number # The same, from the top edge to the bottom.
---@field voltearX? boolean # Mirrors the figure left to right, but not its children.
---@field voltearY? boolean # Mirrors it top to bottom.
---@field visible? boolean # A hidden figure is neither drawn nor clicked, but still collides.
---@field aditivo? boolean # Short for `mezcla = "sumar"`.
---@field mezcla? "normal"|"sumar"|"multiplicar"|"pantalla"|"borrar" # How its colours meet those behind it: it covers, adds, multiplies, screens or erases.
---@field destello? Color # A colour that its pixels go to, as far as the colour's alpha says. They keep their alpha.
---@field redondeo? number # The radius of a rectangle's corners, and of those that `recortar` cuts.
---@field recortar? boolean # Its children are drawn and clicked only inside its rectangle.
---@field ordenarHijos? boolean # With `g.ordenY`, its children are ordered each by itself instead of staying with it.
---@field sombras? boolean # Whether static bodies and solid tiles block this light.
---@field sobreLuz? boolean # Is drawn over the rest of the world and its lighting, so `g.ambiente` does not dim it.
---@field plano? integer # Higher layers are drawn on top; scene order decides within one. It adds to the parent's.
---@field hud? boolean # Ignores the camera, and is drawn over the world.
---@field paralajeX? number # How much of the camera's sideways motion the figure shows: below 1 it seems far away.
---@field paralajeY? number # The same, vertically.
---@field origenParalaje? number[] # A point from (x, y), as `{x, y}`. When it is at the view's centre, the figure and all below it lie as they would with no parallax.
---@field texto? string|number # What a `texto` figure says, in UTF-8. A number is turned into text.
---@field tamano? number # The font's size in pixels.
---@field alineacion? "izquierda"|"centro"|"derecha" # How lines of text are aligned.
---@field puntos? number[] # A line's or polygon's points from (x, y): `{x1, y1, x2, y2, ...}`. Reading gives a copy.
---@field emisor? Emisor|EmisorInit # What a `particulas` figure gives off.
---@field fuente? Fuente? # The font of a `texto` figure; nil for the built-in one.
---@field interlineado? number # Multiplies the distance from each line of text to the next.
---@field letras? number? # Shows only so many letters of the text, in their final places; nil for all.
---@field marcado? boolean # Whether `[color=]`, `[tamano=]`, `[fuente=]` and `[imagen=]` in the text are marks.
---@field imagen? Imagen|ImagenInit # What an `imagen` figure shows, or each particle of a `particulas` figure.
---@field sombreador? Sombreador|SombreadorInit # Shades the figure; for a `grupo`, all that is in it as one picture.
---@field sonido? Sonido|SonidoInit # Plays as its `activacion` says while the figure is in the scene.
---@field duracion? number? # Seconds after which the figure is removed. They count from when this is set, and anew each time that the figure is added.
---@field limites? {x: number?, y: number?, anchura: number, altura: number}|"vista" # The figure is removed once it is wholly outside this part of the world, or outside what the camera shows. Reading gives a copy.
---@field celdas? Celdas|CeldasInit # The grid that a `mapa` figure draws and collides as.

---Loads Aseprite's or TexturePacker's JSON, hash or array, and its image.
---@param ruta string
---@return Atlas
function g.Atlas(ruta) end

---The frames, tags and slices that Aseprite or TexturePacker has packed into one image.
---@class Atlas
---@field src string # Read-only. The path of its JSON file.
local Atlas = {}

---A new Imagen that plays that tag, or shows that frame or slice. With no name, it plays every frame.
---@param nombre? string
---@return Imagen
function Atlas:Imagen(nombre) end

---The names of its tags, frames or slices, in the file's order.
---@param tipo "animaciones"|"cuadros"|"zonas"
---@return string[]
function Atlas:Nombres(tipo) end

---@class AtlasInit

---The bus of that name, which is made if it is new.
---@param nombre string
---@return Canal
function g.Canal(nombre) end

---A bus: the sounds whose `canal` is its name. The music is on `"musica"`.
---@class Canal
---@field nombre string # Read-only. As given to `g.Canal`.
---@field volumen number # Multiplies the volume of all that is on it. 1 by default.
---@field pausa boolean # While true, all that is on it waits where it is.
---@field posicion number? # Seconds into the music's file; set it to seek. Nil but on `"musica"`.
---@field duracion number? # Read-only. The length of the music's file in seconds; 0 with none. Nil but on `"musica"`.
local Canal = {}

---@class CanalInit
---@field volumen? number # Multiplies the volume of all that is on it. 1 by default.
---@field pausa? boolean # While true, all that is on it waits where it is.
---@field posicion? number? # Seconds into the music's file; set it to seek. Nil but on `"musica"`.

---The part of the world that the canvas shows.
---@class Camara
---@field zoom number # Magnifies the world about the canvas centre.
---@field limites? {x: number?, y: number?, anchura: number, altura: number}? # The part of the world that the view stays inside. Reading gives a copy.
---@field seguir? Figura? # The figure to keep centred, while it is in the scene.
---@field suavizado number # Seconds in which the distance to the followed figure halves.
---@field x number # How far the view has scrolled right: at zoom 1, the world's x at the canvas's left edge.
---@field y number # How far it has scrolled down.
local Camara = {}

---Centres the view on a point of the world.
---@param x number
---@param y number
function Camara:Centrar(x, y) end

---Shakes the view by up to that many pixels, dying away over 0.3 seconds or the time given.
---@param pixeles number
---@param segundos? number
function Camara:Sacudir(pixeles, segundos) end

---From the canvas to the world.
---@param x number
---@param y number
---@return number
---@return number
function Camara:AMundo(x, y) end

---From the world to the canvas.
---@param x number
---@param y number
---@return number
---@return number
function Camara:ALienzo(x, y) end

---@class CamaraInit
---@field zoom? number # Magnifies the world about the canvas centre.
---@field limites? {x: number?, y: number?, anchura: number, altura: number}? # The part of the world that the view stays inside. Reading gives a copy.
---@field seguir? Figura? # The figure to keep centred, while it is in the scene.
---@field suavizado? number # Seconds in which the distance to the followed figure halves.
---@field x? number # How far the view has scrolled right: at zoom 1, the world's x at the canvas's left edge.
---@field y? number # How far it has scrolled down.

---The contacts and overlaps that held at the end of the last step.
---@return {a: Figura, b: Figura?, nx: number, ny: number}[]
function g.Contactos() end

---The x, top and height of a caret after that many bytes, from the figure's (x, y).
---@param texto string|number
---@param estilo Transform|TransformInit|nil
---@param posicion integer
---@return number
---@return number
---@return number
function g.CursorTexto(texto, estilo, posicion) end

---The position whose caret is nearest to a point, which is measured from the figure's (x, y).
---@param texto string|number
---@param estilo Transform|TransformInit|nil
---@param x number
---@param y number
---@return integer
function g.PosicionTexto(texto, estilo, x, y) end

---The rectangles that cover the text between two positions, as `{x, y, anchura, altura, ...}`.
---@param texto string|number
---@param estilo Transform|TransformInit|nil
---@param desde integer
---@param hasta integer
---@return number[]
function g.SeleccionTexto(texto, estilo, desde, hasta) end

---The next end of a letter or word if `sentido` is 1, or the last start of one if it is -1; or else that end of the text.
---@param texto string|number
---@param posicion integer
---@param sentido integer
---@param unidad? "letra"|"palabra"
---@return integer
function g.LimiteTexto(texto, posicion, sentido, unidad) end

---Loads an image, or shares the file or Lienzo of another Imagen.
---@param src string|Imagen
---@param sprite? Sprite
---@return Imagen
---@overload fun(campos: ImagenInit): Imagen
function g.Imagen(src, sprite) end

---What an `imagen` figure shows. A file is decoded once, however many use it.
---@class Imagen
---@field atlas Atlas # The Atlas that it shows a part of. Setting `src` to another file ends that.
---@field src string # The path of a PNG, JPEG, GIF, BMP or WebP file; nil for a Lienzo.
---@field animacion? string? # The atlas's tag, frame or slice. Another starts from its beginning; the present one plays on.
---@field region? {x: integer, y: integer, anchura: integer, altura: integer}|integer[]|nil # The part of the file or frame that is shown, by name or by position. Reading gives a copy.
---@field sprite Sprite # Shows one frame of the file at a time. Assign another to change the animation.
---@field bordes? integer|{izquierda: integer, arriba: integer, derecha: integer, abajo: integer}|integer[]|nil # Nine slices: sides this many pixels wide keep their width, and corners their size.
---@field repetir boolean # Tiles over its figure instead of stretching; with `bordes`, between the corners.
---@field anchura integer # Read-only. The width in pixels of the file, atlas frame or region; not of a sprite's cell.
---@field altura integer # Read-only. Its height.
local Imagen = {}

---The x, y, width and height of an atlas's slice in the frame being shown, and its pivot if it has one. Nothing if the slice is not in that frame.
---@param nombre string
---@return integer?
---@return integer?
---@return integer?
---@return integer?
---@return integer?
---@return integer?
function Imagen:Zona(nombre) end

---Calls the function now, and once it returns paints what it drew over what the Lienzo holds.
---@param pintor fun(pincel: Pincel)
function Imagen:Pintar(pintor) end

---The red, green, blue and alpha of a pixel of the whole file or Lienzo, from 0 to 1 and not premultiplied. (0, 0) is the top left.
---@param x number
---@param y number
---@return number
---@return number
---@return number
---@return number
function Imagen:Pixel(x, y) end

---Replaces a pixel of a Lienzo, with channels from 0 to 1. It is opaque unless `a` is given.
---@param x number
---@param y number
---@param r number
---@param g number
---@param b number
---@param a? number
function Imagen:PonerPixel(x, y, r, g, b, a) end

---Replaces every pixel of a Lienzo: a byte each of red, green, blue and alpha, row after row.
---@param bytes string
function Imagen:PonerPixeles(bytes) end

---@class ImagenInit
---@field atlas? Atlas # The Atlas that it shows a part of. Setting `src` to another file ends that.
---@field src string # The path of a PNG, JPEG, GIF, BMP or WebP file; nil for a Lienzo.
---@field animacion? string? # The atlas's tag, frame or slice. Another starts from its beginning; the present one plays on.
---@field region? {x: integer, y: integer, anchura: integer, altura: integer}|integer[]|nil # The part of the file or frame that is shown, by name or by position. Reading gives a copy.
---@field sprite? Sprite|SpriteInit # Shows one frame of the file at a time. Assign another to change the animation.
---@field bordes? integer|{izquierda: integer, arriba: integer, derecha: integer, abajo: integer}|integer[]|nil # Nine slices: sides this many pixels wide keep their width, and corners their size.
---@field repetir? boolean # Tiles over its figure instead of stretching; with `bordes`, between the corners.

---Whether a key, button or action is down. A tap shorter than a step counts for that step.
---@param nombre string
---@return boolean
function g.Pulsado(nombre) end

---Whether it went down in this step.
---@param nombre string
---@return boolean
function g.RecienPulsado(nombre) end

---Whether it went up in this step.
---@param nombre string
---@return boolean
function g.RecienSoltado(nombre) end

---Whether it went down in this step, or repeats: a key as the system has it, and a gamepad's control as in menus. With `intervalo`, any input repeats that often once it has been held for `espera` seconds (`intervalo`).
---@param nombre string
---@param intervalo? number
---@param espera? number
---@return boolean
function g.Repetido(nombre, intervalo, espera) end

---From -1 to 1: how far the second input or action is pressed, less the first. Sticks and triggers give the values between.
---@param negativo string?
---@param positivo string
---@return number
function g.Eje(negativo, positivo) end

---Binds an action to keys and buttons, in place of those that it had. Returns the ones it has.
---@param nombre string
---@param entradas? string[]
---@return string[]
function g.Accion(nombre, entradas) end

---Shakes a gamepad, with a strength from 0 to 1, in place of any shaking under way. A replay or a rewind does not.
---@param mando integer
---@param fuerza number
---@param segundos number
function g.Vibrar(mando, fuerza, segundos) end

---With `false`, no `clickListener` runs until it is called again. Clicks are detected from the start.
---@param bindear? boolean
function g.DetectarClick(bindear) end

---The mouse, or the first finger. Its buttons are inputs like any key: `g.Pulsado("mouse left")`.
---@class Puntero
---@field x number # Read-only. Where it points in the world.
---@field y number # Read-only. The same, vertically.
---@field lienzoX number # Read-only. Where it points on the canvas, whatever the camera shows.
---@field lienzoY number # Read-only. The same, vertically.
---@field ruedaX number # Read-only. Notches that the wheel turned to the right in this step.
---@field ruedaY number # Read-only. Notches that it turned away from the player.
---@field dentro boolean # Read-only. Whether it is over the canvas.
---@field figura Figura? # Read-only. The topmost figure under it.
---@field visible boolean # Whether the system draws its cursor over the window.
local Puntero = {}

---@class PunteroInit
---@field visible? boolean # Whether the system draws its cursor over the window.

---A finger on the screen, as it is in this step.
---@class Toque
---@field id integer # Read-only. The lowest number from 1 that was free when it landed.
---@field x number # Read-only. Where it is in the world.
---@field y number # Read-only. The same, vertically.
---@field lienzoX number # Read-only. Where it is on the canvas.
---@field lienzoY number # Read-only. The same, vertically.
local Toque = {}

---@class ToqueInit

---Joins two bodies, as they lie now, at a point of the world.
---@param campos UnionInit
---@return Union
function g.Union(campos) end

---A joint between two bodies, or between one and the world.
---@class Union
---@field tipo "bisagra"|"riel"|"rueda"|"soldadura"|"distancia"|"cuerda"|"muelle"|"arrastre" # A hinge, a slider, a wheel on a spring, a weld, a rod, a rope, a spring, or a drag toward a point.
---@field a Figura # The figure that it holds, and that its motor drives.
---@field b? Figura? # What it holds `a` to; nil for the world.
---@field x number # Its point on `a`, in the world. An `arrastre` draws `a` toward this point, which can be moved.
---@field y number # Likewise.
---@field x2 number # The point on `b` of a `distancia`, `cuerda` or `muelle`; with no `b` it can be moved. A `riel` or a `rueda` travels from (`x`, `y`) toward it: to the right, and down, unless it is given.
---@field y2 number # Likewise.
---@field longitud? number # Of a `distancia`, `cuerda` or `muelle`: how far apart its points are, unless it is given.
---@field motor? number? # A speed to drive `a` at, relative to `b`: radians a second for a `bisagra` or a `rueda`, and else pixels a second. 0 brakes, and nil runs free.
---@field fuerza? number? # The most force or torque that the motor, or an `arrastre`, may use.
---@field minimo? number? # The least `recorrido` that it allows.
---@field maximo? number? # The greatest.
---@field rotura? number? # It ends when its `tension` passes this.
---@field frecuencia? number # How many times a second a `muelle`, `rueda` or `arrastre` swings: 2 for a `muelle`.
---@field amortiguacion? number # From 0, which swings on, to 1, which just does not swing: 0.1 for a `muelle`.
---@field recorrido number # Read-only. The angle that a `bisagra` has turned, how far a `riel` or `rueda` has slid, or else the distance between its points.
---@field tension number # Read-only. The mean force on it in the last step, as mass times pixels per second squared.
---@field activa boolean # Read-only. False once it has ended.
local Union = {}

---Ends it.
function Union:Quitar() end

---@class UnionInit
---@field tipo "bisagra"|"riel"|"rueda"|"soldadura"|"distancia"|"cuerda"|"muelle"|"arrastre" # A hinge, a slider, a wheel on a spring, a weld, a rod, a rope, a spring, or a drag toward a point.
---@field a Figura # The figure that it holds, and that its motor drives.
---@field b? Figura? # What it holds `a` to; nil for the world.
---@field x number # Its point on `a`, in the world. An `arrastre` draws `a` toward this point, which can be moved.
---@field y number # Likewise.
---@field x2? number # The point on `b` of a `distancia`, `cuerda` or `muelle`; with no `b` it can be moved. A `riel` or a `rueda` travels from (`x`, `y`) toward it: to the right, and down, unless it is given.
---@field y2? number # Likewise.
---@field longitud? number # Of a `distancia`, `cuerda` or `muelle`: how far apart its points are, unless it is given.
---@field motor? number? # A speed to drive `a` at, relative to `b`: radians a second for a `bisagra` or a `rueda`, and else pixels a second. 0 brakes, and nil runs free.
---@field fuerza? number? # The most force or torque that the motor, or an `arrastre`, may use.
---@field minimo? number? # The least `recorrido` that it allows.
---@field maximo? number? # The greatest.
---@field rotura? number? # It ends when its `tension` passes this.
---@field frecuencia? number # How many times a second a `muelle`, `rueda` or `arrastre` swings: 2 for a `muelle`.
---@field amortiguacion? number # From 0, which swings on, to 1, which just does not swing: 0.1 for a `muelle`.

---A transparent Imagen to paint on, of at most 8192 pixels a side.
---@param anchura integer
---@param altura integer
---@return Imagen
function g.Lienzo(anchura, altura) end

---Loads in the background while the game runs. An item is the path of an image, atlas, sound, font or shader; or a text figure's Transform or its fields, perhaps with `zoom = { least, most }`, for its glyphs.
---@param lista any[]
---@param finListener? fun(precarga: Precarga)
---@return Precarga
function g.Precargar(lista, finListener) end

---Files and glyphs that are being loaded ahead. It holds the files for as long as it is kept.
---@class Precarga
---@field progreso number # Read-only. From 0 to 1, with each item counting alike. It is 1 only once all are ready.
---@field activo boolean # Read-only. False once all are ready, or it has been cancelled.
local Precarga = {}

---Loads no more.
function Precarga:Cancelar() end

---@class PrecargaInit

---Makes an empty grid, for a `mapa` figure.
---@param campos OpcionesCeldas
---@return Celdas
function g.Celdas(campos) end

---Adds a Tiled map, in TMX or JSON, to the scene at the origin. Returns a `grupo` whose children are its layers, with the fields `capas`, `objetos`, `teselas` and `propiedades`.
---@param ruta string
---@return Figura
function g.CargarMapa(ruta) end

---A layer's grid of tiles. Columns and rows count from 0, as in Tiled, and the grid has no edges. Points are measured from the layer's (x, y).
---@class Celdas
---@field anchura number # Read-only. The width of a cell.
---@field altura number # Read-only. The height of a cell.
---@field lienzo Imagen # The Lienzo that its tiles show parts of, if any. Another is cut at the same places.
local Celdas = {}

---The number of the cell's tile, or 0; and whether it is flipped across, down and diagonally. In a hexagonal map the last two are whether it is turned by 60 and by 120 degrees.
---@param columna integer
---@param fila integer
---@return integer
---@return boolean
---@return boolean
---@return boolean
---@return boolean?
function Celdas:Leer(columna, fila) end

---Puts a tile in the cell, or empties it with 0.
---@param columna integer
---@param fila integer
---@param tesela integer
---@param voltearX? boolean
---@param voltearY? boolean
---@param diagonal? boolean
---@param giro120? boolean
function Celdas:Escribir(columna, fila, tesela, voltearX, voltearY, diagonal, giro120) end

---The tiles of a rectangle, row by row. Flips are in a number's high bits, as in Tiled's files.
---@param columna integer
---@param fila integer
---@param columnas integer
---@param filas integer
---@return integer[]
function Celdas:LeerArea(columna, fila, columnas, filas) end

---Fills a rectangle with one tile, or with a list such as `LeerArea` gives.
---@param columna integer
---@param fila integer
---@param columnas integer
---@param filas integer
---@param teselas integer|integer[]
function Celdas:EscribirArea(columna, fila, columnas, filas, teselas) end

---The column and row under a point.
---@param x number
---@param y number
---@return integer
---@return integer
function Celdas:Celda(x, y) end

---The point at a cell's centre.
---@param columna integer
---@param fila integer
---@return number
---@return number
function Celdas:Centro(columna, fila) end

---A shortest way between the solid cells, as `{ c1, f1, ..., c2, f2 }`; nil if there is none. It cuts no corner, and stays within one cell of those ever written. With `hastaPared` its last cell may be solid.
---@param c1 integer
---@param f1 integer
---@param c2 integer
---@param f2 integer
---@param diagonales? boolean
---@param hastaPared? boolean
---@return integer[]?
function Celdas:Camino(c1, f1, c2, f2, diagonales, hastaPared) end

---The way to that cell from all the others.
---@param columna integer
---@param fila integer
---@return Campo
function Celdas:Campo(columna, fila) end

---The cells in sight within `radio` cells, as `{ c, f, ... }`: that one first, and solid ones too. With `opacas`, those tiles block sight in place of the solid ones.
---@param columna integer
---@param fila integer
---@param radio number
---@param opacas? integer[]
---@return integer[]
function Celdas:Visibles(columna, fila, radio, opacas) end

---@class CeldasInit
---@field lienzo? Imagen|ImagenInit # The Lienzo that its tiles show parts of, if any. Another is cut at the same places.

---What `g.Celdas` takes.
---@class OpcionesCeldas
---@field imagen? Imagen|ImagenInit|nil # The tiles, counted from 1 along its rows. Its `sprite`, if any, gives their size, `margen` and `espacio`. Without it nothing is drawn, and any number is a tile.
---@field anchura number # The width of a cell.
---@field altura number # The height of a cell.
---@field solidas? integer[] # The tiles that block, once the figure has a `rigido`.
local OpcionesCeldas = {}

---@class OpcionesCeldasInit
---@field imagen? Imagen|ImagenInit|nil # The tiles, counted from 1 along its rows. Its `sprite`, if any, gives their size, `margen` and `espacio`. Without it nothing is drawn, and any number is a tile.
---@field anchura number # The width of a cell.
---@field altura number # The height of a cell.
---@field solidas? integer[] # The tiles that block, once the figure has a `rigido`.

---Makes an Emisor.
---@param campos? EmisorInit
---@return Emisor
function g.Emisor(campos) end

---Particles that start anywhere in their figure's `anchura` by `altura`, and then live in the world.
---@class Emisor
---@field tasa number # Particles a second.
---@field activo boolean # While false, `tasa` gives nothing.
---@field rafaga integer # Particles to give off together at the end of this step or the next. It then returns to 0.
---@field vida number # Seconds that a particle lives.
---@field variacionVida number # Each life is up to this many seconds longer or shorter.
---@field velocidad number # Pixels a second at birth.
---@field variacionVelocidad number # Each speed is up to this much faster or slower.
---@field angulo number # The direction, in radians clockwise from the right. It turns with the figure.
---@field dispersion number # The width of the cone around `angulo`, in radians.
---@field gravedad number # Downward acceleration in px/s².
---@field viento number # Acceleration to the right in px/s².
---@field friccion number # Slows particles: at 1, they keep 37% of their speed after a second.
---@field tamano number # A particle's width at birth. An image keeps its proportions.
---@field escalaFinal number # Its size at death, as a multiple of `tamano`.
---@field colorFinal? Color # Its colour at death. At birth it has the transform's `relleno`, or an image's `tinte`.
---@field opacidadFinal number # Its opacity at death.
---@field giro number # Radians a second that each particle spins, either way, from a random angle.
---@field forma "circulo"|"cuadrado" # The shape of particles that have no image.
---@field semilla integer # Emitters with the same seed give the same pattern. At 0 it varies with time and place.
---@field cantidad integer # Read-only. How many particles are alive.
local Emisor = {}

---Adds to `rafaga`. With a point of the world, it is a burst of its own, as if the figure were there.
---@param cantidad integer
---@param x? number
---@param y? number
function Emisor:Emitir(cantidad, x, y) end

---Removes every particle.
function Emisor:Limpiar() end

---@class EmisorInit
---@field tasa? number # Particles a second.
---@field activo? boolean # While false, `tasa` gives nothing.
---@field rafaga? integer # Particles to give off together at the end of this step or the next. It then returns to 0.
---@field vida? number # Seconds that a particle lives.
---@field variacionVida? number # Each life is up to this many seconds longer or shorter.
---@field velocidad? number # Pixels a second at birth.
---@field variacionVelocidad? number # Each speed is up to this much faster or slower.
---@field angulo? number # The direction, in radians clockwise from the right. It turns with the figure.
---@field dispersion? number # The width of the cone around `angulo`, in radians.
---@field gravedad? number # Downward acceleration in px/s².
---@field viento? number # Acceleration to the right in px/s².
---@field friccion? number # Slows particles: at 1, they keep 37% of their speed after a second.
---@field tamano? number # A particle's width at birth. An image keeps its proportions.
---@field escalaFinal? number # Its size at death, as a multiple of `tamano`.
---@field colorFinal? Color # Its colour at death. At birth it has the transform's `relleno`, or an image's `tinte`.
---@field opacidadFinal? number # Its opacity at death.
---@field giro? number # Radians a second that each particle spins, either way, from a random angle.
---@field forma? "circulo"|"cuadrado" # The shape of particles that have no image.
---@field semilla? integer # Emitters with the same seed give the same pattern. At 0 it varies with time and place.

---The way to one cell, its goal, from all the others. It follows changes to its grid.
---@class Campo
---@field celdas Celdas # Its grid.
---@field columna integer # The goal's.
---@field fila integer # The goal's.
---@field alcance integer # Read-only. How many cells have a way to the goal, counting the goal.
local Campo = {}

---The fewest straight moves from the cell to the goal; nil if there is no way.
---@param columna integer
---@param fila integer
---@return integer?
function Campo:Distancia(columna, fila) end

---A vector of length 1, from a point of the grid toward the next cell on the way. It is 0, 0 in the goal and where there is no way.
---@param x number
---@param y number
---@return number
---@return number
function Campo:Direccion(x, y) end

---The next cell on the way from that one; nil in the goal, and if there is no way.
---@param columna integer
---@param fila integer
---@param diagonales? boolean
---@return integer?
---@return integer?
function Campo:Siguiente(columna, fila, diagonales) end

---The cells that have a way, or one of at most that many moves, as `{ c, f, ... }`: the nearest to the goal first.
---@param distancia? integer
---@return integer[]
function Campo:Cercanas(distancia) end

---Moves the goal.
---@param columna integer
---@param fila integer
function Campo:Apuntar(columna, fila) end

---@class CampoInit
---@field celdas Celdas|CeldasInit # Its grid.
---@field columna? integer # The goal's.
---@field fila? integer # The goal's.

---The first solid body on the way from one point to another, with the point hit (x, y) and the normal there (nx, ny). It passes sensors, and a body that it starts inside.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param mascara? integer
---@return Figura?
---@return number
---@return number
---@return number
---@return number
function g.Rayo(x1, y1, x2, y2, mascara) end

---The bodies whose colliders hold the point, in scene order. `lista` is refilled in place of a new list.
---@param x number
---@param y number
---@param mascara? integer
---@param lista? Figura[]
---@return Figura[]
function g.FigurasEnPunto(x, y, mascara, lista) end

---The bodies whose colliders overlap the rectangle, in scene order. `lista` is refilled in place of a new list.
---@param x number
---@param y number
---@param anchura number
---@param altura number
---@param mascara? integer
---@param lista? Figura[]
---@return Figura[]
function g.FigurasEnArea(x, y, anchura, altura, mascara, lista) end

---The bodies whose colliders overlap the circle, in scene order. `lista` is refilled in place of a new list.
---@param x number
---@param y number
---@param radio number
---@param mascara? integer
---@param lista? Figura[]
---@return Figura[]
function g.FigurasEnCirculo(x, y, radio, mascara, lista) end

---The body whose collider is nearest to the point, and that distance: 0 from inside it.
---@param x number
---@param y number
---@param radio? number
---@param mascara? integer
---@return Figura?
---@return number
function g.MasCercana(x, y, radio, mascara) end

---Draws at once what the like figure would, with its own fields for that figure's Transform. They start at their defaults. It serves until the function that it was given to returns.
---@class Pincel
---@field anchura number # Text wraps at it, unless it is 0. With `altura` it sizes an image.
---@field altura number # An image is drawn at `anchura` by this, if both are above 0.
---@field relleno Color # The colour of a shape, a line or text. It reads back as written.
---@field rotacion number # Radians clockwise about the pivot.
---@field opacidad number # From 0, invisible, to 1; other numbers are brought into that range.
---@field borde? Color # The colour of a shape's outline, or of text's.
---@field grosor number # The width of the outline, or of a line.
---@field tinte Color # A colour that multiplies an image.
---@field escalaX number # Stretches what is drawn about the pivot.
---@field escalaY number # The same, vertically.
---@field pivoteX number # What the figure turns and scales about: 0 is its left edge, 1 its right.
---@field pivoteY number # The same, from the top edge to the bottom.
---@field voltearX boolean # Mirrors what is drawn left to right.
---@field voltearY boolean # Mirrors it top to bottom.
---@field aditivo boolean # Short for `mezcla = "sumar"`.
---@field mezcla "normal"|"sumar"|"multiplicar"|"pantalla"|"borrar" # How its colours meet those behind it: it covers, adds, multiplies, screens or erases.
---@field destello? Color # A colour that its pixels go to, as far as the colour's alpha says. They keep their alpha.
---@field redondeo number # The radius of a rectangle's corners.
---@field tamano number # The font's size in pixels.
---@field alineacion "izquierda"|"centro"|"derecha" # How lines of text are aligned.
---@field fuente? Fuente? # The font; nil for the built-in one.
---@field interlineado number # Multiplies the distance from each line of text to the next.
---@field letras? number? # Shows only so many letters of the text, in their final places; nil for all.
---@field marcado boolean # Whether `[color=]`, `[tamano=]`, `[fuente=]` and `[imagen=]` in the text are marks.
---@field sombreador Sombreador # Shades what each call draws.
local Pincel = {}

---Draws a rectangle from its top left corner. A negative size goes left, or up.
---@param x number
---@param y number
---@param anchura number
---@param altura number
function Pincel:Rectangulo(x, y, anchura, altura) end

---Draws a circle about its centre.
---@param x number
---@param y number
---@param radio number
function Pincel:Circulo(x, y, radio) end

---Draws a line through the points, in `relleno` and `grosor`.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param ... number
---@overload fun(puntos: number[])
function Pincel:Linea(x1, y1, x2, y2, ...) end

---Draws the polygon `{x1, y1, x2, y2, ...}`.
---@param puntos number[]
function Pincel:Poligono(puntos) end

---Draws text from its top left corner. It wraps at `anchura`, if that is set.
---@param texto string|number
---@param x number
---@param y number
function Pincel:Texto(texto, x, y) end

---Draws an image from its top left corner, turned and scaled about the pivot. `escalaX` alone scales both ways. In a draw listener its sprite plays.
---@param imagen Imagen
---@param x number
---@param y number
---@param rotacion? number
---@param escalaX? number
---@param escalaY? number
function Pincel:Imagen(imagen, x, y, rotacion, escalaX, escalaY) end

---Draws a figure as it is now, in the scene or not, with its children and what their draw listeners draw. Of the Pincel's fields only `opacidad` applies.
---@param figura Figura
function Pincel:Figura(figura) end

---Draws the world, without `g.fondo` and the HUD, as a camera with those fields sees it. Of the Pincel's fields only `opacidad` applies.
---@param x number
---@param y number
---@param zoom? number
function Pincel:Mundo(x, y, zoom) end

---Sets those fields, calls `dibujar(pincel, ...)`, and then puts every field back.
---@param campos table<string, any>
---@param dibujar function
---@param ... any
function Pincel:Con(campos, dibujar, ...) end

---Drops what this Pincel has drawn. A Lienzo becomes all that colour, or transparent; in a draw listener the colour covers the canvas.
---@param color? Color
function Pincel:Limpiar(color) end

---@class PincelInit
---@field anchura? number # Text wraps at it, unless it is 0. With `altura` it sizes an image.
---@field altura? number # An image is drawn at `anchura` by this, if both are above 0.
---@field relleno? Color # The colour of a shape, a line or text. It reads back as written.
---@field rotacion? number # Radians clockwise about the pivot.
---@field opacidad? number # From 0, invisible, to 1; other numbers are brought into that range.
---@field borde? Color # The colour of a shape's outline, or of text's.
---@field grosor? number # The width of the outline, or of a line.
---@field tinte? Color # A colour that multiplies an image.
---@field escalaX? number # Stretches what is drawn about the pivot.
---@field escalaY? number # The same, vertically.
---@field pivoteX? number # What the figure turns and scales about: 0 is its left edge, 1 its right.
---@field pivoteY? number # The same, from the top edge to the bottom.
---@field voltearX? boolean # Mirrors what is drawn left to right.
---@field voltearY? boolean # Mirrors it top to bottom.
---@field aditivo? boolean # Short for `mezcla = "sumar"`.
---@field mezcla? "normal"|"sumar"|"multiplicar"|"pantalla"|"borrar" # How its colours meet those behind it: it covers, adds, multiplies, screens or erases.
---@field destello? Color # A colour that its pixels go to, as far as the colour's alpha says. They keep their alpha.
---@field redondeo? number # The radius of a rectangle's corners.
---@field tamano? number # The font's size in pixels.
---@field alineacion? "izquierda"|"centro"|"derecha" # How lines of text are aligned.
---@field fuente? Fuente? # The font; nil for the built-in one.
---@field interlineado? number # Multiplies the distance from each line of text to the next.
---@field letras? number? # Shows only so many letters of the text, in their final places; nil for all.
---@field marcado? boolean # Whether `[color=]`, `[tamano=]`, `[fuente=]` and `[imagen=]` in the text are marks.
---@field sombreador? Sombreador|SombreadorInit # Shades what each call draws.

---Makes a generator, which leaves `math.random` alone.
---@param semilla integer
---@return Azar
function g.Azar(semilla) end

---Smooth noise from -1 to 1, with hills about 1 apart. A point always gives the same value.
---@param x number
---@param y? number
---@param z? number
---@return number
function g.Ruido(x, y, z) end

---A generator of random numbers. Call it as `math.random`: `azar()`, `azar(6)` or `azar(-1, 1)`.
---@class Azar
---@field semilla integer # Chooses the sequence.
---@field tiradas integer # How many numbers it has given. With `semilla`, it is the whole of its state.
---@overload fun(m?: integer, n?: integer): integer|number
local Azar = {}

---@class AzarInit
---@field semilla? integer # Chooses the sequence.
---@field tiradas? integer # How many numbers it has given. With `semilla`, it is the whole of its state.

---Makes a classic body, as in Engine.js; or, from a table, an arcade body.
---@param valor? number
---@param sinColision? boolean
---@return Rigido
---@overload fun(campos: RigidoInit): Rigido
function g.Rigido(valor, sinColision) end

---How a figure moves and collides.
---@class Rigido
---@field tipo "dinamico"|"estatico"|"cinematico"|"clasico"|"parte" # A `dinamico` body falls and is pushed; an `estatico` one stays; a `cinematico` one moves by its velocity, pushes and carries; a `clasico` one falls by `valor`; a `parte`, on a child, is a further shape of its parent's body.
---@field vx number # Pixels per second to the right; relative to the platform, on one.
---@field vy number # Pixels per second downwards. It is 0 while the body stands.
---@field gira boolean # `transform.rotacion` turns its collider, and a dynamic body tumbles.
---@field giro number # Radians a second, clockwise, for a body with `gira`.
---@field freno number # Slows it everywhere: at 1, it keeps 37% of its speed after a second.
---@field frenoGiro number # The same, for `giro`.
---@field blando boolean # Two such bodies ease apart instead of blocking. Against all others it is solid. For crowds.
---@field redondo boolean # An `imagen` or a `cuadrado` collides as the largest circle that fits inside its margins.
---@field objetivo? Figura|Campo # Each step sets its velocity toward this figure, or along this Campo; only `vx`, if it has weight.
---@field rapidez number # The pixels per second at which it goes toward its `objetivo`; negative flees.
---@field escalaGravedad number # The acceleration is `g.gravedad * 100 * escalaGravedad` pixels per second squared.
---@field rebote number # The share of its speed that a hit gives back. A contact uses the larger of its two bodies'.
---@field friccion number # Slows a sliding body by this share of its gravity. A contact uses the larger.
---@field masa number # Decides how two dynamic bodies share a hit.
---@field velocidadMaxima number # The greatest speed in pixels per second; 0 for no limit.
---@field sensor boolean # Reports overlaps without blocking or being blocked.
---@field unaVia boolean # Solid only from above.
---@field capa integer # 32 bits. Two bodies meet when each one's `capa` has a bit in the other's `mascara`.
---@field mascara integer # The layers that it meets: all of them, unless set. The floor ignores it.
---@field margen number # Sets the four margins at once. It reads as the left one.
---@field margenIzquierda number # How far the collider lies inside the drawn figure's left edge.
---@field margenDerecha number # The same, on the right.
---@field margenArriba number # The same, at the top.
---@field margenAbajo number # The same, at the bottom.
---@field colision boolean # True while it stands on something. Only a classic body's can be written.
---@field tocandoArriba boolean # Read-only. True while something solid touches its top.
---@field tocandoIzquierda boolean # Read-only. The same, on its left.
---@field tocandoDerecha boolean # Read-only. The same, on its right.
---@field dormido boolean # Read-only. True while it sleeps, along with the heap or the tumbling bodies that it rests among.
---@field valor number # The pixels that a classic body falls in a step. At 0 it is static; below 0 it rises.
---@field valorBackup number # The `valor` that it was made with.
---@field sinColision boolean # It meets nothing, not even the floor.
---@field gravedadReiniciada boolean # True for one step after a landing set a classic body's `valor` to `g.gravedad`.
---@field tocandoPor nil # Read-only. Always nil, as in Engine.js. See `Figura.tocadoPor`.
local Rigido = {}

---Strikes it with mass times pixels per second, at a point of the world or at its centre of mass. Only a dynamic body is moved.
---@param ix number
---@param iy number
---@param x? number
---@param y? number
function Rigido:Impulso(ix, iy, x, y) end

---@class RigidoInit
---@field tipo? "dinamico"|"estatico"|"cinematico"|"clasico"|"parte" # A `dinamico` body falls and is pushed; an `estatico` one stays; a `cinematico` one moves by its velocity, pushes and carries; a `clasico` one falls by `valor`; a `parte`, on a child, is a further shape of its parent's body.
---@field vx? number # Pixels per second to the right; relative to the platform, on one.
---@field vy? number # Pixels per second downwards. It is 0 while the body stands.
---@field gira? boolean # `transform.rotacion` turns its collider, and a dynamic body tumbles.
---@field giro? number # Radians a second, clockwise, for a body with `gira`.
---@field freno? number # Slows it everywhere: at 1, it keeps 37% of its speed after a second.
---@field frenoGiro? number # The same, for `giro`.
---@field blando? boolean # Two such bodies ease apart instead of blocking. Against all others it is solid. For crowds.
---@field redondo? boolean # An `imagen` or a `cuadrado` collides as the largest circle that fits inside its margins.
---@field objetivo? Figura|Campo # Each step sets its velocity toward this figure, or along this Campo; only `vx`, if it has weight.
---@field rapidez? number # The pixels per second at which it goes toward its `objetivo`; negative flees.
---@field escalaGravedad? number # The acceleration is `g.gravedad * 100 * escalaGravedad` pixels per second squared.
---@field rebote? number # The share of its speed that a hit gives back. A contact uses the larger of its two bodies'.
---@field friccion? number # Slows a sliding body by this share of its gravity. A contact uses the larger.
---@field masa? number # Decides how two dynamic bodies share a hit.
---@field velocidadMaxima? number # The greatest speed in pixels per second; 0 for no limit.
---@field sensor? boolean # Reports overlaps without blocking or being blocked.
---@field unaVia? boolean # Solid only from above.
---@field capa? integer # 32 bits. Two bodies meet when each one's `capa` has a bit in the other's `mascara`.
---@field mascara? integer # The layers that it meets: all of them, unless set. The floor ignores it.
---@field margen? number # Sets the four margins at once. It reads as the left one.
---@field margenIzquierda? number # How far the collider lies inside the drawn figure's left edge.
---@field margenDerecha? number # The same, on the right.
---@field margenArriba? number # The same, at the top.
---@field margenAbajo? number # The same, at the bottom.
---@field colision? boolean # True while it stands on something. Only a classic body's can be written.
---@field valor? number # The pixels that a classic body falls in a step. At 0 it is static; below 0 it rises.
---@field valorBackup? number # The `valor` that it was made with.
---@field sinColision? boolean # It meets nothing, not even the floor.
---@field gravedadReiniciada? boolean # True for one step after a landing set a classic body's `valor` to `g.gravedad`.

---Saves a table of booleans, numbers, strings and tables in the user's data folder. On an error the old save stays.
---@param nombre string
---@param tabla table
function g.Guardar(nombre, tabla) end

---The saved table, or nil if there is none. A damaged save is an error.
---@param nombre string
---@return table?
function g.Cargar(nombre) end

---Deletes a save, if there is one.
---@param nombre string
function g.BorrarGuardado(nombre) end

---Names a scene. `construir` adds its figures, timers and listeners each time it is entered.
---@param nombre string
---@param construir function
function g.Escena(nombre, construir) end

---Once the step or the top level has ended: removes the present scene's figures, timers, tweens and listeners, resets the camera and `pausa`, and calls that scene's builder with `...`. What the top level made stays.
---@param nombre string
---@param ... any
function g.CambiarEscena(nombre, ...) end

---Lets a figure with its children, a timer or a tween outlast changes of scene.
---@param cosa Figura|Temporizador|Interpolacion
function g.Conservar(cosa) end

---Loads a shader, and sets those uniforms. Each call makes a new one.
---@param src string
---@param valores? table<string, any>
---@return Sombreador
---@overload fun(campos: SombreadorInit): Sombreador
function g.Sombreador(src, valores) end

---A GLSL ES 3.00 file that defines `vec4 efecto(vec2 uv)`. Each of its uniforms is a field: a number, a boolean, a list, a colour or an Imagen.
---@class Sombreador
---@field src string # The path of its file.
---@field [any] any
local Sombreador = {}

---@class SombreadorInit
---@field src? string # The path of its file.
---@field [any] any

---Loads a sound.
---@param campos SonidoInit
---@return Sonido
---@overload fun(src: string, activacion?: string): Sonido
function g.Sonido(campos) end

---Streams a file in place of the last music. The file that is playing goes on, at the new volume.
---@param src string
---@param opciones? OpcionesMusica
function g.Musica(src, opciones) end

---Stops the music, fading it out over that many seconds.
---@param fundido? number
function g.DetenerMusica(fundido) end

---A sound file and how to play it. A file is decoded once, however many use it.
---@class Sonido
---@field src string # The path of a WAV, OGG, MP3, FLAC, AIFF or tracker file.
---@field activacion? "inicial"|"colision"|"colisionInversa" # When a figure plays it: from `Animar` to the stop, once at each landing, or while in the air.
---@field volumen number # 1 is as recorded.
---@field paneo number # From -1, left, to 1, right.
---@field tono number # 2 is twice as fast and an octave higher.
---@field bucle boolean # Repeats until stopped. Unless set, true for `inicial` and `colisionInversa`.
---@field intervalo number # A play that comes sooner than this many seconds after the last is dropped. 0 by default.
---@field canal? string # The name of its Canal, `"efectos"` unless set.
local Sonido = {}

---Plays it, over any earlier play, and returns it. A loop plays once at a time and keeps the options as its fields.
---@param opciones? OpcionesSonido
---@return Sonido
function Sonido:Reproducir(opciones) end

---Stops every play of it.
function Sonido:Detener() end

---@class SonidoInit
---@field src string # The path of a WAV, OGG, MP3, FLAC, AIFF or tracker file.
---@field activacion? "inicial"|"colision"|"colisionInversa" # When a figure plays it: from `Animar` to the stop, once at each landing, or while in the air.
---@field volumen? number # 1 is as recorded.
---@field paneo? number # From -1, left, to 1, right.
---@field tono? number # 2 is twice as fast and an octave higher.
---@field bucle? boolean # Repeats until stopped. Unless set, true for `inicial` and `colisionInversa`.
---@field intervalo? number # A play that comes sooner than this many seconds after the last is dropped. 0 by default.
---@field canal? string # The name of its Canal, `"efectos"` unless set.

---What one play of a Sonido uses in place of the Sonido's own fields.
---@class OpcionesSonido
---@field volumen? number # 1 is as recorded.
---@field paneo? number # From -1, left, to 1, right.
---@field tono? number # 2 is an octave higher.
---@field enPausa? boolean # If true it plays once, and does not wait for a paused Canal.
local OpcionesSonido = {}

---@class OpcionesSonidoInit
---@field volumen? number # 1 is as recorded.
---@field paneo? number # From -1, left, to 1, right.
---@field tono? number # 2 is an octave higher.
---@field enPausa? boolean # If true it plays once, and does not wait for a paused Canal.

---How `g.Musica` plays a file.
---@class OpcionesMusica
---@field volumen? number # 1, as recorded, by default.
---@field fundido? number # Seconds to fade the last music out, and again to fade this in. 0 by default.
---@field bucle? boolean # Whether it repeats. True by default.
local OpcionesMusica = {}

---@class OpcionesMusicaInit
---@field volumen? number # 1, as recorded, by default.
---@field fundido? number # Seconds to fade the last music out, and again to fade this in. 0 by default.
---@field bucle? boolean # Whether it repeats. True by default.

---Makes a Sprite. As an argument, `velocidad` is the whole loop's duration; in a table, one frame's.
---@param row integer
---@param cols integer
---@param altura number
---@param anchura number
---@param velocidad number
---@return Sprite
---@overload fun(campos: SpriteInit): Sprite
function g.Sprite(row, cols, altura, anchura, velocidad) end

---Cells of a sprite sheet, or an atlas's tag, played on simulated time. Figures that share it move in step.
---@class Sprite
---@field row integer # The row of the sheet to play, from 0.
---@field cols integer # How many frames the row has.
---@field altura number # One frame's height, which is also its figure's.
---@field anchura number # One frame's width, which is also its figure's.
---@field velocidad number # Seconds per frame. 0 holds the frame.
---@field margen integer # Pixels around the sheet.
---@field espacio integer # Pixels between its cells.
---@field cuadros? integer[] # The cells to play in place of `row`, counted from 0 along rows of `cols`. Another list starts from its beginning. Reading gives a copy.
---@field duraciones? number[] # Each frame's seconds; those past its end take `velocidad`. Reading gives a copy.
---@field bucle boolean # If false, it plays once, stays on its last frame and calls `spriteListener`.
---@field columna integer # `frame.valor`, in a form that a constructor can set.
---@field terminado boolean # Read-only. Whether it has played once to its end.
---@field frame SpriteFrame # Read-only. The state of the animation.
local Sprite = {}

---Plays again from the first frame.
function Sprite:Reiniciar() end

---@class SpriteInit
---@field row? integer # The row of the sheet to play, from 0.
---@field cols integer # How many frames the row has.
---@field altura number # One frame's height, which is also its figure's.
---@field anchura number # One frame's width, which is also its figure's.
---@field velocidad? number # Seconds per frame. 0 holds the frame.
---@field margen? integer # Pixels around the sheet.
---@field espacio? integer # Pixels between its cells.
---@field cuadros? integer[] # The cells to play in place of `row`, counted from 0 along rows of `cols`. Another list starts from its beginning. Reading gives a copy.
---@field duraciones? number[] # Each frame's seconds; those past its end take `velocidad`. Reading gives a copy.
---@field bucle? boolean # If false, it plays once, stays on its last frame and calls `spriteListener`.
---@field columna? integer # `frame.valor`, in a form that a constructor can set.

---Where a sprite is in its animation.
---@class SpriteFrame
---@field valor integer # The column being shown, or the place in `cuadros` or a tag, from 0. Setting it plays on from there.
---@field ultimo? number? # When the frame last changed, in milliseconds of simulated time; nil before any step.
local SpriteFrame = {}

---@class SpriteFrameInit
---@field valor? integer # The column being shown, or the place in `cuadros` or a tag, from 0. Setting it plays on from there.
---@field ultimo? number? # When the frame last changed, in milliseconds of simulated time; nil before any step.

---The first figure in the scene with that `nombre`.
---@param nombre string
---@return Figura?
function g.Buscar(nombre) end

---A new list of the scene's figures that have the tag, in scene order.
---@param etiqueta string
---@return Figura[]
function g.Etiquetadas(etiqueta) end

---Whether the figure has the tag. False for nil, which stands for the floor in a contact.
---@param figura Figura?
---@param etiqueta string
---@return boolean
function g.TieneEtiqueta(figura, etiqueta) end

---Gives the figure the tag or, with `false`, takes it away.
---@param figura Figura
---@param etiqueta string
---@param puesta? boolean
function g.Etiquetar(figura, etiqueta, puesta) end

---Loads a font. A letter that one lacks comes from the next, and last from the built-in font.
---@param src string|Fuente
---@param ... string|Fuente
---@return Fuente
function g.Fuente(src, ...) end

---The width and height of text in the style's `fuente` and `tamano`, wrapped at its `anchura`.
---@param texto string|number
---@param estilo? Transform|TransformInit
---@return number
---@return number
function g.MedirTexto(texto, estilo) end

---How many letters the text has, as `letras` counts them.
---@param texto string|number
---@param estilo? Transform|TransformInit
---@return integer
function g.ContarLetras(texto, estilo) end

---The text escaped, so that no part of it is a mark where `marcado` is set.
---@param texto string|number
---@return string
function g.Literal(texto) end

---A TrueType or OpenType font, for text of any size. The same files always give the same Fuente.
---@class Fuente
---@field src string # Read-only. The path of its first file.
local Fuente = {}

---@class FuenteInit

---Calls `accion` once, after that much simulated time.
---@param segundos number
---@param accion fun(temporizador: Temporizador)
---@return Temporizador
function g.Despues(segundos, accion) end

---Calls `accion` at that interval, without drift, until it is cancelled. At 0, once a step.
---@param segundos number
---@param accion fun(temporizador: Temporizador)
---@return Temporizador
function g.Cada(segundos, accion) end

---Runs `accion(...)` as a coroutine that may call `Esperar`. It begins when timers next run.
---@param accion function
---@param ... any
---@return Temporizador
function g.Rutina(accion, ...) end

---In a routine: waits for that many seconds, for a timer, routine or tween to end, for a function to return true, or else for one step.
---@param espera? number|Temporizador|Interpolacion|Precarga|function
function g.Esperar(espera) end

---Moves numbers and colours of a component or a table, and a component's lists of numbers, to `valores`. `opciones` may be just a curve, such as `"outQuad"`. It takes its fields over from earlier tweens.
---@param objetivo table|userdata
---@param segundos number
---@param valores table<string|number, number|Color|table>
---@param opciones? string|function|{curva: string|function|nil, retraso: number?, veces: number?, vaiven: boolean?, enPausa: boolean?, finListener: function?}
---@return Interpolacion
function g.Interpolar(objetivo, segundos, valores, opciones) end

---A timer or a routine.
---@class Temporizador
---@field activo boolean # Read-only. False once it has ended or been cancelled.
---@field restante number # Read-only. Simulated seconds until it is next due, or ends.
---@field enPausa boolean # If true, it also runs while `g.pausa` is.
local Temporizador = {}

---Ends it where it is. Does nothing if it has ended.
function Temporizador:Cancelar() end

---@class TemporizadorInit
---@field enPausa? boolean # If true, it also runs while `g.pausa` is.

---A tween.
---@class Interpolacion
---@field activo boolean # Read-only. False once it has ended or been cancelled.
---@field restante number # Read-only. Simulated seconds until it is next due, or ends.
---@field enPausa boolean # If true, it also runs while `g.pausa` is.
local Interpolacion = {}

---Ends it where it is. Does nothing if it has ended.
function Interpolacion:Cancelar() end

---@class InterpolacionInit
---@field enPausa? boolean # If true, it also runs while `g.pausa` is.

---Takes text until the next step, with the caret in that rectangle of the canvas. Returns what was typed in this step, what the input method is composing, and how many characters of that lie before its caret.
---@param x number
---@param y number
---@param anchura number
---@param altura number
---@return string
---@return string
---@return integer
function g.PedirTexto(x, y, anchura, altura) end

---A key's label in the player's layout: `"Z"` for `"pos:w"` in France. Also of a button, or of an action's first input.
---@param nombre string
---@return string
function g.NombreTecla(nombre) end

---Returns the text on the clipboard, after putting `texto` there if it is given.
---@param texto? string
---@return string
function g.Portapapeles(texto) end

return g
