-- The formats of `file:read`, on a stream's buffer. They are parsed here and not by the C library, because what is
-- recorded is a file's bytes: code that is edited to read them in another way still gets the same ones.
local formats = {}

local find, sub = string.find, string.sub

local LONGEST_NUMERAL, PIPE_CHUNK = 200, 4096

---@param stream Stream
---@param ending integer 1 to keep the end of the line, 0 to drop it.
---@return string?
local function read_line(stream, ending)
  local parts
  while stream:fill("L") do
    local buffer, from = stream.buffer, stream.position - stream.buffer_start + 1
    local stop = buffer:find("\n", from, true)
    local part = buffer:sub(from, stop and stop - 1 + ending)
    stream.position = stream.buffer_start + (stop or #buffer)
    if stop and not parts then return part end
    parts = parts or {}
    parts[#parts + 1] = part
    if stop then break end
  end
  return parts and table.concat(parts)
end

---@param stream Stream
---@param count integer
---@return string
local function read_bytes(stream, count)
  local parts = {}
  while count > 0 and stream:fill(math.min(count, PIPE_CHUNK)) do
    local from = stream.position - stream.buffer_start
    local part = stream.buffer:sub(from + 1, from + math.min(count, #stream.buffer))
    stream.position, count = stream.position + #part, count - #part
    if count == 0 and not parts[1] then return part end
    parts[#parts + 1] = part
  end
  return table.concat(parts)
end

---Takes the longest start of a numeral that is there, whether or not it is a whole one.
---@param stream Stream
---@return number?
local function read_number(stream)
  local text = ""
  local function next_is(class)
    if not stream:fill(1) then return nil end
    local at = stream.position - stream.buffer_start + 1
    return stream.buffer:sub(at, at):match(class)
  end
  local function take(class)
    local character = #text <= LONGEST_NUMERAL and next_is(class)
    if character then text = text .. character end
    if character and #text <= LONGEST_NUMERAL then stream.position = stream.position + 1 end
    return character
  end
  local function take_all(class)
    local length = #text
    repeat until not take(class)
    return #text > length
  end
  while next_is("%s") do stream.position = stream.position + 1 end
  take("[-+]")
  local has_zero = take("0")
  local is_hex = has_zero and take("[xX]")
  local digit = is_hex and "%x" or "%d"
  local has_digits = take_all(digit) or has_zero and not is_hex
  if take("%.") and take_all(digit) then has_digits = true end
  if has_digits and take(is_hex and "[pP]" or "[eE]") then
    take("[-+]")
    take_all("%d")
  end
  return #text <= LONGEST_NUMERAL and tonumber(text) or nil
end

---@type table<string, fun(stream: Stream): string|number|nil>
local BY_LETTER = {
  l = function(stream) return read_line(stream, 0) end,
  L = function(stream) return read_line(stream, 1) end,
  a = function(stream) return read_bytes(stream, math.maxinteger) end,
  n = read_number,
}

---@param stream Stream
---@param count integer
---@return string?
local function read_count(stream, count)
  return stream:fill(math.max(1, math.min(count, PIPE_CHUNK))) and read_bytes(stream, count) or nil
end

---The quick way for a line or a few bytes that the buffer holds already.
---@param stream Stream
---@param format any
---@return string? bytes Nil if it takes a reader.
function formats.from_buffer(stream, format)
  local buffer, start = stream.buffer, stream.position - stream.buffer_start
  if start < 0 then return nil end
  if format == "l" then
    local stop = find(buffer, "\n", start + 1, true)
    if not stop then return nil end
    stream.position = stream.buffer_start + stop
    return sub(buffer, start + 1, stop - 1)
  elseif math.type(format) == "integer" and format > 0 and format <= #buffer - start then
    stream.position = stream.position + format
    return sub(buffer, start + 1, start + format)
  end
end

---@param format any
---@return (fun(stream: Stream, format: any): string|number|nil)? reader Nil if it is no format.
function formats.reader(format)
  if type(format) == "string" then return BY_LETTER[format] or BY_LETTER[format:match("^%*?(.?)")] end
  return type(format) == "number" and (math.tointeger(format) or -1) >= 0 and read_count or nil
end

return formats
