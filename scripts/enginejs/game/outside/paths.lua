-- Where the files that a game names through `io` and `os` lie.
local disk = require "enginejs.shared.native.disk"
local vfs = require "enginejs.shared.native.vfs"

local paths = {}

---What os.tmpname has given. Such a file holds only what the game and its commands put there.
---@type table<string, boolean>
paths.temporary = {}

---@param path string From the working directory.
---@return string
function paths.absolute(path)
  path = disk.respell(path)
  return disk.simplify_path(disk.is_absolute(path) and path or (disk.real_path(".") or "") .. "/" .. path)
end

---Whether a path leads out of the game's folder, through links too. The file need not exist.
---@param path string
---@return boolean
function paths.is_private(path)
  if paths.temporary[path] then return false end
  local real, folder = disk.real_path(path), nil
  while not real do
    folder = (folder or paths.absolute(path)):match("^(.*/).")
    if not folder then return true end
    real = disk.real_path(folder)
  end
  local root = vfs.origin():gsub("/?$", "/", 1)
  return (real .. "/"):sub(1, #root) ~= root
end

return paths
