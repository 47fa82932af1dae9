-- A menu is laid out and painted only when something has changed. Nothing that it shows or calls may lag behind.
local game = require "enginejs.test"
local menus = require "tests.support.menus"
local pictures = require "tests.support.pictures"
local shell = require "tests.support.shell"
local ui = require "enginejs.ui"
local watcher = require "enginejs.shared.native.watcher"

local function color_of(name)
  return game.pixel(menus.middle(name))
end

local function open(describe)
  local figure = menus.open(describe)
  game.step(3)
  return figure
end

local function swatch(path, width, color)
  return pictures.write(path, width, 8, function() return color end)
end

describe("a menu that has stood still", function()
  it("is neither laid out nor painted again", function()
    open(function()
      return ui.Menu { tema = { panel = { relleno = { 1, 0, 0 } } }, ("long "):rep(20), ui.Campo "Name",
        ui.Boton("A", function() end), ui.Fila { altura = 9, drawListener = function() end } }
    end)
    local view = require("enginejs.game.menus").focused().menu
    local builds, parts = view.builds, view.painter.live_parts
    game.step(3)
    assert.same({ builds, true }, { view.builds, parts == view.painter.live_parts })
  end)

  it("follows a table that is changed in place, however deep", function()
    local theme = { normal = { relleno = { 1, 0, 0 } }, enfocado = false }
    local page = ui.Menu { tema = theme, ui.Boton "A", ui.Boton { id = "b" } }
    open(function() return page end)
    theme.normal.relleno[3], page[2].altura = 1, 77
    game.step()
    assert.same({ "#ff00ff", 77 }, { color_of "b", ui.Buscar("b").altura })
  end)

  it("follows a skin that inherits its fields", function()
    local base = { relleno = "red" }
    local skin = setmetatable({}, { __index = base })
    open(function() return ui.Menu { ui.Fila { id = "row", anchura = 9, altura = 9, fondo = skin } } end)
    base.relleno = "blue"
    game.step()
    assert.equal("#0000ff", color_of "row")
  end)

  it("never has a script's finalizer run for a table that is still in use", function()
    local finalized = 0
    local skin = setmetatable({ relleno = "red" }, { __gc = function() finalized = finalized + 1 end })
    open(function() return ui.Menu { ui.Boton { texto = g.contador, fondo = skin } } end)
    collectgarbage()
    assert.equal(0, finalized)
  end)

  it("keeps the parts of a weak table", function()
    local color = { 1, 0, 0 }
    local skin = setmetatable({ relleno = color }, { __mode = "v" })
    open(function()
      return ui.Menu { ui.Fila { altura = 9, drawListener = function() collectgarbage() end },
        ui.Fila { id = "row", anchura = 9 + g.contador, altura = 9, fondo = skin } }
    end)
    assert.same({ "#ff0000", color }, { color_of "row", skin.relleno })
  end)

  it("follows a listener that is wrapped around its figure's own", function()
    local figure = open(function() return ui.Menu { velo = false, ui.Fila { id = "row", anchura = 9, altura = 9,
      fondo = { relleno = "lime" } }, fondo = false } end)
    local draw, color, opacity = figure.drawListener, "red", 1
    function figure.drawListener(own, brush)
      if color then
        brush.relleno = color
        brush:Rectangulo(0, 0, 9, 9)
      end
      brush.opacidad = opacity
      draw(own, brush)
    end
    g.anchura = 700
    game.step(3)
    color = "blue"
    game.step()
    assert.equal("#0000ff", game.pixel(4, 4))
    color = nil
    game.step(3)
    opacity = 0
    game.step()
    assert.are_not.equal("#00ff00", color_of "row")
  end)

  it("refuses a theme that has been spoilt in place", function()
    local theme = { panel = { relleno = "red" } }
    for _ = 1, 3 do ui.Menu { tema = theme } end
    theme.panel.relleno = "rde"
    assert.error_matches(function() ui.Menu { tema = theme } end, "relleno must be a colour")
  end)

  it("tells 1 from 1.0, and long texts apart", function()
    local text = 1
    open(function() return ui.Menu { ui.Etiqueta { id = "label", texto = text } } end)
    for _, other in ipairs { 1.0, ("a"):rep(60), ("b"):rep(60) } do
      text = other
      assert.equal(tostring(other), tostring(ui.Buscar("label").texto))
    end
  end)

  it("calls the listeners of the latest description", function()
    local round, clicked, drawn = 0, nil, nil
    open(function()
      local own = round
      return ui.Menu {
        ui.Boton { clickListener = function() clicked = own end, drawListener = function() drawn = own end },
      }
    end)
    round = 1
    game.step()
    assert.equal(1, drawn)
    round = 2
    menus.press "return"
    assert.equal(2, clicked)
  end)

  it("shows what a draw listener draws now, under its children, also in a list", function()
    local color = "red"
    local function row(id)
      return ui.Fila { id = id, anchura = 90, altura = 40,
        drawListener = function(brush, width, height)
          brush.relleno = color
          brush:Rectangulo(0, 0, width, height)
        end,
        ui.Fila { id = id .. " child", anchura = 9, fondo = { relleno = "lime" } } }
    end
    for _, content in ipairs { row "row", ui.Lista { altura = 50, row "row", row "other" } } do
      color = "red"
      local figure = open(function() return ui.Menu { content } end)
      color = "blue"
      game.step()
      assert.same({ "#0000ff", "#00ff00" }, { color_of "row", color_of "row child" })
      g.QuitarFigura(figure)
    end
  end)

  it("knows a value by its identity", function()
    local first, second = {}, {}
    local value = first
    open(function()
      return ui.Menu { ui.Selector { id = "choice", valor = value,
        opciones = { { valor = first, texto = "A" }, { valor = second, texto = "B" } } } }
    end)
    value = second
    assert.equal(second, ui.Buscar("choice").valor)
  end)

  it("follows the canvas's size, and veils it all when moved", function()
    local figure = open(function() return ui.Menu { id = "menu", tema = { velo = "red" }, anchura = 100 } end)
    g.anchura = 400
    game.step()
    assert.equal(150, ui.Buscar("menu").x)
    figure.transform.x = 100
    game.step()
    assert.equal("#ff0000", game.pixel(0, 0))
  end)

  it("follows an image that is edited, reloaded or painted on", function()
    local folder = shell.temporary_folder()
    swatch(folder .. "/a.png", 8, 0xff0000)
    swatch(folder .. "/b.png", 12, 0x00ff00)
    local image, other = g.Imagen(folder .. "/a.png"), g.Imagen(folder .. "/b.png")
    open(function() return ui.Menu { ui.Imagen { id = "picture", imagen = image } } end)
    local function seen()
      game.step()
      return { ui.Buscar("picture").anchura, color_of "picture" }
    end
    image.src = other.src
    assert.same({ 12, "#00ff00" }, seen())
    swatch(folder .. "/b.png", 20, 0x0000ff)
    watcher.reload_asset(folder .. "/b.png")
    assert.same({ 20, "#0000ff" }, seen())
    image = g.Lienzo(4, 4)
    seen()
    image:Pintar(function(brush) brush:Limpiar "red" end)
    assert.same({ 4, "#ff0000" }, seen())
  end)

  it("follows a font that is reloaded", function()
    local path = shell.temporary_folder() .. "/font.ttf"
    shell.write(path, shell.read "assets/DejaVuSans.ttf")
    local theme = { fuente = g.Fuente(path) }
    open(function() return ui.Menu { tema = theme, "Some text" } end)
    local before = ui.Buscar("Some text").anchura
    shell.write(path, shell.read "examples/platformer/art/pixel.ttf")
    watcher.reload_asset(path)
    assert.are_not.equal(before, ui.Buscar("Some text").anchura)
  end)
end)
