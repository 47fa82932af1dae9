-- Lua's `io` library, on streams that go through the boundary. The standard output and error are left as they are.
local errors = require "enginejs.shared.native.errors"
local game_files = require "enginejs.game.outside.game_files"
local outside = require "enginejs.game.outside"
local program = require "enginejs.game.program"
local quiet = require "enginejs.shared.native.quiet"
local real_methods = require "enginejs.game.outside.real_methods"
local state = require "enginejs.game.state"

local library = {}

local methods, functions = {}, {}

local WHENCES, BUFFERINGS = { set = true, cur = true, ["end"] = true }, { no = true, full = true, line = true }

---The streams' code is loaded when the game first opens or reads something.
local handles, formats

local function load_streams()
  handles, formats = require "enginejs.game.outside.handles", require "enginejs.game.outside.formats"
end

---@param handle any
---@return Stream?
local function stream_of(handle)
  if not handles and rawequal(handle, io.stdin) then load_streams() end
  return handles and handles.stream(handle)
end

---@param handle any
---@return string?
function library.label(handle)
  return handles and handles.label(handle)
end

---@param place integer
---@param name string
---@param cause string
local function refuse(place, name, cause)
  errors.fail(("bad argument #%d to '%s' (%s)"):format(place, name, cause))
end

---@param value any
---@param place integer
---@param name string
---@return string
local function check_string(value, place, name)
  if type(value) == "string" then return value end
  if type(value) ~= "number" then refuse(place, name, "string expected, got " .. type(value)) end
  return tostring(value)
end
library.check_string = check_string

---@param stream Stream
---@param format any
---@param place integer
---@return any
local function read_one(stream, format, place)
  return (formats.reader(format) or refuse(place, "read", "invalid format"))(stream, format)
end

---@param stream Stream
---@return any ...
function methods.read(stream, _, ...)
  local count, values = select("#", ...), nil
  local value = count <= 1 and formats.from_buffer(stream, count == 0 and "l" or ...)
  if value then return value end
  stream.problem, stream.has_ended = nil, false
  if count <= 1 then
    value = read_one(stream, count == 0 and "l" or ..., 1)
  else
    values = { ... }
    for place = 1, count do
      values[place] = read_one(stream, values[place], place)
      if values[place] == nil then
        count = place
        break
      end
    end
  end
  if stream.problem then return nil, stream.problem, stream.code end
  if stream.buffering == "no" and not stream.is_sequential then stream.buffer = "" end
  if values then return table.unpack(values, 1, count) end
  return value
end

---@param value any
---@param place integer
---@return string
local function as_written(value, place)
  if math.type(value) == "float" then return ("%.14g"):format(value) end
  return check_string(value, place, "write")
end

---@param stream Stream
---@param handle file*
---@return any ...
function methods.write(stream, handle, ...)
  local bytes, count = ..., select("#", ...)
  if count ~= 1 or type(bytes) ~= "string" then
    local parts = { ... }
    for place = 1, count do
      local part = parts[place]
      if type(part) ~= "string" and math.type(part) ~= "integer" then
        parts[place] = as_written(part, place)
      end
    end
    bytes = table.concat(parts)
  end
  local done, problem, code = stream:write(bytes)
  if done then return handle end
  return nil, problem, code
end

---@param stream Stream
---@return any ...
function methods.flush(stream)
  if not stream.is_sequential then stream.buffer = "" end
  return stream:apply("flush")
end

---@param stream Stream
---@return any ...
function methods.seek(stream, _, whence, offset)
  whence, offset = whence == nil and "cur" or check_string(whence, 1, "seek"), offset == nil and 0 or offset
  if not WHENCES[whence] then refuse(1, "seek", ("invalid option '%s'"):format(whence)) end
  if not math.tointeger(offset) then refuse(2, "seek", "integer expected") end
  return stream:seek(whence, math.tointeger(offset) or 0)
end

---@param stream Stream
---@return any ...
function methods.setvbuf(stream, _, mode, size)
  if not BUFFERINGS[check_string(mode, 1, "setvbuf")] then
    refuse(1, "setvbuf", ("invalid option '%s'"):format(mode))
  end
  if size ~= nil and not math.tointeger(size) then refuse(2, "setvbuf", "integer expected") end
  stream.buffering = mode
  return stream:apply("setvbuf", mode, size)
end

---@param stream Stream
---@param handle file*
---@return any ...
function methods.close(stream, handle)
  if not stream.opener then return real_methods.close(handle) end -- Lua refuses to close the standard input.
  return stream:close()
end

