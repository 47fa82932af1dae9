local sandbox = require "tests.support.sandbox"

describe("enginejs new", function()
  it("writes a game that runs and passes its own spec", function()
    local box = sandbox()
    assert.equal(0, box:run { "new", "deep/mi año" }.status)
    assert.same({ status = 0, stdout = "", stderr = "" }, box:run { "--headless", "--frames", "60", "deep/mi año" })
    local tested = box:run({ "test" }, { cwd = box:path("deep/mi año") })
    assert.equal(0, tested.status)
    assert.matches("2 successes", tested.stdout)
    assert.matches("Lua 5.4", box:read("deep/mi año/.luarc.json"))
  end)

  it("gives each game saves of its own", function()
    local box = sandbox()
    box:run { "new", "a/game" }
    box:run { "new", "b/game" }
    assert.not_equal(box:read("a/game/game.id"), box:read("b/game/game.id"))
  end)

  it("writes beside other files, and nothing at all if one is in the way", function()
    local box = sandbox { ["a/notes.txt"] = "mine", ["b/spec/game_spec.lua"] = "mine" }
    assert.equal(0, box:run { "new", "a" }.status)
    local refused = box:run { "new", "b" }
    assert.equal(1, refused.status)
    assert.matches("game_spec.lua' is in the way", refused.stderr)
    assert.equal("mine", box:read("b/spec/game_spec.lua"))
    assert.is_nil(box:read("b/main.lua"))
  end)

  it("does not reach a game by way of a folder that it would make", function()
    local box = sandbox { ["a/main.lua"] = "mine" }
    assert.equal(1, box:run { "new", "missing/../a" }.status)
    assert.equal("mine", box:read("a/main.lua"))
  end)

  it("needs exactly one folder", function()
    assert.equal(2, sandbox():run { "new" }.status)
  end)
end)
