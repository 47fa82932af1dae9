-- Readies what a new run made to join the live game: its closures take the live upvalues, and whatever has
-- no counterpart there is made to refer to live things. None of this changes the live game.
local reflect = require "enginejs.shared.native.reflect"

local adoption = {}

---@param differ Differ
local function join_upvalues(differ)
  local pairing = differ.pairing
  for closure, cells in next, pairing.fresh.closures do
    for index, cell in ipairs(cells) do
      local old = pairing.base_cell_of[cell]
      if old then debug.upvaluejoin(closure, index, old.holder, old.index) end
    end
  end
  local cells = {}
  for id, cell in next, pairing.fresh.cells do
    local old = pairing.base_cell_of[cell]
    if old then
      cell.id = old.id
    elseif not pairing.before.cells[id] then
      debug.setupvalue(cell.holder, cell.index, differ:from_new(cell.value))
    end
    cells[cell.id] = cell
  end
  pairing.fresh.cells = cells
end

---A local that no function uses just now keeps its live value, in case the next edit uses it again.
---@param pairing Pairing
local function keep_unused_locals(pairing)
  local locals = pairing.new_locals
  for _, scope in ipairs(pairing.fresh.scopes) do
    for index, name in ipairs(scope.names) do
      local key = scope.path .. ":" .. name
      local old = pairing.old_locals[key]
      if old and locals[key] == nil and not pairing.fresh_of[old] then
        local cell = { id = old.id, name = name, value = scope.values[index], holder = old.holder, index = old.index }
        locals[key], pairing.base_cell_of[cell], pairing.fresh_of[old] = cell, old, cell
      end
    end
  end
  pairing.fresh.locals = locals
end

---@param differ Differ
---@param content table
---@param assign fun(key: any, value: any)
local function redirect(differ, content, assign)
  for key, value in next, content do
    local live_key, live_value = differ:from_new(key), differ:from_new(value)
    if not rawequal(live_key, key) then assign(key, nil) end
    if not rawequal(live_key, key) or value == value and not rawequal(live_value, value) then
      assign(live_key, live_value)
    end
  end
end

---Call it before the runs are compared.
---@param pairing Pairing
function adoption.prepare(pairing)
  keep_unused_locals(pairing)
  for new in next, pairing.fresh.closures do
    local old = pairing.base_of[new]
    if old then pairing.replaced[old] = new end
  end
end

---@param differ Differ
---@return boolean has_figures Whether any figure is among the newcomers.
function adoption.adopt(differ)
  local pairing, has_figures = differ.pairing, false
  local fresh, own_fields = pairing.fresh, {}
  join_upvalues(differ)
  for figure, own in next, fresh.owners do
    own_fields[own] = true
    if fresh.alias[figure] then figure.padre = nil end -- Or a new parent would bring it along.
  end
  for thing, content in next, fresh.tables do
    if not pairing.base_of[thing] and not pairing.existing[thing] and not own_fields[thing] then
      redirect(differ, content, function(key, value) rawset(thing, key, value) end)
      debug.setmetatable(thing, differ:from_new(fresh.metatables[thing]))
    end
  end
  for _, thing in ipairs(fresh.object_list) do
    if not pairing.base_of[thing] and not pairing.existing[thing] then
      local content = fresh.objects[thing]
      has_figures = has_figures or reflect.type_of(thing) == "Figura"
      redirect(differ, content, function(key, value)
        table.insert(differ.redirections, { target = thing, apply = function() thing[key] = value end })
      end)
    end
  end
  return has_figures
end

return adoption
