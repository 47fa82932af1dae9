---@meta enginejs.shared.native.quiet
-- Silences a game that is only repeating its steps.
-- Defined in bindings/tools/quiet.c.

---@class native.quiet
---@field call fun(run: function, ...) # Calls a function and discards what is printed meanwhile.
---@field is_active fun(): boolean # Whether `call_quietly` is running, in any Lua state.
local quiet = {}
return quiet
