-- Checks of the arguments of functions written in Lua, worded as the bindings word theirs.
local errors = require "enginejs.shared.native.errors"
local reflect = require "enginejs.shared.native.reflect"

local check = {}

local NUMBER_LIMIT = 1e15

---@param value any
---@return string
local function describe(value)
  if type(value) == "string" then return #value > 200 and "a long string" or ("the string '%s'"):format(value) end
  if value ~= value then return "NaN" end
  if value == nil or type(value) == "number" or type(value) == "boolean" then return tostring(value) end
  return "a " .. (reflect.type_of(value) or type(value))
end

---@param subject string Such as "g.Cada: segundos".
---@param expected string
---@param value any
---@param candidates? string[] What the script may have meant.
function check.refuse(subject, expected, value, candidates)
  local hint = candidates and type(value) == "string" and errors.suggest(value, candidates) or ""
  errors.fail(("%s must be %s, got %s%s"):format(subject, expected, describe(value), hint))
end

---@param value any
---@return boolean
function check.is_number(value)
  return type(value) == "number" and value >= -NUMBER_LIMIT and value <= NUMBER_LIMIT
end

---@param subject string
---@param value any
---@return number
function check.seconds(subject, value)
  if not check.is_number(value) or value < 0 then check.refuse(subject, "a number of seconds, 0 or more", value) end
  return value
end

---@param subject string
---@param value any
---@return integer
function check.integer(subject, value)
  local integer = type(value) == "number" and math.tointeger(value)
  if not integer then check.refuse(subject, "a whole number", value) end
  return integer --[[@as integer]]
end

---@generic T
---@param subject string
---@param value T
---@return T
function check.callable(subject, value)
  local metatable = debug.getmetatable(value)
  if type(value) ~= "function" and not (metatable and rawget(metatable, "__call")) then
    check.refuse(subject, "a function", value)
  end
  return value
end

---@generic T
---@param subject string
---@param value T
---@param expected type
---@return T
function check.type(subject, value, expected)
  if type(value) ~= expected then check.refuse(subject, "a " .. expected, value) end
  return value
end

---@param map table
---@return string[] keys Those that are strings.
function check.names_in(map)
  local names = {}
  for name in next, map do
    if type(name) == "string" then names[#names + 1] = name end
  end
  return names
end

return check
