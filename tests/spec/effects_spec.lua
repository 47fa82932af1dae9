local canvas = require "tests.support.canvas"
local game = require "enginejs.test"
local reloading = require "tests.support.reloading"
local add = canvas.add

local function clicked(x, y)
  local found
  function g.clickListener(figura)
    found = found or figura
    return true
  end
  game.click(x, y)
  return found
end

describe("effects", function()
  before_each(function()
    g.InitCanvasStatic(nil, 64, 64)
    g.Animar()
  end)

  it("blends by each mezcla", function()
    g.fondo = "#3366cc"
    local square = add("cuadrado", { anchura = 8, altura = 8, relleno = "#ff6633" }).transform
    for mezcla, expected in pairs{
      normal = "#ff6633", sumar = "#ffccff", multiplicar = "#332929", pantalla = "#ffa3d6", borrar = "#000000",
    } do
      square.mezcla = mezcla
      assert.same({ expected, "#3366cc" }, canvas.pixels(7, 4, 2, 1), mezcla)
    end
    assert.error_matches(function() square.mezcla = "multiply" end, "multiplicar")
  end)

  it("keeps aditivo as the short form of sumar", function()
    local transform = g.Transform{ aditivo = true }
    assert.equal("sumar", transform.mezcla)
    transform.aditivo = false
    assert.equal("normal", transform.mezcla)
    transform.mezcla = "sumar"
    assert.is_true(transform.aditivo)
    transform.mezcla, transform.aditivo = "pantalla", false
    assert.same({ "pantalla", false }, { transform.mezcla, transform.aditivo })
  end)

  it("flashes a figure as far as the colour's alpha says, and keeps its own alpha", function()
    g.fondo = "black"
    local square = add("cuadrado", { x = 8, y = 8, anchura = 8, altura = 8, relleno = "red", borde = "blue" })
    square.transform.grosor, square.transform.destello = 2, "white"
    assert.same({ "#000000", "#ffffff", "#ffffff", "#ffffff" }, canvas.pixels(6, 12, 4, 1))
    square.transform.destello = "rgb(0 255 0 / 0.2)"
    assert.equal("#cc3300", game.pixel(12, 12))
    square.transform.destello, square.transform.opacidad = "white", 0.4
    assert.equal("#666666", game.pixel(12, 12))
    square.transform.destello = nil
    assert.equal("#660000", game.pixel(12, 12))
  end)

  it("keeps a figure's other fields when its flash ends", function()
    local plain, scaled = g.Transform{ destello = "white" }, g.Transform{ destello = "white", escalaX = 2 }
    plain.destello, scaled.destello = nil, nil
    assert.same({ 1, 2 }, { plain.escalaX, scaled.escalaX })
    plain.destello = "transparent"
    assert.same({ "transparent" }, { plain.destello, scaled.destello })
  end)

  it("flashes an image into its silhouette", function()
    local hero = add("imagen", { imagen = g.Imagen("assets/walk.png"), anchura = 64, altura = 64, tinte = "black" })
    local silhouette = canvas.pixels(0, 0, 64, 64)
    hero.transform.tinte = "white"
    assert.are_not.same(silhouette, canvas.pixels(0, 0, 64, 64))
    hero.transform.destello = "black"
    assert.same(silhouette, canvas.pixels(0, 0, 64, 64))
  end)

  it("clips children, grandchildren and their clicks to nested rectangles", function()
    local outer = add("grupo", { x = 10, y = 10, anchura = 30, altura = 30, recortar = true })
    local inner = add("grupo", { x = 10, y = -5, anchura = 40, altura = 20, recortar = true }, outer)
    local cover = add("cuadrado", { x = -99, y = -99, anchura = 300, altura = 300, plano = 5 }, add("grupo", {}, inner))
    assert.same({ 20, 10, 40, 25 }, canvas.ink())
    assert.equal(cover, clicked(21, 11))
    assert.is_nil(clicked(19, 11))
    assert.is_nil(clicked(41, 11))
    outer.transform.recortar = false
    assert.same({ 20, 5, 60, 25 }, canvas.ink())
    inner.transform.anchura = 0
    assert.is_nil(canvas.ink())
  end)

  it("clips to the very pixels that the parent covers, however it is placed", function()
    for round = 1, 12 do
      g.camara.zoom, g.camara.x = 0.8 + round / 20, round / 3
      local turned, rounded = round % 3 > 0, round % 4 > 1
      local parent = add("cuadrado", {
        x = 17.3, y = 20.6, anchura = 30.4, altura = 20, rotacion = round % 3 * 0.7, redondeo = rounded and 7 or 0,
        escalaX = round % 2 == 1 and (turned or not rounded) and -1.4 or 1, recortar = true,
      })
      local own = canvas.pixels(0, 0, 64, 64)
      parent.transform.relleno = "transparent"
      local child = add("cuadrado", { x = -99, y = -99, anchura = 300, altura = 300 }, parent)
      for i, pixel in ipairs(canvas.pixels(0, 0, 64, 64)) do
        assert.near(tonumber(own[i]:sub(6), 16), tonumber(pixel:sub(6), 16), turned and 40 or rounded and 1 or 0)
      end
      child.transform.visible = false
    end
  end)

  it("rounds a rectangle's fill, outline and clicks", function()
    local card = add("cuadrado", { x = 10, y = 10, anchura = 40, altura = 40, redondeo = 16, relleno = "red" })
    assert.same({ 10, 10, 50, 50 }, canvas.ink())
    assert.same({ "#ffffff", "#ff0000", "#ff0000" }, { game.pixel(13, 13), game.pixel(15, 15), game.pixel(30, 10) })
    assert.is_nil(clicked(13.5, 13.5))
    assert.equal(card, clicked(15.5, 15.5))
    card.transform.borde, card.transform.grosor = "blue", 6
    assert.same({ "#ffffff", "#0000ff", "#0000ff", "#ff0000" },
      { game.pixel(11, 11), game.pixel(13, 13), game.pixel(15, 15), game.pixel(17, 17) })
    assert.equal(card, clicked(13.5, 13.5))
  end)

  it("makes a pill of a radius that is too large, and a stretched circle when scaled", function()
    local pill = add("cuadrado", { x = 22, y = 22, anchura = 20, altura = 20, redondeo = 999, escalaX = 3 })
    assert.same({ 2, 22, 62, 42 }, canvas.ink())
    assert.same({ "#ffffff", "#000000" }, { game.pixel(12, 22), game.pixel(32, 23) })
    assert.is_nil(clicked(12.5, 22.5))
    pill.transform.escalaX, pill.transform.x, pill.transform.anchura = 1, 2, 60
    assert.same({ "#ffffff", "#000000" }, { game.pixel(3, 23), game.pixel(13, 22) })
  end)
end)

