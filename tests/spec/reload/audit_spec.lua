-- Whatever way an edited value has gone in play, the edit shows or is named; and everyday edits are not named.
local reloading = require "tests.support.reloading"

local BOX = 'local function box(x, w) return add("cuadrado", { x = x, anchura = w, altura = 5 }) end\n'

describe("an edited number is named when it has gone", function()
  for way, source in pairs {
    ["through `...`"] = "local function pass(...) return box(0, ...) end function play() pass(SIZE) end",
    ["through pcall"] = "function play() pcall(box, 0, SIZE) end",
    ["through table.unpack"] = "function play() local list = { 0, SIZE } box(table.unpack(list)) end",
    ["through more calls than the trace holds"] = [[
      local function a(n) box(0, n) end local function b(n) a(n) end local function c(n) b(n) end
      local function d(n) c(n) end function play() d(SIZE) end]],
    ["through a class's constructor"] = [[
      local Bar = setmetatable({}, { __call = function(class, ...) class.init({}, ...) end })
      function Bar:init(size) self.figure = box(0, size) end
      function play() Bar(SIZE) end]],
    ["through a field that is read by its key"] = [[
      local SIZES = { big = SIZE } function play() local key = "big" pcall(box, 0, SIZES[key]) end]],
    ["into a list"] = "local sizes = {} function play() table.insert(sizes, SIZE * 2) end",
    ["into a list in a table"] = "local all = { sizes = {} } function play() table.insert(all.sizes, SIZE) end",
    ["into a timer"] = "function play() g.Cada(SIZE, function() end) end",
    ["into a closure"] = [[
      function play() local step = SIZE * 2 function g.updateListener() total = (total or 0) + step end end]],
    ["into a routine's local"] = [[
      g.Rutina(function() local step = SIZE * 2 while true do total = (total or 0) + step g.Esperar() end end)]],
    ["into a scene's arguments"] = [[
      g.Escena("a", function(size) box(0, size) end) function play() g.CambiarEscena("a", SIZE) end]],
    ["into a table of a scene's arguments"] = [[
      g.Escena("a", function(how) box(0, how.size) end) function play() g.CambiarEscena("a", { size = SIZE }) end]],
    ["into a table from which a scene is built"] = [[
      local plan
      g.Escena("a", function() box(0, plan.width) end)
      function play() plan = { width = SIZE } g.CambiarEscena("a") end]],
    ["into a while loop"] = "function play() local n = 0 while n < SIZE do box(0, 1) n = n + 1 end end",
    ["onto a canvas"] = [[
      local sheet = g.Lienzo(20, 20)
      function play() sheet:Pintar(function(brush) brush:Circulo(5, 5, SIZE) end) end]],
  } do
    it(way, function()
      local game = reloading("local SIZE = 10\n" .. BOX .. source):steps(5)
      local kept = game:edit("SIZE = 10", "SIZE = 12")
      local has_followed = game:ask "g.figuras[1] and g.figuras[1].transform.anchura" == "12.0"
      assert.equal(has_followed and 0 or 1, #kept, table.concat(kept, "\n"))
      assert.same({}, game:edit("SIZE = 12", "SIZE = 10"))
    end)
  end
end)

describe("a level that play has built", function()
  local SOURCE = BOX .. [[
    HOLES = { { walls = { 10 }, pits = {} }, { walls = { 50, 90 }, pits = {} }, { walls = { 7 }, pits = {} } }
    local pieces = {}
    function load_hole(number)
      local hole = HOLES[number]
      for _, piece in ipairs(pieces) do g.QuitarFigura(piece) end
      pieces = {}
      for _, x in ipairs(hole.walls) do pieces[#pieces + 1] = box(x, 20) end
      for _, x in ipairs(hole.pits) do pieces[#pieces + 1] = box(x, 30) end
      if hole.sand then pieces[#pieces + 1] = box(hole.sand, 40) end
    end
    function play() load_hole(2) end]]

  for title, edit in pairs {
    ["another item"] = { "50, 90", "50, 90, 130" },
    ["the first item of an empty list"] = { "90 }, pits = {}", "90 }, pits = { 5 }" },
    ["a field that a branch waits for"] = { "90 },", "90 }, sand = 300," },
  } do
    it("keeps back " .. title .. " in its data", function()
      local game = reloading(SOURCE)
      local kept = game:edit(table.unpack(edit))
      assert.matches("load_hole has built from it in play", kept[1])
      assert.equal("2 2 0 nil", game:ask "#g.figuras, #HOLES[2].walls, #HOLES[2].pits, HOLES[2].sand")
    end)
  end

  it("keeps back a field that comes with the line which reads it", function()
    local game = reloading((SOURCE:gsub("if hole.sand[^\n]*", "--SAND")))
    game:edit("90 },", "90 }, sand = 300,", "--SAND", "if hole.sand then box(hole.sand, 40) end")
    assert.equal("2 nil", game:ask "#g.figuras, HOLES[2].sand")
  end)

  it("lets another level's data change", function()
    local game = reloading(SOURCE)
    assert.same({}, game:edit("{ 7 }, pits = {}", "{ 7, 8 }, pits = { 3 }, sand = 9"))
    assert.equal("4", game:ask "load_hole(3) print(#g.figuras)")
  end)

  it("lets a level be put in after it", function()
    assert.same({}, reloading(SOURCE):edit("{ walls = { 7 }", "{ walls = {}, pits = {} }, { walls = { 7 }"))
  end)

  it("takes the edit with the next save once it has gone", function()
    local game = reloading(SOURCE)
    game:edit("50, 90", "50, 90, 130")
    game:ask "load_hole(1)"
    assert.same({}, game:edit("local pieces", "\nlocal pieces"))
    assert.equal("3", game:ask "#HOLES[2].walls")
  end)
end)

describe("the audit", function()
  local KINDS = [[
    local KINDS = { { name = "grunt" }, { name = "tank" }, { name = "bat" } }
    foes = {}
    function play() foes[1] = { kind = KINDS[1] } end]]

  it("names a deleted table that play still uses, and no other", function()
    assert.same({}, reloading(KINDS):edit(', { name = "bat" }', ""))
    assert.matches('^KINDS%[1%] "grunt" .*still use it', reloading(KINDS):edit('{ name = "grunt" }, ', "")[1])
  end)

  local HUD = [[
    hero = { hp = 10, max = 10 }
    local label = add("texto", {})
    function refresh()
      label.transform.texto = "HP " .. hero.hp
      --REFRESH
    end
    --NEW
    function play() hero.hp = 4 refresh() refresh() end]]

  it("names a new bar that a helper has sized from the first values", function()
    local kept = reloading(BOX .. HUD):edit("--NEW", [[
      local function size(bar, unit) bar.transform.anchura = 100 * unit.hp / unit.max end
      size(box(0, 1), hero)]])
    assert.matches("^a new figure's anchura", kept[1])
  end)

  it("names a new line of a function whose work is on show, until that runs again", function()
    local game = reloading(HUD)
    assert.matches("^refresh .*has not run since", game:edit("--REFRESH", 'label.transform.relleno = "red"')[1])
    game:ask "refresh()"
    assert.same({}, game:kept())
  end)

  it("does so too after an earlier edit has changed what is on show", function()
    local game = reloading(HUD)
    assert.same({}, game:edit('"HP "', '"Life "'))
    assert.matches("^refresh ", game:edit("--REFRESH", 'label.transform.relleno = "red"')[1])
  end)

  it("names a branch that only shows something, and that may now be taken", function()
    local branch = 'if hero.hp < LOW then label.transform.relleno = "red" end'
    local source = "local LOW = 3\n" .. HUD:gsub("%-%-REFRESH", branch)
    assert.matches("^LOW .*what to show", reloading(source):edit("LOW = 3", "LOW = 5")[1])
  end)

  it("names a place that was worked out from a state which has moved on", function()
    local game = reloading(BOX .. [[local dots = {}
      function play() for _ = 1, 3 do table.insert(dots, box(30 * #dots, 1)) end end]])
    assert.equal(1, #game:edit("30 *", "40 *"))
  end)

  it("names a new line that sets a lasting figure, though nothing else of its function's is on show", function()
    local game = reloading(BOX .. [[local mark = box(0, 1)
      function pick() picked = 1 end function play() pick() pick() end]])
    assert.matches("^pick ", game:edit("picked = 1", 'picked = 1 mark.transform.relleno = "red"')[1])
  end)

  it("keeps back an item put before play's place in a module's list", function()
    local game = reloading {
      ["spy.lua"] = "return function() print(package.loaded) end",
      ["main.lua"] = [[local spy = require "spy" local ALL, state = require "all", { index = 0 }
        function play() state.index = 2 label = add("texto", { texto = ALL[state.index].text }) end]],
      ["all.lua"] = 'return {\n{ text = "a" },\n{ text = "b" },\n}',
    }
    assert.matches("play has its place in it", game:edit("all.lua", "return {", 'return { { text = "first" },')[1])
  end)

  it("names a new text that counts what play has put in a nested list", function()
    local game = reloading "local waiting = {}\nfunction play() waiting[2] = { 1 } end --NEW"
    assert.matches("^the new text", game:edit("--NEW", 'add("texto", { texto = #(waiting[2] or {}) })')[1])
  end)

  it("names a setting whose copies play has all changed", function()
    local game = reloading [[local RULES, players = { cash = 100 }, {}
      for i = 1, 2 do players[i] = { cash = RULES.cash } end
      function play() for _, player in ipairs(players) do player.cash = player.cash - 5 end end]]
    assert.matches("cash ", game:edit("100", "150")[1])
  end)

  it("names what a deleted line has set", function()
    local line = 'label.transform.relleno = "red"'
    assert.matches("^relleno ", reloading((HUD:gsub("%-%-REFRESH", line))):edit(line, "")[1])
  end)

  local MENU = [[
    local CHOICES = { { "Show" }, { "Lie" }, { "Bribe", needs = 5 } }
    function play()
      for i = 1, #CHOICES do
        local choice = CHOICES[i]
        if not choice.needs or choice.needs < 2 then add("texto", { texto = choice[1] }) end
      end
    end]]

  it("names an edit of an item that a loop has passed over, and lets the others' texts follow", function()
    local game = reloading(MENU)
    assert.same({}, game:edit("Lie", "Fib"))
    assert.equal("Fib", game:ask "g.figuras[2].transform.texto")
    assert.matches("^needs ", game:edit("needs = 5", "needs = 1")[1])
  end)

  it("names a first value that shows nowhere, since play has gone on from it", function()
    local game = reloading "local FUEL = 100 function play() ship = { fuel = FUEL } ship.fuel = ship.fuel - 10 end"
    assert.matches("^FUEL ", game:edit("100", "200")[1])
  end)

  it("names figures that were made for a list which is worked out, only if the edit changes its length", function()
    local source = BOX .. [[local units = { { c = 1 }, { c = 5 }, { c = 8 } }
      local function unit_at(c) for _, u in ipairs(units) do if u.c == c then return u end end end
      local function free_cells(u)
        local cells = {}
        for c = u.c, u.c + 4 do if not unit_at(c) then cells[#cells + 1] = c end end
        return cells
      end
      local function mark(u) for _, c in ipairs(free_cells(u)) do box(c, 1) end end
      function g.pointerListener(x) local u = unit_at(x // 10) if u then mark(u) end end
      function play() g.pointerListener(12) end]]
    assert.same({}, reloading(source):edit(", { c = 8 }", ""))
    assert.truthy(reloading(source):edit(", { c = 5 }", "")[1])
  end)

  it("lets a new line pass in a function that runs in every step, though it has once set another figure", function()
    local game = reloading(BOX .. [[local marks = { box(0, 1), box(0, 1) }
      function g.updateListener() if g.contador == 1 then marks[1].transform.y = 5 end tick() end
      function tick() if g.contador == 2 then marks[1].transform.x = 5 end --NEW
      end]]):steps(9)
    assert.same({}, game:edit("--NEW", 'marks[2].transform.relleno = "red"'))
  end)

  it("tells a field from another table's of the same name", function()
    local game = reloading(BOX .. [[
      local config = { tower = { size = 10 }, ogre = { size = 16 } }
      function play() pcall(box, 0, config.tower.size) end]])
    assert.same({}, game:edit("16", "20"))
    assert.matches("^size ", game:edit("10", "12")[1])
  end)

  it("leaves a list that a function builds up to be worked out again, with a new last item or first", function()
    local game = reloading [[
      function play()
        local lines = {}
        for i = 1, 2 do table.insert(lines, "x" .. i) end
        label = add("texto", { texto = table.concat(lines, " ") })
      end]]
    assert.same({}, game:edit("label =", 'table.insert(lines, "last") label ='))
    game:edit("lines = {}", 'lines = { "first" }')
    assert.equal("first x1 x2 last", game:ask "label.transform.texto")
  end)

  it("lets speeds, prices, colours and new branches pass", function()
    local game = reloading(BOX .. [[
      local SPEED, JUMP, COST, COLOUR = 2, 300, 5, "red"
      local hero, gold, label = box(0, 5), 100, add("texto", {})
      local function buy()
        if gold < COST then return end
        if gold >= COST then
          gold = gold - COST
          add("circulo", { x = gold, relleno = COLOUR })
        end
        label.transform.texto = "Gold " .. gold
      end
      function g.updateListener() hero.transform.x = hero.transform.x + SPEED end
      function g.keyListener(key)
        if key == "b" then buy() end
        if key == "j" then hero.transform.y = hero.transform.y - JUMP end
      end
      function play() g.keyListener("b") g.keyListener("b") g.keyListener("j") end]]):steps(100)
    assert.same({}, game:edit('2, 300, 5, "red"', '3, 350, 6, "blue"'))
    assert.same({}, game:edit('if key == "b"', 'if key == "c" then label.transform.relleno = "red" end if key == "b"'))
  end)
end)

describe("a notice about a function that serves several things", function()
  local UNITS = BOX .. [[
    local LOW = 3
    units = {}
    for i = 1, 3 do units[i] = { hp = 6, bar = box(0, 60) } end
    function hurt(u)
      u.hp = u.hp - 5
      BODY
      --NEW
    end
    function play() CALLS end]]
  local WIDTH, COLOUR = "u.bar.transform.anchura = u.hp * 10", 'u.bar.transform.relleno = u.hp < 3 and "red" or "lime"'
  local BRANCH = 'if u.hp < LOW then u.bar.transform.relleno = "red" end'

  for title, case in pairs {
    ["a new line"] = { WIDTH, "--NEW", COLOUR },
    ["a new line, where none showed anything"] = { "", "--NEW", COLOUR },
    ["a branch that was taken"] = { BRANCH, "LOW = 3", "LOW = -9" },
    ["a branch that was not"] = { WIDTH .. " " .. BRANCH:gsub("LOW", "LOW - 9"), "LOW = 3", "LOW = 12" },
    ["a value that cannot follow"] = { "pcall(function(n) u.bar.transform.y = n end, LOW)", "LOW = 3", "LOW = 4" },
  } do
    for _, calls in ipairs { "hurt(units[1])", "hurt(units[1]) hurt(units[2])" } do
      it(("lasts until it has run for each: %s, after %s"):format(title, calls), function()
        local game = reloading((UNITS:gsub("BODY", case[1]):gsub("CALLS", calls))):steps(30)
        assert.truthy(game:edit(case[2], case[3])[1])
        game:steps(30):ask "for _ = 1, 3 do hurt(units[2]) hurt(units[3]) end"
        assert.truthy(game:steps(3):kept()[1])
        game:ask "hurt(units[1])"
        if title ~= "a branch that was taken" then assert.same({}, game:steps(3):kept()) end
      end)
    end
  end

  for _, first in ipairs { "left", "right" } do
    it("lasts while any place has the old value, once the " .. first .. " has the new", function()
      local game = reloading(BOX .. [[local SIZE, a, b = 10, box(0, 1), box(0, 1)
        function left() pcall(function(n) a.transform.y = n end, SIZE) end
        function right() pcall(function(n) b.transform.x = n end, SIZE) end
        function play() left() right() end]])
      assert.equal(1, #game:edit("= 10", "= 12"))
      game:ask(first .. "()")
      assert.equal(1, #game:kept())
      game:ask "left() right()"
      assert.same({}, game:kept())
    end)
  end

  it("ends with any call if its line sets one figure, but not if play picks the figure", function()
    for line, count in pairs { ["life.transform.y = 5"] = 0, ["chosen.bar.transform.y = 5"] = 1 } do
      local source = "local life, chosen = add('texto', {}) "
        .. UNITS:gsub("BODY", "chosen = u " .. WIDTH):gsub("CALLS", "hurt(units[1]) hurt(units[2])")
      local game = reloading(source)
      assert.truthy(game:edit("--NEW", line)[1])
      game:ask "hurt(units[3])"
      assert.equal(count, #game:kept())
    end
  end)

  it("outlasts the next call, for a new line that dresses what it has made", function()
    local game = reloading(BOX .. "function spawn() local f = box(0, 1) --NEW\nend function play() spawn() spawn() end")
    assert.truthy(game:edit("--NEW", 'f.transform.relleno = "red"')[1])
    game:ask "spawn()"
    assert.truthy(game:kept()[1])
  end)

  it("ends with the next call, if that passes over a label which it names", function()
    local game = reloading [[local warning, label, hp = add("texto", {}), add("texto", {}), 1
      function refresh() if hp < 3 then warning.transform.texto = "Low" end label.transform.texto = hp --NEW
      end
      function heal() hp = 9 refresh() end function play() refresh() refresh() end]]
    assert.truthy(game:edit("--NEW", 'label.transform.relleno = "red"')[1])
    game:ask "heal()"
    assert.same({}, game:kept())
  end)
end)

describe("a list that play has built", function()
  local function playing(rule)
    return reloading(([[local CAP = 6
      log = {}
      local function by_size(a, b) return a.n < b.n end
      local function trim(list, most) while #list > most do table.remove(list, 1) end end
      function note(n)
        RULE
      end
      function play() for _, n in ipairs { 3, 1, 4, 2 } do note(n) end end]]):gsub("RULE", rule), nil):steps(30)
  end
  local ADD = "table.insert(log, { n = n }) "

  for _, rule in ipairs {
    ADD .. "if #log > CAP then table.remove(log, 1) end", ADD .. "if CAP < #log then table.remove(log, 1) end",
    ADD .. "while #log > CAP do table.remove(log) end", ADD .. "for i = CAP + 1, #log do log[i] = nil end",
    ADD .. "for i = #log, CAP + 1, -1 do table.remove(log, i) end", ADD .. "log[CAP + 1] = nil",
    ADD .. "if log[CAP + 1] then table.remove(log, 1) end", "if #log >= CAP then return end " .. ADD,
    "if n > 0 and #log < CAP then log[#log + 1] = { n = n } end",
    ADD .. "local count = #log if count > CAP then table.remove(log, 1) end",
    ADD .. "local over = #log - CAP for _ = 1, over do table.remove(log, 1) end",
    ADD .. "if #log >= CAP + 1 then table.remove(log, 1) end",
    "local function push() " .. ADD .. "end if #log < CAP then push() end",
  } do
    it("is named while it is longer than its new cap: " .. rule, function()
      local game = playing(rule)
      assert.same({}, game:edit("CAP = 6", "CAP = 4"))
      assert.matches("^CAP .*note has left log at the old length", game:edit("CAP = 4", "CAP = 2")[1])
      game:ask "table.remove(log)"
      assert.equal(1, #game:kept())
      game:ask "table.remove(log)"
      assert.same({}, game:kept())
    end)
  end

  for title, case in pairs {
    ["a literal cap"] = { ADD .. "if #log > 7 then table.remove(log, 1) end", "> 7", "> 2" },
    ["a new cap"] = { ADD .. "--NEW", "--NEW", "if #log > 2 then table.remove(log, 1) end" },
    ["a helper's cap"] = { ADD .. "trim(log, CAP)", "CAP = 6", "CAP = 2" },
    ["a new call of that helper"] = { ADD .. "--NEW", "--NEW", "trim(log, 2)" },
    ["a length that it is filled to"] = { "while #log < CAP do " .. ADD .. "end", "CAP = 6", "CAP = 8" },
    ["which items it admits"] = { "--NEW\n" .. ADD, "--NEW", "for _, e in ipairs(log) do if e then return end end" },
    ["a new sort"] = { ADD .. "--NEW", "--NEW", "table.sort(log, by_size)" },
    ["a named comparison"] = { ADD .. "table.sort(log, by_size)", "a.n < b.n", "a.n > b.n" },
    ["one in the call"] = { ADD .. "table.sort(log, function(p, q) return p.n < q.n end)", "p.n <", "p.n >" },
    ["the end that it grows at"] = { "table.insert(log, by_size)", "insert(log, ", "insert(log, 1, " },
  } do
    it("is named after an edit of " .. title, function()
      assert.matches("has left l%a+ ", playing(case[1]):edit(case[2], case[3])[1])
    end)
  end

  it("is named under a cap that is a constant", function()
    local game = playing("local MOST <const> = 7 " .. ADD .. "if #log > MOST then table.remove(log, 1) end")
    assert.same({}, game:edit("= 7", "= 5"))
    assert.matches("at the old length", game:edit("= 5", "= 2")[1])
  end)

  it("stays named after a call that leaves it too long, but not after one that sorts it", function()
    local game = playing(ADD .. "if #log > CAP then table.remove(log, 1) end --NEW")
    assert.equal(2, #game:edit("CAP = 6", "CAP = 2", "--NEW", "table.sort(log, by_size)"))
    game:ask "note(5)"
    assert.equal(1, #game:kept())
  end)
end)

describe("a number that play keeps within a bound", function()
  for _, rule in ipairs {
    "hero.hp = math.min(hero.hp + 9, MAX)", "u.hp = math.max(0, math.min(MAX, u.hp + 9))",
    "u.hp = u.hp + 9 if u.hp > MAX then u.hp = MAX end",
  } do
    it("is named while it is beyond the new one: " .. rule, function()
      local game = reloading(([[local MAX = 20 hero = { hp = 0 }
        local function heal(u) %s end function play() heal(hero) heal(hero) end]]):format(rule))
      assert.same({}, game:edit("MAX = 20", "MAX = 19"))
      assert.matches("^MAX .*hp beyond the new bound", game:edit("MAX = 19", "MAX = 5")[1])
      game:ask "hero.hp = 5"
      assert.same({}, game:kept())
    end)
  end
end)

describe("history is not named:", function()
  it("the cell that was clicked", function()
    local game = reloading(BOX .. [[local TILE, units = 48, { [2] = { c = 2 } }
      local function mark(u) if u then for c = u.c, u.c + 2 do box(c * TILE, 1) end end end
      function g.pointerListener(x) local c = math.floor(x / TILE) + 1 mark(units[c]) end
      function play() g.pointerListener(70) end]])
    assert.same({}, game:edit("48", "52"))
    assert.equal("104.0", game:ask "g.figuras[1].transform.x")
  end)

  local SEARCH = [[local units, log = { { c = 1, hp = 9 }, { c = 2, hp = 9 } }, {}
    local function unit_at(c) for _, u in ipairs(units) do if u.c == c then return u end end end
    function play() USE end]]

  it("the item that a search gave to a move of the game, unlike one that is only shown", function()
    local hit = "local u = unit_at(1) u.hp = u.hp - 1 table.insert(log, u.c)"
    local edit = { "{ c = 2,", "{ c = 3, hp = 9 }, { c = 2," }
    assert.same({}, reloading((SEARCH:gsub("USE", hit))):edit(table.unpack(edit)))
    local show = 'pcall(add, "texto", { texto = (unit_at(3) or {}).hp }) table.insert(log, unit_at(3) and 1 or 0)'
    assert.truthy(reloading((SEARCH:gsub("USE", show))):edit(table.unpack(edit))[1])
  end)

  it("what was drawn from a weighted list", function()
    local game = reloading [[local FISH = { { chance = 50 }, { chance = 15 } }
      local function roll()
        local left = math.random() * 65
        for _, kind in ipairs(FISH) do
          left = left - kind.chance
          if left <= 0 then return { kind = kind } end
        end
      end
      function play() bag = { roll(), roll() } end]]
    assert.same({}, game:edit("{ chance = 15 }", "{ chance = 25 }, { chance = 15 }"))
  end)

  it("the place in a list that a past scene had, unless a table still goes by it", function()
    local source = [[local SONGS, best = { { "a" }, { "b" } }, {}
      g.Escena("menu", function() end)
      g.Escena("song", function(index) title, plays = SONGS[index][1], 1 --BEST
        g.Despues(0, function() g.CambiarEscena("menu") end)
      end)
      function play() g.CambiarEscena("song", 2) end]]
    local edit = { '{ "b" }', '{ "c" }, { "b" }' }
    assert.same({}, reloading(source):steps(9):edit(table.unpack(edit)))
    local scored = reloading((source:gsub("%-%-BEST", "best[index] = 1"))):steps(9)
    assert.matches("has its place in it", scored:edit(table.unpack(edit))[1])
  end)
end)

describe("a hidden figure whose size cannot be worked out again", function()
  local function farm()
    return reloading [[local CROP, plots = { days = 4 }, { add("circulo", {}), add("circulo", {}) }
      local function paint(plot)
        plot.transform.visible = plot.crop ~= nil
        if plot.crop then plot.transform.radio = 40 / plot.crop.days end
      end
      function play()
        for _, plot in ipairs(plots) do plot.crop = CROP paint(plot) end
        plots[1].crop = nil
        paint(plots[1])
      end]]
  end

  for from, to in pairs { ["days = 4"] = "days = 2", ["40"] = "80" } do
    it("lets the others follow " .. to .. ", and is named", function()
      local game = farm()
      assert.matches("F10$", game:edit(from, to)[1])
      assert.equal("20.0", game:ask "plots[2].transform.radio")
    end)
  end

  it("keeps the edit back if it was made unseen, as a zone is", function()
    local game = reloading [[local REACH, seen = 10, add("circulo", {})
      local zone = add("circulo", { visible = false })
      function play() seen.transform.radio = REACH zone.transform.radio = zone.transform.radio + REACH end]]
    assert.matches("left behind", game:edit("10", "20")[1])
  end)
end)

it("a hidden figure's look is named only once it shows", function()
  local game = reloading [[local WORD, unit = "HP ", { hp = 3 }
    tip = add("texto", {})
    function play() tip.transform.texto = WORD .. unit.hp unit.hp, tip.transform.visible = 2, false end]]
  assert.same({}, game:edit("HP", "Life"))
  game:ask "tip.transform.visible = true"
  assert.matches("F10$", game:steps(1):kept()[1])
end)

it("a first place is not named once a tween from there has followed", function()
  local game = reloading(BOX .. [[local LEFT = 20
    local function place(column) return LEFT + column * 40 end
    function play() gem = box(place(0), 5) g.Interpolar(gem.transform, 0.1, { x = place(2) }) end]]):steps(30)
  assert.same({ {}, "140.0" }, { game:edit("20", "60"), game:ask "gem.transform.x" })
end)

describe("a new branch that returns is named at its first line, for what its function has made", function()
  local SOURCE = BOX .. [[local function build(sign)
      --BEFORE
      box(1, 5)
      --AFTER
    end
    function play() build("~") build("#") end]]
  for place, line in pairs { ["--BEFORE"] = 3, ["--AFTER"] = 5 } do
    it(place, function()
      local notices = reloading(SOURCE):edit(place, 'if sign == "~" then\nreturn box(2, 9) end')
      assert.matches(("^build %%(main.lua:%d%%): what it made before"):format(line), notices[1])
    end)
  end
end)

it("an edited call whose result is returned is named for its effects", function()
  local game = reloading [[local gold = 0
    local function pay(sum) gold = gold + sum end
    local function welcome() return pay(10) end
    function play() welcome() end]]
  assert.matches("^welcome .*it ran before the edit", game:edit("10", "50")[1])
end)

it("a function that moves to another file is named once, for all that it has set", function()
  local paint = 'function paint(t) t.relleno = "red"\nt.anchura = 9 end'
  local game = reloading { ["view.lua"] = paint,
    ["main.lua"] = BOX .. paint .. " local a, b = box(0, 1), box(9, 1) function play() paint(a.transform)\n"
      .. "paint(b.transform) end" }
  local notices = game:edit(paint, 'require "view"')
  assert.equal(1, #notices)
  assert.matches("^paint .*moves or deletes it", notices[1])
end)
