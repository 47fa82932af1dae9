-- A value is worked out again only where the result is sure. Otherwise it stays, and the edit is named.
local reloading = require "tests.support.reloading"

local TILES = [[local COLOURS, tiles = { hit = "green", near = "orange", miss = "gray" }, {}
for i = 1, 3 do tiles[i] = add("cuadrado", { relleno = "white" }) end
local typed, state = "", { typed = "" }
local function mark(guess, i)
  local letter = guess:sub(i, i)
  if letter == ("cat"):sub(i, i) then return "hit" end
  return ("cat"):find(letter, 1, true) and "near" or "miss"
end
local function paint(i, m) tiles[i].transform.relleno = COLOURS[m] or "black" end
function look() return tiles[1].transform.relleno, tiles[2].transform.relleno, tiles[3].transform.relleno end
]]

for way, submit in pairs {
  ["a variable"] = [[typed = "ctx"
    for i = 1, 3 do local m = mark(typed, i) tiles[i].transform.relleno = COLOURS[m] end typed = ""]],
  ["a caller's variable"] = 'typed = "ctx" for i = 1, 3 do paint(i, mark(typed, i)) end typed = ""',
  ["a field"] = 'state.typed = "ctx" for i = 1, 3 do paint(i, mark(state.typed, i)) end state.typed = ""',
  ["a field, with no local between"] = [[state.typed = "ctx"
    for i = 1, 3 do tiles[i].transform.relleno = COLOURS[mark(state.typed, i)] end state.typed = ""]],
} do
  describe("tiles that were painted from " .. way .. ", which has since been cleared, stay", function()
    local source = TILES .. "function play() " .. submit .. " end"

    it("when a key is renamed", function()
      local game = reloading(source)
      game:edit("hit =", "right =", '"hit"', '"right"')
      assert.equal("green orange gray", game:ask "look()")
    end)

    it("and are named, when the function would now take the cleared value otherwise", function()
      local game = reloading(source)
      game:edit('"gray"', '"silver"') -- An earlier save must not pass the cleared value off as the one that was used.
      game:edit('"silver"', '"gray"')
      assert.matches("F10$", game:edit('return ("cat")', 'return letter ~= "" and ("cat")')[1])
      assert.equal("green orange gray", game:ask "look()")
    end)
  end)
end

it("such tiles still follow their colours", function()
  local game = reloading(TILES .. [[function play()
    typed = "ctx" for i = 1, 3 do paint(i, mark(typed, i)) end typed = "" end]])
  assert.same({ {}, "lime gold gray" }, { game:edit('"green"', '"lime"', '"orange"', '"gold"'), game:ask "look()" })
end)

it("a value whose key has gone from its table stays, and is named", function()
  local game = reloading(TILES .. [[function play() state.kind = ("tih"):reverse()
    tiles[1].transform.relleno = COLOURS[state.kind] end]])
  assert.matches("F10$", game:edit("hit =", "right =")[1])
  assert.equal("green white white", game:ask "look()")
end)

describe("a first value that every step goes on from is named, if it was given", function()
  for way, maker in pairs {
    ["in a constructor"] = "local function new() return { patience = PATIENCE } end",
    ["to a new table"] = "local function new() local self = {} self.patience = PATIENCE return self end",
    ["in an initializer"] = [[local Guest = {} function Guest:init() self.patience = PATIENCE end
      local function new() local guest = setmetatable({}, { __index = Guest }) guest:init() return guest end]],
  } do
    it(way, function()
      local game = reloading("local PATIENCE, queue = 200, {}\n" .. maker .. [[

        function play() table.insert(queue, new()) end
        function g.updateListener()
          for _, guest in ipairs(queue) do guest.patience = guest.patience - 1 end
        end]]):steps(30)
      assert.matches("^PATIENCE .*F10$", game:edit("200", "300")[1])
    end)
  end

  it("as a literal, in a function that has run again", function()
    local game = reloading([[local ship
      local function spawn() ship = { x = 340, y = 60, vx = 0 } end
      function play() spawn() end
      function g.updateListener() ship.x, ship.y = ship.x + ship.vx / 60, ship.y + 1 end
      spawn()]]):steps(30)
    assert.matches("^ship.x .*F9$", game:edit("340", "200")[1])
    game:ask "play()"
    game:ask "collectgarbage()"
    assert.same({ {}, "200.0" }, { game:steps(3):kept(), game:ask "ship.x" })
  end)
end)

