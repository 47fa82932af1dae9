-- Gives Tiled's XML files the shape of its JSON ones.

---@class Element
---@field tag string
---@field attributes table<string, any>
---@field text? string
---@field [integer] Element

local tmx = {}

---@type table<string, fun(owner: table, element: Element, owner_tag: string)>
local readers = {}

---@param element Element
---@return table
local function convert(element)
  for _, child in ipairs(element) do
    if readers[child.tag] then readers[child.tag](element.attributes, child, element.tag) end
  end
  return element.attributes
end

---@param owner table
---@param key string
---@param item table
local function append(owner, key, item)
  if type(owner[key]) ~= "table" then owner[key] = {} end
  table.insert(owner[key], item)
end

for _, tag in ipairs { "layer", "imagelayer", "objectgroup", "group" } do
  readers[tag] = function(owner, element, owner_tag)
    element.attributes.type = tag == "layer" and "tilelayer" or tag
    if owner_tag == "tile" then owner.objectgroup = convert(element) else append(owner, "layers", convert(element)) end
  end
end

for tag, key in pairs { tileset = "tilesets", object = "objects", tile = "tiles", frame = "animation" } do
  readers[tag] = function(owner, element, owner_tag)
    if owner_tag == "template" then owner[tag] = convert(element) else append(owner, key, convert(element)) end
  end
end

---An element that only groups its children.
---@param owner table
---@param element Element
local function read_through(owner, element)
  element.attributes = owner
  convert(element)
end

readers.properties, readers.animation = read_through, read_through

function readers.property(owner, element)
  local property = convert(element)
  property.value = property.properties or property.items or property.value or element.text or ""
  if property.value == "" and property.type then property.value = nil end
  append(owner, element.tag == "item" and "items" or "properties", property)
end

readers.item = readers.property

function readers.image(owner, element)
  owner.image, owner.transparentcolor = element.attributes.source, element.attributes.trans
  owner.embeddedimage = #element > 0 or nil
end

function readers.data(owner, element)
  owner.encoding, owner.compression = element.attributes.encoding, element.attributes.compression
  owner.data = element.text
  read_through(owner, element)
end

function readers.chunk(owner, element)
  element.attributes.data = element.text
  append(owner, "chunks", element.attributes)
end

function readers.tileoffset(owner, element)
  owner[element.tag] = element.attributes
end

readers.grid = readers.tileoffset

function readers.text(owner, element)
  element.attributes.text, owner.text = element.text, element.attributes
end

function readers.ellipse(owner, element)
  owner[element.tag] = true
end

function readers.polygon(owner, element)
  owner[element.tag] = element.attributes.points or ""
end

readers.point, readers.capsule, readers.polyline = readers.ellipse, readers.ellipse, readers.polygon

---@param root Element
---@return table
function tmx.convert(root)
  root.attributes.type = root.tag
  return convert(root)
end

return tmx
