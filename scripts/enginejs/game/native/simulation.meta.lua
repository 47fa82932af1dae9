---@meta enginejs.game.native.simulation
-- The state of the game's loop.
-- Defined in bindings/api/loop.c.

---@class native.simulation
local simulation = {}

---Stops the loop without restoring the scene.
---@return boolean was_animating
function simulation.suspend_animation() end

---@return boolean stepping Whether a turn of the loop is running.
function simulation.is_stepping() end

---@return boolean is_dry_run Whether a reload is running the script again, on a scratch scene.
function simulation.is_dry_run() end

function simulation.end_top_level() end

---Tells the watchdog that a long job is making progress.
function simulation.feed_watchdog() end

return simulation
