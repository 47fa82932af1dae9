-- An open file or pipe, as the game sees it. In a first run it has a real stream behind it. In code that runs again
-- it has none: reads get the recorded bytes, and writes go to the overlay. If live play then uses it, it is
-- connected to a real one.
local BLOCK = require("enginejs.outside.overlay").BLOCK
local native = require "enginejs.native"
local outside = require "enginejs.outside"
local paths = require "enginejs.outside.paths"

---@class Stream
---@field label string The call that opened it, such as `io.open("log.txt", "a")`.
---@field target string? Its path or command.
---@field mode string
---@field opener "open"|"popen"|"tmpfile"|nil The function of `io` that opens it.
---@field real file*?
---@field position integer
---@field size integer Of a file that it can write, as far as it knows.
---@field buffer string
---@field buffer_start integer The position of the buffer's first byte.
---@field is_sequential boolean A pipe or a device: reading takes the bytes away, and may wait for them.
---@field is_private boolean
---@field is_closed boolean
---@field keeps_file boolean? Connecting it must not empty its file, since the live game has been using that.
---@field problem string? Why the last read failed, with `code`.
---@field code integer?
---@field has_ended boolean? The present read has met the end. The next one looks again, as the file may grow.
---@field buffering string? What `setvbuf` was given.
---@field private memory MemoryFile? What code that runs again has written.
---@field private is_adrift boolean? The real stream's position may not be this one's, as reads use the buffer.
---@field private is_new_to_real boolean? The real stream has been elsewhere since this one last used it.
local Stream = {}
Stream.__index = Stream

---The methods of Lua's own files, which enginejs.outside.io replaces.
---@type table<string, function>
local real_methods = require("enginejs.outside.io").real_methods

local NO_SUCH_FILE, INVALID_ARGUMENT = 2, 22 -- The values of errno, which all systems share.

local function succeed() return true end

---@param label string
---@param mode string
---@param real file*?
---@return Stream
function Stream.new(label, mode, real)
  return setmetatable({ label = label, mode = mode, real = real, position = 0, size = 0, buffer = "", buffer_start = 0,
    is_sequential = true, is_private = false, is_closed = false }, Stream)
end

---@return boolean
function Stream:can_write()
  return self.mode:find("[wa+]") ~= nil
end

---@return boolean
function Stream:is_plain_reader()
  return self.opener == "open" and not self:can_write()
end

---@private
---@param mode string
---@return file*?
---@return string? problem Without the path, which may be private.
---@return integer? code
function Stream:open_real(mode)
  local real, problem, code = io[self.opener](self.target, mode)
  return real, problem and problem:match(".*: (.*)") or problem, code
end

---@param stream Stream
---@return boolean? is_open
---@return boolean|string|nil is_sequential Or the problem.
---@return integer? size Or the problem's code.
local function perform_open(stream)
  local real, problem, code = stream:open_real(stream.mode)
  if not real then return nil, problem, code end
  stream.real = real
  local is_sequential = stream.opener == "popen" or stream.target and native.path_kind(stream.target) == "special"
  if is_sequential or not stream:can_write() then return true, is_sequential or false, 0 end
  stream.is_adrift = true
  return true, false, real_methods.seek(real, "end") or 0
end

---@param stream Stream
---@return boolean? is_open
---@return boolean|string|nil is_sequential
---@return integer? size
local function pretend_open(stream)
  stream.keeps_file = false
  if stream.opener ~= "open" then return true, stream.opener == "popen", 0 end
  local memory, kind = assert(outside.overlay()):find(stream.target), native.path_kind(stream.target)
  if kind == "special" or stream.mode:find("w") then return true, kind == "special", 0 end
  if memory then return true, false, stream:can_write() and memory.size or 0 end
  if stream.mode:find("a") and (memory == false or not kind) then return true, false, 0 end
  if memory == false then return nil, "No such file or directory", NO_SUCH_FILE end
  local real <close>, problem, code = stream:open_real("rb")
  if not real then return nil, problem, code end
  return true, false, stream:can_write() and real_methods.seek(real, "end") or 0
end

