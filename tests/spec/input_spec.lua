local game = require "enginejs.test"

local log

local function listen(owner, ...)
  for _, name in ipairs { ... } do
    owner[name .. "Listener"] = function(...)
      local words = { name }
      for _, value in ipairs { ... } do
        words[#words + 1] = type(value) == "number" and ("%g"):format(value)
          or type(value) == "userdata" and value.nombre or tostring(value)
      end
      log[#log + 1] = table.concat(words, " ")
    end
  end
end

local function box(name, x, y, extra)
  local figure = g.AgregarFigura(g.Figura { nombre = name, tipo = "cuadrado",
    transform = g.Transform { x = x, y = y, anchura = 100, altura = 50 } })
  for field, value in pairs(extra or {}) do figure.transform[field] = value end
  return figure
end

local function states(name)
  return { g.Pulsado(name), g.RecienPulsado(name), g.RecienSoltado(name) }
end

before_each(function() log = {} end)

describe("keys", function()
  it("are held, just pressed and just released", function()
    game.hold "space"
    assert.same({ false, false, false }, states "space")
    game.step()
    assert.same({ true, true, false }, states "space")
    game.step()
    assert.same({ true, false, false }, states "space")
    game.release "space"
    game.step()
    assert.same({ false, false, true }, states "space")
    game.step()
    assert.same({ false, false, false }, states "space")
  end)

  it("lose no tap within a step, and reach listeners before the update", function()
    listen(g, "key")
    g.updateListener = function() log[#log + 1] = states "a" end
    g.Animar()
    for _ = 1, 2 do
      game.hold "a"
      game.release "a"
    end
    game.step()
    assert.same({ "key a true pos:a", "key a false pos:a", "key a true pos:a", "key a false pos:a",
      { true, true, true } }, log)
  end)

  it("are released when the window loses the keyboard", function()
    game.hold "left"
    game.hold "pad a"
    game.step()
    listen(g, "key", "focus", "gamepad")
    game.focus(false)
    game.release "left"
    game.step()
    assert.same({ "gamepad 1 a false", "key left false pos:left", "focus false" }, log)
  end)

  it("go on after a listener that fails", function()
    g.keyListener = function(key) log[#log + 1] = assert(key == "b" and key) end
    game.hold "a"
    game.hold "b"
    assert.has_error(game.step)
    game.step()
    assert.same({ "b" }, log)
  end)

  it("refuse a wrong name with the right one", function()
    for wrong, right in pairs { enter = "return", Left = "left", ["pad strat"] = "pad start", A = "a" } do
      assert.error_matches(function() g.Pulsado(wrong) end, "g.Pulsado: .* mean '" .. right .. "'")
    end
    assert.error_matches(function() g.Pulsado() end, "got nil")
    assert.is_false(g.Pulsado "ñ")
  end)

  it("give typed text", function()
    listen(g, "text")
    game.type "añ"
    assert.same({ "text a", "text ñ" }, log)
  end)
end)

describe("actions", function()
  it("last from the first of their inputs to the last", function()
    g.Accion("left", { "left", "a", "pad left" })
    listen(g, "action")
    game.hold "a"
    game.step()
    assert.same({ true, true, false }, states "left")
    game.hold "pad left"
    game.release "a"
    game.step()
    assert.same({ true, false, false }, states "left")
    game.release "pad left"
    game.step()
    assert.same({ "action left true", "action left false" }, log)
  end)

  it("keep a new binding through DetenerAnimacion", function()
    g.Accion("saltar", { "space" })
    g.Animar()
    g.Accion("saltar", { "w" })
    g.DetenerAnimacion()
    assert.same({ "w" }, g.Accion "saltar")
  end)

  it("refuse what is no input", function()
    assert.error_matches(function() g.Accion("saltar", { "espace" }) end, "did you mean 'space'")
    assert.error_matches(function() g.Accion("saltar", "space") end, "must be a list")
  end)
end)

describe("gamepads", function()
  it("give an axis, for any gamepad or for one", function()
    game.hold("pad2 left stick left", 0.25)
    game.step()
    assert.equal(-0.25, g.Eje("pad left stick left", "pad left stick right"))
    assert.equal(0, g.Eje("pad1 left stick left", "pad1 left stick right"))
    assert.is_false(g.Pulsado "pad left stick left")
  end)

  it("come and go, and let go of their controls", function()
    listen(g, "connect", "gamepad")
    game.hold "pad2 a"
    game.hold "pad1 a"
    game.step()
    assert.same({ 1, 2 }, g.mandos)
    game.connect(1, false)
    game.step()
    assert.same({ { 2 }, true, false }, { g.mandos, g.Pulsado "pad a", g.Pulsado "pad1 a" })
    assert.same({ "connect 2 true", "gamepad 2 a true", "connect 1 true", "gamepad 1 a true", "gamepad 1 a false",
      "connect 1 false" }, log)
  end)
end)

describe("g.Vibrar", function()
  it("keeps its strength and its time in range, and refuses what is no gamepad", function()
    g.Vibrar(1, 0.5, 0.25)
    g.Vibrar(8, 3, 1e9)
    assert.same({ { 1, 0.5, 0.25 }, { 8, 1, 60 } }, game.rumbles())
    assert.same({}, game.rumbles())
    assert.error_matches(function() g.Vibrar(0, 1, 1) end, "mando must be a gamepad's number, from 1 to 8")
    assert.error_matches(function() g.Vibrar(1, 0 / 0, 1) end, "fuerza must be a number, got NaN")
    assert.error_matches(function() g.Vibrar(1, 1) end, "segundos must be")
  end)

  it("does nothing in code that runs again", function()
    do
      local _ <close> = require("enginejs.game.outside").begin_aside { entries = "", counts = {}, originals = {} }
      g.Vibrar(1, 1, 1)
    end
    g.Vibrar(2, 1, 1)
    assert.same({ { 2, 1, 1 } }, game.rumbles())
  end)
end)

describe("fingers", function()
  before_each(function()
    function g.touchListener(finger, down) log[#log + 1] = ("%d %g %s"):format(finger.id, finger.x, down) end
  end)

  it("are listed oldest first, in the world and on the canvas", function()
    g.camara.x = 1000
    game.touch(2, 10, 20)
    game.touch(1, 30, 40)
    game.touch(2, 11, 21)
    game.step()
    assert.same({ { id = 2, x = 1011, y = 21, lienzoX = 11, lienzoY = 21 },
      { id = 1, x = 1030, y = 40, lienzoX = 30, lienzoY = 40 } }, g.toques)
    game.touch(2)
    game.step()
    assert.same({ 1, 1 }, { #g.toques, g.toques[1].id })
    game.focus(false)
    assert.same({}, g.toques)
    assert.same({ "2 1010 true", "1 1030 true", "2 1011 false", "1 1030 false" }, log)
  end)

  it("lose no tap within a step", function()
    game.touch(1, 10, 20)
    game.touch(1)
    game.touch(5)
    game.step()
    assert.equal(1, #g.toques)
    game.step()
    assert.same({ {}, { "1 10 true", "1 10 false" } }, { g.toques, log })
  end)
end)

describe("clicks", function()
  it("reach each figure under the pointer, topmost first, while the animation is stopped", function()
    box("under", 0, 0)
    box("over", 50, 0)
    listen(g, "click")
    game.click(60, 10, 3)
    game.click(60, 60)
    assert.same({ "click over 60 10 3", "click under 60 10 3" }, log)
  end)

  it("stop at a listener that returns true, and skip a figure that one removed", function()
    local bottom, middle, top = box("bottom", 0, 0), box("middle", 0, 0), box("top", 0, 0)
    listen(g, "click")
    top.clickListener = function() g.QuitarFigura(middle) end
    game.click(bottom)
    top.clickListener = function() return true end
    game.click(bottom)
    assert.same({ "click top 50 25 1", "click bottom 50 25 1" }, log)
  end)

  it("follow DetectarClick", function()
    box("box", 0, 0)
    listen(g, "click")
    g.DetectarClick(false)
    game.click(1, 1)
    g.DetectarClick()
    game.click(2, 2)
    assert.same({ "click box 2 2 1" }, log)
  end)

  it("are in the world, but on the canvas for the HUD", function()
    box("world", 1000, 0)
    box("hud", 0, 0, { hud = true })
    g.camara.x = 1000
    listen(g, "click")
    game.click(5, 6)
    assert.same({ "click hud 5 6 1", "click world 1005 6 1" }, log)
    assert.same({ 1005, 5, "hud" }, { g.puntero.x, g.puntero.lienzoX, g.puntero.figura.nombre })
  end)

  it("do not count outside the canvas", function()
    box("box", -50, 0)
    listen(g, "click", "pointer")
    game.click(-5, 5)
    assert.same({}, log)
  end)
end)

describe("the pointer", function()
  it("hovers when it or the figure moves", function()
    local figure = box("box", 0, 0)
    listen(figure, "hover")
    game.move(10, 10)
    game.step(3)
    figure.transform.x = 300
    game.step()
    assert.same({ "hover box true", "hover box false" }, log)
  end)

  it("drags the figure that listens, from under its label, at any zoom", function()
    listen(box("card", 350, 380), "drag", "drop")
    box("label", 350, 380)
    g.camara.zoom = 2
    game.drag(400, 400, 440, 420)
    game.click(400, 400)
    assert.same({ "drag card 420 410 20 10", "drop card 420 410" }, log)
  end)

  it("can be hidden, and has no other field to write", function()
    assert.is_true(g.puntero.visible)
    g.puntero.visible = false
    assert.is_false(g.puntero.visible)
    assert.error_matches(function() g.puntero.x = 1 end, "Puntero.x is read%-only")
  end)

  it("has buttons and a wheel", function()
    listen(g, "pointer", "wheel")
    game.move(3, 4)
    game.press "mouse right"
    assert.is_true(g.RecienPulsado "mouse right")
    game.wheel(0, -2)
    assert.equal(-2, g.puntero.ruedaY)
    game.step()
    assert.equal(0, g.puntero.ruedaY)
    assert.same({ "pointer 3 4 3 true", "pointer 3 4 3 false", "wheel 0 -2" }, log)
    assert.error_matches(function() return g.puntero.rueda end, "did you mean 'rueda[XY]'")
  end)
end)

describe("the canvas", function()
  it("follows the window only after InitCanvas", function()
    listen(g, "resize")
    game.resize(300, 200)
    g.InitCanvas()
    game.resize(320, 240)
    assert.same({ "resize 320 240" }, log)
  end)
end)

describe("a spec's first finger", function()
  it("is the pointer until it lifts, and no finger that landed meanwhile takes over", function()
    local heard = {}
    function g.pointerListener(x, y, button, down) heard[#heard + 1] = ("%d %d %d %s"):format(x, y, button, down) end
    game.touch(3, 50, 60)
    game.touch(1, 5, 5)
    game.step()
    assert.same({ 50, true }, { g.puntero.x, g.Pulsado "mouse left" })
    game.touch(3, 70, 60)
    game.touch(3)
    game.touch(1, 6, 6)
    game.step(2)
    assert.same({ 70, false }, { g.puntero.x, g.Pulsado "mouse left" })
    game.touch(1)
    game.touch(1, 8, 9)
    game.step()
    assert.same({ "50 60 1 true", "70 60 1 false", "8 9 1 true" }, heard)
  end)
end)

describe("g.Repetido of what is held", function()
  local function steps_of(name, ...)
    local found = {}
    for step = 0, 40 do
      game.step()
      found[#found + 1] = g.Repetido(name, ...) and step or nil
    end
    return found
  end

  it("repeats a gamepad's control, under each of its names, until it is let go", function()
    g.Accion("south", { "down", "pad left stick down" })
    for _, name in ipairs { "south", "pad left stick down", "pad2 left stick down" } do
      game.hold("pad2 left stick down", 0.8)
      assert.same({ 0, 24, 29, 34, 39 }, steps_of(name))
      game.release("pad2 left stick down")
      assert.same({}, steps_of(name))
    end
  end)

  it("leaves a key to the system, unless it is given a rate", function()
    for _, case in ipairs { { { 0 } }, { { 0, 15, 30 }, 0.25 }, { { 0, 30, 36 }, 0.1, 0.5 } } do
      game.hold("a")
      assert.same(case[1], steps_of("a", table.unpack(case, 2)))
      game.release("a")
      game.step()
    end
  end)

  it("ignores the system's repeats at a rate of its own", function()
    game.hold("a")
    game.step()
    game.repeat_key("a")
    assert.same({ true, false }, { g.Repetido("a"), g.Repetido("a", 1) })
  end)

  it("refuses a bad rate", function()
    assert.error_matches(function() g.Repetido("a", -1) end, "intervalo must be a number of seconds")
    assert.error_matches(function() g.Repetido("a", 1, "x") end, "espera must be a number of seconds")
  end)
end)
