local sandbox = require "tests.support.sandbox"

local function last_line(text)
  return text:match("([^\n]*)\n$")
end

local function run_spec(spec, main, ...)
  return sandbox { ["spec/game_spec.lua"] = spec, ["main.lua"] = main or "" }:run { "test", ... }
end

local function assert_passes(count, result)
  assert.equal(count .. " passed, 0 failed", last_line(result.stdout), result.stdout .. result.stderr)
  assert.equal(0, result.status)
end

describe("enginejs test", function()
  it("counts passes, failures and errors, and then exits 1", function()
    local result = run_spec [[
      it("passes", function() assert.equal(60, g.FPS) end)
      it("fails", function() assert.equal(1, 2) end)
      it("breaks", function() g.Transform { width = 1 } end)
      pending("waits")]]
    assert.equal("1 passed, 2 failed", last_line(result.stdout))
    assert.matches("spec/game_spec.lua:3: Transform has no field 'width'", result.stdout, 1, true)
    assert.equal(1, result.status)
  end)

  it("gives each test a fresh scene, and fresh globals and modules", function()
    local box = sandbox { ["counter.lua"] = "return { runs = 0 }", ["spec/fresh_spec.lua"] = [[
      for _ = 1, 2 do
        it("starts afresh", function()
          assert.same({ 0, 800, false, 0 }, { #g.figuras, g.anchura, g.animando, g.contador })
          assert.is_nil(g.updateListener or _G.leaked or g.backup[1])
          assert.equal(0, require("counter").runs)
          require("counter").runs, _G.leaked, g.anchura, g.updateListener = 1, true, 20, function() end
          g.AgregarFigura(g.Figura { tipo = "circulo", transform = g.Transform { radio = 3 } })
          g.Animar()
          g.Avanzar(3)
          g.Animar = error
        end)
      end]] }
    assert_passes(2, box:run { "test" })
  end)

  it("forgets a game's globals when it is loaded again", function()
    assert_passes(1, run_spec([[
      local game = require "enginejs.test"
      it("loads twice", function()
        game.load()
        game.load { arguments = { "hard" } }
        assert.same({ 1, "hard" }, { loads, level })
      end)]], "loads = (loads or 0) + 1; level = arg[1]"))
  end)

  it("goes on after a game exits", function()
    assert_passes(2, run_spec([[
      local game = require "enginejs.test"
      it("exits", function() game.load(); assert.equal(3, game.exit_code()) end)
      it("goes on", function() assert.is_nil(game.exit_code()) end)]], "os.exit(3)"))
  end)

  it("takes busted's flags", function()
    local spec = [[it("quick", function() end) it("slow #slow", function() error "no" end)]]
    assert_passes(1, run_spec(spec, "", "--exclude-tags=slow"))
    assert_passes(2, run_spec(spec, "", "--filter", "quick", "--repeat", "2"))
    assert.equal("1..1", last_line(run_spec(spec, "", "-o", "TAP", "--filter=quick").stdout))
    assert.matches("%-%-accept.*%-%-filter", run_spec(spec, "", "--help").stdout)
    assert.equal(2, run_spec(spec, "", "--no-such-flag").status)
  end)

  it("finds the game that a path belongs to", function()
    local box = sandbox { ["my gamé/main.lua"] = "found = true", ["my gamé/spec/a_spec.lua"] = [[
      it("loads", function() require("enginejs.test").load(); assert.is_true(found) end)]] }
    assert_passes(1, box:run { "test", "my gamé" })
    assert_passes(1, box:run { "test", box:path "my gamé/spec/a_spec.lua" })
    box:write("my gamé/.busted", 'return { default = { ["repeat"] = 2 } }')
    assert_passes(2, box:run { "test", "-C", "my gamé" })
    assert_passes(2, box:run { "test", "my gamé" })
  end)

  it("runs the ROOT of a game's .busted, unless specs are named", function()
    local box = sandbox { ["game/main.lua"] = "", ["game/spec/a_spec.lua"] = "it('a', function() end)",
      ["game/checks/b_spec.lua"] = ("it('b', function() end)"):rep(2),
      ["game/slow/c_spec.lua"] = ("it('c', function() end)"):rep(3),
      ["game/.busted"] = 'return { default = { ROOT = { "checks" } }, all = { ROOT = { "checks", "slow" } } }' }
    local inside = { cwd = box:path "game" }
    assert_passes(2, box:run({ "test" }, inside))
    assert_passes(5, box:run({ "test", "--run", "all" }, inside))
    assert_passes(1, box:run({ "test", "spec" }, inside))
    assert_passes(2, box:run { "test", "game" })
    assert_passes(2, box:run { "test", "-C", "game" })
    assert_passes(3, box:run { "test", "game/slow" })
  end)

  it("shows the help of a busted that does not give it as an error", function()
    local box = sandbox { ["busted/modules/cli.lua"] = [[return function() return { parse = function()
      return { help = true, helpText = "Usage: busted\n\nOPTIONS: \n  --newer" } end } end]] }
    assert.matches("%-%-accept.*%-%-newer\n$", box:run { "test", "--help" }.stdout)
  end)

  it("fails when there are no specs", function()
    assert.equal(1, sandbox(""):run({ "test" }).status)
  end)
end)
