---@meta enginejs.game.native.testing_canvas
-- What a spec can see of the canvas.
-- Defined in bindings/tools/testing_canvas.c.

---@class native.testing_canvas
local testing_canvas = {}

---@param x integer
---@param y integer
---@return integer color 0xAARRGGBB.
function testing_canvas.pixel(x, y) end

---@param path string
function testing_canvas.write(path) end

---@param path string
---@param tolerance integer For each channel.
---@param allowed integer Pixels that may be further off.
---@param difference_path string Where to draw them, if there are more.
---@return boolean matches
---@return string? problem
function testing_canvas.compare(path, tolerance, allowed, difference_path) end

---@param figure any
---@return number x
---@return number y
function testing_canvas.centre_of(figure) end

return testing_canvas
