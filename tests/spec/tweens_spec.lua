describe("a tween", function()
  it("lets go of a figure that its finListener removes", function()
    local weak = setmetatable({}, { __mode = "k" })
    do
      local figure = g.AgregarFigura(g.Figura { tipo = "grupo", transform = g.Transform() })
      g.Interpolar(figure.transform, 0.1, { x = 1 }, { finListener = function() g.QuitarFigura(figure) end })
      weak[figure] = true
    end
    g.Avanzar(10)
    g.Transform() -- Making an object is when those that have left the scene are let go.
    collectgarbage()
    assert.is_nil(next(weak))
  end)

  it("moves numbers and colours, and ends on the very values given", function()
    local transform, ended = g.Transform { x = 10, relleno = "red" }, 0
    local tween = g.Interpolar(transform, 1, { x = 110, relleno = "blue" },
      { finListener = function() ended = ended + 1 end })
    g.Avanzar(15)
    assert.near(35, transform.x, 1e-9)
    assert.equal("#bf0040", transform.relleno)
    g.Avanzar(45)
    assert.same({ 110, "blue", false, 1 }, { transform.x, transform.relleno, tween.activo, ended })
  end)

  it("works on tables, lists, g and a figure's own fields", function()
    local list, figure = { 0, 5, size = 1 }, g.Figura { tipo = "grupo", transform = g.Transform(), vida = 3 }
    g.Interpolar(list, 0.5, { 1, 6, size = 2 })
    g.Interpolar(figure, 0.5, { vida = 0 })
    g.Interpolar(g, 0.5, { fondo = "black" })
    g.Avanzar(30)
    assert.same({ { 1, 6, size = 2 }, 0, "black" }, { list, figure.vida, g.fondo })
  end)

  it("keeps a colour's hue while it fades out or in", function()
    local transform = g.Transform { relleno = "#ff8000" }
    g.Interpolar(transform, 1, { relleno = "transparent", borde = "lime" })
    g.Avanzar(15)
    assert.same({ "#ff8000bf", "#00ff0040" }, { transform.relleno, transform.borde })
  end)

  it("stays in a field's range when the curve overshoots, and keeps whole numbers whole", function()
    local transform = g.Transform { radio = 5 }
    g.Interpolar(transform, 1, { opacidad = 0, radio = 0, plano = 9 }, "outElastic")
    g.Avanzar(60)
    assert.same({ 0, 0, 9 }, { transform.opacidad, transform.radio, transform.plano })
  end)

  it("starts from where the field is after its delay", function()
    local point = { x = 0 }
    g.Interpolar(point, 1, { x = 100 })
    g.Interpolar(point, 1, { x = 0 }, { retraso = 1 })
    g.Avanzar(90)
    assert.near(50, point.x, 1e-6)
  end)

  it("repeats, and goes there and back", function()
    local point, seen = { x = 0 }, {}
    local tween = g.Interpolar(point, 2 / 60, { x = 2 }, { veces = 2, vaiven = true })
    while tween.activo do
      g.Avanzar(1)
      seen[#seen + 1] = math.floor(point.x + 0.5)
    end
    assert.same({ 1, 2, 1, 0, 1, 2, 1, 0 }, seen)
  end)

  it("takes a field over from an earlier tween, which ends if it has no other", function()
    local point = { x = 0, y = 0 }
    local both = g.Interpolar(point, 1, { x = 60, y = 60 })
    g.Avanzar(6)
    local endless = g.Interpolar(point, 0.1, { x = -5 }, { veces = math.huge })
    g.Avanzar(6)
    g.Interpolar(point, 0, { x = 7 })
    g.Avanzar(1)
    assert.same({ true, false }, { both.activo, endless.activo })
    g.Avanzar(60)
    assert.same({ x = 7, y = 60 }, point)
  end)

  it("stays where it was cancelled, and starts over after DetenerAnimacion", function()
    local point = { x = 0 }
    local tween = g.Interpolar(point, 1, { x = 60 }, function(t) return t end)
    g.Animar()
    g.Avanzar(30)
    tween:Cancelar()
    g.Avanzar(30)
    assert.near(30, point.x, 1e-9)
    g.DetenerAnimacion()
    g.Avanzar(6)
    assert.near(6, point.x, 1e-9)
  end)

  it("moves a few fields of a component as it does many, and takes them over either way", function()
    local few, many = g.Transform(), g.Transform()
    local short = g.Interpolar(few, 1, { x = 60, escalaX = 3, relleno = "white", plano = 8 })
    g.Interpolar(many, 1, { y = 1, x = 60, escalaX = 3, relleno = "white", plano = 8, opacidad = 0 })
    g.Avanzar(15)
    for _, look in ipairs { few, many } do
      assert.near(15, look.x, 1e-9)
      assert.near(1.5, look.escalaX, 1e-9)
      assert.same({ "#404040", 2 }, { look.relleno, look.plano })
    end
    g.Interpolar(few, 0, { y = 1, x = 0, escalaX = 1, relleno = "red", plano = 0 })
    g.Interpolar(many, 0, { x = 0, relleno = "red" })
    g.Avanzar(1)
    assert.is_false(short.activo)
    g.Avanzar(44)
    assert.same({ 0, "red", 3, 1 }, { many.x, many.relleno, many.escalaX, few.escalaX })
  end)

  it("keeps plano within its range at the ends of it", function()
    local transform = g.Transform()
    g.Interpolar(transform, 0.5, { plano = 32767 }, "outBack")
    g.Avanzar(30)
    assert.equal(32767, transform.plano)
  end)

  it("is as it was at Animar after DetenerAnimacion, whether or not it had begun", function()
    local function add() return g.AgregarFigura(g.Figura { tipo = "grupo", transform = g.Transform() }).transform end
    local early, late, dropped = add(), add(), add()
    local begun = g.Interpolar(early, 1, { x = 60 })
    g.Avanzar(10)
    local fresh, named = g.Interpolar(late, 1, { x = 60 }), g.Interpolar(late, 1, { y = 60 })
    named.label = "first"
    g.Interpolar(dropped, 1, { x = 60 }):Cancelar()
    for _ = 1, 2 do
      g.Animar()
      g.Avanzar(20)
      assert.same({ 30, 20, 0 }, { math.floor(early.x + 0.5), math.floor(late.x + 0.5), dropped.x })
      fresh.enPausa, fresh.label, named.label = true, "new", "second"
      g.Interpolar(late, 0, { x = 500 })
      begun:Cancelar()
      g.Avanzar(1)
      g.DetenerAnimacion()
      assert.same({ true, true, false, "first" }, { begun.activo, fresh.activo, fresh.enPausa, named.label })
      assert.is_nil(fresh.label)
    end
  end)

  it("leaves the others running when its finListener raises", function()
    local point = { x = 0, y = 0 }
    g.Interpolar(point, 0, { x = 1 }, { finListener = function() error("boom") end })
    g.Interpolar(point, 0.1, { y = 1 })
    assert.error_matches(function() g.Avanzar(1) end, "boom")
    g.Avanzar(6)
    assert.same({ x = 1, y = 1 }, point)
  end)

  it("cannot crash the engine when a script writes over it", function()
    local values = { false, true, 0, -1, 1 << 20, 0.5, 0 / 0, "x", {}, print, g.Transform() }
    local witness = { x = 0 }
    g.Interpolar(witness, 0.1, { x = 1 })
    for item = 1, 12 do
      for index = 0, #values do
        for _, target in ipairs { g.Transform(), { x = 0, relleno = "red" } } do
          local tween = g.Interpolar(target, 0.1, { x = 1, relleno = "blue" }, { veces = 2 })
          g.Avanzar(index % 2)
          rawset(tween, item, values[index])
          pcall(g.Avanzar, 2)
          pcall(tween.Cancelar, tween)
        end
      end
    end
    g.Avanzar(6)
    assert.equal(1, witness.x)
  end)

  it("refuses what it cannot move when it is made", function()
    local transform = g.Transform()
    local figure = g.Figura { tipo = "grupo", transform = transform }
    for pattern, arguments in pairs {
      ["did you mean 'anchura'"] = { transform, 1, { width = 3 } },
      ["figure's transform"] = { figure, 1, { x = 3 } },
      ["valores.opacidad must be a number between 0 and 1"] = { transform, 1, { opacidad = 2 } },
      ["the target's 'x' must be a colour"] = { transform, 1, { x = "red" } },
      ["did you mean 'outQuad'"] = { transform, 1, { x = 1 }, "outquad" },
      ["did you mean 'retraso'"] = { transform, 1, { x = 1 }, { retaso = 1 } },
      ["objetivo must be a table"] = { 3, 1, { x = 1 } },
    } do
      assert.error_matches(function() g.Interpolar(table.unpack(arguments)) end, pattern)
    end
  end)
end)

describe("every curve", function()
  it("goes from 0 to 1 without a jump, through its own values", function()
    local points, before = {}, {}
    for family in ("Quad Cubic Quart Quint Sine Expo Circ Back Elastic Bounce"):gmatch("%a+") do
      for _, way in ipairs { "in", "out", "inOut" } do
        points[way .. family], before[way .. family] = 0, 0
        g.Interpolar(points, 1000 / 60, { [way .. family] = 1 }, way .. family)
      end
    end
    for step = 1, 1000 do
      g.Avanzar(1)
      for name, value in pairs(points) do
        assert.is_true(math.abs(value - before[name]) < 0.05, name)
        before[name] = value
      end
      for name, value in pairs(step == 250 and {
        inQuad = 0.0625, outCubic = 0.578125, inOutQuart = 0.03125, inQuint = 0.25 ^ 5, outSine = math.sin(math.pi / 8),
        inExpo = (2 ^ 2.5 - 1) / 1023, inOutCirc = (1 - 0.75 ^ 0.5) / 2, inBack = -0.0641366, outBounce = 0.47265625,
      } or {}) do
        assert.near(value, points[name], 1e-6, name)
      end
    end
    assert.equal(1, points.inOutElastic)
  end)
end)
