---@meta enginejs.game.native.save_format
-- Tables as the bytes of a save.
-- Defined in bindings/api/guardado.c.

---@class native.save_format
---@field encode fun(value: table): string? Nothing if it holds what cannot be saved.
---@field decode fun(bytes: string): table?, string?
local save_format = {}
return save_format
