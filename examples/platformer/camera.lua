-- The camera follows a point that runs ahead of the fox, and that does not bob with its jumps.
local hero = require "hero"

local SMOOTHING_SECONDS = 0.14
local LOOK_AHEAD = 52
local LOOK_SPEED = 150 -- How quickly the point changes sides, in pixels per second.
local LOOK_UP = 28
local FREE_RISE = 60 -- A jump of up to this height does not move the view.

local camera = {}

---@param fox Hero
---@param map Figura
---@return fun(dt: number) update To be called in each step.
function camera.follow(fox, map)
  local start_x, ground = hero.feet(fox)
  local ahead = LOOK_AHEAD
  local focus = g.Transform{ x = start_x + ahead, y = ground - LOOK_UP }
  g.camara.seguir = g.AgregarFigura(g.Figura{ tipo = "grupo", transform = focus })
  g.camara.limites, g.camara.suavizado = map.limites, SMOOTHING_SECONDS

  return function(dt)
    local x, y = hero.feet(fox)
    ahead = ahead + (fox.transform.voltearX and -LOOK_SPEED or LOOK_SPEED) * dt
    ahead = math.max(-LOOK_AHEAD, math.min(ahead, LOOK_AHEAD))
    ground = fox.rigido.colision and y or math.max(y, math.min(ground, y + FREE_RISE))
    focus.x, focus.y = x + ahead, ground - LOOK_UP
  end
end

return camera
