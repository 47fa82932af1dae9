-- A game's queue of input. A window, a spec and a replay all fill it alike, and the next turn empties it.
local controls = require "enginejs.game.input.controls"
local devices = require "enginejs.game.native.devices"
local fingers = require "enginejs.game.input.fingers"
local gamepads = require "enginejs.game.input.gamepads"
local keys = require "enginejs.game.input.keys"
local names = require "enginejs.game.input.names"
local pointer = require "enginejs.game.input.pointer"
local text = require "enginejs.game.input.text"

local events = {}

---@type InputEvent[]
local queue = {}
local delivered = 0

---What has the first word on input: the game's menus, once it has any.
---@class InputFilter
---@field take fun(event: InputEvent): boolean Whether the event is not the game's.
---@field advance fun(): boolean Follows each turn's events. Whether the next turn has work even with none.
---@field covers fun(x: number, y: number): boolean Whether it keeps the pointer from the figures at that point.
---@field reset fun()

---@type InputFilter?
local filter

local function release_all()
  gamepads.release_all()
  for button in ipairs(names.buttons) do pointer.press(button, false) end
  keys.release_all()
  fingers.release_all()
  text.compose("", 0)
  controls.end_captures()
end

---@type table<string, fun(event: table)>
local handlers = {
  key = function(event) keys.press(event.name, event.place or event.name, event.on) end,
  ["repeat"] = function(event) keys.repeat_key(event.name, event.place or event.name) end,
  text = function(event) text.type(event.name) end,
  compose = function(event) text.compose(event.name, event.number) end,
  touch = function(event) fingers.touch(event.number, event.on, event.x, event.y) end,
  move = function(event) pointer.move(event.x, event.y) end,
  leave = pointer.leave,
  button = function(event)
    if event.x then pointer.move(event.x, event.y) end
    pointer.press(event.number, event.on)
  end,
  wheel = function(event) pointer.turn_wheel(event.x, event.y) end,
  pad = function(event) gamepads.move(event.number, event.name, event.value) end,
  connect = function(event) gamepads.connect(event.number, event.on) end,
  release = release_all,
  focus = function(event)
    if not event.on then release_all() end
    controls.notify("focusListener", event.on)
  end,
  close = function() controls.notify("closeListener") end,
  resize = function(event)
    if not g.adaptable or g.anchura == event.x and g.altura == event.y then return end
    g.anchura, g.altura = event.x, event.y
    controls.notify("resizeListener", g.anchura, g.altura)
  end,
}

---The game still learns where the pointer is, and a stick that was on its way goes back to rest.
---@param event InputEvent
local function withhold(event)
  if event.type == "button" and event.x then pointer.move(event.x, event.y) end
  if event.type == "pad" then gamepads.move(event.number, event.name, 0) end
end

---@param first InputFilter
function events.filter(first)
  filter, pointer.is_covered = first, first.covers
end

---@param list InputEvent[]
function events.push(list)
  table.move(list, 1, #list, #queue + 1, queue)
  devices.wake_input()
end

---If a listener fails, the events after its own wait for the next turn.
---@param uses_hover boolean
---@return boolean again Whether the next turn has work even with no new event.
function events.deliver(uses_hover)
  controls.begin_step()
  pointer.begin_step()
  fingers.begin_step()
  text.begin_step()
  local had_events = #queue > 0
  while delivered < #queue do
    delivered = delivered + 1
    local event = queue[delivered]
    if filter and filter.take(event) then withhold(event) else handlers[event.type](event) end
  end
  if had_events then queue, delivered = {}, 0 end
  local has_work = filter ~= nil and filter.advance()
  return pointer.follow(uses_hover) or had_events or has_work
end

---Forgets all input, without telling any listener.
function events.reset()
  queue, delivered = {}, 0
  if filter then filter.reset() end
  controls.reset()
  keys.reset()
  fingers.reset()
  text.reset()
  gamepads.reset()
  pointer.reset()
end

return events
