local bot = require "spec.bot"
local game = require "enginejs.test"

local TEN_MINUTES = 10 * 60 * 60

local function shows(text)
  for _, figure in ipairs(g.figuras) do
    if figure.tipo == "texto" and tostring(figure.transform.texto) == text then return true end
  end
  return false
end

local function play_out(strategy)
  for _ = 1, TEN_MINUTES do
    if g.escena ~= "play" then return end
    strategy()
  end
end

local function serve()
  game.wait(0.2)
  game.press("space")
  game.wait(0.2)
  return g.Etiquetadas("ball")[1]
end

describe("Afterglow", function()
  before_each(function()
    game.load()
    assert.equal("title", g.escena)
    game.press("space")
    game.step()
  end)

  it("is won by clearing every level, and remembers the score", function()
    play_out(bot.play)
    assert.equal("won", g.escena)
    local points = require("score").points
    assert.is_true(points > 5000)
    assert.is_true(shows("Your best yet!"))
    game.load()
    assert.is_true(shows("Best " .. points))
  end)

  it("is lost with the last ball, and starts afresh", function()
    play_out(bot.miss)
    assert.equal("lost", g.escena)
    assert.is_true(shows("Game over"))
    for _ = 1, 2 do
      game.press("pad a")
      game.step()
    end
    assert.equal("play", g.escena)
    assert.equal(3, require("score").lives)
    assert.is_true(shows("000000"))
  end)

  it("moves the paddle by keys, stick and mouse, as far as the walls", function()
    local paddle = g.Buscar("paddle").transform
    game.press("left", 60)
    assert.equal(10, paddle.x)
    game.press("pad left stick right", 90)
    assert.equal(790, paddle.x + paddle.anchura)
    game.move(300, 300)
    game.step()
    assert.equal(300, paddle.x + paddle.anchura / 2)
  end)

  it("holds the ball while paused, and pauses when the window is left", function()
    local ball = serve().transform
    game.press("p")
    local y = ball.y
    game.wait(1)
    assert.equal(y, ball.y)
    game.press("pad start")
    game.step(2)
    assert.is_true(ball.y < y)
    game.focus(false)
    assert.is_true(g.pausa)
  end)

  it("widens the paddle for a while when it catches that prize", function()
    local paddle = g.Buscar("paddle").transform
    require("prizes").drop("wide", 400, 500)
    game.wait(1)
    assert.equal(170, paddle.anchura)
    game.wait(15)
    assert.equal(110, paddle.anchura)
  end)
end)
