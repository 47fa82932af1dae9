-- Checks of the arguments of functions written in Lua, worded as the bindings word theirs.
local refusal = require "enginejs.shared.refusal"
local reflect = require "enginejs.shared.native.reflect"

local check = { refuse = refusal.refuse, is_number = refusal.is_number }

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
  local metatable = not reflect.type_of(value) and debug.getmetatable(value)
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
