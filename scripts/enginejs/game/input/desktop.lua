-- What a game asks of the player's desktop: the keys' labels and the clipboard. Both are requests to the world outside.
local check = require "enginejs.game.flow.check"
local controls = require "enginejs.game.input.controls"
local keyboard = require "enginejs.game.native.keyboard"
local outside = require "enginejs.game.outside"
local program = require "enginejs.game.program"

local desktop = {}

---Takes the desktop's place for a game with no window.
---@class StandIn
---@field layout table<string, string> Labels by place, where they are not a US keyboard's.
---@field clipboard string

---@return StandIn
function desktop.new_stand_in()
  return { layout = {}, clipboard = "" }
end

desktop.stand_in = desktop.new_stand_in()

---@return boolean
local function has_window()
  return program.launch ~= nil and program.launch.has_window == true
end

local END_OF_LATIN = 0x250

---The rule is that of engine/platform/sdl/key_names.c.
---@param place string
---@return string
function desktop.stand_in_name(place)
  local layout = desktop.stand_in.layout
  for other, label in next, layout do
    local code = utf8.codepoint(label)
    if other:match("^%l$") and (code >= 0x370 and code < 0x1d00 or code >= 0x2d00) then return place end
  end
  local label = layout[place] or place
  return utf8.codepoint(label) < END_OF_LATIN and label or place
end

---@param name string A key's name or its position.
---@return string place
function desktop.stand_in_place(name)
  for place, label in next, desktop.stand_in.layout do
    if label == name and (desktop.stand_in_name(place) == name or utf8.codepoint(name) > 0x7f) then return place end
  end
  return name:match("^pos:(.+)") or name
end

---The small letters that keyboards have, beyond ASCII: the first, the last, the step, and their capitals' offset.
local SMALL_LETTERS = {
  { 0xe0, 0xf6, 1, 32 }, { 0xf8, 0xfe, 1, 32 }, { 0x101, 0x12f, 2, 1 }, { 0x133, 0x137, 2, 1 }, { 0x13a, 0x148, 2, 1 },
  { 0x14b, 0x177, 2, 1 }, { 0x17a, 0x17e, 2, 1 }, { 0x1a1, 0x1a1, 1, 1 }, { 0x1b0, 0x1b0, 1, 1 },
  { 0x219, 0x21b, 2, 1 }, { 0x3b1, 0x3c1, 1, 32 }, { 0x3c3, 0x3c9, 1, 32 }, { 0x430, 0x44f, 1, 32 },
  { 0x450, 0x45f, 1, 80 }, { 0x491, 0x4bf, 2, 1 }, { 0x4d1, 0x4ff, 2, 1 }, { 0x561, 0x586, 1, 48 },
}

---@param word string
---@return string
local function capitalize(word)
  local code = utf8.codepoint(word)
  for _, range in ipairs(SMALL_LETTERS) do
    local first, last, step, offset = table.unpack(range)
    if code >= first and code <= last and (code - first) % step == 0 then return utf8.char(code - offset) end
  end
  return (word:gsub("^[a-z]", string.upper))
end

---Games ask for the same few labels in every step.
---@type table<string, string>, table<string, Request>
local capitalized, label_requests = {}, {}

---@param name string
---@return string
local function find_label(name)
  local place = name:match("^pos:(.+)")
  local label = has_window() and keyboard.label(place or name, place ~= nil)
    or desktop.stand_in.layout[desktop.stand_in_place(name)]
  label = label or place or name
  capitalized[label] = capitalized[label] or label:gsub("[^ ]+", capitalize)
  return capitalized[label]
end

---@param name string
---@return string
function desktop.NombreTecla(name)
  local input = controls.inputs_of(name, "g.NombreTecla")[1]
  if not input then return "" end
  label_requests[input] = label_requests[input]
    or { subject = ('g.NombreTecla("%s")'):format(input), perform = find_label }
  return outside.ask(label_requests[input], input)
end

local READ = {
  subject = "g.Portapapeles()",
  perform = function()
    if not has_window() then return desktop.stand_in.clipboard end
    return (keyboard.read_clipboard():gsub("\r\n", "\n"))
  end,
}

local WRITE = {
  subject = "g.Portapapeles(texto)",
  importance = "change",
  pretend = outside.succeed,
  perform = function(text)
    if has_window() then keyboard.write_clipboard(text) else desktop.stand_in.clipboard = text end
    return true
  end,
}

---@param text? string
---@return string
function desktop.Portapapeles(text)
  if text == nil then return outside.ask(READ) end
  if type(text) ~= "string" or not utf8.len(text) or text:find("\0", 1, true) then
    check.refuse("g.Portapapeles: texto", "text in UTF-8, with no NUL", text)
  end
  outside.ask(WRITE, text)
  return text
end

return desktop
