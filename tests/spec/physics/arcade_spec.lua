local bodies = require "tests.support.bodies"
local box, ball, wall, near, check = bodies.box, bodies.ball, bodies.wall, bodies.near, bodies.check

describe("an arcade body", function()
  it("has the documented defaults", function()
    local r = g.Rigido {}
    assert.same({ "dinamico", 0, 0, 1, 0, 0, 1 }, { r.tipo, r.vx, r.vy, r.escalaGravedad, r.rebote, r.friccion,
      r.masa })
    assert.same({ false, false, 1, 0xffffffff, false }, { r.sensor, r.unaVia, r.capa, r.mascara, r.colision })
  end)

  it("refuses what makes no sense", function()
    assert.error_matches(function() g.Rigido { masa = 0 } end, "masa")
    assert.error_matches(function() g.Rigido { tipo = "static" } end, "estatico")
    assert.error_matches(function() g.Rigido { bounce = 1 } end, "rebote")
    assert.error_matches(function() g.Rigido { capa = 1.5 } end, "capa")
    assert.error_matches(function() g.Rigido({}).colision = true end, "read%-only")
  end)

  for _, fps in ipairs { 30, 60, 144 } do
    it("flies along a parabola at " .. fps .. " steps a second", function()
      g.FPS = fps
      local stone = box(0, 200, 10, 10, { vx = 100, vy = -300, escalaGravedad = 0.5 })
      g.Avanzar(fps)
      near(100, stone.transform.x)
      near(200 - 300 + 245, stone.transform.y)
      near(190, stone.rigido.vy)
    end)
  end

  it("keeps below its greatest speed", function()
    g.suelo = false
    local stone = box(0, 0, 10, 10, { vx = 1000, velocidadMaxima = 120 })
    bodies.each_step(120, function(step)
      check(bodies.speed(stone) <= 120 + 1e-9, "too fast")
      check(math.sqrt(stone.transform.x ^ 2 + stone.transform.y ^ 2) <= 2 * step + 1e-9, "too far")
    end)
  end)

  it("collides as less than it draws", function()
    local hero = box(0, 700, 40, 40, { margen = 10, margenAbajo = 4, vx = 300 })
    wall(200, 0, 10, 800)
    g.Avanzar(90)
    assert.same({ 170, 764 }, { hero.transform.x, hero.transform.y })
    assert.same({ 180, 774, 20, 26 }, { hero:colisionador() })
  end)

  it("slides for ever, unless it or the ground has friction", function()
    local ice, rubber =
      box(0, 790, 10, 10, { vx = 98, capa = 2, mascara = 0 }), box(0, 790, 10, 10, { vx = 98, friccion = 0.1 })
    box(0, 500, 800, 10, { tipo = "estatico", friccion = 0.1 })
    local on_carpet = box(0, 490, 10, 10, { vx = 98 })
    g.Avanzar(90)
    assert.same({ 98, 0, 0 }, { ice.rigido.vx, rubber.rigido.vx, on_carpet.rigido.vx })
    near(49, rubber.transform.x, 1)
  end)

  it("meets only what the layers and masks allow", function()
    box(0, 500, 800, 10, { tipo = "estatico", capa = 2, mascara = ~4 })
    local held, unseen, blind = box(0, 0, 10, 10), box(20, 0, 10, 10, { capa = 4 }), box(40, 0, 10, 10, { mascara = 1 })
    g.Avanzar(120)
    assert.same({ 490, 790, 790 }, { held.transform.y, unseen.transform.y, blind.transform.y })
  end)

  it("passes a one-way platform from below and the side, and lands on it", function()
    box(100, 700, 100, 10, { tipo = "estatico", unaVia = true })
    local jumper, flier = box(120, 780, 20, 20, { vy = -600 }), ball(0, 705, 4, { vx = 600, escalaGravedad = 0 })
    g.Avanzar(90)
    assert.same({ 680, true }, { jumper.transform.y, jumper.rigido.colision })
    near(900, flier.transform.x)
    jumper.transform.y = jumper.transform.y + 1
    g.Avanzar(60)
    assert.equal(780, jumper.transform.y)
  end)

  it("rolls through the corner of a one-way platform, and stands on the ground if it is one-way itself", function()
    box(100, 795, 100, 10, { tipo = "estatico", unaVia = true })
    local marble, table = ball(20, 780, 20, { vx = 200 }), box(500, 700, 50, 30, { unaVia = true })
    local cup = box(510, 600, 10, 10)
    g.Avanzar(90)
    assert.same({ 200, 770, 760 }, { marble.rigido.vx, table.transform.y, cup.transform.y })
  end)

  for _, kind in ipairs { "estatico", "cinematico" } do
    it(("is picked up by a one-way %s platform that a script raises"):format(kind), function()
      local lift, crate = box(0, 900, 100, 2, { tipo = kind, unaVia = true }), box(0, 780, 20, 20)
      local rider = box(50, 880, 20, 20, { escalaGravedad = 2 })
      g.suelo = false
      function g.updateListener() lift.transform.y = lift.transform.y - 17 end
      g.Avanzar(30)
      near(lift.transform.y - 20, crate.transform.y)
      near(lift.transform.y - 20, rider.transform.y)
    end)
  end

  it("rebounds to the height that its rebote promises, wherever in a step it lands", function()
    for height = 100, 104 do
      local bouncer = ball(height * 30, 790 - height, 10, { rebote = 0.5 })
      repeat g.Avanzar() until bouncer.rigido.vy < 0
      near(height / 4, 790 - bouncer.transform.y + bouncer.rigido.vy ^ 2 / 2 / 980)
    end
  end)

  it("stops bouncing in the end, whatever its rebote below 1", function()
    g.FPS = 30
    for i = 1, 200 do box(i * 30, 700 + i % 67, 20, 20, { rebote = 0.75 + i / 1000 }) end
    g.Avanzar(1500)
    for _, figure in ipairs(g.figuras) do check(figure.rigido.colision, "it still bounces") end
  end)

  it("knows which sides it touches", function()
    local crate = box(10, 780, 20, 20)
    wall(0, 0, 10, 800)
    local function sides()
      local r = crate.rigido
      return { r.colision, r.tocandoArriba, r.tocandoIzquierda, r.tocandoDerecha }
    end
    g.Avanzar()
    assert.same({ true, false, true, false }, sides())
    wall(50, 0, 10, 800)
    wall(35, 770, 15, 10)
    crate.rigido.vx = 3000
    g.Avanzar()
    assert.same({ true, true, false, true }, sides())
  end)

  it("is a true circle", function()
    g.gravedad = 0
    ball(100, 100, 50, { tipo = "estatico" })
    local passing = ball(20, 95, 5, { vx = 100, vy = -100 })
    local glancing = ball(200, 100 + 55 * math.sqrt(0.5), 5, { vx = -100, rebote = 1 })
    g.Avanzar(60)
    near(120, passing.transform.x)
    near(0, glancing.rigido.vx)
    near(100, glancing.rigido.vy)
  end)
end)

