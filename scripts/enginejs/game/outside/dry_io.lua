-- What a stream's calls give to code that runs again when no answer was recorded. They have the results of those in
-- enginejs.game.outside.real_io, and may look at the overlay and the disk, but change neither.
local BLOCK = require("enginejs.game.outside.overlay").BLOCK
local disk = require "enginejs.shared.native.disk"
local methods = require "enginejs.game.outside.real_methods"
local outside = require "enginejs.game.outside"
local real_io = require "enginejs.game.outside.real_io"

local dry_io = {}

local NO_SUCH_FILE, INVALID_ARGUMENT = 2, 22 -- The values of errno, which all systems share.

---@param stream Stream
---@return boolean? is_open
---@return boolean|string|nil is_sequential
---@return integer? size
function dry_io.open(stream)
  stream.is_unopened = true
  if stream.opener ~= "open" then return true, stream.opener == "popen", 0 end
  local memory, kind = assert(outside.overlay()):find(stream.target), disk.path_kind(stream.target)
  if kind == "special" or stream.mode:find("w") then return true, kind == "special", 0 end
  if memory then return true, false, stream:can_write() and memory.size or 0 end
  if stream.appends and (memory == false or not kind) then return true, false, 0 end
  if memory == false then return nil, "No such file or directory", NO_SUCH_FILE end
  local real <close>, problem, code = real_io.open_handle(stream, "rb")
  if not real then return nil, problem, code end
  return true, false, stream:can_write() and methods.seek(real, "end") or 0
end

---@param stream Stream
---@param index integer
---@return any ...
function dry_io.read_block(stream, index)
  if stream.memory and not stream.memory.is_lost then return stream.memory:block(index) end
  if not stream.target then return nil end
  local real <close>, problem, code = real_io.open_handle(stream, "rb")
  if not real then return nil, problem, code end
  methods.seek(real, "set", index * BLOCK)
  return methods.read(real, BLOCK)
end

---@return nil
function dry_io.read_pipe()
  return nil
end

---@param stream Stream
---@return integer
local function size_of(stream)
  if stream:can_write() or stream.is_sequential then return stream.size end
  if stream.memory and not stream.memory.is_lost then return stream.memory.size end
  local real <close> = real_io.open_handle(stream, "rb")
  return real and methods.seek(real, "end") or 0
end

---@param stream Stream
---@param whence string
---@param offset integer
---@return integer?
---@return string? problem
---@return integer? code
function dry_io.seek(stream, whence, offset)
  local position = offset + (whence == "end" and size_of(stream) or whence == "cur" and stream.position or 0)
  if position < 0 then return nil, "Invalid argument", INVALID_ARGUMENT end
  return position
end

---@param stream Stream
---@return any ...
function dry_io.close(stream)
  if stream.opener == "popen" then return true, "exit", 0 end
  return true
end

return dry_io
