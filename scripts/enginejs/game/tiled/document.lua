-- Reads maps, tilesets and templates, in either format.
local Node = require "enginejs.game.tiled.node"
local errors = require "enginejs.shared.native.errors"
local map_files = require "enginejs.shared.native.map_files"
local parse = require "enginejs.shared.tiled.parse"
local program = require "enginejs.game.program"
local tile_import = require "enginejs.game.native.tile_import"

local document = {}

---While hot reload watches, what the files last read held, newest first. Nothing writes to a parsed document.
---@type table<string, { text: string, data: table }>
local parsed = {}
local PARSED_LIMIT = 16

---@param path string
---@param known { text: string, data: table }
local function remember(path, known)
  local newer, count = { [path] = known }, 1
  for other, entry in next, parsed do
    if other ~= path and count < PARSED_LIMIT then newer[other], count = entry, count + 1 end
  end
  parsed = newer
end

---@param path string Normalised.
---@param kind "map"|"tileset"|"template"|"project"
---@param user? Node What names the file.
---@return Node
function document.read(path, kind, user)
  local text, problem = program.read_file(path, map_files.read)
  if not text then errors.fail((user and user:place() or "g.CargarMapa") .. ": " .. problem) end
  ---@cast text string
  local known = parsed[path]
  if not known or known.text ~= text then
    local data, cause = parse(text)
    if not data then errors.fail(("%s: %s"):format(path, cause)) end
    known = { text = text, data = data --[[@as table]] }
  end
  if program.on_read then remember(path, known) end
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
  if node:get("embeddedimage") or node:text("image"):find("^data:") then
    node:fail("an image embedded in the file is not supported")
  end
  local path = node:file("image")
  if not path then return nil, 0, 0 end
  if program.on_read then program.on_read(path) end
  local bitmap, width, height = tile_import.load_tile_image(path, node:color("transparentcolor"))
  if not bitmap then node:fail("%s", width) end
  return bitmap, width, height
end

return document
