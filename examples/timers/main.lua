-- A timer, tweens and a routine. Edit a number while it runs: nothing doubles or restarts.
g.InitCanvasStatic("Timers and tweens", 640, 400)
g.fondo = "#1d2433"

---@param kind string
---@param fields TransformInit
---@return Figura
local function add(kind, fields)
  return g.AgregarFigura(g.Figura { tipo = kind, transform = g.Transform(fields) })
end

for row, curve in ipairs { "linear", "inOutQuad", "outCubic", "outBack", "outElastic", "outBounce" } do
  local y = 20 + row * 40
  add("texto", { x = 20, y = y - 10, texto = curve, relleno = "#9aa7c0" })
  local ball = add("circulo", { x = 150, y = y, radio = 12, relleno = "gold" })
  g.Interpolar(ball.transform, 1.5, { x = 480, relleno = "tomato" },
    { curva = curve, vaiven = true, veces = math.huge })
end

g.Cada(0.25, function()
  local spark = add("circulo", { x = math.random(40, 600), y = 380, radio = 3, relleno = "skyblue" })
  g.Interpolar(spark.transform, 1, { y = 300, radio = 14, opacidad = 0 },
    { curva = "outQuad", finListener = function() g.QuitarFigura(spark) end })
end)

local banner = add("texto", { y = 320, anchura = 640, alineacion = "centro", tamano = 32, relleno = "white" }).transform
g.Rutina(function()
  while true do
    for _, word in ipairs { "Ready", "Set", "Go!" } do
      banner.texto, banner.opacidad = word, 1
      g.Esperar(0.5)
      g.Esperar(g.Interpolar(banner, 0.3, { opacidad = 0 }))
    end
  end
end)

g.Animar()
