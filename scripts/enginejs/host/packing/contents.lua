-- Chooses the files that a packed game holds.
local backups = require "enginejs.host.packing.backups"
local disk = require "enginejs.shared.native.disk"
local identity = require "enginejs.shared.identity"
local job = require "enginejs.host.packing.job"
local location = require "enginejs.host.location"
local misnamed = require "enginejs.host.packing.misnamed"
local projects = require "enginejs.shared.tiled.projects"
local references = require "enginejs.host.packing.references"
local signatures = require "enginejs.host.packing.signatures"

local contents = {}

local PATH_LIMIT = 4096

---@param words string
---@return table<string, boolean>
local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local DOCUMENTS = set_of "tmx tsx tx tmj tsj tj json xml tiled-project"
local MEDIA = set_of [[png jpg jpeg jfif gif bmp webp wav ogg oga opus mp3 flac aif aiff aifc au caf w64
  mod xm s3m it ttf otf ttc tmx tsx tx tmj tsj tj glsl frag]]

---The folders that go with the engine's program.
local ENGINE_FOLDERS = set_of "licences runtimes"

---The reasons to leave a file out that give way when the game names it.
local BACKUP, LINK_OUT, ENGINE_FOLDER = "backup", "link out of the folder", "the engine's folder"

---@param path string
---@return string
local function extension(path)
  return (path:match("%.([%w-]+)$") or ""):lower()
end

---@param folder string
---@return boolean
local function holds_engine(folder)
  for _, name in ipairs(job.list(folder)) do
    local path = folder .. "/" .. name
    if disk.path_kind(path) == "file" and not signatures.is_packed_file(path) and signatures.is_engine(path) then
      return true
    end
  end
  return false
end

---@param folder string
---@param path string
---@return boolean
local function lies_within(folder, path)
  return (path .. "/"):find(folder:gsub("/$", "") .. "/", 1, true) == 1
end

---@param path string From the game's folder.
---@param disk_path string
---@return string? reason
local function reason_to_leave_out(path, disk_path)
  local name, kind = path:match("[^/]*$"), disk.path_kind(disk_path)
  if name:find("^%.") then return "hidden" end
  if path == "spec" or name:find("_spec%.lua$") then return "spec" end
  if name:find("%.d%.lua$") then return "editor's file" end
  if kind ~= "file" and kind ~= "folder" then return "not a file" end
  local is_packed = kind == "file" and signatures.is_packed_file or signatures.is_packed_folder
  if is_packed(disk_path) then return "packed game" end
  if kind == "file" and signatures.is_replay(disk_path) then return "replay" end
  if kind == "file" and signatures.is_engine(disk_path) then return "the engine" end
  if kind == "folder" and ENGINE_FOLDERS[name] and holds_engine(disk_path:match("^(.*)/")) then return ENGINE_FOLDER end
  return backups.is_backup(disk_path) and BACKUP or nil
end

---@class Omission
---@field path string
---@field reason string
---@field above string[] The real paths of the folders that hold it.

---Paths start at the game's folder.
---@class PackList
---@field root string The game's folder, absolute.
---@field taken string[]
---@field left_out string[] Lines for the user.
---@field omissions Omission[]
---@field mentions Mention[] Each string that may be a path.
---@field named table<string, string> Who names each path inside the folder, or a path through it.
---@field named_folders table<string, boolean> Those in which the game may compute a file's name.
---@field outside table<string, boolean> The paths outside the folder that have been taken, or refused.

---@type fun(found: PackList, path: string, above: string[])
local take

