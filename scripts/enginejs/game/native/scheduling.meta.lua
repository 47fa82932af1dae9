---@meta enginejs.game.native.scheduling
-- The schedule of timers. Defined in bindings/api/timers.c.

---@class native.scheduling
---@field start fun(timer: Timer): Timer
---@field finish fun(timer: Timer)
---@field remaining fun(timer: Timer): (seconds: number)
local scheduling = {}
return scheduling
