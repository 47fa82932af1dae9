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

---Runs turns as the loop does, so a stopped animation gets only its input.
---@param count integer
function native.run_turns(count) end

---@return string[] paths
function native.take_played_sounds() end

---@param figure any
---@return number x
---@return number y
function native.canvas_centre(figure) end

---@param x integer
---@param y integer
---@return integer color 0xAARRGGBB.
function native.canvas_pixel(x, y) end

---@param path string
function native.write_canvas(path) end

---@param path string
---@param tolerance integer For each channel.
---@param allowed integer Pixels that may be further off.
---@param difference_path string Where to draw them, if there are more.
---@return boolean matches
---@return string? problem
function native.compare_canvas(path, tolerance, allowed, difference_path) end
