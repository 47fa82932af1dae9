-- Finds the game that a path names, and mounts its files.
local disk = require "enginejs.shared.native.disk"
local process = require "enginejs.host.native.process"
local signatures = require "enginejs.host.packing.signatures"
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
  return (signatures.begins_program(start) or start:find("^PK\3\4") or path:lower():find("%.zip$")) ~= nil
end

---@param path string
---@return Location
local function find(path)
  local kind = disk.path_kind(path)
  if kind == "folder" then
    local game = not disk.path_kind(path .. "/main.lua") and signatures.game_in(path)
    if game then return find(game) end
    return { root = path, main = "main.lua", path = path:gsub("/*$", "/main.lua", 1), packed = false }
  elseif kind == "file" and is_archive(path) then
    return { root = path, main = "main.lua", path = path, packed = true }
  end
  local folder, name = path:match("^(.*/)([^/]*)$")
  return { root = folder or ".", main = name or path, path = path, packed = false }
end

---@param path string
---@return string? problem If it is a file that the engine has written, but no game.
local function mistake_in(path)
  if signatures.is_zipped_folder(path) then
    local game = process.mount(path) and vfs.exists("game.zip") and "game.zip" or "program"
    return ("it is a zipped release; unzip it, and give the %s that is in it"):format(game)
  elseif disk.path_kind(path) == "file" and signatures.is_replay(path) then
    return ("it is a replay; give its game, and --replay %s"):format(path)
  end
end

---Ends the process if there is no such game.
---@param path string A script, a folder with a main.lua, an archive with one, or a folder that `pack` has made.
---@return Location
function location.mount(path)
  local found = find(disk.respell(path))
  local mounted, problem = false, mistake_in(found.path)
  if not problem then mounted, problem = process.mount(found.root) end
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
