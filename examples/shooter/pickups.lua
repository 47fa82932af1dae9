-- Gems, which raise the score's multiplier, and the choice of upgrades between waves.
local fx = require "fx"
local score = require "score"
local space = require "space"
local text = require "text"

local pickups = {}

local GEM_POINTS, GEM_SECONDS = 5, 9
local MAGNET_RANGE, MAGNET_SPEED = 130, 620
local OFFER_SPACING, OFFER_Y = 170, 380

---@type { art: string, label: string, apply: fun(ship: Figura) }[]
local UPGRADES = {
  { art = "spread", label = "+1 barrel", apply = function(ship) ship.barrels = ship.barrels + 1 end },
  {
    art = "hull", label = "Repair, +1 hull",
    apply = function(ship) ship.max_hull, ship.hull = ship.max_hull + 1, ship.max_hull + 1 end,
  },
  { art = "rapid", label = "Faster fire", apply = function(ship) ship.rapid = ship.rapid + 1 end },
}

---@param art string
---@param x number
---@param y number
---@param radius number
---@return Figura
local function add_pickup(art, x, y, radius)
  return space.add_body(x, y, {
    art = art, size = 2.4 * radius, radius = radius,
    rigido = { sensor = true, capa = space.layers.pickup, mascara = space.layers.ship },
  })
end

---@param gem Figura
local function collect(gem)
  g.QuitarFigura(gem)
  score.gems = score.gems + 1
  score.add(GEM_POINTS)
  fx.burst(gem, "#ffc72e", { rafaga = 6, vida = 0.3, velocidad = 90, tamano = 14 })
  fx.play("gem", gem)
end

---@param x number
---@param y number
function pickups.add_gem(x, y)
  local gem = add_pickup("gem", x, y, 10)
  gem.etiquetas, gem.collisionListener = "gem", collect
  space.thrust(gem, 2 * math.pi * math.random(), math.random(40, 200), 1)
  g.Interpolar(gem.transform, GEM_SECONDS, { opacidad = 0 }, {
    curva = "inExpo", finListener = function() g.QuitarFigura(gem) end,
  })
end

---Draws gems to the ship: those nearby, or all of them when no enemy is left.
---@param ship Figura
function pickups.update(ship)
  local range = #g.Etiquetadas("enemy") == 0 and math.huge or MAGNET_RANGE
  for _, gem in ipairs(g.Etiquetadas("gem")) do
    local angle, distance = space.bearing(gem, ship)
    if distance < range then space.thrust(gem, angle, MAGNET_SPEED, 0.2) else space.thrust(gem, 0, 0, 0.05) end
  end
end

---@param pod Figura
---@param ship Figura
local function choose(pod, ship)
  if not pod.enEscena then return end
  UPGRADES[pod.choice].apply(ship)
  fx.burst(pod, "white", { rafaga = 50, vida = 0.6, velocidad = 260, friccion = 3, tamano = 20 })
  fx.play("upgrade")
  for _, other in ipairs(g.Etiquetadas("upgrade")) do g.QuitarFigura(other) end
end

---Lays the upgrades out in the middle of the arena, clear of the ship. Taking one removes them all.
---@param ship Figura
function pickups.offer_upgrades(ship)
  local y = math.abs(ship.transform.y - OFFER_Y) > 100 and OFFER_Y or space.HEIGHT - OFFER_Y
  for index, upgrade in ipairs(UPGRADES) do
    local pod = add_pickup(upgrade.art, space.WIDTH / 2 + (index - (#UPGRADES + 1) / 2) * OFFER_SPACING, y, 30)
    pod.etiquetas, pod.choice, pod.collisionListener = "upgrade " .. upgrade.art, index, choose
    text.add(pod, upgrade.label, { y = 38, tamano = 13 })
    pod.transform.escalaX, pod.transform.escalaY = 0, 0
    g.Interpolar(pod.transform, 0.7, { escalaX = 1, escalaY = 1 }, { curva = "outElastic", retraso = index / 10 })
  end
end

return pickups
