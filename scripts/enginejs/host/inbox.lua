-- The host's side of input: the window's events, waiting for the game's next turn.

---@class Inbox
---@field private waiting InputEvent[]
---@field private present InputEvent[] The latest news of each key, button and device.
local Inbox = {}
Inbox.__index = Inbox

---@type table<string, string>
local SUBJECTS = { move = "pointer", leave = "pointer", key = "key", button = "button", pad = "pad",
  connect = "connect", focus = "focus" }

---@param list InputEvent[]
---@param event InputEvent
local function remove_older(list, event)
  for index, old in ipairs(list) do
    if SUBJECTS[old.type] == SUBJECTS[event.type] and old.name == event.name and old.number == event.number then
      table.remove(list, index)
      return
    end
  end
end

---@param list InputEvent[]
---@param event InputEvent
local function replace_older(list, event)
  remove_older(list, event)
  list[#list + 1] = event
end

---@return Inbox
function Inbox.new()
  return setmetatable({ waiting = {}, present = {} }, Inbox)
end

---While the game stands still, only how things end up is kept for it.
---@param event InputEvent
---@param playing boolean
function Inbox:add(event, playing)
  local waiting, is_state = self.waiting, SUBJECTS[event.type] ~= nil
  if is_state then replace_older(self.present, event) end
  if playing then
    local supersedes = event.type == "move" and #waiting > 0 and waiting[#waiting].type == "move"
    waiting[supersedes and #waiting or #waiting + 1] = event
  elseif is_state then
    replace_older(waiting, event)
  end
end

---Replaces what is waiting with what a game needs to catch up with the devices as they are now.
function Inbox:restate()
  self.waiting = #self.present > 0 and { { type = "release" } } or {}
  for _, event in ipairs(self.present) do
    local is_news = event.type ~= "button" and event.type ~= "focus"
    if is_news then self.waiting[#self.waiting + 1] = event end
  end
end

---@param events InputEvent[]? Those that were last taken.
---@return InputEvent[]? events The same, after what a game needs to catch up with the devices as they were before them.
function Inbox:restated(events)
  if events and events[1].type == "release" then return events end
  self:restate()
  for _, event in ipairs(events or {}) do
    if SUBJECTS[event.type] then remove_older(self.waiting, event) end
  end
  for _, event in ipairs(events or {}) do table.insert(self.waiting, event) end
  return self:take()
end

---@return InputEvent[]?
function Inbox:take()
  local waiting = self.waiting
  if #waiting == 0 then return nil end
  self.waiting = {}
  return waiting
end

return Inbox
