---@meta enginejs.shared.native.quiet
-- Silences a game that is only repeating its steps.
-- Defined in bindings/tools/quiet.c.

---@class native.quiet
local quiet = {}

---Calls a function and discards what is printed meanwhile.
---@param run function
function quiet.call(run, ...) end

---@return boolean is_quiet Whether `call_quietly` is running, in any Lua state.
function quiet.is_active() end

return quiet
