-- Finds the game that a path names, and mounts its files.
local disk = require "enginejs.shared.native.disk"
local process = require "enginejs.host.native.process"
local vfs = require "enginejs.shared.native.vfs"

---@class Location
---@field root string The folder or archive.
---@field main string The script to run, from the root.
---@field path string The script as `arg[0]` names it.
---@field fingerprint string? Of the root, once it is mounted.
---@field packed boolean Whether the root is an archive.

local location = {}

---@param path string
---@return boolean
local function is_archive(path)
  local file <close> = io.open(path, "rb")
  local magic = file and file:read(4)
  return magic == "PK\3\4" or magic == "\127ELF" or path:lower():match("%.zip$") ~= nil
end

---@param path string
---@return Location
local function find(path)
  local kind = disk.path_kind(path)
  if kind == "folder" then
    return { root = path, main = "main.lua", path = path:gsub("/*$", "/main.lua", 1), packed = false }
  elseif kind == "file" and is_archive(path) then
    return { root = path, main = "main.lua", path = path, packed = true }
  end
  local folder, name = path:match("^(.*/)([^/]*)$")
  return { root = folder or ".", main = name or path, path = path, packed = false }
end

---Ends the process if there is no such game.
---@param path string A script, a folder with a main.lua, or an archive with one.
---@return Location
function location.mount(path)
  local found = find(path)
  local mounted, problem = process.mount(found.root)
  if mounted then
    local source
    source, problem = vfs.read(found.main)
    found.fingerprint = disk.fingerprint(found.root)
    if source then return found end
  end
  error({ status = 1, message = ("cannot run %s: %s"):format(found.path, problem) })
end

---Goes on with the game's own folder if that has been renamed while it runs, and not with what has taken its path.
---@param found Location
function location.follow(found)
  local origin = vfs.origin()
  if not found.fingerprint or disk.fingerprint(origin) == found.fingerprint then return end
  local path = disk.fingerprint(".") == found.fingerprint and disk.real_path(".")
    or require("enginejs.shared.save_migration").neighbours(origin)[found.fingerprint]
  if not path or found.packed or not process.mount(path) then return end
  io.stderr:write(("enginejs: the game's folder is now %s; start it again there to have edits noticed\n"):format(path))
end

return location
