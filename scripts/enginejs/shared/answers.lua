-- The results of requests to the outside world, as bytes. Replay files hold these, so the layout is fixed.
--
-- An answer is "v" and values; "p" and values that are private; or "d" and the CRC-32 of the values.
-- An entry is the FNV-1a hash of a request's subject (8 bytes), which request for that subject it answers, from 1
-- in each step (4), and the answer as a string. It also answers the later ones, until the subject's next entry.
local hashing = require "enginejs.shared.native.hashing"

local answers = {}

local ENTRY, VALUE_LIMIT = "<i8I4s4", 255

---@type table<string, string>
local FORMATS = { i = "<i8", d = "<d", s = "<s4" }
---@type table<string, string>
local TAGS = { integer = "i", float = "d", string = "s" }

---@param value any
---@return string
local function pack_value(value)
  local tag = TAGS[math.type(value) or type(value)]
  return tag and tag .. string.pack(FORMATS[tag], value) or value and "t" or value == nil and "n" or "f"
end

---@param is_private boolean?
---@param ... string|number|boolean|nil
---@return string answer
function answers.pack(is_private, ...)
  local answer = is_private and "p" or "v"
  for index = 1, select("#", ...) do answer = answer .. pack_value((select(index, ...))) end
  return answer
end

---Raises on whatever `pack` could not have made.
---@param answer string
---@return any ...
function answers.unpack(answer)
  assert(answer:match("^[vp]"), "an unknown kind of answer")
  local values, count, at = {}, 0, 2
  while at <= #answer do
    local tag = answer:sub(at, at)
    count, at = count + 1, at + 1
    assert(count <= VALUE_LIMIT and tag:match("[idstfn]"), "an unknown kind of value")
    if FORMATS[tag] then
      values[count], at = string.unpack(FORMATS[tag], answer, at)
    elseif tag ~= "n" then
      values[count] = tag == "t"
    end
  end
  return table.unpack(values, 1, count)
end

---@param answer string
---@return boolean
function answers.is_digest(answer)
  return answer:sub(1, 1) == "d"
end

---@param answer string
---@return string answer Enough to tell whether another answer is the same.
function answers.digest(answer)
  return string.pack("<c1I4", "d", hashing.checksum(answer:sub(2)))
end

---@param subject string
---@return integer key Stands for the subject, which may hold a private path or command.
function answers.key(subject)
  return hashing.hash_text(subject)
end

---@param key integer
---@param ordinal integer
---@param answer string
---@return string
function answers.entry(key, ordinal, answer)
  return ENTRY:pack(key, ordinal, answer)
end

---@param entries string End to end.
---@return fun(): integer?, integer, string iterator Gives each one's key, ordinal and answer.
function answers.entries(entries)
  local at = 1
  return function()
    if at > #entries then return nil, 0, "" end
    local key, ordinal, answer
    key, ordinal, answer, at = ENTRY:unpack(entries, at)
    return key, ordinal, answer
  end
end

---@param entries string
---@return string entries With a digest in place of each private answer.
function answers.redact(entries)
  local parts = {}
  for key, ordinal, answer in answers.entries(entries) do
    parts[#parts + 1] = answers.entry(key, ordinal, answer:sub(1, 1) == "p" and answers.digest(answer) or answer)
  end
  return table.concat(parts)
end

return answers
