-- scenes/shader.lua in LÖVE, as one batch.
local count, load_image = ...
local random, graphics = require "common.random", love.graphics

local GLOW = [[
uniform float strength, time;

vec4 effect(vec4 color, Image picture, vec2 uv, vec2 pixel) {
  return Texel(picture, uv) * color + vec4(vec3(strength * sin(time + uv.x)), 0.0);
}]]

local ball = load_image "ball.png"
local batch, glow, movers = graphics.newSpriteBatch(ball, count, "stream"), graphics.newShader(GLOW), {}
for i = 1, count do
  movers[i] = { x = random() * 1248, y = random() * 688, vx = random() * 8 - 4, vy = random() * 8 - 4 }
end
local add = batch.add
graphics.setShader(glow)

local function update(step)
  batch:clear()
  for i = 1, count do
    local m = movers[i]
    local x, y = m.x + m.vx, m.y + m.vy
    if x < 0 or x > 1248 then m.vx = -m.vx end
    if y < 0 or y > 688 then m.vy = -m.vy end
    m.x, m.y = x, y
    add(batch, x, y)
  end
  glow:send("strength", step / 60 % 1)
  glow:send("time", step / 60)
end

return update, function() graphics.draw(batch) end
