-- Tiled's own tools are the reference: tmxrasterizer for the picture, and its exporter for the JSON.
local random_map = require "tests.support.random_map"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local ROUNDS = tonumber(os.getenv("ENGINEJS_MAP_ROUNDS")) or 1

-- The tmxrasterizer of Tiled 1.12, with which to try what 1.8 lacks too.
local RECENT = os.getenv("ENGINEJS_RECENT_TMXRASTERIZER")

-- Tiled 1.8 crops an isometric map from the x that its first diagonal gives, whatever that cuts off. Tiled 1.12 makes
-- room for the images that do not repeat, and has the margin round those.
local SHOW = [[
local map, margin = g.CargarMapa(arg[1]), tonumber(arg[2])
local bounds = map.limites
local left, top, right, bottom = bounds.x, bounds.y, bounds.x + bounds.anchura, bounds.y + bounds.altura
if arg[3] == "isometric" then
  left = (map.primeraColumna + map.primeraFila) * 8
  right = left + bounds.anchura
end
for _, figure in ipairs(arg[3] == "recent" and g.figuras or {}) do
  local x, y, outer = 0, 0, figure
  while outer do x, y, outer = x + outer.transform.x, y + outer.transform.y, outer.padre end
  if figure.nombre == "image" and not figure.clase:find("x") then
    left, right = math.min(left, x), math.max(right, x + figure.transform.anchura)
  end
  if figure.nombre == "image" and not figure.clase:find("y") then
    top, bottom = math.min(top, y), math.max(bottom, y + figure.transform.altura)
  end
end
g.InitCanvasStatic("", right - left + 2 * margin, bottom - top + 2 * margin)
g.camara.x, g.camara.y, g.pixelado = left - margin, top - margin, true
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
  local orientations = { "orthogonal", "isometric", "staggered", "hexagonal", RECENT and "oblique" }
  before_each(function() random_map.is_recent = RECENT ~= nil end)
  after_each(function() random_map.is_recent = false end)

  for index = 1, 2 * #orientations do
    local orientation, infinite = orientations[(index + 1) // 2], index % 2 == 0
    it((infinite and "infinite " or "") .. orientation, function()
      local box = sandbox(SHOW)
      random_map.write_images(box)
      for round = 1, ROUNDS do
        math.randomseed(index, round)
        local has_templates = random_map.write(box, orientation, infinite) and not RECENT
        local name = (RECENT or (round + index // 2) % 2 == 1) and "map.tmx" or "map.json"
        if name == "map.json" then export(box, name) end
        if has_templates then export(box, "detached.tmx", "--detach-templates") end
        tiled_tool(box, RECENT or "tmxrasterizer", "--no-smoothing",
          box:path(has_templates and "detached.tmx" or "map.tmx"), box:path("theirs.png"))
        local result = box:run { "--headless", "--screenshot", "ours.png", "--",
          name, random_map.MARGIN, RECENT and "recent" or orientation }
        assert.equal("", result.stderr)
        assert.equal(0, count_differences(pixels_of(box:path("ours.png")), pixels_of(box:path("theirs.png"))),
          ("round %d"):format(round))
      end
    end)
  end
end)
