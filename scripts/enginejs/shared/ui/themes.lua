-- Themes: the font, colours, spacing and skins that a widget inherits from those around it.
local schema = require "enginejs.shared.ui.schema"

local themes = {}

---@type ui.Rules
themes.SKIN = {
  relleno = schema.color, borde = schema.color, grosor = schema.size, redondeo = schema.size,
  imagen = schema.object "Imagen", tinte = schema.color, color = schema.color,
}

themes.skin = schema.record(themes.SKIN)

---@type ui.Rules
themes.THEME = {
  fuente = schema.object "Fuente", tamano = schema.positive, color = schema.color, tenue = schema.color,
  acento = schema.color, contorno = schema.color, velo = schema.color,
  espacio = schema.size, margen = schema.margin, redondeo = schema.size, anchuraControl = schema.size,
  alineacion = schema.choice("izquierda", "centro", "derecha"),
  panel = themes.skin, normal = themes.skin, enfocado = themes.skin, pulsado = themes.skin,
  hueco = themes.skin, lleno = themes.skin, tirador = themes.skin,
  sonidoFoco = schema.object "Sonido", sonidoClick = schema.object "Sonido",
}

themes.theme = schema.record(themes.THEME)

---A skin's `acento` names the fields that take the theme's colour of that name.
local DEFAULT = {
  color = "#eef1fa", tenue = "#98a1bd", acento = "#5b9dff", velo = "#080a14a0",
  panel = { relleno = "#191d2df5", borde = "#363d5c" },
  normal = { relleno = "#272d45" },
  enfocado = { relleno = "#353e61", grosor = 2, acento = "borde" },
  pulsado = { relleno = "#1e2338", grosor = 2, acento = "borde" },
  hueco = { relleno = "#10131f" },
  lleno = { acento = "relleno" },
  tirador = { relleno = "#eef1fa" },
}

---@param theme table
---@param changes? ui.Tema|false
---@return table
function themes.derive(theme, changes)
  if not changes then return theme end
  local derived = {}
  for name, value in next, theme do derived[name] = value end
  for name, value in next, changes do derived[name] = value end
  return derived
end

---@param height number Of the room for the menu.
---@return table
function themes.default(height)
  return themes.derive(DEFAULT, { tamano = math.max(height // 30, 8) })
end

---Lengths that a theme leaves out follow its font's size, in whole pixels.
---@param theme table
---@param share number
---@return integer
function themes.em(theme, share)
  return math.max(math.floor(theme.tamano * share + 0.5), 1)
end

---A skin that fills hides the one behind it, whose colour of text may not show on it.
---@param skin table|false|nil
---@param around Color?
---@return Color? # Of the text on the skin; nil for the theme's.
function themes.color_on(skin, around)
  if not skin then return around end
  return skin.color or not (skin.relleno or skin.imagen) and around or nil
end

---@param margin number|number[]
---@return number horizontal
---@return number vertical
function themes.sides(margin)
  if type(margin) == "number" then return margin, margin end
  return margin[1], margin[2]
end

---@param theme table
---@return number horizontal The room between a control's edge and what is in it.
---@return number vertical
function themes.padding(theme)
  if theme.margen then return themes.sides(theme.margen) end
  return themes.em(theme, 0.75), themes.em(theme, 0.4)
end

---@param theme table
---@return number
function themes.gap(theme)
  return theme.espacio or themes.em(theme, 0.4)
end

return themes