---@param opener "open"|"popen"|"tmpfile"
---@param target string?
---@param mode string
---@return Stream?
---@return string? problem
---@return integer? code
function Stream.open(opener, target, mode)
  local arguments = target and ('"%s", "%s"'):format(target, (mode:gsub("b", ""))) or ""
  local stream = outside.view(Stream.new(("io.%s(%s)"):format(opener, arguments), mode), true)
  stream.opener, stream.target, stream.keeps_file = opener, target, native.rehearsing()
  stream.is_private = opener == "tmpfile"
    or opener == "open" and native.path_kind(target) ~= "special" and paths.is_private(target --[[@as string]])
  local is_open, is_sequential, size = outside.ask({
    subject = stream.label, perform = perform_open, pretend = pretend_open,
    importance = opener == "popen" and "command" or target and stream:can_write() and "change" or nil,
    private = stream.is_private and stream:is_plain_reader(),
  }, stream)
  if not is_open then return nil, target and ("%s: %s"):format(target, is_sequential) or is_sequential, size end
  stream.is_sequential, stream.size = is_sequential, size
  stream.position = mode:find("^ab*$") and size or 0
  local overlay, path = outside.overlay(), opener == "open" and not is_sequential and target or nil
  if overlay and mode:find("w") then
    stream.memory = overlay:create(path)
  elseif overlay and path then
    stream.memory = overlay:find(path) or mode:find("a") and size == 0 and overlay:create(path) or nil
  end
  return stream
end

---Gives it the real stream that its counterpart in an earlier run had open.
---@param real file*
function Stream:inherit(real)
  self.real, self.is_new_to_real = real, true
end

