-- A game with no game.id may turn up where another was last seen. It is either that game again, as after a fresh
-- checkout or a new release of its ZIP file, or a different one that took a vacated path. This tells which.
local disk = require "enginejs.shared.native.disk"
local hashing = require "enginejs.shared.native.hashing"
local vfs = require "enginejs.shared.native.vfs"

---A game that was last seen at the path.
---@class Predecessor
---@field id string
---@field folder string Of its saves.
---@field fingerprint string Of its own folder or archive.
---@field summary string? Earlier releases kept none.

local save_migration = {}

local LINE_LIMIT, SCRIPT_LIMIT = 200, 50

---@param main string
---@return string summary A checksum of each of the first different lines of that script, and of those that it
---requires by name. The main script's come first, and their size before them.
function save_migration.summarise(main)
  local scripts, seen, parts = { main }, {}, {}
  for index, path in ipairs(scripts) do
    local source, sums = (vfs.read(path) or ""):gsub("^\239\187\191", ""), {}
    for line in source:gmatch("%S[^\r\n]*") do
      if not seen[line] then seen[line], sums[#sums + 1] = true, string.pack("<I4", hashing.checksum(line)) end
      if #sums == LINE_LIMIT then break end
    end
    parts[index] = index == 1 and string.pack("<s4", table.concat(sums)) or table.concat(sums)
    for name in source:gmatch("require%s*%(?%s*[\"']([%w_./-]+)") do
      local module = name:gsub("%.", "/") .. ".lua"
      if not seen[module] and #scripts < SCRIPT_LIMIT and vfs.exists(module) then
        seen[module], scripts[#scripts + 1] = true, module
      end
    end
  end
  return table.concat(parts)
end

---@param old string
---@param new string
---@return boolean
local function keeps_most_lines(old, new)
  local present, kept = {}, 0
  for sum in new:gmatch("....") do present[sum] = true end
  for sum in old:gmatch("....") do kept = kept + (present[sum] and 1 or 0) end
  return kept * 2 > #old // 4
end

---@param old string
---@param new string
---@return boolean
local function is_same_game(old, new)
  local is_whole, main = pcall(string.unpack, "<s4", old)
  return is_whole and keeps_most_lines(main, new) and keeps_most_lines(old:sub(5), new)
end

---@param origin string
---@return table<string, string> paths Of all that lies beside it, by fingerprint.
function save_migration.neighbours(origin)
  local folder, found = origin:match("^(.*)/"), {}
  for _, name in ipairs(disk.list(folder .. "/") or {}) do
    found[disk.fingerprint(folder .. "/" .. name) or origin] = folder .. "/" .. name
  end
  return found
end

---A predecessor is the same game if it has not just been renamed, and most lines of its scripts are still there.
---Where saves are left behind for no game that can be seen, it says how to take them.
---@param predecessors Predecessor[]
---@param origin string
---@param summary string
---@return Predecessor?
function save_migration.choose(predecessors, origin, summary)
  local renamed, unlike = predecessors[1] and save_migration.neighbours(origin), nil
  for _, predecessor in ipairs(predecessors) do
    if not renamed[predecessor.fingerprint] then
      if not predecessor.summary or is_same_game(predecessor.summary, summary) then return predecessor end
      unlike = predecessor
    end
  end
  if not unlike then return nil end
  io.stderr:write(("enginejs: the saves in %s are those of another game that was at this path. If it is this one, "
    .. "put the word %s in its game.id\n"):format(unlike.folder, unlike.id))
end

---@param from string A folder of saves.
---@param to string
---@return boolean?
---@return string? problem
function save_migration.copy_saves(from, to)
  local names, problem = disk.list(from)
  local done = names and true
  if done then done, problem = disk.make_folders(to) end
  for _, name in ipairs(names or {}) do
    local source, target = from .. "/" .. name, to .. "/" .. name
    if done and disk.path_kind(source) == "folder" then
      done, problem = save_migration.copy_saves(source, target)
    elseif done and name:match("%.save$") then
      local bytes
      bytes, problem = disk.read(source)
      done = bytes and true
      if bytes then done, problem = disk.write(target, { bytes }) end
    end
  end
  return done, problem
end

return save_migration
