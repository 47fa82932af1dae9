local game = require "enginejs.test"
local menus = require "tests.support.menus"
local shell = require "tests.support.shell"
local ui = require "enginejs.ui"

local open, box = menus.open, menus.box

describe("a menu's layout", function()
  it("centres the menu, and stretches a column's children", function()
    open(function()
      return ui.Menu { id = "menu", margen = { 10, 5 }, espacio = 4,
        ui.Fila { id = "a", anchura = 200, altura = 30 }, ui.Fila { id = "b", altura = 16 },
          ui.Fila { id = "c", anchura = 50 } }
    end)
    assert.same({ 290, 268, 220, 64 }, box "menu")
    assert.same({ 300, 307, 200, 16 }, box "b")
    assert.same({ 375, 327, 50, 0 }, box "c")
  end)

  it("shares what is left of a row to the pixel, and aligns what does not grow", function()
    open(function()
      return ui.Menu { x = 0, y = 0, margen = 0, espacio = 0, anchura = 101,
        ui.Fila { espacio = 0, altura = 10, ui.Fila { id = "a", crecer = 1 }, ui.Fila { anchura = 20 },
          ui.Fila { id = "b", crecer = 3 } },
        ui.Fila { alineacion = "derecha", altura = 10, ui.Fila { id = "c", anchura = 30, altura = 4 } } }
    end)
    assert.same({ { 0, 0, 20, 10 }, { 40, 0, 61, 10 }, { 71, 13, 30, 4 } }, { box "a", box "b", box "c" })
  end)

  it("floats by anchors, and follows the canvas", function()
    open(function() return ui.Menu { id = "menu", anclaX = 1, x = -8, anclaY = 1, anchura = 100, altura = 50 } end)
    assert.same({ 692, 550, 100, 50 }, box "menu")
    g.anchura = 400
    assert.same({ 292, 550, 100, 50 }, box "menu")
  end)

  it("wraps a label that has no room, unless it is to be abbreviated", function()
    local text = ("word "):rep(100)
    open(function()
      return ui.Menu { id = "menu", ui.Etiqueta { id = "long", texto = text },
        ui.Etiqueta { id = "cut", texto = text, abreviar = "final" }, "line" }
    end)
    assert.equal(800, box("menu")[3])
    assert.is_true(box("long")[4] > 5 * box("line")[4])
    assert.equal(box("line")[4], box("cut")[4])
  end)

  it("takes texts, lists and holes as children, in order", function()
    open(function() return ui.Menu { "a", nil, false, { [7] = "c", [2] = ui.Boton "b" }, 4 } end)
    assert.is_true(box("a")[2] < box("b")[2] and box("b")[2] < box("c")[2] and box("c")[2] < box(4)[2])
  end)

  it("reads marks only in a label that asks for them", function()
    local text = "[color=red][tamano=90]█"
    open(function()
      return ui.Menu { alineacion = "centro", ui.Etiqueta { id = "marked", texto = text, marcado = true },
        ui.Etiqueta { id = "plain", texto = text }, "line" }
    end)
    assert.equal("#ff0000", game.pixel(menus.middle "marked"))
    assert.equal(box("line")[4], box("plain")[4])
  end)

  it("keeps an image's proportions", function()
    local image = g.Lienzo(40, 10)
    open(function() return ui.Menu { ui.Imagen { id = "image", imagen = image, anchura = 100 } } end)
    assert.same({ 100, 25 }, { table.unpack(box "image", 3) })
  end)
end)

describe("a theme", function()
  it("is inherited, and gives the skin for each state", function()
    local theme = { velo = "black", panel = { relleno = "red" }, normal = { relleno = "lime" },
      enfocado = { relleno = "blue" }, pulsado = { relleno = "yellow" } }
    open(function()
      return ui.Menu { id = "menu", tema = theme, ui.Boton { id = "a" }, ui.Boton { id = "b" },
        ui.Columna { tema = { normal = { relleno = "cyan" } }, ui.Boton { id = "c" } } }
    end)
    local function color(name) return game.pixel(menus.middle(name)) end
    assert.same({ "#0000ff", "#00ff00", "#00ffff" }, { color "a", color "b", color "c" })
    assert.same({ "#000000", "#ff0000" }, { game.pixel(1, 1), game.pixel(box("menu")[1] + 5, 300) })
    game.move "c"
    game.step()
    assert.same({ "#00ff00", "#0000ff" }, { color "a", color "c" })
    game.hold "mouse left"
    game.step()
    assert.equal("#ffff00", color "c")
  end)

  it("draws a skin in nine slices", function()
    local image = g.Lienzo(12, 12)
    image:Pintar(function(brush)
      brush:Limpiar "red"
      brush.relleno = "blue"
      brush:Rectangulo(4, 4, 4, 4)
    end)
    image.bordes, g.pixelado = 4, true
    open(function() return ui.Menu { x = 0, y = 0, anchura = 300, altura = 200, fondo = { imagen = image } } end)
    assert.same({ "#ff0000", "#0000ff", "#0000ff", "#ff0000" },
      { game.pixel(150, 3), game.pixel(150, 4), game.pixel(295, 100), game.pixel(296, 100) })
  end)

  it("gives a skin's colour to the text on it, but not to that on another fill", function()
    local seen = {}
    local function noted(name, skin)
      return ui.Boton { texto = name, fondo = skin, drawListener = function(brush) seen[name] = brush.relleno end }
    end
    open(function()
      return ui.Menu { tema = { color = "white", panel = { relleno = "wheat", color = "black" } }, ui.Boton "focused",
        noted "usual", noted("bare", false), noted("outlined", { borde = "red" }), noted("own", { color = "red" }) }
    end)
    game.step()
    assert.same({ usual = "white", bare = "black", outlined = "black", own = "red" }, seen)
  end)

  it("plays its sounds", function()
    local theme = { sonidoFoco = g.Sonido "assets/bounce.wav", sonidoClick = g.Sonido "assets/wind.ogg" }
    open(function() return ui.Menu { tema = theme, ui.Boton "a", ui.Boton "b" } end)
    menus.press("down", "return")
    assert.same({ "assets/bounce.wav", "assets/wind.ogg" }, game.sounds())
  end)

  it("lets a widget draw from its own corner", function()
    open(function()
      return ui.Menu { ui.Fila { id = "own", anchura = 60, altura = 40, drawListener = function(brush, width, height)
        brush.relleno = "red"
        brush:Rectangulo(width - 1, height - 1, 1, 1)
      end } }
    end)
    assert.equal("#ff0000", game.pixel(box("own")[1] + 59, box("own")[2] + 39))
  end)
end)

