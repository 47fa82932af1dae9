-- Replay files. docs/replay.md describes the format.
local answers = require "enginejs.shared.answers"
local codec = require "enginejs.shared.input_codec"
local disk = require "enginejs.shared.native.disk"
local hashing = require "enginejs.shared.native.hashing"

---Step 0 is the script's top level. Tables are by step.
---@class Recording
---@field version integer Of the format that it was made in.
---@field seed integer
---@field arguments string[]
---@field length integer The last step.
---@field input table<integer, string>
---@field observations table<integer, string>
---@field hashes table<integer, integer|false> Absent where it is the step before's; false where unknown.
---@field first_edit? integer The step after which the game was first changed from outside.

local file = { SIZE_LIMIT = 64 << 20 }

local MAGIC, VERSION = "enginejs replay\n", 3
local HEADER = "<c16I2I4I4"
local HEADER_SIZE = HEADER:packsize()

file.MAGIC, file.VERSION = MAGIC, VERSION

---@param seed integer
---@param arguments string[]
---@return Recording
function file.new_recording(seed, arguments)
  return { version = VERSION, seed = seed, arguments = arguments, length = 0, input = {}, observations = {},
    hashes = {} }
end

---Version 1 lists every request of a step: its subject, whether its results are new, and then those.
---@param bytes string
---@return string entries
local function upgrade_observations(bytes)
  local entries, counts, at = {}, {}, 1
  while at <= #bytes do
    local subject, is_new, values
    subject, is_new, at = string.unpack("<s2B", bytes, at)
    counts[subject] = (counts[subject] or 0) + 1
    if is_new ~= 0 then
      values, at = string.unpack("<s4", bytes, at)
      entries[#entries + 1] = answers.entry(answers.key(subject), counts[subject], "v" .. values)
    end
  end
  return table.concat(entries)
end

---Each reads what follows its tag, and returns where that ends and how many steps it ends.
---@type table<string, fun(recording: Recording, step: integer, body: string, at: integer): integer, integer>
local readers = {
  I = function(recording, step, body, at)
    recording.input[step], at = string.unpack("<s4", body, at)
    codec.unpack_events(recording.input[step])
    return at, 0
  end,
  O = function(recording, step, body, at)
    local entries, after = string.unpack("<s4", body, at)
    recording.observations[step] = recording.version == 1 and upgrade_observations(entries) or entries
    for _, _, answer in answers.entries(recording.observations[step]) do
      if not answers.is_digest(answer) then answers.unpack(answer) end
    end
    return after, 0
  end,
  E = function(recording, step, _, at)
    recording.first_edit = recording.first_edit or math.max(step - 1, 0)
    return at, 0
  end,
  H = function(recording, step, body, at)
    recording.hashes[step], at = string.unpack("<I4", body, at)
    return at, 1
  end,
  U = function(recording, step, _, at)
    recording.hashes[step] = false
    return at, 1
  end,
  S = function(_, _, body, at)
    local after = body:match("^S*()", at)
    return after, after - at + 1
  end,
}

---@param body string
---@param version integer
---@return Recording
local function read_body(body, version)
  local seed, count, at = string.unpack("<i8I2", body)
  local recording, step = file.new_recording(seed, {}), 0
  recording.version = version
  for index = 1, count do recording.arguments[index], at = string.unpack("<s4", body, at) end
  while at <= #body do
    local steps
    at, steps = assert(readers[body:sub(at, at)], "an unknown kind of record")(recording, step, body, at + 1)
    step = step + steps
  end
  local was_cut_short = step == 0 or recording.input[step] -- By a crash, which that input may well cause again.
  recording.length, recording.hashes[step] = was_cut_short and step or step - 1, false
  return recording
end

---@param bytes string
---@return Recording?
---@return string? problem
function file.decode(bytes)
  if bytes == "" then return nil, "it is empty" end
  if bytes:sub(1, #MAGIC) ~= MAGIC:sub(1, #bytes) then return nil, "it is not an enginejs replay" end
  if #bytes < HEADER_SIZE then return nil, "it is truncated within its header" end
  local _, version, size, checksum = HEADER:unpack(bytes)
  if version < 1 or version > VERSION then
    return nil, ("it is a replay of version %d, and this enginejs reads versions 1 to %d"):format(version, VERSION)
  end
  if size > file.SIZE_LIMIT then return nil, ("it claims %d bytes; the limit is 64 MiB"):format(size) end
  local body = bytes:sub(HEADER_SIZE + 1, HEADER_SIZE + size)
  if #body < size then
    return nil, ("it is truncated: %d of its %d bytes are missing"):format(size - #body, size + HEADER_SIZE)
  end
  if hashing.checksum(body) ~= checksum then return nil, "it is damaged: its checksum is wrong" end
  local understood, result = pcall(read_body, body, version)
  if understood then return result end
  return nil, "it is damaged: it holds " .. (tostring(result):match("^[^:]*$") or "a record that is cut short")
end

---@param body string
---@param version? integer
---@return string bytes
function file.encode(body, version)
  return HEADER:pack(MAGIC, version or VERSION, #body, hashing.checksum(body)) .. body
end

---@param path string
---@param mode "rb"|"wb"
---@return file*?
---@return string? problem Without the path.
local function open(path, mode)
  local stream, problem = io.open(path, mode)
  return stream, problem and problem:sub(#path + 3)
end

---@param path string
---@param size integer
---@return string? bytes At most that many.
---@return string? problem
local function read_start(path, size)
  local kind = disk.path_kind(path)
  if kind ~= "file" then return nil, kind and "it is not an ordinary file" or "there is no such file" end
  local stream <close>, problem = open(path, "rb")
  if not stream then return nil, problem end
  local length = stream:seek("end")
  stream:seek("set")
  return stream:read(math.min(size, length)) or ""
end

---@param path string
---@return Recording?
---@return string? problem
function file.read(path)
  local bytes, problem = read_start(path, HEADER_SIZE + file.SIZE_LIMIT)
  if not bytes then return nil, problem end
  return file.decode(bytes)
end

---Appends to a file that is whole at every moment: its header counts only what has been written.
---@class ReplayWriter
---@field package stream file*?
---@field package chunks string[]? What it has flushed, if it has no stream.
---@field private pending string[]
---@field private size integer
---@field private checksum integer
---@field private hash integer?
local Writer = {}
Writer.__index = Writer

---@param seed integer
---@param arguments string[]
---@return ReplayWriter
local function new_writer(seed, arguments)
  local pending = { string.pack("<i8I2", seed, #arguments) }
  for _, argument in ipairs(arguments) do pending[#pending + 1] = string.pack("<s4", argument) end
  return setmetatable({ pending = pending, size = 0, checksum = 0 }, Writer)
end

---@param seed integer
---@param arguments string[]
---@return ReplayWriter writer One that keeps the file for `bytes`.
function file.in_memory(seed, arguments)
  local writer = new_writer(seed, arguments)
  writer.chunks = {}
  writer:flush()
  return writer
end

---It replaces nothing but another replay, so that a slip such as `--record main.lua` loses no work.
---@param path string
---@param recording Recording Its seed and arguments.
---@return ReplayWriter?
---@return string? problem
function file.create(path, recording)
  if disk.path_kind(path) then
    local start, problem = read_start(path, #MAGIC)
    if start ~= "" and start ~= MAGIC then return nil, problem or "it exists, and is not a replay" end
  end
  local stream, problem = open(path, "wb")
  if not stream then return nil, problem end
  stream:setvbuf("no")
  local writer = new_writer(recording.seed, recording.arguments)
  writer.stream = stream
  problem = writer:flush()
  return not problem and writer or nil, problem
end

---@param events string?
function Writer:add_input(events)
  if events then table.insert(self.pending, string.pack("<c1s4", "I", events)) end
end

---The file is handed to others, so it gets only a digest of what is private.
---@param entries string?
function Writer:add_observations(entries)
  if entries then table.insert(self.pending, string.pack("<c1s4", "O", answers.redact(entries))) end
end

function Writer:mark_edit()
  table.insert(self.pending, "E")
end

---@param hash integer? Nil if no replay could be expected to match it.
function Writer:end_step(hash)
  table.insert(self.pending, not hash and "U" or hash == self.hash and "S" or string.pack("<c1I4", "H", hash))
  self.hash = hash
end

---@private
---@param offset integer
---@param bytes string
---@return string? problem
function Writer:write_at(offset, bytes)
  local done, problem = self.stream:seek("set", offset)
  if done then problem = select(2, self.stream:write(bytes)) end
  return problem
end

---@return string? problem
function Writer:flush()
  if not self.pending[1] then return nil end
  local bytes, offset = table.concat(self.pending), HEADER_SIZE + self.size
  self.pending, self.size, self.checksum = {}, self.size + #bytes, hashing.checksum(bytes, self.checksum)
  if self.size > file.SIZE_LIMIT then return "a replay holds at most 64 MiB" end
  if self.chunks then return table.insert(self.chunks, bytes) end
  return self:write_at(offset, bytes) or self:write_at(0, HEADER:pack(MAGIC, VERSION, self.size, self.checksum))
end

---@return string bytes The file that is kept in memory, as far as it has been flushed.
function Writer:bytes()
  return file.encode(table.concat(self.chunks))
end

function Writer:close()
  self.stream:close()
end

return file
