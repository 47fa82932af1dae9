---@meta enginejs.game.native.keyboard
-- Typed text, the layout and the clipboard. The last three need a window.
-- Defined in bindings/api/teclado.c.

---@class native.keyboard
---Nothing unless the game takes text.
---@field caret fun(): (x: number?, y: number?, width: number?, height: number?)
---@field forget_caret fun()
---@field places fun(): string[] # The names of a US keyboard's keys.
---@field label fun(key: string, is_place: boolean): string? # What the player's layout has on it, in lower case.
---@field read_clipboard fun(): string
---@field write_clipboard fun(text: string)
local keyboard = {}
return keyboard