describe("a value whose input has been cleared is named, if its function is edited:", function()
  for way, case in pairs {
    ["by table.remove"] = { "state.list", "while #state.list > 0 do table.remove(state.list) end" },
    ["by index"] = { "state.list", "for i = 2, 1, -1 do state.list[i] = nil end" },
    ["deep in tables"] = { "state.a[1].b.list", "state.a[1].b.list = {}" },
  } do
    for use, show in pairs {
      ["a call"] = "label.transform.texto = rank(LIST)",
      ["a number in a local"] = "local n = size(LIST) label.transform.texto = n",
    } do
      it(way .. ", for " .. use, function()
        local game = reloading(([[local state = { list = { 1, 2 }, a = { { b = { list = { 1, 2 } } } } }
          label = add("texto", {})
          local function rank(list) return #list > 3 and "long" or "short" end
          local function size(list) return #list * 3 end
          function play() %s %s end]]):format(show:gsub("LIST", case[1]), case[2]))
        local shown = game:ask "label.transform.texto"
        game:edit("label = add", "\nlabel = add") -- The change of the list must outlast a save.
        assert.matches("F10$", game:edit(table.unpack(use == "a call" and { "> 3", "> 1" } or { "* 3", "* 4" }))[1])
        assert.equal(shown, game:ask "label.transform.texto")
      end)
    end
  end
end)

