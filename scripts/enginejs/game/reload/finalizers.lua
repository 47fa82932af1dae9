-- A reload's second run makes objects that the live game never takes. Their `__gc` must not run: it would remove
-- the lock file, or write the farewell, of the live object that each is a spare of.
local image = require "enginejs.game.reload.snapshot"
local native = require "enginejs.native"

local finalizers = {}

---The tables that the present reload has given a `__gc`, as keys.
---@type table<table, any>
local made = {}

function finalizers.install()
  _G.setmetatable = native.noting_setmetatable(setmetatable, made)
end

---Call it when a reload has ended, well or not. A spare keeps its other metamethods, as a coroutine may hold it.
function finalizers.disarm_spares()
  if not next(made) then return end
  local live = image.take()
  image.drop(live)
  for object in next, made do
    local metatable = not live.tables[object] and debug.getmetatable(object)
    if metatable then
      local harmless = {}
      for name, value in next, metatable do harmless[name] = value end
      harmless.__gc = nil
      debug.setmetatable(object, harmless)
    end
    made[object] = nil
  end
end

return finalizers
