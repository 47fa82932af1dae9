local bodies = require "tests.support.bodies"
local box, ball, near = bodies.box, bodies.ball, bodies.near

-- The traces are JSON made of nothing but lists, plain keys and plain values.
local function load_traces()
  local text = require("tests.support.shell").read "tests/fixtures/physics/classic-traces.json"
  return load("return " .. text:gsub("%[", "{"):gsub("%]", "}"):gsub('"(%w+)":', "%1="), "traces", "t", {})()
end

describe("classic bodies", function()
  for _, trace in ipairs(load_traces()) do
    it("follow Engine.js's trace of " .. trace.name, function()
      g.InitCanvasStatic(nil, 800, trace.altura)
      g.gravedad, g.FPS = trace.gravedad, trace.FPS
      for _, f in ipairs(trace.figuras) do
        local rigido = g.Rigido(f.valor, f.sinColision)
        if f.radio then ball(f.x, f.y, f.radio, rigido) else box(f.x, f.y, f.anchura, f.altura, rigido) end
      end
      bodies.each_step(trace.n, function(step)
        for index, expected in ipairs(trace.frames[step]) do
          local figure = g.figuras[index]
          near(expected[1], figure.transform.y, 1e-9)
          near(expected[2], figure.rigido.valor, 1e-9)
          bodies.check(expected[3] == figure.rigido.colision, "colision differs")
        end
      end)
    end)
  end

  it("leave a Rigido(0) platform where it is", function()
    local platform, crate = box(0, 500, 800, 20, g.Rigido(0)), box(100, 0, 40, 40, g.Rigido())
    g.Avanzar(120)
    assert.same({ 500, 0, 460 }, { platform.transform.y, platform.rigido.valor, crate.transform.y })
    assert.equal(crate, platform.tocadoPor)
  end)

  for name, disturb in pairs {
    ["its support is removed"] = function(platform) g.QuitarFigura(platform) end,
    ["its support is moved"] = function(platform) platform.transform.x = 500 end,
    ["its support loses its body"] = function(platform) platform.rigido = nil end,
    ["it is teleported"] = function(_, crate) crate.transform.x = 500 end,
  } do
    it("fall from the next step when " .. name, function()
      local platform, crate = box(0, 500, 200, 20, g.Rigido(0)), box(100, 400, 40, 40, g.Rigido())
      g.Avanzar(60)
      disturb(platform, crate)
      g.Avanzar()
      near(469.8, crate.transform.y)
      assert.is_false(crate.rigido.colision)
    end)
  end

  it("rest flush when ten are dropped flush", function()
    for i = 0, 9 do box(100, i * 40.1, 40, 40.1, g.Rigido()) end
    g.Animar()
    g.Avanzar(200)
    for i = 1, 10 do
      near(800 - (11 - i) * 40.1, g.figuras[i].transform.y)
      assert.equal(100, g.figuras[i].transform.x)
    end
  end)

  it("use a circle's whole extent, and follow a new radio", function()
    box(60, 500, 15, 20, g.Rigido(0))
    local circle = ball(100, 100, 30, g.Rigido())
    g.Avanzar(60)
    assert.equal(470, circle.transform.y)
    circle.transform.radio = 10
    g.Avanzar(60)
    assert.equal(790, circle.transform.y)
  end)

  it("never fall through a thin platform", function()
    box(0, 500, 2000, 2, g.Rigido(0))
    for height = 1, 200 do box(height * 8, height * 1.37, 4, 4, g.Rigido(height % 2 == 0 and 9.8 or height * 1e3)) end
    g.Avanzar(80)
    for index = 2, 201 do near(496, g.figuras[index].transform.y) end
  end)

  it("collide as a sprite's frame", function()
    local imagen = g.Imagen("assets/ball.png", g.Sprite(0, 2, 12, 16, 1))
    local figure = g.Figura { tipo = "imagen", transform = g.Transform { imagen = imagen }, rigido = g.Rigido() }
    g.AgregarFigura(figure)
    g.Avanzar(100)
    assert.equal(788, figure.transform.y)
  end)

  it("rise with a negative valor, and stop under a solid", function()
    box(0, 300, 800, 2, g.Rigido(0))
    local balloon = box(100, 700, 40, 40, g.Rigido())
    g.Avanzar(20)
    balloon.rigido.valor = -50
    g.Avanzar()
    assert.same({ 710, false }, { balloon.transform.y, balloon.rigido.colision })
    g.Avanzar(30)
    assert.same({ 302, true }, { balloon.transform.y, balloon.rigido.tocandoArriba })
  end)

  it("are pushed apart once at the start", function()
    local first, second = box(100, 100, 40, 40, g.Rigido()), box(110, 110, 30, 30, g.Rigido())
    local circle, on_circle = ball(400, 100, 20, g.Rigido()), ball(410, 100, 10, g.Rigido())
    box(600, 100, 40, 40, g.Rigido())
    local on_box = ball(610, 110, 10, g.Rigido())
    g.Animar()
    g.Avanzar()
    local xs = {}
    for i, figure in ipairs { first, second, circle, on_circle, on_box } do xs[i] = figure.transform.x end
    assert.same({ 100, 150, 400, 340, 660 }, xs)
  end)

  it("form a row when all start on one spot", function()
    for _ = 1, 300 do box(0, 0, 10, 10, g.Rigido()) end
    g.Animar()
    for i, figure in ipairs(g.figuras) do near((i - 1) * 10, figure.transform.x) end
  end)

  it("are lifted out of a static one, which stays", function()
    local player, platform = box(100, 520, 40, 40, g.Rigido()), box(0, 500, 800, 100, g.Rigido(0))
    g.Animar()
    assert.same({ 100, 460, 0, 500 }, { player.transform.x, player.transform.y, platform.transform.x,
      platform.transform.y })
  end)

  it("have the fields that Engine.js has", function()
    local crate = box(0, 490, 10, 10, g.Rigido(5))
    box(0, 500, 10, 10, g.Rigido(0))
    local rigido = crate.rigido
    assert.same({ 5, false, false, false }, { rigido.valor, rigido.sinColision, rigido.colision,
      rigido.gravedadReiniciada })
    assert.is_nil(rigido.tocandoPor)
    g.Avanzar()
    assert.same({ 9.8, 5, true }, { rigido.valor, rigido.valorBackup, rigido.gravedadReiniciada })
    g.Avanzar()
    assert.is_false(rigido.gravedadReiniciada)
  end)

  it("can be stepped by hand", function()
    local crate, platform = box(0, 0, 10, 10, g.Rigido(10)), box(0, 25, 10, 10, g.Rigido(0))
    assert.is_false(crate:tocandoRigidos())
    crate:afectarGravedad()
    assert.same({ 10, 10 + 10 / 6000 }, { crate.transform.y, crate.rigido.valor })
    assert.is_true(crate:tocandoRigidos())
    assert.is_false(crate:tocandoFondo())
    assert.same({ 15, true }, { crate.transform.y, crate.rigido.colision })
    assert.equal(crate, platform.tocadoPor)
    crate.transform.y = 900
    assert.is_true(crate:tocandoFondo())
    assert.equal(790, crate.transform.y)
  end)

  it("refuse a velocity, and say what to do", function()
    assert.error_matches(function() g.Rigido().vx = 5 end, "g.Rigido{...}", 1, true)
  end)

  it("stack with arcade bodies in any order", function()
    for i = 1, 8 do box(100, 700 - i * 70, 40, 40, i % 2 == 0 and g.Rigido() or g.Rigido {}) end
    g.Avanzar(240)
    for i = 1, 8 do
      near(800 - i * 40, g.figuras[i].transform.y)
      assert.is_true(g.figuras[i].rigido.colision)
    end
  end)

  it("stop an arcade body from the side", function()
    local crate, bullet = box(400, 760, 40, 40, g.Rigido()), box(0, 770, 4, 4, { vx = 1e6, escalaGravedad = 0 })
    g.Avanzar(2)
    assert.same({ 400, 396 }, { crate.transform.x, bullet.transform.x })
  end)

  it("ride a kinematic platform", function()
    local platform, crate = box(0, 400, 100, 10, { tipo = "cinematico" }), box(30, 380, 20, 20, g.Rigido())
    for _, velocity in ipairs { { 100, 0 }, { 0, -3000 }, { -50, 2000 }, { 0, 0 } } do
      platform.rigido.vx, platform.rigido.vy = table.unpack(velocity)
      bodies.each_step(10, function()
        near(platform.transform.x + 30, crate.transform.x)
        near(platform.transform.y - 20, crate.transform.y)
      end)
    end
  end)

  it("are not carried through a static ceiling", function()
    bodies.wall(0, 200, 400, 5)
    box(0, 400, 200, 10, { tipo = "cinematico", vy = -120 })
    local crate = box(80, 380, 20, 20, g.Rigido())
    bodies.each_step(120, function() bodies.check(crate.transform.y >= 205, "in the ceiling") end)
  end)

  it("are pushed by a kinematic body, but not into a static one", function()
    box(0, 770, 20, 20, { tipo = "cinematico", vx = 600 })
    local crate = box(100, 760, 40, 40, g.Rigido())
    bodies.wall(400, 0, 1, 800)
    g.Avanzar(20)
    near(220, crate.transform.x)
    g.Avanzar(15)
    near(360, crate.transform.x)
  end)
end)
