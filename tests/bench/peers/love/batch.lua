-- The sprites of scenes/draw.lua on flat arrays and a SpriteBatch.
local count, load_image = ...
local ball = load_image "ball.png"
local random = require "common.random"

local batch = love.graphics.newSpriteBatch(ball, count, "stream")
local xs, ys, vxs, vys = {}, {}, {}, {}
for i = 1, count do
  xs[i], ys[i], vxs[i], vys[i] = random() * 1248, random() * 688, random() * 8 - 4, random() * 8 - 4
  random() -- the colour, which a sprite ignores
end

local function update()
  for i = 1, count do
    local x, y = xs[i] + vxs[i], ys[i] + vys[i]
    if x < 0 or x > 1248 then vxs[i] = -vxs[i] end
    if y < 0 or y > 688 then vys[i] = -vys[i] end
    xs[i], ys[i] = x, y
  end
end

local function draw()
  local add = batch.add
  batch:clear()
  for i = 1, count do add(batch, xs[i], ys[i]) end
  love.graphics.draw(batch)
end

return update, draw
