local game = require "enginejs.test"
local pilot = require "spec.pilot"

local function page()
  local lines = {}
  for _, figure in ipairs(g.figuras) do
    if figure.tipo == "texto" then lines[#lines + 1] = figure.transform.texto end
  end
  return table.concat(lines, "\n")
end

describe("Last Light", function()
  local ship

  before_each(function()
    game.load()
    game.wait(1)
    game.press("return")
    game.step()
    ship = assert(g.Buscar("ship"))
  end)

  it("is won by beating every wave, and keeps the record", function()
    while g.escena == "battle" and g.tiempo < 600 do pilot.fly() end
    assert.matches("The light holds\nWave 8 of 8\n%d+\nNew record!", page())
    local points = require("score").now
    game.load()
    assert.matches("Best " .. points, page())
  end)

  it("is lost by a pilot who does nothing, and starts afresh", function()
    game.step_until(function() return g.escena == "ending" end)
    assert.matches("The light goes out\nWave 1 of 8", page())
    for _, button in ipairs { "Go on", "Launch" } do
      game.wait(1)
      game.click(button)
    end
    assert.equal(5, g.Buscar("ship").hull)
    assert.equal(0, require("score").now)
  end)

  it("fires where the mouse points", function()
    game.move(480, 550)
    game.sounds()
    game.press("mouse left", 2)
    local bolt = g.Etiquetadas("bolt")[1].rigido
    assert.near(0, bolt.vx, 1)
    assert.is_true(bolt.vy > 0)
    assert.same({ "sounds/shot.ogg" }, game.sounds())
  end)

  it("dashes through an enemy unharmed, and stops at the fence", function()
    require("enemies").add("hive", ship.transform.x + 70, ship.transform.y)
    game.hold("d")
    game.press("space", 20)
    assert.is_true(ship.transform.x > g.Etiquetadas("hive")[1].transform.x)
    assert.equal(5, ship.hull)
    game.wait(2.5)
    assert.near(1400 - ship.transform.radio, ship.transform.x, 0.1)
  end)

  it("loses one point of hull and its multiplier to a volley of orbs", function()
    local gunner = require("enemies").add("gunner", ship.transform.x + 80, ship.transform.y)
    require("score").gems = 40
    require("shots").fan("orb", gunner, math.pi, { count = 3, step = 0.05, speed = 300 })
    game.wait(0.5)
    assert.equal(4, ship.hull)
    assert.equal(1, require("score").multiplier())
  end)

  it("stands still while paused", function()
    game.hold("w")
    game.press("escape")
    local y = ship.transform.y
    game.wait(1)
    assert.equal(y, ship.transform.y)
    game.press("escape", 5)
    assert.is_true(ship.transform.y < y)
  end)
end)
