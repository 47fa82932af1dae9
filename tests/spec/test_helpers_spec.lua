local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local function run_spec(box, body, ...)
  box:write("spec/game_spec.lua", 'local game = require "enginejs.test"\n' .. body)
  return box:run { "test", ... }
end

local function assert_passes(result)
  assert.equal(0, result.status, result.stdout .. result.stderr)
end

describe("enginejs.test", function()
  it("runs the spec in the manual", function()
    local box = sandbox([[
      local ball = g.AgregarFigura(g.Figura { nombre = "ball", tipo = "circulo", rigido = g.Rigido {},
        transform = g.Transform { radio = 9 } })
      local jump = g.Sonido { src = "jump.wav" }
      function g.keyListener(_, down) if down then ball.rigido.vy = -99; jump:Reproducir() end end
      g.Animar()]]):copy("assets/bounce.wav", "jump.wav")
    box:write(shell.read("docs/testing.md"):match("```lua (%S+)\n(.-)```"))
    assert.matches("\n2 passed, 0 failed\n$", box:run({ "test", "--accept" }).stdout)
  end)

  it("keeps saves for the length of a test, and away from the player's", function()
    local box = sandbox 'runs = (g.Cargar "runs" or { 0 })[1] + 1; g.Guardar("runs", { runs }); print(runs)'
    box:run { "--headless" }
    assert_passes(run_spec(box, [[for _ = 1, 2 do
      it("counts", function() game.load(); game.load(); assert.equal(2, runs) end)
    end]]))
    assert.equal("2\n", box:run({ "--headless" }).stdout)
  end)

  it("fails a test whose game never returns, and goes on", function()
    local result = run_spec(sandbox "while true do end", 'it("hangs", game.load) it("runs", function() end)')
    assert.matches("main.lua:1: the script was stopped.*\n1 passed, 1 failed\n$", result.stdout)
  end)

  it("compares the canvas with a picture, shows the difference, and accepts a new one", function()
    local box = sandbox "g.InitCanvasStatic(nil, 20, 10)"
    local spec = 'it("looks right", function() game.load(); game.assert_canvas "spec/pictures/title.png" end)'
    assert.matches("1 failure.*%-%-accept", run_spec(box, spec).stdout)
    assert_passes(run_spec(box, spec, "--accept"))
    assert_passes(run_spec(box, spec))
    box:write("main.lua", [[g.InitCanvasStatic(nil, 20, 10)
      g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = g.Transform { anchura = 3, altura = 2 } })]])
    assert.matches("game_spec.lua:2: 6 pixels differ", run_spec(box, spec).stdout)
    assert.matches("^\137PNG", box:read "spec/pictures/title.diff.png")
    assert_passes(run_spec(box, spec, "--accept"))
    assert.is_nil(box:read "spec/pictures/title.diff.png" or box:read "spec/pictures/title.actual.png")
  end)

  it("steps until something happens, or the game ends", function()
    assert_passes(run_spec(sandbox [[
      function g.updateListener() if g.Pulsado "q" then g.Salir(4) end end
      g.fondo = "#123456"
      g.Animar()]], [[it("plays", function()
        game.load()
        game.wait(0.5)
        game.step_until(function() return g.contador == 40 end)
        assert.error_matches(function() game.step_until(function() end, 5) end, "after 5 steps")
        assert.equal("#123456", game.pixel(0, 0))
        game.press("q", 100)
        assert.same({ 4, 46 }, { game.exit_code(), g.contador })
      end)]]))
  end)
end)
