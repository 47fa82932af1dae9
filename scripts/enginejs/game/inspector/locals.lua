-- The top-level locals of a game's scripts, as the fields of a table. Hot reload knows where they are.
local errors = require "enginejs.shared.native.errors"
local units = require "enginejs.game.reload.units"

local locals = {}

---A local that a function uses is an upvalue. Any other has ended, and only its last value is known.
---@alias Local { cell: Cell?, value: any }

---@type table<Snapshot, table<string, Local>>
local by_snapshot = setmetatable({}, { __mode = "k" })

---@param recorded Snapshot
---@return table<string, Local>
local function find_in(recorded)
  local found, first_values = {}, {}
  for _, scope in ipairs(recorded.scopes) do -- The main script's ends last, so its names win.
    for index, name in ipairs(scope.names) do
      local value = scope.values[index]
      found[name], first_values[name] = { value = value ~= nil and recorded.alias[value] or value }, value
    end
  end
  for _, cell in next, recorded.cells do
    local variable = found[cell.name]
    if variable and (not variable.cell or rawequal(cell.value, first_values[cell.name])) then variable.cell = cell end
  end
  return found
end

---@return table<string, Local>
local function all()
  local main = units.list[1]
  if not main then return {} end
  by_snapshot[main.after] = by_snapshot[main.after] or find_in(main.after)
  return by_snapshot[main.after]
end

---@return string[] names With those of the game's own globals.
function locals.names()
  local names = {}
  for name in next, all() do names[#names + 1] = name end
  for name in next, _G do names[#names + 1] = _ENV[name] == nil and name ~= "arg" and name or nil end
  return names
end

---Falls back on the globals.
locals.scope = setmetatable({}, {
  __index = function(_, name)
    local variable = all()[name]
    if not variable then return rawget(_G, name) end
    if not variable.cell then return variable.value end
    return (select(2, debug.getupvalue(variable.cell.holder, variable.cell.index)))
  end,
  __newindex = function(_, name, value)
    local variable = all()[name]
    if not variable then
      rawset(_G, name, value)
    elseif variable.cell then
      debug.setupvalue(variable.cell.holder, variable.cell.index, value)
    else
      errors.fail(("no function uses '%s', so only an edit can change it"):format(name))
    end
  end,
})

return locals
