---@meta enginejs.game.native.simulation
-- The state of the game's loop.
-- Defined in bindings/api/loop.c.

---@class native.simulation
---@field suspend_animation fun(): (was_animating: boolean) # Stops the loop without restoring the scene.
---@field is_stepping fun(): boolean # Whether a turn of the loop is running.
---`is_dry_run`: whether a reload is running the script again, on a scratch scene.
---@field is_dry_run fun(): (is_dry_run: boolean)
---@field end_top_level fun()
---@field feed_watchdog fun() # Tells the watchdog that a long job is making progress.
local simulation = {}
return simulation
