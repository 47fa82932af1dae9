-- Tiled's custom properties, as Lua values.

---A property that names an object, to be filled in once all objects are known.
---@class ObjectLink
---@field holder table
---@field key string|integer
---@field id integer

local properties = {}

---@type table<string, fun(property: Node, links: ObjectLink[]): any>
local readers = {}

---@param holder table
---@param key string|integer
---@param property Node
---@param links ObjectLink[]
local function store(holder, key, property, links)
  property:spend("property values", 1)
  if property:text("type") == "object" then
    links[#links + 1] = { holder = holder, key = key, id = property:integer("value", 0, 0, math.maxinteger) }
  else
    holder[key] = property:choice("type", "string", readers)(property, links)
  end
end

---JSON gives a class's members, and old maps all their properties, as plain values.
---@param node Node
---@param value any
---@return any
local function copy(node, value)
  if type(value) ~= "table" then return value end
  local twin = {}
  for key, item in next, value do
    node:spend("property values", 1)
    twin[key] = copy(node, item)
  end
  return twin
end

---@param node Node
---@param key string
---@param links ObjectLink[]
---@param holder table
---@return table holder
local function read_members(node, key, links, holder)
  local members = node.data[key]
  if type(members) ~= "table" then return holder end
  if #members == 0 then
    for name, value in next, copy(node, members) do holder[name] = value end
    return holder
  end
  for _, property in ipairs(node:list(key, "property")) do store(holder, property:text("name"), property, links) end
  return holder
end

function readers.string(property) return property:text("value") end
function readers.int(property) return property:integer("value", 0, math.mininteger, math.maxinteger) end
function readers.float(property) return property:number("value", 0, -math.huge, math.huge) + 0.0 end
function readers.bool(property) return property:boolean("value", false) end
function readers.color(property) return property:color("value") end
function readers.file(property) return property:file("value") end
function readers.class(property, links) return read_members(property, "value", links, {}) end

function readers.list(property, links)
  local items = {}
  for index, item in ipairs(property:list("value", "item")) do store(items, index, item, links) end
  return items
end

---@param node Node
---@param links ObjectLink[]
---@param inherited? table
---@return table<string, any>
function properties.of(node, links, inherited)
  local holder = node.fallback and properties.of(node.fallback, links, inherited) or copy(node, inherited or {})
  return read_members(node, "properties", links, holder)
end

---A property that the engine itself acts on. Typed as text, "false" would otherwise count as true.
---@param node Node
---@param values table<string, any>
---@param name string
---@param default? boolean
---@return boolean?
function properties.flag(node, values, name, default)
  if values[name] == nil then return default end
  return node:wrap(values, "properties"):boolean(name, false)
end

return properties
