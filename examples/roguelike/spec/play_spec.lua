local game = require "enginejs.test"
local ui = require "enginejs.ui"

describe("Emberdeep", function()
  local world, me

  local function click(name)
    game.step_until(function() return ui.Buscar(name) end)
    game.click(name)
    game.step(2)
  end

  local function start(button)
    game.load()
    click(button)
    world = require "rules.world"
    me = world.run.hero
  end

  local function click_cell(cell)
    game.wait(0.5)
    local x, y = require("view.art").corner(cell)
    game.click(g.camara:ALienzo(x + 8, y + 8))
  end

  before_each(function()
    start("New run")
    world.run.monsters = {}
  end)

  it("walks by keys, by a gamepad and by a click", function()
    local from = me.cell
    game.sounds()
    game.press("left")
    assert.same({ from - 1, { "sounds/step.ogg" } }, { me.cell, game.sounds() })
    game.press("pad left stick right")
    assert.equal(from, me.cell)
    click_cell(from - 2)
    game.wait(0.5)
    assert.equal(from - 2, me.cell)
  end)

  it("repeats a held key, but not while a monster is awake in sight", function()
    game.press("left", 30)
    assert.is_true(world.run.turn > 1)
    local turn = world.run.turn
    world.spawn("slime", world.run.start + 2).stunned = 9
    game.step(1)
    game.press("right", 30)
    assert.equal(turn + 1, world.run.turn)
  end)

  it("shows what is in sight, and hides what has never been seen", function()
    game.wait(1)
    assert.is_true(game.pixel(g.anchura / 2 - 16, g.altura / 2) > "#80")
    assert.is_true(game.pixel(g.anchura / 2 - 12 * 16, g.altura / 2) < "#08")
  end)

  it("explores as far as the stairs, and a click on the hero goes down them", function()
    click("explore")
    game.step_until(function() return g.contador % 30 == 0 and not require("rules.travel").unexplored() end)
    assert.same({}, world.run.items)
    click_cell(me.cell)
    game.step(2)
    assert.equal(2, world.run.depth)
  end)

  it("fights with the button that explores", function()
    local bat = world.spawn("bat", me.cell - 2)
    bat.stunned = 9
    game.step(1)
    for _ = 1, 2 do
      game.press("pad x")
      game.wait(0.3)
    end
    assert.same({ 2, true }, { world.run.turn, bat.health < bat.most })
  end)

  it("uses and drops things from the pack, and walks nowhere meanwhile", function()
    require("rules.inventory").add("sword")
    local from = me.cell
    for _, button in ipairs{ "pad y", "pad down", "pad a" } do
      game.press(button)
      game.step(1)
    end
    assert.same({ "sword", from, 1 }, { me.worn.weapon, me.cell, world.run.turn })
    click("pack")
    click("drop tonic")
    assert.same({ {}, "tonic" }, { me.pack, world.run.items[from] })
  end)

  it("offers a boon at each level", function()
    require("rules.hero").learn(12)
    click("Vigour")
    assert.same({ 2, 32, nil }, { me.level, me.most, ui.Buscar("Vigour") })
  end)

  it("saves as its window closes, and continues after a restart", function()
    game.press("left")
    game.close()
    local run = world.run
    start("Continue")
    assert.not_equal(run, world.run)
    assert.same(run, world.run)
  end)

  it("scrolls its messages by a gamepad", function()
    for number = 1, 40 do world.say("Line " .. number) end
    game.press("escape")
    click("Messages")
    local last = ui.Buscar("lines").desplazamiento
    game.press("pad up")
    assert.is_true(ui.Buscar("lines").desplazamiento < last)
  end)

  it("keeps only the score of a run that is lost", function()
    me.health, me.gold = 1, 70
    world.spawn("slime", me.cell + 1)
    game.press("space")
    click("Leave")
    assert.is_nil(ui.Buscar("Continue"))
    assert.is_truthy(ui.Buscar("Best score: 70"))
  end)

  it("is won by taking the Ember", function()
    world.run.items[me.cell + 1] = "ember"
    game.press("right")
    game.step_until(function() return ui.Buscar("The sun will rise") end)
    assert.equal("Score: 2000", ui.Buscar("score").texto)
  end)
end)
