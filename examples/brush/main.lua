-- Draw listeners: a clock drawn call by call, a health bar on each figure, and a small view of the world.
g.InitCanvasStatic("Brush", 640, 360)
g.fondo = "#1d2433"

local player = g.Imagen("../../assets/player.png")

local function draw_health(figure, pincel)
  pincel.relleno = "#444c5e"
  pincel:Rectangulo(0, -12, player.anchura, 6)
  pincel.relleno = figure.health < 0.3 and "tomato" or "#7ddc6a"
  pincel:Rectangulo(0, -12, player.anchura * figure.health, 6)
end

for i = 1, 3 do
  g.AgregarFigura(g.Figura{
    tipo = "imagen", transform = g.Transform{ x = 260 + i * 90, y = 240, imagen = player },
    health = i / 4, drawListener = draw_health,
  })
end

g.AgregarFigura(g.Figura{
  tipo = "cuadrado",
  transform = g.Transform{ x = 432, y = 16, anchura = 192, altura = 108, borde = "white", hud = true },
  drawListener = function(_, pincel) pincel:Mundo(224, 126, 0.3) end,
})

function g.drawListener(pincel)
  local x, y = 160, 170
  pincel.relleno, pincel.borde, pincel.grosor = "ivory", "goldenrod", 8
  pincel:Circulo(x, y, 120)
  pincel.relleno, pincel.borde, pincel.tamano, pincel.alineacion = "#1d2433", nil, 20, "centro"
  for hour = 1, 12 do
    local angle = hour * math.pi / 6
    pincel:Texto(hour, x + 96 * math.sin(angle), y - 12 - 96 * math.cos(angle))
  end
  pincel.relleno, pincel.grosor = "crimson", 4
  pincel:Linea(x, y, x + 80 * math.sin(g.tiempo), y - 80 * math.cos(g.tiempo))
end

g.Animar()
