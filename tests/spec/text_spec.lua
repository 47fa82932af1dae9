local canvas = require "tests.support.canvas"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"
local add = canvas.add

describe("text", function()
  before_each(function() g.InitCanvasStatic(nil, 96, 48) end)

  it("measures in proportion to its size, and by its lines", function()
    local width, height = g.MedirTexto("Año 7", { tamano = 10 })
    local double_width, two_lines = g.MedirTexto("Año 7\nA", g.Transform{ tamano = 20 })
    assert.near(2 * width, double_width, 1e-9)
    assert.near(4 * height, two_lines, 1e-9)
    assert.near(3 * height, select(2, g.MedirTexto("Año 7 Año 7 Año", { tamano = 10, anchura = width })), 1e-9)
  end)

  it("is drawn inside what it measures", function()
    add("texto", { x = 10, y = 5, texto = "Ñandú\njoy" })
    local width, height = g.MedirTexto("Ñandú\njoy")
    local ink = canvas.ink()
    for side, edge in ipairs{ 10, 5, 10 + width, 5 + height } do assert.near(edge, ink[side], 2) end
  end)

  it("is aligned about x, or within its width", function()
    local label = add("texto", { x = 48, texto = "HH", alineacion = "centro" }).transform
    assert.near(48, (canvas.ink()[1] + canvas.ink()[3]) / 2, 0.5)
    label.alineacion = "derecha"
    assert.near(47, canvas.ink()[3], 1)
    label.anchura = 40
    assert.near(87, canvas.ink()[3], 1)
  end)

  it("is as sharp under zoom as at that size", function()
    local label = add("texto", { x = 8, y = 4, texto = "Zoom", tamano = 30 }).transform
    local expected = canvas.pixels(0, 0, 96, 48)
    label.x, label.y, label.tamano, g.camara.zoom = 28, 14, 15, 2
    assert.same(expected, canvas.pixels(0, 0, 96, 48))
  end)

  it("grows by its outline on every side", function()
    local label = add("texto", { x = 20, y = 5, texto = "H", tamano = 30, borde = "#ffffff01", grosor = 3 }).transform
    local ink = canvas.ink()
    label.borde = "red"
    assert.same({ ink[1] - 3, ink[2] - 3, ink[3] + 3, ink[4] + 3 }, canvas.ink())
  end)

  it("turns with its figure", function()
    local label = add("texto", { x = 30, y = 14, texto = "wide" }).transform
    local flat = canvas.ink()
    label.rotacion = math.pi / 2
    local turned = canvas.ink()
    assert.near(flat[3] - flat[1], turned[4] - turned[2], 2)
  end)

  it("has one Fuente for each file", function()
    local font = g.Fuente("assets/DejaVuSans.ttf")
    local transform = g.Transform{ fuente = g.Fuente("./assets/DejaVuSans.ttf") }
    assert.equal(font, transform.fuente)
    assert.equal(g.MedirTexto("Same face"), (g.MedirTexto("Same face", transform)))
    transform.fuente = nil
    assert.is_nil(transform.fuente)
  end)

  it("refuses by name a font that is cut short, or is none", function()
    local box = sandbox{ ["cut.ttf"] = shell.read("assets/DejaVuSans.ttf"):sub(1, -20000) }
    assert.error_matches(function() g.Fuente(box:path("cut.ttf")) end, "cut%.ttf")
    assert.error_matches(function() g.Fuente("assets/ball.png") end, "ball%.png")
  end)
end)
