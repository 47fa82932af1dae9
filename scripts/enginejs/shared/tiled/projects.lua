-- Where the Tiled project that defines a map's classes is looked for.
local disk = require "enginejs.shared.native.disk"

local projects = {}

---The map's folder, those above it that its path names, and last the game's.
---@param path string The map's, simplified.
---@return string[] folders Each is empty, or ends in a slash.
local function folders_above(path)
  local folders, folder = {}, path:match("^.*/")
  while folder do
    folders[#folders + 1] = folder
    local above = not disk.is_absolute(folder) and folder:match("^(.*/).")
    folder = above and not ("/" .. above):find("/%.%./$") and above or nil
  end
  folders[#folders + 1] = ""
  return folders
end

---@param path string The map's, from the game's folder and simplified.
---@param list fun(folder: string): string[]? Gives a folder's names, sorted.
---@return string? path The nearest project's.
function projects.find(path, list)
  for _, folder in ipairs(folders_above(path)) do
    for _, name in ipairs(list(folder) or {}) do
      if name:find("^[^.].*%.tiled%-project$") then return folder .. name end
    end
  end
end

return projects
