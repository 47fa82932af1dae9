-- A sandbox with files for `count` rooms: 1.png, 1.wav, 1.ttf, 1.tmx and so on. An image is red and a sound is silent,
-- and each takes 16 MiB, so that five fill the cache. A map shows its room's image.
--
-- The game can use `add(tipo, transform)`; `flood()`, after which the next step frees all that was unused; and
-- `is_cached(load, path)`, which tells by deleting the file and then loading it.
local lfs = require "lfs"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local SIDE = 2048
local FLOOD_FILES = 520

local DRIVER = [[
function add(tipo, fields) return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(fields) }) end
function is_cached(load, path)
  assert(os.remove(path))
  return (pcall(load, path))
end
function flood()
  for _ = 1, 5 do collectgarbage() g.Transform{} end
  for index = 1, %d do g.Imagen("flood/" .. index) end
  collectgarbage()
end
]]

local MAP = [[<map width="1" height="1" tilewidth="64" tileheight="64">
<tileset firstgid="1" tilewidth="64" tileheight="64"><image source="%d.png"/></tileset>
<layer width="1" height="1"><data encoding="csv">1</data></layer></map>]]

-- A BMP of one bit a pixel, in which every pixel is `color`.
local function image(side, color)
  local rows = ("\0"):rep((side + 31) // 32 * 4 * side)
  return string.pack("<c2I4I4I4 I4i4i4I2I2I4I4I4I4I4I4 I4I4", "BM", 62 + #rows, 0, 62,
    40, side, side, 1, 1, 0, #rows, 0, 0, 2, 0, color, 0) .. rows
end

local function sound(size)
  return string.pack("<c4I4c8I4I2I2I4I4I2I2c4I4", "RIFF", 36 + size, "WAVEfmt ", 16, 1, 2, 44100, 44100 * 4, 4, 16,
    "data", size) .. ("\0"):rep(size)
end

return function(count, source)
  local box = sandbox { ["main.lua"] = 'require "driver" ' .. source, ["driver.lua"] = DRIVER:format(FLOOD_FILES),
    ["source.png"] = image(SIDE, 0xff0000), ["source.wav"] = sound(SIDE * SIDE * 4), ["flood/source"] = image(1, 0),
    ["blue.png"] = image(SIDE // 2, 0x0000ff), ["source.ttf"] = shell.read("assets/DejaVuSans.ttf") }
  for room = 1, count do
    box:write(room .. ".tmx", MAP:format(room))
    for _, ending in ipairs { ".png", ".wav", ".ttf" } do
      assert(lfs.link(box:path("source" .. ending), box:path(room .. ending)))
    end
  end
  for index = 1, FLOOD_FILES do assert(lfs.link(box:path "flood/source", box:path("flood/" .. index))) end
  return box
end
