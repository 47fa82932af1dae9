-- Plays each example game for a million steps of seeded random input, with hot reload on, and checks that its
-- memory stays flat. GAME names one game, and STEPS another length.
--
--   build/enginejs test tests/bench/soak.lua
local busted = require "busted"
local codec = require "enginejs.shared.input_codec"
local file = require "enginejs.host.replay.file"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local STEPS = math.tointeger(os.getenv "STEPS" or 1000000)
local GAMES = os.getenv "GAME" and { os.getenv "GAME" }
  or { "examples/platformer", "examples/breakout", "examples/shooter", "examples/puzzle", "examples/slingshot",
    "examples/roguelike" }
local KEYS = { "left", "right", "right", "up", "down", "w", "a", "s", "d", "space", "space", "return" }
local PAUSE = { { type = "key", name = "escape", on = true }, { type = "key", name = "escape", on = false } }
local PARTS, ALLOWED_GROWTH_MIB = 5, 1

-- Pauses come in pairs, so that nearly every step is played.
local function random_events(index)
  if index % 1000 < 2 then return PAUSE end
  local x, y, on = math.random(0, 960), math.random(0, 640), math.random(2) == 1
  if math.random(3) > 1 then return { { type = "key", name = KEYS[math.random(#KEYS)], on = on } } end
  return { { type = "move", x = x, y = y }, { type = "button", number = 1, on = on, x = x, y = y } }
end

-- The first step has no hash to match, and every later one is the same in that.
local function random_replay()
  local records = { string.pack("<i8I2", 1, 0), "U" }
  for index = 2, STEPS // 10 + 1 do
    records[#records + 1] = "I" .. string.pack("<s4", codec.pack_events(random_events(index))) .. ("S"):rep(10)
  end
  return file.encode(table.concat(records))
end

-- Resident MiB, at even intervals until the process ends.
local function watch_memory(process)
  local samples = {}
  while process:is_running() do
    local resident = (shell.read("/proc/" .. process.pid .. "/status") or ""):match("VmRSS:%s*(%d+)")
    samples[#samples + 1] = resident and resident / 1024
    busted.sleep(0.01)
  end
  return samples
end

for _, game in ipairs(GAMES) do
  it(game .. " plays on in flat memory", function()
    local box, began = sandbox { ["run.replay"] = random_replay() }, busted.monotime()
    local process = box:start({ "--headless", "--replay", box:path "run.replay", game }, { cwd = "." })
    local samples, peaks = watch_memory(process), {}
    local result = process:wait()
    assert.same({ 0, "" }, { result.status, result.stderr })
    for index, mib in ipairs(samples) do
      local part = (index - 1) * PARTS // #samples + 1
      peaks[part] = math.max(peaks[part] or 0, mib)
    end
    print(("%s: %d steps in %.1f s; peak MiB in each fifth:" .. (" %.1f"):rep(PARTS)):format(game, STEPS,
      busted.monotime() - began, table.unpack(peaks)))
    assert.is_true(peaks[PARTS] < math.max(peaks[1], peaks[2]) + ALLOWED_GROWTH_MIB)
  end)
end
