-- What files held before the game first changed them. Code that runs again may read a file with no recorded answer:
-- an edit may have added the read, and scripts, maps and g.LeerArchivo are never recorded. It must then find the file
-- as it was at that time, and not what the game went on to write there.
local disk = require "enginejs.shared.native.disk"

---By absolute path; false where there was no file.
---@alias Originals table<string, string|false>

local originals = {}

local FILE_LIMIT, SIZE_LIMIT = 4 << 20, 32 << 20

---Each set that is being kept, with its size.
---@type table<Originals, integer>
local sets = setmetatable({}, { __mode = "k" })

---The files that the game has changed since the watcher last reported them.
---@type table<string, boolean>
local changed = {}

---Keeps, from now on and for as long as the result is held, each file that the game is about to change.
---@param kept? Originals Those of the time before.
---@return Originals
function originals.keep(kept)
  local set, size = kept or {}, 0
  for path, bytes in next, set do size = size + #path + #(bytes or "") end
  sets[set] = size
  return set
end

---@param path string Absolute.
---@return string|false|nil bytes False if there is no such file; nil if it is no ordinary file, or too large.
function originals.read(path)
  local kind = disk.path_kind(path)
  if not kind then return false end
  return kind == "file" and disk.read(path, FILE_LIMIT) or nil
end

---@param path string Absolute.
function originals.before_change(path)
  local bytes, is_read = nil, false
  for set, size in next, sets do
    if set[path] == nil and size < SIZE_LIMIT then
      if not is_read then bytes, is_read = originals.read(path), true end
      set[path], sets[set] = bytes, size + #path + #(bytes or "")
    end
    if set[path] ~= nil then changed[path] = true end
  end
end

---The watcher has seen the file change. If the game did not do that, the user has edited it, and the edit stands.
---@param path string Absolute.
function originals.after_save(path)
  for set in next, changed[path] and {} or sets do set[path] = nil end
  changed[path] = nil
end

return originals
