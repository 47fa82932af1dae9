-- Colours, text, and figures made from the atlas.
local art = { INK = "#1a1428", CREAM = "#fff8e8", GOLD = "#ffe066", RED = "#f04050", DIM = "#a09cb0" }

art.FONT = g.Fuente("art/font.ttf") -- Its pixels are whole at each tenth size.

---@type ui.Tema
art.THEME = {
  fuente = art.FONT, tamano = 30, color = art.CREAM, tenue = art.DIM, acento = art.GOLD, velo = "#1a142890",
  espacio = 12, redondeo = 0,
  panel = { relleno = "#241c38f0", borde = "#6c6888", grosor = 4 },
  normal = { relleno = "#352c50" },
  enfocado = { relleno = "#503878", borde = art.GOLD, grosor = 4 },
  pulsado = { relleno = "#7040a8", borde = art.GOLD, grosor = 4 },
  sonidoClick = g.Sonido("sounds/click.ogg"),
}

local atlas, pictures = g.Atlas("art/sprites.json"), {}

---@param name string A tag of the atlas.
---@return Imagen picture Shared by all who ask for that name.
function art.picture(name)
  pictures[name] = pictures[name] or atlas:Imagen(name)
  return pictures[name]
end

---Adds a figure that shows a tag, centred on a point.
---@param name string
---@param x number
---@param y number
---@param body? RigidoInit
---@return Figura
function art.add(name, x, y, body)
  local figure = g.Figura{ tipo = "imagen", rigido = body, transform = { imagen = art.picture(name) } }
  return g.AgregarFigura(figure:Centrar(x, y))
end

---Adds an outlined label to the HUD.
---@param look TransformInit
---@return Transform
function art.label(look)
  look.fuente, look.relleno, look.borde, look.grosor = art.FONT, look.relleno or art.CREAM, art.INK, 3
  look.alineacion, look.hud = look.alineacion or "centro", true
  return g.AgregarFigura(g.Figura{ tipo = "texto", transform = look }).transform
end

---@param seconds number
---@return string
function art.clock(seconds)
  return ("%d:%02d"):format(seconds // 60, seconds % 60 // 1)
end

return art
