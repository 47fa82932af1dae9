-- Edits that are easy to get half right. Each must show whole, or be kept whole and named.
local reloading = require "tests.support.reloading"

-- `steps` are edits, or "F9". `applied` and `held` are what the game's look() may then give.
local function case(name, source, steps, applied, held)
  it("a reload makes no mix of " .. name, function()
    local game, kept = reloading(source):steps(3), nil
    for _, step in ipairs(steps) do
      kept = step == "F9" and game:rebuild_scene() or game:edit(table.unpack(step))
    end
    local seen = game:ask "look()"
    assert(seen == applied or seen == held and kept[1], ("it shows %s, and kept %s"):format(seen, kept[1]))
  end)
end

case("list made in play", [[
local bag
function play() bag = { "sword", "shield" } bag[1], bag[2] = bag[2], bag[1] end
function look() return table.concat(bag, ",") end]],
  { { '{ "sword"', '{ "potion", "sword"' } }, nil, "shield,sword")

case("bracketed key", [[
local e
function play() e = { hp = 1 } end
function look() return e["max-hp"], e[1] end]],
  { { "hp = 1", 'hp = 1, ["max-hp"] = 5' } }, "5 nil", "nil nil")

case("new field from a variable that play changes", [[
local es, n = {}, 0
local function spawn() n = n + 1 es[n] = { hp = 1 } end
function play() spawn() spawn() spawn() end
function look() return es[1].id, es[2].id, es[3].id end]],
  { { "hp = 1", "hp = 1, id = n" } }, "1 2 3", "nil nil nil")

