---@meta enginejs.ui
-- The types of the module enginejs.ui.

---How a rectangle looks. What it leaves out is not drawn.
---@class ui.Piel
---@field relleno? Color # Its fill.
---@field borde? Color # Its outline, which lies inside it.
---@field grosor? number # The outline's width.
---@field redondeo? number # The radius of its corners.
---@field imagen? Imagen # Stretched over it; with `bordes`, in nine slices.
---@field tinte? Color # Multiplies the image.
---@field color? Color # Of the text on it.

---What a widget leaves out, it takes from the one around it.
---@class ui.Tema
---@field fuente? Fuente
---@field tamano? number # The font's size, which all other lengths follow. It starts at a thirtieth of `g.altura`.
---@field color? Color # Of text.
---@field tenue? Color # Of placeholders, arrows and scroll bars.
---@field acento? Color # Of the focus, the selection and what is on.
---@field contorno? Color # An outline for text.
---@field velo? Color # Covers the canvas behind a modal menu.
---@field espacio? number # Between widgets.
---@field margen? number|number[] # Inside a control: one for all sides, or `{ horizontal, vertical }`.
---@field redondeo? number # For skins that have none.
---@field anchuraControl? number # Of a slider, a choice, a key or a field, beside its label.
---@field alineacion? "izquierda"|"centro"|"derecha" # Of labels. Without it, they are left in a row and else centred.
---@field panel? ui.Piel|false # Behind a menu.
---@field normal? ui.Piel|false # Behind a control.
---@field enfocado? ui.Piel|false # Behind one that has the focus, or is under the pointer.
---@field pulsado? ui.Piel|false # Behind one that is held down. With false, it is as `enfocado`.
---@field hueco? ui.Piel|false # A field's box, a track, and a toggle that is off.
---@field lleno? ui.Piel|false # A slider's filled part, and a toggle that is on.
---@field tirador? ui.Piel|false # Their knob.
---@field sonidoFoco? Sonido # Plays as the focus moves, or a key adjusts a value.
---@field sonidoClick? Sonido # Plays as a control is used.

---A widget's description.
---@class ui.Elemento

---A text is a label, a list is its items, and false is nothing.
---@alias ui.Hijo ui.Elemento|string|number|false|table

---@class ui.Comun
---@field id? string|number # Tells it from the others as the menu changes, and names it for `ui.Buscar`.
---@field anchura? number
---@field altura? number
---@field crecer? number # Its share of the room that is left over in its row or column.
---@field x? number # With `x`, `y` or an anchor it floats over its parent, and is moved by this much.
---@field y? number
---@field anclaX? number # From 0, at its parent's left, to 1, at the right. It is 0 with an `x`, and else 0.5.
---@field anclaY? number # The same, from the top to the bottom.
---@field tema? ui.Tema|false # For it and all in it.
---@field fondo? ui.Piel|false # Its skin.
---@field activo? boolean # With false, it and all in it are dimmed and take no input.
---@field foco? boolean # It takes the focus as this becomes true.
---@field ayuda? string # For the game to show: see `ui.Foco`.
---@field drawListener? fun(pincel: Pincel, anchura: number, altura: number, enfocado: boolean) # From its corner.
---@field keyListener? fun(tecla: string): boolean? # Has each press while the focus is in it; `true` takes it.
---@field cancelarListener? fun() # For Esc or pad B, while the focus is in it.

---@class ui.CajaInit: ui.Comun
---@field [integer] ui.Hijo?
---@field espacio? number # Between its children.
---@field margen? number|number[] # Around them: one for all sides, or `{ horizontal, vertical }`.
---@field alineacion? "izquierda"|"centro"|"derecha" # Without it, a column's children are as wide as the column.

---@class ui.MenuInit: ui.CajaInit
---@field modal? boolean # With false, it takes only the pointer that is on it, and typing in a field that was clicked.
---@field velo? boolean # With false, a modal menu does not dim the canvas.
---@field teclas? table<string, "up"|"down"|"left"|"right"|"return"|"escape"|"tab"|"pageup"|"pagedown"> # More keys.

---@class ui.ListaInit: ui.CajaInit
---@field total? integer # The number of rows that `elemento` describes.
---@field elemento? fun(indice: integer): ui.Hijo? # Describes a row. It is called only for those in view.
---@field alturaFila? number # Of each of those rows. Without it, that of the first.
---@field mostrar? integer # It scrolls to this row whenever this changes, and the focus goes along if it is in the list.

---@class ui.BotonInit: ui.CajaInit
---@field texto? string|number # In place of children.
---@field clickListener? fun()

---@class ui.EtiquetaInit: ui.Comun
---@field texto? string|number
---@field color? Color
---@field tamano? number
---@field alineacion? "izquierda"|"centro"|"derecha" # Without it, at the left in a row and else centred.
---@field abreviar? "inicio"|"final" # It keeps to one line, and loses that end to an ellipsis. Otherwise it wraps.
---@field marcado? boolean # The text has marks, as a Transform's may.
---@field letras? number # Shows only so many letters, in their final places.

