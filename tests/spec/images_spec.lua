local canvas = require "tests.support.canvas"
local game = require "enginejs.test"
local sandbox = require "tests.support.sandbox"
local add = canvas.add

local function walker(sprite)
  return add("imagen", { imagen = g.Imagen("assets/walk.png", sprite) })
end

local function walk(fields)
  fields.anchura, fields.altura, fields.cols = 48, 48, fields.cols or 6
  return g.Sprite(fields)
end

describe("an image", function()
  before_each(function() g.InitCanvasStatic(nil, 64, 64) end)

  it("takes the file's size for each side that is not given", function()
    local ball = add("imagen", { x = 5, y = 6, imagen = g.Imagen("assets/ball.png") }).transform
    assert.same({ 32, 32 }, { ball.imagen.anchura, ball.imagen.altura })
    assert.same({ 5, 6, 37, 38 }, canvas.ink())
    ball.anchura = 48
    assert.same({ 5, 6, 53, 38 }, canvas.ink())
  end)

  it("is flipped and tinted", function()
    local ball = add("imagen", { imagen = g.Imagen("assets/ball.png") }).transform
    local plain = game.pixel(8, 10)
    ball.voltearX, ball.voltearY, ball.tinte = true, true, "red"
    assert.equal(plain:sub(1, 3) .. "0000", game.pixel(23, 21))
  end)

  it("is enlarged into hard squares as pixel art", function()
    local ball = add("imagen", { imagen = g.Imagen("assets/ball.png") }).transform
    local left, right = game.pixel(12, 10), game.pixel(13, 10)
    ball.anchura, ball.altura, g.pixelado = 64, 64, true
    assert.not_equal(left, right)
    assert.same({ left, left, right, right }, canvas.pixels(24, 20, 4, 1))
  end)

  it("names a file that is missing or is no image", function()
    assert.error_matches(function() g.Imagen("assets/none.png") end, "assets/none%.png")
    assert.error_matches(function() g.Imagen("assets/bounce.wav") end, "bounce%.wav.*not a PNG")
  end)

  it("is skipped with one warning where a figure has none", function()
    local box = sandbox [[
      for _ = 1, 3 do g.AgregarFigura(g.Figura{ nombre = "hero", tipo = "imagen", transform = g.Transform{} }) end
    ]]
    local result = box:run{ "--headless", "--screenshot", box:path("out.png") }
    assert.equal(0, result.status)
    assert.equal(1, select(2, result.stderr:gsub("'hero'[^\n]*transform%.imagen", "")))
  end)
end)

describe("a sprite", function()
  before_each(function() g.InitCanvasStatic(nil, 64, 64) end)

  it("takes a loop's duration as an argument, and a frame's in a table", function()
    local sprite = g.Sprite(1, 6, 48, 32, 3)
    assert.same({ 1, 6, 48, 32, 0.5 }, { sprite.row, sprite.cols, sprite.altura, sprite.anchura, sprite.velocidad })
    assert.equal(3, walk{ velocidad = 3 }.velocidad)
  end)

  it("shows its cell of the sheet at the frame's size", function()
    local sheet = add("imagen", { x = -3 * 48, y = -2 * 48, imagen = g.Imagen("assets/walk.png") })
    local expected = canvas.pixels(0, 0, 48, 48)
    g.QuitarFigura(sheet)
    walker(walk{ row = 2, columna = 3 }).transform.anchura = 10
    assert.same(expected, canvas.pixels(0, 0, 48, 48))
  end)

  it("keeps exact time, and notes its last change in milliseconds", function()
    local sprite = g.Sprite(0, 6, 48, 48, 2)
    walker(sprite)
    assert.is_nil(sprite.frame.ultimo)
    g.Avanzar(19)
    assert.same({ 0, 0 }, { sprite.frame.valor, sprite.frame.ultimo })
    g.Avanzar(1)
    assert.equal(1, sprite.frame.valor)
    assert.near(1000 / 3, sprite.frame.ultimo, 1e-6)
    g.Avanzar(120 * 100 - 21)
    assert.equal(5, sprite.frame.valor)
    g.Avanzar(1)
    assert.equal(0, sprite.frame.valor)
  end)

  it("skips frames that are shorter than a step, and holds at a speed of 0", function()
    local fast, held = walk{ velocidad = 1 / 240 }, walk{ velocidad = 0, columna = 2 }
    walker(fast)
    walker(held)
    g.Avanzar(2)
    assert.same({ 2, 2 }, { fast.frame.valor, held.frame.valor })
  end)

  it("advances once however many figures share it", function()
    local sprite = walk{ velocidad = 0.1 }
    for _ = 1, 5 do walker(sprite) end
    g.Avanzar(12)
    assert.equal(2, sprite.frame.valor)
  end)

  it("plays once, tells the figure and then g, and can play again", function()
    local sprite, heard = walk{ velocidad = 0.1, bucle = false }, {}
    local figure = walker(sprite)
    function figure.spriteListener() heard[#heard + 1] = g.contador end
    function g.spriteListener(figura) heard[#heard + 1] = figura == figure end
    g.Avanzar(100)
    assert.same({ 36, true }, heard)
    assert.same({ 5, true }, { sprite.frame.valor, sprite.terminado })
    sprite:Reiniciar()
    g.Avanzar(100)
    assert.same({ 36, true, 136, true }, heard)
  end)

  it("lets its end listener remove other figures", function()
    local sprite, calls = walk{ bucle = false }, 0
    local first, second = walker(sprite), walker(sprite)
    function g.spriteListener()
      calls = calls + 1
      g.QuitarFigura(first)
      g.QuitarFigura(second)
    end
    g.Avanzar(60)
    assert.equal(1, calls)
  end)

  it("returns to its frame when the animation stops", function()
    local sprite = walk{ columna = 1 }
    walker(sprite)
    g.Animar()
    game.step(13)
    assert.equal(3, sprite.frame.valor)
    g.DetenerAnimacion()
    assert.same({ 1 }, { sprite.frame.valor, sprite.frame.ultimo })
  end)

  it("draws only the part of a frame that is on the sheet", function()
    local sprite = g.Sprite{ anchura = 20, altura = 64, cols = 3, columna = 1 }
    add("imagen", { imagen = g.Imagen("assets/ball.png", sprite) })
    assert.same({ 0, 0, 12, 32 }, canvas.ink())
    sprite.frame.valor = 2
    assert.is_nil(canvas.ink())
  end)

  it("refuses a frame that its row does not have", function()
    local sprite = walk{ columna = 5 }
    assert.error_matches(function() sprite.frame.valor = 6 end, "valor must be between 0 and 5")
    assert.error_matches(function() sprite.cols = 0 end, "Sprite%.cols")
    sprite.cols = 3
    assert.equal(0, sprite.frame.valor)
  end)
end)