describe("a mistake in a menu", function()
  local cases = {
    { "enginejs.ui has no function 'Buton'; did you mean 'Boton'?", function() return ui.Buton end },
    { "did you mean 'Deslizador'?", function() return ui.Slider end },
    { "ui.Boton has no field 'clikListener'; did you mean 'clickListener'?", function()
      ui.Boton { clikListener = print }
    end },
    { "did you mean 'cambioListener'?", function() ui.Campo { onChange = print } end },
    { "ui.Deslizador: valor must be a number, got NaN", function() ui.Deslizador { valor = 0 / 0 } end },
    { "minimo, 2, is above maximo, 1", function() ui.Deslizador { minimo = 2 } end },
    { "did you mean 'centro'?", function() ui.Fila { alineacion = "centre" } end },
    { "ui.Menu: tema has no field 'acent'; did you mean 'acento'?", function()
      ui.Menu { tema = { acent = "red" } }
    end },
    { "ui.Menu: tema: panel: relleno must be a colour", function()
      ui.Menu { tema = { panel = { relleno = "rd" } } }
    end },
    { "a child is a plain table with the field 'texto'", function() ui.Menu { { texto = "a" } } end },
    { "a child must be a widget, a text, a list of them or false, got a function", function()
      ui.Fila { ui.Boton }
    end },
    { "ui.Etiqueta has no children", function() ui.Etiqueta { "a" } end },
    { "both total and elemento", function() ui.Lista { total = 3 } end },
    { "ui.Selector: opciones must be a list", function() ui.Selector { opciones = "a" } end },
    { "did you mean 'space'?", function() ui.Tecla { valor = "espacio" } end },
    { "did you mean 'return'?", function() ui.Menu { teclas = { enter = "up" } } end },
    { "ui.Abrir: describir must be a function", function() ui.Abrir(ui.Menu {}) end },
    { "must be a ui.Menu, or nothing", function() open(function() return ui.Boton "a" end) end },
    { "no widget 'Paly'; did you mean 'Play'?", function()
      open(function() return ui.Menu { ui.Boton "Play" } end)
      game.click "Paly"
    end },
    { "widgets nest more than 40 deep", function()
      local loop = ui.Fila {}
      loop[1] = loop
      open(function() return ui.Menu { loop } end)
    end },
  }
  it("is at the line that returns the widget", function()
    local line = debug.getinfo(1, "l").currentline + 1
    local _, problem = pcall(open, function() return ui.Menu { anchor = 1 } end)
    assert.matches("layout_spec.lua:" .. line .. ": ui.Menu has no field 'anchor'", tostring(problem), 1, true)
  end)

  for _, case in ipairs(cases) do
    it("says: " .. case[1], function()
      local _, problem = pcall(case[2])
      assert.matches(case[1], tostring(problem), 1, true)
      assert.matches("^[%w/_]*%.lua:%d+: ", tostring(problem))
    end)
  end
end)

describe("the fields of widgets, themes and skins", function()
  local types = assert(shell.read "scripts/enginejs/host/template/enginejs.ui.d.lua")

  local function typed_fields(class, found)
    local parent, body = types:match("@class " .. class:gsub("%.", "%%.") .. "%f[:\n]:? ?([^\n]*)(.-)\n\n")
    for name in body:gmatch("@field (%a+)") do found[name] = true end
    return parent == "" and found or typed_fields(parent, found)
  end

  it("are those of the editor's types, and are all in the manual", function()
    local themes, manual = require "enginejs.shared.ui.themes", assert(shell.read "docs/ui.md")
    local all = { ["ui.Tema"] = themes.THEME, ["ui.Piel"] = themes.SKIN }
    for kind in pairs(require("enginejs.shared.ui.widget").kinds) do
      local class = types:match(".*@param campos (ui%.%a+).-\nfunction ui%." .. kind.name .. "%(")
      all[class] = kind.rules
    end
    for class, rules in pairs(all) do
      local names = {}
      for name in pairs(rules) do
        names[name] = true
        assert.matches("`" .. name .. "%f[%A]", manual)
      end
      assert.same(names, typed_fields(class, {}), class)
    end
  end)
end)
