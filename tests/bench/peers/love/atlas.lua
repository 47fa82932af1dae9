-- scenes/atlas.lua in LÖVE, as one batch: a counting sort by whole y, and a shader that takes the flash from each
-- sprite's colour.
local count, load_image = ...
local random, graphics = require "common.random", love.graphics
local FRAMES, TOP, BOTTOM = 500, -8, 700

local FLASH = [[
vec4 effect(vec4 flash, Image sheet, vec2 uv, vec2 pixel) {
  vec4 texel = Texel(sheet, uv);
  return vec4(mix(texel.rgb, flash.rgb, flash.a), texel.a);
}]]

local sheet = load_image "../../../assets/walk.png"
local batch, quads, movers, sorted, starts = graphics.newSpriteBatch(sheet, count, "stream"), {}, {}, {}, {}
for i = 0, FRAMES - 1 do quads[i] = graphics.newQuad(i % 25 * 10, math.floor(i / 25) * 8, 28, 28, sheet) end
for i = 1, count do
  movers[i] = { x = random() * 1248, y = random() * 688, vx = random() * 8 - 4, vy = random() * 8 - 4,
    quad = quads[i % FRAMES], flashes = false }
  sorted[i] = movers[i]
end
local add, set_color, floor = batch.add, batch.setColor, math.floor
graphics.setShader(graphics.newShader(FLASH))

local function update(step)
  for row = 1, BOTTOM - TOP do starts[row] = 0 end
  for i = 1, count do
    local m = movers[i]
    local x, y = m.x + m.vx, m.y + m.vy
    if x < 0 or x > 1248 then m.vx = -m.vx end
    if y < 0 or y > 688 then m.vy = -m.vy end
    m.x, m.y = x, y
    local row = floor(y) - TOP
    starts[row] = starts[row] + 1
  end
  for i = step % 60 + 1, count, 60 do movers[i].flashes = true end
  for i = (step - 6) % 60 + 1, count, 60 do movers[i].flashes = false end
  for row = 2, BOTTOM - TOP do starts[row] = starts[row] + starts[row - 1] end
  for i = count, 1, -1 do
    local row = floor(movers[i].y) - TOP
    sorted[starts[row]], starts[row] = movers[i], starts[row] - 1
  end
  batch:clear()
  local flashes
  for i = 1, count do
    local m = sorted[i]
    if m.flashes ~= flashes then
      flashes = m.flashes
      set_color(batch, 1, 1, 1, flashes and 1 or 0)
    end
    add(batch, m.quad, m.x + 2, m.y + 3)
  end
end

return update, function() graphics.draw(batch) end
