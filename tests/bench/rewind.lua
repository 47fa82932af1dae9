-- Plays each example game for an hour of seeded random input, taking checkpoints as a window does, and then seeks.
-- GAME names one game, STEPS another length, and BALLAST that many MiB of further tables in the game's heap.
--
--   tests/bench/run rewind    -- It gives the games an empty folder for their saves.
--
-- The steps follow one another at once and nothing is drawn. A checkpoint gets the most time that the loop gives.
-- Times are the processor's.
local games = require "enginejs.host.native.games"
local process = require "enginejs.host.native.process"
local rewinding = require "tests.support.rewinding"
local shell = require "tests.support.shell"

local STEPS, SEEKS = math.tointeger(os.getenv "STEPS" or 60 * 60 * 60), 300
local SPARE_SECONDS, LONGEST_SECONDS = 0.01, 15 -- For a frame's checkpoint, and for all the seeks of one kind.
local GAMES = os.getenv "GAME" and { os.getenv "GAME" }
  or { "examples/platformer", "examples/breakout", "examples/shooter", "examples/puzzle", "examples/slingshot",
    "examples/roguelike" }
local KEYS = { "left", "right", "right", "up", "down", "w", "a", "s", "d", "space", "space", "return" }

local function random_events(step)
  if step % 10 ~= 0 then return nil end
  local x, y, on = math.random(0, 960), math.random(0, 640), math.random(2) == 1
  if math.random(3) > 1 then return { { type = "key", name = KEYS[math.random(#KEYS)], on = on } } end
  return { { type = "move", x = x, y = y }, { type = "button", number = 1, on = on, x = x, y = y } }
end

local function milliseconds(run, ...)
  local began = os.clock()
  run(...)
  return (os.clock() - began) * 1000
end

local function summary(times)
  table.sort(times)
  return ("median %.1f ms, worst %.1f ms"):format(times[(#times + 1) // 2], times[#times])
end

local function seeks(run, count, choose)
  local times, deadline = {}, process.now() + LONGEST_SECONDS
  for index = 1, count do
    times[index] = milliseconds(run.seek, run, choose(run.timeline.position))
    run.session:notify("presented", process.now() + SPARE_SECONDS)
    if process.now() > deadline then break end
  end
  return summary(times)
end

-- Returns the time of each frame's work on checkpoints, where it changed them.
local function play(run)
  local session, times = run.session, {}
  for step = 1, STEPS do
    for _, event in ipairs(random_events(step) or {}) do session:notify("game_event", event) end
    session:turn()
    local bytes = games.checkpoint_bytes()
    local time = milliseconds(session.notify, session, "presented", process.now() + SPARE_SECONDS)
    if games.checkpoint_bytes() ~= bytes then times[#times + 1] = time end
  end
  return times[1] and times or { 0 }
end

for _, game in ipairs(GAMES) do
  it("rewinds " .. game, function()
    math.randomseed(1)
    local run = rewinding(game, { seed = 1 }, { TIME_SHARE = 1 }) -- At 60 steps a second that bound is never met.
    run:prompt "rawset(g, 'Salir', function() end)" -- Random input finds a menu's Quit.
    if os.getenv "BALLAST" then
      run:prompt(("ballast = {} for i = 1, %d * 7700 do ballast[i] = { x = i, y = i } end"):format(os.getenv "BALLAST"))
    end
    local times = play(run)
    assert.same({ STEPS, {} }, { run.timeline.position, run.failures })
    local hash, heap = run:hash(), run.session.game:heap_size()
    print(("\n%s: %d steps, a heap of %.1f MiB"):format(game, STEPS, heap / 2 ^ 20))
    print(("  a checkpoint:      %s, in %d frames"):format(summary(times), #times))
    print("  one step back:     " .. seeks(run, 100, function(step) return step - 1 end))
    print("  to any step:       " .. seeks(run, SEEKS, function() return math.random(0, STEPS) end))
    print("  dragging back:     " .. seeks(run, SEEKS, function(step) return (step - STEPS // 450) % STEPS end))
    print("  to the live game:  " .. seeks(run, 1, function() return STEPS end))
    assert.equal(hash, run:hash())
    print(("  memory:            %.0f MiB of checkpoints; the process's peak so far is %d MiB"):format(
      games.checkpoint_bytes() / 2 ^ 20, shell.read("/proc/self/status"):match("VmHWM:%s*(%d+)") // 1024))
    run.timeline:replay_to(STEPS)
    print(("  F10:               %.0f ms"):format(milliseconds(run.finish_seek, run)))
    assert.same({ hash, {} }, { run:hash(), run.failures })
  end)
end
