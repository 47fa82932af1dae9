local native = require "enginejs.game.native.replaying"
local sandbox = require "tests.support.sandbox"

local function box(x)
  return g.Figura { tipo = "cuadrado", transform = g.Transform { x = x, anchura = 5, altura = 5 } }
end

local function keys_by(iterator, set)
  local keys = {}
  for key in iterator, set do keys[#keys + 1] = key end
  return keys
end

local function assert_order(expected, set)
  for _, keys in ipairs { keys_by(next, set), keys_by(pairs(set)) } do
    assert.equal(#expected, #keys)
    for index, key in ipairs(expected) do assert.is_true(rawequal(key, keys[index]), "at " .. index) end
  end
end

describe("pairs and next", function()
  it("give the same order in every process", function()
    local game = sandbox [[
      local words, mixed = {}, {}
      for i = 1, 50 do words["key" .. i], mixed["key" .. i], mixed[{}], mixed[function() return i end] = i, i, i, i end
      mixed[print], mixed[type], mixed[coroutine.running()], mixed[coroutine.create(print)] = 1, 2, 3, 4
      for _, value in pairs(words) do io.write(value, " ") end
      for _, value in pairs(mixed) do io.write(value, " ") end]]
    local first = game:run { "--headless" }
    assert.equal(204, select(2, first.stdout:gsub(" ", "")), first.stderr)
    for _ = 1, 3 do assert.equal(first.stdout, game:run({ "--headless" }).stdout) end
  end)

  it("give the same order whenever the collector runs, as keys come and go", function()
    local function churn(seed, key_of, store, collects)
      math.randomseed(seed)
      local set, model, seen = {}, {}, {}
      for turn = 1, 400 do
        local number = math.random(3 + seed * 3)
        model[number] = not model[number] and turn or nil
        store(set, key_of(number), model[number])
        if collects and turn % 40 == 0 then collectgarbage() end
        for _, value in pairs(set) do seen[#seen + 1] = value end
        for other = 1, 3 + seed * 3 do
          if set[key_of(other)] ~= model[other] then error("lost the key " .. key_of(other)) end
        end
      end
      return table.concat(seen, " ")
    end
    local kinds = {
      function(number) return "key" .. number end,
      function(number) return ("long"):rep(12) .. number end,
      function(number) return number % 3 == 0 and number * 7 or "key" .. number end,
    }
    collectgarbage("stop")
    finally(function() collectgarbage("restart") end)
    for seed = 1, 12 do
      local key_of = kinds[seed % 3 + 1]
      local store = seed % 2 == 0 and rawset or function(set, key, value) set[key] = value end
      assert.is_true(churn(seed, key_of, store, false) == churn(seed, key_of, store, true), "seed " .. seed)
    end
  end)

  it("visit once a string key that the loop clears, and may set again", function()
    for size = 1, 64 do
      local set, visits = {}, 0
      for number = 1, size do set["key" .. number] = number end
      for key, value in pairs(set) do
        set[key] = nil
        set[key], visits = value % 2 == 0 and value or nil, visits + 1
        if visits > size then break end
      end
      assert.equal(size, visits)
    end
  end)

  it("take plain keys first, then figures and other objects from the oldest", function()
    local order = { -3, 1, 2, -0.5, 1.5, false, true, "a", "ab", "b", box(1), box(2), {}, function() end,
      g.Transform() }
    local set = {}
    for index = #order, 1, -1 do
      if index % 2 == 0 then rawset(set, order[index], index) else set[order[index]] = index end
    end
    assert_order(order, set)
  end)

  it("agree with a plain list through random additions and removals", function()
    local objects, set = {}, {}
    for index = 1, 60 do objects[index] = {} end
    for _ = 1, 300 do
      set[objects[math.random(60)]] = math.random() < 0.6 or nil
      local expected = {}
      for _, object in ipairs(objects) do expected[#expected + 1] = set[object] and object end
      assert_order(expected, set)
    end
  end)

  it("allow clearing, assigning and nested loops during a traversal", function()
    local set, seen = {}, 0
    for _ = 1, 20 do set[{}] = 1 end
    for key in next, set do
      rawset(set, key, 2)
      set[key] = nil
      collectgarbage()
      seen = seen + 1
      assert.equal(20 - seen, #keys_by(next, set))
    end
    assert.same({ 20 }, { seen, next(set) })
  end)

  it("keep no removed or weak key alive, and honour __pairs", function()
    local weak = setmetatable({ [{}] = true }, { __mode = "k" })
    keys_by(pairs(weak))
    collectgarbage()
    assert.is_nil(next(weak))
    assert.equal(print, (pairs(setmetatable({ [weak] = 1 }, { __pairs = function() return print end }))))
    assert.error_matches(function() next(nil) end, "table expected")
  end)
end)

describe("table.sort", function()
  it("sorts, and keeps ties in their order", function()
    for _, count in ipairs { 0, 1, 2, 3, 5, 64, 1001 } do
      local items = {}
      for index = 1, count do items[index] = { key = math.random(9), index = index } end
      table.sort(items, function(a, b) return a.key < b.key end)
      assert.equal(count, #items)
      for index = 2, count do
        local a, b = items[index - 1], items[index]
        assert.is_true(a.key < b.key or a.key == b.key and a.index < b.index)
      end
    end
  end)

  it("loses nothing to a comparison that fails or contradicts itself", function()
    local items = { 3, 1, "two", 0 }
    assert.error_matches(function() table.sort(items) end, "attempt to compare")
    assert.same({ 3, 1, "two", 0 }, items)
    items = { 1, 2, 3, 4, 5, 6, 7 }
    table.sort(items, function() return true end)
    table.sort(items)
    assert.same({ 1, 2, 3, 4, 5, 6, 7 }, items)
  end)
end)

describe("the state hash", function()
  it("follows what a figure shows, and not which figure it is", function()
    local first = g.AgregarFigura(box(1))
    local hash = (native.state_hash(""))
    for field, value in pairs { x = 1 + 1e-15, relleno = "red", visible = false, texto = "a", rotacion = 1 } do
      local before = first.transform[field]
      first.transform[field] = value
      assert.not_equal(hash, (native.state_hash("")), field)
      first.transform[field] = before
    end
    g.QuitarFigura(first)
    assert.not_equal(hash, (native.state_hash("")))
    g.AgregarFigura(box(1))
    assert.equal(hash, (native.state_hash("")))
  end)
end)
