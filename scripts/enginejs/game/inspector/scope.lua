-- The names that an expression in a field or at the prompt can use.
local locals = require "enginejs.game.inspector.locals"
local reflect = require "enginejs.shared.native.reflect"
local upvalues = require "enginejs.game.inspector.upvalues"

local scope = {}

---@param name any
---@return boolean
local function is_declared(name)
  if locals.scope[name] ~= nil then return true end
  for _, declared in ipairs(locals.names()) do
    if declared == name then return true end
  end
  return false
end

---@param figure Figura?
---@param name any
---@return function? # The first of the figure's functions, or else of g's listeners, to have captured the name.
local function captor_of(figure, name)
  if is_declared(name) then return nil end
  for _, functions in ipairs { figure and reflect.fields_of(figure) or {}, reflect.listeners() } do
    for _, value in next, functions do
      if upvalues.of(value)[name] then return value end
    end
  end
end

---`selected`; then the script's locals and globals; then what the figure's functions and g's listeners captured.
---@param figure Figura? The selected one.
---@return table environment
function scope.new(figure)
  return setmetatable({ selected = figure }, {
    __index = function(_, name)
      local captor = captor_of(figure, name)
      if captor then return upvalues.get(captor, name) end
      return locals.scope[name]
    end,
    __newindex = function(_, name, value)
      local captor = captor_of(figure, name)
      if captor then upvalues.set(captor, name, value) else locals.scope[name] = value end
    end,
  })
end

return scope
