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
