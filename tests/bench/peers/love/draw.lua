-- scenes/draw.lua as a LÖVE user first writes it: one call for each figure, which LÖVE batches.
local count, load_image, kind = ...
local ball = load_image "ball.png"
local random, graphics = require "common.random", love.graphics

local movers = {}
for i = 1, count do
  movers[i] = { x = random() * 1248, y = random() * 688, vx = random() * 8 - 4, vy = random() * 8 - 4,
    shade = random() }
end

local function update()
  for i = 1, count do
    local m = movers[i]
    local x, y = m.x + m.vx, m.y + m.vy
    if x < 0 or x > 1248 then m.vx = -m.vx end
    if y < 0 or y > 688 then m.vy = -m.vy end
    m.x, m.y = x, y
  end
end

local function draw()
  for i = 1, count do
    local m = movers[i]
    if kind == "rects" then
      graphics.setColor(m.shade, 0.5, 0.5)
      graphics.rectangle("fill", m.x, m.y, 16, 16)
    elseif kind == "circles" then
      graphics.setColor(m.shade, 0.5, 0.5)
      graphics.circle("fill", m.x, m.y, 8)
    elseif kind == "rotated" then
      graphics.draw(ball, m.x + 16, m.y + 16, i, 1, 1, 16, 16)
    else
      graphics.draw(ball, m.x, m.y)
    end
  end
end

return update, draw
