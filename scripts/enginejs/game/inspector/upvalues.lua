-- The locals that the game's functions have captured, by name. The engine's functions, and C's, show none.
local upvalues = {}

---@param value any
---@return string? file Nil unless the value is one of the game's functions.
---@return integer? line
function upvalues.definition_of(value)
  local info = type(value) == "function" and debug.getinfo(value, "S")
  if not info or info.what == "C" or info.source:match("^=enginejs/") then return nil end
  return info.source:match("^@(.*)") or info.short_src, info.linedefined
end

---@param value any
---@return table<string, integer> indices By name, in the order in which the function first uses them.
function upvalues.of(value)
  local indices = {}
  for index = 1, upvalues.definition_of(value) and debug.getinfo(value, "u").nups or 0 do
    local name = debug.getupvalue(value, index)
    if name ~= "_ENV" and name:match("^[%a_][%w_]*$") then indices[name] = index end
  end
  return indices
end

---@param closure function
---@param name string
---@return any
function upvalues.get(closure, name)
  local index = upvalues.of(closure)[name]
  if index then return (select(2, debug.getupvalue(closure, index))) end
end

---@param closure function
---@param name string
---@param value any
function upvalues.set(closure, name, value)
  local index = upvalues.of(closure)[name] or error(("the function no longer captures '%s'"):format(name), 0)
  debug.setupvalue(closure, index, value)
end

return upvalues
