-- Reads scripts, maps and data from the game's folder. They are not recorded: code that runs again gets them as
-- they are now, which is how an edit shows. A file that the game itself changes is the exception.
local disk = require "enginejs.shared.native.disk"
local hashing = require "enginejs.shared.native.hashing"
local originals = require "enginejs.game.outside.originals"
local outside = require "enginejs.game.outside"
local paths = require "enginejs.game.outside.paths"
local simulation = require "enginejs.game.native.simulation"
local vfs = require "enginejs.shared.native.vfs"
local watcher = require "enginejs.shared.native.watcher"

local game_files = {}

---The checksum of each file as it was first read, until the game changes it; false if it was missing.
---@type table<string, integer|false>
local checksums = {}

---By absolute path: see `note_edited_code`.
---@type table<string, string>
local edited_code = {}

---@param path string From the game's folder.
---@return string
local function absolute(path)
  return disk.simplify_path(disk.is_absolute(path) and disk.respell(path) or vfs.origin() .. "/" .. path)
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
  local name = vfs.normalize(path)
  if not outside.is_repeating() then
    originals.before_change(path)
    watcher.note_own_write(name)
  end
  if checksums[path] == nil or simulation.is_dry_run() then return end
  outside.ask({ subject = ('the file "%s"\nas it was loaded'):format(name), perform = outside.identity,
    is_private = true }, checksums[path])
  checksums[path] = nil
end

---@param path string From the game's folder.
---@return boolean is_edit Whether someone else has changed it, and not the game itself.
function game_files.after_save(path)
  local is_edit = not watcher.take_own_write(path)
  if is_edit then originals.after_edit(absolute(path)) end
  return is_edit
end

---A file that the game has read through `io` and given to `load` is code all the same. Once it has been edited, code
---that runs again must get it as it is now, and not as it was recorded.
---@param path string From the game's folder.
function game_files.note_edited_code(path)
  edited_code[absolute(path)] = path
end

---@return table<string, string> paths Those that `note_edited_code` has been given, as the values.
function game_files.all_edited_code()
  return edited_code
end

---@param path string From the working directory.
---@return string? path From the game's folder, if it is such a file.
function game_files.edited_code(path)
  return next(edited_code) and edited_code[paths.absolute(path)]
end

---@param path string
---@return boolean
function game_files.exists(path)
  local memory = in_overlay(path)
  if memory == nil then return vfs.exists(path) end
  return memory ~= false
end

return game_files
