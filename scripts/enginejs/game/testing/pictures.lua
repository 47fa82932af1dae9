-- Compares the canvas with a stored picture.
local check = require "enginejs.game.flow.check"
local disk = require "enginejs.shared.native.disk"
local errors = require "enginejs.shared.native.errors"
local testing_canvas = require "enginejs.game.native.testing_canvas"

local pictures = {
  ---Whether a canvas that differs from its picture replaces it.
  accepting = false,
}

---Rounding may differ this much between processors and releases.
local TOLERANCE = 2

---@param path string
local function write_canvas(path)
  local folder = disk.respell(path):match("^(.*/)")
  if folder then disk.make_folders(folder) end
  testing_canvas.write(path)
end

---Leaves NAME.actual.png and NAME.diff.png beside a picture that does not match.
---@param path string
---@param options { tolerance: integer?, pixels: integer? }
---@return string? problem
function pictures.compare(path, options)
  if type(path) ~= "string" or not path:lower():match("%.png$") then errors.fail("the picture must be a .png path") end
  local tolerance = check.integer("game.assert_canvas: tolerance", options.tolerance or TOLERANCE)
  local pixels = check.integer("game.assert_canvas: pixels", options.pixels or 0)
  local actual, difference = path:sub(1, -5) .. ".actual.png", path:sub(1, -5) .. ".diff.png"
  os.remove(difference)
  os.remove(actual)
  local matches, problem = testing_canvas.compare(path, tolerance, pixels, difference)
  if matches then return nil end
  if pictures.accepting then
    os.remove(difference)
    write_canvas(path)
    return nil
  end
  write_canvas(actual)
  return ("%s\nThe canvas is in %s. If it is right, run again with --accept."):format(problem, actual)
end

return pictures
