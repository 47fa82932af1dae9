-- Soft bodies whose `objetivo` is a figure that runs in a circle. Arguments: chasing|gathered, the number of bodies.
-- chasing: they start scattered, as thinly at any number. gathered: they have had the time to arrive.
local play_awake = require "common.awake"
local random = require "common.random"
local solids = require "common.solids"
local kind, count = arg[1], math.tointeger(arg[2])
local RADIUS, SPEED = 5, 80

g.gravedad, g.suelo = 0, false
local target = solids.add("circulo", { x = 100, radio = 12 }, { tipo = "cinematico" })
local angle = 0
function g.updateListener()
  angle = angle + 0.01
  target.rigido.vx, target.rigido.vy = -60 * math.sin(angle), 60 * math.cos(angle)
end

local side, chasers = 30 * math.sqrt(count), {}
for i = 1, count do
  chasers[i] = solids.add("circulo", { x = (random() - 0.5) * side, y = (random() - 0.5) * side, radio = RADIUS },
    { blando = true, objetivo = target, rapidez = SPEED })
end

if kind == "gathered" then
  g.Avanzar(math.ceil(60 * side / math.sqrt(2) / SPEED))
  local near = g.FigurasEnCirculo(target.transform.x, target.transform.y, 2 * RADIUS * math.sqrt(count))
  assert(#near > 0.95 * count, ("only %d have gathered"):format(#near))
end
play_awake(chasers)
