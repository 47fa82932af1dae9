-- Writes the API as definitions for lua-language-server.
local api = require "enginejs.host.reference.declarations"

---@type table<string, boolean>
local components = {}
for _, section in ipairs(api.sections) do
  for _, declared in ipairs(section.types or {}) do components[declared.name] = declared.component end
end

---@param lines string[]
---@param property ApiProperty
---@param optional boolean
---@param is_initial? boolean It is a field of a constructor's table.
local function add_field(lines, property, optional, is_initial)
  local kind = api.type_of(property)
  if is_initial and components[kind] then kind = ("%s|%sInit"):format(kind, kind) end
  if kind:match("^fun") then kind = "(" .. kind .. ")" end
  local doc = (property.read_only and "Read-only. " or "") .. property.doc
  lines[#lines + 1] = ("---@field %s%s %s # %s"):format(property.name, optional and "?" or "", kind, doc)
end

---A component that may be nil is typed as present, since a script knows which ones it gave its figures.
---@param property ApiProperty
---@return boolean
local function reads_as_optional(property)
  local kind = api.type_of(property)
  return property.optional and (kind == "Color" or not kind:match("^%u%a+$")) and property.name ~= "id"
    and property.name ~= "nombre"
end

---@param lines string[]
---@param owner string "g." or "Figura:"
---@param declared ApiFunction
local function add_function(lines, owner, declared)
  local names = {}
  lines[#lines + 1] = "---" .. declared.doc
  for index, parameter in ipairs(api.split(declared.parameters)) do
    names[index] = api.name_of(parameter)
    lines[#lines + 1] = "---@param " .. parameter:gsub(":", "", 1)
  end
  for _, result in ipairs(api.split(declared.results)) do lines[#lines + 1] = "---@return " .. result end
  if declared.overload then
    local results = declared.results and ": " .. declared.results or ""
    lines[#lines + 1] = ("---@overload fun(%s)%s"):format(declared.overload, results)
  end
  lines[#lines + 1] = ("function %s%s(%s) end\n"):format(owner, declared.name, table.concat(names, ", "))
end

---@param lines string[]
---@param declared ApiType
local function add_type(lines, declared)
  local initial = { ("---@class %sInit"):format(declared.name) }
  lines[#lines + 1] = ("---%s\n---@class %s"):format(declared.doc, declared.name)
  for _, property in ipairs(declared.properties or {}) do
    add_field(lines, property, reads_as_optional(property))
    if not property.read_only then add_field(initial, property, not property.required, true) end
  end
  if declared.signature then lines[#lines + 1] = "---@overload " .. declared.signature end
  if declared.open then
    lines[#lines + 1], initial[#initial + 1] = "---@field [any] any", "---@field [any] any"
  end
  lines[#lines + 1] = ("local %s = {}\n"):format(declared.name)
  for _, method in ipairs(declared.functions or {}) do add_function(lines, declared.name .. ":", method) end
  lines[#lines + 1] = table.concat(initial, "\n") .. "\n"
end

---@return string
return function()
  local lines = { "---@meta enginejs", "-- Written by `enginejs api --luals`.\n",
    "---CSS text, or `{ r, g, b, a? }` from 0 to 1. It reads back as text.",
    "---@alias Color string|number[]|{ r: number, g: number, b: number, a: number? }\n",
    "---" .. api.doc, "---@class Environment" }
  for _, section in ipairs(api.sections) do
    for _, property in ipairs(section.properties or {}) do add_field(lines, property, reads_as_optional(property)) end
  end
  lines[#lines + 1] = "g = {}\n\nEnvironment = g\n"
  for _, section in ipairs(api.sections) do
    for _, declared in ipairs(section.functions or {}) do add_function(lines, "g.", declared) end
    for _, declared in ipairs(section.types or {}) do add_type(lines, declared) end
  end
  lines[#lines + 1] = "return g\n"
  return table.concat(lines, "\n")
end
