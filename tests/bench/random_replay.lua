-- Writes a replay of STEPS steps of random input to OUTPUT, for web.mjs.
local random_replay = require "tests.support.random_replay"
local shell = require "tests.support.shell"

it("writes a replay", function()
  shell.write(os.getenv "OUTPUT", random_replay(1, math.tointeger(os.getenv "STEPS")))
end)
