-- Islands sleep and wake, and the contact solver gives the same results however it is run.
local bodies = require "tests.support.bodies"
local box, ball, crate, wall = bodies.box, bodies.ball, bodies.crate, bodies.wall
local centre, near, check = bodies.centre, bodies.near, bodies.check

describe("a sleeping tower", function()
  local ledge, celdas, tower, far

  before_each(function()
    ledge, celdas = wall(0, 500, 200, 10), g.Celdas { anchura = 50, altura = 50, solidas = { 1 } }
    celdas:Escribir(8, 10, 1)
    g.AgregarFigura(g.Figura { tipo = "mapa", transform = { celdas = celdas }, rigido = { tipo = "estatico" } })
    tower = { crate(100, 480, 40, 40), crate(100, 440, 40, 40), crate(100, 400, 40, 40) }
    far = crate(425, 480, 40, 40)
    ball(700, 100, 5, { rebote = 1 })
    g.Avanzar(90)
    assert.is_true(tower[3].rigido.dormido and far.rigido.dormido)
  end)

  for name, disturb in pairs {
    ["its ledge is removed"] = function() g.QuitarFigura(ledge) end,
    ["its ledge is moved"] = function() ledge.transform.x = 150 end,
    ["its ledge shrinks"] = function() ledge.transform.anchura = 90 end,
    ["its ledge becomes a sensor"] = function() ledge.rigido.sensor = true end,
    ["its ledge changes layer"] = function() ledge.rigido.capa = 0 end,
    ["its ledge becomes dynamic"] = function() ledge.rigido.tipo = "dinamico" end,
    ["its ledge starts to move"] = function() ledge.rigido.tipo, ledge.rigido.vy = "cinematico", 90 end,
    ["its ledge is turned"] = function() ledge.rigido.gira, ledge.transform.rotacion = true, 0.5 end,
    ["its foot is removed"] = function() g.QuitarFigura(tower[1]) end,
    ["its foot is moved"] = function() tower[1].transform.x = 300 end,
    ["its foot shrinks"] = function() tower[1].transform.altura = 20 end,
    ["its foot is turned"] = function() tower[1].transform.rotacion = 0.6 end,
    ["its foot loses its body"] = function() tower[1].rigido = nil end,
    ["its top is struck"] = function() tower[3].rigido:Impulso(200, 0) end,
    ["its top is spun"] = function() tower[3].rigido.giro = 20 end,
    ["its top loses its weight"] = function() tower[3].rigido.escalaGravedad = -1 end,
    ["a wall is put into it"] = function() wall(110, 385, 30, 30) end,
    ["a bullet hits it"] = function() ball(-300, 395, 4, { vx = 9000 }) end,
    ["a platform hits it"] = function() box(0, 385, 30, 30, { tipo = "cinematico", vx = 400 }) end,
    ["a joint pulls it"] = function() g.Union { tipo = "arrastre", a = tower[3], x = 100, y = 400 }.y = 300 end,
    ["something is tied to it"] = function()
      g.Union { tipo = "cuerda", a = ball(300, 400, 5, { vx = 900 }), b = tower[3], x = 300, y = 400, x2 = 100,
        y2 = 400 }
    end,
  } do
    it("wakes when " .. name .. ", and another does not", function()
      local x, y = centre(tower[3])
      disturb()
      g.Avanzar(20)
      local new_x, new_y = centre(tower[3])
      assert.is_true(math.abs(new_x - x) + math.abs(new_y - y) > 3)
      assert.is_true(far.rigido.dormido)
    end)
  end

  it("wakes when gravity changes, or a tile", function()
    celdas:Escribir(8, 10, 0)
    g.Avanzar()
    near(980 / 60, far.rigido.vy)
    g.gravedad = -9.8
    g.Avanzar()
    assert.is_true(tower[3].rigido.vy < -10)
  end)

  it("sleeps on while other figures come and go, and values are set to what they are", function()
    bodies.each_step(30, function(step)
      g.MoverFigura(ball(600, step * 20, 3), 1)
      tower[2].rigido.vx, tower[2].transform.relleno = 0, "red"
      check(tower[1].rigido.dormido and tower[1].rigido.colision, "it woke")
    end)
  end)

  it("wakes without a jolt, and sleeps again", function()
    local _, y = centre(tower[3])
    tower[3].rigido.friccion = 0.7
    g.Avanzar()
    assert.is_false(tower[1].rigido.dormido)
    bodies.each_step(60, function() near(y, select(2, centre(tower[3])), 0.002) end)
    assert.is_true(tower[1].rigido.dormido)
  end)
end)

