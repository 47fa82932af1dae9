-- Values that play has worked out, under edits of what it worked them out from.
local reloading = require "tests.support.reloading"

local BOX = [[local function box(x, colour)
  return g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = g.Transform{ x = x, relleno = colour } })
end
]]

-- Each row: the source, the pairs of texts to replace, what to ask, and the answer. The collector runs before the save.
local function each(rows, check)
  for title, row in pairs(rows) do
    it(title, function()
      local game = reloading(BOX .. row[1]):steps(row.steps or 3)
      game:ask "collectgarbage()"
      local kept = game:edit(table.unpack(row[2]))
      assert.equal(row[4], game:steps(row.after or 0):ask(row[3]))
      check(kept, row)
    end)
  end
end

describe("a value that play has worked out follows, with no notice,", function()
  each({
    ["through locals"] = { [[local BAR, bar = 100, box(0)
      function play() local share = 1 / 4 local width = BAR * share bar.transform.anchura = width end]],
      { "100", "140" }, "bar.transform.anchura", "35.0" },
    ["through a local that shadows another"] = { [[local TILE = 10
      local function put(x) local x = x * TILE return box(x) end
      function play() a = put(3) end]], { "10", "12" }, "a.transform.x", "36.0" },
    ["through the local that a branch has assigned"] = { [[local LIT = "red"
      local function put(is_lit) local colour = "gray" if is_lit then colour = LIT end return box(0, colour) end
      function play() a, b = put(true), put(false) end]],
      { "red", "lime" }, "a.transform.relleno, b.transform.relleno", "lime gray" },
    ["through tail calls"] = { [[local function b(x) return box(x + 1) end
      local function a(x) return b(x * 2) end
      function play() one, two = a(5), a(6) end]],
      { "a(5)", "a(7)" }, "one.transform.x, two.transform.x", "15.0 13.0" },
    ["through a table of options that is gone"] = { [[local W = 100
      local function button(options) return box(options.x) end
      function play() a = button { x = W / 2 } end]], { "100", "120" }, "a.transform.x", "60.0" },
    ["through a function with two results"] = { [[local TILE, a = 10, box(0)
      local function centre(x, y) return x * TILE, y * TILE end
      function play() a.transform.x, a.transform.y = centre(2, 3) end]],
      { "10", "12" }, "a.transform.x, a.transform.y", "24.0 36.0" },
    ["through a loop's variable"] = { [[local SPOTS, all = { 10, 20 }, {}
      function play() for i, x in ipairs(SPOTS) do all[i] = box(x) end end]],
      { "20", "25" }, "all[1].transform.x, all[2].transform.x", "10.0 25.0" },
    ["through a variable that play has set"] = { [[local BASE, price, label = 5, 0, add("texto", {})
      function play() price = BASE * 2 label.transform.texto = "$" .. price end]],
      { "= 5", "= 6" }, "price, label.transform.texto", "12 $12" },
    ["through another figure"] = { [[local X, a, b = 5, box(0), box(0)
      function play() a.transform.x = X b.transform.x = a.transform.x + 1 end]],
      { "= 5", "= 8" }, "b.transform.x", "9.0" },
    ["with the number that it drew"] = { [[local CELL = 20
      function play() a = box(math.random(5, 30) * CELL) was = a.transform.x // CELL end]],
      { "= 20", "= 22" }, "a.transform.x == was * 22", "true" },
    ["with the upvalue that it had"] = { [[local TILE, column = 10, 2
      function play() a = box(0) a.transform.y = column * TILE column = 7 end]],
      { "10", "12" }, "a.transform.y", "24.0" },
    ["when its function is rewritten"] = { [[local label = add("texto", {})
      local function spell(n) return "" .. n end
      function play() label.transform.texto = spell(3) end]],
      { 'return "" .. n', 'local marks = {} for i = 1, n do table.insert(marks, "x") end return table.concat(marks)' },
      "label.transform.texto", "xxx" },
    ["when its statement gets a new local"] = { [[local label, score = add("texto", {}), 0
      function play() score = 7 label.transform.texto = "Score " .. score end]],
      { "= 7", "= 7 local double = score * 2", ".. score", ".. double" },
      "label.transform.texto", "Score 14" },
    ["through a sum"] = { [[local ITEMS, label = { { rate = 1 }, { rate = 2 } }, add("texto", {})
      function play()
        local sum = 0
        for _, item in ipairs(ITEMS) do sum = sum + item.rate end
        label.transform.texto = sum
      end]], { "rate = 2", "rate = 5" }, "label.transform.texto", "6" },
    ["through a running sum"] = { [[local GAP, rows = 20, {}
      function play() local x = 0 for i = 1, 3 do rows[i] = box(x) x = x + GAP end end]],
      { "20", "30" }, "rows[1].transform.x, rows[3].transform.x", "0.0 60.0" },
    ["through a list of words"] = { [[local NAME, label = "Ana", add("texto", {})
      function play()
        local words = {}
        words[1] = "Hi" table.insert(words, NAME)
        label.transform.texto = table.concat(words, " ")
      end]], { "Ana", "Eva" }, "label.transform.texto", "Hi Eva" },
    ["through a vector's operators"] = { [[local TILE, Vector = 16, {}
      local function vector(x) return setmetatable({ x = x }, Vector) end
      function Vector.__mul(v, factor) return vector(v.x * factor) end
      function play() local place = vector(2) * TILE a, held = box(place.x), place end]],
      { "16", "20" }, "a.transform.x", "40.0" },
    ["through a text's measure"] = { [[local SIZE = 12
      function play() a = add("texto", { tamano = SIZE }) a.transform.x = -g.MedirTexto("a", a.transform) end]],
      { "12", "20" }, "a.transform.x == -g.MedirTexto('a', a.transform), a.transform.tamano", "true 20.0" },
    ["by any way, if it is a text that the source has once"] = { [[local LOOK = "red"
      function play() a = select(2, pcall(box, 0, LOOK)) end]], { "red", "lime" }, "a.transform.relleno", "lime" },
    ["in a copy of the top level's figure"] = { [[local model = box(7, "red")
      function play() a = g.AgregarFigura(g.Copy(model)) end]], { "7", "9" }, "a.transform.x", "9.0" },
    ["when a field that it reads is renamed"] = { [[local KIND, label = { hp = 9 }, add("texto", {})
      local function caption(unit) return unit.hp .. "/" .. unit.max end
      local function make(kind) return { hp = kind.hp, max = kind.hp } end
      function play() unit = make(KIND) unit.hp = unit.hp - 1 label.transform.texto = caption(unit) end]],
      { "hp", "health" }, "unit.health, label.transform.texto", "8 8/9" },
    ["into another branch"] = { [[local LOW, hp, bar = 3, 4, box(0)
      function play()
        if hp < 1 then bar.transform.relleno = "black"
        elseif hp < LOW then bar.transform.relleno = "red" else bar.transform.relleno = "lime" end
      end]], { "= 3", "= 5" }, "bar.transform.relleno", "red" },
    ["into a new field"] = { [[local all = {}
      local function spawn(hp) all[#all + 1] = { hp = hp } end
      function play() spawn(4) spawn(6) all[1].hp = 1 end]],
      { "hp = hp", "hp = hp, max = hp" }, "all[1].max, all[2].max", "4 6" },
    ["in more figures than the trace holds, if it is a colour"] = { [[local LOOK, row = { wall = "red" }, {}
      function play() for i = 1, 6000 do row[i] = box(i, LOOK.wall) end end]],
      { "red", "lime" }, "row[1].transform.relleno, row[6000].transform.relleno", "lime lime" },
    ["to where a tween is going"] = { [[local TILE, a = 10, box(0)
      function play() g.Interpolar(a.transform, 1, { x = 3 * TILE }) end]],
      { "10", "12" }, "a.transform.x", "36.0", after = 70 },
    ["in a coroutine"] = { [[local NAME, label = "Ana", add("texto", {})
      g.Rutina(function() g.Esperar(0.01) label.transform.texto = NAME .. "!" g.Esperar(99) end)]],
      { "Ana", "Eva" }, "label.transform.texto", "Eva!" },
    ["in a copy"] = { [[local KIND = { colour = "red" }
      function play() a = box(0, KIND.colour) b = g.AgregarFigura(g.Copy(a)) end]],
      { "red", "lime" }, "b.transform.relleno", "lime" },
    ["after its statement has run in every step, and stopped"] = { [[local TILE, a = 10, box(0)
      function g.updateListener() if g.contador < 500 then a.transform.x = 3 * TILE end end]],
      { "10", "12" }, "a.transform.x", "36.0", steps = 900 },
    ["once its statement has had a rest"] = { [[local TILE = 10
      local function put(figure, column) figure.transform.x = column * TILE end
      local runner = box(0)
      function g.updateListener()
        if g.contador < 300 then put(runner, g.contador) elseif g.contador == 500 then a = box(0) put(a, 3) end
      end]], { "10", "12" }, "a.transform.x", "36.0", steps = 600 },
    ["in a hail of bullets"] = { [[local KIND, shots = { colour = "red" }, {}
      function g.updateListener()
        for i = 1, 100 do
          if shots[i] then g.QuitarFigura(shots[i]) end
          shots[i] = box(i, KIND.colour)
        end
      end]], { "red", "lime" }, "shots[50].transform.relleno", "lime", steps = 200 },
  }, function(kept) assert.same({}, kept) end)

  for _, mode in ipairs { "incremental", "generational" } do
    it("after many " .. mode .. " collections, in which some of its kind have gone", function()
      local game = reloading(BOX .. [[local WORD, all = "a", {}
        local function label(name, gone) return add("texto", { texto = WORD .. name }) end
        function play() for i = 1, 2000 do all[i] = label("name" .. i, {}) end end
        function churn(first)
          for i = first, first + 99 do g.QuitarFigura(all[i]) all[i] = false end
          for _ = 1, 8 do for i = 1, 2000 do local _ = "junk" .. i end collectgarbage("step", 1e5) end
          collectgarbage()
        end]])
      game:ask(("collectgarbage(%q) churn(1) churn(101) churn(201)"):format(mode))
      assert.same({ {}, "bname1500" }, { game:edit('"a"', '"b"'), game:ask "all[1500].transform.texto" })
    end)
  end

  it("from one edit to the next, and back", function()
    local game = reloading(BOX .. [[local TILE = 10
      local function put(column) local x = column * TILE return box(x) end
      function play() a = put(3) end]])
    for _, row in ipairs { { "10", "12", 36 }, { "column", "cell", 36 }, { "(3)", "(4)", 48 }, { "12", "10", 40 } } do
      assert.same({ {}, row[3] .. ".0" }, { game:edit(row[1], row[2]), game:ask "a.transform.x" })
    end
  end)
end)

describe("the history of the game stays, with no notice:", function()
  each({
    ["a score"] = { [[local POINTS, score, label = 10, 0, add("texto", {})
      function play() score = score + POINTS label.transform.texto = "Score " .. score end]],
      { "10", "25" }, "label.transform.texto", "Score 10" },
    ["a place that was reached by steps"] = { [[local SPEED, a = 10, box(0)
      function play() local at = a.transform local x = at.x + SPEED at.x = x end]],
      { "10", "25" }, "a.transform.x", "10.0" },
    ["a level, when another is edited or added"] = { [[local LEVELS = { { "#." }, { ".#" } }
      function play()
        for _, row in ipairs(LEVELS[1]) do for x = 1, #row do if row:sub(x, x) == "#" then box(x) end end end
      end]], { '{ ".#" }', '{ "##" }, { "#" }' }, "#g.figuras", "1" },
    ["a cell that was picked from those that were free"] = { [[local SIZE, grid = 10, {}
      local function drop()
        local free = {}
        for x = 1, 9 do if not grid[x] then free[#free + 1] = { x } end end
        local cell = free[math.random(#free)]
        local x = cell[1]
        grid[x] = box(x * SIZE)
      end
      function play() for _ = 1, 6 do drop() end end
      function look() for x, figure in pairs(grid) do assert(figure.transform.x == x * SIZE) end return SIZE end]],
      { "10", "12" }, "look()", "12" },
    ["a value that had come to its limit"] = { [[local MAX, hp = 10, 9
      function play() hp = math.min(MAX, hp + 1) end]], { "10", "25" }, "hp", "10" },
    ["what was drawn from a list that grows"] = { [[local NAMES = { "a", "b" }
      function play() who = { name = NAMES[math.random(#NAMES)] } was = who.name end]],
      { '{ "a"', '{ "x", "y", "a"' }, "who.name == was", "true" },
  }, function(kept) assert.same({}, kept) end)

  it("and no function that changes something is run to find that out", function()
    local game = reloading [[
      local N, calls, deck = 1, 0, { 1, 1, 1 }
      local function count() calls = calls + 1 return N end
      local function spawn() add("circulo", {}) return N end
      local function spin() while looping do end return N end
      function play() a, b, c, d = count(), table.remove(deck) * N, spawn(), spin() looping = true end]]
    game:edit("= 1, 0", "= 2, 0")
    assert.equal("1 2 1 1", game:ask "calls, #deck, #g.figuras, a")
  end)

  it("and nothing is kept alive for it", function()
    local game = reloading [[
      local N, seen = 1, setmetatable({}, { __mode = "k" })
      local function note(thing) seen[thing], kept = true, { n = N } end
      function play() note({}) end]]
    assert.equal("nil", game:ask "collectgarbage() print((next(seen)))")
    game:ask "held = {} note(held)"
    game:edit("= 1,", "= 2,")
    assert.equal("2 nil", game:ask "held = nil collectgarbage() print(kept.n, (next(seen)))")
  end)
end)

describe("an edit is kept back whole, if what play has made from it cannot follow the rest:", function()
  each({
    ["a figure that has moved by steps"] = { [[local TILE = 10
      local wall, hero = box(5 * TILE), box(TILE)
      function play() hero.transform.x = hero.transform.x + TILE end]],
      { "10", "12" }, "TILE, wall.transform.x", "10 50.0", why = "^TILE .*set x in figures that would be left behind" },
    ["a figure that was placed by a state that has moved on"] = { [[local TILE, hero = 10, { x = 2 }
      local wall = box(5 * TILE)
      function play() bomb = box(hero.x * TILE) hero.x = 3 end]],
      { "10", "12" }, "TILE, wall.transform.x", "10 50.0", why = "^TILE .*set x in figures that would be left behind" },
    ["a figure that shows a place which has moved by steps"] = { [[local TILE = 10
      local wall, hero, place = box(5 * TILE), box(0), 0
      function play() place = place + TILE hero.transform.x = place end]],
      { "10", "12" }, "TILE, wall.transform.x", "10 50.0", why = "^TILE .*set x in figures that would be left behind" },
    ["a table's keys"] = { [[local W, cells = 10, {}
      local function mark(x, y) cells[y * W + x] = true end
      function play() mark(1, 2) end]], { "10", "12" }, "W", "10", why = "keys" },
    ["a row that would be longer"] = { [[local N, row = 2, {}
      function play() for i = 1, N do table.insert(row, box(i * 100 / N)) end end]],
      { "= 2", "= 4" }, "N, row[1].transform.x", "2 50.0", why = "their number" },
    ["more figures than the trace holds"] = { [[local TILE, row = 10, {}
      function play() for i = 1, 6000 do row[i] = box(i * TILE) end end]],
      { "= 10", "= 12" }, "TILE, row[1].transform.x", "10 10.0", why = "too many" },
  }, function(kept, row) assert.matches(row.why, kept[1]) end)

  it("until a save after its scene is over", function()
    local game = reloading(BOX .. [[local TILE = 10
      local wall = box(5 * TILE)
      g.Escena("a", function() hero = box(0) end)
      g.Escena("b", function() end)
      g.CambiarEscena("a")
      function play() hero.transform.x = hero.transform.x + TILE end]])
    assert.matches("left behind", game:edit("10", "12")[1])
    game:ask 'g.CambiarEscena("b")'
    assert.same({ {}, "60.0" }, { game:steps(2):edit("local wall", "local wall "), game:ask "wall.transform.x" })
  end)
end)

describe("an edit is applied, and what play has made from the old value is named:", function()
  each({
    ["a message about a state that has moved on"] = { [[local unit, label = { hp = 5 }, add("texto", {})
      local function say() label.transform.texto = "HP " .. unit.hp end
      function play() say() say() unit.hp = 4 end]],
      { "HP", "Life" }, "label.transform.texto", "HP 5", why = "^texto " },
    ["a text that a coroutine is still typing"] = { [[local LINE, label = "Hello", add("texto", {})
      local function type_out(text) for i = 1, #text do label.transform.texto = text:sub(1, i) g.Esperar(9) end end
      g.Rutina(function() g.Esperar(0.01) type_out(LINE) end)]],
      { "Hello", "Welcome" }, "label.transform.texto", "H", why = "type_out" },
    ["a menu that was laid out by a loop without a count"] = { [[local GAP, rows = 20, {}
      function play() local x = 0 while #rows < 3 do table.insert(rows, box(x)) x = x + GAP end end]],
      { "20", "30" }, "GAP", "30", why = "^x " },
    ["a colour that was set on a condition"] = { [[local LOW, hp, bar = 5, 4, box(0)
      local function paint() if hp < LOW then bar.transform.relleno = "red" end end
      function play() paint() paint() end]], { "= 5", "= 3" }, "LOW", "3", why = "^paint " },
    ["more places than the trace holds"] = { [[local LOOK, row = { lit = "red", hurt = "red" }, {}
      for i = 1, 6000 do row[i] = box(i) end
      function play() for _, cell in ipairs(row) do cell.transform.relleno = LOOK.lit end end]],
      { 'lit = "red"', 'lit = "lime"' }, "LOOK.lit, row[1].transform.relleno", "lime red", why = "^relleno " },
    ["a place that play has changed, beside one that follows"] = { [[local GAP = 10
      function play() a = add("circulo", { x = GAP, y = GAP }) a.transform.x = a.transform.x + 1 end]],
      { "10", "20" }, "a.transform.x, a.transform.y", "11.0 20.0", why = "^x " },
    ["a level's cells"] = { [[local MAP, walls = { { 1, 0 }, { 0, 1 } }, {}
      function play()
        for y = 1, 2 do for x = 1, 2 do if MAP[y][x] == 1 then table.insert(walls, box(x)) end end end
      end]], { "{ 1, 0 }", "{ 1, 1 }" }, "#walls", "2", why = "^MAP .*play has built" },
    ["a level's rows"] = { [[local LEVELS = { { "#." }, { ".#" } }
      function play()
        for _, row in ipairs(LEVELS[2]) do for x = 1, #row do if row:sub(x, x) == "#" then box(x) end end end
      end]], { '".#"', '"##"' }, "#g.figuras", "1", why = "^LEVELS .*play has built" },
    ["a field that play has changed, beside one that follows"] = { [[local KIND = { hp = 30 }
      function play() unit = { hp = KIND.hp, max = KIND.hp } unit.hp = unit.hp - 5 end]],
      { "30", "20" }, "unit.hp, unit.max", "25 20", why = "^hp " },
  }, function(kept, row) assert.matches(row.why, kept[1]) end)
end)

it("a figure follows its own colour, in a save that gives it the one which another has just given up", function()
  local game = reloading [[local LOOK = { on = "yellow", foe = "gold" }
    mark, foe = add("circulo", {}), add("circulo", {})
    function play() mark.transform.relleno = LOOK.on foe.transform.relleno = LOOK.foe end]]
  assert.same({}, game:edit('"gold"', '"teal"', '"yellow"', '"gold"'))
  assert.equal("gold teal", game:ask "mark.transform.relleno, foe.transform.relleno")
end)

it("a caption follows a field that its function reads only since the save which changes that field", function()
  local game = reloading [[local KIND = { hp = 30 }
    local function caption(unit) return unit.name end
    local function show(unit) unit.label.transform.texto = caption(unit) end
    local function recruit() return { name = "Orc", most = KIND.hp, label = add("texto", {}) } end
    function play() for _ = 1, 2 do orc = recruit() show(orc) end end]]
  assert.same({}, game:edit("30", "48", "return unit.name", "return unit.name .. unit.most"))
  assert.equal("Orc48", game:ask "orc.label.transform.texto")
end)

it("a new table follows its kind, though its maker has also stepped a field that the edit sets", function()
  local game = reloading [[local KIND = { hp = 30 }
    local hero = { hp = KIND.hp }
    function play() orc = { most = KIND.hp } hero.hp = hero.hp - 1 end]]
  game:edit("30", "29")
  assert.same({ {}, "40 40" }, { game:edit("29", "40"), game:ask "orc.most, hero.hp" })
end)

describe("a field that play has set to the value which it was built with", function()
  local CHOICE = BOX .. [[local ON, OFF = "plum", "plum"
    a, b = box(0), box(9)
    local function choose(chosen)
      for _, each in ipairs { a, b } do each.transform.relleno = each == chosen and ON or OFF end
    end
    choose(a)
    function play() choose(b) end]]

  it("follows the statement that set it", function()
    local game = reloading(CHOICE)
    assert.same({}, game:edit('= "plum"', '= "gold"'))
    assert.equal("plum gold", game:ask "a.transform.relleno, b.transform.relleno")
  end)

  it("does so in a variable, and in what is worked out from that", function()
    local game = reloading [[local FAST, SLOW = 4, 4
      local pace, label = FAST, add("texto", {})
      function get() return pace, label.transform.texto end
      function play() pace = SLOW label.transform.texto = "at " .. pace end]]
    assert.matches("^pace .*play has changed it", game:edit("= 4,", "= 9,")[1])
    assert.equal("4 at 4", game:ask "get()")
  end)

  it("follows an edit of its own assignment", function()
    local game = reloading 'a = add("circulo", { relleno = "teal" }) function play() a.transform.relleno = "teal" end'
    assert.same({ {}, "red" }, { game:edit('"teal" }', '"red" }'), game:ask "a.transform.relleno" })
  end)

  it("follows the code that built it, if play has only stepped it", function()
    local game = reloading(BOX .. [[local START, speed = 10, 0
      a = box(START)
      function g.updateListener() a.transform.x = math.min(a.transform.x + speed, 99) end]]):steps(3)
    assert.same({ {}, "20.0" }, { game:edit("10", "20"), game:ask "a.transform.x" })
  end)
end)