---@param found PackList
---@param path string
---@param above string[]
local function consider(found, path, above)
  local disk_path = found.root .. "/" .. path
  local real, reason = disk.real_path(disk_path) or disk_path, reason_to_leave_out(path, disk_path)
  for _, folder in ipairs(above) do
    if lies_within(real, folder) then reason = "link to a folder above" end
  end
  if not reason and not lies_within(found.root, real) and not lies_within(above[#above], real) then
    reason = LINK_OUT
  end
  if not reason then return take(found, path, above) end
  found.omissions[#found.omissions + 1] = { path = path, reason = reason, above = above }
end

function take(found, path, above)
  local disk_path = found.root .. "/" .. path
  if disk.path_kind(disk_path) == "file" then
    found.taken[#found.taken + 1] = path
    return
  end
  above = { table.unpack(above) }
  above[#above + 1] = disk.real_path(disk_path)
  for _, name in ipairs(job.list(disk_path)) do consider(found, path == "" and name or path .. "/" .. name, above) end
end

---@param found PackList
---@param path string Inside the game's folder.
---@param namer string
local function note_inside(found, path, namer)
  local folder = path:match("^(.*)/")
  found.named_folders[path] = true
  if folder and not disk.path_kind(found.root .. "/" .. path) then found.named_folders[folder] = true end
  while path and not found.named[path] do found.named[path], path = namer, path:match("^(.*)/") end
end

---@param disk_path string
---@return boolean
local function is_media(disk_path)
  if disk.path_kind(disk_path) ~= "file" then return false end
  local ending = extension(disk_path)
  return MEDIA[ending] or DOCUMENTS[ending] and references.in_document(job.read(disk_path)) ~= nil or false
end

---Games share media through paths such as "../assets/ball.png" and "../assets/". Nothing else is taken from outside.
---@param found PackList
---@param path string Outside the game's folder.
---@param namer string
local function take_outside(found, path, namer)
  if found.outside[path] or path:match("[^/]*$") == ".." then return end
  found.outside[path] = true
  local disk_path = found.root .. "/" .. path
  local kind = disk.path_kind(disk_path)
  if kind == "folder" then
    for _, name in ipairs(disk.list(disk_path) or {}) do
      local entry, disk_entry = path .. "/" .. name, disk_path .. "/" .. name
      if not reason_to_leave_out(entry, disk_entry) and is_media(disk_entry) then take_outside(found, entry, namer) end
    end
  elseif is_media(disk_path) then
    found.taken[#found.taken + 1] = path
  elseif kind then
    table.insert(found.left_out, ("what %s names outside the folder (no image, sound, font or map)"):format(namer))
  end
end

---@param found PackList
---@param file string One that is taken.
local function follow_references(found, file)
  local is_script = extension(file) == "lua"
  if not is_script and not DOCUMENTS[extension(file)] then return end
  local find = is_script and references.in_script or references.in_document
  local base = not is_script and file:match("^.*/") or ""
  local named_in_file, is_map = find(job.read(found.root .. "/" .. file))
  local project = is_map and file:find("^%.%./")
    and projects.find(file, function(folder) return (disk.list(found.root .. "/" .. folder)) end)
  if project and project:find("^%.%./") then take_outside(found, project, file) end
  for _, reference in ipairs(named_in_file or {}) do
    local text, namer = reference.text, reference.line and file .. ":" .. reference.line or file
    local path = #text < PATH_LIMIT and text:find("^[^\0]+$") and disk.simplify_path(base .. text)
    if path then
      local named = reference.is_required and text:gsub("%.", "/") .. ".lua" or path
      table.insert(found.mentions, { text = text, path = named, namer = namer,
        is_asset = MEDIA[extension(named)] or extension(named) == "lua" })
    end
    if path and not misnamed.is_absolute(text) then
      if path:find("^%.%./") then take_outside(found, path, namer) else note_inside(found, path, namer) end
      if is_script and text:find("^[^./][^/]*$") then note_inside(found, text:gsub("%.", "/") .. ".lua", namer) end
    end
  end
end

---@param found PackList
---@param omission Omission
---@return boolean
local function is_wanted(found, omission)
  local path, reason = omission.path, omission.reason
  if found.named[path] then return reason == BACKUP or reason == LINK_OUT or reason == ENGINE_FOLDER end
  -- A script that names a folder may add a file's name to it as it runs.
  local may_be_meant = reason == LINK_OUT and disk.path_kind(found.root .. "/" .. path) == "file"
  for slash in path:gmatch("()/") do
    if may_be_meant and found.named_folders[path:sub(1, slash - 1)] then return true end
  end
  return false
end

---@param root string The game's folder, absolute.
---@return PackList
function contents.choose(root)
  local found = { root = root, taken = {}, left_out = {}, omissions = {}, named_folders = {}, outside = {},
    mentions = { { text = location.ICON, path = location.ICON, namer = "the engine", is_asset = true } },
    named = { ["main.lua"] = "the engine", [identity.FILE] = "the engine" } }
  take(found, "", {})
  local followed = 0
  repeat -- Each file that is taken may name more.
    while followed < #found.taken do
      followed = followed + 1
      follow_references(found, found.taken[followed])
    end
    local omissions, settled = found.omissions, true
    found.omissions = {}
    for _, omission in ipairs(omissions) do
      if is_wanted(found, omission) then
        settled = false
        take(found, omission.path, omission.above)
      else
        found.omissions[#found.omissions + 1] = omission
      end
    end
  until settled
  for _, omission in ipairs(found.omissions) do
    local namer = found.named[omission.path]
    found.left_out[#found.left_out + 1] = ("%s (%s%s)"):format(omission.path, omission.reason,
      namer and ", though " .. namer .. " names it" or "")
  end
  return found
end

---@param path string
---@return string name In the archive, where nothing may lie above the root.
function contents.archive_name(path)
  return (path:gsub("%f[^/\0]%.%./", "^^/"))
end

return contents
