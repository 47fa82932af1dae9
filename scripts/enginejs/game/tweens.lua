-- A tween as a script sees it. They are started and moved by bindings/api/tweens.c.
local task = require "enginejs.game.flow.task"
local tweening = require "enginejs.game.native.tweening"

local function cancel(tween) tween.done = true end

local metatable = task.define("Interpolacion", cancel, tweening.remaining, tweening.get_status)
metatable.__newindex = tweening.assign

return { metatable = metatable }
