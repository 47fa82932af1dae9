local sandbox = require "tests.support.sandbox"

-- In a window of 800×600 the game shows at this scale, and these are the places of the controls.
local SHARE = 540 / 800
local TIMELINE = { left = 160, right = 610, y = 583 }
local FIRST_FIELD = { x = 720, y = 305 }

local GAME = [[
g.InitCanvasStatic("Inspected", 800, 600)
local SPEED, steps, presses = 1, 0, 0
local box = g.AgregarFigura(g.Figura { tipo = "cuadrado", vida = 3, rigido = g.Rigido {},
  transform = g.Transform { x = 100, y = 400, anchura = 200, altura = 200, relleno = "#ff0000" } })
distance = 0
function g.clickListener(_, x, y) print(("click %.0f %.0f"):format(x, y)) end
function g.keyListener(key, down)
  if not down then return end
  presses = presses + 1
  g.Guardar("presses", { presses })
  print("pressed " .. key)
end
function g.updateListener()
  steps, distance = steps + 1, distance + SPEED * presses
  if steps % 10 == 0 then print("step " .. steps) end
  if steps == 5 then
    g.AgregarFigura(g.Figura { tipo = "circulo", transform = g.Transform { x = 500, y = 100, radio = 50 } })
  end
  return box
end
if arg[1] == "peek" then print(g.Cargar("presses")[1]) else g.Animar() end]]

local function open(...)
  local box = sandbox(GAME)
  local window = box:open { ... }
  window:wait_for "step 10\n"
  return window, box
end

local function inspect(window)
  window:key("F1", "F2")
  window:wait_for_pixel(780, 3, "#171923")
end

local function ask_numbers(window, expression)
  local numbers = {}
  for word in window:ask(expression):gmatch("%S+") do numbers[#numbers + 1] = tonumber(word) end
  return numbers
end

local function click_game(window, x, y)
  window:click(math.floor(x * SHARE + 0.5), math.floor(y * SHARE + 0.5))
end

local function rewind(window, share)
  local x = math.floor(TIMELINE.left + (TIMELINE.right - TIMELINE.left) * share)
  window:drag(TIMELINE.right, TIMELINE.y, x, TIMELINE.y)
end

describe("the inspector", function()
  it("pauses, and steps both ways", function()
    local window = open()
    inspect(window)
    local steps = ask_numbers(window, "steps")[1]
    window:key("F4", "F4", "F4")
    assert.same({ steps + 3 }, ask_numbers(window, "steps"))
    window:key "F3"
    window:wait_until(function() return ask_numbers(window, "steps")[1] == steps + 2 end)
  end)

  it("selects a figure, edits its fields live, and lets the game go on when it closes", function()
    local window = open()
    inspect(window)
    click_game(window, 200, 500)
    window:wait_for_pixel(135, 337, function(color) return color:match "^#ff2" end) -- Tinted as the selection.
    window:click(FIRST_FIELD.x, FIRST_FIELD.y)
    window:type "4 * 10\n"
    assert.equal("40", window:ask("selected.vida"))
    window:ask("(function() selected.transform.relleno = 'blue' end)(), 0")
    window:key "F1"
    window:wait_for_pixel(290, 590, "#0000ff")
    window:wait_for "step %d+"
    assert.not_matches("click", window:stdout())
  end)

  it("gives clicks to the game when it is not selecting", function()
    local window = open()
    inspect(window)
    window:click(600, 18)
    window:key "F2"
    click_game(window, 200, 440)
    window:wait_for "click 200 440"
  end)

  it("leaves the state hash alone, and survives mistakes at the prompt", function()
    local window, box = open("--record", "run.replay")
    window:key "F1"
    window:wait_for_pixel(780, 3, "#171923")
    click_game(window, 500, 100)
    window:key "F7"
    window:type "nothing.x\n)(\n"
    assert.equal('"circulo"', window:ask("selected.tipo"))
    window:wait_for "step %d+"
    assert.equal("", window:stop().stderr)
    local replayed = box:run { "--headless", "--replay", "run.replay" }
    assert.same({ 0, "" }, { replayed.status, replayed.stderr })
  end)

  it("stays usable when the window of a paused game that follows it grows", function()
    local window = sandbox((GAME:gsub("g.Animar%(%)", "g.InitCanvas() %0"))):open()
    window:wait_for "step 10\n"
    inspect(window)
    window:resize(1300, 700)
    window:wait_for_pixel(1280, 3, "#171923")
    window:wait_for_pixel(900, 3, "#ffffff")
    window:click(650, 93) -- The circle, stretched with the canvas.
    assert.equal('"circulo"', window:ask("selected.tipo"))
  end)

  it("is off with --no-reload", function()
    local window = open "--no-reload"
    window:key "F1"
    window:wait_for "pressed f1"
  end)
end)

describe("rewind", function()
  local function play_and_rewind(...)
    local window, box = open(...)
    window:key "a"
    window:wait_for "pressed a\n"
    local pressed_by = tonumber((window:wait_for "step (%d+)"))
    window:wait_for("step " .. 2 * pressed_by + 10)
    window:key "b"
    window:wait_for "pressed b\n"
    inspect(window)
    local last = ask_numbers(window, "steps, distance, presses")
    rewind(window, (pressed_by + 4) / last[1])
    window:wait_until(function() return ask_numbers(window, "steps")[1] < last[1] end)
    return window, box, last
  end

  it("brings back the Lua state, without printing or saving again, and plays the same input on", function()
    local window, box, last = play_and_rewind()
    assert.same({ 1 }, ask_numbers(window, "presses"))
    assert.equal(1, select(2, window:stdout():gsub("pressed a", "")))
    assert.equal("2\n", box:run({ "--headless", "--", "peek" }).stdout)
    window:key "F2"
    window:wait_for "pressed b\n"
    window:wait_until(function() return ask_numbers(window, "steps")[1] == last[1] end)
    assert.same(last, ask_numbers(window, "steps, distance, presses"))
  end)

  it("shows the same input under an edit, also after one that fails", function()
    local window, box = play_and_rewind()
    local before = ask_numbers(window, "steps, distance")
    box:write("main.lua", (GAME:gsub("if steps == 5 then", "if steps == 5 then error 'oops'")))
    window:wait_for_error "oops"
    box:write("main.lua", (GAME:gsub("= 1, 0, 0", "= 3, 0, 0")))
    window:wait_until(function() return ask_numbers(window, "SPEED")[1] == 3 end)
    assert.same({ before[1], 3 * before[2] }, ask_numbers(window, "steps, distance"))
  end)

  it("lets a press take over, and the file then holds the new run", function()
    local window, box = play_and_rewind("--record", "run.replay")
    window:key("F1", "c")
    window:wait_for "pressed c\n"
    window:stop()
    local replayed = box:run { "--headless", "--replay", "run.replay" }
    assert.same({ 0, "pressed a\npressed c\n" }, { replayed.status, (replayed.stdout:gsub("step %d+\n", "")) })
  end)
end)

describe("a replay in a window", function()
  it("ignores the player, and ends as the recording did", function()
    local window, box = open("--record", "run.replay", "--screenshot", "a.png")
    window:key "a"
    window:click(150, 450)
    window:wait_for "click.-step"
    local recorded = window:stop()
    window = box:open { "--replay", "run.replay", "--screenshot", "b.png" }
    window:key "z"
    assert.same({ status = 0, stdout = recorded.stdout, stderr = "" }, window:wait())
    assert.equal(box:read "a.png", box:read "b.png")
  end)
end)
