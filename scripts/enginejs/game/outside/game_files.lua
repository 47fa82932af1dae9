-- Reads scripts, maps and data from the game's folder. They are not recorded: code that runs again gets them as
-- they are now, which is how an edit shows. A file that the game itself changes is the exception.
local disk = require "enginejs.shared.native.disk"
local hashing = require "enginejs.shared.native.hashing"
local originals = require "enginejs.game.outside.originals"
local outside = require "enginejs.game.outside"
local simulation = require "enginejs.game.native.simulation"
local vfs = require "enginejs.shared.native.vfs"

local game_files = {}

---The checksum of each file as it was first read, until the game changes it; false if it was missing.
---@type table<string, integer|false>
local checksums = {}

---@param path string From the game's folder.
---@return string
local function absolute(path)
  return disk.simplify_path(path:match("^/") and path or vfs.origin() .. "/" .. path)
end

---A reload is there to show what has been saved, also by the game, so it gets no original.
---@param path string From the game's folder.
---@return MemoryFile|false|nil
local function in_overlay(path)
  local overlay = outside.overlay()
  return overlay and overlay:find(absolute(path), simulation.is_dry_run())
end

---@param path string
---@param read? fun(path: string): string?, string? In place of vfs.read.
---@return string? bytes
---@return string? problem
function game_files.read(path, read)
  local memory, bytes, problem = in_overlay(path), nil, nil
  if memory == nil then
    bytes, problem = (read or vfs.read)(path)
  elseif memory then
    bytes = memory:contents()
  else
    problem = ("cannot read '%s': there is no such file"):format(path)
  end
  if outside.game.recorder and checksums[absolute(path)] == nil then
    checksums[absolute(path)] = bytes and hashing.checksum(bytes) or false
  end
  return bytes, problem
end

---Call it before the game changes a file. If it has read that as one of its own, then the file is its data and not
---its code, and a replay that read something else must say so.
---@param path string Absolute.
function game_files.before_change(path)
  if not outside.is_repeating() then originals.before_change(path) end
  if checksums[path] == nil or simulation.is_dry_run() then return end
  local name = vfs.normalize(path)
  outside.ask({ subject = ('the file "%s"\nas it was loaded'):format(name), perform = outside.identity,
    is_private = true }, checksums[path])
  checksums[path] = nil
end

---@param path string From the game's folder.
function game_files.after_save(path)
  originals.after_save(absolute(path))
end

---@param path string
---@return boolean
function game_files.exists(path)
  local memory = in_overlay(path)
  if memory == nil then return vfs.exists(path) end
  return memory ~= false
end

return game_files
