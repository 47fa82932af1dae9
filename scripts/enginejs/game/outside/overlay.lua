-- The files that code which runs again has written, renamed or removed, in memory. It reads them from here when no
-- answer was recorded, so that it finds what it wrote, though the disk has not changed. A live game that has
-- checkpoints keeps one too, as its mirror, since any of those may become code that runs again.
local originals = require "enginejs.game.outside.originals"
local paths = require "enginejs.game.outside.paths"

---@class Overlay
---@field private files table<string, MemoryFile|false> By absolute path; false for one that has been removed.
---@field private originals Originals What stands in for the disk, where the first run has changed that since.
---@field saves table<string, string|false> What `g.Guardar` has stored, by name; false for one that is deleted.
---@field room integer How many more bytes its files may hold.
local Overlay = { BLOCK = 4096 }
Overlay.__index = Overlay

local BLOCK, SIZE_LIMIT = Overlay.BLOCK, 32 << 20

---@class MemoryFile
---@field size integer
---@field is_lost boolean It outgrew the overlay's room, and its contents are unknown.
---@field overlay Overlay
---@field private blocks table<integer, string> From 0. What is missing within the size is zeros.
---@field private pending string[] Consecutive writes that are not yet in the blocks.
---@field private pending_start integer
---@field private pending_end integer
local MemoryFile = {}
MemoryFile.__index = MemoryFile

---@private
---@param index integer
---@return string
function MemoryFile:padded(index)
  local block = self.blocks[index] or ""
  return block .. ("\0"):rep(math.min(BLOCK, self.size - index * BLOCK) - #block)
end

---@private
function MemoryFile:settle()
  if not self.pending[1] then return end
  local bytes, start = table.concat(self.pending), self.pending_start
  for index = start // BLOCK, (self.pending_end - 1) // BLOCK do
    local block, offset = self:padded(index), start - index * BLOCK
    self.blocks[index] = block:sub(1, math.max(offset, 0)) .. bytes:sub(math.max(-offset, 0) + 1, BLOCK - offset)
      .. block:sub(offset + #bytes + 1)
  end
  self.pending, self.pending_start = {}, self.pending_end
end

---@param position integer
---@param bytes string
function MemoryFile:write(position, bytes)
  if self.is_lost or bytes == "" then return end
  local overlay = self.overlay
  if position - self.size > overlay.room - #bytes then
    overlay.room, self.size, self.is_lost, self.blocks, self.pending = overlay.room + self.size, 0, true, {}, {}
    return
  end
  if position ~= self.pending_end or #self.pending >= 1024 then
    self:settle()
    self.pending_start = position
  end
  local growth = math.max(position + #bytes - self.size, 0)
  self.pending[#self.pending + 1], self.pending_end = bytes, position + #bytes
  overlay.room, self.size = overlay.room - growth, self.size + growth
end

---@param index integer From 0.
---@return string? bytes Nil past the end.
function MemoryFile:block(index)
  if index * BLOCK >= self.size then return nil end
  self:settle()
  return self:padded(index)
end

---@return string
function MemoryFile:contents()
  local parts = {}
  for index = 0, (self.size - 1) // BLOCK do parts[index + 1] = self:block(index) end
  return table.concat(parts)
end

---@param kept? Originals
---@return Overlay
function Overlay.new(kept)
  return setmetatable({ files = {}, saves = {}, originals = kept or {}, room = SIZE_LIMIT }, Overlay)
end

---@param path string
---@param file MemoryFile|false
function Overlay:put(path, file)
  path = paths.absolute(path)
  local old = self.files[path]
  if old then self.room = self.room + old.size end
  self.files[path] = file
end

---@param path string? Nil for a file that has no name.
---@param bytes? string
---@return MemoryFile
function Overlay:create(path, bytes)
  local file = setmetatable({ size = 0, is_lost = false, overlay = self, blocks = {}, pending = {},
    pending_start = 0, pending_end = 0 }, MemoryFile)
  if path then self:put(path, file) end
  file:write(0, bytes or "")
  return file
end

---@param path string
---@param own_changes_alone? boolean Leave the originals aside.
---@return MemoryFile|false|nil file False if there is none; nil if only the disk can tell.
function Overlay:find(path, own_changes_alone)
  if not (next(self.files) or next(self.originals)) then return nil end
  path = paths.absolute(path)
  local file, original = self.files[path], self.originals[path]
  if file == nil and original ~= nil and not own_changes_alone then
    file = original and self:create(nil, original)
    if file then self.room = self.room + file.size end -- Originals have a limit of their own.
  end
  if file and file.is_lost then return nil end
  return file
end

---As `find`, for a file that is about to be changed: it is taken from the disk if need be.
---@param path string
---@param size? integer What the first run found it to have.
---@return MemoryFile
function Overlay:take(path, size)
  local own = self.files[paths.absolute(path)]
  if own then return own end
  local found = self:find(path)
  local bytes = found and found:contents() or found == nil and originals.read(paths.absolute(path))
  local file = self:create(path, bytes and bytes:sub(1, size) or nil)
  file.is_lost = file.is_lost or bytes == nil or size ~= nil and file.size < size
  return file
end

---@param from string
---@param to string
function Overlay:rename(from, to)
  local file = self:take(from)
  self.files[paths.absolute(from)] = false
  self:put(to, file)
end

---A command may have made a file that had been removed, or changed one that it names.
---@param command string
function Overlay:note_command(command)
  for path, file in next, self.files do
    if not file or command:find(path:match("[^/]*$"), 1, true) then self:create(path).is_lost = true end
  end
end

return Overlay
