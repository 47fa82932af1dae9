---@meta enginejs.game.native.devices
-- The pointer and gamepads.
-- Defined in bindings/api/entrada.c.

---@class native.devices
---@field wake_input fun() # Has enginejs.game.input.events deliver at the next turn.
---@field want_gamepads fun()
---@field turns fun(): integer # How many the game has had.
---@field hide_pointer fun(hidden: boolean)
---`figures`: those drawn under a point of the canvas, topmost first.
---@field pick fun(x: number, y: number): (figures: Figura[])
---@field is_in_scene fun(figure: any): boolean
---@field rumble fun(gamepad: integer, strength: number, seconds: number)
---@field gamepad_controls fun(): (names: string[], gamepad_limit: integer)
local devices = {}
return devices
