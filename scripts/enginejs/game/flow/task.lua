-- What timers, routines and tweens share. Each is a plain table in a sequence of enginejs.game.state, and that same
-- table is the script's handle to it.
local check = require "enginejs.game.flow.check"
local simulation = require "enginejs.game.native.simulation"
local state = require "enginejs.game.state"

---@class Task
---@field done? boolean It has ended or was cancelled, and will leave its sequence.
---@field of_scene? boolean It ends with the current scene.
---@field enPausa? boolean The script's: it also runs while the game is paused.

local task = {
  ---A sum of steps may fall this far short of the time that it stands for.
  SLACK = 1e-5,
}

---@type table<table, string>
local type_names = {}

---@param value any
---@return boolean
function task.is_task(value)
  return type(value) == "table" and type_names[debug.getmetatable(value)] ~= nil
end

---@param name string
---@param cancel fun(item: any)
---@param remaining fun(item: any): number
---@return table metatable
function task.define(name, cancel, remaining)
  local metatable = { __name = name }
  local function cancel_self(self)
    if debug.getmetatable(self) ~= metatable then
      check.refuse(name .. ":Cancelar is called with ':', and its self", "a " .. name, self)
    end
    if not self.done then cancel(self) end
  end
  function metatable.__index(self, key)
    if key == "Cancelar" then return cancel_self end
    if key == "enPausa" then return false end
    if key == "activo" then return not rawget(self, "done") end
    if key == "restante" then return rawget(self, "done") and 0 or math.max(remaining(self), 0) end
  end
  type_names[metatable] = name
  return metatable
end

---@param field string Of enginejs.game.state.
---@param item table
---@param metatable table
---@return any item
function task.add(field, item, metatable)
  state[field] = state[field] or {}
  item.done, item.of_scene = false, state.scenes ~= nil and state.scenes.kept ~= nil
  table.insert(state[field], setmetatable(item, metatable))
  return item
end

---Drops the ended tasks of a sequence, in place.
---@param list Task[]
function task.sweep(list)
  local count = 0
  for index = 1, #list do
    local item = list[index]
    list[index] = nil
    if not item.done then list[count + 1], count = item, count + 1 end
  end
end

---Keeps what is derived from a part of the state out of the state, and apart from a reload's dry run.
---@generic T
---@param derive fun(source: table): T
---@return fun(source: table, afresh?: boolean): T
function task.cache(derive)
  local live, in_dry_run = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })
  return function(source, afresh)
    local known = simulation.is_dry_run() and in_dry_run or live
    if afresh or not known[source] then known[source] = derive(source) end
    return known[source]
  end
end

return task
