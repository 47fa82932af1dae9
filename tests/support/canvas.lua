-- Small scenes, and what they put on the canvas.
local shell = require "tests.support.shell"
local testing_canvas = require "enginejs.game.native.testing_canvas"

local canvas = {}

function canvas.add(tipo, transform, padre)
  return g.AgregarFigura(g.Figura{ tipo = tipo, padre = padre, transform = g.Transform(transform) })
end

-- Like game.pixel, but for one drawing of the canvas instead of one for each pixel.
local function capture()
  local path = shell.temporary_folder() .. "/canvas.png"
  testing_canvas.write(path)
  local bytes = shell.run { "convert", "png:" .. path, "-depth", 8, "rgb:-" }
  return function(x, y) return ("#%06x"):format((string.unpack(">I3", bytes, (y * g.anchura + x) * 3 + 1))) end
end

-- The pixels of a box, row by row.
function canvas.pixels(x, y, width, height)
  local pixel, pixels = capture(), {}
  for row = y, y + height - 1 do
    for column = x, x + width - 1 do pixels[#pixels + 1] = pixel(column, row) end
  end
  return pixels
end

-- {left, top, right, bottom} round all that is not white, or nil for a blank canvas.
function canvas.ink()
  local pixel, box = capture(), nil
  for y = 0, g.altura - 1 do
    for x = 0, g.anchura - 1 do
      if pixel(x, y) ~= "#ffffff" then
        box = box or { x, y, x, y }
        box = { math.min(box[1], x), box[2], math.max(box[3], x + 1), y + 1 }
      end
    end
  end
  return box
end

return canvas
