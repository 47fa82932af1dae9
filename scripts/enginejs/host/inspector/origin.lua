-- Finds the line that made a figure, by running the recording again in a silent second game.
local native = require "enginejs.native"

---@class Origin
---@field text string What to show so far.
---@field player Player The game whose figure it is about.
---@field private session Session
---@field private identity Identity?
---@field private understudy Player?
---@field private step integer
local Origin = {}
Origin.__index = Origin

local BIRTHS = "enginejs.game.inspector.creation_sites"
local SLICE_SECONDS, STEPS_BETWEEN_LOOKS = 0.008, 20

---@param session Session
---@param serial integer
---@return Origin
function Origin.search(session, serial)
  local succeeded, identity = session.player:call(BIRTHS, "identify", serial)
  local obstacle = session.timeline:obstacle()
  identity = succeeded and not (session.timeline.forgotten or obstacle) and identity or nil
  local text = identity and "finding its line…" or obstacle and "its line needs Allow, below" or ""
  local origin = { session = session, player = session.player, identity = identity, step = 0, text = text }
  return setmetatable(origin, Origin)
end

---@private
---@return boolean succeeded
function Origin:start()
  local session, understudy = self.session, native.new_player()
  self.understudy = understudy
  session.timeline:load_into(understudy)
  understudy:call(BIRTHS, "watch")
  local launch = session:launch()
  launch.is_replay = false -- The user asked for the replay, and not for this copy of it.
  local succeeded = understudy:call("enginejs.game.program", "start", launch)
  session.timeline:repeat_actions(understudy, 0)
  return succeeded
end

---@private
---@return boolean succeeded Whether there were more to run.
function Origin:run_steps()
  local timeline, understudy = assert(self.session.timeline), assert(self.understudy)
  if self.step >= timeline.position then return false end
  for step = self.step + 1, math.min(self.step + STEPS_BETWEEN_LOOKS, timeline.position) do
    timeline:feed(understudy, step)
    if not understudy:turn(1) then return false end
    timeline:repeat_actions(understudy, step)
    self.step = step
  end
  return true
end

---@private
---@param deadline number
function Origin:search_until(deadline)
  repeat
    local went_on = (self.understudy and self.run_steps or self.start)(self)
    local succeeded, position = self.understudy:call(BIRTHS, "find", self.identity)
    if succeeded and position and position ~= "" then
      local is_sure = self.identity.episode or not self.session.timeline.edited
      self.text = (is_sure and "made at " or "probably made at ") .. position
      return self:close()
    elseif not went_on then
      self.text = "made by code that has changed since"
      return self:close()
    end
  until native.now() > deadline
end

---Searches on for a part of a frame.
function Origin:advance()
  if self.identity then native.call_quietly(self.search_until, self, native.now() + SLICE_SECONDS) end
end

function Origin:close()
  if self.understudy then self.understudy:close() end
  self.understudy, self.identity = nil, nil
end

return Origin
