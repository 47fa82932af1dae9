-- A session with a timeline and no window, in this process, for specs and benchmarks that drive it step by step.
local Checkpoints = require "enginejs.host.replay.checkpoints"
local Session = require "enginejs.host.session"
local lfs = require "lfs"
local location = require "enginejs.host.location"
local process = require "enginejs.host.native.process"
local shell = require "tests.support.shell"

local Rewinding = {}
Rewinding.__index = Rewinding

function Rewinding:call(...)
  local succeeded, result = self.session.game:call(...)
  assert(succeeded, type(result) == "table" and result.message)
  return result
end

-- A line at the inspector's prompt, and its output.
function Rewinding:prompt(line)
  local succeeded, result = self.timeline:act("enginejs.game.inspector.probe", "evaluate", line)
  assert(succeeded, type(result) == "table" and result.message)
  return result[1]
end

function Rewinding:hash()
  return self:call("enginejs.game.replay", "hashes")
end

-- One frame of play. Checkpoints get `seconds` after it, or all the time that they want.
function Rewinding:step(events, seconds)
  for _, event in ipairs(events or {}) do self.session:notify("game_event", event) end
  self.session:turn()
  self.session:notify("presented", process.now() + (seconds or math.huge))
end

function Rewinding:press(key)
  self:step { { type = "key", name = key, on = true }, { type = "key", name = key, on = false } }
end

function Rewinding:steps(count)
  for _ = 1, count do self:step() end
end

function Rewinding:finish_seek()
  while self.timeline.target do self.session:notify("poll") end
  self.session.held = false
end

function Rewinding:seek(step)
  self.timeline:seek(step)
  self:finish_seek()
end

-- What hot reload does with a script that has been saved.
function Rewinding:reload(path)
  self:call("enginejs.game.reload.merge", "reload", { path })
  self.session.halted = false
  self.session:notify("reloaded")
end

function Rewinding:close()
  if self.is_closed then return end
  self.is_closed = true
  self.session:notify("finish")
  self.session.game:close()
  Checkpoints.tidy(math.huge)
end

-- `options` are those of the command line. `limits` replace those of Checkpoints until the test ends. Failures
-- collect in `failures`.
return function(path, options, limits)
  local home, self = lfs.currentdir(), setmetatable({ failures = {} }, Rewinding)
  shell.defer(function() process.mount(home) end)
  for name, limit in pairs(limits or {}) do
    local usual = Checkpoints[name]
    Checkpoints[name] = limit
    shell.defer(function() Checkpoints[name] = usual end)
  end
  local session = Session.new(location.mount(path), options or {}, {})
  session:attach_plugins { (require "enginejs.host.plugins.history"), (require "enginejs.host.plugins.input") }
  function session.show(_, failure)
    session.failure, self.failures[#self.failures + 1] = failure, failure and failure.message
  end
  self.session, self.timeline = session, session.timeline
  shell.defer(function() self:close() end)
  process.go_headless()
  session:start()
  return self
end
