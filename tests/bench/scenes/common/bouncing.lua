-- Lets the engine or a script move figures about a 1280x720 canvas, through one another.
local solids = require "common.solids"

local bouncing = {}

-- For a figure that moves so many pixels a step.
function bouncing.body(vx, vy)
  return g.Rigido{ vx = vx * 60, vy = vy * 60, escalaGravedad = 0, rebote = 1, capa = 2, mascara = 1 }
end

-- The canvas has a floor of its own.
function bouncing.add_walls()
  solids.add_walls{ { -50, 0, 50, 720 }, { 1280, 0, 50, 720 }, { 0, -50, 1280, 50 } }
end

-- Returns one step of the script. Each mover has a `transform`, and `vx` and `vy` in pixels a step.
function bouncing.script(movers, count)
  return function()
    for i = 1, count do
      local mover = movers[i]
      local transform = mover.transform
      local x, y = transform.x + mover.vx, transform.y + mover.vy
      if x < 0 or x > 1248 then mover.vx = -mover.vx end
      if y < 0 or y > 688 then mover.vy = -mover.vy end
      transform.x, transform.y = x, y
    end
  end
end

return bouncing
