-- What a stream's calls do in a first run: they go to a real file or pipe. A stream that code opened while it was
-- running again has none, and gets one here when live play first uses it.
local BLOCK = require("enginejs.outside.overlay").BLOCK
local methods = require("enginejs.outside.io").real_methods
local native = require "enginejs.native"

local real_io = {}

---@param stream Stream
---@param mode string
---@return file*?
---@return string? problem Without the path, which may be private.
---@return integer? code
function real_io.open_handle(stream, mode)
  local real, problem, code = io[stream.opener](stream.target, mode)
  return real, problem and problem:match(".*: (.*)") or problem, code
end

---@param stream Stream
---@return boolean? is_open
---@return boolean|string|nil is_sequential Or the problem.
---@return integer? size Or the problem's code.
function real_io.open(stream)
  local real, problem, code = real_io.open_handle(stream, stream.mode)
  if not real then return nil, problem, code end
  stream.real = real
  local is_sequential = stream.opener == "popen" or stream.target and native.path_kind(stream.target) == "special"
  if is_sequential or not stream:can_write() then return true, is_sequential or false, 0 end
  stream.needs_seek = true
  return true, false, methods.seek(real, "end") or 0
end

---A file or command that the stream had been writing from the start is given all of that again.
---@param stream Stream
---@return boolean?
---@return string? problem
---@return integer? code
local function reopen(stream)
  local memory = stream.mode:find("w") and not stream.keeps_file and stream.memory
  local is_rewritten = memory and not memory.is_lost
  local must_keep = stream.opener == "open" and stream.mode:find("w") and not is_rewritten
    and native.path_kind(stream.target) == "file"
  local real, problem, code = real_io.open_handle(stream, must_keep and "r+b" or stream.mode)
  if not real then return nil, problem, code end
  stream:inherit(real)
  if stream.buffering then methods.setvbuf(real, stream.buffering) end
  if memory and is_rewritten then return methods.write(real, memory:contents()) end
  if stream.opener == "popen" and not stream:can_write() then
    methods.read(real, stream.buffer_start + #stream.buffer)
  end
  return true
end

---A stream that was writing at the end of its file goes on at the present end, so that it overwrites nothing.
---@param stream Stream
local function catch_up(stream)
  stream.is_behind, stream.memory = false, nil
  if stream.is_sequential then return end
  if stream:can_write() and stream.position >= stream.size then
    stream.size = methods.seek(stream.real, "end") or stream.size
    stream.position = stream.size
  end
  stream.needs_seek = true
end

---Calls a method of the real stream, at the stream's position.
---@param stream Stream
---@param name string
---@return any ...
function real_io.call(stream, name, ...)
  if not stream.real then
    local is_open, problem, code = reopen(stream)
    if not is_open then return nil, problem, code end
  end
  if stream.is_behind then catch_up(stream) end
  if stream.needs_seek then
    methods.seek(stream.real, "set", stream.position)
    stream.needs_seek = stream.buffer ~= ""
  end
  return methods[name](stream.real, ...)
end

---@param stream Stream
---@param index integer
---@return any ...
function real_io.read_block(stream, index)
  local moved, problem, code = real_io.call(stream, "seek", "set", index * BLOCK)
  if not moved then return nil, problem, code end
  return methods.read(stream.real, BLOCK)
end

---@param stream Stream
---@param wanted "L"|integer
---@return string? bytes
---@return string? problem
---@return integer? code
---@return boolean? has_more Whether it gave all that was wanted.
function real_io.read_pipe(stream, wanted)
  local bytes, problem, code = real_io.call(stream, "read", wanted)
  return bytes, problem, code, bytes and (#bytes == wanted or wanted == "L" and bytes:sub(-1) == "\n")
end

---@param stream Stream
---@return any ...
function real_io.seek(stream, ...)
  return real_io.call(stream, "seek", ...)
end

---@param stream Stream
---@return any ...
function real_io.close(stream)
  return real_io.call(stream, "close")
end

return real_io
