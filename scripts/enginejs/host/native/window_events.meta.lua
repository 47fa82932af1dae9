---@meta enginejs.host.native.window_events
-- The window's input.
-- Defined in bindings/host/window_events.c.

---Something that the user did. Points are on the canvas.
---@class InputEvent
---@field type string See enginejs/game/input/events.lua. The host also gets "quit" and "redraw".
---@field name? string A key, a gamepad's control, or typed text.
---@field on? boolean
---@field number? integer A button of the pointer, or a gamepad.
---@field value? number
---@field x? number
---@field y? number

---@class native.window_events
local window_events = {}

function window_events.prepare() end

---@return InputEvent?
function window_events.poll() end

---Shows or hides the cursor as the game asks.
---@param game Game
---@param needed boolean? Shows it all the same.
function window_events.update_cursor(game, needed) end

---The window's size, if the canvas should follow it and has another.
---@param game Game
---@return integer? width
---@return integer? height
function window_events.wanted_canvas_size(game) end

---@param game Game
function window_events.open_gamepads_if_used(game) end

return window_events
