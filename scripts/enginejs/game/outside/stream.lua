-- An open file or pipe, as the game sees it. Each call is a request to the boundary, which outside/real_io
-- performs in a first run. In code that runs again, reads get the recorded bytes and writes go to the overlay.
local BLOCK = require("enginejs.game.outside.overlay").BLOCK
local disk = require "enginejs.shared.native.disk"
local dry_io = require "enginejs.game.outside.dry_io"
local file_handles = require "enginejs.game.native.file_handles"
local game_files = require "enginejs.game.outside.game_files"
local outside = require "enginejs.game.outside"
local paths = require "enginejs.game.outside.paths"
local real_io = require "enginejs.game.outside.real_io"
local simulation = require "enginejs.game.native.simulation"

---@class Stream
---@field label string The call that opened it, such as `io.open("log.txt", "a")`.
---@field target string? Its path or command.
---@field mode string
---@field opener "open"|"popen"|"tmpfile"|nil The function of `io` that opens it.
---@field handle file* What the game holds.
---@field real file*? The handle, once it has a real stream behind it.
---@field position integer
---@field size integer Of a file that it can write, as far as it knows.
---@field buffer string
---@field buffer_start integer The position of the buffer's first byte.
---@field is_sequential boolean A pipe or a device: reading takes the bytes away, and may wait for them.
---@field is_private boolean
---@field is_closed boolean
---@field appends boolean
---@field calls integer Of `apply`.
---@field run Run? The last that has used it as its own; see enginejs.game.outside.handles.
---@field is_unopened boolean? No run has really opened it, as an edit has added the call.
---@field is_from_dry_run boolean? A reload's dry run opened it, and live play has not yet used it.
---@field is_placed boolean? Its position is one that the game has sought, and not where its last write ended.
---@field problem string? Why the last read failed, with `code`.
---@field code integer?
---@field has_ended boolean? The present read has met the end. The next one looks again, as the file may grow.
---@field buffering string? What `setvbuf` was given.
---@field memory MemoryFile? What it has written, for code that runs again.
---@field needs_seek boolean? The real stream's position may not be this one's, as reads use the buffer.
---@field is_behind boolean? The real stream has been used by another run, or not at all.
local Stream = {}
Stream.__index = Stream

---@param label string
---@param mode string
---@param real file*?
---@return Stream
function Stream.new(label, mode, real)
  return setmetatable({ label = label, mode = mode, real = real, position = 0, size = 0, buffer = "", buffer_start = 0,
    is_sequential = true, is_private = false, is_closed = false,
    appends = mode:find("a") ~= nil, calls = 0 }, Stream)
end

---@return boolean
function Stream:can_write()
  return self.mode:find("[wa+]") ~= nil
end

---@return boolean
function Stream:is_plain_reader()
  return self.opener == "open" and not self:can_write()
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
  stream.opener, stream.target, stream.is_from_dry_run = opener, target, simulation.is_dry_run()
  if opener == "open" and target and stream:can_write() then game_files.before_change(paths.absolute(target)) end
  stream.is_private = opener == "tmpfile"
    or opener == "open" and target ~= nil and disk.path_kind(target) ~= "special" and paths.is_private(target)
  local is_open, is_sequential, size = outside.ask({
    subject = stream.label, perform = real_io.open, pretend = dry_io.open,
    importance = opener == "popen" and "command" or target and stream:can_write() and "change" or nil,
    instead = opener == "open" and "leaves the file as it is, and what play writes to it later goes at its end" or nil,
    is_private = stream.is_private and stream:is_plain_reader(),
  }, stream)
  if not is_open then return nil, target and ("%s: %s"):format(target, is_sequential) or is_sequential, size end
  stream.is_sequential, stream.size = is_sequential, size
  stream.position = mode:find("^ab*$") and size or 0
  stream.handle = stream.real or file_handles.new()
  if outside.written_files() then stream:open_in_overlay() end
  return stream
end

