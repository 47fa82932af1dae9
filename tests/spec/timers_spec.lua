local sandbox = require "tests.support.sandbox"

local function steps_of(count, start)
  local fired = {}
  start(function() fired[#fired + 1] = g.contador end)
  g.Avanzar(count)
  return fired
end

describe("a timer", function()
  it("fires once, in the step in which it is due", function()
    assert.same({ 60 }, steps_of(200, function(note) g.Despues(1, note) end))
  end)

  it("repeats without drift", function()
    local fired = steps_of(6000, function(note) g.Cada(0.025, note) end)
    assert.same({ 2, 3, 5, 6 }, { table.unpack(fired, 1, 4) })
    assert.equal(4000, #fired)
  end)

  it("catches up when its interval is shorter than a step, and fires once a step at 0", function()
    assert.equal(200, #steps_of(60, function(note) g.Cada(0.005, note) end))
    assert.equal(60, #steps_of(60, function(note) g.Cada(0, note) end))
  end)

  it("counts from the step in which it was made", function()
    assert.same({ 16 }, steps_of(30, function(note)
      function g.updateListener() if g.contador == 10 then g.Despues(0.1, note) end end
    end))
  end)

  it("cannot hold up a step by making others", function()
    assert.same({ 1, 2, 3 }, steps_of(3, function(note)
      local function again() note(); g.Despues(0, again) end
      g.Despues(0, again)
    end))
  end)

  it("can be cancelled, by itself too", function()
    local count = 0
    local never = g.Despues(0.5, error)
    local thrice = g.Cada(0.1, function(self)
      count = count + 1
      if count == 3 then self:Cancelar() end
    end)
    g.Avanzar(6)
    assert.near(0.4, never.restante, 1e-9)
    never:Cancelar()
    g.Avanzar(100)
    assert.same({ 3, false, false, 0 }, { count, never.activo, thrice.activo, never.restante })
  end)

  it("fires by time and then by age, among many that come and go", function()
    local expected, fired = {}, {}
    for index = 1, 2000 do
      local step = math.random(100)
      local timer = g.Despues(step / 60, function() fired[#fired + 1] = g.contador * 10000 + index end)
      if index % 3 == 0 then timer:Cancelar() else expected[#expected + 1] = step * 10000 + index end
    end
    g.Avanzar(101)
    table.sort(expected)
    assert.same(expected, fired)
    assert.equal(0, #require("enginejs.game.state").timers)
  end)

  it("waits while the game is paused", function()
    local timer = g.Despues(1, print)
    g.pausa = true
    g.Avanzar(100)
    assert.equal(1, timer.restante)
  end)

  it("is wound back by DetenerAnimacion, which also drops later ones", function()
    local count = 0
    local timer = g.Despues(0.5, function() count = count + 1; g.Cada(0.5, error) end)
    g.Animar()
    g.Avanzar(40)
    g.DetenerAnimacion()
    assert.is_true(timer.activo)
    g.Avanzar(29)
    assert.equal(1, count)
    g.Avanzar(1)
    assert.equal(2, count)
  end)

  it("lets no other fire once it has stopped the animation", function()
    g.Despues(0, g.DetenerAnimacion)
    g.Despues(0, error)
    g.Animar()
    g.Avanzar(1)
    assert.is_false(g.animando)
  end)

  it("leaves the others on time when it raises", function()
    g.Despues(0, function() error("boom") end)
    local later = g.Despues(0, function() end)
    assert.error_matches(function() g.Avanzar(1) end, "boom")
    g.Avanzar(1)
    assert.is_false(later.activo)
  end)

  it("refuses wrong arguments by name", function()
    assert.error_matches(function() g.Cada(0 / 0, print) end, "g.Cada: segundos must be .* got NaN")
    assert.error_matches(function() g.Despues(-1, print) end, "0 or more, got %-1")
    assert.error_matches(function() g.Despues(1) end, "g.Despues: accion must be a function, got nil")
    assert.error_matches(function() g.Despues(1, print).Cancelar() end, "called with ':'")
  end)
end)

describe("a routine", function()
  it("waits for time, a step, a tween, another routine and a condition", function()
    assert.same({ 1, 31, 32, 38, 45, 50 }, steps_of(100, function(note)
      g.Rutina(function(seconds)
        note()
        for _, wait in ipairs {
          function() return seconds end,
          function() end,
          function() return g.Interpolar({ x = 0 }, 0.1, { x = 1 }) end,
          function() return g.Rutina(g.Esperar, 5 / 60) end,
          function() return function() return g.contador == 50 end end,
        } do
          g.Esperar(wait())
          note()
        end
      end, 0.5)
    end))
  end)

  it("closes its variables when it is cancelled", function()
    local closed = false
    local routine = g.Rutina(function()
      local _ <close> = setmetatable({}, { __close = function() closed = true end })
      g.Esperar(1)
      error("went on")
    end)
    g.Avanzar(5)
    routine:Cancelar()
    g.Avanzar(100)
    assert.is_true(closed)
  end)

  it("starts over after DetenerAnimacion", function()
    local trail = ""
    g.Rutina(function() for _, letter in ipairs { "a", "b", "c" } do trail = trail .. letter; g.Esperar() end end)
    g.Animar()
    g.Avanzar(2)
    g.DetenerAnimacion()
    g.Avanzar(9)
    assert.equal("ababc", trail)
  end)

  it("is the only place for g.Esperar", function()
    assert.error_matches(function() coroutine.wrap(g.Esperar)(1) end, "only be called inside a routine")
  end)

  it("reports an error with its own line and traceback", function()
    local result = sandbox([[
local function hurt() local enemy; return enemy.vida end
g.Rutina(function() g.Esperar(0.1)
  hurt()
end)
g.Animar()]]):run { "--headless", "--frames", "20" }
    assert.equal(1, result.status)
    assert.matches("main.lua:1: attempt to index", result.stderr)
    assert.matches("main.lua:3: in function", result.stderr)
  end)
end)

describe("enPausa", function()
  it("lets a timer, a routine and a tween run in a pause, while the others wait", function()
    local log, slide, still = {}, { x = 0 }, { x = 0 }
    local function note(name) return function() log[#log + 1] = name end end
    g.Cada(0.25, note("beat")).enPausa = true
    g.Rutina(function() g.Esperar(0.3) note("routine")() end).enPausa = true
    local waiting = g.Despues(0.2, note("waiting"))
    g.Interpolar(slide, 1, { x = 60 }, { enPausa = true })
    g.Interpolar(still, 1, { x = 60 })
    g.Avanzar(6)
    g.pausa = true
    g.Despues(0, note("at once"))
    g.Avanzar(24)
    assert.same({ "beat", "routine", "beat" }, log)
    assert.is_false(waiting.enPausa)
    assert.near(30, slide.x, 1e-6)
    assert.near(6, still.x, 1e-6)
    assert.near(0.1, waiting.restante, 1e-6)
    g.pausa, log = false, {}
    g.Avanzar(14)
    assert.same({ "at once", "waiting" }, log)
    g.Avanzar(1)
    assert.same({ "at once", "waiting", "beat" }, log)
  end)

  it("counts the pause towards a timer that ends after it", function()
    local timer = g.Despues(1, function() end)
    g.Avanzar(10)
    g.pausa, timer.enPausa = true, true
    g.Avanzar(20)
    g.pausa = false
    g.Avanzar(29)
    assert.is_true(timer.activo)
    g.Avanzar(1)
    assert.is_false(timer.activo)
  end)
end)
