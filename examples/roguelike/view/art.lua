-- The atlas, the font, the theme, and the figures that are made from them.
local grid = require "rules.grid"
local ui = require "enginejs.ui"

local TILE = 16
local ATLAS = g.Atlas("art/sprites.json")
local FONT = g.Fuente("art/pixel.ttf") -- Crisp at multiples of 8.
local INK, WHITE, PALE, GOLD, RED = "#120d1c", "#fff6e0", "#a79fc4", "#ffd266", "#ff7a6b"

local art = {
  TILE = TILE, FONT = FONT, INK = INK, WHITE = WHITE, PALE = PALE, GOLD = GOLD, RED = RED,
  TONES = { good = "#a5e87d", bad = RED, hint = GOLD },
  -- Planes. What stands is on 0, in order of y.
  GROUND = -2, ON_GROUND = -1, FOG = 1, OVER_FOG = 2,
}

---@type ui.Tema
art.THEME = {
  fuente = FONT, tamano = 8, color = WHITE, tenue = PALE, acento = GOLD, velo = "#07060e99",
  espacio = 4, margen = { 5, 3 }, redondeo = 0, anchuraControl = 80,
  panel = { imagen = g.Imagen{ src = "art/panel.png", bordes = 4 } },
  normal = { relleno = "#2c2444" },
  enfocado = { relleno = "#4d3d70", borde = GOLD },
  pulsado = { relleno = "#1c1630", borde = GOLD },
  sonidoFoco = g.Sonido{ src = "sounds/click.ogg", volumen = 0.4, tono = 0.8 },
  sonidoClick = g.Sonido("sounds/click.ogg"),
}

---@type table<string, Imagen> For what may share one animation, such as icons.
art.IMAGES = {}
for _, name in ipairs(ATLAS:Nombres("animaciones")) do art.IMAGES[name] = ATLAS:Imagen(name) end

---@param cell integer
---@return number x Of its top left corner.
---@return number y
function art.corner(cell)
  local column, row = grid.place(cell)
  return column * TILE, row * TILE
end

---@param x number
---@param y number
---@return integer cell The nearest, for a point outside the floor.
function art.cell_at(x, y)
  local function index(pixels, count) return math.max(0, math.min(count - 1, math.floor(pixels / TILE))) end
  return grid.cell(index(x, grid.COLUMNS), index(y, grid.ROWS))
end

---@param kind string
---@param fields TransformInit
---@param parent? Figura
---@return Figura
function art.add(kind, fields, parent)
  return g.AgregarFigura(g.Figura{ tipo = kind, padre = parent, transform = g.Transform(fields) })
end

---Adds a group the size of a cell. Its `body` is the picture, which stands in it and may be larger.
---@param name string A tag of the atlas.
---@param x number
---@param y number
---@return Figura
function art.thing(name, x, y)
  local group, image = art.add("grupo", { x = x, y = y, anchura = TILE, altura = TILE }), ATLAS:Imagen(name)
  group.nombre = name
  group.body = art.add("imagen", { imagen = image, x = (TILE - image.anchura) / 2, y = TILE - 1 - image.altura }, group)
  return group
end

---@param x number
---@param y number
---@return Figura
function art.add_pillar(x, y)
  local shadow = art.add("circulo", { x = x + 8, y = y + 10, radio = 5, visible = false })
  shadow.rigido = g.Rigido{ tipo = "estatico" }
  return art.thing("pillar", x, y)
end

---Gives a thing two lights: one casts shadows, and a dimmer one shows what casts them.
---@param thing Figura
---@param radius number
---@return Figura lights A group, to scale.
function art.kindle(thing, radius)
  local lights = art.add("grupo", { x = TILE / 2, y = TILE / 2 }, thing)
  local flame = art.add("luz", { radio = radius, relleno = "#8e7038", sombras = true }, lights)
  art.add("luz", { radio = radius, relleno = "#4a3a1e" }, lights)
  g.Interpolar(flame.transform, 0.37, { opacidad = 0.9 }, { vaiven = true, veces = math.huge, curva = "inOutBounce" })
  return lights
end

---Adds outlined text, centred on x.
---@param text string|integer
---@param x number
---@param y number
---@param color? string
---@return Figura
function art.text(text, x, y, color)
  return art.add("texto", {
    x = x, y = y, texto = text, fuente = FONT, tamano = 8, alineacion = "centro", relleno = color or WHITE, borde = INK,
    sobreLuz = true,
  })
end

---@param name string
---@return ui.Elemento
function art.icon(name) return ui.Imagen{ imagen = art.IMAGES[name], anchura = TILE, altura = TILE } end

---@param text string
---@param color? string
---@return ui.Elemento
function art.label(text, color) return ui.Etiqueta{ texto = text, color = color, alineacion = "izquierda" } end

---@param id string
---@param heading string
---@param back? function
---@param body table Children, and perhaps an `anchura`.
---@return ui.Elemento
function art.page(id, heading, back, body)
  return ui.Menu{
    id = id, tema = art.THEME, anchura = body.anchura or 190, margen = 8, cancelarListener = back,
    ui.Etiqueta{ texto = heading, tamano = 16, color = GOLD, alineacion = "centro" }, { table.unpack(body) },
  }
end

return art
