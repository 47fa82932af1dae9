-- Reads maps, tilesets and templates, in either format.
local Node = require "enginejs.tiled.node"
local native = require "enginejs.native"
local program = require "enginejs.program"
local tmx = require "enginejs.tiled.tmx"

local document = {}

---While hot reload watches, what each file last held. Nothing writes to a parsed document.
---@type table<string, { text: string, data: table }>
local parsed = {}

---@param path string
---@param text string
---@return table
local function parse(path, text)
  text = text:match("^\239\187\191") and text:sub(4) or text
  local is_json = text:match("^%s*{") ~= nil
  if not is_json and not text:match("^%s*<") and not text:match("^[\254\255][\254\255]") then
    native.fail(("%s: it is %s"):format(path, text == "" and "empty" or "neither TMX nor JSON"))
  end
  local data, problem = native.parse_document(text, is_json)
  if not data then native.fail(("%s: %s (the file has %d bytes)"):format(path, problem, #text)) end
  return is_json and data or tmx.convert(data --[[@as Element]])
end

---@param path string Normalised.
---@param kind "map"|"tileset"|"template"
---@param user? Node What names the file.
---@return Node
function document.read(path, kind, user)
  if program.on_read then program.on_read(path) end
  local text, problem = native.read_document(path)
  if not text then native.fail((user and user:place() or "g.CargarMapa") .. ": " .. problem) end
  ---@cast text string
  local known = parsed[path]
  if not known or known.text ~= text then known = { text = text, data = parse(path, text) } end
  if program.on_read then parsed[path] = known end
  local root = Node.root(known.data, path, #text, user)
  local found = root:text("type")
  if found ~= "" and found ~= kind then root:fail("it is a '%s', and not a Tiled %s", found:sub(1, 80), kind) end
  return root
end

---@param node Node
---@return TileImage? bitmap
---@return integer width
---@return integer height
function document.image_of(node)
  if node:get("embeddedimage") then node:fail("an image embedded in the file is not supported") end
  local path = node:file("image")
  if not path then return nil, 0, 0 end
  if program.on_read then program.on_read(path) end
  local bitmap, width, height = native.load_tile_image(path, node:color("transparentcolor"))
  if not bitmap then node:fail("%s", width) end
  return bitmap, width, height
end

return document
