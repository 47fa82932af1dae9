-- Tiled's own tools are the reference: tmxrasterizer for the picture, and its exporter for the JSON.
local random_map = require "tests.support.random_map"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local ROUNDS = tonumber(os.getenv("ENGINEJS_MAP_ROUNDS")) or 2

-- The picture of an isometric map is cropped from the x that its first diagonal gives, whatever that cuts off.
local SHOW = [[
local map, margin = g.CargarMapa(arg[1]), tonumber(arg[2])
local bounds = map.limites
if arg[3] == "isometric" then bounds.x = (map.primeraColumna + map.primeraFila) * 8 end
g.InitCanvasStatic("", bounds.anchura + 2 * margin, bounds.altura + 2 * margin)
g.camara.x, g.camara.y = bounds.x - margin, bounds.y - margin
]]

local function tiled_tool(box, ...)
  shell.run { "env", "QT_QPA_PLATFORM=offscreen", "HOME=" .. box.data, "XDG_RUNTIME_DIR=" .. box.folder, ... }
end

local function export(box, to, ...)
  tiled_tool(box, "tiled", "--export-map", to:match("%a+$"), box:path("map.tmx"), box:path(to), ...)
end

local function pixels_of(path)
  return shell.run { "convert", path, "-background", "white", "-flatten", "-depth", "8", "ppm:-" }
end

-- Opacity and tints round a little differently in Qt.
local function count_differences(ours, theirs)
  assert.equal(theirs:match("^P6%s+%d+ %d+"), ours:match("^P6%s+%d+ %d+"))
  local count = 0
  for index = 1, ours == theirs and 0 or #ours do
    if math.abs(ours:byte(index) - theirs:byte(index)) > 4 then count = count + 1 end
  end
  return count
end

describe("a map draws as tmxrasterizer draws it:", function()
  for index, orientation in ipairs { "orthogonal", "isometric", "orthogonal", "isometric" } do
    local infinite = index > 2
    it((infinite and "infinite " or "") .. orientation, function()
      local box = sandbox(SHOW)
      random_map.write_images(box)
      for round = 1, ROUNDS do
        math.randomseed(index, round)
        local has_templates = random_map.write(box, orientation, infinite)
        local name = round % 2 == 1 and "map.tmx" or "map.json"
        if name == "map.json" then export(box, name) end
        if has_templates then export(box, "detached.tmx", "--detach-templates") end
        tiled_tool(box, "tmxrasterizer", box:path(has_templates and "detached.tmx" or "map.tmx"),
          box:path("theirs.png"))
        local result = box:run { "--headless", "--screenshot", "ours.png", "--",
          name, random_map.MARGIN, orientation }
        assert.equal("", result.stderr)
        assert.equal(0, count_differences(pixels_of(box:path("ours.png")), pixels_of(box:path("theirs.png"))),
          ("round %d"):format(round))
      end
    end)
  end
end)
