-- Balls that press on one another, soft crowds, and bodies that are too large for their place.
local bodies = require "tests.support.bodies"
local box, ball, wall, near, check = bodies.box, bodies.ball, bodies.wall, bodies.near, bodies.check

local function bin()
  g.suelo = false
  return { wall(100, 100, 10, 500), wall(400, 100, 10, 500), wall(100, 600, 310, 10) }
end

local function mean_overlap(figures)
  local sum = 0
  for _, a in ipairs(figures) do
    local deepest = 0
    for _, b in ipairs(g.FigurasEnCirculo(a.transform.x, a.transform.y, a.transform.radio)) do
      if b ~= a then deepest = math.max(deepest, bodies.depth(a, b)) end
    end
    sum = sum + deepest
  end
  return sum / #figures
end

describe("a body that does not fit", function()
  for _, gira in ipairs { false, true } do
    it(("is eased out of a corner into its bin, with gira %s"):format(gira), function()
      bin()
      local left, right = ball(130, 580, 20, { gira = gira }), ball(380, 580, 20, { gira = gira })
      g.Avanzar(50)
      left.transform.radio, right.transform.radio = 24, 70
      g.Avanzar(90)
      near(134, left.transform.x, 1)
      near(576, left.transform.y, 0.05)
      near(330, right.transform.x, 1)
      near(530, right.transform.y, 0.05)
    end)

    it(("stays in a room that it has outgrown, with gira %s"):format(gira), function()
      bodies.room(100, 2)
      local giant = ball(40, 60, 30, { gira = gira })
      g.Avanzar(20)
      giant.transform.radio = 65
      bodies.each_step(60, function()
        near(50, giant.transform.x, 30)
        near(50, giant.transform.y, 30)
      end)
    end)
  end

  it("does not leave through a thin floor when it has grown across the wall that stands on it", function()
    g.suelo = false
    wall(0, 500, 800, 2)
    wall(320, 300, 2, 200)
    local grower = box(300, 480, 20, 20, { vx = 40 })
    g.Avanzar(5)
    grower.transform.anchura = 60
    g.Avanzar(5)
    assert.same({ 260, 480 }, { grower.transform.x, grower.transform.y })
  end)

  it("stays on its side of a thin wall that it has grown across", function()
    wall(100, 700, 2, 100)
    local crate = box(70, 780, 20, 20, { vx = 200 })
    g.Avanzar(10)
    crate.transform.anchura = 80
    g.Avanzar()
    near(20, crate.transform.x)
  end)
end)

