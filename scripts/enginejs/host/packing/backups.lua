-- Recognises the copies and scratch files that editors, merge tools and file managers leave beside a file.
local disk = require "enginejs.shared.native.disk"

local backups = {}

---For a name in lower case.
local PATTERNS = {
  -- Many programs.
  "~$", "%.bak%d*$", "%.bak[._-]", "%.b[ac]?ku?p?$", "%.backup%d*$", "%.old%d*$", "%.te?mp$", "%.autosave$",
  "%.backup[._-]", "%..+%.old[._-]", "%..+[_-]bak$", "%..+[_-]backup$", "%..+[_-]old$", "%..+[_-]orig$",
  -- Emacs, Vim, nano, Kate, Chromium's editors, JetBrains' editors, office suites, Krita and Blender.
  "^#.*#$", "%.sw[l-p]$", "%..+%.sw%a$", "%..+%.save$", "%.save%.%d+$", "%.kate%-swp$", "%.crswap$",
  "___jb_%a+___$", "^~%$", "%-autosave%.kra$", "%.blend%d+$",
  -- patch, Git, Subversion and Bazaar.
  "%.orig%d*$", "%.orig[._-]", "%.rej$", "%..+~[^.]*$", "%..+%.mine$", "%..+%.r%d+$", "%..+%.working$",
  "%..+%.base$", "%..+%.this$", "%..+%.other$",
  -- Syncthing, Dropbox and Nextcloud.
  "%.sync%-conflict%-%d", "conflicted copy",
  -- Previews of a folder's pictures, and Tiled's list of recent files.
  "^thumbs%.db$", "^desktop%.ini$", "^__macosx$", "%.tiled%-session$",
}

local MERGE_SIDES = { backup = true, base = true, ["local"] = true, remote = true }

---git mergetool copies main.lua to main_BASE_1234.lua. As tile_base_128.png may be a picture, a name in another
---case counts only beside its original.
---@param folder string Ends in "/".
---@param name string
---@return boolean
local function is_merge_copy(folder, name)
  local stem, side, ending = name:match("^(.+)[._](%a+)[._][1-9]%d%d+(.-)$")
  if not stem or not MERGE_SIDES[side:lower()] or not (ending == "" or ending:find("^%.")) then return false end
  return side == side:upper() or disk.path_kind(folder .. stem .. ending) ~= nil
end

---@param disk_path string
---@return boolean
function backups.is_backup(disk_path)
  local folder, name = disk_path:match("^(.*/)(.*)$")
  local lower = name:lower()
  for _, pattern in ipairs(PATTERNS) do
    if lower:find(pattern) then return true end
  end
  return is_merge_copy(folder, name)
end

return backups
