local bot = require "spec.bot"
local game = require "enginejs.test"
local ui = require "enginejs.ui"

local horde, layers, night, pickups, run, upgrades

local function load()
  game.load()
  game.step(2)
  horde, layers, night = require "horde", require "layers", require "night"
  pickups, run, upgrades = require "pickups", require "run", require "upgrades"
end

local function choose(text)
  game.click(text)
  game.step(2)
end

local function all(layer)
  return g.FigurasEnCirculo(0, 0, 5000, layer)
end

-- A night in which nobody comes but those that the test adds.
local function begin_quietly()
  night.WAVES = { { rate = 0, mix = {} } }
  choose("Light the candle")
end

local function add_dummy(x, y)
  local enemy = horde.add("pumpkin", x, y)
  enemy.health, enemy.speed, enemy.rigido.objetivo = 1e6, 0, nil
  return enemy
end

local function lose()
  run.health = 1
  horde.add("skeleton", run.hero:Centro())
  game.step_until(function() return ui.Buscar("Snuffed out") end)
end

describe("Candlewake", function()
  before_each(load)

  it("lets a player who keeps moving grow through the first minute", function()
    choose("Light the candle")
    bot.play(60)
    assert.is_nil(run.outcome)
    assert.is_true(run.level >= 5 and run.kills >= 80)
    assert.equal(run.enemies, #all(layers.ENEMY))
    assert.equal(run.gems, #g.Etiquetadas("gem"))
  end)

  for device, walk_right in pairs{
    ["the arrows"] = function() game.hold("right") end,
    ["WASD"] = function() game.hold("d") end,
    ["a stick"] = function() game.hold("pad left stick right") end,
    ["the mouse"] = function()
      game.move(1000, 360)
      game.hold("mouse left")
    end,
    ["a finger, wherever it lands"] = function()
      game.touch(1, 100, 600)
      game.step()
      game.touch(1, 200, 600)
    end,
  } do
    it("walks by " .. device, function()
      begin_quietly()
      walk_right()
      game.step(5)
      assert.near(80, run.hero.rigido.vx, 1)
      assert.near(0, run.hero.rigido.vy, 4)
    end)
  end

  it("keeps the hero inside the fence", function()
    begin_quietly()
    run.hero.transform.x = 880
    game.press("right", 60)
    assert.near(900, run.hero:Centro(), 2)
  end)

  it("flashes a struck enemy, shows the damage, and leaves a gem when it dies", function()
    begin_quietly()
    local enemy = horde.add("zombie", 0, 70)
    game.step_until(function() return enemy.transform.destello end)
    assert.equal("10", g.figuras[#g.figuras].transform.texto)
    game.step(8)
    assert.is_nil(enemy.transform.destello)
    game.step_until(function() return not enemy.enEscena end)
    assert.equal(1, run.kills)
    game.hold("down")
    game.step_until(function() return run.experience == 1 end)
  end)

  for _, name in ipairs{ "spark", "sickle", "halo", "wisp", "lightning", "flask" } do
    it("does more harm with each weapon's rank: " .. name, function()
      begin_quietly()
      local function harm(ranks)
        for _ = 1, ranks do upgrades.take(name) end
        local dummies, total = {}, 0
        for index = 1, 16 do
          dummies[index] = add_dummy((30 + index % 2 * 20) * math.cos(index), (30 + index % 2 * 20) * math.sin(index))
        end
        game.wait(4)
        for _, dummy in ipairs(dummies) do
          total = total + 1e6 - dummy.health
          g.QuitarFigura(dummy)
        end
        return total
      end
      local before, weak, strong = harm(0), harm(1), harm(4)
      assert.is_true(weak > before + 50 and strong > 1.5 * weak)
    end)
  end

  it("stops for a choice at each level, and for two at a chest", function()
    begin_quietly()
    pickups.drop_gem(run.cost(), 0, 20)
    pickups.drop("chest", 0, 0)
    for _ = 1, 3 do
      game.step_until(function() return ui.Buscar("Burn brighter") end)
      assert.is_true(g.pausa)
      game.press("return")
    end
    game.wait(1)
    local ranks = 0
    for _, rank in pairs(run.ranks) do ranks = ranks + rank end
    assert.same({ 2, 4, false }, { run.level, ranks, g.pausa })
  end)

  it("offers only what can be taken, and always something", function()
    begin_quietly()
    for _ = 1, 150 do
      local offer = upgrades.offer()
      upgrades.take(offer[math.random(#offer)])
    end
    local weapons = 0
    for name, rank in pairs(run.ranks) do
      assert.is_true(rank <= upgrades.ALL[name].ranks)
      weapons = weapons + (upgrades.ALL[name].fire and 1 or 0)
    end
    assert.same({ 4, { "heart" } }, { weapons, upgrades.offer() })
  end)

  it("merges gems past 500, and a magnet brings in all their worth", function()
    begin_quietly()
    run.level = 100
    for index = 0, 799 do pickups.drop_gem(1, 100 + index % 30 * 14, index // 30 * 14) end
    assert.equal(500, #all(layers.GEM))
    pickups.drop("magnet", 0, 0)
    game.step_until(function() return run.gems == 0 end)
    assert.equal(800, run.experience)
  end)

  for way, press in pairs{
    Esc = function() game.press("escape") end,
    Start = function() game.press("pad start") end,
    ["the button"] = function() game.click(ui.Buscar("break") and "break" or "Go on") end,
  } do
    it("pauses and goes on by " .. way, function()
      choose("Light the candle")
      press()
      game.step(2)
      local seconds = run.seconds
      game.step(10)
      assert.truthy(ui.Buscar("Paused"))
      assert.equal(seconds, run.seconds)
      press()
      game.step(3)
      assert.is_true(run.seconds > seconds and not g.pausa)
    end)
  end

  it("is lost with the last of the health, and remembers the longest night", function()
    begin_quietly()
    run.seconds = 75
    lose()
    assert.truthy(ui.Buscar("A new best!"))
    choose("Another night")
    assert.same({ 100, 0 }, { run.health, #all(layers.ENEMY) })
    lose()
    assert.is_nil(ui.Buscar("A new best!"))
    load()
    assert.matches("lasted 1:15", ui.Buscar("best").texto)
  end)

  it("is won when the Snuffer falls, and the dawn clears the yard", function()
    night.MOST_ENEMIES = 40
    choose("Light the candle")
    run.seconds, run.health, run.max_health, run.level = 270, 1e6, 1e6, 100
    game.step_until(function() return all(layers.CURSE)[1] end)
    assert.equal("The Snuffer", run.boss.kind.title)
    run.might = 1000
    game.step_until(function() return ui.Buscar("Dawn at last") end)
    assert.equal(0, #all(layers.ENEMY))
    load()
    assert.matches("won in 4:", ui.Buscar("best").texto)
  end)

  it("keeps 5,000 in the yard when it plays by itself", function()
    game.load{ arguments = { "horde" } }
    game.step(40)
    run = require "run"
    assert.is_true(run.kills > 0 and run.enemies > 4800 and run.enemies <= 5000)
    assert.equal(run.enemies, #all(layers.ENEMY))
  end)
end)
