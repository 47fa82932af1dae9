-- Loads files and glyphs behind a progress bar, and then zooms over text without a stall.
g.InitCanvasStatic("Loading", 640, 200)
g.fondo = "#202840"

local function add(tipo, transform)
  return g.AgregarFigura(g.Figura{ tipo = tipo, transform = transform }).transform
end

add("cuadrado", { x = 120, y = 150, anchura = 400, altura = 16, relleno = "#3c4668", hud = true })
local bar = add("cuadrado", { x = 120, y = 150, altura = 16, relleno = "#6ed678", hud = true })
local label = add("texto", { x = 320, y = 80, tamano = 24, alineacion = "centro", relleno = "white" })

local loading = g.Precargar({
  "../../assets/slime.json", "../../assets/walk.png", "../../assets/wind.ogg", { tamano = 24, zoom = { 1, 3 } },
}, function()
  add("imagen", { x = 308, y = 56, imagen = g.Atlas("../../assets/slime.json"):Imagen("idle") })
  g.Interpolar(g.camara, 2, { zoom = 3 }, { curva = "inOutSine", vaiven = true, veces = math.huge })
end)

function g.updateListener()
  bar.anchura = 400 * loading.progreso
  label.texto = loading.activo and ("Loading %d%%"):format(loading.progreso * 100 // 1) or "Ready"
end

g.Animar()
