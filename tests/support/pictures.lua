-- Small images made from a function of each pixel.
local shell = require "tests.support.shell"

local pictures = {}

-- `color(x, y)` gives 0xRRGGBB, or nil where it is transparent. Returns the path.
function pictures.write(path, width, height, color)
  local bytes = {}
  for index = 0, width * height - 1 do
    local rgb = color(index % width, index // width)
    bytes[index + 1] = string.pack(">I4", rgb and rgb << 8 | 255 or 0)
  end
  shell.write(path .. ".rgba", table.concat(bytes))
  shell.run { "convert", "-size", width .. "x" .. height, "-depth", "8", "rgba:" .. path .. ".rgba", "png32:" .. path }
  return path
end

-- A colour that tells where it came from.
function pictures.coded(x, y)
  return x * 8 << 16 | y * 8 << 8
end

-- The place that a pixel of the canvas shows, as "x,y"; or "-" for white.
function pictures.place(pixel)
  if pixel == "#ffffff" then return "-" end
  return ("%g,%g"):format(tonumber(pixel:sub(2, 3), 16) / 8, tonumber(pixel:sub(4, 5), 16) / 8)
end

return pictures
