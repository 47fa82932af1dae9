local function ball(y)
  local transform = g.Transform{ x = y, y = y, radio = 5 }
  return g.AgregarFigura(g.Figura{ tipo = "circulo", transform = transform, rigido = g.Rigido() })
end

describe("a step", function()
  it("calls updateListener with 1 / FPS before the physics, and counts", function()
    local f, seen = ball(0), {}
    g.FPS = 50
    function g.updateListener(dt) seen[#seen + 1] = { dt, f.transform.y } end
    g.Avanzar()
    g.Dibujar(false)
    g.Dibujar()
    assert.same({ { 0.02, 0 }, { 0.02, 9.8 } }, seen)
    assert.same({ 3, 0.04 }, { g.contador, g.tiempo })
  end)

  it("cannot be run from inside another, and the game goes on after that error", function()
    function g.updateListener() g.Avanzar() end
    assert.error_matches(g.Avanzar, "g.Avanzar cannot be called inside a step")
    g.updateListener = nil
    g.Avanzar(2)
    assert.equal(3, g.contador)
  end)

  it("is held back by a pause, without rewinding", function()
    local f, paused = ball(0), 0
    function g.pauseListener() paused = paused + 1 end
    g.Avanzar()
    g.pausa = true
    g.Avanzar(5)
    assert.same({ 9.8, 5 }, { f.transform.y, paused })
  end)
end)

describe("DetenerAnimacion", function()
  it("restores figures in place, with their components and script fields", function()
    local f = ball(10)
    local transform, body = f.transform, f.rigido
    f.vida, f.bag = 3, { "key" }
    g.Animar()
    g.Avanzar(200)
    f.vida, f.bag[2], f.extra, f.transform.relleno, f.transform.borde = 0, "coin", true, "red", "blue"
    f.transform, f.rigido = g.Transform(), nil
    g.DetenerAnimacion()
    assert.is_true(g.figuras[1] == f and f.transform == transform and f.rigido == body)
    assert.same({ 10, "#000000", 9.8, false, 3, { "key" } },
      { transform.y, transform.relleno, body.valor, body.colision, f.vida, f.bag, f.extra, transform.borde })
  end)

  it("drops later spawns and brings removed figures back, in order", function()
    local a = ball(0)
    ball(20).mark = "b"
    g.Animar()
    g.QuitarFigura(g.figuras[2])
    local spawned = ball(40)
    g.MoverFigura(a)
    collectgarbage()
    g.DetenerAnimacion()
    assert.same({ 2, true, "b", false }, { #g.figuras, g.figuras[1] == a, g.figuras[2].mark, spawned.enEscena })
  end)

  it("does nothing while stopped, as a second Animar does while running", function()
    local f = ball(0)
    g.DetenerAnimacion()
    g.Animar()
    g.Avanzar()
    g.Animar()
    g.DetenerAnimacion()
    f.transform.x = 7
    g.DetenerAnimacion()
    assert.same({ 7, 0 }, { f.transform.x, f.transform.y })
  end)

  it("ends the step when a listener calls it", function()
    local f = ball(0)
    function g.updateListener() g.DetenerAnimacion() end
    g.Animar()
    g.Avanzar()
    assert.equal(0, f.transform.y)
  end)
end)

describe("g.backup", function()
  it("has copies of the figures as Animar saw them, and reading it disturbs nothing", function()
    assert.same({}, g.backup)
    local f = ball(10)
    f.vida = 3
    ball(30)
    g.Animar()
    g.Avanzar()
    f.vida = 1
    local visited = 0
    for index, figure in ipairs(g.figuras) do
      visited = visited + 1
      assert.same({ figure.id, false }, { g.backup[index].id, g.backup[index] == figure })
    end
    assert.same({ 2, 10, 3, 19.8, 1 }, { visited, g.backup[1].transform.y, g.backup[1].vida, f.transform.y, f.vida })
  end)
end)
