-- The part of a game that the engine's own Lua keeps, such as its timers. DetenerAnimacion restores all
-- that is here, and a reload's dry run starts with it empty and is merged into it. So look a field up on
-- each use, make it if it is missing, and keep nothing about a game in a module's locals. What is under
-- `lasting` outlives DetenerAnimacion.

---@type table<string, any>
local state = {}

return state
