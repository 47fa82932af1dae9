local reloading = require "tests.support.reloading"

local HELPERS = [[
function box(x, y, name)
  return g.AgregarFigura(g.Figura{ tipo = "cuadrado", nombre = name,
    transform = { x = x - 10, y = y - 10, anchura = 20, altura = 20 }, rigido = { gira = true, friccion = 0.6 } })
end
function at(name)
  local place = g.Buscar(name).transform
  return math.floor(place.x + 10.5), math.floor(place.y + 10.5)
end
function poses()
  local lines = {}
  for index, figure in ipairs(g.figuras) do
    local place, body = figure.transform, figure.rigido
    lines[index] = ("%a %a %a %a %s"):format(place.x, place.y, place.rotacion, body.giro, body.dormido)
  end
  return table.concat(lines, " ")
end
]]

-- Nothing in it has a variable. `bob` swings, and `lamp` hangs still.
local RIG = [[
g.Union{ tipo = "bisagra", a = box(100, 100, "fan"), x = 100, y = 100, motor = 2 }
g.Union{ tipo = "distancia", a = box(400, 100, "bob"), x = 400, y = 100, x2 = 300, y2 = 100 }
g.Union{ tipo = "cuerda", a = box(600, 200, "lamp"), x = 600, y = 200, x2 = 600, y2 = 100 }
box(700, 790, "crate")
-- more
]]

local function start(source)
  return reloading(HELPERS .. source):steps(20)
end

local PROBE = "enginejs.game.inspector.probe"

local function serial_of(game, name)
  for _, figure in ipairs(game:call(PROBE, "list", 1, 100)) do
    if figure.name == name then return figure.serial end
  end
end

-- The inspector's texts of a figure, by row, with its first joint open.
local function rows_of(game, name)
  local rows, toggled = {}, { [".(joints)"] = true, [".(joints).1"] = true }
  for _, row in ipairs(game:call(PROBE, "look", { selected = serial_of(game, name), toggled = toggled }).rows) do
    rows[row.id] = row.text
  end
  return rows
end

local function joints_of(game, name)
  return tonumber((rows_of(game, name)[".(joints)"] or "0"):match("%d+"))
end

local function speed_of(game, name)
  return game:ask(("('%%.2f'):format(g.Buscar(%q).rigido.giro)"):format(name))
end