---@package
function Stream:open_in_overlay()
  local overlay = assert(outside.written_files())
  local path = self.opener == "open" and not self.is_sequential and self.target or nil
  if self.opener == "popen" then overlay:note_command(self.target) end
  if self.mode:find("w") then
    self.memory = overlay:create(path)
  elseif path then
    self.memory = self:can_write() and overlay:take(path, self.size) or overlay:find(path) or nil
  end
end

---Puts a real stream behind it. The stream moves into the game's own handle, so that Lua closes it when it would have
---closed that: after the finalizers of what the game made later.
---@param real file*
function Stream:connect(real)
  file_handles.move_stream(real, self.handle)
  self.real, self.is_behind, self.is_from_dry_run = self.handle, true, false
end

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
    local request = { subject = ("%s\n%d"):format(self.label, self.position), perform = real_io.read_pipe,
      pretend = dry_io.read_pipe }
    bytes, self.problem, self.code, has_more = outside.ask(request, self, wanted)
    self.buffer_start = self.position
  else
    local index = self.position // BLOCK
    local request = { subject = ('the file "%s"\n%d'):format(self.target or "", index), perform = real_io.read_block,
      pretend = dry_io.read_block, is_private = self.is_private, is_bulky = true }
    bytes, self.problem, self.code = outside.ask(request, self, index)
    self.buffer_start, self.needs_seek, has_more = index * BLOCK, true, bytes and #bytes == BLOCK
  end
  self.buffer, self.has_ended = bytes or "", not has_more
  return self.position - self.buffer_start < #self.buffer
end

---The labels of the streams on which a call has failed.
---@type table<string, boolean>
local troubled = {}

---For the methods that only succeed or fail. Games make very many of these calls, so none is recorded until one
---has failed.
---@param name "write"|"flush"|"setvbuf"
---@return boolean?
---@return string? problem
---@return integer? code
function Stream:apply(name, ...)
  local done, problem, code
  self.calls = self.calls + 1
  if not outside.current.playback and (self.real or name == "write") then
    done, problem, code = real_io.call(self, name, ...)
    if done and not troubled[self.label] then return true end
  elseif not outside.current.playback then
    return true -- Nothing has been written that it could apply to.
  end
  local request = { subject = self.label .. "\ncall " .. self.calls, perform = outside.identity,
    pretend = outside.succeed, is_rare = true }
  done, problem, code = outside.ask(request, done and true, problem, code)
  if not done then troubled[self.label] = true end
  return done, problem, code
end

---@param bytes string
---@return boolean?
---@return string? problem
---@return integer? code
function Stream:write(bytes)
  local done, problem, code = self:apply("write", bytes)
  if not done or bytes == "" then return done, problem, code end
  local position = self.appends and self.size or self.position
  if self.memory then self.memory:write(position, bytes) end
  position = position + #bytes
  self.position, self.buffer, self.is_placed = position, "", false
  if position > self.size then self.size = position end
  return true
end

---@param whence "set"|"cur"|"end"
---@param offset integer
---@return integer?
---@return string? problem
---@return integer? code
function Stream:seek(whence, offset)
  local position, problem, code
  if whence == "end" or self.is_sequential or self.appends then
    position, problem, code = outside.ask({
      subject = ("the size of %s\n%s %d %d"):format(self.label, whence, offset, whence == "cur" and self.position or 0),
      perform = real_io.seek, pretend = dry_io.seek, is_private = self.is_private and self:is_plain_reader(),
    }, self, whence, offset)
  else -- Only the game's own calls decide the result, so there is nothing to record.
    position, problem, code = (outside.is_repeating() and dry_io.seek or real_io.seek)(self, whence, offset)
  end
  if not position then return nil, problem, code end
  if whence ~= "cur" or offset ~= 0 then self.is_placed = whence ~= "end" end
  self.position, self.buffer = position, ""
  return position
end

---@return any ... As `file:close` gives.
function Stream:close()
  self.is_closed, self.buffer = true, ""
  local close = (self.real or self:can_write()) and real_io.close or dry_io.close -- No need to open it just for this.
  return outside.ask({ subject = "close " .. self.label, perform = close, pretend = dry_io.close }, self)
end

return Stream
