-- Shaders on images, a group and the canvas. Edit the .glsl files while it runs. Space turns the canvas's on and off.
g.InitCanvasStatic("Shaders", 640, 260)
g.fondo = "#2b3358"

local function add(tipo, transform, padre)
  return g.AgregarFigura(g.Figura{ tipo = tipo, padre = padre, transform = g.Transform(transform) })
end

local function label(texto, x)
  add("texto", { x = x, y = 205, texto = texto, relleno = "white", alineacion = "centro" })
end

local robot = g.Imagen("../../assets/player.png")

local outlined = add("grupo", { x = 50, y = 40, anchura = 130, altura = 150 })
outlined.transform.sombreador = g.Sombreador("contorno.glsl", { color = "gold" })
add("imagen", { x = 20, y = 30, imagen = robot }, outlined)
add("circulo", { x = 95, y = 110, radio = 24, relleno = "#e8743b" }, outlined)
label("contorno", 115)

local burning = g.Sombreador("disolver.glsl")
add("imagen", { x = 280, y = 70, imagen = robot, escalaX = 1.5, escalaY = 1.5, sombreador = burning })
g.Interpolar(burning, 2, { avance = 1 }, { vaiven = true, veces = math.huge })
label("disolver", 320)

add("texto", {
  x = 435, y = 80, anchura = 180, texto = "Agua", tamano = 56, alineacion = "centro", relleno = "#7fd8ff",
  sombreador = g.Sombreador("ondas.glsl", { fuerza = 5 }),
})
label("ondas", 525)

local monitor = g.Sombreador("pantalla.glsl")
g.sombreador = monitor

function g.keyListener(tecla, pulsada)
  if tecla == "space" and pulsada then g.sombreador = not g.sombreador and monitor or nil end
end

g.Animar()
