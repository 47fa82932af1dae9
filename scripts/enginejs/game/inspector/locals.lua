-- The locals of the present scene's builder, and the top-level locals of a game's scripts, as the fields of a table.
-- Hot reload knows where they are.
local access = require "enginejs.game.reload.access"
local units = require "enginejs.game.reload.units"

local locals = {}

---@return function[] scopes The nearest last: modules, the main script, and the builder.
local function scopes()
  local list, scene = units.scopes(), units.named("scene")
  list[#list + 1] = scene and scene.after.scopes[#scene.after.scopes]
  return list
end

---@param name string
---@return function? cell
local function find(name)
  local list = scopes()
  for place = #list, 1, -1 do
    local index = access.upvalues_of(list[place])[name]
    if index then return access.cell_at(list[place], index) end
  end
end

---@return string[] names With those of the game's own globals.
function locals.names()
  local names = {}
  for _, scope in ipairs(scopes()) do
    for name in next, access.upvalues_of(scope) do names[#names + 1] = name:find("^[%w_]+$") and name or nil end
  end
  for name in next, _G do names[#names + 1] = _ENV[name] == nil and name ~= "arg" and name or nil end
  return names
end

---@return table<string, any> # All that `scope` has now, which is quicker than to read it name by name.
function locals.values()
  local values = {}
  for name, value in next, _G do values[name] = value end
  for _, scope in ipairs(scopes()) do
    for name, index in next, access.upvalues_of(scope) do values[name] = select(2, debug.getupvalue(scope, index)) end
  end
  return values
end

---Falls back on the globals.
locals.scope = setmetatable({}, {
  __index = function(_, name) return access.read(find(name) or _G, name) end,
  __newindex = function(_, name, value) access.write(find(name) or _G, name, value) end,
})

return locals
