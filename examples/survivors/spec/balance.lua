-- Whole nights, with a line for each: run this after changing a number. It takes a few minutes, so
-- `enginejs test` leaves it out unless it is named.
--
--   enginejs test spec/balance.lua

-- luacheck: std +busted
local bot = require "spec.bot"
local game = require "enginejs.test"

local NIGHTS, LONGEST = 5, 480

local function play(seed, is_idle)
  game.load{ seed = seed }
  g.CambiarEscena("play")
  game.step(2)
  local run, marks = require "run", {}
  while not run.outcome and run.seconds < LONGEST do
    bot.play(run.seconds + 30, is_idle)
    marks[#marks + 1] = ("%d/%.0f/%d"):format(run.level, run.health, run.enemies)
  end
  print(("%s at %.0f s. Level/health/enemies: %s"):format(run.outcome, run.seconds, table.concat(marks, " ")))
  return run.outcome
end

it("is won on some nights, and lost on others", function()
  local wins = 0
  for seed = 1, NIGHTS do wins = wins + (play(seed) == "won" and 1 or 0) end
  assert.is_true(wins > 0 and wins < NIGHTS)
end)

it("is lost by standing still", function()
  for seed = 1, 3 do assert.equal("lost", play(seed, true)) end
end)
