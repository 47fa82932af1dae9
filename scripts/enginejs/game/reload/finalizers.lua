-- A dry run makes duplicates of live objects, which are then thrown away. Their `__gc` must not run: it would, say,
-- remove a lock file that the live object still needs.
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local snapshot = require "enginejs.game.reload.snapshot"

local finalizers = {}

---The tables that the present reload has given a `__gc`, as keys.
---@type table<table, any>
local made = {}

function finalizers.install()
  _G.setmetatable = reloading.noting_setmetatable(setmetatable, made)
end

---Call it when a reload has ended, well or not. A duplicate keeps its other metamethods, as a coroutine may hold it.
---@param scopes function[] The live ones.
function finalizers.disarm_duplicates(scopes)
  if not next(made) then return end
  local live <close> = snapshot.take_live(scopes)
  for object in next, made do
    local metatable = not live:has(object) and debug.getmetatable(object)
    if metatable then
      local harmless = reflect.copy_table(metatable)
      harmless.__gc = nil
      debug.setmetatable(object, harmless)
    end
    made[object] = nil
  end
end

return finalizers