describe("a heap", function()
  for seed = 1, 6 do
    it("of fruit that merge loses none, in game " .. seed, function()
      math.randomseed(seed)
      local walls, fruit = bin(), {}
      local function add(x, y, size)
        local radius = 10 * 1.3 ^ size
        fruit[ball(x, y, radius, { masa = radius ^ 2, rebote = 0.1, friccion = seed % 2 * 0.3, gira = seed > 4 })] =
          size
      end
      function g.collisionListener(a, b)
        if not fruit[a] or fruit[a] ~= fruit[b] or fruit[a] == 8 then return end
        add((a.transform.x + b.transform.x) / 2, (a.transform.y + b.transform.y) / 2, fruit[a] + 1)
        fruit[a], fruit[b] = nil, nil
        g.QuitarFigura(a)
        g.QuitarFigura(b)
      end
      bodies.each_step(1500, function(step)
        if step % 15 == 0 and step < 1200 then add(math.random(140, 370), 130, math.random(0, 3)) end
        for each in pairs(fruit) do
          local t = each.transform
          check(t.x > 110 and t.x < 400 and t.y < 600 and t.y > 100, "out of the bin")
        end
      end)
      for each in pairs(fruit) do
        for _, side in ipairs(walls) do check(bodies.depth(each, side) < (seed > 4 and 0.1 or 1e-6), "in a wall") end
        for other in pairs(fruit) do check(each == other or bodies.depth(each, other) < 0.5, "overlap") end
      end
    end)
  end

  it("comes to rest, and then does not move at all", function()
    math.randomseed(1)
    bin()
    local balls, places = {}, {}
    for i = 0, 499 do balls[i + 1] = ball(120 + i % 20 * 14 + math.random() * 2, 590 - i // 20 * 14, 5 + i % 2) end
    g.Avanzar(900)
    for i, each in ipairs(balls) do places[i] = each.transform.x + each.transform.y end
    g.Avanzar(600)
    for i, each in ipairs(balls) do check(each.transform.x + each.transform.y == places[i], "it crept") end
    near(0, mean_overlap(balls), 0.25)
    assert.is_true(balls[250].rigido.dormido)
  end)

  it("stops a bullet", function()
    bin()
    for i = 0, 199 do ball(120 + i % 20 * 14 + i % 3, 590 - i // 20 * 14, 6) end
    g.Avanzar(120)
    local bullet = ball(250, 0, 2, { vy = 1e5, masa = 0.01 })
    g.Avanzar(2)
    assert.is_true(bullet.transform.y < 520 and bullet.rigido.vy < 5e4)
  end)
end)

describe("a crowd", function()
  before_each(function() g.gravedad, g.suelo = 0, false end)

  local function chasers(count, target, fields)
    local list = {}
    for i = 1, count do
      local away = 100 + 14 * math.sqrt(i)
      list[i] = ball(away * math.cos(i * 2.4), away * math.sin(i * 2.4), 5, fields)
      list[i].rigido.objetivo, list[i].rigido.rapidez = target, 60
    end
    return list
  end

  for _, bounce in ipairs { 0, 0.3 } do
    it(("with rebote %g lets a heavy ball walk through it"):format(bounce), function()
      local player = ball(0, 0, 10, { masa = 1000 })
      local crowd = chasers(100, player, { rebote = bounce })
      g.Avanzar(400)
      assert.is_true(mean_overlap(crowd) < 0.3)
      local start = player.transform.x
      function g.updateListener() player.rigido.vx, player.rigido.vy = 200, 0 end
      g.Avanzar(120)
      near(400, player.transform.x - start, 10)
    end)
  end

  it("of soft bodies keeps its density, and is solid to all else", function()
    local player = ball(0, 0, 10, { tipo = "cinematico" })
    local post = wall(30, -20, 20, 40)
    local crowd, farthest = chasers(1000, player, { blando = true }), 0
    g.Avanzar(700)
    for _, each in ipairs(crowd) do
      check(bodies.depth(each, player) < 1e-6 and bodies.depth(each, post) < 1e-6, "in a solid")
      farthest = math.max(farthest, math.sqrt(each.transform.x ^ 2 + each.transform.y ^ 2))
    end
    near(1.5, mean_overlap(crowd), 1.5)
    near(160, farthest, 30)
  end)

  for _, gira in ipairs { false, true } do
    it(("of soft bodies gains no speed from easing apart on rough ground, with gira %s"):format(gira), function()
      g.gravedad, g.suelo = 9.8, true
      box(-200, 780, 400, 20, { tipo = gira and "dinamico" or "estatico", gira = gira, friccion = 0.6 })
      local crowd = {}
      for i = 1, 5 do crowd[i] = ball(i, 770, 10, { blando = true }) end
      bodies.each_step(200, function()
        for _, each in ipairs(crowd) do check(math.abs(each.rigido.vx) < 2, "it was flung") end
      end)
      assert.is_true(crowd[5].transform.x > 30 and crowd[5].transform.x < 50)
    end)
  end

  it("of soft bodies on one spot eases apart, and keeps its velocities", function()
    local crowd = {}
    for i = 1, 50 do crowd[i] = ball(0, 0, 5, { blando = true }) end
    local runner = ball(-200, 0, 5, { blando = true, vx = 100 })
    local log = bodies.log_contacts()
    g.Avanzar(400)
    assert.is_true(mean_overlap(crowd) < 0.1 and #log == 0)
    assert.same({ 0, 100, 0 }, { bodies.speed(crowd[1]), runner.rigido.vx, runner.rigido.vy })
    assert.is_true(runner.transform.x > 100)
  end)
end)

describe("a body with an objetivo", function()
  it("goes there at its rapidez, and stops", function()
    g.gravedad = 0
    local goal = box(290, 390, 20, 20, { tipo = "estatico", sensor = true })
    local chaser = ball(0, 0, 5, { objetivo = goal, rapidez = 100 })
    g.Avanzar(60)
    near(60, chaser.transform.x)
    near(80, chaser.transform.y)
    g.Avanzar(300)
    near(300, chaser.transform.x)
    near(0, bodies.speed(chaser))
    goal.transform.x = 390
    g.Avanzar(30)
    near(350, chaser.transform.x)
    g.QuitarFigura(goal)
    assert.is_nil(chaser.rigido.objetivo)
  end)

  it("only walks if it has weight, and flees at a negative rapidez", function()
    local goal = ball(400, 0, 5, { tipo = "estatico" })
    local walker, coward = box(0, 780, 20, 20, { objetivo = goal }),
      box(500, 780, 20, 20, { objetivo = goal, rapidez = -50 })
    g.Avanzar(60)
    near(100, walker.transform.x)
    near(550, coward.transform.x)
    assert.equal(780, walker.transform.y)
  end)
end)
