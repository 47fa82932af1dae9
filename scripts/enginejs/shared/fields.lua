-- Copies of scripts' own data: the fields of figures, and the tables in them. The host needs it too, for the
-- figures of its overlay.
local reflect = require "enginejs.shared.native.reflect"

local fields = {}

local IS_DATA = { Azar = true, Campo = true }

---The contents that some tables had, by table.
---@alias Contents table<table, table>

---Tables that are the program and not its data: globals, libraries and modules.
---@return table<table, boolean>
local function program_tables()
  local found = { [_G] = true }
  for _, module in next, package.loaded do found[module] = true end
  return found
end

---Notes the contents of the roots and of all tables in them. Metatables and functions are not entered.
---@param roots table[] Used up.
---@param shallow? table A list whose items are not entered, unless they are met elsewhere.
---@return Contents
---@return (Azar|Campo)[] objects The engine objects among their values that are a script's data, as tables are.
function fields.remember(roots, shallow)
  local contents, objects, skipped = {}, {}, program_tables()
  while #roots > 0 do
    local root = table.remove(roots)
    contents[root] = reflect.copy_table(root)
    for _, value in next, root == shallow and {} or root do
      local kind = type(value)
      local list = kind == "table" and roots or kind == "userdata" and IS_DATA[reflect.type_of(value)] and objects
      if list and not skipped[value] then list[#list + 1], skipped[value] = value, true end
    end
  end
  return contents, objects
end

---Gives a table the keys and values of another, in the same order. Where removing keys and setting values is enough,
---it does only that, so that a loop which is walking the table can go on. It runs none of the target's metamethods.
---@param target table
---@param content table
function fields.refill(target, content)
  for key in next, target do
    if content[key] == nil then rawset(target, key, nil) end
  end
  local at
  for key, value in next, content do
    at = next(target, at)
    if at ~= key then return reflect.assign_table(target, content) end
    rawset(target, key, value)
  end
end

---@param ... table
---@return table all What they have; a later one's value wins.
function fields.union(...)
  local all = {}
  for _, source in ipairs { ... } do
    for key, value in next, source do all[key] = value end
  end
  return all
end

---@param own table
---@param visible? table Receives them, in place of a new table.
---@return table visible The fields without the engine's hidden keys.
function fields.visible(own, visible)
  visible = visible or {}
  for key, value in next, own do
    if type(key) ~= "userdata" or reflect.type_of(key) then visible[key] = value end
  end
  return visible
end

---What `pairs` gives for a figure: the script's own fields. A component has none.
---@param object any
---@return function, any, any
function fields.iterate(object)
  return pairs(fields.visible(reflect.fields_of(object) or {}))
end

---Gives a figure a deep copy of another's fields, and the same parent.
---@param original Figura
---@param clone Figura
---@param own? table The fields to copy, if not those that the original has now.
---@param past? Contents What tables held then.
function fields.copy(original, clone, own, past)
  own = own or reflect.fields_of(original)
  if not own then return end
  local visible = fields.visible(past and past[own] or own)
  local contents, objects = fields.remember({ visible })
  local twins = { [original] = clone, [visible] = reflect.fields_of(clone, true) }
  for _, object in ipairs(objects) do -- A Campo is shared, as the grid that it leads through is.
    if reflect.type_of(object) == "Azar" then
      twins[object] = g.Azar(object.semilla)
      twins[object].tiradas = object.tiradas
    end
  end
  for source in next, contents do
    twins[source] = twins[source] or debug.setmetatable({}, debug.getmetatable(source))
  end
  for source, content in next, contents do
    for key, value in next, past and past[source] or content do
      rawset(twins[source], twins[key] or key, twins[value] or value)
    end
  end
  if not past then clone.padre = original.padre end
end

---@param figures table<Figura, boolean>
---@return Figura[]
function fields.oldest_first(figures)
  local list = {}
  for figure in next, figures do list[#list + 1] = figure end
  table.sort(list, function(a, b) return reflect.serial_of(a) < reflect.serial_of(b) end)
  return list
end

return fields