local function assert_names(pattern, notices)
  assert.equal(1, #notices, table.concat(notices, "\n"))
  assert.matches(pattern, notices[1])
end

for place, wrap in pairs {
  ["at the top level"] = "%s",
  ["in a scene"] = 'g.Escena("level", function()\n%s\nend)\ng.CambiarEscena("level")',
} do
  describe("joints " .. place, function()
    local function open(source) return start(wrap:format(source or RIG)) end

    it("take an edited field", function()
      local game = open()
      assert.same({}, game:edit("motor = 2", "motor = -5"))
      assert.equal("-5.00", speed_of(game, "fan"))
      assert.same({}, game:edit("motor = -5", "motor = 3, fuerza = 1e9"))
      assert.equal("3.00", speed_of(game, "fan"))
      assert.same({}, game:edit("x2 = 600,", "rotura = 10, x2 = 600,"))
      assert.equal("600 790", game:steps(120):ask("at 'lamp'"))
    end)

    it("name an edit of one that has broken, which stays broken", function()
      local game = open((RIG:gsub("x2 = 600,", "rotura = 10, %0")))
      assert_names("rotura.*already ended", game:edit("rotura = 10", "rotura = 99999"))
      assert.equal(0, joints_of(game, "lamp"))
    end)

    it("are removed, and added to the live figures", function()
      local game = open()
      local weld = 'g.Union{ tipo = "soldadura", a = box(630, 200, "tag"), b = g.Buscar "lamp", x = 615, y = 200 }'
      local pin = 'g.Union{ tipo = "soldadura", a = g.Buscar "lamp", x = 600, y = 200 }'
      assert.same({}, game:edit("-- more", weld .. "\n" .. pin))
      assert.equal("630 200", game:steps(60):ask("at 'tag'"))
      assert.equal(3, joints_of(game, "lamp"))
      assert.same({}, game:edit(weld, 'box(630, 200, "tag")'))
      assert.equal("630 790", game:steps(120):ask("at 'tag'"))
      assert.equal(2, joints_of(game, "lamp"))
    end)

    it("come with new figures", function()
      local game = open()
      assert.same({}, game:edit("-- more", [[local upper, lower = box(200, 400), box(200, 450, "lower")
        g.Union{ tipo = "bisagra", a = upper, x = 200, y = 380 }
        g.Union{ tipo = "bisagra", a = lower, b = upper, x = 200, y = 425 }]]))
      assert.equal("200 450", game:steps(60):ask("at 'lower'"))
    end)

    it("are moved, or change their kind, while their figures lie still", function()
      local game = open()
      assert.same({}, game:edit('box(600, 200, "lamp"), x = 600, y = 200, x2 = 600',
        'box(500, 250, "lamp"), x = 500, y = 250, x2 = 500'))
      assert.equal("500 250", game:steps(60):ask("at 'lamp'"))
      assert.same({}, game:edit('"cuerda"', '"muelle"'))
      assert.equal("500 256", game:steps(600):ask("at 'lamp'"))
      assert.equal(1, joints_of(game, "lamp"))
    end)

    for name, edit in pairs {
      ["moving a joint of"] = { "x2 = 300", "x2 = 250" },
      ["adding a joint to"] = { "-- more", 'g.Union{ tipo = "bisagra", a = g.Buscar "bob", x = 400, y = 100 }' },
      ["moving, with its joint,"] = {
        '(400, 100, "bob"), x = 400, y = 100, x2 = 300', '(450, 100, "bob"), x = 450, y = 100, x2 = 350',
      },
    } do
      it("keep back " .. name .. " a figure that has swung away", function()
        local twin, game = open():steps(3), open()
        assert_names("play has moved", game:edit(table.unpack(edit)))
        assert.equal(twin:steps(30):ask("poses()"), game:steps(30):ask("poses()"))
      end)
    end

    it("leave a swinging chain and a sleeping tower exactly as they were", function()
      local source = [[
        g.fondo = "red"
        local last
        for i = 1, 8 do
          local link = box(100 + 24 * i, 100)
          g.Union{ tipo = "bisagra", a = link, b = last, x = 88 + 24 * i, y = 100 }
          last = link
        end
        for i = 1, 6 do box(600, 810 - 20 * i, "block" .. i) end]]
      local twin, game = open(source):steps(100), open(source):steps(100)
      assert.equal("true", game:ask("g.Buscar('block6').rigido.dormido"))
      game.settling_steps = 0
      assert.same({}, game:edit('"red"', '"blue"'))
      assert.equal("blue", game:ask("g.fondo"))
      for _, steps in ipairs { 0, 1, 100 } do
        assert.equal(twin:steps(steps):ask("poses()"), game:steps(steps):ask("poses()"))
      end
    end)

    it("move a settled tower whole, and a toppled one not at all", function()
      local game = open('local X = 300\nfor i = 1, 6 do box(X, 810 - 20 * i, "block" .. i) end'):steps(100)
      assert.same({}, game:edit("X = 300", "X = 400"))
      assert.equal("400 690", game:steps(60):ask("at 'block6'"))
      game:ask("g.Buscar('block6').rigido:Impulso(400, -300)")
      assert_names("play has moved", game:steps(60):edit("X = 400", "X = 100"))
      assert.equal("400 790", game:ask("at 'block1'"))
    end)

    it("lengthen a chain that hangs still", function()
      local game = open [[
        local links, joints = {}, {}
        for i = 1, 4 do
          links[i] = box(300, 100 + 24 * i)
          joints[i] = g.Union{ tipo = "bisagra", a = links[i], b = links[i - 1], x = 300, y = 88 + 24 * i }
        end
        local y = 124 + 24 * #links
        g.Union{ tipo = "bisagra", a = box(300, y, "weight"), b = links[#links], x = 300, y = y - 12 }]]
      assert.same({}, game:edit("1, 4", "1, 6"))
      assert.equal("300 268", game:steps(90):ask("at 'weight'"))
      assert.equal(1, joints_of(game, "weight"))
    end)

    it("take the edited fields of their bodies", function()
      local game = open()
      assert.same({}, game:edit("friccion = 0.6", "friccion = 0.6, frenoGiro = 3, masa = 2"))
      assert.equal("true true", game:ask("g.Buscar'bob'.rigido.frenoGiro == 3, g.Buscar'bob'.rigido.masa == 2"))
    end)
  end)
end

describe("a joint in a variable", function()
  local SOURCE = [[
    local left, right, third = box(100, 790, "left"), box(200, 790, "right"), box(300, 790, "third")
    rod = g.Union{ tipo = "distancia", a = left, b = right, x = 100, y = 790, x2 = 200, y2 = 790 }]]

  it("stays the same joint when it is given other figures", function()
    local game = start(SOURCE)
    game:ask("first = rod")
    assert.same({}, game:edit("a = left", "a = third", "x = 100", "x = 300"))
    assert.equal("true true", game:ask("first == rod, rod.a == g.Buscar 'third'"))
    assert.same({ 0, 1 }, { joints_of(game, "left"), joints_of(game, "third") })
  end)

  it("is not brought back once play has ended it", function()
    local game = start(SOURCE)
    game:ask("rod:Quitar()")
    assert_names("^rod .*ended", game:edit("x2 = 200", "x2 = 195"))
    assert.equal("false", game:ask("rod.activa"))
  end)
end)

describe("joints that play has made", function()
  local SOURCE = [[
    local SPEED = 2
    function play()
      g.Union{ tipo = "bisagra", a = box(100, 100, "fan"), x = 100, y = 100, motor = SPEED, fuerza = 1e9 }
      spring = g.Union{ tipo = "muelle", a = box(300, 200), x = 300, y = 200, x2 = 300, y2 = 100, frecuencia = 7 }
    end]]

  it("follow their constructor", function()
    local game = start(SOURCE)
    assert.same({}, game:edit("SPEED = 2", "SPEED = 4"))
    assert.equal("4.00", speed_of(game, "fan"))
    assert.same({}, game:edit("frecuencia = 7", "frecuencia = 5, rotura = 50000"))
    assert.equal("5.0 50000.0", game:ask("('%.1f %.1f'):format(spring.frecuencia, spring.rotura)"))
    assert.same({}, game:edit("frecuencia = 5, ", ""))
    assert.equal("true", game:ask("spring.frecuencia == 2"))
  end)

  for name, edit in pairs {
    point = { "x2 = 300", "x2 = 350" }, kind = { '"muelle"', '"cuerda"' },
    figure = { "frecuencia = 7", "frecuencia = 7, b = g.Buscar 'fan'" },
  } do
    it("name an edit of their " .. name, function()
      local game = start(SOURCE)
      assert_names("F10$", game:edit(table.unpack(edit)))
      assert.equal("muelle true nil", game:ask("spring.tipo, spring.x2 == 300, spring.b"))
    end)
  end

  it("keep back an edit that would move their figure without them", function()
    local game = start [[
      local X = 300
      local function hang(x) g.Union{ tipo = "bisagra", a = box(x, 200, "lamp"), x = x, y = 150 } end
      function play() hang(X) end]]
    assert_names("left behind", game:edit("X = 300", "X = 400"))
    assert.equal("300 200", game:steps(30):ask("at 'lamp'"))
  end)

  it("are told from those that the same function made for a unit", function()
    local game = start [[
      local function fan(x, speed)
        g.Union{ tipo = "bisagra", a = box(x, 99, "at" .. x), x = x, y = 99, motor = speed }
      end
      fan(100, 1)
      function play() fan(200, 2) end]]
    assert.same({}, game:edit("motor = speed", "motor = speed * 3"))
    assert.same({ "3.00", "6.00" }, { speed_of(game, "at100"), speed_of(game, "at200") })
  end)

  it("stay through a dry run of their figure's unit", function()
    local game = start [[
      g.fondo = "red"
      local lamp = box(300, 200, "lamp")
      function play() g.Union{ tipo = "soldadura", a = lamp, x = 300, y = 200 } end]]
    assert.same({}, game:edit('"red"', '"blue"'))
    assert.equal("300 200", game:steps(60):ask("at 'lamp'"))
  end)
end)

describe("an edited joint", function()
  it("is restored as edited by DetenerAnimacion", function()
    local game = start(RIG)
    assert.same({}, game:edit("motor = 2", "motor = 6", "-- more",
      'g.Union{ tipo = "soldadura", a = g.Buscar "lamp", x = 600, y = 200, rotura = 5000 }'))
    game:ask("g.Buscar('lamp').rigido.masa = 100")
    assert.equal(1, joints_of(game:steps(5), "lamp"))
    game:ask("g.DetenerAnimacion() g.Animar()")
    assert.same({ 2, "6.00" }, { joints_of(game:steps(5), "lamp"), speed_of(game, "fan") })
  end)

  local SCENES = [[
    local hook = box(300, 100, "hook")
    g.Union{ tipo = "bisagra", a = hook, x = 300, y = 100, motor = 0 }
    g.Escena("level", function()
      g.Union{ tipo = "distancia", a = hook, b = box(400, 100, "bob"), x = 300, y = 100, x2 = 400, y2 = 100 }
    end)
    g.CambiarEscena("level")]]

  it("that was kept back is made by F9, once, on a figure that outlasts the scene", function()
    local game = start(SCENES)
    assert_names("F9", game:edit("x2 = 400", "x2 = 395"))
    assert.same({}, game:edit("x2 = 395", "x2 = 400", "motor = 0", "motor = 0, fuerza = 1e9"))
    assert_names("F9", game:edit("400", "450"))
    assert.same({}, game:rebuild_scene())
    assert.equal("450 100", game:steps(1):ask("at 'bob'"))
    assert.equal(2, joints_of(game, "hook"))
  end)

  it("of the top level lasts through F9 and a change of scene", function()
    local game = start(SCENES)
    assert.same({}, game:edit('g.Escena(', 'g.Union{ tipo = "soldadura", a = box(300, 50, "cap"), b = hook, x = 300, '
      .. 'y = 75 }\ng.Union{ tipo = "soldadura", a = hook, x = 300, y = 100 }\ng.Escena('))
    assert.equal(4, joints_of(game, "hook"))
    assert.same({}, game:rebuild_scene())
    assert.equal(4, joints_of(game:steps(5), "hook"))
    game:ask("g.CambiarEscena 'level'")
    assert.equal(4, joints_of(game:steps(30), "hook"))
    assert.equal("300 50", game:ask("at 'cap'"))
  end)
end)

describe("joints", function()
  it("between kept figures outlast their scene and its edits, and one to a figure that goes does not", function()
    local game = start [[
      g.Escena("first", function()
        local upper, lower = box(300, 100, "upper"), box(300, 150, "lower")
        g.Union{ tipo = "bisagra", a = upper, x = 300, y = 80 }
        g.Union{ tipo = "bisagra", a = lower, b = upper, x = 300, y = 125 }
        g.Union{ tipo = "bisagra", a = lower, b = box(300, 200), x = 300, y = 175 }
        g.Conservar(upper)
        g.Conservar(lower)
      end)
      g.Escena("second", function() g.fondo = "red" end)
      g.CambiarEscena("first")]]
    game:ask("g.CambiarEscena 'second'")
    assert.same({}, game:steps(5):edit('"red"', '"blue"'))
    assert.same({}, game:rebuild_scene())
    assert.equal("300 150", game:steps(60):ask("at 'lower'"))
    assert.equal(1, joints_of(game, "lower"))
  end)

  it("of a module that play has required take its edits", function()
    local game = reloading {
      ["main.lua"] = HELPERS .. 'box(100, 790, "crate") function play() require "rig" end',
      ["rig.lua"] = 'g.Union{ tipo = "bisagra", a = box(300, 100, "fan"), x = 300, y = 100, motor = 2 }\n-- more',
    }:steps(20)
    assert.same({}, game:edit("rig.lua", "motor = 2", "motor = 4", "-- more",
      'g.Union{ tipo = "soldadura", a = g.Buscar "crate", x = 100, y = 790 }'))
    assert.same({ "4.00", 1, 1 }, { speed_of(game, "fan"), joints_of(game, "fan"), joints_of(game, "crate") })
  end)

  it("of a save that fails leave no trace", function()
    local game = start [[
      local hook = box(300, 790, "hook")
      g.Escena("level", function() g.fondo = "red" end)
      g.CambiarEscena("level")]]
    local broken = 'g.Union{ tipo = "soldadura", a = hook, x = 300, y = 790 } error "oops"'
    assert.error_matches(function() game:edit('g.fondo = "red"', broken) end, "oops")
    assert.equal(0, joints_of(game:steps(2), "hook"))
  end)
end)

describe("a live body", function()
  it("starts to tumble, and gains a part", function()
    local game = start [[
      local plank = g.AgregarFigura(g.Figura{ tipo = "cuadrado", nombre = "plank",
        transform = { x = 100, y = 690, anchura = 100, altura = 10 }, rigido = { friccion = 0.6 } })
      g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = { x = 130, y = 700, anchura = 40, altura = 100 },
        rigido = { tipo = "estatico" } })
      -- more]]
    assert.same({}, game:edit("{ friccion", "{ gira = true, friccion"))
    assert.equal("true", game:steps(90):ask("plank.rigido.dormido"))
    assert.same({}, game:edit("-- more", [[g.AgregarFigura(g.Figura{ tipo = "circulo", padre = plank,
      transform = { x = 100, radio = 5 }, rigido = { tipo = "parte", masa = 9 } })]]))
    assert.equal("true", game:steps(30):ask("plank.transform.rotacion > 0.3"))
  end)
end)

describe("the inspector", function()
  it("lists a figure's joints, and edits one", function()
    local game = start(RIG)
    local rows = rows_of(game, "fan")
    assert.same({ '"bisagra"', "2", "true" },
      { rows[".(joints).1.tipo"], rows[".(joints).1.motor"], rows[".(joints).1.activa"] })
    game:call(PROBE, "assign", serial_of(game, "fan"), { "(joints)", 1, "motor" }, "7")
    assert.equal("7.00", speed_of(game:steps(3), "fan"))
  end)
end)

it("a joint whose figure is out of the scene stops no save", function()
  local game = reloading [[local function ball(x) return add("circulo", { x = x }, g.Rigido { gira = true }) end
    spare, mark = ball(0), add("cuadrado", { relleno = "red" })
    hinge = g.Union { tipo = "bisagra", a = spare, b = ball(20), x = 15, y = 5 }
    g.QuitarFigura(spare)]]
  assert.same({ {}, "blue" }, { game:edit("red", "blue"), game:ask "mark.transform.relleno" })
end)
