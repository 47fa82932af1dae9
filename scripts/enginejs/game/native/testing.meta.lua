---@meta enginejs.game.native.testing
-- What `enginejs test` needs of the engine.
-- Defined in bindings/tools/testing.c.

---@class native.testing
---@field has_module fun(name: string): boolean Whether the engine has a module of that name.
local testing = {}

---Replaces the scene, its settings, its physics and its sound with new ones.
function testing.renew_simulation() end

---As `pcall`, but a script that runs on without end is stopped.
---@param run function
---@return boolean succeeded
---@return any ...
function testing.call_watched(run, ...) end

function testing.mount_working_directory() end

---Runs turns as the loop does, so a stopped animation gets only its input.
---@param count integer
function testing.run_turns(count) end

---@return string[] paths
function testing.take_played_sounds() end

return testing
