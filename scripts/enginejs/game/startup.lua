-- Starts a game in its fresh Lua state: installs the engine's libraries and runs the main script.
local program = require "enginejs.game.program"
local reflect = require "enginejs.shared.native.reflect"
local simulation = require "enginejs.game.native.simulation"

local startup = {}

---Readies a fresh Lua state for a game, short of running it.
---@param launch Launch
function startup.prepare(launch)
  program.launch = launch
  _G.arg = { [0] = launch.path, table.unpack(launch.arguments) }
  program.install()
  package.preload["enginejs.ui"] = function() return require "enginejs.game.ui" end
  require("enginejs.game.guards").install()
  _G.math.randomseed = function(seed, ...) return math.randomseed(seed or math.random(0), ...) end
  if not launch.repeats then return end
  require("enginejs.game.outside.io").install()
  require("enginejs.game.outside.os").install()
  require("enginejs.game.outside.c_modules").install(launch.reruns_c_modules, launch.is_replay)
end

---Runs the main script from its first line, with the launch's random seed.
---@return function[] deferred What it left for after the top level.
---@return table results
local function run_top_level()
  math.randomseed(program.launch.seed)
  local deferred, results = program.run_top_level()
  if require("enginejs.game.state").scenes then require("enginejs.game.scenes").note_top_level() end
  simulation.end_top_level()
  return deferred, results
end

---Runs the main script, and then what it deferred.
---@return any ... What the script returns.
function startup.run_main()
  local acts, results = {}, {}
  program.run_unit("main", function() acts, results = run_top_level() end, run_top_level)
  local resume = #acts > 0 and simulation.suspend_animation()
  for _, act in ipairs(acts) do act() end
  if resume then g.Animar() end
  return table.unpack(results, 1, results.n)
end

---@param launch Launch
function startup.start(launch)
  startup.prepare(launch)
  if launch.reloads then require("enginejs.game.reload.install")() end
  startup.run_main()
end

---Whether the game has a step listener that nothing will ever call.
---@return boolean
function startup.forgot_to_animate()
  for name in next, reflect.listeners() do
    if name ~= "updateListener" and name ~= "drawListener" then return false end
  end
  return reflect.listeners().updateListener ~= nil and not g.animando and g.tiempo == 0
end

return startup
