-- The error for a wrong value, worded as the bindings word theirs.
local errors = require "enginejs.shared.native.errors"
local reflect = require "enginejs.shared.native.reflect"

local refusal = {}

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
function refusal.refuse(subject, expected, value, candidates)
  local hint = candidates and type(value) == "string" and errors.suggest(value, candidates) or ""
  errors.fail(("%s must be %s, got %s%s"):format(subject, expected, describe(value), hint))
end

---@param value any
---@return boolean
function refusal.is_number(value)
  return type(value) == "number" and value >= -NUMBER_LIMIT and value <= NUMBER_LIMIT
end

return refusal
