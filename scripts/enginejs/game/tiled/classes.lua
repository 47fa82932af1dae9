-- The classes of the map's Tiled project, which give members their types and defaults.
local projects = require "enginejs.shared.tiled.projects"
local vfs = require "enginejs.shared.native.vfs"

---@class TiledClass
---@field members Node[]
---@field by_name table<string, Node>

local classes = {}

---@param import Import
---@return table<string, TiledClass> found By a use, a space and a name.
local function read_project(import)
  local found, path = {}, projects.find(import.path, vfs.list)
  local project = path and import.read(vfs.normalize(path), "project", import.map)
  for _, node in ipairs(project and project:list("propertyTypes", "type") or {}) do
    if node:text("type") == "class" then
      local class, uses = { members = node:list("members", "member"), by_name = {} }, node:get("useAs")
      for _, member in ipairs(class.members) do class.by_name[member:text("name")] = member end
      for _, use in ipairs(type(uses) == "table" and uses or { "property" }) do
        local key = tostring(use) .. " " .. node:text("name")
        found[key] = found[key] or class
      end
    end
  end
  return found
end

---The project is only read for a map that names a class.
---@param import Import
---@param name string
---@param use "property"|"map"|"layer"|"object"|"tile"|"tileset"
---@return TiledClass?
function classes.find(import, name, use)
  if name == "" then return nil end
  import.classes = import.classes or read_project(import)
  return import.classes[use .. " " .. name]
end

return classes
