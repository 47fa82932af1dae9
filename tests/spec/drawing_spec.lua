local canvas = require "tests.support.canvas"
local game = require "enginejs.test"
local add = canvas.add

describe("drawing", function()
  before_each(function() g.InitCanvasStatic(nil, 64, 64) end)

  it("gives each circle its own colour", function()
    add("circulo", { x = 16, y = 16, radio = 10, relleno = "Red" })
    add("circulo", { x = 48, y = 16, radio = 10, relleno = "hsl(240 100% 50%)" })
    assert.same({ "#ff0000", "#0000ff", "#ffffff" }, { game.pixel(16, 16), game.pixel(48, 16), game.pixel(7, 7) })
  end)

  it("takes any whole plano within its range, as an integer or a float, and no other", function()
    local transform = g.Transform{}
    for _, plano in ipairs{ -32768, 32767, 7.0, -0.0 } do
      transform.plano = plano
      assert.equal(("%d"):format(plano), tostring(transform.plano))
    end
    for _, plano in ipairs{ -32769, 32768, 0.5, 0 / 0, math.huge, math.mininteger, "1" } do
      assert.error_matches(function() transform.plano = plano end, "plano")
    end
    assert.equal(0, transform.plano)
  end)

  it("centres an outline on the edge", function()
    add("cuadrado", { x = 10, y = 10, anchura = 30, altura = 20, relleno = "red", borde = "blue", grosor = 4 })
    assert.same({ "#ffffff", "#0000ff", "#0000ff", "#0000ff", "#0000ff", "#ff0000" }, canvas.pixels(7, 20, 6, 1))
  end)

  it("multiplies opacity into a colour's alpha, and adds additive light", function()
    add("cuadrado", { anchura = 8, altura = 8, relleno = "rgb(0 0 0 / 0.4)", opacidad = 0.5 })
    add("cuadrado", { x = 8, anchura = 8, altura = 8, relleno = "red" })
    add("cuadrado", { x = 8, anchura = 8, altura = 8, relleno = "lime", aditivo = true })
    assert.same({ "#cccccc", "#ffff00" }, canvas.pixels(7, 4, 2, 1))
  end)

  it("turns clockwise and scales about the pivot", function()
    local bar = add("cuadrado", { x = 20, y = 20, anchura = 20, altura = 4, rotacion = math.pi / 2 }).transform
    assert.same({ 28, 12, 32, 32 }, canvas.ink())
    bar.pivoteX, bar.pivoteY, bar.escalaX = 0, 0, 2
    assert.same({ 16, 20, 20, 60 }, canvas.ink())
  end)

  it("fills a concave polygon, and flips it within its bounds", function()
    local shape = add("poligono", { x = 10, y = 10, puntos = { 0, 0, 10, 0, 10, 30, 40, 30, 40, 40, 0, 40 } })
    assert.same({ "#000000", "#ffffff" }, { game.pixel(15, 15), game.pixel(45, 15) })
    shape.transform.voltearX = true
    assert.same({ "#ffffff", "#000000" }, { game.pixel(15, 15), game.pixel(45, 15) })
  end)

  it("draws a translucent line evenly through its corners and crossings", function()
    local points = { 4, 20, 40, 20, 40, 20, 40, 40, 20, 40, 20, 4 }
    add("linea", { puntos = points, grosor = 6, opacidad = 0.2 })
    for _, at in ipairs{ { 10, 20 }, { 20, 20 }, { 38, 21 }, { 42, 17 } } do
      assert.equal("#cccccc", game.pixel(at[1], at[2]))
    end
    assert.same({ 4, 4, 43, 43 }, canvas.ink())
  end)

  it("outlines a polygon all the way round, and leaves its inside clear", function()
    local points = { 10, 10, 50, 10, 50, 50, 10, 50, 10, 10 }
    add("poligono", { puntos = points, relleno = "transparent", borde = "black", grosor = 4 })
    assert.same({ 8, 8, 52, 52 }, canvas.ink())
    assert.same({ "#000000", "#000000", "#ffffff" }, { game.pixel(8, 8), game.pixel(11, 30), game.pixel(30, 30) })
  end)

  it("paints by layer, with a child's added to its parent's", function()
    local parent = add("grupo", { plano = 5 })
    add("cuadrado", { anchura = 2, altura = 1, relleno = "red", plano = -1 }, parent)
    add("cuadrado", { anchura = 3, altura = 1, relleno = "blue", plano = 3 })
    add("cuadrado", { anchura = 1, altura = 1, relleno = "lime", plano = 4 })
    assert.same({ "#00ff00", "#ff0000", "#0000ff" }, canvas.pixels(0, 0, 3, 1))
  end)

  it("places, fades and hides a child with its parent", function()
    local parent = add("grupo", { x = 32, y = 32, rotacion = math.pi / 2, escalaX = 2, escalaY = 2, opacidad = 0.2 })
    local child = add("cuadrado", { x = 4, anchura = 6, altura = 2 }, parent)
    assert.same({ 28, 40, 32, 52 }, canvas.ink())
    assert.equal("#cccccc", game.pixel(30, 45))
    local x, y = child:AMundo(6, 2)
    assert.near(28, x, 1e-9)
    assert.near(52, y, 1e-9)
    x, y = child:ALocal(28, 52)
    assert.near(6, x, 1e-9)
    assert.near(2, y, 1e-9)
    parent.transform.visible = false
    assert.is_nil(canvas.ink())
    parent.transform.escalaY = 0
    assert.is_nil(child:ALocal(28, 52))
  end)

  it("mirrors a child by its parent's scale, but not by its flip", function()
    local parent = add("grupo", { x = 32, voltearX = true })
    add("cuadrado", { x = 4, anchura = 6, altura = 2 }, parent)
    assert.same({ 36, 0, 42, 2 }, canvas.ink())
    parent.transform.escalaX = -1
    assert.same({ 22, 0, 28, 2 }, canvas.ink())
  end)

  it("gives clicks to the drawn shapes, topmost first", function()
    local clicked
    local function click(x, y)
      clicked = {}
      game.click(x, y)
      return table.concat(clicked, " ")
    end
    function g.clickListener(figura) clicked[#clicked + 1] = figura.tipo end
    add("circulo", { x = 20, y = 20, radio = 10, plano = 1 })
    add("cuadrado", { x = 0, y = 16, anchura = 60, altura = 8 })
    add("linea", { puntos = { 0, 40, 60, 60 } })
    add("cuadrado", { anchura = 64, altura = 64, visible = false })
    assert.equal("circulo cuadrado", click(20, 20))
    assert.equal("cuadrado", click(55, 20))
    assert.equal("", click(11, 11))
    assert.equal("linea", click(30, 51))
    assert.equal("", click(10, 55))
  end)
end)
