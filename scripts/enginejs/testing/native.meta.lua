---@meta

---@class Native
local native = {}

---Replaces the scene, its settings, its physics and its sound with new ones.
function native.renew_simulation() end

---As `pcall`, but a script that runs on without end is stopped.
---@param run function
---@return boolean succeeded
---@return any ...
function native.call_watched(run, ...) end

function native.mount_working_directory() end
