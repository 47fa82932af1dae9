-- Platforms that a script or a tween moves, and dropping through those that descend.
local bodies = require "tests.support.bodies"
local box, ball, wall, near, check = bodies.box, bodies.ball, bodies.wall, bodies.near, bodies.check

local function move_each_step(figure, dx, dy)
  function g.updateListener()
    figure.transform.x, figure.transform.y = figure.transform.x + dx, figure.transform.y + dy
  end
end

describe("a platform added in mid-game", function()
  local adders = {
    ["between steps"] = function(add) add() end,
    ["by a timer"] = function(add) g.Despues(0, add) end,
    ["by the update listener"] = function(add)
      function g.updateListener()
        g.updateListener = nil
        add()
      end
    end,
  }
  for when, adder in pairs(adders) do
    for _, one_way in ipairs { false, true } do
      it(("%s carries its rider from its first move, with unaVia %s"):format(when, one_way), function()
        g.suelo = false
        g.Avanzar(5)
        local lift, crate
        adder(function()
          lift, crate = box(0, 500, 200, 10, { tipo = "cinematico", unaVia = one_way }), box(50, 480, 20, 20)
          g.Interpolar(lift.transform, 1, { x = 120, y = 320 })
        end)
        g.Avanzar(30)
        check(lift.transform.x > 50, "the lift did not move")
        near(lift.transform.x + 50, crate.transform.x)
        near(lift.transform.y - 20, crate.transform.y)
      end)
    end
  end

  it("does not count being put in place as a move", function()
    g.Avanzar(5)
    local lift, crate = box(0, 500, 200, 10, { tipo = "cinematico" }), box(50, 480, 20, 20)
    lift.transform.x = 10
    g.Avanzar(3)
    near(50, crate.transform.x)
  end)
end)

describe("a thin solid platform that a script raises", function()
  for _, rise in ipairs { 1, 7, 19, 24 } do
    it("picks a body off a ledge at " .. rise .. " pixels a step", function()
      g.suelo = false
      wall(100, 500, 100, 10)
      local lift, crate = box(0, 600.5, 100, 2, { tipo = "cinematico" }), box(97, 494, 40, 6)
      move_each_step(lift, 0, -rise)
      g.Avanzar(120)
      near(lift.transform.y - 6, crate.transform.y)
      near(97, crate.transform.x)
    end)
  end

  it("adds no speed to a bouncing ball", function()
    g.suelo = false
    local paddle = box(0, 500, 100, 20, { tipo = "cinematico" })
    local bouncer = ball(50, 400, 10, { vy = 200, rebote = 1, escalaGravedad = 0.001 })
    move_each_step(paddle, 0, -2)
    g.Avanzar(40)
    near(-200, bouncer.rigido.vy, 2)
  end)
end)

describe("a descending one-way platform", function()
  for _, scripted in ipairs { false, true } do
    for _, drop in ipairs { 0.5, 3, 20 } do
      it(("lets a rider drop through at %g pixels a step, scripted %s"):format(drop, scripted), function()
        g.suelo = false
        local lift = box(0, 500, 200, 10, { tipo = "cinematico", unaVia = true, vy = scripted and 0 or drop * 60 })
        local crate = box(50, 480, 20, 20)
        if scripted then move_each_step(lift, 0, drop) end
        g.Avanzar(10)
        near(lift.transform.y - 20, crate.transform.y)
        crate.transform.y = crate.transform.y + 1
        bodies.each_step(40, function() check(not crate.rigido.colision, "landed again") end)
        check(crate.transform.y > lift.transform.y + 10, "not below it")
      end)
    end
  end

  it("leaves alone the bodies that it passes", function()
    box(0, 766, 200, 10, { tipo = "cinematico", unaVia = true, vy = 300 })
    local base, bouncer = box(50, 780, 20, 20), box(50, 760, 20, 20, { rebote = 0.9 })
    bodies.each_step(20, function()
      near(780, base.transform.y)
      near(760, bouncer.transform.y)
    end)
  end)
end)