---@param handle file*
---@param closes boolean Whether to close the file at its end.
---@return function
local function iterate(handle, closes, ...)
  local wanted = table.pack(...)
  local function finish(stream, first, ...)
    if first ~= nil then return first, ... end
    if ... then errors.fail((...)) end
    if closes then stream:close() end
  end
  return function()
    local stream = handles.stream(handle) --[[@as Stream]]
    if stream.is_closed then errors.fail("file is already closed") end
    local value = wanted.n == 0 and formats.from_buffer(stream, "l")
    if value then return value end
    return finish(stream, methods.read(stream, handle, table.unpack(wanted, 1, wanted.n)))
  end
end

---@param handle file*
---@return function
function methods.lines(_, handle, ...)
  return iterate(handle, false, ...)
end

---@param handle file*
---@return any ...
local function write_standard(handle, ...)
  for place = 1, select("#", ...) do check_string((select(place, ...)), place, "write") end
  if rawequal(handle, io.stderr) and quiet.is_active() then return handle end
  return real_methods.write(handle, ...)
end

---@param name string
---@return function
local function route(name)
  local method = methods[name]
  return function(handle, ...)
    local stream = (handles and handles.stream or stream_of)(handle)
    if stream then
      if stream.is_closed then errors.fail("attempt to use a closed file") end
      return method(stream, handle, ...)
    end
    if name == "write" and io.type(handle) then return write_standard(handle, ...) end
    return real_methods[name](handle, ...)
  end
end

---@param text string
---@return file* real One that the boundary knows nothing of.
local function file_holding(text)
  local real = assert(io.tmpfile())
  real_methods.write(real, text)
  real_methods.seek(real, "set")
  return real
end

---@param opener "open"|"popen"
---@param modes string A pattern.
---@return function
local function opening(opener, modes)
  return function(target, mode)
    target, mode = check_string(target, 1, opener), mode == nil and "r" or check_string(mode, 2, opener)
    if not mode:match(modes) then refuse(2, opener, "invalid mode") end
    local script = opener == "open" and mode:match("^rb*$") and outside.is_repeating()
      and game_files.edited_code(target)
    local text = script and program.read_file(script)
    if text then return file_holding(text) end
    load_streams()
    return handles.open(opener, target, mode)
  end
end

functions.open, functions.popen = opening("open", "^[rwa]%+?b*$"), opening("popen", "^[rw]$")

---@return any ...
function functions.tmpfile()
  load_streams()
  return handles.open("tmpfile", nil, "w+")
end

---@param value any
---@return string?
function functions.type(value)
  local stream = stream_of(value)
  if stream then return stream.is_closed and "closed file" or "file" end
  return io.type(value)
end

---@param path string|number
---@param mode string
---@return file*
local function open_or_fail(path, mode)
  local handle, problem = functions.open(path, mode)
  if not handle then errors.fail(("cannot open file '%s' (%s)"):format(path, outside.cause_of(problem))) end
  return handle
end

---The default files are part of the game's state, so that a reload's dry run has its own.
---@param name "input"|"output"
---@return file*
local function default(name)
  return state.lasting and state.lasting[name] or name == "input" and io.stdin or io.stdout
end

---@param name "input"|"output"
---@return file*
local function open_default(name)
  local handle = default(name)
  if functions.type(handle) ~= "file" then errors.fail(("default %s file is closed"):format(name)) end
  return handle
end

for name, mode in next, { input = "r", output = "w" } do
  functions[name] = function(file)
    if file == nil then return default(name) end
    if type(file) == "string" or type(file) == "number" then file = open_or_fail(file, mode) end
    if not functions.type(file) then refuse(1, name, "FILE* expected, got " .. type(file)) end
    if functions.type(file) ~= "file" then errors.fail("attempt to use a closed file") end
    state.lasting = state.lasting or {}
    state.lasting[name] = file
    return file
  end
end

local routed = {}

function functions.read(...) return routed.read(open_default("input"), ...) end
function functions.write(...) return routed.write(open_default("output"), ...) end
function functions.flush() return routed.flush(open_default("output")) end
function functions.close(...) return routed.close(select("#", ...) == 0 and default("output") or ...) end

---@param path string?
---@return any ...
function functions.lines(path, ...)
  if path == nil then return routed.lines(default("input"), ...) end
  local handle = open_or_fail(check_string(path, 1, "lines"), "r")
  return iterate(handle, true, ...), nil, nil, handle
end

function library.install()
  local metatable = getmetatable(io.stdout)
  for name in next, methods do
    routed[name] = route(name)
    metatable.__index[name] = routed[name]
  end
  local close, describe = metatable.__close, metatable.__tostring
  function metatable.__close(handle)
    local stream = stream_of(handle)
    if not stream then return close(handle) end
    if not stream.is_closed then methods.close(stream, handle) end
  end
  function metatable.__tostring(handle)
    local stream = stream_of(handle)
    if not stream then return describe(handle) end
    return stream.is_closed and "file (closed)" or ("file (%p)"):format(handle)
  end
  for name, replacement in next, functions do _G.io[name] = replacement end
end

return library
