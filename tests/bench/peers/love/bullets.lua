-- scenes/bullets.lua on flat arrays and a SpriteBatch. The last bullet takes the place of one that ends.
local count, load_image = ...
local ball = load_image "ball.png"
local random, graphics = require "common.random", love.graphics
local cos, sin, abs, max = math.cos, math.sin, math.abs, math.max
local ring, HALF = math.floor(count / 666), 4

local xs, ys, vxs, vys, angles = {}, {}, {}, {}, {}
local alive, fired, culled, hits, px, py = 0, 0, 0, 0, 0, 620

local function update(step)
  px = 640 + 400 * sin(step / 90)
  for turret = 1, 5 do
    local turn, speed = step * 0.013 * (turret - 2.5), (170 + random() * 100) / 60
    for i = 1, ring do
      local n, angle = alive + i, turn + i * 2 * math.pi / ring
      xs[n], ys[n], vxs[n], vys[n], angles[n] = 190 + turret * 150, 300, cos(angle) * speed, sin(angle) * speed, angle
    end
    alive, fired = alive + ring, fired + ring
  end
  for i = alive, 1, -1 do
    local x, y = xs[i] + vxs[i], ys[i] + vys[i]
    xs[i], ys[i] = x, y
    local hit = max(abs(x - px) - HALF, 0) ^ 2 + max(abs(y - py) - HALF, 0) ^ 2 < 36
    if hit or abs(x - 640) > 640 + HALF or abs(y - 360) > 360 + HALF then
      if hit then hits = hits + 1 else culled = culled + 1 end
      xs[i], ys[i], vxs[i], vys[i], angles[i] = xs[alive], ys[alive], vxs[alive], vys[alive], angles[alive]
      alive = alive - 1
    end
  end
end

local batch = graphics.newSpriteBatch(ball, math.floor(count * 1.2), "stream")

local function draw()
  local add = batch.add
  batch:clear()
  for i = 1, alive do add(batch, xs[i], ys[i], angles[i], HALF / 16, HALF / 16, 16, 16) end
  graphics.setColor(0, 0, 0.5)
  graphics.circle("fill", px, py, 6)
  graphics.setColor(1, 1, 1)
  graphics.draw(batch)
end

return update, draw, function()
  return ("fired %d, culled %d, hits %d, alive %d"):format(fired, culled, hits, alive)
end
