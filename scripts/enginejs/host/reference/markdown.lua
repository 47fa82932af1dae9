-- Writes the API reference.
local api = require "enginejs.host.reference.declarations"

local INTRODUCTION = [[
# API reference

`enginejs api` writes this page from the engine's own declarations. The [glossary](glossary.md) translates the names.

Methods are called with `:`. A `TypeInit` is a table of that type's writable fields, and `?` marks what may be
left out or be nil. A wrong type, NaN, infinity, a number beyond ±10¹⁵ or an unknown field raises an error at the
script's line.
]]

---@param text string
---@return string
local function cell(text)
  return (text:gsub("|", "\\|"))
end

---@param property ApiProperty
---@return string
local function default_of(property)
  local value = property.default
  if value == nil then return property.read_only and "read-only" or property.required and "required" or "" end
  return ("`%s`"):format(type(value) == "number" and ("%.10g"):format(value) or ("%q"):format(value))
end

---@param lines string[]
---@param prefix string
---@param members ApiMembers
local function add_members(lines, prefix, members)
  if members.functions then lines[#lines + 1] = "| Function | Returns | Meaning |\n|---|---|---|" end
  for index, declared in ipairs(members.functions or {}) do
    local name = (prefix == "" and ":" or prefix) .. declared.name
    local forms = ("`%s(%s)`"):format(name, declared.parameters)
    if declared.overload then forms = ("%s<br>`%s(%s)`"):format(forms, name, declared.overload) end
    local results = declared.results and "`" .. declared.results .. "`" or ""
    local ending = index == #members.functions and "\n" or ""
    lines[#lines + 1] = ("| %s | %s | %s |%s"):format(cell(forms), cell(results), cell(declared.doc), ending)
  end
  if members.properties then lines[#lines + 1] = "| Field | Type | Default | Meaning |\n|---|---|---|---|" end
  for index, property in ipairs(members.properties or {}) do
    local kind = api.type_of(property)
    if property.optional and not kind:match("^fun") then kind = kind:gsub("%??$", "?", 1) end
    lines[#lines + 1] = ("| `%s%s` | `%s` | %s | %s |%s"):format(prefix, property.name, cell(kind),
      default_of(property),
      cell(property.doc), index == #members.properties and "\n" or "")
  end
end

---@return string
return function()
  local links, lines = {}, {}
  for index, section in ipairs(api.sections) do
    local previous = api.sections[index - 1]
    if not previous or previous.title ~= section.title then
      links[#links + 1] = ("[%s](#%s)"):format(section.title, section.title:lower():gsub("[^%w ]", ""):gsub(" ", "-"))
      lines[#lines + 1] = ("## %s\n"):format(section.title)
    end
    add_members(lines, "g.", section)
    for _, declared in ipairs(section.types or {}) do
      lines[#lines + 1] = ("### The %s type\n\n%s\n"):format(declared.name, declared.doc)
      add_members(lines, "", { properties = declared.properties })
      add_members(lines, "", { functions = declared.functions })
    end
  end
  return ("%s\n%s\n\n%s\n\n%s"):format(INTRODUCTION, api.doc, table.concat(links, " · "), table.concat(lines, "\n"))
end
