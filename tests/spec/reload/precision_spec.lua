-- A notice names the right thing and the right key, and no more.
local reloading = require "tests.support.reloading"

it("an edit that F9 has not applied is not said to need F9", function()
  local game = reloading [[local holes, card = { { par = 2 }, { par = 3 } }, {}
    g.Escena("hole", function(n)
      local hole = holes[n]
      add("texto", { texto = "Par " .. hole.par })
      add("circulo", {})
      function finish() card[n] = hole.par g.CambiarEscena("hole", n % #holes + 1) end
    end)
    g.CambiarEscena("hole", 1)]]:steps(5)
  game:ask "finish()"
  game:steps(5)
  assert.matches("; F10$", game:edit("{ { par = 2 }", "{ { par = 1 }, { par = 2 }")[1])
  assert.matches("; F10$", game:rebuild_scene()[1])
  assert.matches("; F10$", game:edit("Par ", "Par: ")[1])
end)

it("what a deleted call has made is named once, and not for later edits of other calls", function()
  local game = reloading [[local function box(y, height) return add("cuadrado", { y = y, altura = height }) end
    local function arrive()
      local guest = {}
      guest.body = box(150, 60)
      guest.bar = box(130, 8)
      return guest
    end
    function play() guests = { arrive(), arrive() } end]]
  local notices = game:edit("guest.bar = box(130, 8)", "")
  assert.same({ "arrive (main.lua:6): what it made before the edit stays as it is; F10" }, notices)
  assert.same(notices, game:edit("box(150, 60)", "box(160, 50)"))
  assert.equal("160.0 50.0", game:ask "guests[2].body.transform.y, guests[2].body.transform.altura")
end)

it("a new figure is not named for what only play sets in others", function()
  local game = reloading [[local row = { 1 }
    local function place(figure, column) figure.transform.x = column * 10 end
    local block = add("cuadrado", {})
    place(block, 1)
    --NEW
    function play() row[1] = 2 end]]
  assert.same({}, game:edit("--NEW", 'add("texto", { x = 5 }) function shift() place(block, row[1]) end'))
end)

it("a helper that moves to another file is named for what it has made in play", function()
  local HELPER = 'function text(words) return add("texto", { texto = words, relleno = "navy" }) end'
  local game = reloading(HELPER .. ' text "Score" function play() goal = text "Goal" end')
  game.box:write("hud.lua", HELPER)
  assert.matches("^text .* later edits will not reach what it has made in play", game:edit(HELPER, 'require "hud"')[1])
  game:ask "g.QuitarFigura(goal)"
  assert.same({}, game:kept())
end)

it("a new line that sets one of several figures stays named when it has run for another", function()
  local game = reloading [[local goals, board, pips = 0, add("texto", {}), {}
    for i = 1, 5 do pips[i] = add("circulo", { relleno = "silver" }) end
    local function goal()
      goals = goals + 1
      board.transform.texto = goals --PIP
    end
    function play() goal() goal() g.Despues(1, goal) end]]
  assert.equal(1, #game:edit("--PIP", 'pips[goals].transform.relleno = "gold"'))
  assert.equal(1, #game:steps(100):kept())
end)

it("a list that F9 has built again is not named", function()
  local game = reloading([[local WORDS, order, current = { "one", "two", "three" }, {}, 1
    g.Escena("play", function()
      order, current = {}, 1
      for i = 1, #WORDS do table.insert(order, math.random(i), i) end
      local title = add("texto", { texto = WORDS[order[current] ] })
      g.Despues(0.1, function() current = current + 1 title.transform.texto = WORDS[order[current] ] end)
    end)
    g.Escena("menu", function() g.Despues(0, function() g.CambiarEscena "play" end) end)
    g.CambiarEscena "menu"]], 3):steps(20)
  assert.matches("; F9$", game:edit('"one",', '"one", "new",')[1])
  assert.same({}, game:rebuild_scene())
end)

it("an item that is kept back in the middle of a list is taken when it moves to the end", function()
  local game = reloading [[KINDS, selected = { { id = "house" }, { id = "mill" } }, 1
    function play() selected = 2 return KINDS[selected] end]]
  assert.equal(1, #game:edit('{ id = "mill" }', '{ id = "road" }, { id = "mill" }'))
  assert.same({}, game:edit('{ id = "road" }, { id = "mill" }', '{ id = "mill" }, { id = "road" }'))
  assert.equal("road", game:ask "KINDS[3].id")
end)

it("a new line in a method is named until that has run again for each object", function()
  local game = reloading [[local function refresh(bar)
      g.Interpolar(bar.fill.transform, 0.1, { anchura = bar.hp }) --LABEL
    end
    bars = {}
    for i = 1, 2 do bars[i] = { hp = 9, fill = add("cuadrado", {}), label = add("texto", {}) } end
    function hurt(i) bars[i].hp = bars[i].hp - 1 refresh(bars[i]) end
    function play() hurt(1) hurt(2) end]]:steps(20)
  assert.equal(1, #game:edit("--LABEL", "bar.label.transform.texto = bar.hp"))
  game:ask "hurt(1)"
  assert.equal(1, #game:steps(3):kept())
  game:ask "hurt(2)"
  assert.same({}, game:steps(3):kept())
end)

it("a new sort of a list that a call gives is named only until it has run", function()
  local game = reloading [[local function moves() return { { n = 1 }, { n = 2 } } end
    function choose()
      local list = moves() --SORT
      best = list[1].n
    end
    function play() choose() choose() end]]
  game:edit("--SORT", "table.sort(list, function(a, b) return a.n > b.n end)")
  game:ask "choose()"
  assert.same({}, game:steps(3):kept())
end)

it("a field that is kept back for things that lack it is taken by a save after they have gone", function()
  local game = reloading [[bag = {}
    function cast() table.insert(bag, { price = 4 }) end
    function worth() return bag[1].price end
    function play() cast() end]]
  local notices = game:edit("= 4", "= 4, weight = 1 + math.random()", "1].price", "1].price * bag[1].weight")
  assert.matches("its value cannot be worked out", notices[1])
  game:ask "bag = {}"
  assert.same({}, game:edit("bag = {}", "bag = {} "))
  assert.equal("true", game:ask "cast() or worth() >= 4")
end)

it("a notice of a deleted table ends when play has let go of that", function()
  local game = reloading [[local MOVES = { jab = { power = 1 }, kick = { power = 2 } }
    hero = {}
    function play() hero.move = select(2, next(MOVES, "jab")) end]]
  assert.equal(1, #game:edit(", kick = { power = 2 }", ""))
  game:ask "hero.move = nil"
  assert.same({}, game:steps(200):kept())
end)

it("a save that both renames and edits what a formula reads has it worked out again for every figure", function()
  local game = reloading [[config = { gap = 10 }
    local SCALE = 2
    function play() row = {} for i = 1, 3 do row[i] = add("cuadrado", { x = i * config.gap * SCALE }) end end]]
  assert.same({}, game:edit("gap", "space", "SCALE = 2", "SCALE = 3"))
  assert.equal("30.0 60.0 90.0", game:ask "row[1].transform.x, row[2].transform.x, row[3].transform.x")
end)

it("a deleted kind stays named after an undo, while things have the one that was deleted", function()
  local GOLD = ', { name = "gold", size = 2 }'
  local game = reloading('local KINDS = { { name = "mole", size = 1 }' .. GOLD .. [[ } --END
    function play() mole = add("circulo", {}) mole.kind = KINDS[math.random(2, 2)] end]])
  assert.equal(1, #game:edit(GOLD, ""))
  assert.equal(1, #game:edit(" } --END", GOLD .. " } --END"))
  game:ask "mole.kind = nil"
  assert.same({}, game:steps(200):kept())
end)

it("the closures of an earlier scene are not named for keeping their old code", function()
  local game = reloading [[local score = 0
    g.Escena("wave", function(n)
      local hud = add("texto", {})
      local function refresh() hud.transform.texto = "Score " .. score end
      refresh()
      function g.keyListener() refresh() end
      if n == 1 then g.Despues(0.1, function() g.CambiarEscena("wave", 2) end) end
    end)
    g.CambiarEscena("wave", 1)]]:steps(20)
  assert.same({}, game:edit(".. score", '.. score .. " wave " .. n'))
end)

for _, line in ipairs { "redondeo = 12", "grosor = 3", "altura = 5" } do
  it(("a new line that sets %s is named beside a counter"):format(line), function()
    local game = reloading [[local opened, cells = 0, { add("cuadrado", {}), add("cuadrado", {}) }
      local function reveal(cell)
        opened = opened + 1
        cell.transform.relleno = "white" --NEW
      end
      function play() reveal(cells[1]) reveal(cells[2]) end]]
    assert.equal(1, #game:edit("--NEW", "cell.transform." .. line))
  end)
end

it("a line that was saved half typed, and ran into the next, can be finished with a call", function()
  local game = reloading [[boss = { cool = 0, pause = 3 }
    function boss:attack(name) self.last = name end
    function boss:think()
      self.cool = self.pause
      self:attack("slam")
    end
    function play() boss:think() end]]
  game:edit("= self.pause", "= self.pause +")
  game:edit("self.pause +", "self.pause + math.random()")
  assert.equal("true", game:ask "boss:think() or boss.cool > 3")
end)
