local Checkpoints = require "enginejs.host.replay.checkpoints"
local games = require "enginejs.host.native.games"
local lfs = require "lfs"
local location = require "enginejs.host.location"
local shell = require "tests.support.shell"

local REPLAY, EVENTS = "enginejs.game.replay", "enginejs.game.input.events"

local function call(game, ...)
  local results = { game:call(...) }
  assert.is_true(results[1], results[2] and type(results[2]) == "table" and results[2].message)
  return results[2]
end

-- Plays with keys that the step's number decides, and returns each step's hash.
local function play(game, keys, first, last)
  local hashes = {}
  for step = first, last do
    if step % 7 == 0 then
      call(game, EVENTS, "push", { { type = "key", name = keys[step // 14 % #keys + 1], on = step % 14 == 0 } })
    end
    assert.is_true(game:turn(1))
    hashes[#hashes + 1] = call(game, REPLAY, "hashes")
  end
  return hashes
end

describe("a game that is restored from a checkpoint plays on as it did the first time:", function()
  local KEYS = { "space", "return", "right", "right", "up", "left", "space", "down" }
  for _, name in ipairs { "platformer", "breakout", "shooter", "timers", "physics/bodies", "physics/tumbling" } do
    it(name, function()
      local game <close> = games.new()
      shell.defer(function() require("enginejs.host.native.process").mount(lfs.currentdir()) end)
      location.mount("examples/" .. name)
      call(game, "enginejs.game.startup", "start", { main = "main.lua", path = "main.lua", arguments = {}, seed = 3 })
      play(game, KEYS, 1, 100)
      local checkpoint <close> = game:checkpoint()
      local first = play(game, KEYS, 101, 400)
      assert.not_equal(first[1], first[#first])
      for _ = 1, 2 do
        assert.is_true(game:restore(checkpoint))
        assert.same(first, play(game, KEYS, 101, 400))
        play(game, { "left", "space" }, 401, 450)
      end
    end)
  end
end)

describe("collecting before a checkpoint", function()
  local function start(source)
    local game = games.new()
    shell.defer(function() game:close() end)
    shell.defer(function() require("enginejs.host.native.process").mount(lfs.currentdir()) end)
    local folder = shell.temporary_folder()
    shell.write(folder .. "/main.lua", source .. " g.Animar()")
    location.mount(folder)
    call(game, "enginejs.game.startup", "start", { main = "main.lua", path = "main.lua", arguments = {}, seed = 3 })
    return game
  end

  local function evaluate(game, line)
    return call(game, "enginejs.game.inspector.probe", "evaluate", line)[1]
  end

  local CHURN = [[
    kept = {}
    for i = 1, 50000 do kept[i] = { x = i } end
    function g.updateListener()
      for i = 1, 500 do last = { math.random(), math.random(), "n" .. math.random() } end
    end]]

  for name, deadline in pairs { ["at once"] = math.huge, ["a little at a time"] = 0 } do
    it("leaves it neither garbage nor the collector's marks to store, " .. name, function()
      local game, calls = start(CHURN), 0
      for round = 1, 12 do
        assert.is_true(game:turn(round))
        local resumes = false
        repeat
          local answered, is_done = game:collect(deadline, resumes)
          assert.is_true(answered)
          resumes, calls = true, calls + 1
        until is_done
        local before, checkpoint = games.checkpoint_bytes(), game:checkpoint()
        shell.defer(function() checkpoint:close() end)
        if round > 1 then assert.is_true(games.checkpoint_bytes() - before < 100000) end
      end
      assert.equal(deadline == 0, calls > 12)
    end)
  end

  for setting, left in pairs { ['"count"'] = "nil", ['"stop"'] = "1", ['"incremental", 400'] = "1" } do
    it(("after collectgarbage(%s) leaves %s in a weak table"):format(setting, left), function()
      local game = start "weak = setmetatable({}, { __mode = 'v' }) function g.updateListener() weak[1] = {} end"
      evaluate(game, ("collectgarbage(%s), collectgarbage()"):format(setting))
      assert.is_true(game:turn(1))
      assert.same({ true, true }, { game:collect(math.huge, false) })
      assert.equal(left, evaluate(game, "(next(weak))"))
    end)
  end

  it("is given up for a game whose own collections keep undoing it", function()
    local game = start [[
      kept = {}
      for i = 1, 5000 do kept[i] = {} end
      function g.updateListener() collectgarbage() collectgarbage() end]]
    assert.same({ true, true }, { game:collect(math.huge, false) })
    evaluate(game, "collectgarbage()")
    local checkpoints = Checkpoints.new { -- A frame has time for a copy, and not for a cycle.
      collect = function(_, _, resumes) return game:collect(0, resumes) end,
      checkpoint = function() return game:checkpoint() end,
      heap_size = function() return game:heap_size() end,
      call = function() return true end,
    }
    shell.defer(function()
      checkpoints:refuse()
      Checkpoints.tidy(math.huge)
    end)
    for step = 1, 200 do
      assert.is_true(game:turn(1))
      if checkpoints:is_due(step) then checkpoints:take(step, 0, math.huge) end
      if checkpoints:before(step) then break end
    end
    assert.truthy(checkpoints:before(200))
  end)

  it("lets a finalizer end the game", function()
    local game = start "doomed = setmetatable({}, { __gc = function() os.exit(3) end })"
    evaluate(game, "doomed = nil")
    game:collect(math.huge, false)
    assert.equal(3, game:exit_code())
  end)

  it("survives a finalizer that fails, or that makes another", function()
    local game = start [[
      count = 0
      local function arm() setmetatable({}, { __gc = function() count = count + 1 arm() error "no" end }) end
      arm()]]
    local before = tonumber(evaluate(game, "count"))
    assert.same({ true, true }, { game:collect(math.huge, false) })
    assert.is_true(tonumber(evaluate(game, "count")) > before)
  end)
end)
