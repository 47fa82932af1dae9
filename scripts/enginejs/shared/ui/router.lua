-- Hands input to the menus that are open, and says what is left for the game. Whoever gets a press also gets its
-- repeats and its release.
local keys = require "enginejs.shared.ui.keys"
local pointing = require "enginejs.shared.ui.pointing"
local pad_repeats = require "enginejs.shared.repeats"

---@class ui.Router
---@field package open fun(): ui.View[] Topmost first.
---@field package held table<string, "menu"|"game"> Who got each input that is down.
---@field package repeating? { id: string, name: string, wait: number } A gamepad has no repeats of its own.
---@field package key_names table<string, string> Of the keys that are down, by position.
---@field package grabbing? { view: ui.View, source: string }
---@field package typed? "menu"|"game" Who got the last key, if it was not a text field. Its text goes the same way.
---@field x? number The pointer, while it is in the window.
---@field y? number
local Router = {}
Router.__index = Router

local PAD_DOWN, PAD_UP = 0.4, 0.25
local BUTTONS = { "mouse left", "mouse middle", "mouse right", "mouse back", "mouse forward" }

---@param open fun(): ui.View[]
---@return ui.Router
function Router.new(open)
  return setmetatable({ open = open, held = {}, key_names = {} }, Router)
end

---@param afresh? boolean They are described again, since a listener may have changed what they show.
---@return ui.View[] # Those that input can reach: down to the first modal one.
function Router:reachable(afresh)
  local found, is_covered = {}, false
  for _, view in ipairs(self.open()) do
    view.is_covered = is_covered
    if not is_covered and (afresh or view.builds == 0) then view:refresh() end
    if not is_covered and view.root then found[#found + 1], is_covered = view, view.is_modal end
  end
  return found
end

---@param x number?
---@param y number?
---@return ui.View? # The menu that keeps that point from the game.
function Router:view_at(x, y)
  if not (x and y) then return nil end
  for _, view in ipairs(self:reachable()) do
    if view.is_modal or view:widget_at(x, y) then return view end
  end
end

---@param afresh? boolean
---@return ui.View?
function Router:keyboard_owner(afresh)
  for _, view in ipairs(self:reachable(afresh)) do
    if view.is_modal or view.focus or view.binding then return view end
  end
end

---@return ui.Widget? # The text field that has the keyboard.
function Router:typing_in()
  local view = self:keyboard_owner()
  return view and view.focus and view.focus.kind.take and not view.binding and view.focus or nil
end

---@package
---@param name string Of a modifier.
---@return boolean
function Router:is_held(name)
  for _, key in next, self.key_names do
    if key == "left " .. name or key == "right " .. name then return true end
  end
  return false
end

---@package
---@param name string
---@param repeats boolean
---@param position? string
---@return boolean taken
function Router:press(name, repeats, position)
  local view = self:keyboard_owner()
  return view ~= nil and keys.press(view, { name = name, position = position, repeats = repeats,
    shift = self:is_held "shift", control = self:is_held "ctrl" or self:is_held "gui", alt = self:is_held "alt" })
end

---@package
---@param id string
---@return boolean taken
function Router:release(id)
  local was_ours = self.held[id] == "menu"
  self.held[id] = nil
  return was_ours
end

---@package
---@param source string What has moved: the left button, or a finger.
---@param x number?
---@param y number?
function Router:point(source, x, y)
  local grabbing = self.grabbing
  if grabbing then
    if x and y and grabbing.source == source and grabbing.view.grab then pointing.move(grabbing.view, x, y) end
    return
  end
  local under = self:view_at(x, y)
  for _, view in ipairs(self:reachable()) do pointing.hover(view, view == under and x or nil, y) end
end

---The first finger is also the left button. Whichever of the two comes first holds the menu until it lets go.
---@package
---@param source string A button's name, or a finger's.
---@param x number?
---@param y number?
---@return boolean taken
function Router:touch_down(source, x, y)
  if self.held[source] then return self.held[source] == "menu" end
  local view, owner = self:view_at(x, y), self:keyboard_owner()
  local points = source == BUTTONS[1] or source:match("^finger") ~= nil
  if owner and owner.binding then view = owner end
  if owner and owner ~= view and not owner.is_modal then owner:set_focus(nil) end
  self.held[source] = view and "menu" or "game"
  if not view or self.grabbing then return view ~= nil end
  if points then self.grabbing = { view = view, source = source } end
  if view.binding then
    keys.bind(view, points and "escape" or source)
  elseif points and x and y then
    pointing.press(view, x, y)
  end
  return true
end

---@package
---@param source string
---@return boolean taken
function Router:touch_up(source)
  local grabbing, was_ours = self.grabbing, self:release(source)
  if grabbing and grabbing.source == source then
    self.grabbing = nil
    grabbing.view:refresh()
    pointing.release(grabbing.view)
  end
  return was_ours
end

---@package
function Router:release_all()
  if self.grabbing then self.grabbing.view.grab, self.grabbing.view.pressed = nil, nil end
  self.held, self.key_names, self.repeating, self.grabbing = {}, {}, nil, nil
end

---@param event InputEvent
---@return string
local function pad_id(event)
  return ("pad%d %s"):format(event.number, event.name)
end

---Each says whether the event was a menu's.
---@type table<string, fun(router: ui.Router, event: InputEvent): boolean?>
local handlers = {}

function handlers.key(router, event)
  local position = "pos:" .. (event.place or event.name)
  router.key_names[position] = event.on and event.name or nil
  if not event.on then return router:release(position) end
  if router.held[position] then return router.held[position] == "menu" end
  local was_typing = router:typing_in()
  router.held[position] = "menu" -- Should a listener fail, the game gets no release without a press.
  router.held[position] = router:press(event.name, false, position) and "menu" or "game"
  router.typed = not was_typing and router.held[position] or nil
  return router.held[position] == "menu"
end

handlers["repeat"] = function(router, event)
  local position = "pos:" .. (event.place or event.name)
  local owner = router.held[position] or "game"
  router.typed = not (owner == "menu" and router:typing_in()) and owner or nil
  if owner == "menu" then router:press(event.name, true, position) end
  return owner == "menu"
end

function handlers.compose(router, event)
  local field = router:typing_in()
  if field then field.kind.type(field, event) end
  return field ~= nil
end

function handlers.text(router, event)
  if router.typed then return router.typed == "menu" end
  return handlers.compose(router, event)
end

function handlers.pad(router, event)
  local id, name = pad_id(event), "pad " .. event.name
  local owner = router.held[id]
  if owner and event.value < PAD_UP then
    router.held[id] = nil
  elseif not owner and event.value >= PAD_DOWN then
    owner = router:press(name, false) and "menu" or "game"
    router.held[id] = owner
    router.repeating = owner == "menu" and { id = id, name = name, wait = pad_repeats.DELAY } or nil
  end
  return owner == "menu"
end

function handlers.connect(router, event)
  for id in next, router.held do
    if id:match("^pad(%d+) ") == tostring(event.number) and not event.on then router.held[id] = nil end
  end
end

function handlers.move(router, event)
  if event.x == router.x and event.y == router.y then return end
  router.x, router.y = event.x, event.y
  router:point(BUTTONS[1], event.x, event.y)
end

function handlers.leave(router)
  handlers.move(router, { type = "move" })
end

function handlers.button(router, event)
  local name = BUTTONS[event.number]
  if event.x then handlers.move(router, event) end
  if not name then return false end
  if event.on then return router:touch_down(name, router.x, router.y) end
  return router:touch_up(name)
end

function handlers.touch(router, event)
  local name = "finger " .. event.number
  local owner = router.held[name]
  if event.on and not owner then return router:touch_down(name, event.x, event.y) end
  if owner == "menu" then router:point(name, event.x, event.y) end
  if event.on then return owner == "menu" end
  local was_ours = router:touch_up(name)
  router:point(name) -- A finger that has lifted hovers over nothing.
  return was_ours
end

function handlers.wheel(router, event)
  local view = router:view_at(router.x, router.y)
  if not view then return false end
  pointing.turn_wheel(view, router.x, router.y, event.y)
  view:refresh()
  router:point(BUTTONS[1], router.x, router.y)
  return true
end

function handlers.release(router)
  router:release_all()
end

function handlers.focus(router, event)
  if not event.on then router:release_all() end
end

---@param router ui.Router
---@param event InputEvent
---@return boolean # Whether a menu may act on it, as against following the pointer or a stick.
local function acts(router, event)
  if event.type == "pad" then return event.value >= PAD_DOWN and not router.held[pad_id(event)] end
  if event.type == "touch" then return not router.held["finger " .. event.number] end
  if event.type == "key" or event.type == "button" then return event.on == true end
  return event.type == "repeat" or event.type == "text" or event.type == "compose" or event.type == "wheel"
end

---@param event InputEvent
---@return boolean taken The game is not to have it. It gets every move of the pointer all the same.
function Router:take(event)
  local handler = handlers[event.type]
  if acts(self, event) then self:reachable(true) end
  return handler and handler(self, event) or false
end

---Call it after each batch of events.
---@param seconds number Since the last call.
---@return boolean shown Whether any menu is.
function Router:advance(seconds)
  local repeating, shown = self.repeating, self:reachable()
  self.typed = nil
  for _, view in ipairs(shown) do
    view.clock = view.clock + seconds
    pointing.advance(view, seconds)
  end
  if repeating and self.held[repeating.id] == "menu" then
    repeating.wait = repeating.wait - seconds
    if repeating.wait <= 0 then
      repeating.wait = pad_repeats.INTERVAL
      self:reachable(true)
      self:press(repeating.name, true)
    end
  end
  return shown[1] ~= nil
end

return Router
