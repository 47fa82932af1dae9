-- How enemies behave. Each function runs once a step, with the enemy, the ship and the step's length.
local fx = require "fx"
local shots = require "shots"
local space = require "space"

---@alias ShooterTactic fun(enemy: Figura, ship: Figura, dt: number)

---@type table<string, ShooterTactic>
local tactics = {}

local GRIP = 0.05
local LUNGE = { every = 2.4, warning = 0.6, seconds = 0.6, speed = 620 }
local SNIPE = { every = 2.2, range = 270, speed = 240 }
local BOSS = { phase_seconds = 4, speed = 190 }

---True once in each period of an enemy's life.
---@param enemy Figura
---@param period number
---@param dt number
---@return boolean
local function each(enemy, period, dt)
  return enemy.age % period < dt
end

---Flies at the ship, weaving so that a crowd spreads out.
function tactics.chase(enemy, ship)
  local angle = space.bearing(enemy, ship) + 0.4 * math.sin(2 * enemy.age)
  space.thrust(enemy, angle, enemy.kind.speed, GRIP)
  enemy.transform.rotacion = angle
end

---Stalks, stops and swells as a warning, then charges in a straight line.
function tactics.lunge(enemy, ship, dt)
  local left = LUNGE.every - enemy.age % LUNGE.every
  local warning = left < LUNGE.seconds + LUNGE.warning and left >= LUNGE.seconds
  if left < LUNGE.seconds then
    space.thrust(enemy, enemy.transform.rotacion, LUNGE.speed, 0.3)
  elseif warning then
    space.thrust(enemy, enemy.transform.rotacion, -40, 0.2)
  else
    tactics.chase(enemy, ship, dt)
    enemy.transform.rotacion = space.bearing(enemy, ship)
  end
  enemy.transform.escalaY = warning and 1.25 + 0.2 * math.sin(40 * enemy.age) or 1
end

---Circles the ship at a distance, and shoots.
function tactics.snipe(enemy, ship, dt)
  local angle, distance = space.bearing(enemy, ship)
  local veer = math.max(0.3, math.min(math.pi / 2 - (distance - SNIPE.range) / 80, math.pi))
  space.thrust(enemy, angle + veer, enemy.kind.speed, GRIP)
  enemy.transform.rotacion = angle
  if each(enemy, SNIPE.every, dt) then
    shots.fire("orb", enemy, angle, SNIPE.speed)
    fx.play("orb", enemy)
  end
end

---Takes turns at a spiral, aimed fans and rings. Below half health it fires more of each.
function tactics.boss(enemy, ship, dt)
  local angle = space.bearing(enemy, ship)
  local fury = enemy.damage > enemy.kind.health / 2 and 2 or 1
  space.thrust(enemy, angle, enemy.kind.speed * fury, GRIP)
  enemy.transform.rotacion = enemy.transform.rotacion + 0.7 * fury * dt
  local phase = enemy.age // BOSS.phase_seconds % 3
  if phase == 0 and each(enemy, 0.16, dt) then
    shots.fan("orb", enemy, 1.3 * enemy.age, { count = 2 + fury, step = 2 * math.pi / (2 + fury), speed = BOSS.speed })
  elseif phase == 1 and each(enemy, 0.8, dt) then
    shots.fan("orb", enemy, angle, { count = 3 + 2 * fury, step = 0.22, speed = 1.4 * BOSS.speed })
  elseif phase == 2 and each(enemy, 1.2, dt) then
    shots.fan("orb", enemy, enemy.age, { count = 14 * fury, step = math.pi / (7 * fury), speed = BOSS.speed })
  else
    return
  end
  fx.play("orb", enemy, 0.7)
end

return tactics
