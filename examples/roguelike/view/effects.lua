-- The sight and the sound of each event that the rules report.
local actors = require "view.actors"
local art = require "view.art"
local bestiary = require "rules.bestiary"
local grid = require "rules.grid"
local world = require "rules.world"

local HALF = art.TILE / 2

---@type table<string, Sonido> By event.
local SOUNDS = {}
for event, file in pairs{
  stepped = "step", wounded = "hit", hurt = "hurt", died = "kill", door = "door", took = "take", paid = "gold",
  drank = "drink", equipped = "equip", enchanted = "magic", flashed = "magic", summoned = "magic", kindled = "kindle",
  exploded = "boom", smashed = "boom", shot = "arrow", warned = "warn", robbed = "warn", descended = "stairs",
  level = "level", lost = "death", won = "won",
} do
  SOUNDS[event] = g.Sonido("sounds/" .. file .. ".ogg")
end

---@param cell integer
---@param text string|integer
---@param color string
local function popup(cell, text, color)
  local x, y = art.corner(cell)
  local look = art.text(text, x + HALF + math.random(-3, 3), y - 6, color).transform
  look.duracion = 0.7
  g.Interpolar(look, 0.4, { y = y - 17 }, "outCubic")
end

---@param cell integer
---@param color string
---@param count integer The more, the further they fly.
local function burst(cell, color, count)
  local x, y = art.corner(cell)
  art.add("particulas", {
    x = x + HALF, y = y + HALF, relleno = color, plano = art.OVER_FOG, duracion = 1,
    emisor = g.Emisor{
      rafaga = count, forma = "cuadrado", tamano = 2, vida = 0.5, variacionVida = 0.2, opacidadFinal = 0.4,
      velocidad = 40 + count, variacionVelocidad = 30 + count, friccion = 4, gravedad = 50,
    },
  })
end

---@param cell integer
---@param color string
---@param cells number Its radius.
local function glow(cell, color, cells)
  local x, y = art.corner(cell)
  local look = { x = x + HALF, y = y + HALF, radio = cells * art.TILE, relleno = color, duracion = 0.6 }
  g.Interpolar(art.add("luz", look).transform, 0.6, { opacidad = 0 })
  burst(cell, color, 30)
end

---@param color string
---@param seconds number
local function veil(color, seconds)
  local look = { anchura = g.anchura, altura = g.altura, relleno = color, hud = true, plano = -1, duracion = seconds }
  g.Interpolar(art.add("cuadrado", look).transform, seconds, { opacidad = 0 })
end

---@param creature Creature
---@param color string
local function flash(creature, color)
  local look = actors.figure(creature).body.transform
  look.destello = color
  g.Despues(0.1, function() look.destello = nil end)
end

---@type table<string, fun(cell: integer, who: Creature, amount: integer)>
local SIGHTS = {}

function SIGHTS.lunged(cell, who)
  local figure = actors.figure(who)
  local look, x, y = figure.transform, art.corner(who.cell)
  local to_x, to_y = art.corner(cell)
  actors.face(who, cell)
  look.x, look.y = x + (to_x - x) * 0.4, y + (to_y - y) * 0.4
  g.Interpolar(look, 0.14, { x = x, y = y })
end

function SIGHTS.wounded(cell, who, amount)
  flash(who, "white")
  popup(cell, amount, art.WHITE)
  burst(cell, bestiary[who.kind].blood, 6)
end

function SIGHTS.hurt(cell, who, amount)
  flash(who, "#ff3020")
  popup(cell, -amount, art.RED)
  g.camara:Sacudir(1 + amount / 3, 0.2)
  if who.health <= who.most / 3 then veil("#ff200030", 0.4) end
end

function SIGHTS.shot(cell, who)
  local x, y = art.corner(who.cell)
  local to_x, to_y = art.corner(cell)
  local arrow = art.add("imagen", {
    imagen = art.IMAGES.arrow, x = x, y = y, rotacion = math.atan(to_y - y, to_x - x),
    duracion = 0.025 * grid.distance(who.cell, cell),
  })
  g.Interpolar(arrow.transform, arrow.transform.duracion, { x = to_x, y = to_y })
end

function SIGHTS.smashed(cell)
  burst(cell, "#d8c8b0", 10)
  g.camara:Sacudir(3)
end

function SIGHTS.exploded(cell)
  glow(cell, "#ff9633", 7)
  burst(cell, "#ffe066", 60)
  g.camara:Sacudir(5)
end

function SIGHTS.won()
  g.DetenerMusica(1)
  veil("#fff0c0", 2)
  g.Interpolar(g, 2, { ambiente = "#ffe8c0" })
end

function SIGHTS.lost()
  g.DetenerMusica(1)
  g.Interpolar(actors.figure(world.run.hero).body.transform, 0.4, { rotacion = math.pi / 2 }, "outBounce")
end

function SIGHTS.died(cell, who) burst(cell, bestiary[who.kind].blood, 22) end
function SIGHTS.healed(cell, _, amount) popup(cell, "+" .. amount, art.TONES.good) end
function SIGHTS.paid(cell, _, amount) popup(cell, amount .. " gold", art.GOLD) end
function SIGHTS.woke(cell) popup(cell, "!", art.GOLD) end
function SIGHTS.warned(_, who) actors.face(who, world.run.hero.cell) end
function SIGHTS.kindled(cell) glow(cell, "#ffb050", 6) end
function SIGHTS.level(cell) glow(cell, art.GOLD, 5) end
function SIGHTS.enchanted(cell) glow(cell, "#70b8ff", 5) end
function SIGHTS.summoned(cell) glow(cell, "#b070e8", 6) end
function SIGHTS.flashed() veil("white", 0.6) end

local effects = {}

---Shows what happened where the hero can see. Each sound plays once, however many events have it.
---@param events Event[]
function effects.show(events)
  local heard = {}
  for _, event in ipairs(events) do
    local kind = event.kind
    if not event.cell or kind == "shot" or world.visible[event.cell] then
      if SIGHTS[kind] then SIGHTS[kind](event.cell, event.who, event.amount) end
      if SOUNDS[kind] and not heard[kind] then SOUNDS[kind]:Reproducir{ tono = 0.96 + 0.08 * math.random() } end
      heard[kind] = true
    end
  end
end

---@param name string Of the floor.
function effects.arrive(name)
  SOUNDS.descended:Reproducir()
  veil("black", 0.8)
  local look = art.text(name, g.anchura / 2, 48, art.GOLD).transform
  look.hud, look.tamano, look.duracion = true, 16, 2.5
  g.Interpolar(look, 0.5, { opacidad = 0 }, { retraso = 2 })
end

return effects
