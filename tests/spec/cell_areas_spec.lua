local function grid()
  return g.Celdas { imagen = g.Imagen("assets/tiles.png"), anchura = 16, altura = 16, solidas = { 1 } }
end

describe("an area of cells", function()
  it("is filled with one tile, across chunks, and no further", function()
    local cells = grid()
    cells:EscribirArea(-40, -1, 80, 2, 2)
    for row = -2, 1 do
      for column = -41, 40 do
        local is_inside = row >= -1 and row <= 0 and column >= -40 and column < 40
        assert.equal(is_inside and 2 or 0, (cells:Leer(column, row)))
      end
    end
  end)

  it("goes through a save with its flips", function()
    local cells, copy = grid(), grid()
    cells:Escribir(1, 0, 2, true, false, true)
    cells:Escribir(0, 1, 1)
    assert.same({ 0, 0xa0000002, 1, 0 }, cells:LeerArea(0, 0, 2, 2))
    g.Guardar("floor", cells:LeerArea(0, 0, 2, 2))
    copy:EscribirArea(5, 5, 2, 2, 2)
    copy:EscribirArea(5, 5, 2, 2, g.Cargar("floor"))
    assert.same({ 2, true, false, true }, { copy:Leer(6, 5) })
    assert.same(cells:LeerArea(0, 0, 2, 2), copy:LeerArea(5, 5, 2, 2))
  end)

  it("is followed by a Campo", function()
    local cells = grid()
    cells:EscribirArea(0, 0, 5, 5, 0)
    local field = cells:Campo(0, 2)
    assert.equal(4, field:Distancia(4, 2))
    cells:EscribirArea(2, 0, 1, 5, 1)
    assert.equal(10, field:Distancia(4, 2))
  end)

  it("may be empty", function()
    grid():EscribirArea(0, 0, 0, 1 << 27, {})
    assert.same({}, grid():LeerArea(0, 0, 1 << 27, 0))
  end)

  it("refuses what is no tile, a list of another length and a vast size, and then writes nothing", function()
    local cells = grid()
    for tiles, message in pairs {
      [{ 1, 2, 1 }] = "teselas must be a list of 2 tiles, but it has 3 items",
      [{ 1, 9999 }] = "item 2 is 9999", [{ 1, "1" }] = "item 2 is the string", [{ 1, 1.5 }] = "item 2 is 1.5",
      [{ 1, 0x10000001 }] = "item 2 is", [{ 1, 1 << 32 | 1 }] = "item 2 is", [-1] = "got %-1", [true] = "got true",
    } do
      assert.error_matches(function() cells:EscribirArea(0, 0, 2, 1, tiles) end, message)
    end
    assert.same({ 0, 0 }, cells:LeerArea(0, 0, 2, 1))
    assert.error_matches(function() cells:LeerArea(0, 0, 5000, 5000) end, "at most 16777216 cells")
    assert.error_matches(function() cells:LeerArea(1 << 28, 0, 2, 1) end, "columnas must be between 0 and 1")
  end)
end)
