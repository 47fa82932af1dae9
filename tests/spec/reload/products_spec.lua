-- Edits of constructors, and the things that those have made in play.
local reloading = require "tests.support.reloading"
local shell = require "tests.support.shell"

local SPAWNER = [[
local RADIUS, KINDS = 4, { bat = { color = "gray" }, rat = { color = "brown" } }
local WIDTH <const> = 2
local function ball(size) return add("circulo", { radio = size }) end
local function spawn(x, kind)
  return g.AgregarFigura(g.Figura{ tipo = "circulo", vida = 3,
    transform = g.Transform{ x = x, radio = RADIUS * 2, grosor = WIDTH, relleno = kind.color, borde = "red" } })
end
local function shoot() return ball(5) end
function play()
  a, b, c, d = spawn(1, KINDS.bat), spawn(2, KINDS.rat), shoot(), ball(7)
  b.transform.borde, b.vida = "white", 1
  e = g.AgregarFigura(g.Copy(a))
  shoot()
end]]

describe("figures that play has made take an edit", function()
  for case, row in pairs {
    ["of a literal, except where play has set the field"] = { '"red"', '"lime"', "a.transform.borde, b.transform.borde",
      "lime white" },
    ["of a field of the script's own"] = { "vida = 3", "vida = 5", "a.vida, b.vida", "5 1" },
    ["of a constant"] = { "= 4,", "= 6,", "a.transform.radio, a.transform.anchura", "12.0 12.0" },
    ["of a compile-time constant"] = { "<const> = 2", "<const> = 3", "a.transform.grosor", "3.0" },
    ["of a definition"] = { "gray", "black", "a.transform.relleno, b.transform.relleno", "black brown" },
    ["of a helper's argument"] = { "ball(5)", "ball(9)", "c.transform.radio, d.transform.radio", "9.0 7.0" },
    ["that adds a field"] = { "x = x,", "x = x, opacidad = 0.5,", "a.transform.opacidad", "0.5" },
    ["that removes one"] = { ', borde = "red"', "", "a.transform.borde, b.transform.borde", "nil white" },
    ["that adds a component"] = { "vida = 3,", "vida = 3, rigido = g.Rigido{ masa = 2 },",
      "a.rigido.masa, a.rigido == b.rigido", "2.0 false" },
    ["also in a copy"] = { '"red"', '"lime"', "e.transform.borde", "lime" },
  } do
    it(case, function()
      local game = reloading(SPAWNER)
      assert.same({ {}, row[4] }, { game:edit(row[1], row[2]), game:ask(row[3]) })
    end)
  end

  it("after any number of edits that have moved the line", function()
    local game = reloading(SPAWNER)
    game:edit("local function spawn", "local unused = { {}, {} }\n\nlocal function spawn")
    game:edit("  return g.AgregarFigura(g.Figura{ tipo = \"circulo\", vida",
      "  x = x or {}\n  return g.AgregarFigura(g.Figura{ tipo = \"circulo\", vida")
    game:edit('"red"', '"lime"')
    assert.equal("lime", game:ask "a.transform.borde")
  end)

  it("of an image and its sprite, and keep their frame", function()
    local sheet = shell.read("assets/walk.png")
    local game = reloading { ["a.png"] = sheet, ["b.png"] = sheet, ["main.lua"] = [[
      function play() look = add("imagen", { imagen = g.Imagen("a.png", g.Sprite(0, 6, 48, 48, 0.6)) })
        .transform.imagen end]] }
    game.settling_steps = 0
    local frame = game:steps(20):ask "look.sprite.frame.valor"
    game:edit("a.png", "b.png", "Sprite(0", "Sprite(2")
    assert.equal("b.png 2 " .. frame, game:ask "look.src, look.sprite.row, look.sprite.frame.valor")
  end)

  it("when they were kept from an earlier scene, and still have it after the scene is rebuilt", function()
    local game = reloading [[
      g.Escena("title", function() hud = add("texto", { relleno = "white" }) g.Conservar(hud) end)
      g.Escena("level", function() end)
      g.CambiarEscena("title")
      function play() g.CambiarEscena("level") end]]
    assert.same({}, game:edit("white", "gold"))
    game:rebuild_scene()
    assert.equal("gold", game:ask "hud.transform.relleno")
  end)
end)

