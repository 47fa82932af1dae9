local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local function keys_of(set)
  local keys = {}
  for key in pairs(set) do keys[#keys + 1] = key end
  return keys
end

local function assert_order(expected, set)
  local keys = keys_of(set)
  assert.equal(#expected, #keys)
  for index, key in ipairs(expected) do assert.is_true(rawequal(key, keys[index]), "at " .. index) end
end

local function figure()
  return g.Figura { tipo = "cuadrado", transform = g.Transform {} }
end

-- Each makes the key for a number. Strings are made anew each time, so that the collector can free them.
local function key_makers()
  local objects = setmetatable({}, { __index = function(self, number)
    local makers = { function() return {} end, function() return function() return number end end, figure,
      function() return coroutine.create(print) end, function() return io.lines("README.md") end }
    self[number] = makers[number % #makers + 1]()
    return self[number]
  end })
  local makers = {
    function(number) return "key" .. number end,
    function(number) return ("long"):rep(12) .. number end,
    function(number) return objects[number] end,
    function(number) return number end,
    function(number) return number * 1000 + 0.5 end,
  }
  makers[#makers + 1] = function(number) return makers[number % 5 + 1](number) end
  return makers
end

describe("pairs and next", function()
  it("give a list's items first, then other keys in the order in which they were added", function()
    local order = { 1, 2, 3, "zebra", figure(), -3, {}, true, "apple", 1.5, print, g.Transform(), false, 1000 }
    local set = { "a", "b", "c" }
    for index = 4, #order do set[order[index]] = index end
    assert_order(order, set)
    assert_order({ "x", "y", "anchura", "altura" }, { x = 1, y = 1, anchura = 1, altura = 1 })
  end)

  it("give a list's items in order, whatever else the table has", function()
    for named = 0, 20 do
      local list = {}
      for index = 1, named do list["name" .. index] = true end
      for count = 1, 20 do
        list[count] = count
        local last = 0
        for key in pairs(list) do
          if math.type(key) then last = assert(key == last + 1 and key) end
        end
        assert.equal(count, last)
      end
    end
  end)

  it("give back the room of an emptied list once other keys come", function()
    local list = {}
    for index = 1, 100000 do list[index] = true end
    for index = 1, 100000 do list[index] = nil end
    collectgarbage()
    local before = collectgarbage("count")
    list.name = true
    assert.is_true(before - collectgarbage("count") > 1000)
    assert_order({ "name" }, list)
  end)

  it("keep the order of the keys that stay, however many come and go", function()
    local set, order = {}, {}
    for turn = 1, 3000 do
      if #order > 0 and math.random(40) <= math.min(#order, 21) then
        set[table.remove(order, math.random(#order))] = nil
      else
        order[#order + 1] = turn % 2 == 0 and {} or "key" .. turn
        set[order[#order]] = true
      end
      if turn % 10 == 0 then assert_order(order, set) end
      assert.is_true(rawequal(order[1], (next(set))))
    end
  end)

  it("and # give the same whenever the collector runs", function()
    local function churn(seed, key_of, collects)
      math.randomseed(seed)
      local set, model, seen, size = {}, {}, {}, 3 + seed * 5
      for turn = 1, 300 do
        local number = math.random(size)
        model[number] = not model[number] and turn or nil
        if turn % 2 == 0 then rawset(set, key_of(number), model[number]) else set[key_of(number)] = model[number] end
        if turn % 7 == 0 then -- A key that dies, and whose address the next may take.
          local passing = {}
          set[passing] = true
          set[passing] = nil
        end
        if collects and turn % 9 == 0 then collectgarbage() end
        for _, value in pairs(set) do seen[#seen + 1] = value end
        seen[#seen + 1] = #set
        for other = 1, size do
          if set[key_of(other)] ~= model[other] then error("lost the key of " .. other) end
        end
      end
      return table.concat(seen, " ")
    end
    collectgarbage("stop")
    finally(function() collectgarbage("restart") end)
    for seed = 1, 12 do
      local key_of = key_makers()[seed % 6 + 1]
      assert.is_true(churn(seed, key_of, false) == churn(seed, key_of, true), "seed " .. seed)
    end
  end)

  it("visit once a key that the loop clears, and may set again, also across a collection", function()
    for kind, key_of in ipairs(key_makers()) do
      for _, size in ipairs { 1, 2, 3, 8, 33 } do
        local set, visits = {}, 0
        for number = 1, size do set[key_of(number)] = number end
        for key, value in pairs(set) do
          set[key] = nil
          if value % 8 == 2 then collectgarbage() end
          set[key], visits = value % 2 == 0 and value or nil, visits + 1
          if visits > size then break end
        end
        assert.same({ kind, size, size // 2 }, { kind, visits, #keys_of(set) })
      end
    end
  end)

  it("find a key that is set again before the place where next last began", function()
    local set = {}
    for number = 1, 100 do set["key" .. number] = number end
    for number = 1, 90 do set["key" .. number] = nil end
    assert.equal("key91", (next(set)))
    set.key5 = 5
    assert.equal(11, #keys_of(set))
  end)

  it("find a key that is set again among many removed ones that they have passed", function()
    local set = {}
    for index = 1, 100 do set["key" .. index] = true end
    for again = 2, 99 do
      for index = 2, 99 do set["key" .. index] = nil end
      assert_order({ "key1", "key100" }, set)
      if again % 2 == 0 then collectgarbage() end
      set["key" .. again] = true
      assert_order({ "key1", "key" .. again, "key100" }, set)
    end
  end)

  it("keep no removed or weak key alive", function()
    local weak, strong = setmetatable({}, { __mode = "k" }), {}
    local function fill()
      for _ = 1, 50 do
        local key = {}
        weak[key], strong[key] = { key }, true
      end
    end
    fill()
    for key in pairs(strong) do strong[key] = nil end
    collectgarbage()
    assert.is_nil(next(weak))
  end)
end)

describe("a script", function()
  local MIXED = [[
    local words, mixed, total = {}, {}, 0
    for i = 1, 50 do words["key" .. i], mixed["key" .. i], mixed[{}], mixed[function() return i end] = i, i, i, i end
    mixed[print], mixed[type], mixed[coroutine.running()], mixed[io.stdout] = 1, 2, 3, 4
    for _, value in pairs(words) do io.write(value, " ") end
    for _, value in pairs(mixed) do io.write(value, " ") end
    for _ = 1, 300 do
      local slots, held = {}, {}
      for _ = 1, 30 do
        slots[math.random(12)] = math.random(4) > 1 or nil
        slots[held], held = nil, {}
        slots[held] = true
      end
      total = total * 3 + #slots
    end
    io.write(total)]]

  it("gets the same order and the same # in every process, with the tools on or off", function()
    local box = sandbox(MIXED)
    local first = box:run { "--headless", "--seed", 1 }
    assert.equal(204, select(2, first.stdout:gsub(" ", "")), first.stderr)
    for _, option in ipairs { "--no-reload", "--timings", "--record=run.replay" } do
      assert.equal(first.stdout, box:run({ "--headless", "--seed", 1, option }).stdout)
    end
  end)

  local function as_in_lua(source)
    local box = sandbox(source)
    local result = box:run { "--headless" }
    assert.equal(shell.run { "sh", "-c", 'cd "$0" && lua5.4 main.lua', box.folder }, result.stdout, result.stderr)
  end

  it("finds in a table what it does under lua5.4, through random changes", function()
    as_in_lua [[
      math.randomseed(5)
      local KEYS = { true, false, 0, -1, 2^53, 2^63, math.mininteger, math.maxinteger, 0.5, -0.0, 1 / 0, "", "a\0" }
      for round = 1, 300 do
        local t, list, sum = {}, {}, 0
        for _ = 1, math.random(400) do
          local key = ({ math.random(70), math.random(70) + 0.0, "k" .. math.random(30), KEYS[math.random(#KEYS)] })
            [math.random(4)]
          t[key] = math.random(3) > 1 and math.random(99) or nil
          if math.random(5) > 1 then list[#list + 1] = round else table.remove(list, math.random(#list + 1)) end
          local border = #t
          assert((border == 0 or t[border] ~= nil) and t[border + 1] == nil)
        end
        for key, value in pairs(t) do sum = sum + value * #tostring(key) end
        print(sum, #list, rawlen(list))
      end
      print(pcall(function() ({})[0 / 0] = 1 end)) print(pcall(rawset, {}, nil, 1)) print(pcall(next, {}, "stranger"))]]
  end)

  it("gets the length that lua5.4 gives for the lists with holes that people write", function()
    as_in_lua [[
      for bits = 0, 511 do
        local items = {}
        for place = 1, 9 do items[place] = bits >> place - 1 & 1 == 1 and "1" or "nil" end
        io.write(load(("return #{%s}"):format(table.concat(items, ",", 1, bits % 9 + 1)))(), " ")
      end
      for size = 1, 40 do
        for hole = 1, size do
          local list = {}
          for index = 1, size do list[index] = index end
          list[hole] = nil
          io.write(#list, " ")
        end
      end]]
  end)

  it("sorts, and sets locals, as under lua5.4", function()
    as_in_lua [[
      for size = 4, 30 do
        local list = {}
        for index = 1, size do list[index] = index * 5 % 7 end
        print(pcall(table.sort, list, function() return true end))
        table.sort(list)
        print(table.concat(list))
      end
      local function outer(...)
        local x = 1
        local function set() return debug.setlocal(2, 1, 5) end
        return set(), x, debug.setlocal(1, -1, 7), ...
      end
      print(outer(1))]]
  end)
end)

describe("a loop over ipairs or pairs", function()
  -- The interpreter takes a short way for Lua's own iterators, and not for a function that calls them.
  local function wrapped(iterator, state, control)
    return function(...) return iterator(...) end, state, control
  end

  local function turns_of(...)
    local turns = {}
    for key in ... do turns[#turns + 1] = { key } end
    for key, value in ... do turns[#turns + 1] = { key, value } end
    for key, value, more in ... do turns[#turns + 1] = { key, value, more } end
    return turns
  end

  it("gives what calls of their iterators give, on random tables", function()
    local random, step = g.Azar(5), ipairs({})
    for _ = 1, 500 do
      local set = random(2) == 1 and { 1, false, 3, 4 } or {}
      for _ = 1, random(0, 12) do set[random(3) == 1 and "k" .. random(5) or random(-1, 9)] = random(9) end
      set[random(9)] = nil
      if random(3) == 1 then setmetatable(set, { __index = { [random(9)] = "inherited" } }) end
      assert.same(turns_of(wrapped(ipairs(set))), turns_of(ipairs(set)))
      assert.same(turns_of(wrapped(pairs(set))), turns_of(pairs(set)))
      for _, control in ipairs { -2, 3, 2.0, "1", math.maxinteger } do
        assert.same(turns_of(wrapped(step, set, control)), turns_of(step, set, control))
      end
    end
  end)

  it("fails on a key that the table lacks, and on a state that is no table", function()
    assert.error_matches(function() turns_of(next, {}, "gone") end, "invalid key to 'next'")
    assert.error_matches(function() turns_of(next, 5) end, "table expected")
  end)
end)
