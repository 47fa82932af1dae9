-- Where a rewind meets a save.
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local START, END = 160, 455 -- Of the timeline, in a window of 640×360.

-- `saves` shows what has really happened: a replay from the start has had none.
local GAME = [[
g.InitCanvasStatic("Saved", 640, 360)
local ball, beep, steps, saves = g.Imagen "ball.png", g.Sonido "beep.wav", 0, 0
pcall(dofile, "best.lua")
function g.keyListener(key, down)
  if down and key == "w" then assert(io.open("best.lua", "w")):write("return ", steps):close() end
  if down and key == "r" then g.LeerArchivo "words.txt" end
  if down then print("took " .. key) end
end
function g.updateListener()
  steps = steps + 1
  if steps % 10 == 0 then print "ten steps" end
end
function g.reloadListener()
  saves = saves + 1
  print "reloaded"
end
g.Animar()]]

local function wav(samples)
  return "RIFF" .. string.pack("<I4c8I4I2I2I4I4I2I2c4s4", 36 + samples, "WAVEfmt ", 16, 1, 1, 8000, 8000, 1, 8, "data",
    ("\128"):rep(samples))
end

local function picture(box, size, color)
  shell.run { "convert", "-size", size, "xc:" .. color, box:path "new.png" }
  assert(os.rename(box:path "new.png", box:path "ball.png"))
end

-- The script has been saved once.
local function open()
  local box = sandbox { ["main.lua"] = GAME, ["beep.wav"] = wav(100), ["words.txt"] = "old" }
  picture(box, "8x4", "red")
  local window = box:open()
  window:key "r"
  window:wait_for "took r"
  box:write("main.lua", GAME .. "\n")
  window:wait_for "reloaded"
  window:wait_for "ten steps.-ten steps"
  return window, box
end

local function seek_back(window, step)
  for _ = 1, tonumber(window:ask "steps") - step do window:key "F3" end
  window:wait_until(function() return window:ask "steps" == tostring(step) end, "step " .. step)
end

local SAVES = {
  { "an image of the same size", true, function(_, box) picture(box, "8x4", "blue") end },
  { "a sound", true, function(_, box) box:write("beep.wav", wav(200)) end },
  { "a file by the game itself", true, function(window) window:key "w" end },
  { "an image of another size", false, function(_, box) picture(box, "4x8", "blue") end },
  { "a file that the game also writes, by the user", false, function(window, box)
    window:key "w"
    window:wait_for "reloaded"
    box:write("best.lua", "return 0")
  end },
}

for _, case in ipairs(SAVES) do
  local what, keeps_past, save = table.unpack(case)
  it(("a save of %s %s"):format(what, keeps_past and "leaves the past as it was" or "has the past replayed"), function()
    local window, box = open()
    window:key("F1", "F2")
    local step = tonumber(window:ask "steps")
    window:key "F2"
    save(window, box)
    window:wait_for "reloaded"
    window:key "F2"
    seek_back(window, step - 1)
    assert.equal(keeps_past and "1" or "0", window:ask "saves")
  end)
end

it("a save of an image while rewound leaves the step on show and the live game as they were", function()
  local window, box = open()
  window:key("F1", "F2")
  local live = tonumber(window:ask "steps")
  seek_back(window, live - 3)
  picture(box, "8x4", "blue")
  window:wait_for "reloaded"
  assert.equal(("%d   1"):format(live - 3), window:ask "steps, saves")
  window:click(END, 343)
  assert.equal(("%d   1"):format(live), window:ask "steps, saves")
end)

describe("an edit that is kept", function()
  local function keep()
    local window, box = open()
    window:key("F1", "F2")
    box:write("words.txt", "new")
    window:wait_for_error "kept words.txt"
    window:wait_for_pixel(200, 5, function(color) return color ~= "#ffffff" end)
    window:key("F4", "F4")
    return window
  end

  it("is not reported again when a rewind comes back to it, and stays dismissed", function()
    local window = keep()
    local live = window:ask "steps"
    window:key "F12"
    window:click(START, 343)
    window:wait_until(function() return window:ask "steps" == "0" end, "step 0")
    window:click(END, 343)
    assert.equal(live, window:ask "steps")
    window:wait_for_pixel(200, 5, "#ffffff")
    assert.equal(1, select(2, window:stderr():gsub("kept words", "")))
  end)

  it("is still shown when play goes on from just after its save", function()
    local window = keep()
    seek_back(window, tonumber(window:ask "steps") - 1)
    window:key_down "p"
    window:key "F2"
    window:wait_for "took p.-ten steps.-ten steps"
    window:wait_for_pixel(200, 5, function(color) return color ~= "#ffffff" end)
  end)
end)
