-- Reads and writes a field of any live thing, without running the game's code. A variable is given as a cell: a
-- closure whose one upvalue it is.
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local tween_fields = require "enginejs.game.reload.tween_fields"

local access = {}

---The properties of a type: the order in which a constructor sets them, and their defaults.
---@alias PropertyShape { ranks: table<string, integer>, defaults: table<string, any> }

---@type table<string, PropertyShape>
local shapes = {}

---@param object any
---@return PropertyShape
function access.shape_of(object)
  local name = reflect.type_of(object) or "g"
  if shapes[name] then return shapes[name] end
  local order, defaults, varies = reloading.describe_type(object)
  local shape = { ranks = {}, defaults = defaults }
  for rank, property in ipairs(order) do shape.ranks[property] = rank end
  if not varies then shapes[name] = shape end
  return shape
end

---@param thing any
---@return boolean
function access.is_object(thing)
  return type(thing) == "userdata" and reflect.type_of(thing) ~= nil or rawequal(thing, g)
end

---@param thing any
---@param key any
---@return boolean
function access.is_property(thing, key)
  local name = type(thing) == "userdata" and reflect.type_of(thing) or rawequal(thing, g) and "g"
  return name and (shapes[name] or access.shape_of(thing)).ranks[key] ~= nil
end

---@param thing any
---@param key any
---@return boolean # Whether it is one of a joint's kind, figures and points, which are fixed as it is made.
function access.is_placement(thing, key)
  return reflect.type_of(thing) == "Union" and not access.is_property(thing, key)
end

---@param thing any
---@return boolean # Whether it is a figure in the scene, or a joint that holds one.
function access.is_in_scene(thing)
  local kind = reflect.type_of(thing)
  return kind == "Figura" and thing.enEscena or kind == "Union" and thing.activa and thing.a ~= nil
end

---@param closure function
---@param index integer
---@return function cell
function access.cell_at(closure, index)
  local variable = nil
  local function cell() return variable end
  debug.upvaluejoin(cell, 1, closure, index)
  return cell
end

---@param closure function
---@return table<string, integer> indices By name.
function access.upvalues_of(closure)
  local indices = {}
  for index = 1, math.huge do
    local name = debug.getupvalue(closure, index)
    if not name then return indices end
    indices[name] = index
  end
  return indices
end

---@param target any
---@param key any
---@return any value Nil for a property that is at its default.
function access.read(target, key)
  local kind = type(target)
  if kind == "function" then return target() end
  if kind == "table" and tween_fields.has(target, key) then return tween_fields.read(target, key) end
  if kind == "table" and not rawequal(target, g) then return rawget(target, key) end
  local is_property, value = reloading.read_property(target, key)
  if is_property then return value end
  local own = rawequal(target, g) and g or reflect.fields_of(target)
  return own and rawget(own, key)
end

---Like `read`, but a closure stands for all its variables, and the key is the name of one.
---@param holder any
---@param key any
---@return any
function access.read_held(holder, key)
  if type(holder) ~= "function" then return access.read(holder, key) end
  local index = access.upvalues_of(holder)[key]
  return index and (select(2, debug.getupvalue(holder, index)))
end

---@param target any
---@param key any
---@param value any
function access.write(target, key, value)
  if type(target) == "function" then
    debug.setupvalue(target, 1, value)
  elseif tween_fields.has(target, key) then
    tween_fields.write(target, key, value)
  elseif type(target) == "table" and not access.is_property(target, key) then
    rawset(target, key, value)
  elseif value == nil then
    target[key] = access.shape_of(target).defaults[key]
  else
    target[key] = value
  end
end

---Stricter than ==, as 1 is not 1.0; and looser, as NaN is itself.
---@param a any
---@param b any
---@return boolean
local function identical(a, b)
  if rawequal(a, b) then return type(a) ~= "number" or math.type(a) == math.type(b) end
  return type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end
access.identical = identical

---Whether two values of a field are the same. The getter of a property such as `puntos` makes a new table each time.
---@param target any
---@param key any
---@param a any
---@param b any
---@return boolean
function access.same(target, key, a, b)
  local kind = type(a)
  if kind == "string" then return a == b end
  if kind ~= "table" or type(b) ~= "table" or not access.is_property(target, key) then return identical(a, b) end
  for inner, value in next, a do
    if b[inner] ~= value then return false end
  end
  for inner in next, b do
    if a[inner] == nil then return false end
  end
  return true
end

return access
