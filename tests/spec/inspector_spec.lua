local reflect = require "enginejs.shared.native.reflect"
local probe = require "enginejs.game.inspector.probe"

local function add(fields, transform)
  fields.tipo, fields.transform = fields.tipo or "cuadrado", g.Transform(transform)
  return g.AgregarFigura(g.Figura(fields))
end

local function look(figure, toggled)
  local serial = reflect.serial_of(figure)
  return probe.look { selected = serial, toggled = toggled or {}, physics = true }
end

local function texts(report)
  local by_id = {}
  for _, row in ipairs(report.rows) do by_id[row.id] = row.text end
  return by_id
end

describe("the inspector's probe", function()
  it("shows script fields, and all of a component on request, without running the game's code", function()
    local bag = setmetatable({ "key" }, { __index = error, __tostring = error, __len = error, __pairs = error })
    bag.again = bag
    local figure = add({ vida = 3, bag = bag }, { x = 0.5, relleno = "red" })
    local shown = texts(look(figure))
    assert.same({ "3", "0.5", '"red"' }, { shown[".vida"], shown[".transform.x"], shown[".transform.relleno"] })
    assert.is_nil(shown[".transform.escalaX"])
    shown = texts(look(figure, { [".transform"] = true, [".bag"] = true }))
    assert.same({ "1", '"key"' }, { shown[".transform.escalaX"], shown[".bag.1"] })
  end)

  it("assigns expressions, words and text, and refuses what a script could not set", function()
    local figure = add({ nombre = "a" }, {})
    local function assign(text, ...) probe.assign(reflect.serial_of(figure), { ... }, text) end
    assign("g.anchura / 2", "transform", "x")
    assign("#f00", "transform", "borde")
    assign("1 + 1", "nombre")
    assert.same({ 400, "#f00", "1 + 1" }, { figure.transform.x, figure.transform.borde, figure.nombre })
    assert.error_matches(function() assign("{}", "transform", "opacidad") end, "Transform.opacidad must be")
    assert.error_matches(function() assign("typo", "transform", "x") end, "'typo' is nil")
  end)

  it("picks down through a stack of figures", function()
    local under, over = add({}, { anchura = 9, altura = 9 }), add({}, { anchura = 9, altura = 9 })
    assert.equal(reflect.serial_of(over), (probe.pick(5, 5)))
    assert.same({ reflect.serial_of(under), 1 }, { probe.pick(5, 5, reflect.serial_of(over)) })
  end)

  it("draws colliders, velocities and contacts through the camera", function()
    add({ rigido = g.Rigido { tipo = "estatico" } }, { x = 100, y = 100, anchura = 200, altura = 10 })
    local ball = add({ tipo = "circulo", rigido = g.Rigido { vx = 60 } }, { x = 149, y = 90, radio = 10 })
    add({ rigido = g.Rigido { escalaGravedad = 0 } }, { x = 5000, anchura = 5, altura = 5 })
    g.camara.x = 100
    g.Avanzar()
    assert.same({
      { 0, 100, 200, 110, shape = "box", role = "static" },
      { 40, 80, 60, 100, shape = "circle", role = "moving" },
      { 50, 90, 62, 90, shape = "arrow", role = "velocity" },
      { 50, 100, 50, 86, shape = "arrow", role = "contact" },
    }, look(ball).gizmos)
  end)
end)

