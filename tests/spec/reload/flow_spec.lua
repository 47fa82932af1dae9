local editing = require "tests.support.editing"
local reloading = require "tests.support.reloading"
local shell = require "tests.support.shell"

describe("a reload", function()
  it("neither doubles nor restarts a timer, and applies its new interval and function", function()
    assert.same({ "0", "10", "30" }, editing([[
      local total = 0
      g.Cada(1, function() total = total + 1 end)
      function show() steps(30) return total end
    ]], { "total + 1", "total + 10" }, { "show()", "show( )" }, { "Cada(1,", "Cada(0.25," }))
  end)

  it("starts a new timer from now, drops a deleted one, and does not repeat one that has fired", function()
    assert.same({ "a", "ab", "ab" }, editing([[
      local trail = ""
      g.Despues(0.1, function() trail = trail .. "a" end)
      g.Despues(1.2, function() trail = trail .. "c" end)
      function show() steps(30) return trail end
    ]], { "show()", "show( )" },
    { "function show", 'g.Despues(0.5, function() trail = trail .. "b" end) function show' },
    { 'g.Despues(1.2, function() trail = trail .. "c" end)', "" }))
  end)

  it("lets a tween go on towards an edited value, and a routine from where it waits", function()
    assert.same({ "30 1", "120 2" }, editing([[
      local place, count = box(0).transform, 0
      g.Interpolar(place, 2, { x = 120 })
      g.Rutina(function() while true do count = count + 1; g.Esperar(0.6) end end)
      function show() steps(30) return ("%.0f"):format(place.x), count end
    ]], { "show()", "show( )" }, { "120", "240" }))
  end)

  it("gives a tween its edited fields, curve, options and listener, also after DetenerAnimacion", function()
    local ended = "g.Interpolar's curva"
    assert.same({ "30 0 -", "60 40 -", "45 30 -", "67 45 -", "120 80 new", "15 10 new", kept = ended }, editing([[
      local place, last = box(0).transform, "-"
      g.Interpolar(place, 4, { x = 120 }, {})
      function show() steps(60) return ("%.0f %.0f"):format(place.x - 0.1, place.y), last end
    ]], { "show()", "show( )" }, { "{ x = 120 }", "{ y = 80, x = 120 }" }, { "4, {", "8, {" },
    { "8, {", "4, {", more = { { "{})", '{ curva = "inQuad", retraso = 1 })' } } },
    { "retraso = 1", 'retraso = 1, finListener = function() last = "new" end' },
    { 'curva = "inQuad", retraso = 1, ', "", more = { { "steps(60)", "g.DetenerAnimacion() steps(30)" } } }))
  end)

  it("merges an edited builder into its scene, and keeps what the top level gains through later changes", function()
    assert.same({ "b 1,7,99 1", "b 1,5,7,99 1", "a 1,5,2 1 true" }, editing([[
      box(1)
      local ticks, keys = 0, nil
      g.Escena("a", function() box(2) end)
      g.Escena("b", function(x) box(x); g.pausa = true; g.Cada(1, function() ticks = ticks + 1 end) end)
      g.CambiarEscena("a")
      function play() if g.escena == "a" then g.CambiarEscena("b", 3) end end
      function show()
        if #g.figuras == 2 then box(99); steps(60) end
        return g.escena, xs(), ticks
      end
    ]], { "box(x)", "box(x + 4)" }, { "function play", "box(5) function g.keyListener() end function play" },
    { "return g.escena, xs(), ticks", 'g.CambiarEscena("a") return g.escena, xs(), ticks, g.keyListener ~= nil' }))
  end)

  it("merges a saved map cell by cell, and follows its tileset", function()
    assert.same({ "0 5 8 coin", "0 5 8 gem" }, editing({
      ["level.tmx"] = shell.read("assets/level.tmx"),
      ["tiles.tsx"] = shell.read("assets/tiles.tsx"),
      ["tiles.png"] = shell.read("assets/tiles.png"),
      ["main.lua"] = [[
        local map = g.CargarMapa("level.tmx")
        local cells = map.capas.coins.transform.celdas
        function play() cells:Escribir(6, 9, 0) end
        function show() return cells:Leer(6, 9), cells:Leer(14, 7), cells:Leer(42, 8), map.teselas[5].clase end
      ]],
    }, { "5,0,5,0,5", "5,0,5,0,8", file = "level.tmx" }, { "coin", "gem", file = "tiles.tsx" }))
  end)

  it("stays in its scene when the opening change of scene is deleted", function()
    assert.same({ "a" }, editing([[
      g.Escena("a", function() g.pausa = true end)
      g.CambiarEscena("a")
      function show() return g.escena end
    ]], { 'g.CambiarEscena("a")', "" }))
  end)
end)

