-- Finds the game that a path names, and mounts its files.
local disk = require "enginejs.shared.native.disk"
local process = require "enginejs.host.native.process"
local vfs = require "enginejs.shared.native.vfs"

---@class Location
---@field root string The folder or archive.
---@field main string The script to run, from the root.
---@field path string The script as `arg[0]` names it.
---@field origin string? The root's absolute path, as the user last knew it.
---@field packed boolean Whether the root is an archive.

local location = { ICON = "icon.png" }

---@param path string
---@return boolean
local function is_archive(path)
  local file <close> = io.open(path, "rb")
  local start = file and file:read(64) or ""
  -- A script may begin with the two letters of a Windows program, but has no zero byte.
  local is_program = start:find("^\127ELF") or start:find("^MZ.*\0")
  return (is_program or start:find("^PK\3\4") or path:lower():find("%.zip$")) ~= nil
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
  local found = find(disk.respell(path))
  local mounted, problem = process.mount(found.root)
  if mounted then
    local source
    source, problem = vfs.read(found.main)
    found.origin = vfs.origin()
    if source then return found end
  end
  error({ status = 1, message = ("cannot run %s: %s"):format(found.path, problem) })
end

---@return string? path Of the mounted game's icon, if it has one.
function location.icon()
  return vfs.exists(location.ICON) and location.ICON or nil
end

---The game's files follow its folder when that, or one above it, is renamed. This tells the user where to.
---@param found Location
function location.follow(found)
  local origin = vfs.origin()
  if origin == found.origin then return end
  found.origin = origin
  io.stderr:write("enginejs: the game's folder is now ", origin, "\n")
end

return location
