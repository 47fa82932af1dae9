-- The names of keys and buttons.
local devices = require "enginejs.game.native.devices"
local errors = require "enginejs.shared.native.errors"
local keyboard = require "enginejs.game.native.keyboard"
local reflect = require "enginejs.shared.native.reflect"

local names = {
  ---By number.
  buttons = { "mouse left", "mouse middle", "mouse right", "mouse back", "mouse forward" },
}

local controls, GAMEPAD_LIMIT = devices.gamepad_controls()

local GUESSES = {
  enter = "return", intro = "return", esc = "escape", del = "delete", espacio = "space", [" "] = "space",
  shift = "left shift", lshift = "left shift", rshift = "right shift", alt = "left alt", ctrl = "left ctrl",
  lctrl = "left ctrl", click = "mouse left", izquierda = "left", derecha = "right", arriba = "up", abajo = "down",
}

---@type string[]
local listed = keyboard.places()
for index = 1, #listed do listed[#listed + 1] = "pos:" .. listed[index] end
table.move(names.buttons, 1, #names.buttons, #listed + 1, listed)
for _, control in ipairs(controls) do listed[#listed + 1] = "pad " .. control end

---@type table<string, boolean>
local known = {}
for _, name in ipairs(listed) do known[name] = true end

---@param name string
---@return string? control "a", for both "pad a" and "pad2 a".
---@return integer? gamepad
function names.split_gamepad(name)
  local digit, control = name:match("^pad([1-9]?) (.+)$")
  local number = control and math.tointeger(tonumber(digit))
  if control and known["pad " .. control] and (number or 1) <= GAMEPAD_LIMIT then return control, number end
end

---@param name string
---@return boolean # Whether it is the name of a key that types a character. A layout can put any on a key.
function names.is_character(name)
  return utf8.len(name) == 1 and not name:match("[%u%s%c]")
end

---Raises unless the name is that of a key or a button.
---@param name any
---@param caller string
---@param others? string[] Further names that the caller takes.
function names.check(name, caller, others)
  if type(name) ~= "string" then
    errors.fail(("%s needs the name of a key or button, got %s"):format(caller, reflect.type_of(name) or type(name)))
  end
  if names.split_gamepad(name) then return devices.want_gamepads() end
  if known[name] or names.is_character(name) then return end
  local prefix, key = name:lower():match("^(pos:) *(.*)$")
  local guess = (prefix or "") .. (GUESSES[key or name:lower()] or key or name:lower())
  guess = known[guess] and guess or nil
  local hint = guess and ("; did you mean '%s'?"):format(guess)
    or errors.suggest(name, others and table.move(listed, 1, #listed, #others + 1, others) or listed)
  errors.fail(("%s: no %s is called '%s'%s"):format(
    caller, others and "key, button or action" or "key or button", name, hint))
end

return names
