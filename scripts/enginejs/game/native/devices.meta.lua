---@meta enginejs.game.native.devices
-- The keyboard, the pointer and gamepads.
-- Defined in bindings/api/entrada.c.

---@class native.devices
local devices = {}

---Has enginejs.game.input.events deliver at the next turn.
function devices.wake_input() end

function devices.want_gamepads() end

---@param hidden boolean
function devices.hide_pointer(hidden) end

---@param x number
---@param y number
---@return Figura[] figures Those drawn under a point of the canvas, topmost first.
function devices.pick(x, y) end

---@param figure any
---@return boolean
function devices.is_in_scene(figure) end

---@return string[]
function devices.key_names() end

---@return string[] names
---@return integer gamepad_limit
function devices.gamepad_controls() end

return devices
