local native = require "enginejs.game.native.replaying"

local function box(x)
  return g.Figura { tipo = "cuadrado", transform = g.Transform { x = x, anchura = 5, altura = 5 } }
end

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
    assert.error_matches(function() table.sort(items, function() return true end) end, "invalid order function")
    assert.same({ 1, 2, 3, 4, 5, 6, 7 }, items)
  end)

  it("takes the orders that games use though Lua's manual does not, and never compares a value with itself", function()
    for count = 4, 52 do
      local items = {}
      for index = 1, count do items[index] = index end
      table.sort(items, function(a, b) return assert(a ~= b) and a > b end)
      assert.equal(count, items[1])
      for _ = 1, 20 do table.sort(items, function() return math.random() < 0.5 end) end
      table.sort(items, function(a, b) return a <= b end)
      for index = 1, count do assert.equal(index, items[index]) end
    end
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
