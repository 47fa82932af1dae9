-- Draws the program's icon, a ball that has just bounced, into the .ico file that its argument names.
local SIZES = { 16, 24, 32, 48, 64, 128 }

---Shapes are distances from their edges, in a picture that is 1 wide.
---@alias Shape fun(x: number, y: number): number

---@return Shape
local function rounded_box(centre_x, centre_y, half_width, half_height, radius)
  return function(x, y)
    local across = math.abs(x - centre_x) - half_width + radius
    local down = math.abs(y - centre_y) - half_height + radius
    return math.sqrt(math.max(across, 0) ^ 2 + math.max(down, 0) ^ 2) + math.min(math.max(across, down), 0) - radius
  end
end

---@return Shape
local function circle(x, y, radius)
  return rounded_box(x, y, radius, radius, radius)
end

---From the back: a shape, its red, green and blue, and its opacity.
local LAYERS = {
  { rounded_box(0.5, 0.5, 0.5, 0.5, 0.2), 0x1d, 0x2b, 0x53, 1 },
  { rounded_box(0.5, 0.8125, 0.375, 0.0625, 0.05), 0x5c, 0xc8, 0x6e, 1 },
  { circle(0.25, 0.65, 0.075), 0xff, 0x9a, 0x5c, 0.45 },
  { circle(0.37, 0.51, 0.115), 0xff, 0x8a, 0x4c, 0.65 },
  { circle(0.62, 0.35, 0.22), 0xee, 0x66, 0x33, 1 },
  { circle(0.69, 0.27, 0.06), 0xff, 0xe8, 0xd0, 0.85 },
}

---@return string bytes Blue, green, red and alpha, not premultiplied.
local function pixel(x, y, size)
  local colour, alpha = { 0, 0, 0 }, 0
  for _, layer in ipairs(LAYERS) do
    local cover = layer[5] * math.min(math.max(0.5 - layer[1](x, y) * size, 0), 1)
    for channel = 1, 3 do colour[channel] = colour[channel] * (1 - cover) + layer[channel + 1] * cover end
    alpha = alpha * (1 - cover) + cover
  end
  for channel = 1, 3 do colour[channel] = alpha > 0 and math.floor(colour[channel] / alpha + 0.5) or 0 end
  return string.char(colour[3], colour[2], colour[1], math.floor(alpha * 255 + 0.5))
end

---@param size integer
---@return string bitmap Its rows go upwards, and are followed by a mask that hides nothing.
local function bitmap(size)
  local parts = { string.pack("<I4i4i4I2I2", 40, size, 2 * size, 1, 32), ("\0"):rep(24) }
  for row = size - 1, 0, -1 do
    for column = 0, size - 1 do parts[#parts + 1] = pixel((column + 0.5) / size, (row + 0.5) / size, size) end
  end
  return table.concat(parts) .. ("\0"):rep((size + 31) // 32 * 4 * size)
end

local directory, bitmaps, offset = { string.pack("<I2I2I2", 0, 1, #SIZES) }, {}, 6 + 16 * #SIZES
for index, size in ipairs(SIZES) do
  bitmaps[index] = bitmap(size)
  directory[index + 1] = string.pack("<BBBBI2I2I4I4", size, size, 0, 0, 1, 32, #bitmaps[index], offset)
  offset = offset + #bitmaps[index]
end
local file <close> = assert(io.open(arg[1], "wb"))
assert(file:write(table.concat(directory), table.concat(bitmaps)))