---Opens it for real. A file or command that it had been writing from the start is given all of that again.
---@private
---@return boolean?
---@return string? problem
---@return integer? code
function Stream:reopen()
  local memory = self.mode:find("w") and not self.keeps_file and self.memory
  local is_rewritten = memory and not memory.is_lost
  local must_keep = self.opener == "open" and self.mode:find("w") and not is_rewritten
    and native.path_kind(self.target) == "file"
  local real, problem, code = self:open_real(must_keep and "r+b" or self.mode)
  if not real then return nil, problem, code end
  self:inherit(real)
  if self.buffering then real_methods.setvbuf(real, self.buffering) end
  if memory and is_rewritten then return real_methods.write(real, memory:contents()) and true end
  if self.opener == "popen" and not self:can_write() then real_methods.read(real, self.buffer_start + #self.buffer) end
  return true
end

---Calls a method of the real stream. One that was writing at the end of its file goes on at the present end, so
---that it overwrites nothing.
---@private
---@param name string
---@return any ...
function Stream:call_real(name, ...)
  if not self.real then
    local is_open, problem, code = self:reopen()
    if not is_open then return nil, problem, code end
  end
  local real = self.real
  if self.is_new_to_real and not self.is_sequential then
    if self:can_write() and self.position >= self.size then
      self.size = real_methods.seek(real, "end") or self.size
      self.position = self.size
    end
    self.is_adrift = true
  end
  if self.is_adrift then real_methods.seek(real, "set", self.position) end
  self.is_adrift, self.is_new_to_real, self.memory = self.is_adrift and self.buffer ~= "", false, nil
  return real_methods[name](real, ...)
end

---@param stream Stream
---@param index integer
---@return any ...
local function perform_block(stream, index)
  local moved, problem, code = stream:call_real("seek", "set", index * BLOCK)
  stream.is_adrift = true
  if not moved then return nil, problem, code end
  return real_methods.read(stream.real, BLOCK)
end

---@param stream Stream
---@param index integer
---@return any ...
local function pretend_block(stream, index)
  if stream.memory and not stream.memory.is_lost then return stream.memory:block(index) end
  if not stream.target then return nil end
  local real <close>, problem, code = stream:open_real("rb")
  if not real then return nil, problem, code end
  real_methods.seek(real, "set", index * BLOCK)
  return real_methods.read(real, BLOCK)
end

---@param stream Stream
---@param wanted "L"|integer
---@return string? bytes
---@return string? problem
---@return integer? code
---@return boolean? has_more Whether it gave all that was wanted.
local function perform_take(stream, wanted)
  local bytes, problem, code = stream:call_real("read", wanted)
  return bytes, problem, code, bytes and (#bytes == wanted or wanted == "L" and bytes:sub(-1) == "\n")
end

local function pretend_take() return nil end

---Has the buffer hold the byte at the position. Files are read in whole blocks, so that reading one again records
---nothing new. A pipe is read no further than the game asked, since it might wait.
---@param wanted "L"|integer
---@return boolean is_there False at the end, and after a problem.
function Stream:fill(wanted)
  local offset = self.position - self.buffer_start
  if offset >= 0 and offset < #self.buffer then return true end
  if self.has_ended then return false end
  local bytes, has_more
  if self.is_sequential then
    local request = { subject = ("%s\n%d"):format(self.label, self.position), perform = perform_take,
      pretend = pretend_take }
    bytes, self.problem, self.code, has_more = outside.ask(request, self, wanted)
    self.buffer_start = self.position
  else
    local index = self.position // BLOCK
    local request = { subject = ('the file "%s"\n%d'):format(self.target or "", index), perform = perform_block,
      pretend = pretend_block, private = self.is_private, bulky = true }
    bytes, self.problem, self.code = outside.ask(request, self, index)
    self.buffer_start, self.is_adrift, has_more = index * BLOCK, true, bytes and #bytes == BLOCK
  end
  self.buffer, self.has_ended = bytes or "", not has_more
  return self.position - self.buffer_start < #self.buffer
end

---@param stream Stream
---@return boolean?
---@return string? problem
---@return integer? code
local function perform_method(stream, ...)
  local done, problem, code = stream:call_real(...)
  if done then return true end
  return nil, problem, code
end

---For the methods that only succeed or fail.
---@param name "write"|"flush"|"setvbuf"
---@return boolean?
---@return string? problem
---@return integer? code
function Stream:apply(name, ...)
  local request = { subject = name .. " " .. self.label, perform = perform_method, pretend = succeed }
  return outside.ask(request, self, name, ...)
end

---@param bytes string
---@return boolean?
---@return string? problem
---@return integer? code
function Stream:write(bytes)
  local done, problem, code = self:apply("write", bytes)
  if not done or bytes == "" then return done, problem, code end
  if self.mode:find("a", 1, true) then self.position = self.size end
  if self.memory then self.memory:write(self.position, bytes) end
  self.position, self.buffer = self.position + #bytes, ""
  if self.position > self.size then self.size = self.position end
  return true
end

---@param stream Stream
---@param whence string
---@param offset integer
---@return integer?
---@return string? problem
---@return integer? code
local function pretend_seek(stream, whence, offset)
  local base = whence == "cur" and stream.position or 0
  if whence == "end" and (stream.memory or stream:can_write() or stream.is_sequential) then
    base = stream.memory and stream.memory.size or stream.size
  elseif whence == "end" then
    local real <close> = stream:open_real("rb")
    base = real and real_methods.seek(real, "end") or 0
  end
  if base + offset < 0 then return nil, "Invalid argument", INVALID_ARGUMENT end
  return base + offset
end

---@param stream Stream
---@return any ...
local function perform_seek(stream, ...)
  return stream:call_real("seek", ...)
end

---@param whence "set"|"cur"|"end"
---@param offset integer
---@return integer?
---@return string? problem
---@return integer? code
function Stream:seek(whence, offset)
  local position, problem, code
  if whence == "end" or self.is_sequential or self.mode:find("a") then
    position, problem, code = outside.ask({
      subject = ("the size of %s\n%s %d %d"):format(self.label, whence, offset, whence == "cur" and self.position or 0),
      perform = perform_seek, pretend = pretend_seek, private = self.is_private and self:is_plain_reader(),
    }, self, whence, offset)
  else -- Only the game's own calls decide the result, so there is nothing to record.
    position, problem, code = (outside.is_repeating() and pretend_seek or perform_seek)(self, whence, offset)
  end
  if not position then return nil, problem, code end
  self.position, self.buffer = position, ""
  return position
end

---@param stream Stream
---@return any ...
local function perform_close(stream)
  if not stream.real and not stream:can_write() then return stream:pretend_close() end
  return stream:call_real("close")
end

---@private
---@return any ...
function Stream:pretend_close()
  if self.opener == "popen" then return true, "exit", 0 end
  return true
end

---@return any ... As `file:close` gives.
function Stream:close()
  self.is_closed, self.buffer = true, ""
  return outside.ask({ subject = "close " .. self.label, perform = perform_close, pretend = self.pretend_close }, self)
end

return Stream
