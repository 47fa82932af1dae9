-- Times the work of a rewind: a fresh game fast-forwarding through five minutes with six key events a second.
-- GAME names another game than the platformer, and POINTER=1 also moves the pointer at every step.
--
--   build/enginejs test tests/bench/rewind.lua
--
-- A headless replay does the same, and also starts a process and hashes each step, so this is an upper bound.
local codec = require "enginejs.shared.input_codec"
local file = require "enginejs.host.replay.file"
local sandbox = require "tests.support.sandbox"
local busted = require "busted"

local STEPS, KEYS = 5 * 60 * 60, { "left", "right", "right", "up", "space", "return" }

local function input_of(step)
  local events = { os.getenv "POINTER" and { type = "move", x = step % 400, y = step % 300 } }
  if step % 10 == 0 then
    events[#events + 1] = { type = "key", name = KEYS[math.random(#KEYS)], on = math.random(2) == 1 }
  end
  return events[1] and "I" .. string.pack("<s4", codec.pack_events(events)) or ""
end

it("rewinds five minutes", function()
  local records = { string.pack("<i8I2", 1, 0) }
  for step = 0, STEPS do records[#records + 1] = (step > 0 and input_of(step) or "") .. "U" end
  local box = sandbox { ["run.replay"] = file.encode(table.concat(records)) }
  local game, best = os.getenv "GAME" or "examples/platformer", math.huge
  for _ = 1, 5 do
    local began = busted.monotime()
    local result = box:run({ "--headless", "--replay", box:path "run.replay", game }, { cwd = "." })
    best = math.min(best, busted.monotime() - began)
    assert.same({ 0, "" }, { result.status, result.stderr })
  end
  print(("%s: %d steps in %.0f ms"):format(game, STEPS, best * 1000))
end)
