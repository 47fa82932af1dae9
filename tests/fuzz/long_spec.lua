-- Fuzzes the API for as long as asked. A finding comes back from its seed, and FUZZ_TRACE=1 lists the calls.
-- A seed may need several tries if the fault involves a finalizer, since addresses sway when memory is collected.
--
--   FUZZ_FROM=1 FUZZ_SECONDS=1800 build/sanitize/enginejs test tests/fuzz/long_spec.lua
--   FUZZ_FROM=4711 FUZZ_TRACE=1 build/sanitize/enginejs test tests/fuzz/long_spec.lua
--   FUZZ_FROM=4 FUZZ_RENDERER=gpu build/sanitize/enginejs test tests/fuzz/long_spec.lua
local trial = require "tests.fuzz.trial"

local MOVES = 3000

it("finds no fault in the API", function()
  local first, started = math.tointeger(os.getenv("FUZZ_FROM") or 1), os.time()
  local seed, total, findings = first, 0, 0
  repeat
    local finding, calls, output = trial(seed, MOVES, os.getenv("FUZZ_RENDERER"))
    if os.getenv("FUZZ_TRACE") then print(output) end
    if finding then io.stdout:write(finding, "\n"):flush() end
    seed, total, findings = seed + 1, total + calls, findings + (finding and 1 or 0)
  until os.time() - started >= tonumber(os.getenv("FUZZ_SECONDS") or 0)
  print(("seeds %d to %d, %d calls, %d seconds"):format(first, seed - 1, total, os.time() - started))
  assert.equal(0, findings)
end)
