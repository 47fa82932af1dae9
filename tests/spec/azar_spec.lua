local reloading = require "tests.support.reloading"

local function draws(azar, count, ...)
  local list = {}
  for index = 1, count do list[index] = azar(...) end
  return list
end

describe("an Azar", function()
  it("draws by SplitMix64, so that a seed keeps its sequence from release to release", function()
    local function mix(bits)
      bits = (bits ~ bits >> 30) * 0xbf58476d1ce4e5b9
      bits = (bits ~ bits >> 27) * 0x94d049bb133111eb
      return bits ~ bits >> 31
    end
    local GAMMA = 0x9e3779b97f4a7c15
    for _, seed in ipairs { 0, 1, -5, math.maxinteger } do
      local azar = g.Azar(seed)
      for draw = 1, 5 do assert.equal((mix(mix(mix(seed) + draw * GAMMA) + GAMMA) >> 11) * 2.0 ^ -53, azar()) end
    end
  end)

  it("leaves math.random and other generators alone", function()
    math.randomseed(4)
    local usual, alone = math.random(0), draws(g.Azar(1), 9)
    math.randomseed(4)
    local first, second = g.Azar(1), g.Azar(1)
    for index = 1, 9 do assert.same({ alone[index], alone[index] }, { first(), second() }) end
    assert.equal(usual, math.random(0))
  end)

  it("gives each whole number of an interval as often", function()
    for _, case in ipairs { { 1, 6, 6 }, { -2, 2, -2, 2 }, { 7, 7, 7.0, 7 } } do
      local counts, share = {}, 30000 / (case[2] - case[1] + 1)
      for _, number in ipairs(draws(g.Azar(2), 30000, table.unpack(case, 3))) do
        assert(math.type(number) == "integer" and number >= case[1] and number <= case[2])
        counts[number] = (counts[number] or 0) + 1
      end
      for number = case[1], case[2] do assert.near(share, counts[number], share * 0.05) end
    end
  end)

  it("gives any integer for 0, and unrelated numbers for neighbouring seeds", function()
    local negative, rising = 0, 0
    for seed = 1, 2000 do
      negative = negative + (g.Azar(seed)(0) < 0 and 1 or 0)
      rising = rising + (g.Azar(seed)() < g.Azar(seed + 1)() and 1 or 0)
    end
    assert.near(1000, negative, 80)
    assert.near(1000, rising, 80)
  end)

  it("goes on from its semilla and tiradas", function()
    local azar, other = g.Azar(8), g.Azar(0)
    draws(azar, 50, 5)
    other.semilla, other.tiradas = azar.semilla, azar.tiradas
    assert.same({ 50, draws(azar, 9) }, { other.tiradas, draws(other, 9) })
  end)

  it("refuses what math.random does, without drawing", function()
    local azar = g.Azar(1)
    assert.error_matches(function() azar(3, 2) end, "from 3 to 2: the interval is empty")
    assert.error_matches(function() azar(1.5) end, "takes whole numbers, got 1.5")
    assert.error_matches(function() azar(1, 2, 3) end, "at most 2 numbers")
    assert.error_matches(function() g.Azar() end, "g.Azar: semilla must be a whole number, got nil")
    assert.equal(0, azar.tiradas)
  end)

  it("is no listener or action, though it can be called", function()
    assert.error_matches(function() g.updateListener = g.Azar(1) end, "must be a function, got an Azar")
    assert.error_matches(function() g.Cada(1, g.Azar(1)) end, "must be a function")
  end)

  it("is copied and restored with a figure's fields", function()
    local figure = g.AgregarFigura(g.Figura{ tipo = "grupo", transform = {} })
    figure.loot = { azar = g.Azar(5) }
    figure.loot.azar()
    local copy = g.Copy(figure)
    g.Animar()
    local played = draws(figure.loot.azar, 5)
    assert.same(played, draws(copy.loot.azar, 5))
    assert.same(played, draws(g.backup[1].loot.azar, 5))
    g.DetenerAnimacion()
    assert.same(played, draws(figure.loot.azar, 5))
  end)

  it("keeps its place through a reload, and takes an edited seed", function()
    local game = reloading [[
      SPEED, azar = 1, g.Azar(5)
      first = azar(1000)
      hero = add("grupo", {})
      hero.azar = azar
      function play() azar() azar() end]]
    local first = game:ask "first"
    assert.same({}, game:edit("= 1,", "= 2,"))
    assert.equal("2 5 3 " .. first, game:ask "SPEED, azar.semilla, azar.tiradas, first")
    game:edit("Azar(5)", "Azar(6)")
    assert.equal("6 3", game:ask "azar.semilla, azar.tiradas")
    game:ask "g.DetenerAnimacion()"
    assert.equal("6 1", game:ask "azar.semilla, azar.tiradas")
  end)
end)

describe("g.Ruido", function()
  for dimensions = 1, 3 do
    it(("is smooth, and spreads evenly within 1 of 0, in %d dimensions"):format(dimensions), function()
      local low, high, sum = 0, 0, 0
      for _ = 1, 20000 do
        local point = {}
        for axis = 1, dimensions do point[axis] = math.random() * 2000 - 1000 end
        local axis, here = math.random(dimensions), g.Ruido(table.unpack(point))
        point[axis] = point[axis] + 0.001
        assert(math.abs(g.Ruido(table.unpack(point)) - here) < 0.004)
        low, high, sum = math.min(low, here), math.max(high, here), sum + here
      end
      assert.is_true(low > -1 and low < -0.6 and high > 0.6 and high < 1)
      assert.near(0, sum / 20000, 0.03)
    end)
  end

  it("has no jump or kink anywhere along a line", function()
    local before, here = g.Ruido(-3.002, 0, 0), g.Ruido(-3.001, -0.001, -0.001)
    for step = 0, 6000 do
      local after = g.Ruido(step / 1000 - 3, -0.002 - step / 1000, -0.002 - step / 1000)
      assert(math.abs(after - 2 * here + before) < 1e-4)
      before, here = here, after
    end
  end)

  it("varies among whole numbers, near and far", function()
    for _, start in ipairs { 0, -1e12 } do
      local seen, count = {}, 0
      for cell = 0, 99 do seen[g.Ruido(start + cell % 10, cell // 10)] = true end
      for _ in pairs(seen) do count = count + 1 end
      assert.is_true(count > 95)
    end
  end)

  it("takes a missing coordinate as 0, and refuses what is no number", function()
    assert.equal(g.Ruido(2.5, 0, 0), g.Ruido(2.5))
    assert.error_matches(function() g.Ruido(1, math.huge) end, "g.Ruido: y must be")
  end)
end)
