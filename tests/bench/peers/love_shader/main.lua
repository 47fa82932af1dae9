-- scenes/shader.lua in LÖVE, as one batch. Arguments: kind, count, frames, the path of scenes/ball.png.
-- luacheck: globals love
local count, frames = tonumber(arg[3]), tonumber(arg[4])
local graphics = love.graphics
local random = dofile(love.filesystem.getSource() .. "/../../scenes/common/random.lua")

local GLOW = [[
uniform float strength, time;

vec4 effect(vec4 color, Image picture, vec2 uv, vec2 pixel) {
  return Texel(picture, uv) * color + vec4(vec3(strength * sin(time + uv.x)), 0.0);
}]]

function love.run()
  local bytes = assert(io.open(arg[5], "rb")):read("*a")
  local ball = graphics.newImage(love.filesystem.newFileData(bytes, "ball.png"))
  local batch, glow, movers = graphics.newSpriteBatch(ball, count, "stream"), graphics.newShader(GLOW), {}
  for i = 1, count do
    movers[i] = { x = random() * 1248, y = random() * 688, vx = random() * 8 - 4, vy = random() * 8 - 4 }
  end
  local add = batch.add
  graphics.setShader(glow)
  for step = 1, frames do
    love.event.pump()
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
    graphics.clear(1, 1, 1)
    graphics.draw(batch)
    graphics.present()
  end
  return function() return 0 end
end
