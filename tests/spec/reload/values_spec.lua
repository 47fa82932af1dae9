local editing = require "tests.support.editing"

local TOUCH = { "function show", "function  show" }

describe("a reload", function()
  it("keeps a local that the game changed and applies one that was edited", function()
    assert.same({ "70 5", "70 5", "100 5" }, editing([[
      local score, SPEED = 0, 2
      function play() score = 70 end
      function show() return score, SPEED end
    ]], { "0, 2", "0, 5" }, TOUCH, { "0, 5", "100, 5" }))
  end)

  it("does the same for globals and for fields at any depth", function()
    assert.same({ "1 9 true nil 4 true", "1 9 true nil nil true" }, editing([[
      lives = 3
      local world = { player = { speed = 2, hurt = false, old = 1 } }
      world.player.world = world
      local held
      function play() lives, world.player.hurt, held = 1, true, world.player end
      function show()
        local p = world.player
        return lives, p.speed, p.hurt, p.old, p.new, held == p and p.world == world
      end
    ]], { "speed = 2, hurt = false, old = 1", "speed = 9, hurt = false, new = 4" }, { ", new = 4", "" }))
  end)

  it("tells an integer from a float, and NaN from an edit", function()
    assert.same({ "2.0 7" }, editing([[
      local size, unknown = 2, 0/0
      function play() unknown = 7 end
      function show() return size, unknown end
    ]], { "2,", "2.0," }))
  end)

  it("runs with the same random numbers and clock, and leaves the game's sequence alone", function()
    assert.same({ "kept kept true" }, editing([[
      math.randomseed(os.time() + math.floor(os.clock() * 1e6))
      local drawn, started = math.random(1 << 40), os.clock()
      local expected
      function play()
        drawn, started = "kept", "kept"
        math.randomseed(5); expected = math.random(1 << 40); math.randomseed(5)
      end
      function show() return drawn, started, math.random(1 << 40) == expected end
    ]], TOUCH))
  end)

  it("starts from clean globals, so that `x = x or 0` and counters work", function()
    assert.same({ "1 5" }, editing([[
      loads = (loads or 0) + 1
      best = best or 0
      function play() best = 5 end
      function show() return loads, best end
    ]], TOUCH))
  end)

  it("keeps a local through an edit in which no function uses it", function()
    assert.same({ "nil", "8", kept = "play" }, editing([[
      local score = 0
      function play() score = 8 end
      function show() return score end
    ]], { "return score", "return nil", more = { { "score = 8", "" } } }, { "return nil", "return score" }))
  end)

  it("tells apart locals of one name", function()
    assert.same({ "3 1 2" }, editing([[
      local count = 0
      local function counter() local count = 0; return function(n) count = count + n; return count end end
      local a, b = counter(), counter()
      function play() count = 3; a(1); b(2) end
      function show() return count, a(0), b(0) end
    ]], TOUCH))
  end)

  it("follows a local that is pointed at another table", function()
    assert.same({ "light 4 0" }, editing([[
      local themes = { dark = { name = "dark", uses = 0 }, light = { name = "light", uses = 0 } }
      local theme = themes.dark
      function play() theme.uses = 4 end
      function show() return theme.name, themes.dark.uses, themes.light.uses end
    ]], { "= themes.dark", "= themes.light" }))
  end)

  it("merges a list of tables item by item", function()
    assert.same({ "a9 new0 c0 spawned0", "new0 c0 spawned0" }, editing([[
      local list = { { name = "a", hits = 0 }, { name = "b", hits = 0 }, { name = "c", hits = 0 } }
      function play() list[1].hits = 9; table.remove(list, 2); list[3] = { name = "spawned", hits = 0 } end
      function show()
        local names = {}
        for i, item in ipairs(list) do names[i] = item.name .. item.hits end
        return table.unpack(names)
      end
    ]], { '{ name = "b"', '{ name = "new", hits = 0 }, { name = "b"' }, { '{ name = "a", hits = 0 }, ', "" }))
  end)

  it("edits the table that play put in a variable's place", function()
    assert.same({ "5 100 b,c" }, editing([[
      local position, list = { x = 0, y = 0 }, { { "a" }, { "b" } }
      function play() position, list = { x = position.x + 5, y = position.y }, { list[2] } end
      function show() return position.x, position.y, list[1][1] .. "," .. list[2][1] end
    ]], { "y = 0", "y = 100", more = { { '{ "b" }', '{ "b" }, { "c" }' } } }))
  end)

  it("does not edit another sort of table that a variable has gone on to", function()
    assert.same({ "50 nil blue", kept = "piece.color screen.time screen.chosen" }, editing([[
      local screen, piece = { time = 0, items = 3 }, { color = "red" }
      function play() screen, piece = { time = 50, lives = 1 }, { color = "blue" } end
      function show() return screen.time, screen.chosen, piece.color end
    ]], { "time = 0", "time = 1, chosen = 1", more = { { "red", "pink" } } }))
  end)

  it("does not open a log afresh, and follows a data file", function()
    assert.same({ "start,play 2" }, editing({ ["level.txt"] = "1", ["main.lua"] = [[
      local level, log = g.LeerArchivo("level.txt"), io.open("log.txt", "w")
      log:write("start"):flush()
      function play() log:write(",play"):flush() end
      function show() return io.open("log.txt"):read("a"), level end
    ]] }, { file = "level.txt", "1", "2" }))
  end)

  it("merges a grid by index, and a queue by value without leaving a hole", function()
    assert.same({ "1,0,7 b,c,d" }, editing([[
      local grid, queue = { 0, 0, 0 }, { "a", "b", "c" }
      function play() grid[1] = 1; table.remove(queue, 1) end
      function show() return table.concat(grid, ","), table.concat(queue, ",") end
    ]], { "0, 0, 0", "0, 0, 7", more = { { '"c" }', '"c", "d" }' } } }))
  end)

  it("keeps the state of tables that are only keys", function()
    assert.same({ "1 2 7" }, editing([[
      local set = {}
      for i = 1, 2 do set[{ id = i, hits = 0 }] = true end
      function play() for item in pairs(set) do if item.id == 1 then set[item] = nil else item.hits = 7 end end end
      function show()
        local count = 0
        for _ in pairs(set) do count = count + 1 end
        return count, next(set).id, next(set).hits
      end
    ]], TOUCH))
  end)

  it("reloads a module with its private state, and what the main script derives from it", function()
    assert.same({ "3 20 40 true" }, editing({
      ["lib/counter.lua"] = [[
        local M, count = { STEP = 1 }, 0
        function M.add() count = count + M.STEP; return count end
        return setmetatable(M, {})
      ]],
      ["main.lua"] = [[
        local counter = require "lib.counter"
        local double = counter.STEP * 2
        function play() counter.add(); counter.add(); counter.add() end
        function show() return counter.add() - 20, counter.STEP, double, counter == require "lib.counter" end
      ]],
    }, { file = "lib/counter.lua", "STEP = 1", "STEP = 20" }))
  end)

  it("reloads a module that was first required in play, without repeating what it did", function()
    assert.same({ "new 5 1 1,9", "newer 5 1 1,9" }, editing({
      ["late.lua"] = [[
        local uses = 0
        table.insert(registry, "late")
        box(2)
        return { name = "old", use = function(n) uses = uses + n; return uses end }
      ]],
      ["main.lua"] = [[
        registry = {}
        box(1)
        function play() require("late").use(5) end
        function show() return require("late").name, require("late").use(0), #registry, xs() end
      ]],
    }, { file = "late.lua", "old", "new", more = { { "box(2)", "box(9)" } } }, { file = "late.lua", "new", "newer" }))
  end)

  it("merges settings, and additions to the standard library", function()
    assert.same({ "red 3.0 300 b" }, editing([[
      g.InitCanvasStatic("t", 200, 200)
      g.fondo = "blue"
      function string.tag() return "a" end
      function play() g.gravedad = 3 end
      function show() return g.fondo, g.gravedad, g.anchura, (""):tag() end
    ]], { "blue", "red", more = { { "200,", "300," }, { '"a"', '"b"' } } }))
  end)
end)
