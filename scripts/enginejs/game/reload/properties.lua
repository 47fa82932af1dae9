-- What the engine's properties are for, which decides whether one that is out of date matters.
local syntax = require "enginejs.game.reload.syntax"

local properties = {
  LOOKS = syntax.set_of [[x y anchura altura radio texto tamano relleno borde tinte opacidad visible imagen rotacion
    escalaX escalaY plano fondo zoom]],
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
