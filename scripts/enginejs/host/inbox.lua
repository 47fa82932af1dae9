-- The host's side of input: the window's events, waiting for the game's next turn.

---@class Inbox
---@field private waiting InputEvent[]
---@field private present InputEvent[] The latest news of each key, button and device.
local Inbox = {}
Inbox.__index = Inbox

---@type table<string, string>
local SUBJECTS = { move = "pointer", leave = "pointer", key = "key", button = "button", pad = "pad",
  connect = "connect", focus = "focus", touch = "touch", compose = "compose" }

---@param event InputEvent
---@return string|integer|nil # What tells its key, button or device from others of that kind. A layout renames keys.
local function source_of(event)
  if event.type == "key" then return event.place or event.name end
  if event.type == "pad" then return event.number .. event.name end
  return event.type ~= "compose" and event.number or nil
end

---@param list InputEvent[]
---@param event InputEvent
local function remove_older(list, event)
  for index, old in ipairs(list) do
    if SUBJECTS[old.type] == SUBJECTS[event.type] and source_of(old) == source_of(event) then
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

---Only the last of a pointer's or a finger's moves in a row counts. Where a finger landed is no move.
---@param waiting InputEvent[]
---@param event InputEvent
---@return integer index Where the event goes.
local function place_for(waiting, event)
  if event.type ~= "move" and not event.is_move then return #waiting + 1 end
  for index = #waiting, 1, -1 do
    local old = waiting[index]
    if old.type ~= "move" and not old.is_move then break end
    if old.type == event.type and old.number == event.number then return index end
  end
  return #waiting + 1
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
    waiting[place_for(waiting, event)] = event
  elseif is_state then
    replace_older(waiting, event)
  end
end

---Replaces what is waiting with what a game needs to catch up with the devices as they are now.
function Inbox:restate()
  self.waiting = #self.present > 0 and { { type = "release" } } or {}
  for _, event in ipairs(self.present) do
    local is_news = event.type ~= "button" and event.type ~= "focus" and event.type ~= "compose"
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
