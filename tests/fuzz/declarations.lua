-- The API's declarations as the text of a Lua module, for a game, which cannot ask the engine for them.
--
-- It gives { properties, functions } by type, and "Environment" stands for g. Each property and parameter is a
-- slot: { name, type, optional, required, read_only }.
local api = require "enginejs.host.reference.declarations"

local function literal(value)
  if type(value) ~= "table" then return ("%q"):format(value) end
  local fields = {}
  for key, field in pairs(value) do fields[#fields + 1] = ("[%q] = %s"):format(key, literal(field)) end
  table.sort(fields)
  return "{ " .. table.concat(fields, ", ") .. " }"
end

local function signature(name, parameters)
  local slots = { name = name }
  for index, parameter in ipairs(api.split(parameters)) do
    slots[index] = { name = api.name_of(parameter), type = parameter:match(":%s*(.*)"),
      optional = parameter:match("^%w+%?") ~= nil }
  end
  return slots
end

local function add_members(class, members)
  for _, property in ipairs(members.properties or {}) do
    table.insert(class.properties, { name = property.name, type = api.type_of(property), optional = property.optional,
      required = property.required, read_only = property.read_only })
  end
  for _, declared in ipairs(members.functions or {}) do
    table.insert(class.functions, signature(declared.name, declared.parameters))
    if declared.overload then table.insert(class.functions, signature(declared.name, declared.overload)) end
  end
end

local classes = { Environment = { properties = {}, functions = {} } }
for _, section in ipairs(api.sections) do
  add_members(classes.Environment, section)
  for _, declared in ipairs(section.types or {}) do
    classes[declared.name] = { properties = {}, functions = {} }
    add_members(classes[declared.name], declared)
  end
end

return "return " .. literal(classes)