describe("a wait or a tween that is under way", function()
  local function assert_names(pattern, notices)
    assert.equal(1, #notices, table.concat(notices, "\n"))
    assert.matches(pattern, notices[1])
  end

  local WAITS = {
    literal = "g.Rutina(function() while true do\n g.Esperar(5)\n day = 1 end end)",
    constant = "local DAY = 5 g.Rutina(function() while true do\n g.Esperar(DAY / 1)\n day = 1 end end)",
    helper = "local function pause(time) g.Esperar(time) end g.Rutina(function() while true do\n pause(5)\n end end)",
  }
  for name, source in pairs(WAITS) do
    it("is named until it ends, if its time is edited as a " .. name, function()
      local game = reloading(source):steps(5)
      assert_names("a wait that began in .* has the old time; F10", game:edit("5", "4"))
      assert.equal(1, #game:steps(250):kept())
      assert.same({}, game:steps(50):kept())
    end)
  end

  it("is not named for an edit of another wait", function()
    local game = reloading [[local function pause(time) g.Esperar(time) end
      g.Rutina(function()
        pause(30)
        pause(40)
        g.Esperar(50)
      end)]]:steps(5)
    assert.same({}, game:edit("local", "\n\nlocal", "40", "41", "50", "51"))
  end)

  local BOBBING = [[local TIME, CURVE = 0.5, "outQuad"
    local function bob(at) g.Interpolar(at, TIME, { y = 9 }, { curva = CURVE, veces = 99 }) end
    local function drop(at) g.Interpolar(at, 0.25, { y = 9 }) end
    function play() for _, move in ipairs { bob, bob, drop, drop } do move(add("circulo", {}).transform) end end]]
  for what, edit in pairs { time = { "0.5", "0.7" }, curve = { "outQuad", "inQuad" }, count = { "99", "98" } } do
    it("is named until it ends, if play has started it and its " .. what .. " is edited", function()
      local game = reloading(BOBBING):steps(5)
      assert_names("a tween that bob started in play has its old time and options; F10", game:edit(edit[1], edit[2]))
      assert.same({}, game:steps(50 * 60):kept())
    end)
  end

  it("is not named for an edit of a tween that is nearly over", function()
    assert.same({}, reloading(BOBBING):steps(5):edit("0.25", "0.3"))
  end)
end)

describe("a tween that has ended", function()
  it("has its new goal given to the target, unless play has moved that since", function()
    local game = reloading [[local SIZE = 90
      cards = {}
      for i = 1, 3 do
        cards[i] = add("cuadrado", { x = 20, anchura = SIZE }).transform
        g.Interpolar(cards[i], 0.1, { x = i * SIZE })
      end]]:steps(20)
    assert.same({ {}, "240.0 360.0" }, { game:edit("90", "120"), game:ask "cards[2].x, cards[3].x" })
    assert.same({ {}, "200.0 300.0" }, { game:edit("120", "100"), game:ask "cards[2].x, cards[3].x" })
    game:ask "cards[3].x = 7"
    assert.equal(1, #game:edit("100", "110"))
    assert.equal("7.0", game:ask "cards[3].x")
  end)

  it("is named for a new goal, if play started it", function()
    local game = reloading [[card = add("cuadrado", {})
      local function fade() g.Interpolar(card.transform, 0.1, { opacidad = 0.5 }) end
      function play() fade() fade() end]]:steps(20)
    assert.same({ "escalaX (main.lua:2): a tween that fade ran before the edit lacked it; F10" },
      game:edit("0.5", "0.5, escalaX = 0.6"))
  end)
end)
