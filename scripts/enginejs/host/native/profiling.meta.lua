---@meta enginejs.host.native.profiling
-- The time of the game's Lua functions. bindings/vm/profiler.h says how it is measured.
-- Defined in bindings/host/profiling.c.

---@class ProfileTime
---@field seconds number Timed exactly.
---@field ticks integer Sampled.

---@class ProfileEntry
---@field key string The same for the same function, in any game.
---@field source string The chunk's name.
---@field line integer 0 for a file's top level.
---@field called? string The name that a caller had for it.
---@field self ProfileTime
---@field total ProfileTime

---@class native.profiling
---@field begin_step fun()
---@field end_step fun()
---What has been measured since the last call. `sampled` is all the ticks, and the time that they stand for.
---@field take fun(): (entries: ProfileEntry[], sampled: ProfileTime)
---@field stop fun() # Frees all, until the next step begins.
local profiling = {}
return profiling
