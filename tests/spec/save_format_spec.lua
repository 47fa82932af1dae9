local hashing = require "enginejs.shared.native.hashing"
local save_format = require "enginejs.game.native.save_format"
local shell = require "tests.support.shell"

local function round_trip(value)
  return assert(save_format.decode(assert(save_format.encode(value))))
end

local function sealed(body)
  return body .. string.pack("<i8", hashing.hash_text(body))
end

local function random_value(depth)
  local kind = math.random(depth > 0 and 6 or 4)
  if kind == 1 then return math.random(0) >> math.random(0, 63) end
  if kind == 2 then return (math.random() - 0.5) * 2.0 ^ math.random(-1000, 1000) end
  if kind == 3 then return string.pack("i8", math.random(0)):sub(1, math.random(0, 8)) end
  if kind == 4 then return math.random(2) == 1 end
  local made = {}
  for index = 1, math.random(0, 5) do made[index] = random_value(depth - 1) end
  for _ = 1, math.random(0, 5) do made[random_value(0)] = random_value(depth - 1) end
  return made
end

describe("the save format", function()
  it("keeps the kind and every bit of each number", function()
    local numbers = { 0, 0.0, -0.0, 1, 1.0, -1, 0.1, 2 ^ 53, 5e-324, math.huge, -math.huge, 0 / 0, -(0 / 0),
      math.maxinteger, math.mininteger, 2.0 ^ 63 }
    for index, loaded in ipairs(round_trip(numbers)) do
      local format = math.type(numbers[index]) == "integer" and "i8" or "d"
      assert.equal(math.type(numbers[index]), math.type(loaded))
      assert.equal(format:pack(numbers[index]), format:pack(loaded))
    end
  end)

  it("keeps any bytes and any key", function()
    local bytes = {}
    for byte = 0, 255 do bytes[byte + 1] = string.char(byte) end
    local value = { [table.concat(bytes)] = table.concat(bytes), [""] = "", [1] = 1, ["1"] = 2, [3] = 3, [0] = 4,
      [1.5] = 5, [true] = 6, [false] = false, [math.huge] = 7, [math.mininteger] = 8 }
    assert.same(value, round_trip(value))
  end)

  it("keeps shared tables, cycles and tables as keys", function()
    local key = { "key" }
    local value = { [key] = key, first = key }
    value.self = value
    local loaded = round_trip(value)
    assert.equal(loaded, loaded.self)
    assert.equal(loaded.first, loaded[loaded.first])
  end)

  it("nests to any depth", function()
    local chain = {}
    for _ = 1, 100000 do chain = { chain } end
    local depth, link = 0, round_trip(chain)
    while link[1] do depth, link = depth + 1, link[1] end
    assert.equal(100000, depth)
  end)

  it("round-trips random tables", function()
    math.randomseed(1)
    for _ = 1, 300 do
      local value = { random_value(4) }
      assert.same(value, round_trip(value))
    end
  end)

  it("still reads version 1", function()
    local loaded = save_format.decode(shell.read("tests/fixtures/saves/version-1.save"))
    assert.equal(loaded, loaded.self)
    assert.equal(loaded.a, loaded.b)
    loaded.self = nil
    assert.same({ 1, 2.5, "three", true, false, level = 3, [-1] = math.mininteger, [0.5] = -0.0, [true] = "\0\255",
      a = { "shared" }, b = { "shared" } }, loaded)
  end)

  it("tells a later version from damage", function()
    assert.matches("later version", select(2, save_format.decode(sealed("enginejs save\n\2\0\0"))))
  end)

  it("notices every truncation and every changed byte", function()
    local whole = shell.read("tests/fixtures/saves/version-1.save")
    for at = 1, #whole do
      assert.is_nil((save_format.decode(whole:sub(1, at - 1))))
      assert.is_nil((save_format.decode(whole:sub(1, at - 1) .. string.char(whole:byte(at) ~ 1) .. whole:sub(at + 1))))
    end
  end)

  it("reads or refuses any body that has a right checksum", function()
    math.randomseed(2)
    local outcomes = { table = 0, string = 0 }
    for _ = 1, 400 do
      local original = save_format.encode { random_value(3), random_value(3) }:sub(1, -9)
      for _ = 1, 50 do
        local at = math.random(16, #original)
        local noise = string.char(math.random(0, 1) == 0 and math.random(0, 7) or math.random(0, 255))
        local body = original:sub(1, at - 1) .. noise:rep(math.random(0, 12)) .. original:sub(at + math.random(0, 9))
        local value, problem = save_format.decode(sealed(body))
        outcomes[type(value or problem)] = outcomes[type(value or problem)] + 1
      end
    end
    assert.is_true(outcomes.table > 100 and outcomes.string > 100)
  end)
end)
