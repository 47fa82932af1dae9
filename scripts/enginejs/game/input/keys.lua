-- The keyboard. Each key is two inputs: its position, "pos:w", and the name that the layout gave it as it went down.
local controls = require "enginejs.game.input.controls"
local names = require "enginejs.game.input.names"

local keys = {}

---The name of each key that is down, by its place.
---@type table<string, string>
local held = {}

---@param name string
---@return boolean # Whether any key of that name is down. A layout may have two.
local function is_held(name)
  for _, other in next, held do
    if other == name then return true end
  end
  return false
end

---@param name string
---@param place string
---@param down boolean
function keys.press(name, place, down)
  local position, value = "pos:" .. place, down and 1 or 0
  if controls.capture(position, value, names.is_character(name) and position or name) then return end
  if down == (held[place] ~= nil) then return end
  name, held[place] = held[place] or name, nil
  local alias = not is_held(name) and name or nil
  held[place] = down and name or nil
  controls.set(position, value, function() controls.notify("keyListener", name, down, position) end, alias)
end

---@param name string
---@param place string
function keys.repeat_key(name, place)
  local position = "pos:" .. place
  if controls.is_captured(position) then return end
  name = held[place] or name
  controls.mark_repeat(name)
  controls.mark_repeat(position)
  controls.notify("repeatListener", name, position)
end

function keys.release_all()
  local places = {}
  for place in next, held do places[#places + 1] = place end
  table.sort(places)
  for _, place in ipairs(places) do keys.press(place, place, false) end
end

function keys.reset()
  held = {}
end

return keys
