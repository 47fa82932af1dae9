-- One step's input and observations, as bytes. Decoding raises on whatever encoding could not have made.
local codec = {}

---Stored files hold these places, so only add at the end. Each is a type, a string.pack format and fields.
local EVENTS = {
  { "key", "s1B", "name", "on" },
  { "repeat", "s1", "name" },
  { "text", "s1", "name" },
  { "move", "dd", "x", "y" },
  { "leave", "" },
  { "button", "BBdd", "number", "on", "x", "y" },
  { "wheel", "dd", "x", "y" },
  { "pad", "Bs1d", "number", "name", "value" },
  { "connect", "BB", "number", "on" },
  { "release", "" },
  { "focus", "B", "on" },
  { "resize", "I2I2", "x", "y" },
}

---@type table<string, integer>
local TAGS = {}
for tag, layout in ipairs(EVENTS) do TAGS[layout[1]], layout[2] = tag, "<" .. layout[2] end

local POINT_LIMIT, CANVAS_SIDE_LIMIT, VALUE_LIMIT = 1e9, 8192, 255

---@param events InputEvent[]
---@return string
function codec.pack_events(events)
  local parts = {}
  for index, event in ipairs(events) do
    local layout, values = EVENTS[TAGS[event.type]], {}
    for place = 3, #layout do
      local value = event[layout[place]]
      values[place - 2] = value == true and 1 or value or 0
    end
    parts[index] = string.char(TAGS[event.type]) .. string.pack(layout[2], table.unpack(values))
  end
  return table.concat(parts)
end

---@param event InputEvent
---@return boolean
local function is_possible(event)
  local x, y, value = event.x or 0, event.y or 0, event.value or 0
  if event.type == "resize" then return math.min(x, y) >= 1 and math.max(x, y) <= CANVAS_SIDE_LIMIT end
  return math.abs(x) <= POINT_LIMIT and math.abs(y) <= POINT_LIMIT and value >= 0 and value <= 1
end

---@param bytes string
---@return InputEvent[]
function codec.unpack_events(bytes)
  local events, at = {}, 1
  while at <= #bytes do
    local layout = assert(EVENTS[bytes:byte(at)], "an unknown kind of input")
    local event, values = { type = layout[1] }, { string.unpack(layout[2], bytes, at + 1) }
    for place = 3, #layout do event[layout[place]] = values[place - 2] end
    event.on = event.on and event.on ~= 0
    assert(is_possible(event), "input that no device gives")
    events[#events + 1], at = event, values[#values]
  end
  return events
end

---@type table<string, string>
local VALUE_FORMATS = { i = "<i8", d = "<d", s = "<s4" }
---@type table<string, string>
local VALUE_TAGS = { integer = "i", float = "d", string = "s" }

---@param ... string|number|boolean|nil
---@return string
function codec.pack_values(...)
  local parts = {}
  for index = 1, select("#", ...) do
    local value = select(index, ...) --[[@as any]]
    local tag = VALUE_TAGS[math.type(value) or type(value)]
    parts[index] = tag and tag .. string.pack(VALUE_FORMATS[tag], value) or value and "t" or value == nil and "n" or "f"
  end
  return table.concat(parts)
end

---@param bytes string
---@return any ...
function codec.unpack_values(bytes)
  local values, count, at = {}, 0, 1
  while at <= #bytes do
    local tag = bytes:sub(at, at)
    count, at = count + 1, at + 1
    assert(count <= VALUE_LIMIT and tag:match("[idstfn]"), "an unknown kind of value")
    if VALUE_FORMATS[tag] then
      values[count], at = string.unpack(VALUE_FORMATS[tag], bytes, at)
    elseif tag ~= "n" then
      values[count] = tag == "t"
    end
  end
  return table.unpack(values, 1, count)
end

---@param subject string
---@param values string? Packed; nil for the same as the subject's last.
---@return string
function codec.pack_observation(subject, values)
  return values and string.pack("<s2Bs4", subject, 1, values) or string.pack("<s2B", subject, 0)
end

---@param bytes string Packed observations, end to end.
---@return fun(): string?, string?
function codec.observations(bytes)
  local at = 1
  return function()
    if at > #bytes then return nil end
    local subject, is_new, values
    subject, is_new, at = string.unpack("<s2B", bytes, at)
    if is_new ~= 0 then values, at = string.unpack("<s4", bytes, at) end
    return subject, values
  end
end

return codec