describe("what is slow", function()
  it("does not sleep while it drifts, is driven, or hangs at the top of its swing", function()
    local drifter = crate(0, 0, 10, 10, { vx = 0.01, escalaGravedad = 0 })
    local hand, bob = crate(300, 100, 100, 4), ball(900, 100, 5, { escalaGravedad = 0.02 })
    g.Union { tipo = "bisagra", a = hand, x = 300, y = 100, motor = 0.001 }
    g.Union { tipo = "distancia", a = bob, x = 900, y = 100, x2 = 800, y2 = 100 }
    bodies.each_step(900, function() check(not bob.rigido.dormido, "it hangs") end)
    near(0.15, (centre(drifter)))
    near(0.015, hand.transform.rotacion, 1e-4)
  end)
end)

describe("a run", function()
  local function scene(seed)
    math.randomseed(seed)
    bodies.room(600, 5)
    local last
    for i = 0, 119 do
      local x, y = 40 + i % 12 * 45 + math.random(), 100 + i // 12 * 45
      local fields = { gira = i % 3 > 0, blando = i % 10 == 9, masa = math.random(1, 9), rebote = i % 4 / 8,
        friccion = 0.4 }
      local figure = i % 2 == 0 and ball(x, y, math.random(5, 20), fields)
        or box(x - 15, y - 15, math.random(5, 30), 25, fields)
      if i % 7 == 1 then g.Union { tipo = "bisagra", a = figure, b = last, x = x - 20, y = y, rotura = 2e5 } end
      last = figure
    end
  end

  local function play(each_step)
    g.Animar()
    bodies.each_step(150, each_step)
    local state = {}
    for i, f in ipairs(g.figuras) do
      state[i] = string.pack("ddd", f.transform.x, f.transform.y, f.transform.rotacion)
    end
    g.DetenerAnimacion()
    return table.concat(state)
  end

  for seed = 1, 3 do
    it("repeats exactly after DetenerAnimacion, whatever is asked, in scene " .. seed, function()
      scene(seed)
      local first = play(function() end)
      bodies.log_contacts()
      assert.is_true(first == play(function()
        g.Rayo(0, 0, 600, 600)
        g.MasCercana(300, 300)
        g.QuitarFigura(g.AgregarFigura(g.Figura { tipo = "grupo", transform = g.Transform() }))
      end))
    end)
  end

  it("with extreme numbers leaves every position and speed finite", function()
    math.randomseed(1)
    local extremes = { 0, 1e-300, 1e-9, 1, 30, 1e9, 1e15 }
    local kinds = { "bisagra", "riel", "rueda", "soldadura", "arrastre", "distancia", "cuerda", "muelle" }
    local function pick(list) return list[math.random(#list)] end
    local function signed() return pick(extremes) * pick { 1, -1 } end
    local last = wall(0, 0, 1, 1)
    for i = 1, 60 do
      local fields = { tipo = pick { "dinamico", "dinamico", "estatico", "cinematico" }, gira = i % 4 > 0,
        blando = i % 5 == 0,
        vx = signed(), vy = signed(), giro = signed(), escalaGravedad = signed(), masa = pick { 1e-15, 1, 1e15 },
        rebote = pick { 0, 1, 100 }, friccion = pick(extremes), freno = pick { 0, 1e15 }, objetivo = i % 9 == 0 and last
          or nil }
      local figure = i % 3 == 0 and ball(signed(), signed(), pick(extremes), fields)
        or i % 3 == 1 and box(signed(), signed(), pick(extremes), pick(extremes), fields)
        or bodies.polygon(signed(), signed(), { signed(), signed(), signed(), signed(), signed(), signed() }, fields)
      local kind = i // 2 % 8 + 1
      if i % 2 == 0 then
        g.Union { tipo = kinds[kind], a = figure, b = last, x = signed(), y = signed(), x2 = kind > 5 and signed()
          or nil,
          y2 = kind > 5 and signed() or nil, motor = signed(), frecuencia = pick { 0, 1e6 }, amortiguacion =
            pick { 0, 1e6 } }
      end
      last = figure
    end
    bodies.each_step(30, function()
      g.gravedad = signed()
      for _, f in ipairs(g.figuras) do
        for _, value in ipairs { f.transform.x, f.transform.y, f.transform.rotacion, f.rigido.vx, f.rigido.vy,
          f.rigido.giro } do
          check(math.abs(value) < math.huge, "not finite")
        end
      end
    end)
  end)
end)

describe("a load on a kinematic platform", function()
  for _, gira in ipairs { false, true } do
    it(("sleeps, and is carried from a script's first move, with gira %s"):format(gira), function()
      g.suelo = false
      local platform, load = box(0, 400, 200, 20, { tipo = "cinematico", gira = gira }), crate(100, 380, 40, 40)
      g.Avanzar(60)
      bodies.each_step(60, function() check(load.rigido.dormido and platform.rigido.tocandoArriba, "awake") end)
      platform.transform.x = 1
      g.Avanzar()
      near(0.6 * 980 / 60, load.rigido.vx, 0.5)
    end)
  end
end)
