-- What the engine's properties are for, which decides whether one that is out of date matters.
local access = require "enginejs.game.reload.access"
local syntax = require "enginejs.game.reload.syntax"
local union = require("enginejs.shared.fields").union

local properties = {
  LOOKS = union(access.shape_of(g.Transform {}).ranks, syntax.set_of "radio fondo zoom"),
  ---Those that are set to move a game on. Any other lasts, and so is wrong if it is out of date.
  MOTION = syntax.set_of "vx vy giro pausa",
}

---@param names table<any, any>
---@return boolean
function properties.any_look(names)
  for name in next, names do
    if properties.LOOKS[name] then return true end
  end
  return false
end

return properties
