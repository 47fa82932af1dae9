-- Which stream each of the game's file handles stands for, and how real streams outlive a rewind.
local Stream = require "enginejs.game.outside.stream"
local file_handles = require "enginejs.game.native.file_handles"
local outside = require "enginejs.game.outside"
local paths = require "enginejs.game.outside.paths"

local handles = {}

---@type table<file*, Stream>
local streams = setmetatable({ [io.stdin] = Stream.new("io.stdin", "r", io.stdin) }, { __mode = "k" })

---What tells each stream from all others, and is the same in every run: the step in which it was opened, its label,
---and how many had that label before it in the step.
---@type table<Stream, string>
local names = setmetatable({}, { __mode = "k" })
---@type integer?, table<string, integer>
local counted_step, open_counts = nil, {}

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
  if not stream.is_from_dry_run then
    if counted_step ~= g.contador then counted_step, open_counts = g.contador, {} end
    open_counts[stream.label] = (open_counts[stream.label] or 0) + 1
  end
  streams[stream.handle] = stream
  local count = stream.is_from_dry_run and 1 or open_counts[stream.label]
  names[stream] = ("%d %d %s"):format(g.contador, count, stream.label)
  return stream.handle
end

---The collector closes a real stream a cycle before its entry goes.
---@param stream Stream
---@return boolean
local function is_connected(stream)
  return not stream.is_closed and stream.real ~= nil and io.type(stream.real) == "file"
end

---An edit can give the live game a second handle to what it has open already, as by renaming the variable. That
---takes over a command, and writes to a file after all that the first has written.
---@param stream Stream
local function take_over_duplicate(stream)
  for _, other in next, streams do
    local is_alike = other.opener == stream.opener and other.target and is_connected(other)
    if is_alike and stream.opener == "popen" and other.label == stream.label then
      stream:connect(other.real)
      other.real, other.is_closed = nil, true
      return
    elseif is_alike and stream.opener == "open" and paths.absolute(other.target) == paths.absolute(stream.target) then
      other:apply("flush")
    end
  end
end

---@param handle any
---@return Stream? stream Nil for anything that the game did not open through `io`, except its standard input.
function handles.stream(handle)
  local stream = streams[handle]
  if not stream or stream.run == outside.current then return stream end
  if stream.is_from_dry_run and not (outside.is_repeating() or stream.is_closed) then take_over_duplicate(stream) end
  local view = outside.view(stream)
  if view == stream then stream.run = outside.current end
  return view
end

---@param handle any
---@return string? label Handles of two runs are counterparts only if they have the same.
function handles.label(handle)
  return streams[handle] and streams[handle].label
end

---@return table<MemoryFile, boolean> files Those that an open stream may write to.
function handles.memory_files()
  local files = {}
  for _, stream in next, streams do
    if stream.memory and stream:can_write() and not stream.is_closed then files[stream.memory] = true end
  end
  return files
end

---A real stream that the host keeps while the game shows an earlier step.
---@alias LentStream { name: string, real: file* }

---@type Stream[]
local lent = {}

---The real streams leave their handles as the result crosses to the host.
---@return LentStream[]
function handles.lend()
  local list = {}
  lent = {}
  for _, stream in next, streams do
    if names[stream] and is_connected(stream) then
      lent[#lent + 1], list[#list + 1] = stream, { name = names[stream], real = stream.real }
    end
  end
  return list
end

---Undoes `lend`, in a game that is as that left it.
---@param list LentStream[]
function handles.take_back(list)
  for index, stream in ipairs(lent) do file_handles.move_stream(list[index].real, stream.real) end
  lent = {}
end

---For a game whose handles have lost their real streams, by `lend` or by going to a checkpoint.
function handles.disconnect()
  for _, stream in next, streams do
    if names[stream] then stream.real = nil end
  end
end

---Gives each open stream its counterpart's real one, and closes the files that have no counterpart.
---@param list LentStream[]
---@return file*[] commands Those that have none. Closing one would wait until it ends.
function handles.inherit(list)
  local by_name, commands = {}, {}
  for _, item in ipairs(list) do by_name[item.name] = item.real end
  for _, stream in next, streams do
    local name = not (stream.is_closed or stream.real) and names[stream]
    if name and by_name[name] then
      stream:connect(by_name[name])
      by_name[name] = nil
    end
  end
  for _, item in ipairs(list) do
    if io.type(item.real) == "file" then
      if item.name:match("^%d+ %d+ io%.popen") then commands[#commands + 1] = item.real else item.real:close() end
    end
  end
  return commands
end

return handles
