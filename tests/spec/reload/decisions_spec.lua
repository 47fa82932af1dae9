-- What play has decided from input stands under an edit, while what follows from the decision takes the edit.
local reloading = require "tests.support.reloading"

local BOARD = [[local CELL, LEFT, grid, mouse = 40, 0, {}, {}
local function build(column) grid[column] = { column = column, figure = add("cuadrado", { x = column * CELL }) } end
function look() local key, built = next(grid) return key, built.column, built.figure.transform.x end
]]

local function clicked(source)
  local game = reloading(BOARD .. source)
  game:ask "g.pointerListener(260, 20, 1, true)"
  return game:steps(2)
end

describe("a cell that a click has chosen stays that cell, through several edits, if it came", function()
  for way, source in pairs {
    ["from math.floor"] = "function g.pointerListener(px) build(math.floor((px - LEFT) / CELL)) end",
    ["from a division, by way of locals"] = "function g.pointerListener(px) local x = px - LEFT build(x // CELL) end",
    ["from a helper"] = [[local function cell_at(x, y) return (x - LEFT) // CELL, y // CELL end
      function g.pointerListener(px, py) local column = cell_at(px, py) build(column) end]],
    ["through a clamp"] = [[function g.pointerListener(px)
      local column = (px - LEFT) // CELL if column > 9 then column = 9 end build(column) end]],
    ["from a place that was stored"] = [[local function act() build((mouse.x - LEFT) // CELL) end
      function g.pointerListener(px) mouse.x = px act() end]],
    ["from a listener with a name of its own"] = [[local function on_click(px) build((px - LEFT) // CELL) end
      g.pointerListener = on_click]],
  } do
    it(way, function()
      local game = clicked(source)
      assert.same({ {}, "6 6 264.0" }, { game:edit("= 40", "= 44"), game:ask "look()" })
      assert.same({ {}, "6 6 264.0" }, { game:edit("44, 0", "44, 30"), game:ask "look()" })
      assert.same({ {}, "6 6 300.0" }, { game:edit("= 44", "= 50"), game:ask "look()" })
    end)
  end
end)

it("a decision stands within a formula, and the rest of that follows", function()
  local game = clicked 'function g.pointerListener(px) a = add("cuadrado", { x = px // CELL * CELL }) end'
  assert.same({ {}, "264.0" }, { game:edit("= 40", "= 44"), game:ask "a.transform.x" })
  assert.same({ {}, "300.0" }, { game:edit("= 44", "= 50"), game:ask "a.transform.x" })
end)

it("a branch that input has chosen stands", function()
  local game = clicked [[function g.pointerListener(px)
    if px < CELL * 7 then mouse.side = "left" else mouse.side = "right" end
    mouse.is_near = px < CELL * 7
  end]]
  game:edit("= 40", "= 20", '"left"', '"west"')
  assert.equal("west true", game:ask "mouse.side, mouse.is_near")
end)

it("a branch that a random number has chosen stands", function()
  local game = reloading [[local CHANCE, chests = 50, {}
    function play() for i = 1, 20 do chests[i] = { kind = math.random(60) <= CHANCE and "gold" or "trap" } end end
    function look() local text = "" for _, chest in ipairs(chests) do text = text .. chest.kind end return text end]]
  local before = game:ask "look()"
  game:edit("= 50", "= 0")
  assert.same({ true, before }, { before:find("gold") ~= nil, game:ask "look()" })
end)

it("a field that a table is indexed by is not worked out again, and is named", function()
  local game = clicked [[local hero = { x = 260 }
    function g.pointerListener() hero.column = hero.x // CELL grid[hero.column] = hero end]]
  assert.matches("F10$", game:edit("= 40", "= 44")[1])
  assert.equal("6 6", game:ask "hero.column, (next(grid))")
end)

describe("an index that cannot be shown to be a decision is not changed, and is named, if it came", function()
  for way, source in pairs {
    ["from a longer helper"] = [[local function cell_at(x) local column = x // CELL return column end
      function g.pointerListener(px) build(cell_at(px)) end]],
    ["from the game's state"] = "local hero = { x = 260 } function g.pointerListener() build(hero.x // CELL) end",
  } do
    it(way, function()
      local game = clicked(source)
      assert.matches("F10$", game:edit("= 40", "= 44")[1])
      assert.equal("6 6 240.0", game:ask "look()")
    end)
  end
end)

describe("what play holds of a list that has moved to a module", function()
  local KINDS = '{ { name = "House", colour = "tan" }, { name = "Farm", colour = "gold" } }'
  local function move(kinds)
    local game = reloading("local KINDS = " .. KINDS .. "\nfunction play() built = { kind = KINDS[1] } end")
    game.box:write("kinds.lua", "return " .. kinds)
    return game, game:edit(KINDS, 'require "kinds"')
  end

  it("follows later edits", function()
    local game = move(KINDS)
    assert.same({}, game:edit("kinds.lua", "tan", "wheat", '"gold" }', '"gold" }, { name = "Mill" }'))
    assert.equal("true wheat 3", game:ask "built.kind == KINDS[1], built.kind.colour, #KINDS")
  end)

  it("follows an edit made with the move", function()
    local game, kept = move((KINDS:gsub("tan", "wheat")))
    assert.same({ {}, "true wheat" }, { kept, game:ask "built.kind == KINDS[1], built.kind.colour" })
  end)

  it("keeps the move back if that leaves it unclear which item is which", function()
    local game, kept = move((KINDS:gsub("tan", "wheat"):gsub("^{", '{ { name = "Mill" },')))
    assert.matches("^KINDS .*both moves it and changes its items", kept[1])
    assert.equal("true 2", game:ask "built.kind == KINDS[1], #KINDS")
  end)

  it("has each later save of the module named while the move is kept back, and tried again", function()
    local game = move((KINDS:gsub("tan", "wheat"):gsub("^{", '{ { name = "Mill" },')))
    assert.matches("^KINDS .*kinds.lua is kept with it", game:edit("kinds.lua", "wheat", "plum")[1])
    assert.same({}, game:edit("kinds.lua", '{ name = "Mill" },', ""))
    assert.equal("true plum", game:ask "built.kind == KINDS[1], built.kind.colour")
  end)
end)

describe("code that needs a field which older things lack is kept back with it, if they are made", function()
  for way, making in pairs { ["by a constructor"] = "{ level = 1 }", ["by another function"] = "make()" } do
    it(way, function()
      local game = reloading(([[local b
        local function make() return { level = 1 } end
        function play()
          if b then b.level = b.level + 1; return end
          b = %s
          b.figure = add("cuadrado", {})
        end]]):format(making))
      local kept = game:edit("{})", '{})\nb.label = add("texto", {})', "; return", "; b.label.nombre = 'a'; return")
      assert.matches("^label [^\n]*F10$", table.concat(kept, "\n"))
      assert.equal("true 2", game:ask "pcall(play), b.level")
    end)
  end
end)

describe("there is no notice", function()
  it("of a field that every step sets to the same value", function()
    local game = reloading [[local SPEED, hero = 160, add("cuadrado", {}, g.Rigido{})
      function g.updateListener() hero.rigido.vx = SPEED * g.Eje("left", "right") end]]
    assert.same({}, game:steps(3):edit("SPEED *", "(SPEED + 1) *"))
  end)

  it("of a listener that has run once", function()
    local game = clicked "function g.pointerListener() LEFT = LEFT + 1 end"
    assert.same({}, game:edit("+ 1 end", "+ 1 print() end"))
  end)

  it("of a field that has followed", function()
    local game = reloading [[local FOES, stage = { { hp = 120, attack = 4 }, { hp = 60, attack = 9 } }, 1
      local function new_foe(d) return { hp = d.hp, max = d.hp, attack = d.attack } end
      local foe = new_foe(FOES[stage])
      local player = { hp = 40 }
      function play()
        stage = stage % #FOES + 1; foe = new_foe(FOES[stage])
        player.hp = player.hp - foe.attack
      end]]
    assert.same({ {}, "6" }, { game:edit("= 9", "= 6"), game:ask "foe.attack" })
  end)
end)

it("an edit that F9 would apply still says so after a save of a module that is kept with it", function()
  local game = reloading { ["first.lua"] = 'return "club"', ["main.lua"] = [[g.Escena("level", function()
      weapons, current = { "sword", "bow" }, 1
      function swap() current = 2 end
      function held() return weapons[current] end
    end)
    g.CambiarEscena "level" ]] }
  game:steps(2):ask "swap()"
  assert.matches("; F9$", game:edit('{ "sword"', '{ (require "first"), "sword"')[1])
  assert.matches("first.lua is kept with it.*; F9$", game:edit("first.lua", "club", "mace")[1])
end)
