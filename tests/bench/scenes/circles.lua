-- Circles that press on each other. Arguments: crowd|heap, the number of circles. peers/chipmunk.c lays out the same.
-- crowd: weightless, and steered towards one point every step. heap: a tall block of them pours into a bin.
local overlap = require "common.overlap"
local play_awake = require "common.awake"
local random = require "common.random"
local solids = require "common.solids"
local kind, count, sqrt = arg[1], math.tointeger(arg[2]), math.sqrt
local RADIUS, SPEED = 5, 60

g.suelo = false
local columns = math.ceil(sqrt(count * 4 / 5))
local circles, transforms, bodies = {}, {}, {}
for i = 0, count - 1 do
  local x = (i % columns - (columns - 1) / 2) * 14 + random() * 3
  local y = i // columns * -14 + 343 + random() * 3
  local circle = solids.add("circulo", { x = x, y = y, radio = RADIUS }, {})
  circles[i + 1], transforms[i + 1], bodies[i + 1] = circle, circle.transform, circle.rigido
end

if kind == "heap" then
  local half, height = columns * 7 + 10, columns * 35
  solids.add_walls{
    { -half - 50, 400 - height, 50, height + 50 }, { half, 400 - height, 50, height + 50 },
    { -half, 400, 2 * half, 50 },
  }
else
  g.gravedad = 0
  function g.updateListener()
    for i = 1, count do
      local transform, body = transforms[i], bodies[i]
      local x, y = transform.x, transform.y
      local scale = -SPEED / (sqrt(x * x + y * y) + 1e-9)
      body.vx, body.vy = x * scale, y * scale
    end
  end
end

play_awake(circles, function()
  local y, away = 0, 0
  for _, t in ipairs(transforms) do y, away = y + t.y, away + sqrt(t.x ^ 2 + t.y ^ 2) end
  local depth = overlap(count, 2 * RADIUS, function(i) return transforms[i].x, transforms[i].y end)
  return ("mean y %.1f, %.1f px from the origin, overlap %.2f px"):format(y / count, away / count, depth)
end)
