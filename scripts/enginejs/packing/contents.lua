-- Chooses the files that a packed game holds.
local job = require "enginejs.packing.job"
local marks = require "enginejs.packing.marks"
local native = require "enginejs.native"

local contents = {}

local REPLAY_SIGNATURE = "enginejs replay\n"

---@param words string
---@return table<string, boolean>
local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local NAMES_OTHERS = set_of "lua tmx tsx tx tmj tsj tj json"
local MEDIA = set_of "png jpg jpeg gif bmp webp wav ogg mp3 flac ttf otf tmx tsx tx tmj tsj tj"

---@param path string
---@return string
local function extension(path)
  return (path:match("%.(%w+)$") or ""):lower()
end

---@param disk_path string
---@return boolean
local function is_replay(disk_path)
  local file <close> = io.open(disk_path, "rb")
  return file ~= nil and file:read(#REPLAY_SIGNATURE) == REPLAY_SIGNATURE
end

---@param path string From the game's folder.
---@param disk_path string
---@return string? reason
local function reason_to_leave_out(path, disk_path)
  local name, kind = path:match("[^/]*$"), native.path_kind(disk_path)
  if name:find("^%.") then return "hidden" end
  if path == "spec" or name:find("_spec%.lua$") then return "spec" end
  if name:find("%.d%.lua$") or name:find("~$") or name:find("^#.*#$") then return "editor's file" end
  if kind == "folder" then return marks.is_bundle(disk_path) and "packed game" or nil end
  if kind ~= "file" then return "not a file" end
  if marks.is_packed_game(disk_path) then return "packed game" end
  return is_replay(disk_path) and "replay" or nil
end

---@class PackList
---@field root string The game's folder, absolute.
---@field taken string[] Paths from there.
---@field left_out string[] Paths, each with its reason.

---@param found PackList
---@param folder string From the game's folder: "" or a path that ends in "/".
---@param entered table<string, boolean> The folders that hold this one, which a link may lead back to.
local function walk(found, folder, entered)
  for _, name in ipairs(job.list(found.root .. "/" .. folder)) do
    local path = folder .. name
    local disk_path = found.root .. "/" .. path
    local real = native.real_path(disk_path) or disk_path
    local reason = entered[real] and "link to a folder above" or reason_to_leave_out(path, disk_path)
    if reason then
      found.left_out[#found.left_out + 1] = ("%s (%s)"):format(path, reason)
    elseif native.path_kind(disk_path) == "folder" then
      entered[real] = true
      walk(found, path .. "/", entered)
      entered[real] = nil
    else
      found.taken[#found.taken + 1] = path
    end
  end
end

---What the quoted strings in a script or a map would name outside the game's folder, if they were paths.
---@param root string
---@param path string
---@return string[]
local function named_outside(root, path)
  local named = {}
  if not NAMES_OTHERS[extension(path)] then return named end
  local base = extension(path) ~= "lua" and path:match("^.*/") or ""
  for quoted in job.read(root .. "/" .. path):gmatch("[\"']([^\"'\n\0]*)") do
    local normal = quoted:find("[./]") and #quoted < 4096 and native.simplify_path(base .. quoted:gsub("\\/", "/"))
    if normal and normal:find("^%.%./") then named[#named + 1] = normal end
  end
  return named
end

---@param root string
---@param path string Outside the game's folder.
---@return string[] paths The file if it is media; the media directly in it if it is a folder.
local function media_at(root, path)
  local candidates = { path }
  if path:match("[^/]*$") ~= ".." and native.path_kind(root .. "/" .. path) == "folder" then
    for index, name in ipairs(native.list_disk(root .. "/" .. path) or {}) do
      candidates[index] = path .. "/" .. name
    end
  end
  local media = {}
  for _, candidate in ipairs(candidates) do
    local disk_path = root .. "/" .. candidate
    if MEDIA[extension(candidate)] and not reason_to_leave_out(candidate, disk_path)
      and native.path_kind(disk_path) == "file" then
      media[#media + 1] = candidate
    end
  end
  return media
end

---Games share media through paths such as "../assets/ball.png". Nothing else is taken from outside.
---@param found PackList
local function add_shared_media(found)
  local seen = {}
  for _, path in ipairs(found.taken) do
    for _, named in ipairs(named_outside(found.root, path)) do
      for _, media in ipairs(not seen[named] and media_at(found.root, named) or {}) do
        if not seen[media] then found.taken[#found.taken + 1] = media end
        seen[media] = true
      end
      seen[named] = true
    end
  end
end

---@param root string The game's folder, absolute.
---@return PackList
function contents.choose(root)
  local found = { root = root, taken = {}, left_out = {} }
  walk(found, "", { [root] = true })
  add_shared_media(found)
  return found
end

---@param path string
---@return string name In the archive, where nothing may lie above the root.
function contents.archive_name(path)
  return (path:gsub("%f[^/\0]%.%./", "^^/"))
end

return contents
