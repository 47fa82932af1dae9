-- Health, oil and experience; the latest messages; and what is under the pointer.
local art = require "view.art"
local bestiary = require "rules.bestiary"
local floors = require "rules.floors"
local hero = require "rules.hero"
local items = require "rules.items"
local world = require "rules.world"

local BAR = 80
local LOG_WIDTH, LOG_LINES = 280, 5
local LOG_STYLE = g.Transform{ fuente = art.FONT, tamano = 8, anchura = LOG_WIDTH }

---@param brush Pincel
---@param text string|integer
---@param x number
---@param y number
---@param color? string
local function write(brush, text, x, y, color)
  brush:Con({ relleno = color or art.WHITE, borde = art.INK }, brush.Texto, text, x, y)
end

---@param brush Pincel
---@param y number
---@param height number
---@param share number
---@param color string
local function draw_bar(brush, y, height, share, color)
  brush.relleno = "#332a4c"
  brush:Rectangulo(16, y, BAR, height)
  brush.relleno = share < 0.25 and height > 2 and g.tiempo % 0.6 < 0.15 and art.WHITE or color
  brush:Rectangulo(16, y, math.ceil(BAR * share), height)
end

---@param brush Pincel
local function draw_hero(brush)
  local run, me = world.run, world.run.hero
  brush:Imagen(art.IMAGES.heart, 3, 3)
  draw_bar(brush, 5, 6, me.health / me.most, "#e0453a")
  write(brush, me.health .. "/" .. me.most, BAR + 20, 3)
  brush:Imagen(art.IMAGES.drop, 3, 14)
  draw_bar(brush, 16, 6, me.oil / hero.TANK, "#f0b840")
  write(brush, me.oil, BAR + 20, 14)
  draw_bar(brush, 27, 2, me.experience / hero.next_level(), "#70b8ff")
  write(brush, "Level " .. me.level, BAR + 20, 24, art.PALE)
  write(brush, ("Floor %d/%d   %d gold"):format(run.depth, #floors, me.gold), 5, 34, art.PALE)
end

---@param brush Pincel
local function draw_log(brush)
  local log, y = world.run.log, g.altura - 3
  for index = #log, math.max(1, #log - LOG_LINES + 1), -1 do
    local line = log[index]
    y = y - select(2, g.MedirTexto(line.text, LOG_STYLE))
    brush.opacidad = math.max(0.3, 1 - (world.run.turn - 1 - line.turn) / 12)
    write(brush, line.text, 5, y, art.TONES[line.tone])
  end
end

---@param cell integer
---@return string?
local function describe(cell)
  local monster, item = world.monster_at(cell), items[world.run.items[cell]]
  if monster and world.visible[cell] then
    local species = bestiary[monster.kind]
    return ("The %s: %d health, %d attack\n%s"):format(species.name, monster.health, species.attack, species.hint)
  end
  return item and world.run.known[cell] and item.name .. "\n" .. item.hint or nil
end

local pointed = {} -- Where the pointer last moved to, and in which turn. One that lies still says nothing after that.

---@param brush Pincel
local function draw_pointer(brush)
  local cell = art.cell_at(g.puntero.x, g.puntero.y)
  if g.puntero.lienzoX ~= pointed.x or g.puntero.lienzoY ~= pointed.y then
    pointed.x, pointed.y, pointed.turn = g.puntero.lienzoX, g.puntero.lienzoY, world.run.turn
  end
  local text = g.puntero.dentro and pointed.turn == world.run.turn and describe(cell)
  if not text then return end
  local x, y = g.camara:ALienzo(art.corner(cell))
  brush.alineacion = "centro"
  write(brush, text, math.max(130, math.min(g.anchura - 130, x // 1 + art.TILE / 2)), y // 1 + art.TILE + 2)
end

return function()
  art.add("grupo", { hud = true }).drawListener = function(_, brush)
    brush.fuente, brush.tamano = art.FONT, 8
    draw_hero(brush)
    brush:Con({ anchura = LOG_WIDTH }, draw_log)
    draw_pointer(brush)
  end
end