case("changes applied one after another", [[
local function build()
  local t = { "x", "x" }
  return t
end
local deck, hand = build(), {}
function play() hand[1] = table.remove(deck) end
function look() return #deck, #hand end]],
  { { "  return t\n", "  t[3] = 'x'\n  if t then return t end\n" } }, "2 1", "1 1")

case("a statement rewritten", [[
local hand = {}
deck = { "x", "x" }
function play() hand[1] = table.remove(deck) end
function look() return #deck, #hand end]],
  { { 'deck = { "x", "x" }', 'for i = 1, 3 do deck = deck or {} deck[i] = "x" end' } }, "2 1", "1 1")

case("shadowing local", [[
local speed = 1
local function make()
 return function() return speed end end
local f = make()
function look() return f(), speed end]],
  { { "make()\n return", "make() local speed = 9\n return" } }, "9 1")

case("file run twice, locals",
  { ["e.lua"] = "local hp = ...\nreturn { name = function() return 'e' end }", ["main.lua"] = [[
local a, b = loadfile("e.lua")(10), loadfile("e.lua")(20)
function look() return a.name(), b.name() end]] },
  { { "e.lua", "'e'", "'e' .. hp" } }, "e10 e20", "e e")

case("file run twice, environments", { ["e.lua"] = "function name() return 'e' end", ["main.lua"] = [[
local a, b = { hp = 10 }, { hp = 20 }
function play() loadfile("e.lua", "t", a)() loadfile("e.lua", "t", b)() end
function look() return a.name(), b.name() end]] },
  { { "e.lua", "'e'", "'e' .. hp" } }, "e10 e20", "e e")

case("two chunks under one name", { ["d.txt"] = "return 1\nreturn 2\n", ["main.lua"] = [[
local fs = {}
for line in g.LeerArchivo("d.txt"):gmatch("[^\n]+") do fs[#fs + 1] = load(line, "d.txt") end
function look() return fs[1](), fs[2]() end]] },
  { { "d.txt", "1", "5" } }, "5 2", "1 2")

case("parallel lists", [[
local names = { "rat", "bat", "orc" }
local hp = { 5, 5, 9 }
function play() hp[3] = 1 end
function look() return #names, #hp end]],
  { { '{ "rat"', '{ "imp", "rat"', "{ 5", "{ 2, 5" } }, "4 4", "3 3")

case("flat grid", [[
local W, H, grid = 10, 10, {}
for i = 1, W * H do grid[i] = 0 end
function play() grid[2 * W + 4] = 1 end
function look() for i = 1, W * H do if grid[i] == 1 then return (i - 1) % W + 1, (i - 1) // W + 1 end end end]],
  { { "= 10, 10", "= 12, 10" } }, "4 3")

case("index into a list", [[
local weapons, current = { "sword", "bow", "axe" }, 1
function play() current = 3 end
function look() return weapons[current]:upper() end]],
  { { ', "bow"', "" } }, "AXE")

case("entity ids", [[
local pos, n = {}, 100
local function entity(x) n = n + 1 pos[n] = { x = x } return n end
local player = entity(1)
local rat = entity(2)
function play() pos[rat].x = 50 end
function look() return pos[player].x, pos[rat].x end]],
  { { "local player", "entity(9)\nlocal player" } }, "1 50")

case("self.field", [[
local E, e = {}, nil
E.__index = E
function E.new(x) local self = setmetatable({}, E) self.x = x return self end
function E:speed() return self.x end
function play() e = E.new(1) end
function look() return e:speed() end]],
  { { "self.x = x", "self.x = x self.boost = 2", "return self.x", "return self.x + self.boost" } }, "3", "1")

case("new field whose name the file has", [[
local player, b = { vy = 0 }, nil
local function shoot(a) b = { vx = a } end
function play() shoot(1) end
function look() return b.vx end]],
  { { "vx = a", "vx = a, vy = a * 2", "return b.vx", "return b.vx + b.vy" } }, "3", "1")

case("new variable", [[
local lives
function play() lives = 3 end
function look() return lives end]],
  { { "local lives", "local lives, ammo", "lives = 3", "lives = 3 ammo = 5", "return lives", "return lives + ammo" } },
    "8", "3")

case("constant read in play", [[
local W, grid = 10, {}
function play() for x = 1, W do grid[x] = 0 end end
function look() local n = 0 for x = 1, W do n = n + grid[x] + 1 end return n end]],
  { { "= 10", "= 12" } }, "12", "10")

case("constant reaches a figure through a local", [[
local R, f = 1, nil
function play() local r = R f = add("circulo", { radio = r }) end
function look() return f.transform.radio end]],
  { { "= 1,", "= 2," } }, "2.0", "1.0")

case("const in a coroutine", [[
local SPEED <const> = 1
local co = coroutine.wrap(function() while true do coroutine.yield(SPEED) end end)
function play() co() end
function look() return co() end]],
  { { "= 1", "= 2.5" } }, "2.5", "1")

case("rename, then F9", [[
local hero
g.Escena("title", function() end)
g.Escena("level", function() end)
g.CambiarEscena("title")
function play() hero = { hp = 3 } g.CambiarEscena("level") end
function look() return hero.hp end]],
  { { "hp", "health" }, "F9" }, "3")

case("F9 drops an F10 notice", [[
local hero = { x = 1, y = 1 }
g.Escena("title", function() end)
g.Escena("level", function() end)
g.CambiarEscena("title")
function play() hero.x, hero.y = 5, 5 g.CambiarEscena("level") end
function look() return hero.x end]],
  { { "x = 1", "x = 2" }, "F9" }, "2", "5")

case("changes with one key", [[
local C, deck = { cards = 3, speed = 3 }, {}
for i = 1, C.cards do deck[i] = "x" end
function play() table.remove(deck) end
function look() return #deck, C.speed end]],
  { { "cards = 3", "cards = 4" }, { "cards = 4", "cards = 3", "speed = 3", "speed = 4" } }, "2 4")

local many = "local deck = { 'x', 'x' }\nfunction play() table.remove(deck) end\nfunction look() return C1 end\n"
for i = 1, 30 do many = many .. ("C%d = %d\n"):format(i, 100 + i) end

case("bystanders stay kept", many, { { "= 1", "= 2", "'x' }", "'x', 'x' }" }, { "'x', 'x', 'x'", "'x', 'x'" } }, "201")

case("a table that is not random", [[
local LUT = {}
for i = 1, 64 do LUT[i] = i * 2 end
local hero = { x = math.random(9), y = 0 }
function play() hero.y = 1 end
function look() return LUT[2] end]],
  { { "i * 2", "i * 3" } }, "6")

case("an item that play has only appended to", [[
local log = { "Welcome" }
function play() log[2], log[3] = "hit", "hit" end
function look() return table.concat(log, " ") end]],
  { { "Welcome", "Hello" } }, "Hello hit hit")

case("a colour that play has looked up in a list", [[
local COLORS = { "red", "gold" }
function play() gem = add("circulo", { relleno = COLORS[math.random(1)] }) end
function look() return gem.transform.relleno end]],
  { { "red", "tomato" } }, "tomato")

case("a colour that play has painted from a definition", [[
local crops, plant = { turnip = { color = "white" } }, add("circulo", {})
function play() plant.transform.relleno = crops.turnip.color end
function look() return plant.transform.relleno end]],
  { { "white", "plum" } }, "plum")

case("a circle that becomes a box", [[
function play() gem = add("circulo", { radio = 23 }) end
function look() return gem.transform.anchura, gem.transform.radio end]],
  { { "radio = 23", "anchura = 40, altura = 40" } }, "40.0 0.0")

case("a board that play has rearranged, and its spacing", [[
local SIZE, board = 48, { {}, {} }
for c = 1, 2 do board[c][1] = add("circulo", { x = c * SIZE }) end
function play() board[1][1].transform.x = 96 end
function look() return board[1][1].transform.x, board[2][1].transform.x end]],
  { { "48", "52" } }, nil, "96.0 96.0")

case("a builder's function that gains a builder's local", [[
g.Escena("a", function()
  function look() return 1 end
end)
g.CambiarEscena("a")]],
  { { "function look() return 1", "local extra = 2 function look() return extra" } }, "2")

case("a class's initializer that gains a field", [[
local Base = {}
Base.__index = Base
function Base:init() self.x = 1 end
local Enemy = setmetatable({}, Base)
Enemy.__index = Enemy
local function make(class) local instance = setmetatable({}, class) instance:init() return instance end
function play() e = make(Enemy) end
function look() return e.x end]],
  { { "self.x = 1", "self.x = 1 self.boost = 2", "return e.x", "return e.x + e.boost" } }, "3")

case("a secret that was drawn at random", [[
local WORDS, guessed = { "a", "b", "c", "d", "e" }, {}
local secret = WORDS[math.random(#WORDS)]
function play() guessed[secret] = true end
function look() return guessed[secret] end]],
  { { '"a", ', '"v", "w", "x", "y", "z", "a", ' } }, nil, "true")

case("a painted colour that the game also has elsewhere", [[
local crops, plant = { turnip = { color = "white" } }, add("circulo", {})
local label = add("circulo", { relleno = "white" })
function play() plant.transform.relleno = crops.turnip.color end
function look() return plant.transform.relleno, label.transform.relleno end]],
  { { 'color = "white"', 'color = "plum"' } }, "plum white", "white white")

case("a size that play has set from a constant", [[
local BIG, ball = 9, add("circulo", { radio = 2 })
function play() ball.transform.radio = BIG end
function look() return ball.transform.radio end]],
  { { "9", "12" } }, "12.0", "9.0")

case("a crowd that play has moved, recoloured and added to", [[
local crowd = {}
for i = 1, 2500 do crowd[i] = add("circulo", { x = i, relleno = "red" }) end
function play() crowd[7].transform.x = -1 g.QuitarFigura(crowd[2400]) end
function look() return crowd[7].transform.x, crowd[7].transform.relleno, #g.figuras, g.figuras[2500].tipo end]],
  { { '"red" }) end', '"blue" }) end add("grupo", {})' } }, "-1.0 blue 2500 grupo")

case("a level that play has loaded, and its rows", [[
local LEVELS = { "#.#", "#..#" }
local function load_level(n)
  g.figuras = {}
  for x in LEVELS[n]:gmatch("()#") do add("cuadrado", { x = x }) end
end
load_level(1)
function play() load_level(2) end
function look() return #g.figuras end]],
  { { "#..#", "##.#" } }, "3", "2")

case("a tile's size, after play has placed a figure by it", [[
local TILE = 40
local wall, hero = add("cuadrado", { x = 5 * TILE }), add("cuadrado", { x = 2 * TILE })
function play() hero.transform.x = 3 * TILE end
function look() return wall.transform.x, hero.transform.x end]],
  { { "40", "48" } }, "240.0 144.0", "200.0 120.0")

case("a board's origin, after play has built the board", [[
local ORIGIN, wall, hero = 60, nil, nil
local function square(x)
  return g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = g.Transform{ x = ORIGIN + x } })
end
function play() wall, hero = square(5), square(1) end
function move() hero.transform.x = ORIGIN + 2 end
g.Despues(0.03, function() move() end)
function look() move() return wall.transform.x, hero.transform.x end]],
  { { "60", "20" } }, "25.0 22.0", "65.0 62.0")

case("a constant by which figures are placed in every step", [[
local TILE, column = 40, 2
local wall, hero = add("cuadrado", { x = 5 * TILE }), add("cuadrado", { x = 2 * TILE })
function play() column = 3 end
function g.updateListener() hero.transform.x = column * TILE end
function look() return wall.transform.x, hero.transform.x end]],
  { { "40", "48" } }, "240.0 144.0")

case("a count that began as a constant", [[
local START = 30
local left, used = START, 0
function play() left, used = left - 2, used + 2 end
function look() return left + used end]],
  { { "30", "50" } }, "50", "30")

case("a colour that a statement has painted", [[
local peg = add("circulo", {})
local function light() peg.transform.relleno = "orange" end
function play() light() light() end
function look() return peg.transform.relleno end]],
  { { "orange", "lime" } }, "lime")

case("a bar that play has sized from a definition", [[
local definition = { hp = 30 }
local unit, bar = { hp = definition.hp, max = definition.hp }, add("cuadrado", { anchura = 120 })
function play() unit.hp = 15 bar.transform.anchura = 120 * unit.hp / unit.max end
function look() return unit.hp, unit.max, bar.transform.anchura end]],
  { { "30", "40" } }, "15 40 45.0", "15 40 60.0")

case("a cell's size, in a field named like its parameter", [[
local CELL = 20
local function box(x) return g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = g.Transform{ x = x * CELL } }) end
local head = box(1)
function play() head = box(2) end
function look() return head.transform.x end]],
  { { "20", "22" } }, "44.0", "40.0")

case("a definition that play has passed to a helper", [[
local KINDS = { { w = 40 }, { w = 50 } }
local function box(w) return g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = g.Transform{ anchura = w } }) end
local function spawn(kind) car = { kind = kind, figure = box(kind.w) } end
function play() spawn(KINDS[2]) end
function look() return car.figure.transform.anchura end]],
  { { "50", "64" } }, "64.0", "50.0")

case("a list of places that play has moved a figure to", [[
local LANES = { 220, 320 }
local car = add("cuadrado", { x = LANES[2] })
function play() car.transform.x = LANES[1] end
function look() return car.transform.x end]],
  { { "220", "230" } }, "230.0", "220.0")

case("a loop's count and its spacing", [[
local stripes = {}
for i = 1, 6 do stripes[i] = add("cuadrado", { y = (i - 1) * 80 }) end
function play() for _, stripe in ipairs(stripes) do stripe.transform.y = stripe.transform.y + 5 end end
function look() return #stripes, stripes[3].transform.y end]],
  { { "6", "8", "80", "60" } }, nil, "6 165.0")

case("a loop's count and its colour", [[
local clouds = {}
for i = 1, 5 do clouds[i] = add("circulo", { x = i, relleno = "gray" }) end
function play() for _, cloud in ipairs(clouds) do cloud.transform.x = cloud.transform.x + 9 end end
function look() return #clouds, clouds[1].transform.relleno, clouds[1].transform.x end]],
  { { "5", "7", "gray", "white" } }, "7 white 10.0")

describe("a count that play has changed stays, and is named, if the edit is of", function()
  for way, source in pairs {
    ["a constant that a builder copies"] = "local MOVES = 30 g.Escena('a', function() local moves = MOVES %s end)",
    ["a <const>"] = "local MOVES <const> = 30 local moves = MOVES %s g.Escena('a', function() end)",
    ["a setting of its name"] = "local R = { moves = 30 } g.Escena('a', function() local moves = R.moves %s end)",
    ["a result"] = "local function rules() return { moves = 30 } end local moves = rules().moves %s"
      .. " g.Escena('a', function() end)",
    ["an option"] = "local function begin(options) local moves = options.moves %s end"
      .. " g.Escena('a', function() begin { moves = 30 } end)",
  } do
    it(way, function()
      local game = reloading(source:format "function play() moves = moves - 3 end function left() return moves end"
        .. " g.CambiarEscena('a')")
      assert.matches("^moves .*play has changed it", game:edit("30", "40")[1])
      assert.equal("27", game:ask "left()")
    end)
  end
end)

describe("a played field stays, and is named, if it was copied from its namesake in", function()
  for way, source in pairs {
    ["a table of options"] = "local function new(o) return { moves = o.moves } end state = new { moves = 30 }",
    ["a figure's options"] = [[local function new(o) local f = add("circulo", {}) f.moves = o.moves return f end
      state = new { moves = 30 }]],
    ["a result"] = "local function rules() local o = {} o.moves = 30 return o end state = { moves = rules().moves }",
  } do
    it(way, function()
      local game = reloading(source .. " function play() state.moves = state.moves - 3 end")
      assert.same({ 1, "27" }, { #game:edit("30", "40"), game:ask "state.moves" })
    end)
  end
end)

it("a literal replaces a played field that only play's functions copy", function()
  local game = reloading [[state = { lives = 3 }
    function play() state.lives = state.lives - 1 end
    function record() return { lives = state.lives } end]]
  assert.same({ {}, "5" }, { game:edit("3", "5"), game:ask "state.lives" })
end)

describe("play's place in a list is kept when a line goes in above it, if the list is", function()
  local READS = {
    ["in a table of lists"] = "function current() return STORY[talk][line] end",
    ["read from an offset"] = "function current() return STORY[talk][line + 0] end",
    ["given to a local"] = "function current() local lines = STORY[talk] return lines[line] end",
    ["put in a field"] = "function begin() box.lines = STORY[talk] end function current() return box.lines[line] end",
    ["put in a new table"] = [[function begin() box = { said = STORY[talk] } end
      function current() return box.said[line] end]],
  }
  for name, read in pairs(READS) do
    it(name, function()
      local game = reloading([[local STORY = { intro = { { text = "one" }, { text = "two" } } }
        local talk, line, box = "intro", 1, {}
        function play() if begin then begin() end line = line + 1 current() end ]] .. read)
      local notices = game:edit('{ text = "one" },', '{ text = "one" }, { text = "new" },')
      assert.matches("play has its place in it as 'line'", notices[1])
      assert.equal("two", game:ask "current().text")
    end)
  end
end)

it("a hinged bar that cannot be moved is not resized either, and takes its new colour", function()
  local game = reloading [[mill = add("cuadrado", { x = 240, y = 195, anchura = 120, altura = 10, relleno = "red" },
      g.Rigido { gira = true })
    g.Union { tipo = "bisagra", a = mill, x = 300, y = 200, motor = 2, fuerza = 900000 }]]:steps(20)
  assert.matches("^mill", game:edit("240", "200", "120", "200", "red", "blue")[1])
  assert.equal("120.0 blue", game:ask "mill.transform.anchura, mill.transform.relleno")
  assert.same({}, game:edit("x = 200", "x = 240", "anchura = 200", "anchura = 120"))
end)

it("a list of kinds can move to a module while play has a table filled under their ids", function()
  local KINDS = '{ { id = "tea", base = 10 }, { id = "silk", base = 25 } }'
  local game = reloading("local GOODS = " .. KINDS .. [[ prices = {}
    function play() for _, good in ipairs(GOODS) do prices[good.id] = good.base + math.random(999) end end]])
  game.box:write("goods.lua", "return " .. KINDS)
  assert.same({}, game:edit(KINDS, 'require "goods"'))
end)

describe("a renamed field keeps its value in a table that", function()
  for name, make in pairs {
    ["was loaded"] = 'g.Guardar("slot", { purse = { gold = 90 } }) state = g.Cargar "slot" g.BorrarGuardado "slot"',
    ["a figure's copy has"] = 'local a = add("circulo", {}) a.purse = { gold = 90 } state = g.Copy(a)',
  } do
    it(name, function()
      local game = reloading(("function play() %s end function show() return state.purse.gold end"):format(make))
      assert.same({ {}, "90" }, { game:edit("gold", "coins"), game:ask "show()" })
    end)
  end
end)

it("a price that a random fraction went into is named, however well another fraction fits", function()
  local game = reloading [[local SWING = 0.1
    prices = {}
    local function roll() prices.salt = math.floor(4.5 + math.random() * SWING) end
    function play() roll() roll() end]]
  assert.equal(1, #game:edit("0.1", "0.9"))
end)

describe("a kind that play holds by its key", function()
  local KINDS = {
    ["an id"] = [[local LIST, KINDS = { { id = "house", makes = 1 }, { id = "mill", makes = 2 } }, {}
      for _, kind in ipairs(LIST) do KINDS[kind.id] = kind end]],
    ["a field's name"] = "local KINDS = { house = { makes = 1 }, mill = { makes = 2 } }",
  }
  local HOLDERS = {
    table = { "built = { kind = chosen() }", "built.kind" },
    figure = { 'built = add("circulo", {}) built.kind = chosen()', "built.kind" },
    variable = { "built = chosen()", "built" },
  }
  for form, kinds in pairs(KINDS) do
    for name, holder in pairs(HOLDERS) do
      it(("can still be looked up after %s is edited, from a %s"):format(form, name), function()
        local game = reloading(kinds .. ([[ local function chosen() return next(KINDS, "house") end
          function play() %s end function makes() return KINDS[%s].makes end]]):format(holder[1], holder[2]))
        game:edit("mill", "sawmill")
        assert.equal("2", game:ask "makes()")
      end)
    end
  end
end)

it("cards that play has turned are not dealt anew when their kinds change places", function()
  local game = reloading [[local KINDS = { { name = "A" }, { name = "B" }, { name = "C" } }
    g.Escena("table", function()
      local deck = {}
      for i = 1, 6 do table.insert(deck, math.random(i), KINDS[i % 3 + 1]) end
      cards = {}
      for i, kind in ipairs(deck) do cards[i] = { kind = kind, is_up = false } end
      g.Despues(0.1, function() cards[1].is_up = true end)
    end)
    function names() local text = "" for _, card in ipairs(cards) do text = text .. card.kind.name end return text end
    g.CambiarEscena "table"]]:steps(20)
  local before = game:ask "names()"
  assert.matches("; F9$", game:edit('{ name = "A" }, { name = "B" }', '{ name = "B" }, { name = "A" }')[1])
  assert.equal(before .. " true", game:ask "names(), cards[1].is_up")
end)

it("a line that is added beside an edited one of a function is kept back with it", function()
  local game = reloading [[local bag, slots = { "key", "coin" }, {}
    function show()
      for _, slot in ipairs(slots) do g.QuitarFigura(slot) end
      slots = {}
      for i, item in ipairs(bag) do
        local box = add("cuadrado", { x = i * 90 })
        slots[i] = box
      end
      return #slots == #g.figuras
    end
    function play() show() end]]
  game:edit("slots[i] = box", 'slots[#slots + 1] = box\n slots[#slots + 1] = add("texto", { texto = item })')
  assert.equal("true true", game:ask "show(), show()")
end)
