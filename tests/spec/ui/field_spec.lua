local game = require "enginejs.test"
local menus = require "tests.support.menus"
local ui = require "enginejs.ui"

local press = menus.press

describe("a text field", function()
  local text, accepted

  local function open(initial, fields)
    text, accepted = initial, nil
    menus.open(function()
      local field = { id = "field", valor = text, anchura = 300, aceptarListener = function(value)
        accepted = value
      end }
      function field.cambioListener(value) text = value end
      for name, value in pairs(fields or {}) do field[name] = value end
      return ui.Menu { ui.Campo(field), ui.Boton "Done" }
    end)
  end

  it("starts selected, and edits at the caret", function()
    open "old"
    game.type "año"
    press("left", "backspace", "home", "delete")
    game.type "¡n"
    press("end", "return")
    assert.same({ "¡no", "¡no" }, { text, accepted })
  end)

  it("takes a letter with its marks, a flag and a family as one each", function()
    open "e\u{301}🇪🇸👨‍👩‍👧x"
    press("end", "left", "backspace", "left", "delete")
    assert.equal("e\u{301}x", text)
    press "backspace"
    assert.equal("x", text)
  end)

  it("moves the way that the arrow points in a line that runs from the right", function()
    open "אבג"
    press("home", "left", "backspace")
    assert.equal("בג", text)
  end)

  it("selects by letters and words, and copies, cuts and pastes", function()
    open "one two three"
    press("end", "left ctrl+left shift+left", "left ctrl+x", "home", "left ctrl+v")
    assert.same({ "threeone two ", "three" }, { text, g.Portapapeles() })
    press("left shift+right", "left shift+right", "right gui+c", "end", "left ctrl+backspace")
    assert.same({ "threeone ", "on" }, { text, g.Portapapeles() })
    press("left ctrl+a", "left ctrl+right alt+x")
    assert.equal("threeone ", text)
    press "delete"
    assert.equal("", text)
  end)

  it("pastes on one line, and only as many letters as fit", function()
    open("[]", { maximo = 7 })
    g.Portapapeles("a\nb\u{301}\tcdef" .. ("x"):rep(1000000))
    press("end", "left", "left ctrl+v")
    game.type "!"
    assert.equal("[a b\u{301} c]", text)
  end)

  it("pastes Unicode's other line ends as spaces", function()
    open ""
    g.Portapapeles("a\u{2028}b\u{85}c\u{2029}d")
    press "left ctrl+v"
    assert.equal("a\u{2005}b\u{A0}c\u{2005}d", text)
  end)

  it("pastes a long text into a long field", function()
    open("", { maximo = 20000 })
    g.Portapapeles(("é"):rep(30000))
    press "left ctrl+v"
    assert.equal(40000, #text)
  end)

  it("selects with the pointer, by a drag, two clicks and three", function()
    open "mmm www mmm"
    local x, y = menus.box("field")[1] + 21, select(2, menus.middle "field")
    local function after(prefix) return x + g.MedirTexto(prefix, { tamano = 20 }) end
    local function selected()
      press "left ctrl+c"
      return g.Portapapeles()
    end
    game.drag(after "mm", y, after "mmm w", y)
    assert.equal("m w", selected())
    for _ = 1, 2 do game.click(after "mmm ww", y) end
    assert.equal("www", selected())
    game.click(after "mmm ww", y)
    assert.equal(text, selected())
  end)

  it("leaves the caret where it was if the script refuses an edit", function()
    open("13", { cambioListener = function(value) text = value:match("^%d*$") or text end })
    press("home", "right")
    game.type "x2"
    assert.equal("123", text)
  end)

  it("asks for the IME only while it has the focus, and keeps the caret in its box", function()
    open(("long "):rep(50))
    local left, _, width = table.unpack(menus.box "field")
    assert.near(left + width - 20, game.caret(), 5)
    press "home"
    assert.near(left + 20, game.caret(), 5)
    press "down"
    assert.is_nil(game.caret())
  end)

  it("shows a composition at the caret, and leaves the keys to the IME meanwhile", function()
    open "ab"
    press("end", "left")
    local before = game.caret()
    game.compose("nihon", 2)
    assert.near(before + g.MedirTexto("ni", { tamano = 20 }), game.caret(), 2)
    press("backspace", "return", "down")
    assert.same({ "ab", "field" }, { text, menus.focus(), accepted })
    game.type "日本"
    assert.equal("a日本b", text)
  end)

  it("keeps typing from the game, but for function keys", function()
    local heard = {}
    open ""
    function g.keyListener(key, down) heard[#heard + 1] = down and key or nil end
    function g.textListener(typed) heard[#heard + 1] = typed end
    game.hold "w"
    game.type "w"
    game.repeat_key "w"
    press("space", "f2")
    assert.same({ { "f2" }, false, "w" }, { heard, g.Pulsado "w", text })
  end)

  it("does not type the key that opened it, and gives the keys back on Esc or a click elsewhere", function()
    local is_chatting = false
    menus.open(function() return is_chatting and ui.Menu { modal = false, ui.Campo { id = "chat", foco = true } } end)
    function g.keyListener(key) is_chatting = is_chatting or key == "t" end
    game.hold "t"
    game.type "t"
    game.release "t"
    game.type "hi"
    assert.equal("hi", ui.Buscar("chat").valor)
    press "escape"
    assert.is_nil(ui.Foco())
    game.click "chat"
    assert.equal("chat", menus.focus())
    game.click(5, 5)
    assert.is_nil(ui.Foco())
  end)
end)
