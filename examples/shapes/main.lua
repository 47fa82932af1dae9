-- Every kind of shape, with colours, outlines, layers and additive light. Click one to bring it to the front.
g.InitCanvasStatic("Shapes", 800, 450)
g.fondo = "#171a2e"

local function add(tipo, transform)
  return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(transform) })
end

add("cuadrado", { x = 60, y = 60, anchura = 160, altura = 110, relleno = "coral", borde = "white", grosor = 4 })
add("circulo", { x = 220, y = 160, radio = 70, relleno = "rgb(95 242 224 / 80%)" })

local corners = {}
for corner = 0, 9 do
  local angle, reach = corner * math.pi / 5, corner % 2 == 0 and 90 or 40
  table.insert(corners, reach * math.sin(angle))
  table.insert(corners, -reach * math.cos(angle))
end
local star = add("poligono", { x = 420, y = 140, puntos = corners, relleno = "gold", borde = "#b5651d", grosor = 5 })

for i, colour in ipairs{ "red", "lime", "blue" } do
  local angle = i * 2 * math.pi / 3
  local x, y = 650 + 35 * math.sin(angle), 140 - 35 * math.cos(angle)
  add("circulo", { x = x, y = y, radio = 60, relleno = colour, aditivo = true })
end

local wave = add("linea", { x = 60, y = 340, grosor = 6 })

function g.updateListener(dt)
  star.transform.rotacion = star.transform.rotacion + dt / 2
  local points = {}
  for x = 0, 680, 8 do
    table.insert(points, x)
    table.insert(points, 45 * math.sin(x / 50 + g.tiempo * 2))
  end
  wave.transform.puntos = points
  wave.transform.relleno = ("hsl(%.0f 90%% 65%%)"):format(200 + g.tiempo * 30)
end

local front = 0
function g.clickListener(figura)
  front = front + 1
  figura.transform.plano = front
  return true
end

g.Animar()
