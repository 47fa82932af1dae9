-- The kinds of enemy, how they arrive and how they die.
local fx = require "fx"
local pickups = require "pickups"
local score = require "score"
local space = require "space"
local tactics = require "tactics"

local enemies = {}

-- Each is drawn from the file of its name in art/. A `brood` is what comes out when it dies.
local KINDS = {
  mite = { tactic = "chase", health = 1, speed = 195, radius = 11, points = 5, gems = 0, color = "#a2ff4c" },
  drone = { tactic = "chase", health = 3, speed = 140, radius = 19, points = 10, gems = 1, color = "#ff5277" },
  dart = { tactic = "lunge", health = 4, speed = 110, radius = 19, points = 20, gems = 1, color = "#ffae2e" },
  gunner = { tactic = "snipe", health = 9, speed = 120, radius = 23, points = 40, gems = 2, color = "#b070ff" },
  hive = { tactic = "chase", health = 20, speed = 60, radius = 32, points = 60, gems = 3, color = "#9d5", brood = 6 },
  boss = { tactic = "boss", health = 900, speed = 60, radius = 68, points = 2000, gems = 30, color = "#ff6a3c" },
}
local KNOCKBACK = 9000 -- A bolt's push, shared out over an enemy's mass.
local WARNING_SECONDS = 0.9 -- For which a ring shows where one will arrive.
local NEAREST, FARTHEST = 260, 400 -- From the ship, on arrival.

---@param enemy Figura
local function destroy(enemy)
  local kind, x, y = enemy.kind, enemy.transform.x, enemy.transform.y
  g.QuitarFigura(enemy)
  score.add(kind.points)
  fx.explode(enemy, kind.color, kind.radius)
  for _ = 1, kind.gems do pickups.add_gem(x, y) end
  for index = 1, kind.brood or 0 do
    local angle = 2 * math.pi * index / kind.brood
    space.thrust(enemies.add("mite", x + 20 * math.cos(angle), y + 20 * math.sin(angle)), angle, 320, 1)
  end
end

---@param enemy Figura
---@param angle number The way that the blow was going.
local function hurt(enemy, angle)
  enemy.damage = enemy.damage + 1
  if enemy.damage >= enemy.kind.health then return destroy(enemy) end
  local body = enemy.rigido
  local push = KNOCKBACK / body.masa
  body.vx, body.vy = body.vx + push * math.cos(angle), body.vy + push * math.sin(angle)
  enemy.flash.opacidad = 1
  g.Interpolar(enemy.flash, 0.15, { opacidad = 0 })
  fx.play("hit", enemy)
end

---@param name string
---@param x number
---@param y number
---@return Figura
function enemies.add(name, x, y)
  local kind, layers = KINDS[name], space.layers
  local size = 2.9 * kind.radius
  local enemy = space.add_body(x, y, {
    art = name, size = size, radius = kind.radius,
    rigido = { masa = kind.radius ^ 2 / 3, capa = layers.enemy, mascara = layers.solid | layers.enemy | layers.bolt },
  })
  enemy.etiquetas, enemy.kind, enemy.hurt = "enemy " .. name, kind, hurt
  enemy.damage, enemy.age = 0, math.random() -- So that a squad does not act in step.
  -- A second picture on the first, whose light adds to it when the enemy is hit.
  enemy.flash = space.add_picture(enemy, name, size)
  enemy.flash.aditivo, enemy.flash.opacidad = true, 0
  enemy.transform.escalaX, enemy.transform.escalaY, enemy.transform.plano = 0, 0, 1
  g.Interpolar(enemy.transform, 0.3, { escalaX = 1, escalaY = 1 }, "outBack")
  return enemy
end

---@param ship Figura
---@param radius number
---@return number x
---@return number y
local function free_place(ship, radius)
  while true do
    local angle, distance = 2 * math.pi * math.random(), math.random(NEAREST, FARTHEST)
    local x, y = ship.transform.x + distance * math.cos(angle), ship.transform.y + distance * math.sin(angle)
    local inside = x > 0 and x < space.WIDTH and y > 0 and y < space.HEIGHT
    if inside and #g.FigurasEnCirculo(x, y, radius, space.layers.solid) == 0 then return x, y end
  end
end

---Warns of a squad around the ship, and brings it in. Call it from a routine: it waits.
---@param name string
---@param count integer
---@param ship Figura
function enemies.warp_in(name, count, ship)
  local kind = KINDS[name] or error("waves.lua names an unknown enemy: " .. name)
  local arrival
  for _ = 1, count do
    local x, y = free_place(ship, kind.radius)
    fx.ring(x, y, kind.color, { from = 3 * kind.radius, to = 4, seconds = WARNING_SECONDS })
    arrival = g.Despues(WARNING_SECONDS, function() enemies.add(name, x, y) end)
    g.Esperar(0.04)
  end
  g.Esperar(arrival)
end

---@param ship Figura
---@param dt number
function enemies.update(ship, dt)
  for _, enemy in ipairs(g.Etiquetadas("enemy")) do
    enemy.age = enemy.age + dt
    tactics[enemy.kind.tactic](enemy, ship, dt)
  end
end

return enemies
