-- Reads the tree of function prototypes out of a compiled chunk. Lua has no other way to tell which upvalues
-- are a file's top-level locals, or to make a closure of a nested function. The format is that of ldump.c,
-- which is one for all of Lua 5.4; only what string.dump has just written is read.
local bytecode = {}

---@class Prototype
---@field body string Its dump, less the header and the file's name. Closures of it, and no others, share this.
---@field signature string Its code and constants, which stay the same when only its lines move.
---@field words table<string, boolean> Its constant strings, and the names of its upvalues.
---@field upvalues string[]
---@field top_level boolean[] For each upvalue, whether it is a local of the main function.
---@field children Prototype[]
---@field load fun(): function Makes a closure of it, with fresh upvalues.

local HEADER_SIZE = 31 -- "\27Lua", version, format, 6 check bytes, 3 sizes, a test integer and a test float
local FIRST_NUMBER_TAG, SECOND_NUMBER_TAG, SHORT_STRING_TAG, LONG_STRING_TAG = 3, 19, 4, 20

---@param dump string
---@param at integer
---@return integer number
---@return integer next
local function read_size(dump, at)
  local number = 0
  repeat
    local byte = dump:byte(at)
    number, at = number << 7 | byte & 0x7f, at + 1
  until byte >= 0x80
  return number, at
end

---@param dump string
---@param at integer
---@return string text
---@return integer next
local function read_string(dump, at)
  local size, start = read_size(dump, at)
  local length = math.max(size - 1, 0)
  return dump:sub(start, start + length - 1), start + length
end

---@param dump string
---@param at integer
---@param count integer
---@return integer next
local function skip_sizes(dump, at, count)
  for _ = 1, count do at = dump:find("[\128-\255]", at) + 1 end
  return at
end

---@param dump string
---@param at integer
---@param words table<string, boolean>
---@return integer next
local function read_code_and_constants(dump, at, words)
  local count
  count, at = read_size(dump, at + 3)
  count, at = read_size(dump, at + count * 4)
  for _ = 1, count do
    local tag = dump:byte(at)
    if tag == SHORT_STRING_TAG or tag == LONG_STRING_TAG then
      local word
      word, at = read_string(dump, at + 1)
      words[word] = true
    else
      at = at + ((tag == FIRST_NUMBER_TAG or tag == SECOND_NUMBER_TAG) and 9 or 1)
    end
  end
  return at
end

---@param dump string
---@param at integer
---@param prototype Prototype
---@return integer next
local function read_debug_information(dump, at, prototype)
  local count
  count, at = read_size(dump, at)
  count, at = read_size(dump, at + count)
  count, at = read_size(dump, skip_sizes(dump, at, count * 2))
  for _ = 1, count do at = skip_sizes(dump, select(2, read_string(dump, at)), 2) end
  count, at = read_size(dump, at)
  for index = 1, count do
    prototype.upvalues[index], at = read_string(dump, at)
    prototype.words[prototype.upvalues[index]] = true
  end
  return at
end

---@param dump string
---@param start integer Just after the function's source name.
---@param source string The file's name, as dumped.
---@param depth integer 0 for the main function.
---@param outer boolean[] `top_level` of the enclosing function.
---@return Prototype
---@return integer next
local function read_prototype(dump, start, source, depth, outer)
  local prototype = { words = {}, upvalues = {}, top_level = {}, children = {} }
  local code = skip_sizes(dump, start, 2)
  local at = read_code_and_constants(dump, code, prototype.words)
  prototype.signature = dump:sub(code, at - 1)
  local count
  count, at = read_size(dump, at)
  for index = 1, count do
    local in_stack, place = dump:byte(at + index * 3 - 3, at + index * 3 - 2)
    prototype.top_level[index] = in_stack == 1 and depth <= 1 or in_stack == 0 and outer[place + 1]
  end
  count, at = read_size(dump, at + count * 3)
  for index = 1, count do
    prototype.children[index], at = read_prototype(dump, at + 1, source, depth + 1, prototype.top_level)
  end
  at = read_debug_information(dump, at, prototype)
  prototype.body = dump:sub(start, at - 1)
  function prototype.load()
    local header = dump:sub(1, HEADER_SIZE) .. string.char(#prototype.upvalues) .. source
    return assert(load(header .. prototype.body, "=reload", "b"))
  end
  return prototype, at
end

---@param chunk function
---@return Prototype main
function bytecode.read(chunk)
  local dump = string.dump(chunk)
  local _, start = read_string(dump, HEADER_SIZE + 2)
  return (read_prototype(dump, start, dump:sub(HEADER_SIZE + 2, start - 1), 0, {}))
end

---@param closure function
---@return string body As in its Prototype.
function bytecode.body_of(closure)
  local dump = string.dump(closure)
  return dump:sub((select(2, read_string(dump, HEADER_SIZE + 2))))
end

return bytecode
