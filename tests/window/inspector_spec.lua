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
    window:wait_for_pixel(800, 3, "#ffffff")
    window:click(533, 107) -- The circle, enlarged with the canvas.
    assert.equal('"circulo"', window:ask("selected.tipo"))
  end)

  it("is off with --no-reload", function()
    local window = open "--no-reload"
    window:key "F1"
    window:wait_for "pressed f1"
  end)
end)

describe("the inspector in a window of 640×360", function()
  local SMALL = [[
g.InitCanvasStatic("Small", tonumber(arg[1]), tonumber(arg[2]))
g.pixelado = true
local function build()
  local ammo = 3
  g.AgregarFigura(g.Figura { tipo = "cuadrado", clickListener = function() print("ammo " .. ammo) end,
    transform = g.Transform { x = g.anchura - 40, y = g.altura - 40, anchura = 40, altura = 40, relleno = "#ff0000" } })
end
local function tiny(x) return x + 1 end
build()
function g.updateListener()
  for _ = 1, 20000 do tiny(math.random()) end
  if g.contador % 30 == 0 then print("step " .. g.contador) end
end
g.Animar()]]
  local TABS = { figures = 430, fields = 510, profile = 590 }

  local function open_small(width, height, ...)
    local box, arguments = sandbox(SMALL), { ... }
    local window = box:open(table.move({ "--", width, height }, 1, 3, #arguments + 1, arguments))
    window:wait_for "step"
    window:resize(640, 360)
    window:key "F1"
    window:wait_for_pixel(637, 3, "#171923")
    return window, box
  end

  local function show(window, tab)
    window:click(TABS[tab], 43)
    window:wait_for_pixel(TABS[tab], 53, "#6fa8ff")
  end

  -- The corner is where the game's own ends.
  for _, case in ipairs { { 320, 180, corner = { 320, 180 } }, { 400, 600, corner = { 200, 300 } } } do
    it(("edits what a listener captured, with a canvas of %d×%d"):format(case[1], case[2]), function()
      local window, x, y = open_small(case[1], case[2]), table.unpack(case.corner)
      window:wait_for_pixel(x - 1, y - 1, "#ff0000")
      assert.are_not.equal("#ff0000", window:pixel(x, y - 1))
      window:click(x - 10, y - 10)
      window:wait_for_pixel(x - 10, y - 10, function(color) return color:match "^#ff2" end)
      window:click(600, 103)
      window:wait_for_pixel(600, 95, "#2b3044")
      assert.equal("3", window:ask("ammo"))
      window:click(600, 121)
      window:type "ammo + 4\n"
      window:click(420, 18) -- Select, off.
      window:move(x - 10, y - 10)
      window:wait_for_pixel(420, 9, "#0e1017") -- The button is no longer pointed at, so its hint has gone.
      window:click(x - 10, y - 10)
      window:wait_for "ammo 7\n"
    end)
  end

  it("selects from the list", function()
    local window = open_small(320, 180)
    show(window, "figures")
    window:click(450, 65)
    window:wait_for_pixel(TABS.fields, 53, "#6fa8ff")
    assert.equal('"cuadrado"', window:ask("selected.tipo"))
  end)

  it("profiles through a reload, a rewind and a restart, and leaves the state hash alone", function()
    local window, box = open_small(320, 180, "--record", "run.replay")
    local function wait_for_bar() window:wait_for_pixel(382, 90, "#2b3044") end
    show(window, "profile")
    wait_for_bar()
    box:write("main.lua", SMALL .. "\n-- An edit.")
    window:wait_for "step.-step"
    window:key "F2"
    local step = tonumber(window:ask("g.contador"))
    window:key "F3"
    window:wait_until(function() return tonumber(window:ask("g.contador")) == step - 1 end)
    window:key "F5"
    window:wait_for_pixel(382, 90, "#171923")
    window:key "F2"
    window:wait_for "step 30\n"
    wait_for_bar()
    window:stop()
    local replayed = box:run { "--headless", "--replay", "run.replay" }
    assert.same({ 0, "" }, { replayed.status, replayed.stderr })
  end)

  it("stops an endless loop in a coroutine while it profiles", function()
    local window = open_small(320, 180)
    show(window, "profile")
    window:ask("g.Rutina(function() while true do tiny(1) end end) and 1")
    window:wait_for_error "is this loop endless"
  end)

  it("lets function keys through while a line is being typed", function()
    local window = open()
    window:resize(640, 360)
    window:key("F1", "F7", "a", "F11")
    window:wait_for "pressed f11"
    assert.not_matches("pressed a", window:stdout())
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
