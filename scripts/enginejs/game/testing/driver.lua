-- What a spec drives its game with: `local game = require "enginejs.test"`. Input takes effect at the
-- next step, as a player's does.
local check = require "enginejs.game.flow.check"
local desktop = require "enginejs.game.input.desktop"
local errors = require "enginejs.shared.native.errors"
local events = require "enginejs.game.input.events"
local isolation = require "enginejs.game.testing.isolation"
local keyboard = require "enginejs.game.native.keyboard"
local names = require "enginejs.game.input.names"
local program = require "enginejs.game.program"
local reflect = require "enginejs.shared.native.reflect"
local startup = require "enginejs.game.startup"
local testing = require "enginejs.game.native.testing"
local testing_canvas = require "enginejs.game.native.testing_canvas"

local game = {}

local STEP_LIMIT = 3600

---Runs some of the game's code, which may end the game.
---@param run function
---@return any
local function play(run, ...)
  if isolation.exit_code then errors.fail("the game has ended; load it again to go on") end
  local succeeded, result = testing.call_watched(run, ...)
  if succeeded then return result end
  if not isolation.exit_code then error(result, 0) end
end

---@param value any
---@param what string
---@return number
local function check_number(value, what)
  if type(value) ~= "number" or not (math.abs(value) <= 1e15) then -- luacheck: ignore 581
    errors.fail(("%s must be a number, got %s"):format(what, type(value) == "number" and value or type(value)))
  end
  return value
end

---Runs the game's script in a fresh scene. What earlier games of the same test saved is still there.
---@param options? { main: string?, arguments: string[]?, seed: integer? }
---@return any result What the script returns.
function game.load(options)
  options = options or {}
  local main, arguments = options.main or "main.lua", options.arguments or {}
  local seed = check.integer("game.load: seed", options.seed or isolation.SEED)
  isolation.begin_game()
  program.launch = { main = main, path = main, arguments = arguments, seed = seed }
  rawset(_G, "arg", { [0] = main, table.unpack(arguments) })
  return play(startup.run_main)
end

---@return integer? code What the game gave g.Salir, once it has called it.
function game.exit_code()
  return isolation.exit_code
end

---Runs turns of the loop: input is delivered, and the scene moves if its animation is running.
---@param count? integer
function game.step(count)
  play(testing.run_turns, check.integer("game.step: count", count or 1))
end

---@param seconds number Simulated.
function game.wait(seconds)
  game.step(math.floor(check_number(seconds, "seconds") * g.FPS + 0.5))
end

---Steps until `done` returns something, and returns that.
---@generic T
---@param done fun(): T
---@param limit? integer The steps after which the test fails.
---@return T
function game.step_until(done, limit)
  limit = check.integer("game.step_until: limit", limit or STEP_LIMIT)
  for _ = 1, limit do
    local result = done()
    if result then return result end
    game.step()
  end
  return done() or errors.fail(("the condition is still false after %d steps"):format(limit))
end

---@param number integer
---@param connected? boolean
function game.connect(number, connected)
  number = check.integer("game.connect: number", number)
  names.check(("pad%s a"):format(number), "game.connect")
  events.push { { type = "connect", number = number, on = connected ~= false } }
end

---Sets the player's layout, by what it has in place of a US keyboard's keys: `{ w = "z", z = "w" }`.
---@param layout table<string, string>
function game.layout(layout)
  for place, label in pairs(check.type("game.layout: layout", layout, "table")) do
    names.check("pos:" .. tostring(place), "game.layout")
    names.check(label, "game.layout")
  end
  desktop.stand_in.layout = reflect.copy_table(layout)
end

---@param type "key"|"repeat"
---@param name string A key's name or its position.
---@param on? boolean
---@return InputEvent
local function key_event(type, name, on)
  local place = desktop.stand_in_place(name)
  return { type = type, name = desktop.stand_in_name(place), place = place, on = on }
end

---@param name string
---@param value number
---@param caller string
local function set_input(name, value, caller)
  local bound = type(name) == "string" and g.Accion(name) or {}
  name = bound[1] or name
  names.check(name, caller)
  local control, gamepad = names.split_gamepad(name)
  if control then
    game.connect(gamepad or 1)
    return events.push { { type = "pad", number = gamepad or 1, name = control, value = value } }
  end
  for number, button in ipairs(names.buttons) do
    if button == name then return events.push { { type = "button", number = number, on = value > 0 } } end
  end
  events.push { key_event("key", name, value > 0) }
end

---Holds down a key, a button or an action's first input. Naming a gamepad's control plugs the gamepad in.
---@param name string
---@param amount? number From 0 to 1, for a stick or a trigger.
function game.hold(name, amount)
  set_input(name, math.max(0, math.min(check_number(amount or 1, "the amount"), 1)), "game.hold")
end

---@param name string
function game.release(name)
  set_input(name, 0, "game.release")
end

