-- What timers, routines and tweens share for a script. See also bindings/api/tasks.h.
local check = require "enginejs.game.flow.check"
local simulation = require "enginejs.game.native.simulation"

---@class Task
---@field done? boolean It has ended or was cancelled, and will leave its sequence.
---@field of_scene? boolean It ends with the current scene.
---@field enPausa? boolean The script's: it also runs while the game is paused.

local task = {}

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
---@param read? fun(item: any, key: any): any Gives a Task's fields, if the table does not hold them by name.
---@return table metatable
function task.define(name, cancel, remaining, read)
  read = read or rawget
  local metatable = { __name = name }
  local function cancel_self(self)
    if debug.getmetatable(self) ~= metatable then
      check.refuse(name .. ":Cancelar is called with ':', and its self", "a " .. name, self)
    end
    if not self.done then cancel(self) end
  end
  function metatable.__index(self, key)
    if key == "Cancelar" then return cancel_self end
    if key == "enPausa" then return read(self, key) or false end
    if key == "activo" then return not read(self, "done") end
    if key == "restante" then return read(self, "done") and 0 or math.max(remaining(self), 0) end
    return read(self, key)
  end
  type_names[metatable] = name
  return metatable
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
