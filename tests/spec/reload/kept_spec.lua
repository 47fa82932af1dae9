-- What a reload keeps back from a game in play, what it says of that, and what it still applies.
local reloading = require "tests.support.reloading"

local DECK = [[
local CARDS = {
  { name = "strike", copies = 3, power = 6 },
  { name = "heal", copies = 2, power = 4 },
}
local SPEED, deck, hand = 1, {}, {}
local function deal()
  for _, card in ipairs(CARDS) do
    for _ = 1, card.copies do deck[#deck + 1] = card end
  end
end
deal()
function play() hand[1] = table.remove(deck) end
function sizes() return #CARDS, #deck, #hand end]]
local POISON = { '  { name = "heal"', '  { name = "poison", copies = 2, power = 1 },\n  { name = "heal"' }

local DUNGEON = [[
local ROOMS, grid, hero = 6, {}, { x = 1, y = 1 }
for y = 1, 20 do grid[y] = {} for x = 1, 20 do grid[y][x] = "#" end end
for _ = 1, ROOMS do
  local x, y = math.random(18), math.random(18)
  for cell = 0, 8 do grid[y + cell // 3][x + cell % 3] = "." end
end
function floor() local n = 0 for _, row in ipairs(grid) do n = n + #table.concat(row):gsub("#", "") end return n end
function play() PLAY end]]

describe("a change that would reshape what play has changed", function()
  it("is kept whole, with its name, its line and its key", function()
    local game = reloading(DECK)
    assert.same({ "deck (main.lua:3): play has changed it, and its items cannot be told apart; F9" },
      game:edit(table.unpack(POISON)))
    assert.equal("2 4 1", game:ask "sizes()")
  end)

  it("holds up no other change of that save, or of later ones", function()
    local game = reloading(DECK)
    assert.equal(1, #game:edit(POISON[1], POISON[2], "= 1, {}", "= 5, {}"))
    assert.equal("5 2", game:ask "SPEED, #CARDS")
    assert.equal(1, #game:edit("power = 4", "power = 40", "#hand end", "#hand, 'new' end"))
    assert.equal("40 2 4 1 new", game:ask "hand[1].power, sizes()")
  end)

  it("is no longer named once it is undone", function()
    local game = reloading(DECK)
    game:edit(table.unpack(POISON))
    assert.same({}, game:edit(POISON[2], POISON[1]))
  end)

  it("leaves errors on the lines of the saved file", function()
    local game = reloading(DECK)
    game:edit(POISON[1], POISON[2], "return #CARDS", "return nothing.x")
    assert.error_matches(function() game:ask "sizes()" end, "main.lua:14: ")
  end)

  it("still serves the next call of the function that it is in", function()
    local game = reloading(DECK)
    assert.matches("^deck %(main.lua:8%)", game:edit("1, card.copies", "0, card.copies")[1])
    assert.equal("4 11", game:ask "#deck, deal() or #deck")
  end)

  it("takes along the code that needs it", function()
    local game = reloading(DECK)
    game:edit("deck[#deck + 1] = card", "deck[#deck + 1] = { kind = card } deck[#deck + 1] = { kind = card }",
      "#hand end", "hand[1].kind.name end")
    assert.equal("2 4 1", game:ask "sizes()")
  end)

  it("is applied where play has not touched the structure", function()
    local game = reloading((DECK:gsub("function play", "function idle")))
    assert.same({ {}, "3 7 0" }, { game:edit(table.unpack(POISON)), game:ask "sizes()" })
  end)

  it("keeps a count with its list", function()
    local game = reloading 'local bag = { "a", "b" }\nlocal count = 2\nfunction play() bag[3], count = "c", 3 end'
    assert.equal(2, #game:edit('"b"', '"b", "z"', "= 2", "= 3"))
    assert.equal("3 3", game:ask "#bag, count")
  end)

  it("is kept back from a data file too", function()
    local game = reloading { ["items.txt"] = "a a b", ["main.lua"] = [[
      local SPEED, items = 1, {}
      for word in g.LeerArchivo("items.txt"):gmatch("%a") do items[#items + 1] = word end
      function play() table.remove(items, 1) end]] }
    assert.matches("^items %(items.txt:1%)", game:edit("items.txt", "b", "a b")[1])
    assert.equal(1, #game:edit("= 1,", "= 2,"))
    assert.equal("2 ab", game:ask "SPEED, table.concat(items)")
  end)
end)

describe("a generated grid", function()
  for play, is_kept in pairs { ["grid[1][1] = '.'"] = true, ["hero.x = 2"] = true, [""] = false } do
    it((is_kept and "stays after `%s`" or "is generated anew before play%s"):format(play), function()
      local game = reloading((DUNGEON:gsub("PLAY", play)))
      local floor, kept = game:ask "floor()", game:edit("= 6,", "= 2,")
      assert.same({ is_kept, is_kept, is_kept and "6" or "2" },
        { kept[1] ~= nil, floor == game:ask "floor()", game:ask "ROOMS" })
    end)
  end

  it("is not one that is written out, which is merged cell by cell", function()
    local game = reloading [[
      local grid = {}
      for y, row in ipairs{ "####", "#c.#", "####" } do grid[y] = { row:byte(1, -1) } end
      function play() grid[2][2] = 46 end]]
    assert.same({ {}, "#.c#" }, { game:edit("#c.#", "#cc#"), game:ask "string.char(table.unpack(grid[2]))" })
  end)
end)

describe("a value that play and the edit have both changed", function()
  it("takes the edit if that is written out, and the old value is reported", function()
    local game = reloading "local lives = 3\nfunction play() lives = 1 end"
    assert.same({ {}, "9", { "lives was 1" } }, { game:edit("= 3", "= 9"), game:ask "lives", game.overwritten })
  end)

  for case, source in pairs {
    ["is worked out"] = "local x, SIZE = 0, 20\nlocal y = SIZE // 2\nfunction play() y = 7 end",
    ["stands beside another that play has changed"] = "local x, y = 0, 20\nfunction play() x, y = 1, 7 end",
  } do
    it("stays, and is named, if it " .. case, function()
      local game = reloading(source)
      assert.matches("^y %(main.lua:1%): play has changed it; F9", game:edit("20", "30")[1])
      assert.equal("7", game:ask "y")
    end)
  end

  it("stays in a figure, and is named only if no other figure shows the edit", function()
    local game = reloading [[
      local list = {}
      for i = 1, 2 do list[i] = add("circulo", { y = 5, relleno = "red" }) end
      function play() list[1].transform.relleno, list[1].transform.y, list[2].transform.y = "white", 8, 9 end]]
    assert.same({}, game:edit('"red"', '"blue"'))
    assert.same({ "list[1].transform.y (main.lua:2): play has changed it; F9" }, game:edit("y = 5", "y = 6"))
    assert.equal("white blue 8.0", game:ask "list[1].transform.relleno, list[2].transform.relleno, list[1].transform.y")
    assert.same({}, game:edit("y = 6", "y = 5"))
  end)
end)

describe("what play has made of a variable goes with it when it is", function()
  local SOURCE = [[
    local gold = 10
    local hero = { name = "Ana", bag = { "rope" } }
    local pets = {}
    function play() gold, hero.name, hero.bag[2], pets[1] = gold + 25, "Eva", "gem", { name = "Rex" } end
    function look() return gold, hero.name, #hero.bag, pets[1].name end]]
  for way, edit in pairs {
    renamed = { "gold", "coins" },
    ["renamed as a field"] = { "name", "title" },
    ["moved into a table"] = { "local gold = 10\n", "", "gold", "hero.gold", "{ name = \"Ana\"",
      "{ gold = 10, name = \"Ana\"" },
    ["made a global"] = { "local gold", "gold" },
    ["a table that moves"] = { ', bag = { "rope" } }', ' }\nlocal bag = { "rope" }', "hero.bag", "bag" },
  } do
    it(way, function()
      local game = reloading(SOURCE)
      game:edit(table.unpack(edit))
      assert.equal("35 Eva 2 Rex", game:ask "look()")
    end)
  end

  it("moved from a scene's builder to the top level", function()
    local game = reloading [[
      g.Escena("a", function()
        local score = 0
        function look() return score end
        function play() score = 70 end
      end)
      g.CambiarEscena("a")]]
    game:edit("local score = 0", "", 'g.Escena("a"', 'local score = 0 function peek() return score end g.Escena("a"')
    assert.equal("70 70", game:ask "look(), peek()")
  end)

  it("and is otherwise kept, with the code that uses it", function()
    local game = reloading(SOURCE)
    local kept = game:edit("local gold = 10", "local purse = { coins = 10 }", "gold", "purse.coins")
    assert.matches("^gold %(main.lua:1%): .* would be lost; F9", kept[1])
    assert.equal("35 Eva 2 Rex", game:ask "look()")
  end)
end)

describe("an edit is named", function()
  for case, row in pairs {
    ["of a tween that has ended"] = { "g.Interpolar({ y = 0 }, 0, { y = 60 })", "60", "90", "has already ended" },
    ["of a figure that play has removed"] = {
      'add("texto", { texto = "Hi" }) function play() g.figuras = {} end', "Hi", "Ho",
      "^g.figuras%[1%].transform.texto .*removed" },
    ["of a function that has run once"] = { "local lives function play() lives = 3 lives = lives - 1 end",
      "3", "5",
      "^play .*has not run since" },
    ["of a coroutine that has passed it"] = {
      "local n g.Rutina(function()\nn = 1\nwhile true do g.Esperar(1) end end)", "n = 1", "n = 2", "past the edit" },
    ["of a coroutine's steps"] = {
      "local n = 0 g.Rutina(function() while true do g.Esperar(1) end end)", "do g.", "do n = n + 1 g.",
        "in the old code" },
  } do
    it("that is " .. case, function()
      local kept = reloading(row[1]):edit(row[2], row[3])
      assert.equal(1, #kept)
      assert.matches(row[4], kept[1])
    end)
  end

  it("of a file that play has read, until it is read again", function()
    local game = reloading { ["a.txt"] = "1", ["main.lua"] = 'function play() level = g.LeerArchivo("a.txt") end' }
    assert.matches("^a.txt %(a.txt:1%): the game read it in play", game:edit("a.txt", "1", "2")[1])
    game:ask "play()"
    assert.same({}, game:kept())
  end)
end)

describe("nothing is named", function()
  it("for an edit of what runs in every step, though that also spawns", function()
    local game = reloading [[
      local hero = { x = 0 }
      function g.updateListener()
        hero.x = hero.x + 1
        if g.contador < 3 then add("circulo", { x = hero.x }) end
        hero.trail = { x = hero.x, length = 4 }
      end]]
    assert.same({}, game:edit("+ 1", "+ 2", "< 3", "< 2", "= 4", "= 5"))
  end)

  it("for a renaming, in a function that has run once and made something", function()
    local game = reloading 'local list = {} function play() list[1] = add("circulo", {}) end'
    assert.same({}, game:edit("list", "balls"))
  end)

  it("for a constant in a loop that a coroutine is waiting in, which it takes", function()
    local game = reloading 'g.Rutina(function() while true do word = "old" g.Esperar() end end)'
    assert.same({ {}, "new" }, { game:edit("old", "new"), game:ask "word" })
  end)
end)

it("a script that is shown a scope by the debug library can call it", function()
  local game = reloading [[
    local marker = 1
    local function look_for_scope()
      for index = 1, 30 do
        local _, value = debug.getlocal(3, index)
        if type(value) == "function" and debug.getupvalue(value, 1) == "marker" then FOUND = value end
      end
    end
    function arm() debug.sethook(function() look_for_scope() end, "c") end]]
  game:ask "arm()"
  game:edit("marker = 1", "marker = 2")
  assert.equal("nil true", game:ask "debug.sethook(), pcall(FOUND)")
end)

describe("rebuilding the scene", function()
  local SCENE = [[
    local SIZE, gold, rolls = 3, 0, {}
    g.Escena("title", function() gold = 7 end)
    g.Escena("level", function(x)
      local deck = {}
      for i = 1, SIZE do deck[i] = 0 end
      rolls[#rolls + 1] = math.random(1 << 30)
      add("circulo", { x = x })
      g.Cada(0, function() gold = gold + 1 end)
      function take() table.remove(deck) add("circulo", {}) return #deck end
    end)
    g.CambiarEscena("title")
    function play() math.random() g.CambiarEscena("level", 40) end]]

  it("applies what was kept, from the state and the random numbers that the scene began with", function()
    local game = reloading(SCENE):steps(9)
    local roll = game:ask "rolls[1]"
    game:ask "take()"
    assert.matches("^deck .*; F9", game:edit("= 3,", "= 8,")[1])
    assert.same({}, game:rebuild_scene())
    assert.equal("8 7 1 " .. roll .. " 1 40.0",
      game:ask "#deck, gold, #rolls, rolls[1], #g.figuras, g.figuras[1].transform.x")
    assert.equal("9", game:steps(2):ask "gold")
  end)

  it("mends a builder that failed half way, as a save does", function()
    local game = reloading((SCENE:gsub("function play", "function start"):gsub("g.Cada", "oops() g.Cada")))
    assert.error_matches(function() game:ask "start()" end, "oops")
    game:edit("oops()", "")
    assert.equal("2 2", game:ask "take(), #g.figuras")
  end)
end)

it("a scene in which a field has been renamed takes the next edit", function()
  local game = reloading [[local function new_gem() return { kind = 1, figure = add("circulo", { radio = 20 }) } end
    g.Escena("a", function() gem = new_gem() end)
    g.CambiarEscena("a")]]
  game:edit("kind", "colour")
  assert.same({ {}, "1 30.0" }, { game:edit("20", "30"), game:ask "gem.colour, gem.figure.transform.radio" })
end)

describe("a renamed field", function()
  for place, builder in pairs { ["uses"] = "gem.seen = true", ["does not use"] = "" } do
    it("is not renamed again by later saves or F9, in a scene that " .. place .. " it", function()
      local game = reloading(([[gem = { kind = 1 }
        g.Escena("a", function() %s add("circulo", { radio = 20 }) end)
        g.CambiarEscena("a")]]):format(builder))
      game:edit("kind", "colour")
      game:edit("colour = 1", "colour = 1, kind = 7")
      assert.same({ {}, "1 7" }, { game:edit("20", "30"), game:ask "gem.colour, gem.kind" })
      assert.same({ {}, "1 7" }, { game:rebuild_scene(), game:ask "gem.colour, gem.kind" })
    end)
  end

  for place, source in pairs {
    ["a parameter"] = "local function earn(gold) purse.gold = gold end",
    ["a top-level local"] = "local gold = 0 local function earn(sum) gold = sum purse.gold = gold end",
  } do
    it("keeps what play has put in it, though " .. place .. " still has the old name", function()
      local game = reloading("purse = {} " .. source .. " function play() earn(5) end")
      assert.same({ {}, "5 nil" }, { game:edit(".gold", ".coins"), game:ask "purse.coins, purse.gold" })
    end)
  end

  it("is renamed along with a local of its name", function()
    local game = reloading "purse = { gold = 0 } local gold = 0 function play() gold = 4 purse.gold = 5 end"
    assert.same({ {}, "4 5" }, { game:edit("gold", "coins"), game:ask "coins, purse.coins" })
  end)
end)

describe("a rename of a local that is assigned again leaves alone", function()
  it("a key that is spelt alike", function()
    local game = reloading { ["items.txt"] = "gold", ["main.lua"] = [[local stock, item = {}, g.LeerArchivo "items.txt"
      local function price(n) local gold = n gold = gold * 2 return gold end
      function play() stock[item] = 5 end]] }
    assert.same({ {}, "5" }, { game:edit("gold", "cost"), game:ask "stock[item]" })
  end)

  it("a global of Lua's", function()
    local game = reloading 'local function spawn(type) type = type or "bat" return type end'
    assert.same({ {}, "number" }, { game:edit("type", "kind"), game:ask "type(1)" })
  end)
end)

describe("what play has put in a renamed field is not lost", function()
  for way, case in pairs {
    ["if its namesake gets another name"] = { [[hero, car = { speed = 1 }, { speed = 10 }
      function play() hero.speed, car.speed = 2, 20 end function look() return hero.speed, car.speed end]],
      { "{ speed = 1 }", "{ pace = 1 }", "hero.speed", "hero.pace", "speed", "mph" }, true, "2 20" },
    ["if a local of its name gets another name"] = { [[purse = { gold = 0 } local gold = 0
      function play() gold = 4 purse.gold = 5 end function look() return gold, purse.gold end]],
      { "{ gold", "{ coins", ".gold", ".coins", "gold", "bank" }, false, "4 5" },
    ["if a text spells its old name"] = { [[add("circulo", { relleno = "gold" })
      local function new(n) return { gold = n } end
      function play() chest = new(3) chest.gold = 2 end function look() return chest.gold end]],
      { "{ gold", "{ coins", ".gold", ".coins" }, true, "2" },
    ["if a parameter of its name is assigned"] = { [[local function new(dy) return { dy = dy } end
      local function halve(dx, dy) dx, dy = dx / 2, dy / 2 return dx, dy end
      function play() ball = new(3) ball.dy = 2 end function look() return ball.dy end]],
      { "{ dy", "{ fall", ".dy", ".fall" }, false, "2" },
  } do
    it(way, function()
      local game = reloading(case[1])
      assert.same({ case[3], case[4] }, { #game:edit(table.unpack(case[2])) > 0, game:ask "look()" })
    end)
  end
end)

describe("a notice lasts until its edit is undone, through a rename of", function()
  local MOVES = "local MAX = 30 local moves = MAX function play() moves = moves - 3 end "
  for way, case in pairs {
    ["its variable"] = { MOVES, "moves", "turns" },
    ["a namesake"] = { MOVES .. "function f() local moves = 1 return moves end",
      "moves = 1 return moves", "n = 1 return n" },
    ["its field"] = { "local MAX = 30 local state = { moves = MAX } function play() state.moves = state.moves - 3 end",
      "moves", "turns" },
    ["its figure"] = { 'local ball = add("circulo", { x = 30 }) function play() ball.transform.x = 33 end',
      "ball", "puck" },
  } do
    it(way, function()
      local game = reloading(case[1])
      assert.same({ 1, 1, 0 }, { #game:edit("30", "40"), #game:edit(case[2], case[3]), #game:edit("40", "30") })
    end)
  end
end)

describe("a rename of a field", function()
  it("leaves alone Lua's global of that name", function()
    local game = reloading "a = { type = 1 } function play() a.type = a.type + 5 end"
    assert.same({ {}, "6 number nil" }, { game:edit("type", "kind"), game:ask "a.kind, type(1), kind" })
  end)

  for maker, start in pairs { play = "function play() slide() end", ["the top level"] = "slide()" } do
    it("takes along a tween that " .. maker .. " has started", function()
      local game = reloading("a = { lift = 0 } local function slide() g.Interpolar(a, 1, { lift = 9 }) end " .. start)
      assert.same({}, game:steps(9):edit("lift", "rise"))
      assert.equal("true nil", game:steps(90):ask "a.rise == 9, a.lift")
    end)
  end

  it("is kept back if a table has the new name too", function()
    local game = reloading { ["cure.lua"] = "return function(unit) unit.health = 77 end",
      ["main.lua"] = 'local cure = require "cure" a = { hp = 1 } function play() a.hp = a.hp + 5 cure(a) end' }
    assert.matches("^health .*two fields of one table", game:edit("hp", "health")[1])
    assert.equal("6 77", game:ask "a.hp, a.health")
  end)
end)
