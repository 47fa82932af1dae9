-- What a stream's calls do in a first run: they go to a real file or pipe. A stream that code opened while it was
-- running again has none, and gets one here when live play first uses it.
local BLOCK = require("enginejs.game.outside.overlay").BLOCK
local disk = require "enginejs.shared.native.disk"
local methods = require "enginejs.game.outside.real_methods"
local originals = require "enginejs.game.outside.originals"
local outside = require "enginejs.game.outside"
local paths = require "enginejs.game.outside.paths"

local real_io = {}

---@param stream Stream
---@param mode string
---@return file*?
---@return string? problem Without the path, which may be private.
---@return integer? code
function real_io.open_handle(stream, mode)
  local real, problem, code = io[stream.opener](stream.target, mode)
  return real, outside.cause_of(problem), code
end

---@param stream Stream
---@return boolean? is_open
---@return boolean|string|nil is_sequential Or the problem.
---@return integer? size Or the problem's code.
function real_io.open(stream)
  local real, problem, code = real_io.open_handle(stream, stream.mode)
  if not real then return nil, problem, code end
  stream.real = real
  local is_sequential = stream.opener == "popen" or stream.target and disk.path_kind(stream.target) == "special"
  if is_sequential or not stream:can_write() then return true, is_sequential or false, 0 end
  stream.needs_seek = true
  return true, false, methods.seek(real, "end") or 0
end

---What a stream must be given again when it is opened: all that it has written, if it began at the start.
---A file that exists is emptied for that only if the first run had emptied it too, and the game has been rewound.
---@param stream Stream
---@return string?
local function contents_to_repeat(stream)
  local memory = stream.mode:find("w") and stream.memory
  if not memory or memory.is_lost then return nil end
  local exists = stream.opener == "open" and disk.path_kind(stream.target) == "file"
  if exists and (stream.is_from_dry_run or stream.is_unopened) then return nil end
  return memory:contents()
end

---@param stream Stream
---@return boolean?
---@return string? problem
---@return integer? code
local function reopen(stream)
  local contents, mode = contents_to_repeat(stream), stream.mode
  if stream.opener == "open" and stream:can_write() then
    originals.before_change(paths.absolute(stream.target))
    if mode:find("w") and not contents and disk.path_kind(stream.target) == "file" then mode = "r+b" end
  end
  local real, problem, code = real_io.open_handle(stream, mode)
  if not real then return nil, problem, code end
  stream:connect(real)
  if stream.buffering then methods.setvbuf(stream.real, stream.buffering) end
  if contents then return methods.write(stream.real, contents) end
  return true
end

---A stream that was writing at the end of its file goes on at the present end, so that it overwrites nothing.
---@param stream Stream
---@param name string The method that is about to be called.
local function catch_up(stream, name)
  if stream.memory and stream.memory.overlay ~= outside.game.mirror then stream.memory = nil end
  stream.needs_seek = not stream.is_sequential
  if name ~= "write" then return end
  stream.is_behind = false
  if stream.is_sequential then return end
  local was_at_end = stream.position == stream.size and not stream.is_placed
  stream.size = methods.seek(stream.real, "end") or stream.size
  if was_at_end then stream.position = stream.size end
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
  if stream.is_behind then catch_up(stream, name) end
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
  local has_finished = stream.opener == "popen" and not (stream.real or stream.is_unopened)
  if has_finished then return nil end -- In the steps that were dropped. It is not run again for its output.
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
