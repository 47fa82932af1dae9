local bot = require "spec.bot"
local game = require "enginejs.test"
local ui = require "enginejs.ui"

local function count(tag)
  return #g.Etiquetadas(tag)
end

local function choose(text)
  game.click(text)
  game.step(2)
end

local function open(level)
  g.CambiarEscena("play", level)
  game.step(2)
end

describe("Windfall", function()
  before_each(function()
    game.load()
    game.step()
  end)

  it("is won level by level, and remembers the scores", function()
    assert.is_false(ui.Buscar("Powder store").activo)
    choose("Lookout")
    for level = 1, 6 do
      local tries = 1
      while not bot.play() do
        assert(tries < 50, "level " .. level .. " is too hard")
        tries = tries + 1
        choose("Try again")
      end
      if level < 6 then choose("Next level") end
    end
    assert.truthy(ui.Buscar("The wood is yours!"))
    local points = tonumber(ui.Buscar("points").texto:match("%d+"))
    game.load()
    game.step()
    assert.is_true(ui.Buscar("The mill").activo)
    assert.equal(points, require("score").best[6].points)
  end)

  it("is lost with the last acorn", function()
    open(1)
    for _ = 1, 4 do
      game.drag(400, 300, 500, 300)
      game.wait(1.5)
    end
    game.step_until(function() return ui.Buscar("Out of acorns") end)
    assert.is_nil(ui.Buscar("Next level"))
    choose("Try again")
    assert.same({ 2, 0 }, { count("grub"), count("acorn") })
  end)

  for level = 1, 6 do
    it("leaves level " .. level .. " standing until it is shot at", function()
      open(level)
      game.wait(20)
      assert.equal(0, require("score").points)
      for _, grub in ipairs(g.Etiquetadas("grub")) do assert.equal(grub.material.health, grub.health) end
    end)
  end

  it("shoots by the keys, and not on a click without a pull", function()
    open(1)
    game.click(400, 300)
    game.press("space")
    assert.equal(0, count("acorn"))
    game.press("left", 90)
    game.press("up", 30)
    game.press("space")
    local acorn = g.Etiquetadas("acorn")[1].rigido
    assert.near(0.8, math.atan(-acorn.vy, acorn.vx), 0.03)
  end)

  it("breaks glass under a hit that only cracks wood", function()
    open(1)
    local pieces = require "pieces"
    local glass, wood = pieces.block("glass", 400, 460, 60, 20), pieces.block("wood", 500, 460, 60, 20)
    game.wait(1)
    assert.same({ false, true }, { glass.enEscena, wood.enEscena })
    assert.is_true(wood.health < wood.material.health)
  end)

  it("drops the boulder when its rope is cut", function()
    open(3)
    local boulder = g.Etiquetadas("stone")[1]
    bot.shoot_at(960, 200)
    game.wait(4)
    assert.is_true(count("rope") < 7)
    assert.is_true(boulder.transform.y > 450)
  end)

  it("snaps the bridge under a weight", function()
    open(4)
    game.wait(1)
    require("pieces").ball("stone", 780, 440, 30).rigido.masa = 300
    game.wait(2)
    assert.matches("snap", table.concat(game.sounds()))
    for _, grub in ipairs(g.Etiquetadas("grub")) do
      assert.is_true(grub.transform.y > 500 or grub.transform.x > 1064)
    end
  end)

  it("drives the cart to and fro", function()
    open(5)
    local cart = g.Buscar("cart").transform
    game.step_until(function() return cart.x < 700 end, 600)
    game.step_until(function() return cart.x > 940 end, 600)
  end)

  it("holds the acorn while paused", function()
    open(1)
    bot.shoot_at(900, 300)
    game.press("escape")
    local acorn = g.Etiquetadas("acorn")[1].transform
    local x = acorn.x
    game.wait(1)
    assert.equal(x, acorn.x)
    choose("Go on")
    assert.is_true(acorn.x > x)
  end)
end)
