-- Gives the Windows runtime a game's icon and title.
local executable = require "enginejs.host.native.executable"
local hashing = require "enginejs.shared.native.hashing"
local job = require "enginejs.host.packing.job"
local pe = require "enginejs.host.packing.pe"
local runtimes = require "enginejs.host.packing.runtimes"

local windows = {}

local RT_ICON, RT_GROUP_ICON, RT_VERSION = 3, 14, 16
---The language and code page that Explorer falls back on, whatever the text's and the user's are.
local US_ENGLISH, UTF16 = 0x409, 1200

---Those that Windows asks for at 100% to 200%. It expects the largest as a PNG, and the rest as bitmaps.
local SIDES, LARGEST = { 16, 20, 24, 32, 40, 48, 64, 256 }, 256

---@param pixels string
---@param side integer
---@return string
local function as_png(pixels, side)
  local function chunk(body)
    return string.pack(">I4", #body - 4) .. body .. string.pack(">I4", hashing.checksum(body))
  end
  local rgba, rows = pixels:gsub("(.)(.)(.)(.)", "%3%2%1%4"), {}
  for y = 1, side do rows[y] = "\0" .. rgba:sub((y - 1) * side * 4 + 1, y * side * 4) end
  return "\137PNG\r\n\26\n" .. chunk("IHDR" .. string.pack(">I4I4BBBBB", side, side, 8, 6, 0, 0, 0))
    .. chunk("IDAT" .. executable.zlib_compress(table.concat(rows))) .. chunk("IEND")
end

---A BITMAPINFOHEADER, the colours, and a mask of the pixels that are transparent; both from the bottom row.
---@param pixels string
---@param side integer
---@return string
local function as_bitmap(pixels, side)
  local colours, mask = {}, {}
  for y = side, 1, -1 do
    local row, bits = pixels:sub((y - 1) * side * 4 + 1, y * side * 4), 0
    for x = 1, side do bits = bits | (row:byte(x * 4) == 0 and 1 << 64 - x or 0) end
    colours[#colours + 1], mask[#mask + 1] = row, string.pack(">i8", bits):sub(1, side > 32 and 8 or 4)
  end
  local data = table.concat(colours) .. table.concat(mask)
  return string.pack("<I4i4i4I2I2I4I4i4i4I4I4", 40, side, 2 * side, 1, 32, 0, #data, 0, 0, 0, 0) .. data
end

---@param resources ResourceTree
---@param path string
local function set_icon(resources, path)
  local images, group = {}, string.pack("<I2I2I2", 0, 1, #SIDES)
  for id, side in ipairs(SIDES) do
    local image = (side == LARGEST and as_png or as_bitmap)(assert(executable.icon_pixels(path, side)), side)
    images[id] = { [US_ENGLISH] = image }
    group = group .. string.pack("<BBBBI2I2I4I2", side % 256, side % 256, 0, 0, 1, 32, #image, id)
  end
  resources[RT_ICON], resources[RT_GROUP_ICON] = images, { { [US_ENGLISH] = group } }
end

---@param text string
---@return string text With a zero after it.
local function as_utf16(text)
  local units = {}
  for _, code in utf8.codes(text .. "\0") do
    local above = code - 0x10000
    units[#units + 1] = above < 0 and string.pack("<I2", code)
      or string.pack("<I2I2", 0xd800 | above >> 10, 0xdc00 | above & 0x3ff)
  end
  return table.concat(units)
end

---A node of VS_VERSIONINFO. A text's length is counted in UTF-16 units, and that of other values in bytes.
---@param key string
---@param value string
---@param is_text boolean
---@param ... string Its children.
---@return string
local function version_node(key, value, is_text, ...)
  local node = string.pack("<I2I2I2", 0, is_text and #value // 2 or #value, is_text and 1 or 0) .. as_utf16(key)
  node = pe.pad(node, 4) .. value
  for _, child in ipairs { ... } do node = pe.pad(node, 4) .. child end
  return string.pack("<I2", #node) .. node:sub(3)
end

---@param title string
---@return string
local function version_information(title)
  local SIGNATURE, LAYOUT, FOR_WINDOWS_NT, APPLICATION = 0xfeef04bd, 0x10000, 0x40004, 1
  local fixed = string.pack("<" .. ("I4"):rep(13),
    SIGNATURE, LAYOUT, 0, 0, 0, 0, 0, 0, FOR_WINDOWS_NT, APPLICATION, 0, 0, 0)
  local strings = version_node(("%04X%04X"):format(US_ENGLISH, UTF16), "", true,
    version_node("FileDescription", as_utf16(title), true), version_node("ProductName", as_utf16(title), true))
  local translation = version_node("Translation", string.pack("<I2I2", US_ENGLISH, UTF16), false)
  return version_node("VS_VERSION_INFO", fixed, false,
    version_node("StringFileInfo", "", true, strings), version_node("VarFileInfo", "", true, translation))
end

---@param succeeded boolean
---@return any
local function unless_malformed(succeeded, result)
  if succeeded then return result end
  job.stop("the windows runtime cannot be packed (%s): %s",
    tostring(result):find("bad argument") and "cut short" or tostring(result):match("[^:]*$"):match("^ *(.*)"),
    runtimes.remedy("windows"))
end

---The runtime's other resources, such as its manifest, stay.
---@param program string
---@param branding Branding
---@return string program One that opens no console.
function windows.brand(program, branding)
  local resources = unless_malformed(pcall(pe.resources, program))
  if branding.icon then set_icon(resources, branding.icon) end
  resources[RT_VERSION] = { { [US_ENGLISH] = version_information(branding.title) } }
  return unless_malformed(pcall(pe.as_windowed, program, resources))
end

return windows
