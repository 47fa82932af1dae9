local actions, dungeon, floors, grid, hero, inventory, saves, sight, terrain, world

before_each(function()
  actions, dungeon, floors = require "rules.actions", require "rules.dungeon", require "rules.floors"
  grid, hero, inventory = require "rules.grid", require "rules.hero", require "rules.inventory"
  sight, terrain, world = require "rules.sight", require "rules.terrain", require "rules.world"
  saves = require "saves"
end)

describe("a floor", function()
  -- Not by the engine's searches, which the generator itself relies on.
  local function flood(run)
    local reached, queue = { [run.start] = true }, { run.start }
    for _, cell in ipairs(queue) do
      for _, side in ipairs(grid.SIDES) do
        if not reached[cell + side] and not world.is_solid(cell + side) then
          reached[cell + side], queue[#queue + 1] = true, cell + side
        end
      end
    end
    return reached
  end

  local function fault(run)
    local reached, goals = flood(run), 0
    for cell = 0, grid.LAST do
      local column, row = grid.place(cell)
      local is_edge = column == 0 or row == 0 or column == grid.COLUMNS - 1 or row == grid.ROWS - 1
      if not world.is_solid(cell) and (is_edge or not reached[cell]) then return "cell " .. cell .. " is astray" end
      if run.cells[cell] == terrain.STAIRS then goals = goals + 1 end
    end
    for cell, item in pairs(run.items) do
      if not reached[cell] then return item .. " is out of reach" end
    end
    for _, monster in ipairs(run.monsters) do
      if not reached[monster.cell] then return monster.kind .. " is out of reach" end
      if monster.kind == "snuffer" then goals = goals + 1 end
    end
    return goals ~= 1 and goals .. " goals" or nil
  end

  it("can always be completed: it is walled, of one piece, and has its stairs or the Snuffer", function()
    for seed = 1, 20 do
      dungeon.begin(seed)
      for depth = 1, #floors do
        dungeon.enter(depth)
        assert.is_nil(fault(world.run), ("seed %d, floor %d"):format(seed, depth))
      end
    end
  end)
end)

describe("a whole run", function()
  local function play(turns)
    local bot = dofile("spec/bot.lua")
    for _ = 1, turns do
      if world.run.outcome then return end
      bot.turn()
    end
  end

  it("can be won", function()
    dungeon.begin(2)
    play(4000)
    assert.same({ "won", #floors }, { world.run.outcome, world.run.depth })
  end)

  it("goes on from a save as it would have without one", function()
    dungeon.begin(2)
    play(300)
    saves.keep_run()
    play(150)
    local straight = world.run
    saves.resume(saves.find_run())
    assert.is_true(world.run.turn < straight.turn)
    play(150)
    assert.same(straight, world.run)
  end)
end)

describe("in a room", function()
  local EAST, WEST, SOUTH, me

  -- 19 by 9 cells, with the hero in the middle.
  before_each(function()
    dungeon.begin(1)
    EAST, WEST, SOUTH, me = 1, -1, grid.COLUMNS, world.run.hero
    local run = world.run
    for cell = 0, grid.LAST do
      local column, row = grid.place(cell)
      run.cells[cell] = column > 0 and column < 20 and row > 0 and row < 10 and terrain.FLOOR or terrain.WALL
    end
    run.monsters, run.items, run.known, run.start, me.cell = {}, {}, {}, grid.cell(19, 5), grid.cell(10, 5)
    world.survey()
    sight.update()
  end)

  local function spawn(kind, offset)
    local monster = world.spawn(kind, me.cell + offset)
    sight.update()
    return monster
  end

  local function give(item)
    inventory.add(item)
    actions.use(item)
  end

  local function wait(turns)
    for _ = 1, turns do actions.wait() end
  end

  it("cells are remembered when the dying lantern no longer shows them, and then the dark kills", function()
    local far = me.cell + 6
    assert.same({ true, nil }, { world.visible[far], world.run.known[far + 1] })
    me.oil = 1
    wait(1)
    assert.same({ nil, terrain.FLOOR }, { world.visible[far], world.run.known[far] })
    wait(4 * me.most)
    assert.same({ "lost", "the dark" }, { world.run.outcome, world.run.cause })
  end)

  it("a brazier heals once, and a shade stays out of its light", function()
    world.change(me.cell + WEST, terrain.BRAZIER)
    me.health = 10
    actions.go(WEST)
    actions.go(WEST)
    local shade = spawn("shade", 8)
    wait(10)
    assert.same({ 16, 11, me.cell + 4 }, { me.health, world.run.turn, shade.cell })
  end)

  it("a monster goes round a wall to where it last saw the hero", function()
    local slime = spawn("slime", 6)
    wait(1)
    for row = 2, 9 do world.change(grid.cell(12, row), terrain.WALL) end
    wait(12)
    assert.equal(1, grid.distance(slime.cell, me.cell))
  end)

  it("an arrow strikes the line that was marked, whoever is in it", function()
    local archer, ogre = spawn("archer", 4), spawn("ogre", -2)
    ogre.stunned = 9
    wait(1)
    assert.equal(6, #archer.marks)
    actions.go(SOUTH)
    assert.same({ me.most, true }, { me.health, ogre.health < ogre.most })
  end)

  it("an archer behind a brazier comes round it to shoot", function()
    world.change(me.cell + 2, terrain.BRAZIER)
    local archer = spawn("archer", 3)
    wait(1)
    assert.is_nil(archer.marks)
    wait(6)
    assert.is_true(me.health < me.most)
  end)

  it("an ogre warns before it strikes, and a flash breaks the blow off", function()
    local ogre = spawn("ogre", EAST)
    wait(1)
    assert.is_truthy(ogre.marks)
    give("flash")
    wait(4)
    assert.equal(me.most, me.health)
    wait(1)
    assert.is_true(me.health < me.most - 10)
  end)

  it("an imp runs off with what it steals, and drops it if it dies", function()
    local imp = spawn("imp", EAST)
    wait(4)
    assert.same({ {}, "tonic", me.cell + 3 }, { me.pack, imp.loot, imp.cell })
    give("bomb")
    local dropped = {}
    for _, item in pairs(world.run.items) do dropped[#dropped + 1] = item end
    assert.same({ "gold", "tonic" }, dropped)
  end)

  it("a dagger kills a sleeping slime at a blow, and it splits", function()
    give("dagger")
    spawn("slime", EAST).asleep = true
    actions.go(EAST)
    assert.same({ "slimelet", "slimelet" }, { world.run.monsters[1].kind, world.run.monsters[2].kind })
  end)

  it("a spear reaches two cells, and an axe all round", function()
    give("spear")
    local ahead, behind = spawn("ogre", 2), spawn("ogre", WEST)
    behind.stunned = 9
    actions.go(EAST)
    assert.same({ true, false }, { ahead.health < ahead.most, behind.health < behind.most })
    give("axe")
    actions.go(EAST)
    assert.is_true(behind.health < behind.most)
    assert.is_truthy(inventory.find("spear"))
  end)

  it("what would be wasted is kept, and costs no turn", function()
    for _, item in ipairs{ "tonic", "oil", "bomb", "flash" } do give(item) end
    assert.same({ 4, 0, hero.TANK }, { #me.pack, world.run.turn, me.oil })
  end)

  it("a full pack leaves a new thing lying, and stacks a known one", function()
    for _, item in ipairs{ "oil", "bomb", "flash", "blink", "chart", "axe", "maul", "owl", "mail" } do
      inventory.add(item)
    end
    world.run.items = { [me.cell + 1] = "elixir", [me.cell + 2] = "tonic" }
    actions.go(EAST)
    actions.go(EAST)
    assert.same({ { [me.cell - 1] = "elixir" }, 2 }, { world.run.items, me.pack[1].count })
  end)
end)
