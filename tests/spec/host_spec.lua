local frames = require "tests.support.frames"
local games = require "enginejs.host.native.games"
local shell = require "tests.support.shell"

describe("a headless frame", function()
  it("returns from a game that never ends, which can then be finished", function()
    local run = frames("--headless", 3)
    assert.same({ 3, true, 0, 0 }, { #run.steps, run.goes_on, run.early, run.status })
  end)

  it("runs a bounded slice of the steps", function()
    local run, total = frames("--headless --frames 5000", 5001), 0
    for _, steps in ipairs(run.steps) do total = total + steps end
    assert.same({ 5000, false, 0 }, { total, run.goes_on, run.status })
    assert.is_true(math.max(table.unpack(run.steps)) <= 1000)
  end)
end)

describe("the engine's modules", function()
  it("of the host are refused to a game", function()
    local game <close> = games.new()
    for _, module in ipairs { "enginejs.host.options", "enginejs.host.native.process" } do
      local succeeded, failure = game:call(module, "any")
      assert.is_false(succeeded)
      assert.matches("belongs to the other Lua state", failure.message)
    end
    assert.same({ true, "a/b" }, { game:call("enginejs.shared.native.vfs", "normalize", "a/./b") })
  end)

  -- Only a spec may require across folders, so no other spec would notice a module that did.
  it("require only from their own folder and shared/", function()
    local found = shell.run { "grep", "-rEo", [[require[ (]+"enginejs\.[a-z]+]], "scripts/enginejs", "--include=*.lua" }
    local count = 0
    for line in found:gmatch("[^\n]+") do
      local folder, required = line:match("^scripts/enginejs/(%a+)/.*%.(%a+)$")
      assert(required == folder or required == "shared" or required == "test", line)
      count = count + 1
    end
    assert.is_true(count > 100)
  end)

  it("that C defines have types for exactly their functions", function()
    local found = shell.run { "find", "scripts/enginejs", "-name", "*.meta.lua" }
    local count = 0
    for path in found:gmatch("[^\n]+") do
      local text, typed, defined = shell.read(path), {}, {}
      for name in text:match("@class native%..-\nlocal"):gmatch("@field ([%w_]+)") do typed[name] = true end
      for name in pairs(require(text:match("@meta (%S+)"))) do defined[name] = true end
      assert.same(defined, typed, path)
      count = count + 1
    end
    assert.is_true(count > 20)
  end)
end)
