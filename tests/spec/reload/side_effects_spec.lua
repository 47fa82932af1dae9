-- Working a value out again, and the trace that allows it, must not disturb the game.
local reloading = require "tests.support.reloading"

local function after_save(source, question)
  local game = reloading("local COST, out = 6, {}\n" .. source):steps(3)
  game:edit("COST, out = 6", "COST, out = 7")
  game:ask "collectgarbage()"
  return game:ask(question)
end

describe("a save", function()
  it("does not advance an iterator of play's", function()
    assert.equal("b", after_save([[
      function play() words = ("a b c d e"):gmatch("%S+") out.text = COST .. words() end]], "words()"))
  end)

  it("still follows a value through an iterator of its own", function()
    assert.equal("14", after_save([[
      local function total(price) local sum = 0 for _ in ("a b"):gmatch("%S+") do sum = sum + price end return sum end
      function play() out.sum = total(COST) end]], "out.sum"))
  end)

  it("does not write to a table of play's through a proxy", function()
    assert.equal("1", after_save([[stats = { n = 0 }
      local function price(x)
        local view = setmetatable({}, { __index = stats, __newindex = stats })
        view.n = view.n + 1
        return x * 2
      end
      function play() out.price = price(COST) end]], "stats.n"))
  end)

  it("runs no finalizer for what play never made", function()
    assert.equal("1", after_save([[freed = 0
      local Counted = { __gc = function() freed = freed + 1 end }
      local function price(x) local held = { value = x * 2 } setmetatable(held, Counted) return held.value end
      function play() out.price = price(COST) end]], "freed"))
  end)
end)

describe("the trace", function()
  it("keeps no long text alive", function()
    local game = reloading([[local log = {}
      local function note(index) local text = ("x"):rep(1000):rep(250) .. index log[index] = #text end
      function play() for index = 1, 200 do note(index) end end]]):steps(3)
    game:ask "collectgarbage()"
    assert.equal("200 true", game:ask [[#log, collectgarbage("count") < 15000]])
  end)
end)
