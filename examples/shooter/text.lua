-- Lettering in the game's font.
local text = { BLUE = "#6fd4ff", GOLD = "#ffd75e", GREY = "#8fa3c8", RED = "#ff5277" }

local FONT = g.Fuente("art/font.ttf")

---Adds an empty group on the HUD, to hold things that appear and go together.
---@param x number
---@param y number
---@return Figura
function text.panel(x, y)
  return g.AgregarFigura(g.Figura{ tipo = "grupo", transform = g.Transform{ x = x, y = y, hud = true } })
end

---Adds a line, white and centred on its parent unless `style` says otherwise.
---@param parent Figura
---@param words string|number
---@param style TransformInit
---@return Transform
function text.add(parent, words, style)
  local transform = g.Transform{ texto = words, fuente = FONT, relleno = "white", alineacion = "centro" }
  for field, value in pairs(style) do transform[field] = value end
  g.AgregarFigura(g.Figura{ tipo = "texto", padre = parent, transform = transform })
  return transform
end

return text