describe("a reload", function()
  local SOURCE = [[
    g.ambiente = "gray"
    local function make() return add("luz", { x = 1 }).transform end
    early = make()
    function play() late = make() end]]

  for field, row in pairs{ -- What is written, what it reads as, and the default.
    mezcla = { '"pantalla"', "pantalla", "normal" },
    aditivo = { "true", "true", "false" },
    redondeo = { "5", "5.0", "0.0" },
    destello = { '"red"', "red", "nil" },
    sombras = { "true", "true", "false" },
    recortar = { "true", "true", "false" },
    plano = { "256", "256", "0" },
  } do
    it("adds " .. field .. " to figures made before and in play, and takes it away", function()
      local live = reloading(SOURCE):steps(1)
      live:ask("play()")
      local edited, question = ("x = 1, %s = %s"):format(field, row[1]), ("early.%s, late.%s"):format(field, field)
      assert.same({}, live:steps(1):edit("x = 1", edited))
      assert.equal(row[2] .. " " .. row[2], live:ask(question))
      assert.same({}, live:edit(edited, "x = 1"))
      assert.equal(row[3] .. " " .. row[3], live:ask(question))
    end)
  end

  for _, row in ipairs{
    { "aditivo = true", 'mezcla = "pantalla"', "pantalla", "sumar" },
    { "aditivo = true", 'mezcla = "sumar"', "sumar", "sumar" },
    { "aditivo = false", 'mezcla = "sumar"', "sumar", "normal" },
  } do
    it(("replaces %s with %s in one save, and back"):format(row[1], row[2]), function()
      local live = reloading((SOURCE:gsub("x = 1", row[1]))):steps(1)
      assert.same({}, live:edit(row[1], row[2]))
      assert.equal(row[3] .. " " .. row[3], live:ask("early.mezcla, late.mezcla"))
      assert.same({}, live:edit(row[2], row[1]))
      assert.equal(row[4] .. " " .. row[4], live:ask("early.mezcla, late.mezcla"))
    end)
  end

  it("takes one property in the place of another for no rename", function()
    local live = reloading((SOURCE:gsub("x = 1", "voltearX = true"))):steps(1)
    assert.same({}, live:edit("voltearX", "voltearY"))
    assert.equal("false true false true", live:ask("early.voltearX, early.voltearY, late.voltearX, late.voltearY"))
  end)

  it("changes the ambient light", function()
    local live = reloading(SOURCE):steps(1)
    assert.same({}, live:edit("gray", "navy"))
    assert.equal("navy", live:ask("g.ambiente"))
  end)
end)