---@class ui.ImagenInit: ui.Comun
---@field imagen Imagen
---@field tinte? Color

---@class ui.InterruptorInit: ui.Comun
---@field texto? string|number
---@field valor? boolean
---@field cambioListener? fun(valor: boolean)

---@class ui.DeslizadorInit: ui.Comun
---@field texto? string|number
---@field valor? number
---@field minimo? number # 0 unless given.
---@field maximo? number # 1 unless given.
---@field paso? number # Values keep to its multiples from `minimo`. Without it, a key moves a twentieth of the way.
---@field cambioListener? fun(valor: number)

---@class ui.SelectorInit: ui.Comun
---@field texto? string|number
---@field valor? any
---@field opciones (string|number|{ valor: any, texto: string|number })[]
---@field cambioListener? fun(valor: any)

---@class ui.TeclaInit: ui.Comun
---@field texto? string|number
---@field valor? string|false # A key or a button, as `g.Accion` takes it; false for none.
---@field pista? string # Shown while it waits for a press.
---@field dispositivo? "teclado"|"mando" # It takes only the keyboard and the mouse, or only a gamepad.
---@field cambioListener? fun(valor: string)

---@class ui.CampoInit: ui.Comun
---@field texto? string|number
---@field valor? string|number
---@field pista? string # Shown while it is empty.
---@field maximo? integer # Of letters, as a reader counts them: 1000 unless given.
---@field cambioListener? fun(valor: string)
---@field aceptarListener? fun(valor: string) # For Return.

---A widget as it is now. Its rectangle is on the canvas.
---@class ui.Estado
---@field tipo string # "Boton", "Campo" and so on.
---@field id? string|number
---@field texto? string|number
---@field valor any
---@field ayuda? string
---@field activo boolean
---@field enfocado boolean
---@field desplazamiento? number # How far a list or a menu has scrolled, in pixels.
---@field x number
---@field y number
---@field anchura number
---@field altura number

local ui = {}

---Adds a figure that shows what the function returns, in each step. `g.QuitarFigura` closes it.
---@param describir fun(figura: Figura): ui.Elemento|false|nil Returns a `ui.Menu`, or nothing to show none.
---@return Figura
function ui.Abrir(describir) end

---The outermost widget: a column on a panel, which scrolls if the canvas is too low for it.
---@param campos ui.MenuInit
---@return ui.Elemento
function ui.Menu(campos) end

---Its children, from left to right.
---@param campos ui.CajaInit
---@return ui.Elemento
function ui.Fila(campos) end

---Its children, from top to bottom.
---@param campos ui.CajaInit
---@return ui.Elemento
function ui.Columna(campos) end

---A column that scrolls.
---@param campos ui.ListaInit
---@return ui.Elemento
function ui.Lista(campos) end

---Text.
---@param campos ui.EtiquetaInit|string|number
---@return ui.Elemento
function ui.Etiqueta(campos) end

---A picture.
---@param campos ui.ImagenInit
---@return ui.Elemento
function ui.Imagen(campos) end

---A button.
---@param campos ui.BotonInit|string|number
---@param clickListener? fun() After a text.
---@return ui.Elemento
function ui.Boton(campos, clickListener) end

---A toggle.
---@param campos ui.InterruptorInit|string
---@param cambioListener? fun(valor: boolean) After a text.
---@return ui.Elemento
function ui.Interruptor(campos, cambioListener) end

---A slider.
---@param campos ui.DeslizadorInit|string
---@param cambioListener? fun(valor: number) After a text.
---@return ui.Elemento
function ui.Deslizador(campos, cambioListener) end

---A choice of one among several.
---@param campos ui.SelectorInit
---@return ui.Elemento
function ui.Selector(campos) end

---Shows a key or a button, and waits for another when it is used.
---@param campos ui.TeclaInit|string
---@param cambioListener? fun(valor: string) After a text.
---@return ui.Elemento
function ui.Tecla(campos, cambioListener) end

---A line of text to edit.
---@param campos ui.CampoInit|string
---@param cambioListener? fun(valor: string) After a text.
---@return ui.Elemento
function ui.Campo(campos, cambioListener) end

---The widget with that id, or else that text, in the menus that input can reach.
---@param nombre string|number
---@return ui.Estado?
function ui.Buscar(nombre) end

---The widget that has the focus.
---@return ui.Estado?
function ui.Foco() end

---Gives the focus to the widget with that id or text, and scrolls it into view. With nil, a menu that is not modal
---gives the keyboard back, and a modal one's focus goes to its first control.
---@param nombre? string|number
function ui.Enfocar(nombre) end

return ui
