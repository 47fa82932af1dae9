-- Rays from a lamp, and the bodies near the pointer.
g.InitCanvasStatic("Queries", 800, 450)
g.fondo, g.suelo = "#1d2433", false

local RAYS, REACH = 360, 1000
local light = g.AgregarFigura(g.Figura { tipo = "poligono", transform = g.Transform { relleno = "#ffd86633" } })

local blocks = {}
for i = 1, 14 do
  local fields = { x = 30 + i * 157 % 720, y = 30 + i * 241 % 370, anchura = 50, altura = 36 }
  if i % 2 == 0 then fields.radio = 24 end
  blocks[i] = g.AgregarFigura(g.Figura {
    tipo = fields.radio and "circulo" or "cuadrado",
    transform = g.Transform(fields),
    rigido = g.Rigido { tipo = "estatico" },
  })
end

function g.updateListener()
  local x, y, points = 400 + 200 * math.sin(g.tiempo / 2), 225, {}
  for i = 1, RAYS do
    local angle = i / RAYS * 2 * math.pi
    local far_x, far_y = x + REACH * math.cos(angle), y + REACH * math.sin(angle)
    local hit, hit_x, hit_y = g.Rayo(x, y, far_x, far_y)
    points[2 * i - 1], points[2 * i] = hit and hit_x or far_x, hit and hit_y or far_y
  end
  light.transform.puntos = points

  for _, block in ipairs(blocks) do block.transform.relleno = "#55627f" end
  for _, block in ipairs(g.FigurasEnCirculo(g.puntero.x, g.puntero.y, 80)) do block.transform.relleno = "tomato" end
end

g.Animar()
