local function make(n)
  return g.Figura{ tipo = "cuadrado", transform = g.Transform(), n = n }
end

local function order()
  local numbers = {}
  for index, figure in ipairs(g.figuras) do numbers[index] = figure.n end
  return table.concat(numbers)
end

describe("g.figuras", function()
  local all

  before_each(function()
    all = {}
    for n = 1, 6 do all[n] = g.AgregarFigura(make(n)) end
  end)

  it("is a list in draw order, from 1", function()
    assert.same({ 6, 1, 6 }, { #g.figuras, g.figuras[1].n, g.figuras[6].n })
    assert.is_nil(g.figuras[0] or g.figuras[7] or g.figuras.x)
  end)

  it("holds a figure once, and takes a removed one back", function()
    g.AgregarFigura(all[1])
    g.QuitarFigura(all[2])
    g.QuitarFigura(all[2])
    assert.same({ 5, 3, 2 }, { #g.figuras, g.figuras[2].n, all[2].n })
    g.AgregarFigura(all[2])
    assert.equal("134562", order())
  end)

  for name, walk in pairs {
    ipairs = function(visit) for _, figure in ipairs(g.figuras) do visit(figure) end end,
    pairs = function(visit) for _, figure in pairs(g.figuras) do visit(figure) end end,
    ["a numeric for"] = function(visit) for i = 1, #g.figuras do visit(g.figuras[i]) end end,
  } do
    it("skips none when figures are removed inside " .. name, function()
      local seen = ""
      walk(function(figure)
        seen = seen .. figure.n
        if figure.n ~= 4 then g.QuitarFigura(figure) end
      end)
      assert.same({ "123456", "4" }, { seen, order() })
    end)
  end

  it("does not visit a figure removed further on, or one added in the loop", function()
    local seen = ""
    for index, figure in ipairs(g.figuras) do
      seen = seen .. figure.n
      assert.equal(figure, g.figuras[index])
      g.QuitarFigura(all[figure.n + 1])
      g.AgregarFigura(make(0))
      g.Avanzar()
    end
    assert.equal("135", seen)
  end)

  it("closes up at once outside a loop", function()
    g.QuitarFigura(g.figuras[1])
    assert.equal(3, g.figuras[2].n)
    while g.figuras[1] do g.QuitarFigura(g.figuras[1]) end
    assert.equal(0, #g.figuras)
  end)

  it("is reordered as a table is", function()
    g.figuras[1], g.figuras[6] = g.figuras[6], g.figuras[1]
    assert.equal("623451", order())
    table.sort(g.figuras, function(a, b) return a.n > b.n end)
    assert.equal("654321", order())
    table.insert(g.figuras, 2, make(7))
    table.insert(g.figuras, make(8))
    assert.equal("67543218", order())
    assert.equal(5, table.remove(g.figuras, 3).n)
    g.figuras[1] = make(9)
    assert.equal("9743218", order())
    g.figuras = { all[2], all[1] }
    assert.equal("21", order())
  end)

  it("moves one figure with MoverFigura", function()
    g.MoverFigura(all[2])
    g.MoverFigura(all[5], 1)
    assert.equal("513462", order())
    assert.error_matches(function() g.MoverFigura(make(7)) end, "not in the scene")
  end)
end)
