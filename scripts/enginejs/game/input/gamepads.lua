-- Gamepads. Each control is two inputs: "pad2 a" for its own gamepad, and "pad a" for any.
local check = require "enginejs.game.flow.check"
local controls = require "enginejs.game.input.controls"
local devices = require "enginejs.game.native.devices"
local simulation = require "enginejs.game.native.simulation"

local gamepads = {
  ---What g.Vibrar does. Specs replace it.
  rumble = devices.rumble,
}

local CONTROLS, LIMIT = devices.gamepad_controls()
local LONGEST_RUMBLE_SECONDS = 60

---@type table<integer, boolean>
local plugged = {}

---@return integer[]
function gamepads.connected()
  local numbers = {}
  if not next(plugged) or simulation.is_dry_run() then return numbers end
  for number = 1, LIMIT do
    numbers[#numbers + 1] = plugged[number] and number or nil
  end
  return numbers
end

---@param number integer
---@param control string
---@param value number
function gamepads.move(number, control, value)
  local own = ("pad%d %s"):format(number, control)
  if not plugged[number] or controls.capture(own, value, "pad " .. control, number) then return end
  local most = value
  for other in pairs(plugged) do
    if other ~= number then most = math.max(most, controls.value_of(("pad%d %s"):format(other, control))) end
  end
  controls.set("pad " .. control, most)
  controls.set(own, value, function(down) controls.notify("gamepadListener", number, control, down) end)
end

---@param number integer
local function release(number)
  for _, control in ipairs(CONTROLS) do gamepads.move(number, control, 0) end
end

function gamepads.release_all()
  for _, number in ipairs(gamepads.connected()) do release(number) end
end

---@param number integer
---@param connected boolean
function gamepads.connect(number, connected)
  if connected == (plugged[number] or false) then return end
  release(number)
  plugged[number] = connected or nil
  controls.notify("connectListener", number, connected)
end

---@param number integer
---@param strength number
---@param seconds number
function gamepads.Vibrar(number, strength, seconds)
  if check.integer("g.Vibrar: mando", number) < 1 or number > LIMIT then
    check.refuse("g.Vibrar: mando", ("a gamepad's number, from 1 to %d"):format(LIMIT), number)
  end
  if not check.is_number(strength) then check.refuse("g.Vibrar: fuerza", "a number", strength) end
  check.seconds("g.Vibrar: segundos", seconds)
  devices.want_gamepads()
  if simulation.is_dry_run() or require("enginejs.game.outside").is_repeating() then return end
  gamepads.rumble(number, math.max(0, math.min(strength, 1)), math.min(seconds, LONGEST_RUMBLE_SECONDS))
end

function gamepads.reset()
  plugged = {}
end

return gamepads