describe("what a function captured", function()
  local function rows(toggled)
    return texts(probe.look { toggled = toggled })
  end

  it("is shown and edited under a figure's listeners and function fields", function()
    local ammo, hits, bag, nothing = 5, 0, { coins = 2 }, nil
    local figure = add({
      fire = function() return ammo, bag, nothing, print end,
      clickListener = function() hits = hits + 1 end,
    }, {})
    local shown = texts(look(figure, { [".fire"] = true, [".fire.bag"] = true, [".clickListener"] = true }))
    assert.same({ "5", "2", "nil", "0" },
      { shown[".fire.ammo"], shown[".fire.bag.coins"], shown[".fire.nothing"], shown[".clickListener.hits"] })
    assert.matches("inspector_spec.lua:%d+$", shown[".fire"])
    assert.is_nil(shown[".fire._ENV"])
    probe.assign(reflect.serial_of(figure), { "fire", "ammo" }, "ammo * 2 + hits")
    assert.equal(10, ammo)
    assert.error_matches(function() probe.assign(reflect.serial_of(figure), { "fire", "gone" }, "1") end, "no longer")
  end)

  it("stays closed for the engine's functions and C's", function()
    local figure = add({ lua = g.Cada, c = ("a"):gmatch("a") }, {})
    for _, row in ipairs(look(figure, { [".lua"] = true, [".c"] = true }).rows) do
      assert.is_false(row.path[1] == "lua" and row.type ~= "function" or row.path[1] == "c" and row.type ~= "function")
    end
    assert.error_matches(function() probe.assign(reflect.serial_of(figure), { "lua", "check" }, "1") end, "no longer")
  end)

  it("is shown for g's listeners, timers and routines, for as long as they last", function()
    local score, wave, delay = 1, 2, 3
    function g.updateListener() return score end
    local line = debug.getinfo(1, "l").currentline
    local timer = g.Cada(1, function() return wave end)
    for _ = 1, 2 do g.Rutina(function() g.Esperar(delay) end) end
    local each, routine = ".timers.Cada " .. line + 1, (".timers.Rutina %d (2)"):format(line + 2)
    local open = { [".listeners.updateListener"] = true, [".timers"] = true, [each] = true, [routine] = true }
    g.Avanzar()
    local shown = rows(open)
    assert.same({ "1", "2", "3" },
      { shown[".listeners.updateListener.score"], shown[each .. ".wave"], shown[routine .. ".delay"] })
    probe.assign(nil, { "timers", "Cada " .. line + 1, "wave" }, "7")
    assert.equal(7, wave)
    timer:Cancelar()
    assert.is_nil(rows(open)[each])
    assert.error_matches(function() probe.assign(nil, { "timers", "Cada " .. line + 1, "wave" }, "8") end, "no longer")
  end)

  it("is seen by the prompt: the script's names first, then the selected figure's, then g's", function()
    local function capture(who, shadowed, target) return function() return who, shadowed, target end end
    local figure = add({ clickListener = capture("figure", "captured") }, {})
    g.updateListener = capture("g", "captured")
    rawset(require("enginejs.game.inspector.locals").scope, "shadowed", "script")
    finally(function() rawset(require("enginejs.game.inspector.locals").scope, "shadowed", nil) end)
    assert.same({ '"figure"   "script"' }, probe.evaluate("who, shadowed", reflect.serial_of(figure)))
    assert.same({ '"g"' }, probe.evaluate("who"))
    probe.evaluate("target = 4")
    assert.same({ 4 }, { select(3, g.updateListener()) })
    assert.is_nil((select(3, figure.clickListener())))
  end)
end)

describe("the line that made a figure", function()
  it("is found by a replica", function()
    local box = require("tests.support.sandbox") {
      ["main.lua"] = [[local Figura = g.Figura
        first = g.AgregarFigura(Figura { tipo = "grupo", transform = g.Transform() })
        function g.updateListener() last = g.AgregarFigura(g.Copy(first)) end]],
      ["spec/creation_sites_spec.lua"] = [[it("finds", function()
        local creation_sites = require "enginejs.game.inspector.creation_sites"
        local reflect = require "enginejs.shared.native.reflect"
        creation_sites.watch()
        dofile "main.lua"
        g.Avanzar(3)
        for _, figure in ipairs { first, last } do
          print(creation_sites.find(creation_sites.identify(reflect.serial_of(figure))))
        end
      end)]],
    }
    assert.matches("^main.lua:2\nmain.lua:3\n", box:run({ "test" }).stdout)
  end)
end)
