local function figure(kind, transform, parent)
  return g.Figura { tipo = kind, transform = transform, padre = parent }
end

describe("a figure's centre", function()
  it("is the middle of what it draws, wherever its (x, y) is", function()
    local ball = g.Imagen("assets/ball.png")
    assert.same({ 10, 20 }, { figure("circulo", { x = 10, y = 20, radio = 5 }):Centro() })
    assert.same({ 14, 23 }, { figure("cuadrado", { x = 10, y = 20, anchura = 8, altura = 6 }):Centro() })
    assert.same({ ball.anchura / 2, ball.altura / 2 }, { figure("imagen", { imagen = ball }):Centro() })
  end)

  it("is set by moving the figure, which is returned", function()
    local box = figure("cuadrado", { anchura = 8, altura = 6 })
    assert.equal(box, box:Centrar(100, 50))
    assert.same({ 96, 47 }, { box.transform.x, box.transform.y })
  end)

  it("is in the world, under a parent that is turned and scaled", function()
    local parent = figure("grupo", { x = 100, y = 40, rotacion = 1, escalaX = 2, escalaY = -3 })
    local child = figure("cuadrado", { anchura = 8, altura = 6, rotacion = 0.5 }, parent):Centrar(7, 9)
    for _, point in ipairs { { child:Centro() }, { child:AMundo(4, 3) } } do
      assert.near(7, point[1], 1e-9)
      assert.near(9, point[2], 1e-9)
    end
    parent.transform.escalaX = 0
    assert.error_matches(function() child:Centrar(0, 0) end, "scaled to nothing")
  end)

  it("takes a resting body along, for queries too", function()
    local box = g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = { anchura = 8, altura = 8 },
      rigido = { tipo = "estatico" } })
    g.Avanzar(5)
    assert.same({}, g.FigurasEnArea(299, 299, 2, 2))
    box:Centrar(300, 300)
    assert.same({ box }, g.FigurasEnArea(299, 299, 2, 2))
  end)
end)

describe("an edit", function()
  it("of a centre, or of an area of cells, reaches the running game", function()
    local game = require "tests.support.reloading" [[
      box = add("cuadrado", { anchura = 8, altura = 6 }):Centrar(100, 50)
      cells = g.Celdas{ anchura = 8, altura = 8 }
      cells:EscribirArea(0, 0, 3, 1, 7)
      add("mapa", { celdas = cells })
    ]]
    assert.same({}, game:edit("100, 50", "200, 50", "3, 1, 7", "2, 1, 9"))
    assert.equal("196.0 9,9,0", game:ask("box.transform.x, table.concat(cells:LeerArea(0, 0, 3, 1), ',')"))
  end)
end)
