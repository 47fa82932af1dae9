-- Lettering and menus in the game's font.
local text = { BLUE = "#6fd4ff", GOLD = "#ffd75e", GREY = "#8fa3c8", RED = "#ff5277" }

local FONT = g.Fuente("art/font.ttf")

---@type ui.Tema
text.THEME = {
  fuente = FONT, tamano = 20, color = "white", acento = text.BLUE, velo = "#02040cc0", espacio = 10, redondeo = 3,
  panel = false,
  normal = { relleno = "#0b1630c0", borde = "#2c4570", color = text.GREY },
  enfocado = { relleno = "#12325ce0", borde = text.BLUE, grosor = 2 },
  pulsado = { relleno = text.BLUE, color = "#040712" },
}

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
