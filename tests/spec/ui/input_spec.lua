local game = require "enginejs.test"
local menus = require "tests.support.menus"
local ui = require "enginejs.ui"

local open, press, walk, focus = menus.open, menus.press, menus.walk, menus.focus

local log

before_each(function() log = {} end)

local function logs(word)
  return function(value) log[#log + 1] = value == nil and word or value end
end

local function button(name)
  return ui.Boton { texto = name, anchura = 80, clickListener = logs(name) }
end

describe("the focus", function()
  local function grid()
    return ui.Menu {
      ui.Fila { button "a", button "b", button "c" },
      ui.Fila { button "d", ui.Boton { texto = "e", anchura = 80, activo = false }, button "f" },
      ui.Fila { button "g", button "h" },
    }
  end

  it("moves to the nearest control that way, past those that are off, and wraps up and down", function()
    open(grid)
    assert.equal("a", focus())
    assert.equal("b c c f d g h h b h", walk("right", "right", "right", "down", "left", "down", "right", "right",
      "down", "up"))
  end)

  it("moves in order with Tab, and by a gamepad's pad and stick", function()
    open(grid)
    assert.equal("b a h a h", walk("tab", "left shift+tab", "left shift+tab", "tab", "end"))
    assert.equal("g d f", walk("pad left", "pad left stick up", "pad2 right"))
    press("pad a", "space", "return")
    assert.same({ "f", "f", "f" }, log)
  end)

  it("repeats while a stick or a key is held, and then stops at the end", function()
    open(grid)
    game.press("pad left stick down", 10)
    assert.equal("d", focus())
    game.step()
    game.press("pad left stick up", 120)
    assert.equal("a", focus())
    game.hold "down"
    for _ = 1, 5 do game.repeat_key "down" end
    assert.equal("g", focus())
  end)

  it("counts a stick that trembles at the threshold once", function()
    open(grid)
    for _, amount in ipairs { 0.41, 0.39, 0.42, 0.38, 0.5 } do game.hold("pad left stick down", amount) end
    game.step()
    assert.equal("d", focus())
  end)

  it("follows the pointer only as that moves, and takes further keys", function()
    open(function() return ui.Menu { teclas = { ["pos:w"] = "up" }, button "a", button "b", button "c" } end)
    game.move "c"
    game.step()
    game.layout { w = "z", z = "w" }
    assert.equal("b b", walk("z", "w"))
  end)

  it("stays with its widget as others come and go, or its text changes", function()
    local names = { "a", "b", "c" }
    open(function()
      local menu = {}
      for index, name in ipairs(names) do menu[index] = button(name) end
      return ui.Menu(menu)
    end)
    press "down"
    names = { "new", "a", "b", "c" }
    assert.equal("b", focus())
    names = { "1", "2", "3", "4" }
    assert.equal("3", focus())
    names = { "1", "2" }
    assert.equal("2", focus())
  end)

  it("is kept by each page, until the menu is put away", function()
    local page = "one"
    open(function() return page and ui.Menu { id = page, button(page .. " a"), button(page .. " b") } end)
    press "down"
    page = "two"
    assert.equal("two a", focus())
    page = "one"
    assert.equal("one b", focus())
    page = nil
    assert.is_nil(focus())
    page = "one"
    assert.equal("one a", focus())
  end)

  it("goes where it is asked to", function()
    open(function() return ui.Menu { button "a", ui.Boton { texto = "b", foco = true, ayuda = "Bee" }, "c" } end)
    assert.equal("Bee", ui.Foco().ayuda)
    ui.Enfocar "a"
    game.step(2)
    assert.equal("a", focus())
    assert.error_matches(function() ui.Enfocar "c" end, "cannot take the focus")
  end)
end)

describe("a control", function()
  it("is clicked when the button is let go on it, wherever its figure has been moved", function()
    local figure = open(function() return ui.Menu { button "a", button "b" } end)
    local x, y = menus.middle "a"
    game.drag(x, y, menus.middle "b")
    game.click("a", 3)
    assert.same({}, log)
    figure.transform.x, figure.transform.escalaX, figure.transform.rotacion = 150, 0.5, 0.2
    game.click "b"
    assert.same({ "b" }, log)
  end)

  it("shows the script's value, or else keeps its own", function()
    open(function()
      return ui.Menu { ui.Interruptor { texto = "held", valor = false, cambioListener = logs() },
        ui.Interruptor "free" }
    end)
    press("return", "return", "down", "return")
    assert.same({ { true, true }, false, true }, { log, ui.Buscar("held").valor, ui.Buscar("free").valor })
  end)

  it("slides by round steps, to its ends and no further", function()
    local volume = 0.8
    open(function()
      return ui.Menu {
        ui.Deslizador { valor = volume, cambioListener = function(value) volume, log[#log + 1] = value, value end },
        ui.Deslizador { id = "lives", minimo = 1, maximo = 9, paso = 2 },
      }
    end)
    press("right", "right", "right", "right", "right")
    assert.same({ 0.85, 0.9, 0.95, 1 }, log)
    game.click "lives"
    assert.equal("5", tostring(ui.Buscar("lives").valor))
    local x, y = menus.middle "lives"
    game.drag(x, y, 2000, 0)
    assert.equal(9, ui.Buscar("lives").valor)
  end)

  it("cycles through its choices", function()
    open(function()
      return ui.Menu { ui.Selector { id = "choice", cambioListener = logs(),
        opciones = { "a", 2, { valor = false, texto = "No" } } } }
    end)
    press("left", "left", "return", "right")
    game.click(menus.box("choice")[1] + 20, 300)
    assert.same({ false, 2, false, "a", false }, log)
  end)

  it("rebinds by position, to a button of any device, or not at all", function()
    local device
    open(function()
      return ui.Menu { cancelarListener = logs "closed",
        ui.Tecla { id = "key", dispositivo = device, cambioListener = logs() } }
    end)
    game.layout { w = "z", z = "w" }
    press("return", "z", "return", "down", "return", "escape", "pad a", "pad b", "return", "return")
    game.click "key"
    game.click(5, 5, 3)
    device = "teclado"
    press("pad a", "pad x", "x")
    assert.same({ "pos:w", "down", "pad b", "return", "mouse right" }, log)
  end)

  it("has the keys that its listener takes, and cancels from the inside out", function()
    open(function()
      return ui.Menu {
        cancelarListener = logs "outer", keyListener = function(key) return key == "pad r1" and not logs()(key) end,
        ui.Columna { cancelarListener = logs "inner", button "a" }, button "b",
      }
    end)
    press("escape", "pad r1", "down", "pad b")
    assert.same({ "inner", "pad r1", "outer" }, log)
  end)
end)

describe("the game", function()
  local heard

  before_each(function()
    heard = {}
    g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = { anchura = 800, altura = 600 } })
    g.Accion("jump", { "space", "pad a", "mouse left" })
    for _, name in ipairs { "key", "repeat", "text", "action", "click", "pointer", "wheel", "gamepad", "touch" } do
      g[name .. "Listener"] = function() heard[#heard + 1] = name end
    end
    function g.updateListener() heard[#heard + 1] = (g.Pulsado "jump" or g.RecienSoltado "jump") and "polled" or nil end
  end)

  for _, input in ipairs { "space", "pad a", "mouse left" } do
    it("hears nothing of the " .. input .. " that closes a menu", function()
      open(function(figure) return ui.Menu { ui.Boton("Close", function() g.QuitarFigura(figure) end) } end)
      game.move "Close"
      game.hold(input)
      if input == "space" then game.type " " end
      if input == "space" then game.repeat_key(input) end
      game.step(3)
      game.release(input)
      game.step(2)
      assert.same({ {} }, { heard, ui.Buscar "Close" })
      press(input)
      assert.equal("polled", heard[#heard])
    end)
  end

  it("sees a key go up that went down before the menu opened, and that presses nothing", function()
    local is_open = false
    open(function() return is_open and ui.Menu { button "a" } end)
    game.hold "space"
    game.step()
    is_open = true
    game.repeat_key "space"
    game.hold "space"
    game.release "space"
    game.step(2)
    assert.same({ false, {} }, { g.Pulsado "jump", log })
  end)

  it("keeps the keys that a modal menu has no use for, but no click, finger, wheel or hover", function()
    open(function() return ui.Menu { button "a" } end)
    game.click(5, 6)
    game.wheel(0, 1)
    game.touch(1, 5, 6)
    game.hold("pad left stick left", 0.3)
    game.hold("pad left stick left", 0.9)
    game.step()
    assert.same({ {}, {}, 0, 6 }, { heard, g.toques, g.Eje(nil, "pad left stick left"), g.puntero.y })
    assert.is_nil(g.puntero.figura)
    press("p", "escape", "left alt+return")
    assert.same({ 8, {} }, { #heard, log })
  end)

  it("keeps all but the pointer on a menu that is not modal, where a second finger works too", function()
    open(function() return ui.Menu { modal = false, fondo = false, button "a", "label" } end)
    game.click "a"
    assert.same({ { "a" }, {} }, { log, heard })
    game.click "label"
    press "return"
    assert.same({ "a" }, log)
    assert.same({ "click", "key" }, { heard[1], heard[#heard] })
    game.touch(1, 5, 5)
    game.touch(2, menus.middle "a")
    game.touch(2)
    game.step()
    assert.same({ { "a", "a" }, 1 }, { log, #g.toques })
  end)

  it("has a finger that is also the pointer click once", function()
    open(function() return ui.Menu { button "a" } end)
    game.touch(1, menus.middle "a")
    game.move "a"
    game.hold "mouse left"
    game.touch(1)
    game.release "mouse left"
    game.step()
    assert.same({ { "a" }, {} }, { log, heard })
  end)

  it("lets go of a button when the window loses the keyboard", function()
    open(function() return ui.Menu { button "a" } end)
    game.move "a"
    game.hold "mouse left"
    game.focus(false)
    game.release "mouse left"
    game.step()
    assert.same({}, log)
  end)
end)

describe("menus", function()
  it("take input from the top down, and none while hidden", function()
    open(function() return ui.Menu { button "under" } end)
    local over = ui.Abrir(function() return ui.Menu { button "over" } end)
    press "return"
    assert.is_nil(ui.Buscar "under")
    over.transform.visible = false
    press "return"
    assert.same({ "over", "under" }, log)
  end)

  it("work in a pause and with the animation stopped", function()
    ui.Abrir(function() return ui.Menu { ui.Interruptor "a" } end)
    game.click "a"
    g.Animar()
    g.pausa = true
    assert.is_true(ui.Buscar("a").valor)
    press "return"
    assert.is_false(ui.Buscar("a").valor)
  end)

  it("go with their scene", function()
    g.Escena("one", function()
      ui.Abrir(function() return ui.Menu { ui.Boton("Go", function() g.CambiarEscena "two" end) } end)
    end)
    g.Escena("two", function() end)
    g.CambiarEscena "one"
    game.click "Go"
    assert.same({ "two" }, { g.escena, ui.Buscar "Go" })
  end)
end)

describe("a list", function()
  local described

  local function open_list(total, fields)
    open(function()
      described = 0
      local list = { id = "list", total = total, altura = 200, alturaFila = 40, espacio = 0 }
      function list.elemento(index)
        described = described + 1
        return ui.Boton { id = index, fondo = { relleno = "red", redondeo = 0 }, clickListener = logs(index) }
      end
      for name, value in pairs(fields or {}) do list[name] = value end
      return ui.Menu { tema = { panel = { relleno = "blue" } }, espacio = 20, button "top", ui.Lista(list),
        button "bottom" }
    end)
  end

  local function scroll() return ui.Buscar("list").desplazamiento end

  it("describes only the rows in view, and clips drawing and clicks", function()
    open_list(10000)
    local x, top = menus.middle "list", menus.box("list")[2]
    game.move(x, top + 50)
    game.wheel(0, -1000)
    game.wheel(0, -1)
    assert.same({ 90090, 2254, true }, { scroll(), focus(), described <= 10 })
    assert.same({ "#0000ff", "#ff0000", "#ff0000", "#0000ff" },
      { game.pixel(x, top - 1), game.pixel(x, top), game.pixel(x, top + 199), game.pixel(x, top + 200) })
    game.click(x, top - 2)
    game.click(x, top + 2)
    assert.same({ 2253 }, log)
  end)

  it("scrolls the focus into view, and is left only at its ends", function()
    open_list(10000)
    assert.equal("1 2 3 4 5 6", walk("down", "down", "down", "down", "down", "down"))
    assert.equal(40, scroll())
    assert.equal("11 10000 bottom 10000 9995 1 top", walk("pagedown", "end", "down", "up", "pageup", "home", "up"))
  end)

  it("keeps the focus on a row that has been scrolled away", function()
    open_list(10000)
    ui.Enfocar(2)
    local x, y, width = table.unpack(menus.box "list")
    game.click(x + width - 2, y + 100)
    assert.is_true(scroll() > 100000)
    assert.equal("3", walk "down")
    assert.equal(80, scroll())
  end)

  it("follows a swipe, glides on, and clicks nothing", function()
    open_list(10000)
    local x, y = menus.middle(4)
    game.touch(1, x, y)
    for step = 1, 4 do
      game.touch(1, x, y - 25 * step)
      game.step()
    end
    assert.equal(100, scroll())
    game.touch(1)
    game.wait(2)
    local rest = scroll()
    game.wait(1)
    assert.same({ {}, true, rest }, { log, rest > 200, scroll() })
  end)

  it("follows its bar", function()
    open_list(10000)
    local x, y, width = table.unpack(menus.box "list")
    game.drag(x + width - 2, y + 2, x + width - 2, y + 500)
    assert.equal(399800, scroll())
  end)

  it("shows the row that it is told to, and survives losing its rows", function()
    local fields = { mostrar = 500 }
    open_list(10000, fields)
    assert.equal(19800, scroll())
    ui.Enfocar(500)
    fields.total = 0
    assert.equal(0, scroll())
    assert.is_string(focus())
  end)

  it("does not give the focus to a row for scrolling into view", function()
    open_list(100, { mostrar = 50, elemento = function(index) return ui.Boton { id = index, foco = index == 50 } end })
    assert.equal(50, focus())
    press("pageup", "pageup", "pagedown")
    assert.equal("46", walk "down")
  end)

  it("of text alone is scrolled by the keys", function()
    open_list(8, { elemento = function(index) return "line " .. index end })
    assert.equal("list list list bottom", walk("down", "down", "down", "down"))
    assert.equal(120, scroll())
  end)

  it("is what a menu becomes when it is higher than the canvas", function()
    open(function()
      local menu = { id = "menu" }
      for index = 1, 40 do menu[index] = button("b" .. index) end
      return ui.Menu(menu)
    end)
    assert.equal("b40", walk "up")
    assert.same({ 600, 580 }, { menus.box("menu")[4], menus.box("b40")[2] + menus.box("b40")[4] })
    game.click "b2"
    assert.same({ "b2" }, log)
  end)
end)

describe("a long list", function()
  local function rows(fields)
    fields.total, fields.elemento = 1000, function(row) return ui.Fila { button("a" .. row), button("b" .. row) } end
    return ui.Lista(fields)
  end

  it("is left by Tab, after the rest of the row", function()
    open(function() return ui.Menu { button "top", rows {}, button "done" } end)
    assert.equal("a1 b1 done top a1 a2 top", walk("tab", "tab", "tab", "tab", "tab", "down", "left shift+tab"))
  end)

  it("is left by Tab where it is the last", function()
    open(function() return ui.Menu { button "top", rows {} } end)
    assert.equal("a1 b1 top", walk("tab", "tab", "tab"))
  end)

  it("takes the focus to the row that it is told to show, unless that is outside it", function()
    local shown = 500
    open(function() return ui.Menu { rows { mostrar = shown }, button "done" } end)
    assert.equal("a500", focus())
    shown = 20
    assert.equal("a20", focus())
    ui.Enfocar "done"
    shown = 700
    assert.equal("done", focus())
  end)
end)

describe("a field in a menu that is not modal", function()
  it("gives the keyboard back after Return, and for ui.Enfocar(nil)", function()
    function g.keyListener(key, down) log[#log + 1] = down and key or nil end
    open(function() return ui.Menu { modal = false, ui.Campo { texto = "Chat", aceptarListener = logs() } } end)
    game.click "Chat"
    game.type "hi"
    press("return", "c")
    ui.Enfocar "Chat"
    press "d"
    ui.Enfocar(nil)
    press "e"
    assert.same({ "hi", "c", "e" }, log)
  end)
end)

describe("a menu's teclas", function()
  it("may name an action, and follow its rebinding", function()
    local keys = { abajo = "down" }
    g.Accion("abajo", { "pos:s", "pad1 x" })
    open(function() return ui.Menu { teclas = keys, button "a", button "b", button "c" } end)
    assert.equal("b c", walk("s", "pad x"))
    g.Accion("abajo", { "k" })
    assert.equal("c a", walk("s", "k"))
  end)
end)

describe("a list of labels", function()
  for name, rows in pairs {
    described = { total = 50, elemento = function(index) return ui.Etiqueta("line " .. index) end, mostrar = 50 },
    listed = { ("a b c d e f g h i j k l m n"):match(("(%a) ?"):rep(14)) },
  } do
    it("scrolls by keys and by pad, beside a button, when its rows are " .. name, function()
      rows.id, rows.altura = "log", 100
      open(function() return ui.Menu { ui.Lista(rows), button "back" } end)
      assert.equal("log", focus())
      local start, way = ui.Buscar("log").desplazamiento, rows.mostrar and "up" or "down"
      press(way)
      local after_key = ui.Buscar("log").desplazamiento
      press("pad " .. way)
      assert.not_equal(start, after_key)
      assert.equal(2 * (after_key - start), ui.Buscar("log").desplazamiento - start)
      assert.equal("log back", walk("end", "down"))
    end)
  end
end)
