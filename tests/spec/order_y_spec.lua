local canvas = require "tests.support.canvas"
local game = require "enginejs.test"
local add = canvas.add

local RED, BLUE, LIME = "#ff0000", "#0000ff", "#00ff00"

-- Each covers the pixel at (5, 5).
local function box(colour, bottom, parent)
  return add("cuadrado", { anchura = 10, altura = bottom, relleno = colour }, parent)
end

local function front() return game.pixel(5, 5) end

describe("g.ordenY", function()
  before_each(function()
    g.InitCanvasStatic(nil, 64, 64)
    g.ordenY = true
  end)

  it("puts the lower bottom edge in front, within a plano, and only while it is set", function()
    local red = box(RED, 20)
    box(BLUE, 19)
    assert.equal(RED, front())
    red.transform.plano = -1
    assert.equal(BLUE, front())
    red.transform.plano, g.ordenY = 0, false
    assert.equal(BLUE, front())
  end)

  it("keeps scene order within a pixel", function()
    local red = box(RED, 20.4)
    box(BLUE, 19.6)
    assert.equal(BLUE, front())
    red.transform.y = 0.2
    assert.equal(RED, front())
  end)

  it("scales an edge about its pivot", function()
    local red = box(RED, 10).transform
    box(BLUE, 19)
    red.escalaY = 3
    assert.equal(RED, front())
    red.pivoteY = 1
    assert.equal(BLUE, front())
  end)

  it("keeps a child with its parent, unless that only gathers figures", function()
    local group = add("grupo", { altura = 15 })
    box(RED, 40, box(LIME, 30, group))
    box(BLUE, 20)
    assert.equal(BLUE, front())
    group.transform.ordenarHijos = true
    assert.equal(RED, front())
    group.transform.altura, group.transform.ordenarHijos = 0, false
    assert.equal(RED, front())
    group.transform.y = -11
    assert.equal(BLUE, front())
  end)

  it("leaves the HUD and a Pincel's calls in their order, and a figure's drawing in its place", function()
    local red = box(RED, 10)
    function red.drawListener(_, pincel)
      pincel.relleno = BLUE
      pincel:Rectangulo(0, 0, 10, 60)
      pincel.relleno = LIME
      pincel:Rectangulo(0, 0, 10, 8)
    end
    game.step()
    assert.equal(LIME, front())
    box(RED, 11)
    assert.equal(RED, front())
    function g.drawListener(pincel) pincel:Rectangulo(0, 0, 10, 8) end
    game.step()
    assert.equal("#000000", front())
    box(RED, 30).transform.hud = true
    box(BLUE, 20).transform.hud = true
    assert.equal(BLUE, front())
  end)

  it("holds in a view of the world on a Lienzo", function()
    box(RED, 20)
    box(BLUE, 19)
    local lienzo = g.Lienzo(64, 64)
    lienzo:Pintar(function(pincel) pincel:Mundo(0, 0) end)
    assert.same({ 1, 0, 0, 1 }, { lienzo:Pixel(5, 5) })
  end)

  it("lights what is in the highest plano", function()
    box("white", 20).transform.plano = 32767
    g.ambiente = RED
    assert.equal(RED, front())
  end)

  it("gives clicks to the front first", function()
    local clicked = {}
    function g.clickListener(figura) clicked[#clicked + 1] = figura.transform.altura end
    for _, bottom in ipairs { 20, 30, 10 } do box(RED, bottom) end
    game.click(5, 5)
    assert.same({ 30, 20, 10 }, clicked)
  end)
end)
