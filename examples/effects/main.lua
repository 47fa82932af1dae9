-- Blend modes, a hit flash, rounded corners and a clip that turns. Click a robot to hit it.
g.InitCanvasStatic("Effects", 640, 360)
g.fondo = "#171a2e"

local function add(tipo, transform, padre)
  return g.AgregarFigura(g.Figura{ tipo = tipo, padre = padre, transform = g.Transform(transform) })
end

local function label(texto, x, y)
  add("texto", { x = x, y = y, texto = texto, relleno = "white", alineacion = "centro" })
end

for i, mezcla in ipairs{ "normal", "sumar", "multiplicar", "pantalla" } do
  local x = i * 150 - 115
  add("cuadrado", { x = x, y = 24, anchura = 80, altura = 80, relleno = "#4f9fd8", redondeo = i * 8 - 8 })
  add("circulo", { x = x + 80, y = 84, radio = 38, relleno = "#e8743b", mezcla = mezcla })
  label(mezcla, x + 60, 130)
end

for i, destello in ipairs{ "transparent", "rgb(255 0 0 / 50%)", "white" } do
  local hero = add("imagen", { x = i * 90 - 50, y = 220, imagen = g.Imagen("../../assets/player.png") })
  hero.transform.destello = destello
  function hero.clickListener()
    hero.transform.destello = "white"
    g.Despues(0.1, function() hero.transform.destello = destello end)
  end
end
label("destello", 162, 320)

local window = add("cuadrado", {
  x = 390, y = 195, anchura = 180, altura = 100, relleno = "#2c3256", redondeo = 24, recortar = true,
})
local stripes = add("grupo", {}, window)
for i = -1, 4 do add("circulo", { x = i * 50, y = 75, radio = 40, relleno = "#5ff2e0a0" }, stripes) end
label("recortar", 480, 320)

function g.updateListener()
  window.transform.rotacion = 0.2 * math.cos(g.tiempo)
  stripes.transform.x = g.tiempo * 30 % 50
end

g.Animar()
