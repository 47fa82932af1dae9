local game = require "enginejs.test"

describe("Ember Trail", function()
  local fox, score

  -- How far the fox rises when the button is held for some steps.
  local function jump_height(button, steps)
    local ground, top = fox.transform.y, fox.transform.y
    game.hold(button)
    for step = 1, 60 do
      game.step()
      if step == steps then game.release(button) end
      top = math.min(top, fox.transform.y)
    end
    return ground - top
  end

  before_each(function()
    game.load()
    score = require "score"
    game.press("space")
    fox = game.step_until(function() return g.Buscar("fox") end)
    game.wait(0.5)
  end)

  it("can be played to its ending, and remembers the score", function()
    local bot = require "spec.bot"
    for _ = 1, 4 do
      bot.play_level(300)
      game.step_until(function() return not fox.enEscena end)
      fox = g.Buscar("fox")
    end
    assert.equal("ending", g.escena)
    assert.equal(4, score.beacons)
    assert.is_true(score.coins > 30)
    local total = score.total()
    game.wait(3)
    game.press("return", 30)
    assert.equal("title", g.escena)
    game.load()
    assert.equal(total, require("score").best())
  end)

  it("jumps three tiles while the button is held, and far less for a tap", function()
    assert.is_true(jump_height("space", 40) > 48)
    assert.is_true(jump_height("space", 2) < 28)
  end)

  it("runs and jumps with a gamepad", function()
    local x = fox.transform.x
    game.press("pad left stick right", 20)
    assert.is_true(fox.transform.x > x + 20)
    assert.is_true(jump_height("pad a", 40) > 48)
  end)

  it("jumps just after losing the ground, but no later", function()
    for steps, jumps in pairs { [3] = true, [10] = false } do
      fox.transform.y = fox.transform.y - 80
      game.step(steps)
      game.press("space")
      assert.equal(jumps, fox.rigido.vy < 0)
      game.wait(2)
    end
  end)

  it("keeps a jump that was pressed just before landing", function()
    local ground = fox.transform.y
    game.press("space", 20)
    game.step_until(function() return fox.rigido.vy > 0 and fox.transform.y > ground - 12 end)
    game.press("space", 12)
    assert.is_true(fox.rigido.vy < 0)
  end)

  it("squashes a beetle from above", function()
    local beetle = g.Etiquetadas("beetle")[1]
    fox.transform.x, fox.transform.y = beetle.transform.x - 4, beetle.transform.y - 30
    game.wait(0.3)
    assert.is_false(beetle.enEscena)
    assert.same({ 1, 0 }, { score.stomps, score.falls })
  end)

  it("goes back to the last lantern when bitten", function()
    local lantern, beetle = g.Etiquetadas("lantern")[1].transform, g.Etiquetadas("beetle")[1].transform
    fox.transform.x, fox.transform.y = lantern.x, lantern.y
    game.wait(0.5)
    fox.transform.x, fox.transform.y = beetle.x - 30, beetle.y - 8
    game.press("right", 30)
    game.wait(1)
    assert.equal(1, score.falls)
    assert.near(lantern.x, fox.transform.x, 8)
  end)

  it("stands still while paused", function()
    local x = fox.transform.x
    game.press("escape")
    game.press("right", 30)
    assert.equal(x, fox.transform.x)
    game.press("escape")
    game.press("right", 30)
    assert.is_true(fox.transform.x > x)
  end)
end)
