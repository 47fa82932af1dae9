-- Fingers on a touch screen.
local controls = require "enginejs.game.input.controls"
local simulation = require "enginejs.game.native.simulation"

local fingers = {}

---@class Finger
---@field id integer
---@field x number On the canvas.
---@field y number
---@field is_new boolean It landed in this step, so it is listed until the next even if it has lifted.
---@field has_lifted boolean

---Oldest first.
---@type Finger[]
local listed = {}

---@param finger Finger
---@return Toque
local function describe(finger)
  local x, y = g.camara:AMundo(finger.x, finger.y)
  return { id = finger.id, x = x, y = y, lienzoX = finger.x, lienzoY = finger.y }
end

---@return Toque[]
function fingers.down()
  local list = {}
  for _, finger in ipairs(simulation.is_dry_run() and {} or listed) do
    if finger.is_new or not finger.has_lifted then list[#list + 1] = describe(finger) end
  end
  return list
end

---A finger on the bars of a letterbox counts too: they are where a phone's player rests the thumbs.
---@param id integer
---@param down boolean
---@param x? number
---@param y? number
function fingers.touch(id, down, x, y)
  local finger
  for _, other in ipairs(listed) do
    if other.id == id and not other.has_lifted then finger = other end
  end
  local lands = down and not finger
  if lands then
    finger = { id = id, is_new = true }
    listed[#listed + 1] = finger
  end
  if not finger then return end
  finger.x, finger.y, finger.has_lifted = (x or finger.x) + 0.0, (y or finger.y) + 0.0, not down
  if lands or not down then controls.notify("touchListener", describe(finger), down) end
end

function fingers.release_all()
  for _, finger in ipairs(listed) do
    if not finger.has_lifted then fingers.touch(finger.id, false) end
  end
end

function fingers.begin_step()
  for index = #listed, 1, -1 do
    listed[index].is_new = false
    if listed[index].has_lifted then table.remove(listed, index) end
  end
end

function fingers.reset()
  listed = {}
end

return fingers
