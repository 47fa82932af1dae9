-- Reads scripts, maps and data from the game's folder. They are not recorded: code that runs again gets them as
-- they are now, which is how an edit shows. But a file that it has itself just written comes from the overlay.
local native = require "enginejs.native"
local outside = require "enginejs.outside"

local game_files = {}

---@param path string From the game's folder.
---@return MemoryFile|false|nil
local function in_overlay(path)
  local overlay = outside.overlay()
  return overlay and overlay:find(path:match("^/") and path or native.game_origin() .. "/" .. path)
end

---@param path string
---@param read? fun(path: string): string?, string? In place of native.read_file.
---@return string? bytes
---@return string? problem
function game_files.read(path, read)
  local memory = in_overlay(path)
  if memory then return memory:contents() end
  if memory == false then return nil, ("cannot read '%s': there is no such file"):format(path) end
  return (read or native.read_file)(path)
end

---@param path string
---@return boolean
function game_files.exists(path)
  local memory = in_overlay(path)
  if memory == nil then return native.file_exists(path) end
  return memory ~= false
end

return game_files
