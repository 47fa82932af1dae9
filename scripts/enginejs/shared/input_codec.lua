-- One step's input, as bytes. Decoding raises on whatever encoding could not have made.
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
  { "key", "s1Bs1", "name", "on", "place" }, -- From here on, since version 3.
  { "repeat", "s1s1", "name", "place" },
  { "compose", "s4I4", "name", "number" },
  { "touch", "BBdd", "number", "on", "x", "y" },
  { "close", "" },
}

---By type; the second for a key whose place is not its name.
---@type table<string, integer>, table<string, integer>
local TAGS, PLACED_TAGS = {}, {}
for tag, layout in ipairs(EVENTS) do
  (layout[#layout] == "place" and PLACED_TAGS or TAGS)[layout[1]] = tag
  layout[2] = "<" .. layout[2]
end

local POINT_LIMIT, CANVAS_SIDE_LIMIT = 1e9, 8192

---@param events InputEvent[]
---@return string
function codec.pack_events(events)
  local parts = {}
  for index, event in ipairs(events) do
    local tag = (event.place and event.place ~= event.name and PLACED_TAGS or TAGS)[event.type]
    local layout, values = EVENTS[tag], {}
    for place = 3, #layout do
      local value = event[layout[place]]
      values[place - 2] = value == true and 1 or value or 0
    end
    parts[index] = string.char(tag) .. string.pack(layout[2], table.unpack(values))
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

return codec
