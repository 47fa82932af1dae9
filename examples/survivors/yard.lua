-- The graveyard: its grass, its fence and its graves. Its middle is the origin.
local art = require "art"
local layers = require "layers"

local yard = { HALF_WIDTH = 900, HALF_HEIGHT = 600, NIGHT = "#b8b4e8" }

local VERGE = 700 -- Of grass beyond the fence.
local PLOT = 150 -- Each square of this side has one grave.

---@param file string
---@param x number
---@param y number
---@param width number
---@param height number
---@param plane integer
local function cover(file, x, y, width, height, plane)
  local picture = g.Imagen{ src = file, repetir = true }
  g.AgregarFigura(g.Figura{
    tipo = "imagen", transform = { x = x, y = y, anchura = width, altura = height, imagen = picture, plano = plane },
  })
end

function yard.add()
  local w, h = yard.HALF_WIDTH, yard.HALF_HEIGHT
  cover("art/grass.png", -w - VERGE, -h - VERGE, 2 * (w + VERGE), 2 * (h + VERGE), -3)
  for _, side in ipairs{ -1, 1 } do
    cover("art/fence.png", -w - 12, side * (h + 10) - 6, 2 * w + 24, 12, -2)
    cover("art/fence.png", side * (w + 8) - 4, -h - 4, 8, 2 * h + 8, -2)
  end
  g.AgregarFigura(g.Figura{ -- Its outline shades the verge.
    tipo = "cuadrado",
    transform = {
      x = -w - 8 - VERGE / 2, y = -h - 8 - VERGE / 2, anchura = 2 * w + 16 + VERGE, altura = 2 * h + 16 + VERGE,
      relleno = "transparent", borde = "#1a142870", grosor = VERGE, plano = -3,
    },
  })
  local random = g.Azar(7)
  for left = -w, w - PLOT, PLOT do
    for top = -h, h - PLOT, PLOT do
      local x, y = left + random(25, PLOT - 25), top + random(25, PLOT - 25)
      art.add(random(3) == 1 and "cross" or "grave", x, y)
      -- A picture collides as a box, on which a crowd would catch. It slides round a circle.
      g.AgregarFigura(g.Figura{
        tipo = "circulo", transform = { x = x, y = y + 2, radio = 6, visible = false },
        rigido = { tipo = "estatico", capa = layers.GRAVE },
      })
    end
  end
end

---@param x number
---@param y number
---@return number x The nearest point within the fence.
---@return number y
function yard.clamp(x, y)
  local w, h = yard.HALF_WIDTH, yard.HALF_HEIGHT
  return math.max(-w, math.min(x, w)), math.max(-h, math.min(y, h))
end

---@return number x A random point a little outside the view.
---@return number y
function yard.out_of_sight()
  local margin = 30 + 60 * math.random()
  local left, top = g.camara:AMundo(0, 0)
  local right, bottom = g.camara:AMundo(g.anchura, g.altura)
  left, top, right, bottom = left - margin, top - margin, right + margin, bottom + margin
  local along, is_first = math.random() * (right - left + bottom - top), math.random(2) == 1
  if along < right - left then return left + along, is_first and top or bottom end
  return is_first and left or right, top + along - (right - left)
end

return yard
