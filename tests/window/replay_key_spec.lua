local sandbox = require "tests.support.sandbox"

local PANEL = { x = 160, y = 152 } -- A blank part of the progress panel, in a window of 640×360.

-- A step that runs again under SLOW takes long, unless the game's folder has a file named "hurry".
local GAME = [[
g.InitCanvasStatic("Replayed", 640, 360)
local GAIN, SLOW, total, steps = 1, false, 0, 0
local function add() total = total + GAIN end
function g.keyListener(key, down)
  if down and key == "a" then add() end
  if down then print(("%s %d"):format(key, total)) end
end
function g.updateListener()
  steps = steps + 1
  if steps == 2 then -- second
  end
  if SLOW and steps <= 40 and not g.LeerArchivo "hurry" then
    for _ = 1, 3e7 do end
  end
  if steps % 10 == 0 then print("step " .. steps) end
end
function g.reloadListener() print "reloaded" end
g.Animar()]]

local function open(edit, replacement)
  local box = sandbox(GAME)
  local window = box:open()
  window:wait_for "step 40\n"
  window:key("a", "a")
  window:wait_for "a 2\n"
  box:write("main.lua", (GAME:gsub(edit, replacement)))
  window:wait_for "reloaded"
  return window, box
end

local function is_dark(color)
  return color:match "^#[12]"
end

local function total(window)
  window:wait_for "step.-step"
  window:key "t"
  return tonumber((window:wait_for "t (%d+)\n"))
end

describe("F10", function()
  for _, keys in ipairs { { "F10" }, { "F1", "F10" } } do
    it("plays the input under the edit, shows how far it is, and plays on: " .. table.concat(keys, " "), function()
      local window, box = open("1, false", "10, true")
      window:key(table.unpack(keys))
      window:wait_for_pixel(PANEL.x, PANEL.y, is_dark)
      box:write("hurry", "")
      window:wait_for_pixel(PANEL.x, PANEL.y, "#ffffff")
      assert.equal(20, total(window))
      assert.equal(1, select(2, window:stdout():gsub("step 10\n", "")))
    end)
  end

  it("takes an edit to code that the game read with io and gave to load", function()
    local box = sandbox { ["gain.lua"] = "return 1",
      ["main.lua"] = GAME:gsub("1, false", 'load(io.open("gain.lua"):read "a", "@gain.lua")(), false') }
    local window = box:open()
    window:key("a", "a")
    window:wait_for "a 2\n"
    box:write("gain.lua", "return 10")
    window:wait_for "reloaded"
    window:key "F10"
    assert.equal(20, total(window))
  end)

  it("gives the live game back on Escape, which the game does not get", function()
    local window = open("1, false", "10, true")
    window:key "F10"
    window:wait_for_pixel(PANEL.x, PANEL.y, is_dark)
    window:key "Escape"
    window:wait_for_pixel(PANEL.x, PANEL.y, "#ffffff")
    assert.equal(2, total(window))
    assert.not_matches("escape", window:stdout())
    window:key "Escape"
    window:wait_for "escape 2"
  end)

  it("keeps the live game when the replay fails", function()
    local window = open("%-%- second", "error 'oops'")
    window:key "F10"
    window:wait_for_error "oops\nThe replay stopped there, at step 2 of"
    assert.equal(2, total(window))
  end)
end)
