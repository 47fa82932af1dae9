-- Lets the engine move figures about a 1280x720 canvas, through one another.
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

return bouncing
