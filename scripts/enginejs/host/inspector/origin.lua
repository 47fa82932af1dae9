-- Finds the line that made a figure, by running the recording again in a replica: a silent second game.
local games = require "enginejs.host.native.games"
local process = require "enginejs.host.native.process"
local quiet = require "enginejs.shared.native.quiet"

---@class Origin
---@field text string What to show so far.
---@field game Game The game whose figure it is about.
---@field private session Session
---@field private identity FigureIdentity?
---@field private scene { name: string?, counter: integer? } That of the game, as `probe.scene` gives it.
---@field private replica Game?
---@field private step integer
local Origin = {}
Origin.__index = Origin

local CREATION_SITES, PROBE = "enginejs.game.inspector.creation_sites", "enginejs.game.inspector.probe"
local SLICE_SECONDS, STEPS_BETWEEN_LOOKS = 0.008, 20

---@param session Session
---@param serial integer
---@return Origin
function Origin.search(session, serial)
  local succeeded, identity = session.game:call(CREATION_SITES, "identify", serial)
  local obstacle = session.timeline:obstacle()
  identity = succeeded and not (session.timeline.forgotten or obstacle) and identity or nil
  local text = identity and "finding its line…" or obstacle and "its line needs Allow, below" or ""
  local _, name, counter = session.game:call(PROBE, "scene")
  local origin = { session = session, game = session.game, identity = identity, step = 0, text = text,
    scene = { name = name, counter = counter } }
  return setmetatable(origin, Origin)
end

---@private
---@return boolean succeeded
function Origin:start()
  local session, replica = self.session, games.new()
  self.replica = replica
  session.timeline:load_into(replica)
  replica:call(CREATION_SITES, "watch")
  local launch = session:launch()
  launch.is_replay = false -- The user asked for the replay, and not for this copy of it.
  local succeeded = replica:call("enginejs.game.startup", "start", launch)
  session.timeline:repeat_actions(replica, 0)
  return succeeded
end

---@private
---@return boolean succeeded Whether there were more to run.
function Origin:run_steps()
  local timeline, replica = assert(self.session.timeline), assert(self.replica)
  if self.step >= timeline.position then return false end
  for step = self.step + 1, math.min(self.step + STEPS_BETWEEN_LOOKS, timeline.position) do
    timeline:feed(replica, step)
    if not replica:turn(1) then return false end
    timeline:repeat_actions(replica, step)
    self.step = step
  end
  return true
end

---A builder's figure goes by its place among what that made, and earlier scenes have that place too.
---@private
---@param is_last boolean The replica goes no further. Under edited code its scene may have begun at another step.
---@return boolean
function Origin:is_in_its_scene(is_last)
  if self.identity.unit ~= "scene" then return true end
  local _, name, counter = self.replica:call(PROBE, "scene")
  return name == self.scene.name and (is_last or counter == self.scene.counter)
end

---@private
---@param deadline number
function Origin:search_until(deadline)
  repeat
    local went_on = (self.replica and self.run_steps or self.start)(self)
    local succeeded, position = self.replica:call(CREATION_SITES, "find", self.identity)
    if succeeded and position and position ~= "" and self:is_in_its_scene(not went_on) then
      local is_sure = self.identity.unit or not self.session.timeline.edited
      self.text = (is_sure and "made at " or "probably made at ") .. position
      return self:close()
    elseif not went_on then
      self.text = "made by code that has changed since"
      return self:close()
    end
  until process.now() > deadline
end

---Searches on for a part of a frame.
function Origin:advance()
  if self.identity then quiet.call(self.search_until, self, process.now() + SLICE_SECONDS) end
end

function Origin:close()
  if self.replica then self.replica:close() end
  self.replica, self.identity = nil, nil
end

return Origin
