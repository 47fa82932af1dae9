---@meta enginejs.host.native.window_events
-- The window's input.
-- Defined in bindings/host/window_events.c.

---Something that the user did. Points are on the canvas.
---@class InputEvent
---@field type string See enginejs/game/input/events.lua. The host also gets "quit", "suspend" and "redraw".
---@field name? string A key, a gamepad's control, or text that is typed or being composed.
---@field place? string A key's name on a US keyboard. Without it, that is `name`.
---@field shift? boolean Whether a Shift key is down. Only the host is told.
---@field is_move? boolean Of a finger that was down already. Likewise.
---@field on? boolean
---@field number? integer A button of the pointer, a gamepad, a finger, or the characters before a composition's caret.
---@field value? number
---@field x? number
---@field y? number

---@class native.window_events
---@field prepare fun()
---@field poll fun(): InputEvent?
---Shows or hides the cursor as the game asks. `needed`: shows it all the same.
---@field update_cursor fun(game: Game, needed: boolean?)
---Takes text if the game does. `caret`: takes it for a tool instead, at this x, y, width and height in the window.
---@field update_text_input fun(game: Game, caret: number[]|false|nil): (is_on: boolean?)
---The window's size, if the canvas should follow it and has another.
---@field wanted_canvas_size fun(game: Game): (width: integer?, height: integer?)
---@field open_gamepads_if_used fun(game: Game)
local window_events = {}
return window_events
