-- Long rows of bodies that hit one another.
local bodies = require "tests.support.bodies"
local box, ball, near = bodies.box, bodies.ball, bodies.near

describe("a row", function()
  for _, gap in ipairs { 0, 0.01, 1 } do
    it("of dead boxes " .. gap .. " apart takes one speed when struck", function()
      g.gravedad, g.suelo = 0, false
      for i = 1, 24 do box(100 + i * (20 + gap), 0, 20, 20) end
      box(0, 0, 20, 20, { vx = 2500 })
      g.Avanzar(120)
      for _, figure in ipairs(g.figuras) do near(100, figure.rigido.vx, 1e-3) end
    end)
  end

  it("of elastic balls moves the same however many others collide far away", function()
    local function run(count)
      for i = #g.figuras, 1, -1 do g.QuitarFigura(g.figuras[i]) end
      math.randomseed(5)
      for i = 1, count do
        ball(i * 11 + (i > 300 and 1000 or 0), 795, 5, { vx = math.random(-100, 100), rebote = 1 })
      end
      g.Avanzar(6)
      local places = {}
      for i = 1, 300 do places[i] = g.figuras[i].transform.x end
      return places
    end
    assert.same(run(300), run(15000))
  end)
end)
