-- Flies with a gamepad's two sticks: away from danger, towards upgrades, and firing at the nearest enemy.
local game = require "enginejs.test"

local pilot = {}

local SHOPPING = { "spread", "rapid" }

local function tilt(stick, x, y)
  local length = math.max(math.sqrt(x * x + y * y), 1e-9)
  for direction, amount in pairs{ left = -x, right = x, up = -y, down = y } do
    game.hold(("pad %s stick %s"):format(stick, direction), amount / length)
  end
end

local function offset(ship, figure, seconds_ahead)
  local x = figure.transform.x + figure.rigido.vx * seconds_ahead - ship.transform.x
  local y = figure.transform.y + figure.rigido.vy * seconds_ahead - ship.transform.y
  return x, y, math.max(math.sqrt(x * x + y * y), 1)
end

local function shoot(ship)
  local target, nearest = nil, math.huge
  for _, enemy in ipairs(g.Etiquetadas("enemy")) do
    local _, _, distance = offset(ship, enemy, 0)
    if distance < nearest then target, nearest = enemy, distance end
  end
  if target then tilt("right", offset(ship, target, nearest / 860)) else tilt("right", 0, 0) end
end

local function evade(ship)
  local x, y = (700 - ship.transform.x) / 300, (500 - ship.transform.y) / 220
  x, y = x - y / 2, y + x / 2
  local closest = math.huge
  for _, tag in ipairs{ "enemy", "orb" } do
    for _, threat in ipairs(g.Etiquetadas(tag)) do
      local dx, dy, distance = offset(ship, threat, 0.15)
      local gap = math.max(distance - threat.transform.radio, 10)
      local fear = (tag == "orb" and 70 / gap or 130 / gap) ^ 3
      x, y, closest = x - dx / distance * fear, y - dy / distance * fear, math.min(closest, gap)
    end
  end
  tilt("left", x, y)
  game.hold("pad a", closest < 25 and 1 or 0)
end

---Plays for two steps.
function pilot.fly()
  local ship = g.Buscar("ship")
  if ship then
    local wanted = g.Etiquetadas(ship.hull <= 2 and "hull" or SHOPPING[(ship.barrels + ship.rapid) % 2 + 1])[1]
    if wanted then tilt("left", offset(ship, wanted, 0)) else evade(ship) end
    shoot(ship)
  end
  game.step(2)
end

return pilot
