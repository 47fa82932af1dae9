local canvas = require "tests.support.canvas"
local game = require "enginejs.test"

local function emit(fields, transform)
  transform = transform or { x = 32, y = 32 }
  transform.emisor = g.Emisor(fields)
  return transform.emisor, canvas.add("particulas", transform)
end

describe("an emitter", function()
  before_each(function() g.InitCanvasStatic(nil, 64, 64) end)

  it("keeps its rate, and each particle lives its time", function()
    local emitter = emit{ tasa = 25, vida = 2 }
    g.Avanzar(60)
    assert.equal(25, emitter.cantidad)
    g.Avanzar(600)
    assert.equal(50, emitter.cantidad)
    emitter.activo = false
    g.Avanzar(120)
    assert.equal(0, emitter.cantidad)
  end)

  it("gives a burst once, and says when it has died out", function()
    local emitter, figure = emit{ rafaga = 30, vida = 0.5 }
    local ended = {}
    function figure.emisorListener() ended[#ended + 1] = g.contador end
    emitter:Emitir(12)
    g.Avanzar(30)
    assert.same({ 42, 0 }, { emitter.cantidad, emitter.rafaga })
    g.Avanzar(30)
    assert.same({ 31 }, ended)
  end)

  it("sends particles along its turned angle, and leaves them behind when it moves", function()
    local fields = { rafaga = 1, vida = 9, angulo = 0, dispersion = 0, velocidad = 30, forma = "cuadrado" }
    local _, figure = emit(fields, { x = 10, y = 10, rotacion = math.pi / 2 })
    g.Avanzar(1)
    figure.transform.x = 50
    g.Avanzar(60)
    assert.same({ 6, 36, 14, 44 }, canvas.ink())
  end)

  it("accelerates, recolours and resizes them over their life", function()
    emit({
      rafaga = 1, vida = 2, velocidad = 0, gravedad = 40, viento = -20, forma = "cuadrado",
      escalaFinal = 3, colorFinal = "blue", opacidadFinal = 1,
    }, { x = 32, y = 10, relleno = "red" })
    g.Avanzar(61)
    assert.same({ 14, 22, 30, 38 }, canvas.ink())
    assert.equal("#7f007f", game.pixel(22, 30))
  end)

  it("draws an image in its proportions", function()
    emit({ rafaga = 1, velocidad = 0, tamano = 32 }, {
      x = 32, y = 32, imagen = g.Imagen("assets/ball.png", g.Sprite{ anchura = 32, altura = 16, cols = 1 }),
    })
    g.Avanzar(1)
    assert.same({ 16, 24, 48, 40 }, canvas.ink())
  end)

  it("repeats its pattern for a seed, and varies it otherwise", function()
    local function pattern(seed)
      local _, figure = emit{ rafaga = 20, semilla = seed }
      g.Avanzar(12)
      local pixels = table.concat(canvas.pixels(0, 0, 64, 16))
      g.QuitarFigura(figure)
      return pixels
    end
    assert.equal(pattern(7), pattern(7))
    assert.not_equal(pattern(7), pattern(8))
    assert.not_equal(pattern(0), pattern(0))
  end)

  it("moves its particles once when figures share it", function()
    local emitter = emit{ tasa = 60, vida = 1 }
    canvas.add("particulas", { emisor = emitter })
    g.Avanzar(45)
    assert.equal(90, emitter.cantidad)
  end)

  it("returns to the particles it had when the animation stops", function()
    local emitter = emit{ tasa = 60 }
    g.Avanzar(10)
    local before = canvas.pixels(0, 0, 64, 64)
    g.Animar()
    game.step(20)
    g.DetenerAnimacion()
    assert.same(before, canvas.pixels(0, 0, 64, 64))
    emitter:Limpiar()
    assert.is_nil(canvas.ink())
  end)

  it("holds at most a million", function()
    local emitter = emit{ tasa = 1e15 }
    g.Avanzar(2)
    assert.equal(1000000, emitter.cantidad)
  end)
end)

describe("bursts at given points", function()
  local function add_sparks()
    local sparks = g.Emisor { velocidad = 0, tamano = 10, forma = "cuadrado", opacidadFinal = 1, vida = 0.1 }
    g.fondo = "black"
    return sparks, g.AgregarFigura(g.Figura { tipo = "particulas",
      transform = { x = 20, y = 20, relleno = "red", emisor = sparks } })
  end

  it("each leave from their own, in one step and once", function()
    local sparks = add_sparks()
    sparks:Emitir(2, 100, 50)
    sparks:Emitir(3, 200, 80)
    g.Avanzar(2)
    assert.equal(5, sparks.cantidad)
    assert.same({ "#ff0000", "#ff0000", "#000000" }, { game.pixel(100, 50), game.pixel(200, 80), game.pixel(20, 20) })
  end)

  it("are dropped by Limpiar, and come back with DetenerAnimacion", function()
    local sparks = add_sparks()
    sparks:Emitir(2, 100, 50)
    g.Animar()
    sparks:Emitir(3, 200, 80)
    sparks:Limpiar()
    g.Avanzar()
    assert.equal(0, sparks.cantidad)
    g.DetenerAnimacion()
    g.Avanzar()
    assert.same({ 2, "#ff0000" }, { sparks.cantidad, game.pixel(100, 50) })
  end)

  it("need both coordinates", function()
    assert.error_matches(function() g.Emisor():Emitir(1, 5) end, "y must be a number")
  end)
end)
