-- The walls, and the layers that decide what meets what.
local court = { LEFT = 10, RIGHT = 790, TOP = 52 }

court.layers = { wall = 1, brick = 2, paddle = 4, ball = 8, prize = 16, laser = 32 }

local GLOW = "#7a6bff"
local THICKNESS = 100

---@param x number
---@param y number
---@param width number
---@param height number
local function add_wall(x, y, width, height)
  g.AgregarFigura(g.Figura{
    tipo = "cuadrado",
    transform = g.Transform{ x = x, y = y, anchura = width, altura = height, relleno = "#0a0720" },
    rigido = g.Rigido{ tipo = "estatico", capa = court.layers.wall },
  })
end

function court.add()
  local left, right, top, bottom = court.LEFT, court.RIGHT, court.TOP, g.altura + THICKNESS
  add_wall(left - THICKNESS, top, THICKNESS, bottom)
  add_wall(right, top, THICKNESS, bottom)
  add_wall(left - THICKNESS, top - THICKNESS, right - left + 2 * THICKNESS, THICKNESS)
  g.AgregarFigura(g.Figura{
    tipo = "linea",
    transform = g.Transform{
      puntos = { left, bottom, left, top, right, top, right, bottom }, relleno = GLOW, grosor = 2,
    },
  })
end

return court