describe("on slopes", function()
  local hills = { 0, 500, 100, 500, 200, 400, 260, 400, 300, 380, 400, 480, 450, 400, 500, 480, 700, 500, 900, 500,
    900, 600, 0, 600 }

  for _, speed in ipairs { 37, 120, 300, 1500 } do
    for _, way in ipairs { 1, -1 } do
      it(("a walker at %d never leaves the ground or slows"):format(speed * way), function()
        bodies.terrain(hills)
        local start = way > 0 and 10 or 860
        local walker = box(start, 470, 20, 30, { vx = speed * way })
        bodies.each_step(800 * 60 // speed, function(step)
          near(start + way * speed * step / 60, walker.transform.x)
          check(walker.rigido.colision and walker.rigido.vy == 0, "it hopped")
        end)
        near(470, walker.transform.y)
      end)

      it(("a round walker at %d never leaves the ground"):format(speed * way), function()
        bodies.terrain(hills)
        local walker = ball(way > 0 and 10 or 860, 490, 10)
        function g.updateListener() walker.rigido.vx = speed * way end
        repeat
          g.Avanzar()
          check(walker.rigido.colision and g.contador < 5000, "it hopped or stuck")
        until (walker.transform.x - 435) * way > 380
      end)
    end
  end

  it("a round walker follows a slope down from a block, and stops at a cliff", function()
    wall(0, 500, 200, 200)
    bodies.terrain { 200, 500, 400, 700, 500, 700, 600, 500, 600, 750, 200, 750 }
    local walker = ball(50, 485, 15)
    function g.updateListener() walker.rigido.vx = 300 end
    bodies.each_step(200, function() check(walker.rigido.colision, "it hopped") end)
    near(685, walker.transform.y)
  end)

  it("a round walker does not run up a wall at the top of a slope", function()
    bodies.terrain { 200, 800, 400, 600, 400, 800 }
    wall(350, 0, 10, 800)
    local walker = ball(100, 790, 10)
    function g.updateListener() walker.rigido.vx = 300 end
    bodies.each_step(130, function() check(walker.rigido.colision, "it left the ground") end)
    near(340, walker.transform.x)
  end)

  it("a box stands, a ball rolls, and a rough ball stays", function()
    bodies.terrain { 0, 400, 400, 600, 0, 600 }
    local crate, marble, rough = box(50, 300, 20, 20), ball(200, 450, 10), ball(120, 440, 10, { friccion = 1 })
    g.Avanzar(60)
    local place = rough.transform.x
    g.Avanzar(60)
    near(50, crate.transform.x)
    near(405, crate.transform.y)
    near(place, rough.transform.x)
    assert.is_true(marble.transform.x > 400)
  end)

  it("a walker stops at a wall or a cliff, and can still jump", function()
    bodies.terrain { 0, 600, 200, 500, 220, 300, 220, 600 }
    bodies.terrain { 400, 600, 800, 400, 800, 600 }
    wall(600, 0, 10, 600)
    local walkers = { box(20, 500, 20, 20), box(420, 500, 20, 20) }
    function g.updateListener()
      for _, walker in ipairs(walkers) do walker.rigido.vx = 170 end
    end
    g.Avanzar(90)
    bodies.each_step(20, function()
      for _, walker in ipairs(walkers) do
        near(480, walker.transform.y)
        check(walker.rigido.colision and walker.rigido.tocandoDerecha, "it is off")
      end
    end)
    walkers[2].rigido.vy = -400
    g.Avanzar(24)
    near(480 - 81.6, walkers[2].transform.y, 0.01)
  end)
end)
