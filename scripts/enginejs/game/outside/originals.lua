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

---Keeps, from now on and for as long as the result is held, each file that the game is about to change.
---@return Originals
function originals.keep()
  local set = {}
  sets[set] = 0
  return set
end

---@param set Originals One that is being kept.
---@param other Originals What it is to hold from now on.
function originals.replace(set, other)
  local size = 0
  for path in next, set do
    if other[path] == nil then set[path] = nil end
  end
  for path, bytes in next, other do
    if set[path] ~= bytes then set[path] = bytes end -- The old string is the one that checkpoints share.
    size = size + #path + #(bytes or "")
  end
  sets[set] = size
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
  end
end

---The user has edited the file, and the edit stands.
---@param path string Absolute.
function originals.after_edit(path)
  for set in next, sets do set[path] = nil end
end

return originals
