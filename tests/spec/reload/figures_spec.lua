local editing = require "tests.support.editing"

local TOUCH = { "function show", "function  show" }

describe("a reload", function()
  it("recolours a figure without moving it, and keeps its identity and fields", function()
    assert.same({ "red 50.0 1 true 1" }, editing([[
      local player = box(1, { vida = 3 })
      player.transform.relleno = "blue"
      local held, transform
      function play() player.transform.x, player.vida, held, transform = 50, 1, player, player.transform end
      function show()
        return transform.relleno, transform.x, player.vida, held == player and g.figuras[1] == held, #g.figuras
      end
    ]], { "blue", "red" }))
  end)

  it("takes a property that was deleted from the source back to its default", function()
    assert.same({ "nil 1.0" }, editing([[
      local f = box(1)
      f.transform.borde, f.transform.opacidad = "red", 0.5
      function show() return f.transform.borde, f.transform.opacidad end
    ]], { 'f.transform.borde, f.transform.opacidad = "red", 0.5', "" }))
  end)

  it("adds and deletes figures, keeps spawns, and leaves the removed removed", function()
    assert.same({ "11,5,3,99", "5,3,99" }, editing([[
      box(1) box(2) box(3)
      function play() g.figuras[1].transform.x = 11; g.QuitarFigura(g.figuras[2]); box(99) end
      function show() return xs() end
    ]], { "box(2)", "box(5) box(2)" }, { "box(1)", "" }))
  end)

  it("matches by id, by nombre and by variable, whatever the order", function()
    assert.same({ "30,20,10 c b a" }, editing([[
      box(1, { id = "one" }) box(2, { nombre = "two" }) local three = box(3)
      function play()
        for i, f in ipairs(g.figuras) do f.transform.x, f.mark = i * 10, ("abc"):sub(i, i) end
      end
      function show() return xs(), g.figuras[1].mark, g.figuras[2].mark, g.figuras[3].mark end
    ]], { 'box(1, { id = "one" }) box(2, { nombre = "two" }) local three = box(3)',
      'local three = box(3) box(2, { nombre = "two" }) box(1, { id = "one" })' }))
  end)

  it("matches the figures of a loop in order as its spacing and its count change", function()
    assert.same({ "20,40,60 1 3", "20,40,60,80 1 3", "20,40 1 nil" }, editing([[
      local list = {}
      for i = 1, 3 do list[i] = box(i * 10) end
      function play() for i, f in ipairs(list) do f.mark = i end end
      function show() return xs(), list[1].mark, list[3] and list[3].mark end
    ]], { "i * 10", "i * 20" }, { "1, 3", "1, 4" }, { "1, 4", "1, 2" }))
  end)

  it("does not take a new figure for a removed one of another name", function()
    assert.same({ "7" }, editing([[
      box(1, { nombre = "coin" })
      function play() g.QuitarFigura(g.figuras[1]) end
      function show() return xs() end
    ]], { 'box(1, { nombre = "coin" })', 'box(7, { nombre = "door" })' }))
  end)

  it("keeps automatic ids, also as keys", function()
    assert.same({ "true true 3", "true true 3" }, editing([[
      local by_id = {}
      local function add(x) local f = box(x); by_id[f.id] = f; return f end
      add(1) local last = add(3)
      local id, seen = last.id, nil
      function play() seen = last.id end
      function show()
        local count, right = 0, true
        for key, f in pairs(by_id) do count, right = count + 1, right and f.id == key and f.enEscena end
        return right, id == seen and last.id == seen, count
      end
    ]], { "add(1)", "add(1) add(2)" }, TOUCH))
  end)

  it("gives a new figure live relatives", function()
    assert.same({ "1,2,3 true true 2", "1,2,3,4 true true 1" }, editing([[
      local parent = box(1)
      local child = box(2, { padre = parent })
      function show()
        local last = g.figuras[3]
        return xs(), last.padre == parent, last.friend == child, #parent.hijos
      end
    ]], { "function show", "box(3, { padre = parent, friend = child }) function show" },
      { "function show", "child.padre = box(4) function show" }))
  end)

  it("keeps out a figure added to a call that play has since repeated, but not otherwise", function()
    local source = [[
      local enemies
      local function reset(first)
        g.figuras, enemies = {}, {}
        for i = 1, 2 do enemies[i] = { figure = box(first + i) } end
      end
      reset(0)
      function play() PLAY end
      function show() return xs(), #enemies end
    ]]
    assert.same({ "11,12 2", kept = "reset" }, editing(source:gsub("PLAY", "reset(10)"), { "1, 2", "1, 3" }))
    assert.same({ "1,2,3,9 3" }, editing(source:gsub("PLAY", "box(9)"), { "1, 2", "1, 3" }))
  end)

  it("keeps out a new child of a removed parent, and has a parent forget a deleted one", function()
    assert.same({ "1 0", "1 0" }, editing([[
      local kept, gone = box(1), box(2)
      box(3, { padre = kept, tipo = "circulo" })
      function play() g.QuitarFigura(gone) end
      function show() return xs(), #kept.hijos end
    ]], { 'box(3, { padre = kept, tipo = "circulo" })', "" },
      { "function show", "box(4, { padre = gone }) function show" }))
  end)

  it("edits the figure that play put in a variable's place, whether or not the first is still there", function()
    assert.same({ "8.0 8.0 8.0" }, editing([[
      local function make(x) local f = box(x); f.transform.grosor = 7; return f end
      local player, boss = make(1), make(2)
      local target = boss
      function play() g.QuitarFigura(player); player, target = make(3), make(4) end
      function show() return player.transform.grosor, boss.transform.grosor, target.transform.grosor end
    ]], { "grosor = 7", "grosor = 8" }))
  end)

  it("edits a figure while a variable holds another map's cells than at first", function()
    assert.same({ "2 true" }, editing({
      ["a.tmx"] = [[<map width="1" height="1" tilewidth="8" tileheight="8">
        <layer width="1" height="1"><data encoding="csv">0</data></layer></map>]],
      ["main.lua"] = [[
        local function load() g.CargarMapa("a.tmx"); return g.figuras[#g.figuras].transform.celdas end
        local cells, f = load(), box(1)
        function play() cells = load() end
        function show() return math.tointeger(f.transform.x), cells ~= nil end
      ]],
    }, { "box(1)", "box(2)" }))
  end)

  it("makes DetenerAnimacion restore the edited scene", function()
    assert.same({ "50,3,99 then 1,3 red 5" }, editing([[
      local f = box(1, { vida = 3 })
      box(2, { tipo = "circulo" })
      function play() f.transform.x, f.vida = 50, 0; box(99) end
      function show()
        local live = xs()
        g.DetenerAnimacion()
        return live, "then", xs(), f.transform.relleno, f.vida
      end
    ]], { 'box(2, { tipo = "circulo" })', 'box(3) f.transform.relleno = "red"',
      more = { { "vida = 3", "vida = 5" } } }))
  end)

  it("leaves the fields that Animar saved, when the edit is elsewhere", function()
    assert.same({ "3 2" }, editing([[
      local f, LEVEL = box(1, { vida = 3 }), 1
      function play() f.vida = 0 end
      function show() g.DetenerAnimacion(); return f.vida, LEVEL end
    ]], { "}), 1", "}), 2" }))
  end)

  it("keeps the camera's place and follows a new target", function()
    assert.same({ "2.0 true", "3.0 true" }, editing([[
      local a, b = box(1), box(2)
      g.camara.seguir = a
      function play() g.camara.zoom = 2 end
      function show() return g.camara.zoom, g.camara.seguir == b end
    ]], { "seguir = a", "seguir = b" }, { "function play", "g.camara.zoom = 3 function play" }))
  end)
end)
