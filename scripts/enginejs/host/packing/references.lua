-- Finds what scripts, Tiled files and atlases name. Nothing is run, so each string of a script may be a path.
local parse = require "enginejs.shared.tiled.parse"

local references = {}

---@class Reference
---@field text string
---@field line? integer In a script.
---@field first? integer Where the literal begins in the script.
---@field last? integer Where it ends.
---@field is_required? boolean Whether it follows `require`.

---@param source string
---@param start integer
---@return integer? last The end of the long bracket that opens at `start`, if one does.
local function long_bracket_end(source, start)
  local level = source:match("^%[(=*)%[", start)
  if not level then return nil end
  return select(2, source:find("]" .. level .. "]", start + #level + 2, true)) or #source
end

---@param source string
---@param start integer Of the opening quote.
---@return integer last
local function quoted_end(source, start)
  local stops = "[\\" .. source:sub(start, start) .. "]"
  local at = source:find(stops, start + 1)
  while at and source:sub(at, at) == "\\" do at = source:find(stops, at + 2) end
  return at or #source
end

---The values of a script's string literals, as section 3.1 of Lua's manual defines them.
---@param source string
---@return Reference[]
function references.in_script(source)
  local start = source:match("^\239\187\191()") or 1
  local found, line, counted = {}, 1, 0
  local at = source:find("[-\"'[]", source:match("^#[^\r\n]*()", start) or start)
  while at do
    local last
    if source:find("^%-%-", at) then
      last = long_bracket_end(source, at + 2) or source:find("[\r\n]", at) or #source
    else
      last = source:find("^[\"']", at) and quoted_end(source, at) or long_bracket_end(source, at)
      local literal = last and load("return " .. source:sub(at, last), nil, "t", {})
      if literal then
        line, counted = line + select(2, source:sub(counted + 1, at):gsub("\n", "")), at
        found[#found + 1] = { text = literal(), line = line, first = at, last = last,
          is_required = source:sub(math.max(1, at - 20), at - 1):find("%f[%w_]require%s*[(,]?%s*$") ~= nil }
      end
    end
    at = source:find("[-\"'[]", (last or at) + 1)
  end
  return found
end

local FILE_FIELDS = { "source", "image", "template" }
local CHILD_FIELDS = { "tileset", "objectgroup", "object" }
local LIST_FIELDS = { "tilesets", "tiles", "layers", "objects", "propertyTypes" }

---@param value any
---@return table
local function table_or_empty(value)
  return type(value) == "table" and value or {}
end

---@param found Reference[]
---@param name any
local function add_file(found, name)
  if type(name) == "string" then found[#found + 1] = { text = name:gsub("\\", "/") } end
end

---JSON does not say which of a class's members are files, so each of its strings may be one.
---@param found Reference[]
---@param properties any
local function add_file_properties(found, properties)
  for _, property in next, table_or_empty(properties) do
    if type(property) ~= "table" then
      add_file(found, property)
    elseif property.type == "file" then
      add_file(found, property.value)
    else
      add_file_properties(found, (property.type or property.value) and table_or_empty(property.value) or property)
    end
  end
end

---@param found Reference[]
---@param node any
local function add_files_of(found, node)
  if type(node) ~= "table" then return end
  for _, field in ipairs(FILE_FIELDS) do add_file(found, node[field]) end
  add_file_properties(found, node.properties or node.members)
  for _, field in ipairs(CHILD_FIELDS) do add_files_of(found, node[field]) end
  for _, field in ipairs(LIST_FIELDS) do
    for _, child in next, table_or_empty(node[field]) do add_files_of(found, child) end
  end
end

local TILED_TYPES = { map = true, tileset = true, template = true }

---The tilesets, images, templates and properties of type `file` of a map, a tileset, a template or a project;
---or the image of an atlas.
---@param text string
---@return Reference[]? found Nil if the text is none of these.
---@return boolean? is_map
function references.in_document(text)
  local data = parse(text)
  if data and data.frames and type(table_or_empty(data.meta).image) == "string" then
    local image = data.meta.image:gsub("\\", "/")
    return { { text = (image:find("^/") or image:find("^.:")) and image:match("[^/]*$") or image } }
  end
  -- Early versions of Tiled wrote JSON without a type, and a project has none.
  local is_untyped = data and not data.type and (data.tilewidth or data.propertyTypes)
  if not data or not (TILED_TYPES[data.type] or is_untyped) then return nil end
  local found = {}
  add_files_of(found, data)
  table.sort(found, function(a, b) return a.text < b.text end)
  return found, data.layers ~= nil
end

return references
