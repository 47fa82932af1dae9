-- Plays a physics scene, and fails if one of `figures` sleeps. So that looking adds little to a frame, each step looks
-- at a share of them, and at all within the half second that a body takes to fall asleep again.
--
-- Given a third argument, the scene is not being timed. It then runs that many steps, looks at every figure in each,
-- prints what `work` returns, and exits. A run repeats exactly, so that covers the timed frames too.
local play = require "common.play"
local STEPS_A_ROUND = 30

return function(figures, work)
  local stride, first = arg[3] and 1 or STEPS_A_ROUND, 1
  local function look()
    for i = first, #figures, stride do assert(not figures[i].rigido.dormido, "a body sleeps") end
    first = first % stride + 1
  end
  g.Cada(0, look)
  play(function()
    look()
    return work()
  end)
end
