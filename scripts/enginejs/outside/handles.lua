-- Which stream each of the game's file handles stands for, and how real streams outlive a rewind.
local Stream = require "enginejs.outside.stream"
local native = require "enginejs.native"
local outside = require "enginejs.outside"

local handles = {}

---@type table<file*, Stream>
local streams = setmetatable({ [io.stdin] = Stream.new("io.stdin", "r", io.stdin) }, { __mode = "k" })

---What tells each stream from all others, and is the same in every run: its label, and how many had it before.
---@type table<Stream, string>
local names = setmetatable({}, { __mode = "k" })
---@type table<string, integer>
local open_counts = {}

---Streams that a reload's second run opened, until live play first uses them.
---@type table<Stream, boolean>
local rehearsed = setmetatable({}, { __mode = "k" })

---A first run's handle is the real one, so a C module can use it too.
---@param opener "open"|"popen"|"tmpfile"
---@param target string?
---@param mode string
---@return file*?
---@return string? problem
---@return integer? code
function handles.open(opener, target, mode)
  local stream, problem, code = Stream.open(opener, target, mode)
  if not stream then return nil, problem, code end
  local handle, count = stream.real or native.new_file_handle(), (open_counts[stream.label] or 0) + 1
  if native.rehearsing() then rehearsed[stream] = true else open_counts[stream.label] = count end
  streams[handle], names[stream] = stream, count .. stream.label
  return handle
end

---The collector closes a real stream a cycle before its entry goes.
---@param stream Stream
---@return boolean
local function is_connected(stream)
  return not stream.is_closed and stream.real ~= nil and io.type(stream.real) == "file"
end

---An edit can give the live game a second handle to what it has open already, as by renaming the variable.
---@param stream Stream
---@return Stream
local function live_twin(stream)
  rehearsed[stream] = nil
  for _, other in next, stream:is_plain_reader() and {} or streams do
    if other.label == stream.label and is_connected(other) then
      other.real = native.new_file_handle(other.real) -- The collector may be about to close the old handle.
      return other
    end
  end
  return stream
end

---@param handle any
---@return Stream? stream Nil for anything that the game did not open through `io`, except its standard input.
function handles.stream(handle)
  local stream = streams[handle]
  if not stream or stream.run == outside.current then return stream end
  if rehearsed[stream] and not outside.is_repeating() and not stream.is_closed then
    stream = live_twin(stream)
    streams[handle] = stream
  end
  local view = outside.view(stream)
  if view == stream and not rehearsed[stream] then stream.run = outside.current end
  return view
end

---@param handle any
---@return string? label Handles of two runs are counterparts only if they have the same.
function handles.label(handle)
  return streams[handle] and streams[handle].label
end

---@return table<string, file*> reals The real streams that are open, by name.
function handles.real_streams()
  local reals = {}
  for _, stream in next, streams do
    if names[stream] and is_connected(stream) then reals[names[stream]] = stream.real end
  end
  return reals
end

---Gives each open stream its counterpart's real one.
---@param reals table<string, file*>
---@return table<string, file*> rest Those that have no counterpart.
function handles.inherit(reals)
  for _, stream in next, streams do
    local name = not stream.is_closed and names[stream]
    if name and (stream.real or reals[name]) then
      stream:inherit(stream.real or reals[name])
      reals[name] = nil
    end
  end
  return reals
end

return handles
