---@meta

---Something that the player did. Points are on the canvas.
---@class InputEvent
---@field type string See enginejs/game/input/events.lua. The host also gets "quit" and "redraw".
---@field name? string A key, a gamepad's control, or typed text.
---@field on? boolean
---@field number? integer A button of the pointer, or a gamepad.
---@field value? number
---@field x? number
---@field y? number

---@class Native
local native = {}

---Has enginejs.game.input.events deliver at the next turn.
function native.wake_input() end

function native.want_gamepads() end

---@param hidden boolean
function native.hide_pointer(hidden) end

---@param x number
---@param y number
---@return Figura[] figures Those drawn under a point of the canvas, topmost first.
function native.pick(x, y) end

---@param figure any
---@return boolean
function native.is_in_scene(figure) end

---@return string[]
function native.key_names() end

---@return string[] names
---@return integer gamepad_limit
function native.gamepad_controls() end

-- The rest exists in the host's state alone.

function native.prepare_input() end

---@return InputEvent?
function native.poll_event() end

---The window's size, if the canvas should follow it and has another.
---@param player Player
---@return integer? width
---@return integer? height
function native.wanted_canvas_size(player) end

---@param player Player
function native.open_gamepads_if_used(player) end

---Shows or hides the cursor as the game asks.
---@param player Player
---@param needed boolean? Shows it all the same.
function native.update_cursor(player, needed) end
