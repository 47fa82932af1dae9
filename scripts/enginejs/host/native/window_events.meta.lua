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
---@field prepare fun()
---@field poll fun(): InputEvent?
---Shows or hides the cursor as the game asks. `needed`: shows it all the same.
---@field update_cursor fun(game: Game, needed: boolean?)
---The window's size, if the canvas should follow it and has another.
---@field wanted_canvas_size fun(game: Game): (width: integer?, height: integer?)
---@field open_gamepads_if_used fun(game: Game)
local window_events = {}
return window_events
