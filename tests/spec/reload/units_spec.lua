local editing = require "tests.support.editing"

local TOUCH = { "function show", "function  show" }

describe("a reload", function()
  it("neither doubles nor restarts a timer, and applies its new interval", function()
    assert.same({ "0", "1", "6" }, editing([[
      local beats = 0
      g.Cada(1, function() beats = beats + 1 end)
      function show() steps(30); return beats end
    ]], TOUCH, { "local beats", "local  beats" }, { "Cada(1,", "Cada(0.1,", more = { { "steps(30)", "steps(31)" } } }))
  end)

  it("keeps timers made in play when the source gains its first and loses its last", function()
    assert.same({ "1 1", "2 1" }, editing([[
      local played, written = 0, 0
      function play() g.Cada(0.5, function() played = played + 1 end) end
      function show() steps(30); return played, written end
    ]], { "function play", "g.Cada(0.5, function() written = written + 1 end) function play" },
      { "g.Cada(0.5, function() written = written + 1 end)", "" }))
  end)

  local SCENES = [[
    local level, score, hero = 1, 0, nil
    local WIDTH = 10
    box(500)
    g.Escena("title", function() box(1); g.pausa = true end)
    g.Escena("level", function()
      score = 0
      hero = box(level * 100)
      hero.transform.anchura = WIDTH
      function g.updateListener() score = score + 1 end
    end)
    g.CambiarEscena("title")
    function show()
      if not hero then
        level = 3
        g.CambiarEscena("level")
        steps(5)
        hero.transform.y = 77
      end
      steps(1)
      return xs(), hero.transform.anchura, hero.transform.y, score
    end
  ]]

  it("merges an edit of the present scene's builder, run on the state that the scene began with", function()
    local seen = editing(SCENES, TOUCH, { "WIDTH = 10", "WIDTH = 20" },
      { "function g.update", "box(level) function g.update", more = { { "score + 1", "score + 100" } } })
    local first = tonumber(seen[1]:match("%d+$"))
    assert.same({ "500,300 10.0 77.0 " .. first, "500,300 20.0 77.0 " .. first + 1,
      "500,300,3 20.0 77.0 " .. first + 101 }, seen)
  end)

  it("does not bring in a figure added to a scene that has been left", function()
    assert.matches("^500,300 ", editing(SCENES, TOUCH, { "box(1)", "box(1) box(2)" })[2])
  end)

  it("goes to the scene that the top level now opens with", function()
    assert.same({ "1", "2", "2" }, editing([[
      g.Escena("level", function(x) box(x); g.pausa = true end)
      g.CambiarEscena("level", 1)
      function show() steps(1); return xs() end
    ]], TOUCH, { '"level", 1', '"level", 2' }, { "return", "return " }))
  end)

  it("lets a builder read the save that it read when the scene began", function()
    assert.same({ "record" }, editing([[
      local verdict
      g.Escena("end", function()
        verdict = g.Cargar("best") and "no record" or "record"
        g.Guardar("best", {})
        g.pausa = true
      end)
      g.CambiarEscena("end")
      function show() return verdict end
    ]], TOUCH))
  end)

  it("does not repeat a save made at the top level, and reads what the first run read", function()
    assert.same({ "1 1" }, editing([[
      local launches = (g.Cargar("launches") or { 0 })[1] + 1
      g.Guardar("launches", { launches })
      function show() return launches, g.Cargar("launches")[1] end
    ]], TOUCH))
  end)
end)