it("a radius that play has changed is named once", function()
  local game = reloading 'local ring = add("circulo", { radio = 1 }) function play() ring.transform.radio = 50 end'
  assert.equal(1, #game:edit("radio = 1", "radio = 2"))
end)

it("a call follows, though play has since set other cells of the grid that it reads", function()
  local game = reloading [[local grid = { { 1, 2 }, { 3, 4 } }
    local function colour(x, y) return grid[y][x] == 1 and "red" or "blue" end
    function play() tile = add("cuadrado", { relleno = colour(1, 1) }) grid[1][2], grid[2][1] = 5, 6 end]]
  assert.same({ {}, "pink" }, { game:edit('"red"', '"pink"'), game:ask "tile.transform.relleno" })
end)

describe("an edit that play has gone past is named:", function()
  local DERIVE = [[local bag = { { atk = 5 } }
    local function derive()
      local stats = { atk = 2, def = 1 }
      for _, item in ipairs(bag) do stats.atk = stats.atk + item.atk --NEW
      end
      hero = stats
    end
    function play() derive() derive() end]]
  local RECOUNT = [[local SHOP, income = { { rate = 1 }, { rate = 4 } }, 0
    local function recount()
      income = 0 for _, item in ipairs(SHOP) do income = income + item.rate end --NEW
    end
    function play() recount() recount() end]]
  local ASK = [[local function ask() --FIRST
      back = add("cuadrado", {})
      for i = 1, 2 do --EACH
      end
    end
    function play() ask() ask() end]]

  for title, case in pairs {
    ["a width from the length of a list that is now empty"] = { [[local picked, bar = { 1, 2 }, add("cuadrado", {})
      function play() bar.transform.anchura = #picked * 15 picked[2], picked[1] = nil end]], "15", "20" },
    ["a place from a table that has gone"] = { [[local CELL, gem = 40, add("cuadrado", {})
      local function place(c, r) return c * CELL, r * CELL end
      local function drop(p) local _, y = place(p.c, 2) gem.transform.y = y end
      function play() drop(load "return { c = 1 }"()) collectgarbage() end]], "40", "60" },
    ["a total that a function counts afresh"] = { RECOUNT, "rate = 1", "rate = 2" },
    ["the start of that"] = { RECOUNT, "income = 0 for", "income = 1 for" },
    ["its start, deleted"] = { RECOUNT, "income = 0 for", "for" },
    ["its sum, deleted"] = { RECOUNT, "income = income + item.rate", "" },
    ["a new part of it"] = { RECOUNT, "--NEW", "income = income * 2" },
    ["the count of a routine that has ended"] = { [[local WAVE = { count = 3 }
      function play()
        local wave = WAVE
        g.Rutina(function() for _ = 1, wave.count do add("circulo", {}) end end)
        g.Despues(0.1, function() collectgarbage() end)
      end]], "3", "4" },
    ["a deleted line that set a mass"] = { [[local crate = add("cuadrado", {}, {})
      function play() crate.rigido.masa = 8 end]], "crate.rigido.masa = 8", "" },
    ["a new line in a branch that has been taken"] = { [[local banner, count = add("texto", {}), 0
      local function finish(name) count = count + 1 if count == 1 then winner = name --NEW
      end end
      function play() finish("Ann") finish("Bob") end]], "--NEW", "banner.transform.texto = name" },
    ["a deleted line of a function whose result is on show"] = { [[local label, picked = add("texto", {}), { 2 }
      local function worth(list) local sum = 0 for _, n in ipairs(list) do sum = sum + n end return sum end
      function play() local points = worth(picked) label.transform.texto = points table.remove(picked) end]],
      "for _, n in ipairs(list) do sum = sum + n end", "" },
    ["a total in a new table"] = { DERIVE, "atk = 5", "atk = 7" },
    ["a new line that adds to that"] = { DERIVE, "--NEW", "stats.def = stats.def + 1" },
    ["an offset that a new figure was given"] = { [[function play()
      local hint = add("texto", { x = 50 }) hint.transform.x = hint.transform.x - 12 end]], "12", "20" },
    ["a deleted tween"] = { [[local bar = add("cuadrado", {})
      function play() g.Interpolar(bar.transform, 0.1, { anchura = 90 }) end]],
      "g.Interpolar(bar.transform, 0.1, { anchura = 90 })", "" },
    ["a new line that makes figures in a loop"] = { ASK, "--EACH", 'add("texto", { x = i })' },
    ["such a line, where the game also moves on"] = { [[local index, prompt = 0, add("texto", {})
      local function ask() index = index + 1 prompt.transform.texto = index for i = 1, 2 do --EACH
      end end
      function play() ask() ask() end]], "--EACH", 'add("texto", { x = i })' },
    ["a new line that clears away old figures"] = { ASK, "--FIRST", "if back then g.QuitarFigura(back) end" },
    ["where a body began"] = { 'function play() add("circulo", { y = 100, radio = 5 }, {}) end', "100", "150" },
    ["a deleted line that set a text in every step"] = { [[local label = add("texto", {})
      function g.updateListener() label.transform.texto = g.contador end]], "label.transform.texto = g.contador", "" },
  } do
    it(title, function()
      assert.matches("F10$", reloading(case[1]):steps(300):edit(case[2], case[3])[1])
    end)
  end
end)

describe("the notice of a first value", function()
  local SOURCE = [[local FUEL = 100
    local function new() local self = {} self.fuel = FUEL return self end
    function refuel() ship.fuel = FUEL end
    function burn(thing) thing.fuel = thing.fuel - 1 end
    function play() ship, lamp = new(), { fuel = 5 } burn(BURNER) end]]

  it("is not given for another table with a field of that name", function()
    local game = reloading((SOURCE:gsub("BURNER", "lamp")))
    assert.same({ {}, "200 4" }, { game:edit("100", "200"), game:ask "ship.fuel, lamp.fuel" })
  end)

  for way, line in pairs { ["is given it anew"] = "refuel()", ["has gone"] = "ship = nil" } do
    it("ends when the table " .. way, function()
      local game = reloading((SOURCE:gsub("BURNER", "ship")))
      assert.equal(1, #game:edit("100", "200"))
      game:ask "g.Despues(0, function() burn(ship) end)"
      assert.equal(1, #game:steps(3):kept())
      game:ask(("g.Despues(0, function() %s end)"):format(line))
      assert.same({}, game:steps(400):call("enginejs.game.reload.merge", "kept")) -- With no tidying, as in play.
    end)
  end

  it("comes once, where the top level has made such a table too", function()
    local game = reloading [[local FUEL, ship = 100
      local function spawn() ship = { fuel = FUEL } end
      spawn()
      function play() spawn() ship.fuel = ship.fuel - 1 end]]
    assert.equal(1, #game:edit("100", "200"))
  end)
end)

describe("a stock that play has counted under a name", function()
  local function farm(key)
    return reloading(([[local CROPS, barn, plot = { { name = "Wheat", sign = "eat" } }, {}, {}
      function play()
        plot.crop, plot.label = CROPS[1], CROPS[1].name
        barn[KEY] = 2
        plot.crop, plot.label = nil, nil
      end
      function look() return CROPS[1].name, CROPS[1].sign end]]):gsub("KEY", key) .. "")
  end

  for _, key in ipairs { "plot.crop.name", "plot.label", '"seed_" .. plot.crop.name:lower()' } do
    it("keeps back an edit of that name, though " .. key .. " has been cleared", function()
      local game = farm(key)
      assert.matches("under keys that the edit changes; F10$", game:edit("Wheat", "Corn")[1])
      assert.equal("Wheat eat", game:ask "look()")
    end)
  end

  it("lets an edit of another text through", function()
    local game = farm "plot.crop.name"
    assert.same({ {}, "Wheat sell" }, { game:edit('"eat"', '"sell"'), game:ask "look()" })
  end)
end)

it("a key that the player has held does not keep back an edit of its binding", function()
  local game = reloading [[local JUMP, held = "space", {}
    local function note(key, is_down) held[key] = is_down end
    function g.keyListener(key, is_down) note(key, is_down) end]]
  game:ask 'g.keyListener("space", false)'
  assert.same({ {}, "w" }, { game:edit('"space"', '"w"'), game:ask "JUMP" })
end)

describe("an edit is kept back that would strand a stock under", function()
  local PLAY = [[
    local barn, plot, queue = {}, {}, {}
    local function give(key) barn[key] = 2 end
    function play() plot.crop, queue[1] = CROPS[1], CROPS[1].id KEEP plot.crop = nil end]]
  local WHEAT = '"wheat"'
  for way, case in pairs {
    ["an argument"] = { 'local CROPS = { { id = "wheat" } }', "give(plot.crop.id)", WHEAT, '"corn"' },
    ["an item of a queue"] = { 'local CROPS = { { id = "wheat" } }', "give(table.remove(queue))", WHEAT, '"corn"' },
    ["a <const>"] = { 'local ID <const> = "wheat" local CROPS = { { id = ID } }',
      "give(plot.crop.id)", WHEAT, '"corn"' },
    ["a name in a list that also grows"] = { 'local CROPS = { { id = "wheat" } }', "give(plot.crop.id)",
      '"wheat" }', '"corn" }, { id = "rye" }' },
    ["a figure's name"] = { 'local CROPS = { add("circulo", {}) } CROPS[1].nombre = "wheat"',
      "give(plot.crop.nombre)", WHEAT, '"corn"' },
    ["a number"] = { "local CROPS = { { id = 101 } }", "give(plot.crop.id)", "101", "201" },
    ["a number in a constant"] = { "local ID = 101 local CROPS = { { id = ID } }", "give(plot.crop.id)", "101", "201" },
    ["a helper's argument"] = { 'local function crop(id, icon) return { id = id, icon = icon } end '
      .. 'local CROPS = { crop("wheat", "wheat") }', "give(plot.crop.id)", '("wheat"', '("corn"' },
    ["a listed name that a variable has too"] = { 'local NAMES, wheat = { "wheat" }, 0 '
      .. "local CROPS = { { id = NAMES[1] } }", "give(plot.crop.id)", WHEAT, '"corn"' },
    ["a prefix and an id"] = { 'local CROPS = { { id = "wheat", icon = "wheat" } }', 'give("seed_" .. plot.crop.id)',
      'id = "wheat"', 'id = "corn"' },
    ["an id, as false"] = { 'local CROPS = { { id = "wheat" } }', "barn[plot.crop.id] = false", "wheat", "corn" },
    ["a text that stays elsewhere"] = { 'local CROPS = { { id = "wheat", icon = "wheat" } }', "give(plot.crop.id)",
      'id = "wheat"', 'id = "corn"' },
  } do
    it(way, function()
      local game = reloading(case[1] .. PLAY:gsub("KEEP", case[2]))
      assert.matches("under keys that the edit changes; F10$", game:edit(case[3], case[4])[1])
    end)
  end
end)

describe("an edit applies beside a table that play has filled, if it is of", function()
  local CROPS = [[local CROPS = { { id = "red_corn", label = "Red corn", tint = "red" } }
    local barn, plot = {}, {}
    function play() plot.crop = CROPS[1] barn[plot.crop.id] = 2 plot.crop = nil end]]
  for way, case in pairs {
    ["a label beside the id"] = { CROPS, '"Red corn"', '"Maize"' },
    ["a colour that is a word of the id"] = { CROPS, '"red"', '"blue"' },
    ["a caption that is a word of a key's prefix"] = { [[add("texto", { texto = "Room" }) local seen = {}
      local function enter(n) seen["room_" .. n] = true end function play() enter(1) end]], '"Room"', '"Hall"' },
    ["a door's x that the hero has walked over"] = { [[local hero, door, seen = { x = 3 }, { x = 4 }, {}
      function play() hero.x = hero.x + 1 seen[hero.x] = true end]], "x = 4", "x = 9" },
    ["the first level"] = { "local level, best = 1, {} function play() best[level] = 10 level = level + 1 end",
      "= 1,", "= 5," },
    ["another foe's drop"] = { [[local FOES, bag = { slime = { drop = "gel" }, bat = { drop = "gel" } }, {}
      local function kill(foe) bag[foe.drop] = (bag[foe.drop] or 0) + 1 end
      function play() kill(FOES.slime) end]], 'bat = { drop = "gel"', 'bat = { drop = "wing"' },
  } do
    it(way, function() assert.same({}, reloading(case[1]):edit(case[2], case[3])) end)
  end
end)

it("a count that has come to its limit is named, if the edit gives it another start", function()
  local game = reloading [[foe = { name = "Slime", most = 80 }
    foe.hp = foe.most
    function play() foe.hp = math.max(0, foe.hp - 80) end]]
  assert.matches("^foe.hp .*play has changed it", game:edit('"Slime", most = 80', '"Wolf", most = 45')[1])
end)

it("a log is named until the last of its old lines has gone", function()
  local game = reloading [[local log, count = {}, 0
    function say(line) table.insert(log, line) if #log > 3 then table.remove(log, 1) end end
    local function attack() count = count + 1 say("Hit " .. count) end
    function play() attack() attack() attack() end]]
  local counts = { #game:edit("Hit", "Blow") }
  for index = 2, 4 do
    game:ask 'say("Potion")'
    counts[index] = #game:steps(1):kept()
  end
  assert.same({ 1, 1, 1, 0 }, counts)
end)

describe("a table that lacks an edit", function()
  it("is not named if only a scene that is over has had it", function()
    local game = reloading [[g.Escena("a", function()
        local foes = {}
        function spawn() foes[#foes + 1] = { kind = 2 } end
      end)
      g.Escena("b", function() spawn = nil end)
      g.CambiarEscena("a")]]
    game:ask "spawn() g.CambiarEscena('b')"
    assert.same({}, game:steps(3):edit("kind = 2", "kind = 2, luck = math.random(4)"))
  end)

  it("is named if only a routine has it", function()
    local game = reloading [[local function spawn() return { kind = 2 } end
      function play() g.Rutina(function() local foe = spawn() g.Esperar(99) print(foe) end) end]]
    assert.matches("^luck ", game:steps(3):edit("kind = 2", "kind = 2, luck = math.random(4)")[1])
  end)
end)

it("an edit of a key that a constructor has worked out in play is kept back", function()
  local game = reloading [[CROPS = { { id = "wheat" } }
    function play() held = CROPS[1] barn = { [held.id] = 2 } held = nil end]]
  assert.matches("under keys that the edit changes", game:edit("wheat", "rye")[1])
  assert.equal("2", game:ask "barn[CROPS[1].id]")
end)

it("a number on show is not taken for a copy of an edited text", function()
  local game = reloading [[local BLANK, count = "0", 0
    a, b = add("texto", { texto = BLANK }), add("texto", { texto = count })]]
  assert.same({ {}, "- 0" }, { game:edit('"0"', '"-"'), game:ask "a.transform.texto, b.transform.texto" })
end)

describe("a new clamp of a figure's place", function()
  for form, clamp in pairs {
    branch = " if hero.transform.x > %d then hero.transform.x = %d end",
    call = " hero.transform.x = math.min(hero.transform.x, %d)",
  } do
    it("is named only while that is beyond it, as a " .. form, function()
      local function clamp_at(bound)
        return reloading [[local hero = add("cuadrado", { x = 10 })
          local function move(by) hero.transform.x = hero.transform.x + by end
          function play() move(1) move(1) end]]:edit("+ by", "+ by" .. clamp:gsub("%%d", bound))
      end
      assert.same({}, clamp_at(500))
      assert.matches("beyond the new bound", clamp_at(5)[1])
    end)
  end
end)

describe("a field of the edited one's name", function()
  local NOTE = [[local LOOK, FOES = { hero = { speed = 3 } }, { { speed = 5 } }
    log = {}
    local function note(kind) table.insert(log, "at " .. kind.speed) end
    function play() note(%s) return LOOK.hero.speed end]]

  it("is not named if the edited table is never handed on", function()
    assert.same({}, reloading(NOTE:format "FOES[1]"):edit("= 3", "= 4"))
  end)

  it("is named if that table, or one that holds it, is", function()
    for _, kind in ipairs { "LOOK.hero", 'LOOK["hero"]', "select(2, next(LOOK))", "{ speed = LOOK.hero.speed }" } do
      assert.matches("^speed ", reloading(NOTE:format(kind)):edit("= 3", "= 4")[1])
    end
  end)

  it("is not named because the edited one has followed in play", function()
    local game = reloading [[local HERO, FOE = { hp = 3 }, { hp = 5 }
      local function hurt() foe.hp = foe.hp - 1 end
      function play() foe, hero = { hp = FOE.hp }, { hp = HERO.hp } hurt() end]]
    assert.same({ {}, "4 4" }, { game:edit("= 3", "= 4"), game:ask "hero.hp, foe.hp" })
  end)
end)

it("a new line that fills a new label is not named", function()
  local game = reloading [[local gold = 3
    local a = add("texto", {}) --LABEL
    local function refresh() a.transform.texto = "G" .. gold --LINE
    end
    refresh()
    function play() gold = gold + 1 refresh() end]]
  assert.same({}, game:edit("--LABEL", 'b = add("texto", {})', "--LINE", 'b.transform.texto = "T" .. gold'))
  assert.equal("T4", game:ask "b.transform.texto")
end)

it("a text of digits that no number is shown as follows its edit", function()
  local game = reloading [[local CODES, queue = { "007" }, {}
    function play()
      table.insert(queue, CODES[1])
      label = add("texto", {})
      label.transform.texto = table.remove(queue)
    end]]
  assert.same({ {}, "008" }, { game:edit('"007"', '"008"'), game:ask "label.transform.texto" })
end)

for _, maker in ipairs { "create", "wrap" } do
  it(("a table is named if only a coroutine of `%s` holds it, which has not begun"):format(maker), function()
    local game = reloading(([[local function spawn() return { kind = 2 } end
      function play()
        local foe = spawn()
        waiting = coroutine.%s(function() print(foe) end)
      end]]):format(maker))
    assert.equal(1, #game:steps(3):edit("kind = 2", "kind = 2, luck = math.random(4)"))
  end)
end
