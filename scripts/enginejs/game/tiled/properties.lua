-- Tiled's custom properties, as Lua values.
local classes = require "enginejs.game.tiled.classes"

---A property that names an object. It stands in for that until all objects are known.
---@class ObjectLink
---@field holder table
---@field key string|integer
---@field id integer

local properties = {}

---A class that holds itself would go on for ever.
local DEPTH_LIMIT = 64

---@type table<string, fun(property: Node, import: Import, depth: integer): any>
local readers = {}

---Where no project gives a member's type, JSON has only its value to go by.
---@param value any
---@return string
local function apparent_type(value)
  if type(value) == "table" then return #value > 0 and "list" or "class" end
  if type(value) == "number" then return math.type(value) == "integer" and "int" or "float" end
  return type(value) == "boolean" and "bool" or "string"
end

---@param import Import
---@param holder table
---@param key string|integer
---@param property Node
---@param depth integer
local function store(import, holder, key, property, depth)
  property:spend("property values", 1)
  if depth > DEPTH_LIMIT then property:fail("classes and lists nest more than %d deep", DEPTH_LIMIT) end
  if property:text("type") == "object" then
    holder[key] = { holder = holder, key = key, id = property:integer("value", 0, 0, math.maxinteger) }
    table.insert(import.links, holder[key])
  else
    holder[key] = property:choice("type", apparent_type(property.data.value), readers)(property, import, depth + 1)
  end
end

---A project spells the field in its own way.
---@param property Node
---@return string
local function custom_type(property)
  return property:text(property.data.propertyType and "propertyType" or "propertytype")
end

---TMX lists properties with their types. JSON gives a class's members, and old maps all their properties, by name.
---@param node Node
---@param key string
---@param class? TiledClass
---@return Node[]
local function set_members(node, key, class)
  local values = node.data[key]
  if type(values) ~= "table" then return {} end
  if #values > 0 then return node:list(key, "property") end
  local members, types = {}, node.data.propertytypes
  for name, value in next, values do
    local declared = class and class.by_name[name]
    members[#members + 1] = node:wrap({
      name = name, value = value, propertytype = declared and custom_type(declared),
      type = declared and declared:text("type") or type(types) == "table" and types[name] or nil,
    }, "property")
  end
  return members
end

---@param import Import
---@param holder table
---@param members Node[]
---@param depth integer
local function store_all(import, holder, members, depth)
  for _, member in ipairs(members) do store(import, holder, member:text("name"), member, depth) end
end

function readers.string(property) return property:text("value") end
function readers.int(property) return property:integer("value", 0, math.mininteger, math.maxinteger) end
function readers.float(property) return property:number("value", 0, -math.huge, math.huge) + 0.0 end
function readers.bool(property) return property:boolean("value", false) end
function readers.color(property) return property:color("value") end
function readers.file(property) return property:file("value") end

function readers.class(property, import, depth)
  local holder, class = {}, classes.find(import, custom_type(property), "property")
  if class then store_all(import, holder, class.members, depth) end
  store_all(import, holder, set_members(property, "value", class), depth)
  return holder
end

function readers.list(property, import, depth)
  local items, values = {}, property.data.value
  for index, item in ipairs(type(values) == "table" and values or {}) do
    local is_typed = type(item) == "table" and (item.value ~= nil or item.type ~= nil)
    store(import, items, index, property:wrap(is_typed and item or { value = item }, "item"), depth)
  end
  return items
end

---@param import Import
---@param holder table
---@param node? Node
local function store_own(import, holder, node)
  if not node then return end
  store_own(import, holder, node.fallback)
  store_all(import, holder, set_members(node, "properties"), 0)
end

---As in Tiled, a class's defaults give way to a tile's properties, those to a template's, and those to the node's.
---@param import Import
---@param node Node
---@param use "map"|"layer"|"object"|"tile"|"tileset"
---@param tile? Node The one that an object shows.
---@return string class
---@return table<string, any> values
function properties.of(import, node, use, tile)
  local name = (use == "object" or use == "tile") and node:class() or node:text("class")
  if name == "" and tile then name = tile:class() end
  local holder, class = {}, classes.find(import, name, use)
  if class then store_all(import, holder, class.members, 0) end
  store_own(import, holder, tile)
  store_own(import, holder, node)
  return name, holder
end

---Puts in each link's place the object that it names, or nil.
---@param import Import
function properties.link_objects(import)
  local by_id = {}
  for _, object in ipairs(import.objects) do by_id[object.id] = object end
  for _, link in ipairs(import.links) do
    if link.holder[link.key] == link then link.holder[link.key] = link.id > 0 and by_id[link.id] or nil end
  end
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
