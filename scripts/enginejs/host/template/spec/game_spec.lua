-- Run with `enginejs test`.
local game = require "enginejs.test"

describe("the game", function()
  before_each(function()
    game.load()
  end)

  it("scores when the player reaches the coin", function()
    game.press("right", 60)
    assert.equal("Coins: 1   Best: 1", g.Buscar("score").transform.texto)
  end)

  it("jumps from the ground, and lands again", function()
    local player = g.Buscar("player").transform
    local ground = player.y
    game.step()
    game.press("space", 20)
    assert.is_true(player.y < ground - 100)
    game.wait(2)
    assert.near(ground, player.y, 0.01)
  end)
end)
