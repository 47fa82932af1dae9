local canvas = require "tests.support.canvas"
local reloading = require "tests.support.reloading"
local add = canvas.add

local AREA = { anchura = 100, altura = 100 }

local function steps_until_gone(figure)
  for step = 1, 1000 do
    g.Avanzar(1)
    if not figure.enEscena then return step end
  end
end

local function survives(tipo, transform, padre)
  local figure = add(tipo, transform, padre)
  g.Avanzar(1)
  return figure.enEscena
end

describe("a figure with a duracion", function()
  it("goes in the step in which a timer of that length fires", function()
    for _, seconds in ipairs { 0, 0.01, 0.1, 0.5, 1, 1.005, 7 } do
      local figure, fired = add("circulo", { duracion = seconds }), nil
      g.Despues(seconds, function() fired = g.contador end)
      steps_until_gone(figure)
      assert.equal(g.contador, fired)
    end
  end)

  it("counts anew when it is set, and when the figure is added again", function()
    local figure = g.Figura { tipo = "circulo", transform = { duracion = 0.5 } }
    g.Avanzar(100)
    assert.equal(30, steps_until_gone(g.AgregarFigura(figure)))
    g.AgregarFigura(figure)
    g.Avanzar(20)
    figure.transform.duracion = 0.25
    assert.equal(15, steps_until_gone(figure))
    assert.equal(0.25, figure.transform.duracion)
  end)

  it("keeps counting when the scene is reordered or the figure is added twice", function()
    local figure, other = add("circulo", { duracion = 0.5 }), add("circulo", {})
    g.Avanzar(20)
    g.AgregarFigura(figure)
    g.MoverFigura(figure)
    g.figuras = { figure, other }
    assert.equal(10, steps_until_gone(figure))
  end)

  it("stays once that is cleared, and waits in a pause", function()
    local cleared, paused = add("circulo", { duracion = 0.1 }), add("circulo", { duracion = 0.1 })
    cleared.transform.duracion, g.pausa = nil, true
    g.Avanzar(50)
    g.pausa = false
    assert.equal(6, steps_until_gone(paused))
    assert.same({ true }, { cleared.enEscena, cleared.transform.duracion })
  end)

  it("has a copy with a clock of its own", function()
    local figure = add("circulo", { duracion = 0.5, limites = AREA })
    g.Avanzar(20)
    local copy = g.AgregarFigura(g.Copy(figure))
    assert.same({ x = 0, y = 0, anchura = 100, altura = 100 }, copy.transform.limites)
    assert.same({ 10, 20 }, { steps_until_gone(figure), steps_until_gone(copy) })
  end)

  it("is brought back by DetenerAnimacion, with the time that it had left", function()
    local figure = add("circulo", { duracion = 0.5 })
    g.Avanzar(10)
    g.Animar()
    figure.transform.duracion = 0.1
    assert.equal(6, steps_until_gone(figure))
    g.DetenerAnimacion()
    assert.equal(20, steps_until_gone(figure))
  end)

  it("takes its children with it", function()
    local parent = add("grupo", { duracion = 0.1 })
    add("circulo", {}, parent)
    g.Avanzar(6)
    assert.equal(0, #g.figuras)
  end)
end)

describe("a figure with limites", function()
  it("goes once it is wholly outside them, on any side", function()
    for _, way in ipairs { { 60, 0 }, { -60, 0 }, { 0, 60 }, { 0, -60 } } do
      local ball = add("circulo", { x = 50, y = 50, radio = 4.5, limites = AREA })
      ball.rigido = { tipo = "cinematico", vx = way[1], vy = way[2] }
      assert.equal(55, steps_until_gone(ball))
    end
  end)

  it("is judged as it is turned, scaled and placed by its parent", function()
    assert.is_false(survives("cuadrado", { x = 110, y = 20, anchura = 2, altura = 60, limites = AREA }))
    assert.is_true(survives("cuadrado", { x = 110, y = 20, anchura = 2, altura = 60, rotacion = 1.5, limites = AREA }))
    assert.is_true(survives("circulo", { x = 110, radio = 5, escalaX = 3, limites = AREA }))
    assert.is_false(survives("cuadrado", { x = 60, anchura = 60, altura = 5, pivoteX = 1, escalaX = -1,
      limites = AREA }))
    assert.is_false(survives("circulo", { limites = AREA }, add("grupo", { x = 200 })))
    assert.is_true(survives("circulo", { x = -150, limites = AREA }, add("grupo", { x = 200 })))
    assert.is_true(survives("texto", { x = -20, texto = "a long label", limites = AREA }))
  end)

  it("follows the camera if they are \"vista\"", function()
    g.InitCanvasStatic(nil, 100, 100)
    g.camara.x = 1000
    assert.is_false(survives("circulo", { x = 50, y = 50, limites = "vista" }))
    assert.is_true(survives("circulo", { x = 1010, y = 50, limites = "vista" }))
    assert.is_true(survives("circulo", { x = 50, y = 50, hud = true, limites = "vista" }))
    assert.is_false(survives("circulo", { x = 1010, y = 50, hud = true, limites = "vista" }))
    assert.is_true(survives("circulo", { x = 550, y = 50, paralajeX = 0.5, limites = "vista" }))
    assert.is_false(survives("circulo", { x = 1010, y = 50, paralajeX = 0.5, limites = "vista" }))
    g.camara.zoom = 2
    assert.is_false(survives("circulo", { x = 1010, y = 50, limites = "vista" }))
  end)

  it("keeps them when its duracion is cleared, and refuses what is no area", function()
    local transform = g.Transform { duracion = 1, limites = "vista" }
    transform.duracion = nil
    assert.error_matches(function() transform.limites = "view" end, 'Transform.limites must be "vista" or {x')
    assert.error_matches(function() transform.limites = { anchura = 1 } end, "with `altura`")
    assert.error_matches(function() transform.duracion = -1 end, "Transform.duracion must be")
    assert.equal("vista", transform.limites)
  end)
end)

describe("expireListener", function()
  it("is called once the figure is out: its own, then g's, in scene order", function()
    local heard = {}
    local first, second = add("circulo", { duracion = 0 }), add("circulo", { x = 500, limites = AREA })
    first.nombre, second.nombre = "first", "second"
    function second.expireListener(figure) heard[#heard + 1] = "own " .. figure.nombre end
    function g.expireListener(figure) heard[#heard + 1] = figure.nombre .. " " .. tostring(figure.enEscena) end
    g.QuitarFigura(add("circulo", { duracion = 0 }))
    g.Avanzar(2)
    assert.same({ "first false", "own second", "second false" }, heard)
  end)

  it("may add the figure again, and remove or renew others that were due", function()
    local again, removed, renewed = add("grupo", { duracion = 0 }), add("grupo", { duracion = 0 }),
      add("grupo", { duracion = 0 })
    local calls = 0
    function g.expireListener(figure)
      calls, renewed.transform.duracion = calls + 1, 5
      g.QuitarFigura(removed)
      g.AgregarFigura(figure)
    end
    g.Avanzar(1)
    assert.same({ 1, true, true }, { calls, again.enEscena, renewed.enEscena })
  end)

  it("may stop the animation, which leaves the restored scene whole", function()
    for _ = 1, 3 do add("circulo", { x = 500, limites = AREA }) end
    g.expireListener = g.DetenerAnimacion
    g.Animar()
    g.Avanzar(1)
    assert.equal(3, #g.figuras)
  end)
end)

describe("a reload", function()
  local GAME = [[
sign = add("circulo", { duracion = 100, limites = { anchura = 50, altura = 50 } })
flash = add("circulo", { radio = 3, duracion = 0.01 })
function play() shot = add("circulo", { duracion = 200, limites = "vista" }) end]]

  it("gives live figures an edited duracion and limites", function()
    local game = reloading(GAME)
    game:edit("100", "101")
    game:edit("anchura = 50", "anchura = 60")
    game:edit("200", "201")
    assert.equal("101.0 60.0 201.0",
      game:ask "sign.transform.duracion, sign.transform.limites.anchura, shot.transform.duracion")
  end)

  it("does not bring back what has expired", function()
    local game = reloading(GAME)
    game:ask "g.Avanzar(3)"
    assert.same({}, game:edit("100", "101"))
    assert.equal("true false", game:ask "sign.enEscena, flash.enEscena")
  end)
end)
