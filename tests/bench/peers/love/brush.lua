-- scenes/brush.lua in LÖVE.
local count, load_image, kind = ...
local random, graphics = require "common.random", love.graphics

-- Grouped calls stay in LÖVE's automatic batches. Rough lines spare it their antialiasing.
local function draw_calls()
  local ball, items = load_image "ball.png", {}
  for i = 1, count do
    items[i] = { x = random() * 1200, y = random() * 680, shade = random(),
      shape = kind == "mixed" and i % 5 or math.floor((i - 1) * 5 / count), label = tostring(i % 1000) }
  end
  graphics.setNewFont(16)
  graphics.setLineStyle("rough")
  graphics.setLineJoin("none")
  local set_color, draw, rectangle = graphics.setColor, graphics.draw, graphics.rectangle
  local circle, line, text = graphics.circle, graphics.line, graphics.print
  return function(step)
    local shift = step % 32
    set_color(1, 1, 1)
    for i = 1, count do
      local item = items[i]
      local x, y, shape = item.x + shift, item.y, item.shape
      if shape == 0 then
        if kind == "mixed" then set_color(1, 1, 1) end
        draw(ball, x, y)
      else
        set_color(item.shade, 0.5, 0.5)
        if shape == 1 then
          rectangle("fill", x, y, 16, 16)
        elseif shape == 2 then
          circle("fill", x, y, 8)
        elseif shape == 3 then
          line(x, y, x + 20, y + 12)
        else
          text(item.label, x, y)
        end
      end
    end
  end
end

-- Both kinds write through the FFI.
local function rewrite()
  local ffi, rows, pictures = require "ffi", count / 320, {}
  for i = 1, 8 do pictures[i] = string.char(i * 30, 128, 64, 255):rep(count) end
  local data = love.image.newImageData(320, rows)
  local image, bytes = graphics.newImage(data), ffi.cast("uint8_t *", data:getFFIPointer())
  return function(step)
    if kind == "bytes" then ffi.copy(bytes, pictures[step % 8 + 1], count * 4) end
    for y = 0, kind == "pixels" and rows - 1 or -1 do
      for x = 0, 319 do
        local at = (y * 320 + x) * 4
        bytes[at], bytes[at + 1] = x / 320 * 255, y / rows * 255
        bytes[at + 2], bytes[at + 3] = step % 64 / 64 * 255, 255
      end
    end
    image:replacePixels(data)
    graphics.draw(image, 0, 0, 0, 4, 720 / rows)
  end
end

return function() end, (kind == "grouped" or kind == "mixed") and draw_calls() or rewrite()