describe("what play has made is named, for as long as it is in play,", function()
  it("when the new value cannot be worked out", function()
    local game = reloading(SPAWNER)
    assert.same({ "x (main.lua:6): what spawn made before the edit has the old value; F10" },
      game:edit("x = x,", "x = x + 1,"))
    game:ask "g.figuras = {}"
    assert.same({}, game:kept())
  end)

  it("when its function now makes more", function()
    local game = reloading 'local function open() add("texto", {}) end\nfunction play() open() open() end'
    assert.matches("^open %(main.lua:1%): what it made before", game:edit("{}) end", '{}) add("linea", {}) end')[1])
  end)

  local UNITS = [[
    local function recruit(x) return { x = x, hp = 3 } end
    function play() unit = recruit(1) end
    function look() return unit.hp end]]

  it("when it is a plain table that has been counted into a total, and so only gains fields", function()
    local game = reloading [[
      local WORTH, total = 3, 0
      local function drop() total = total + WORTH return { worth = WORTH } end
      function play() coin = drop() end]]
    assert.matches("^worth of a table %(main.lua:2%)", game:edit("3, 0", "5, 0", "WORTH }", "WORTH, shine = 2 }")[1])
    assert.equal("3 2 3", game:ask "coin.worth, coin.shine, total")
  end)

  it("and keeps the old code, when the new code needs a field that it cannot be given", function()
    local game = reloading(UNITS)
    assert.matches("^speed .*lacks it.*; F10",
      game:edit("hp = 3", "hp = 3, speed = math.random(9)", "unit.hp", "unit.hp + unit.speed")[1])
    assert.equal("3", game:ask "look()")
  end)
end)

describe("modules that play has required take edits", function()
  it("however many there are", function()
    local files = { ["main.lua"] =
      'all = {} function play() for i = 1, 100 do all[i] = require("m" .. i) all[i].uses = i end end' }
    for index = 1, 100 do files["m" .. index .. ".lua"] = "return { speed = 1, uses = 0 }" end
    local game = reloading(files)
    game:edit("m100.lua", "= 1,", "= 2,")
    assert.equal("2 100 1", game:ask "all[100].speed, all[100].uses, all[99].speed")
  end)

  it("while the scene that required them lasts, and after it", function()
    local game = reloading { ["m.lua"] =
      'local M = { speed = 1, uses = 0, badge = add("texto", { x = 1 }) } g.Conservar(M.badge) return M',
      ["main.lua"] = [[
      g.Escena("a", function() m = require "m" m.uses = m.uses + 1 add("linea", {}) end)
      g.Escena("b", function() end)
      g.CambiarEscena("a")]] }
    game:edit("m.lua", "speed = 1", "speed = 2")
    game:ask 'g.CambiarEscena("b")'
    assert.same({}, game:edit("m.lua", "speed = 2", "speed = 3", "x = 1", "x = 9"))
    assert.equal("3 1 9.0 1", game:ask "m.speed, m.uses, m.badge.transform.x, #g.figuras")
  end)
end)

describe("code that `load` is given under a file's name reloads,", function()
  local RULES = "local M = { bonus = 1 }\ndef M.recruit(n) return def() return n * 2 + M.bonus end end\nreturn M"
  local USE = '\nfunction play() rules = rules or require "rules" attack = rules.recruit(3) end'
  local READ = [[local function read(path)
    local file <close> = io.open(FOLDER .. path)
    return (file:read("a"):gsub("def", "function")) end ]]
  for way, loader in pairs {
    ["translated, at the top level"] = 'rules = load(read "rules.txt", "@rules.txt")()',
    ["from a reader function"] = [[local text = read "rules.txt"
      rules = load(function() local piece = text text = nil return piece end, "rules.txt")()]],
    ["through a searcher that compiles in its loader"] = [[table.insert(package.searchers, function(name)
      return function() return load(read(name .. ".txt"), "@./" .. name .. ".txt")() end end)]],
    ["through a searcher that compiles as it searches"] = [[table.insert(package.searchers, 2, function(name)
      return load(read(name .. ".txt"), "@" .. FOLDER .. name .. ".txt") end)]],
  } do
    it(way, function()
      local game = reloading { ["rules.txt"] = RULES, ["main.lua"] = READ .. loader .. USE }
      assert.same({}, game:edit("rules.txt", "* 2", "* 5"))
      assert.same({}, game:edit("rules.txt", "bonus = 1", "bonus = 100"))
      assert.equal("115", game:ask "attack()")
    end)
  end

  it("as a mod that play has loaded, in an environment of its own", function()
    local game = reloading { ["mod.lua"] = "function hit() return 1 end", ["main.lua"] = [[
      function play() mod = { POWER = 9 } load(g.LeerArchivo("mod.lua"), "=mod.lua", "t", mod)() end]] }
    game:edit("mod.lua", "1", "POWER")
    assert.equal("9", game:ask "mod.hit()")
  end)
end)

describe("what play has made from plain tables", function()
  it("follows an edit of a component's field and of a colour's channel", function()
    local game = reloading [[
      local function spawn()
        return g.AgregarFigura(g.Figura{ tipo = "circulo", transform = { radio = 5, relleno = { 1, 0, 0 } } })
      end
      function play() ball = spawn() end
    ]]:steps(2)
    assert.same({}, game:edit("radio = 5", "radio = 9", "{ 1, 0, 0 }", "{ 0, 1, 0 }"))
    assert.equal("9.0 #00ff00", game:ask("ball.transform.radio, ball.transform.relleno"))
  end)
end)