---Holds an input for some steps (1), and lets it go.
---@param name string
---@param steps? integer
function game.press(name, steps)
  steps = check.integer("game.press: steps", steps or 1)
  set_input(name, 1, "game.press")
  game.step(steps)
  if not isolation.exit_code then game.release(name) end
end

---Has the system repeat a held key, and steps.
---@param name string
function game.repeat_key(name)
  name = type(name) == "string" and g.Accion(name)[1] or name
  names.check(name, "game.repeat_key")
  events.push { key_event("repeat", name) }
  game.step()
end

---Shows text in the input method that is not yet typed, and steps. `game.type` commits.
---@param text string
---@param caret? integer The characters before it; all of them unless given.
function game.compose(text, caret)
  local length = utf8.len(check.type("game.compose: text", text, "string"))
  events.push { { type = "compose", name = text, number = check.integer("game.compose: caret", caret or length) } }
  game.step()
end

---@return number? x The caret's rectangle on the canvas; nothing unless the game takes text.
---@return number? y
---@return number? width
---@return number? height
function game.caret()
  return keyboard.caret()
end

---Puts a finger on a point of the canvas, or moves it there; with no point, lifts it. As on a touch screen, one
---that lands while no other is the pointer becomes it.
---@param id integer
---@param x? number
---@param y? number
function game.touch(id, x, y)
  local event = { type = "touch", number = check.integer("game.touch: id", id), on = x ~= nil }
  if x then event.x, event.y = check_number(x, "x"), check_number(y, "y") end
  local lands = event.on and not isolation.fingers[event.number]
  isolation.fingers[event.number] = event.on or nil
  isolation.pointing = isolation.pointing or lands and event.number or nil
  if isolation.pointing == event.number then
    if x then game.move(x, y) end
    if lands or not x then events.push { { type = "button", number = 1, on = lands } } end
    isolation.pointing = x and event.number
  end
  events.push { event }
end

---@return number[][] calls The gamepad, strength and seconds of each g.Vibrar since the last call.
function game.rumbles()
  local calls = isolation.rumbles
  isolation.rumbles = {}
  return calls
end

---Types text, and steps.
---@param text string
function game.type(text)
  for _, code in utf8.codes(text) do events.push { { type = "text", name = utf8.char(code) } } end
  game.step()
end

---Puts the pointer on a point of the canvas, on the middle of a figure, or on the widget with that id or text.
---@param x number|Figura|string
---@param y? number
function game.move(x, y)
  if reflect.type_of(x) == "Figura" then x, y = testing_canvas.centre_of(x) end
  if type(x) == "string" then x, y = require("enginejs.game.menus").aim_at(x) end
  events.push { { type = "move", x = check_number(x, "x"), y = check_number(y, "y") } }
end

---Clicks a point of the canvas, the middle of a figure or a widget, and steps.
---@param x number|Figura|string
---@param y? number
---@param button? integer
---@overload fun(target: Figura|string, button?: integer)
function game.click(x, y, button)
  local number = check.integer("game.click: button", (type(x) ~= "number" and y or button) or 1)
  game.move(x, y)
  for _, on in ipairs { true, false } do events.push { { type = "button", number = number, on = on } } end
  game.step()
end

---Drags with the left button between two points of the canvas, in two steps.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function game.drag(x1, y1, x2, y2)
  game.move(x1, y1)
  events.push { { type = "button", number = 1, on = true } }
  game.step()
  game.move(x2, y2)
  events.push { { type = "button", number = 1, on = false } }
  game.step()
end

---Turns the wheel, and steps.
---@param dx number
---@param dy number
function game.wheel(dx, dy)
  events.push { { type = "wheel", x = check_number(dx, "dx"), y = check_number(dy, "dy") } }
  game.step()
end

---Resizes the window, and steps.
---@param width integer
---@param height integer
function game.resize(width, height)
  width, height = check.integer("game.resize: width", width), check.integer("game.resize: height", height)
  events.push { { type = "resize", x = width, y = height } }
  game.step()
end

---Gives the window the keyboard or takes it away, and steps.
---@param focused boolean
function game.focus(focused)
  events.push { { type = "focus", on = focused and true or false } }
  game.step()
end

---Closes the window: the game gets a last step, and ends.
function game.close()
  events.push { { type = "close" } }
  game.step()
  isolation.exit_code = isolation.exit_code or 0
end

---@return string[] paths Of the sounds and music that have started since the last call, in order.
function game.sounds()
  return testing.take_played_sounds()
end

---@param x number
---@param y number
---@return string color Of the canvas's pixel that holds the point, as "#rrggbb".
function game.pixel(x, y)
  return ("#%06x"):format(testing_canvas.pixel(x, y) & 0xffffff)
end

---Fails the test unless the canvas looks like a PNG file.
---@param path string From the game's folder.
---@param options? { tolerance: integer?, pixels: integer? } How far a channel may be off, and how many
---pixels may be off by more.
function game.assert_canvas(path, options)
  local problem = require("enginejs.game.testing.pictures").compare(path, options or {})
  if problem then _G.require("busted").fail(errors.position() .. problem, 0) end
end

return game
