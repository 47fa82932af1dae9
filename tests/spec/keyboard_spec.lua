local game = require "enginejs.test"

local AZERTY = { q = "a", w = "z", a = "q", z = "w", [";"] = "m", ["'"] = "ù" }
local RUSSIAN = { w = "ц", ["."] = "ю", ["/"] = "." }

local log

local function listen(...)
  for _, name in ipairs { ... } do
    g[name .. "Listener"] = function(...)
      local words = { name }
      for _, value in ipairs { ... } do words[#words + 1] = tostring(value) end
      log[#log + 1] = table.concat(words, " ")
    end
  end
end

before_each(function() log = {} end)

describe("a key's position", function()
  it("is the same on every layout, while its name is not", function()
    game.layout(AZERTY)
    g.Accion("up", { "pos:w" })
    listen("key", "action")
    game.hold "up"
    game.step()
    assert.same({ true, true, true, false, false, 1 }, { g.Pulsado "pos:w", g.RecienPulsado "pos:w", g.Pulsado "z",
      g.Pulsado "w", g.Pulsado "pos:z", g.Eje("pos:s", "pos:w") })
    game.release "z"
    game.step()
    assert.is_true(g.RecienSoltado "pos:w")
    assert.same({ "key z true pos:w", "action up true", "key z false pos:w", "action up false" }, log)
  end)

  it("begins and ends once an action that also has the key's name", function()
    g.Accion("up", { "pos:w", "w" })
    listen("action")
    game.press "w"
    game.step()
    assert.same({ "action up true", "action up false" }, log)
  end)

  it("lets a key go, and repeats it, under the name that it went down with", function()
    listen("key", "repeat")
    game.hold "pos:w"
    game.layout(AZERTY)
    game.repeat_key "pos:w"
    game.release "pos:w"
    game.step(2)
    assert.same({ "key w true pos:w", "repeat w pos:w", "key w false pos:w" }, log)
    assert.is_false(g.Pulsado "w" or g.Pulsado "z")
  end)

  it("holds a name that two keys have until both are up", function()
    game.layout { ["/"] = "." }
    game.hold "pos:."
    game.press "pos:/"
    game.step()
    assert.is_true(g.Pulsado ".")
    game.release "pos:."
    game.step()
    assert.is_false(g.Pulsado ".")
  end)

  it("names every key under a layout of another script, also those that type punctuation", function()
    game.layout { q = "/", w = "'", a = "ש", ["/"] = "." }
    game.hold "pos:w"
    game.hold "/"
    game.step()
    assert.same({ true, false, true, false }, { g.Pulsado "w", g.Pulsado "'", g.Pulsado "pos:/", g.Pulsado "q" })
    assert.same({ "'", "." }, { g.NombreTecla "w", g.NombreTecla "/" })
  end)

  it("is refused unless a US keyboard has it", function()
    for wrong, right in pairs { ["pos:W"] = "pos:w", ["pos: w"] = "pos:w", ["pos:enter"] = "pos:return",
      ["pos:spcae"] = "pos:space" } do
      assert.error_matches(function() g.Pulsado(wrong) end, "mean '" .. right .. "'")
    end
    assert.error_matches(function() g.Accion("x", { "pos:ñ" }) end, "no key or button is called 'pos:ñ'")
  end)
end)

describe("g.NombreTecla", function()
  it("gives labels in the player's layout", function()
    g.Accion("up", { "pos:w", "pad up" })
    g.Accion("none", {})
    assert.equal("W", g.NombreTecla "pos:w")
    game.layout(AZERTY)
    for name, label in pairs { ["pos:w"] = "Z", w = "W", up = "Z", none = "", ["pos:'"] = "Ù", ["ß"] = "ß",
      ["pos:left shift"] = "Left Shift", f1 = "F1", ["pad a"] = "Pad A", ["mouse left"] = "Mouse Left" } do
      assert.equal(label, g.NombreTecla(name))
    end
    game.layout(RUSSIAN)
    assert.same({ "Ц", "Ц" }, { g.NombreTecla "pos:w", g.NombreTecla "w" })
    assert.error_matches(function() g.NombreTecla "espace" end, "g.NombreTecla: .* mean 'space'")
  end)
end)

describe("g.Repetido", function()
  it("is true as a key goes down and each time that it repeats", function()
    g.Accion("erase", { "backspace" })
    game.hold "backspace"
    for _, step in ipairs { game.step, game.step, function() game.repeat_key "erase" end, game.step } do
      step()
      log[#log + 1] = ("%s %s"):format(g.Repetido "backspace", g.Repetido "erase")
    end
    assert.same({ "true true", "false false", "true true", "false false" }, log)
  end)
end)

describe("g.captureListener", function()
  it("is given each press by a name to bind, and nothing else hears of it", function()
    game.layout(AZERTY)
    game.move(5, 5)
    listen("capture", "key", "repeat", "pointer", "gamepad")
    for _, name in ipairs { "z", "escape", "mouse right", "pad2 b" } do
      game.press(name)
      assert.is_false(g.Pulsado(name))
    end
    game.step()
    assert.same({ "capture pos:w", "capture escape", "capture mouse right", "capture pad b 2" }, log)
  end)

  it("keeps what it took from the game until that goes up, and lets go what was down before", function()
    game.hold "return"
    game.step()
    function g.captureListener(name) g.captureListener = nil; g.Accion("go", { name }) end
    listen("repeat")
    game.release "return"
    game.hold("pad left stick up", 0.5)
    game.hold("pad left stick up", 0.9)
    game.step()
    assert.same({ false, false, { "pad left stick up" } }, { g.Pulsado "return", g.Pulsado "go", g.Accion "go" })
    game.release "go"
    game.press "go"
    assert.is_true(g.Pulsado "go")
    listen("capture")
    game.hold "x"
    game.repeat_key "x"
    assert.same({ "capture pos:x" }, log)
  end)
end)

describe("text", function()
  it("is taken while there is a listener, or for the step that asks", function()
    assert.is_nil(game.caret())
    listen("text")
    assert.same({ 0, 0, 0, 0 }, { game.caret() })
    g.textListener = nil
    g.PedirTexto(10, 20, 1, 16)
    assert.same({ 10, 20, 1, 16 }, { game.caret() })
    game.step()
    assert.is_nil(game.caret())
    assert.error_matches(function() g.PedirTexto(0, 0, -1, 5) end, "anchura")
  end)

  it("is composed until it is typed, or the window loses the keyboard", function()
    game.compose("にほん", 2)
    game.step()
    assert.same({ "", "にほん", 2 }, { g.PedirTexto(0, 0, 1, 16) })
    game.type "日本"
    assert.same({ "日本", "", 0 }, { g.PedirTexto(0, 0, 1, 16) })
    game.compose "ご"
    assert.same({ "", "ご", 1 }, { g.PedirTexto(0, 0, 1, 16) })
    game.focus(false)
    assert.same({ "", "", 0 }, { g.PedirTexto(0, 0, 1, 16) })
  end)
end)

describe("g.Portapapeles", function()
  for run = 1, 2 do
    it("starts empty in test " .. run .. ", and keeps text", function()
      assert.equal("", g.Portapapeles())
      g.Portapapeles "año\n日本"
      assert.equal("año\n日本", g.Portapapeles())
    end)
  end

  it("refuses what is not text", function()
    for _, wrong in ipairs { 5, "\xff", "a\0b" } do
      assert.error_matches(function() g.Portapapeles(wrong) end, "texto must be text in UTF%-8")
    end
  end)
end)
