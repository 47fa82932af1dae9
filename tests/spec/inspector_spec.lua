local reflect = require "enginejs.shared.native.reflect"
local probe = require "enginejs.game.inspector.probe"

local function add(fields, transform)
  fields.tipo, fields.transform = fields.tipo or "cuadrado", g.Transform(transform)
  return g.AgregarFigura(g.Figura(fields))
end

local function look(figure, toggled)
  local serial = reflect.serial_of(figure)
  return probe.look { first = 1, count = 10, selected = serial, toggled = toggled or {}, physics = true }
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
