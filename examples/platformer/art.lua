-- The sprite sheets, the font, and figures made from them.
local FONT = g.Fuente("art/pixel.ttf") -- Latin and Cyrillic capitals, crisp at multiples of 8.

-- One row of a sheet each: the file, a frame's width and height, the row, its frames and the seconds for each.
---@type table<string, any[]>
local ANIMATIONS = {
  idle = { "fox", 24, 24, 0, 8, 0.2 },
  run = { "fox", 24, 24, 1, 6, 0.07 },
  rise = { "fox", 24, 24, 2, 1, 0 },
  fall = { "fox", 24, 24, 3, 1, 0 },
  beetle = { "things", 16, 16, 0, 4, 0.13 },
  urchin = { "things", 16, 16, 1, 4, 0.1 },
  bee = { "things", 16, 16, 2, 2, 0.06 },
  gem = { "things", 16, 16, 3, 8, 0.1 },
  spring = { "things", 16, 16, 4, 1, 0 },
  coin = { "things", 16, 16, 5, 1, 0 },
  crumble = { "things", 16, 16, 6, 1, 0 },
  lantern = { "lantern", 16, 32, 0, 1, 0 },
  lit_lantern = { "lantern", 16, 32, 1, 4, 0.12 },
  beacon = { "beacon", 32, 64, 0, 1, 0 },
  lit_beacon = { "beacon", 32, 64, 1, 4, 0.09 },
  lift = { "lift", 48, 10, 0, 1, 0 },
}

local art = { FONT = FONT }

---@param name string One of ANIMATIONS.
---@return Imagen
function art.image(name)
  local file, width, height, row, frames, seconds = table.unpack(ANIMATIONS[name])
  local sprite = g.Sprite{ anchura = width, altura = height, row = row, cols = frames, velocidad = seconds }
  return g.Imagen("art/" .. file .. ".png", sprite)
end

---Adds a figure with its feet at a point. It also stretches from there.
---@param name string One of ANIMATIONS, which becomes its tag.
---@param x number
---@param y number
---@param body? RigidoInit
---@return Figura
function art.stand(name, x, y, body)
  local image = art.image(name)
  local width, height = image.sprite.anchura, image.sprite.altura
  return g.AgregarFigura(g.Figura{
    tipo = "imagen",
    etiquetas = name,
    transform = g.Transform{ x = x - width / 2, y = y - height, pivoteY = 1, imagen = image },
    rigido = body and g.Rigido(body),
  })
end

---Adds outlined text, centred on x unless the style says otherwise.
---@param text string|number
---@param x number
---@param y number
---@param style? TransformInit
---@param parent? Figura
---@return Figura
function art.text(text, x, y, style, parent)
  local transform = g.Transform{
    x = x, y = y, texto = text, fuente = FONT, tamano = 8, alineacion = "centro",
    relleno = "#fff3dc", borde = "#2b1a33",
  }
  for field, value in pairs(style or {}) do transform[field] = value end
  return g.AgregarFigura(g.Figura{ tipo = "texto", padre = parent, transform = transform })
end

return art
