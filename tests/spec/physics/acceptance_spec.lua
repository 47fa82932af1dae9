-- The promises of docs/physics.md, each over many seeded scenes.
local bodies = require "tests.support.bodies"
local box, ball, wall, near, check = bodies.box, bodies.ball, bodies.wall, bodies.near, bodies.check

local function between(low, high) return low + (high - low) * math.random() end
local function one_of(...) return (select(math.random(select("#", ...)), ...)) end

-- Runs `scene` once for each seed, in an empty world.
local function for_seeds(count, scene)
  for seed = 1, count do
    for _, figure in ipairs(g.figuras) do g.QuitarFigura(figure) end
    g.updateListener, g.collisionListener, g.collisionEndListener = nil, nil, nil
    g.Avanzar()
    math.randomseed(seed)
    local passed, message = pcall(scene)
    if not passed then error(("seed %d: %s"):format(seed, message), 0) end
  end
end

-- Kinetic and potential, measured from the floor.
local function energy(figures)
  local sum = 0
  for _, figure in ipairs(figures) do
    local height = g.altura - figure.transform.y
    sum = sum + figure.rigido.masa * (bodies.speed(figure) ^ 2 / 2 + g.gravedad * 100 * height)
  end
  return sum
end

-- Two tall walls, with ground that slopes between them.
local function well(width, steepest_rise)
  wall(-2, -5000, 2, 5800)
  wall(width, -5000, 2, 5800)
  bodies.terrain { 0, 800 - between(0, steepest_rise), width, 800 - between(0, steepest_rise), width, 800, 0, 800 }
end

describe("balls in a narrow well", function()
  it("gain no energy as they wedge against one another", function()
    for_seeds(300, function()
      local width, balls, bounce = between(25, 90), {}, one_of(0, 0.3)
      well(width, 20)
      for i = 1, 6 do
        local fields = { vx = between(-200, 200), rebote = bounce, masa = between(0.3, 3) }
        balls[i] = ball(between(10, width - 10), 750 - i * 40, between(4, 10), fields)
      end
      local start = energy(balls)
      bodies.each_step(120, function() check(energy(balls) < 1.1 * start, "they burst apart") end)
    end)
  end)

  it("keep their energy if rebote is 1", function()
    for_seeds(10, function()
      local balls = {}
      well(300, 150)
      for i = 1, 5 do balls[i] = ball(i * 50, between(300, 600), 12, { rebote = 1, vx = between(-200, 200) }) end
      local start = energy(balls)
      g.Avanzar(3000)
      near(1, energy(balls) / start, 0.005)
    end)
  end)
end)

describe("a ball that rolls off the corner of a block", function()
  it("begins and ends one contact with it", function()
    g.suelo = false
    for_seeds(30, function()
      wall(0, 700, 100, 100)
      ball(between(100.2, 103), 690, 10)
      local log = bodies.log_contacts()
      g.Avanzar(200)
      assert.equal("+-", bodies.signs(log))
    end)
  end)
end)

describe("a lift that a script raises", function()
  it("catches a falling body, one-way or not", function()
    g.suelo = false
    for_seeds(100, function()
      local lift = box(0, 600, 100, between(2, 20), { tipo = "cinematico", unaVia = one_of(true, false) }).transform
      local crate, rise = box(40, between(200, 500), 20, 20).transform, between(0.5, 8)
      function g.updateListener() lift.y = lift.y - rise end
      g.Avanzar(120)
      near(lift.y - 20, crate.y)
    end)
  end)
end)

describe("a round walker", function()
  it("never leaves ground that is made of separate blocks and slopes", function()
    g.suelo = false
    for_seeds(40, function()
      wall(-200, 500, 200, 50)
      local x, y = 0, 500
      for _ = 1, 12 do
        local width = between(15, 120)
        local drop = width * one_of(0, between(-1.7, 1.7), between(-0.5, 0.5))
        if drop == 0 then
          wall(x, y, width, 5000)
        else
          bodies.terrain { x, y, x + width, y + drop, x + width, 5000, x, 5000 }
        end
        x, y = x + width, y + drop
      end
      local radius, speed = between(4, 20), between(60, 600)
      local walker = ball(-100, 500 - radius, radius)
      g.Avanzar(2)
      while walker.transform.x < x - 60 do
        local from = walker.transform.x
        walker.rigido.vx = speed
        g.Avanzar()
        check(walker.rigido.colision and walker.transform.x > from, "it hopped or stuck")
      end
    end)
  end)
end)

describe("a stack of bouncy boxes", function()
  it("comes to rest flush, whatever its masses", function()
    for_seeds(60, function()
      local stack, bounce, heavy = {}, one_of(0.3, 0.6, 0.8), one_of(1, 1e3, 1e9)
      for i = 1, math.random(2, 6) do
        stack[i] = box(100, 800 - i * between(25, 25.5), 20, 20, { rebote = bounce, masa = one_of(1, heavy) })
      end
      g.Avanzar(1200)
      for i, figure in ipairs(stack) do
        near(800 - 20 * i, figure.transform.y)
        check(figure.rigido.vy == 0 and figure.rigido.colision, "restless")
      end
    end)
  end)
end)
