describe("a plain table", function()
  it("stands for each component, in a constructor and in an assignment", function()
    local figure = g.Figura{ tipo = "imagen", rigido = { vx = 3 }, transform = {
      x = 5, emisor = {}, sonido = { src = "assets/bounce.wav" },
      imagen = { src = "assets/walk.png", sprite = { cols = 6, anchura = 48, altura = 48 } },
    } }
    assert.same({ 5, 3, 6 }, { figure.transform.x, figure.rigido.vx, figure.transform.imagen.sprite.cols })
    assert.same({ "userdata", "userdata" }, { type(figure.transform.emisor), type(figure.transform.sonido) })
    figure.transform, figure.rigido = { radio = 7 }, { valor = 2 }
    assert.same({ 7, g.Rigido(2).tipo }, { figure.transform.anchura, figure.rigido.tipo })
  end)

  it("makes a component for each figure that is given it", function()
    local fields = { x = 1 }
    local a, b = g.Figura{ tipo = "grupo", transform = fields }, g.Figura{ tipo = "grupo", transform = fields }
    a.transform.x = 2
    assert.same({ 1, { x = 1 } }, { b.transform.x, fields })
  end)

  it("is checked as the constructor checks it, and is no figure", function()
    assert.error_matches(function() g.Figura{ tipo = "circulo", transform = { radius = 5 } } end, "radius.*'radio'")
    assert.error_matches(function() g.camara.seguir = { tipo = "grupo", transform = {} } end, "must be a Figura")
  end)
end)

describe("a colour given as channels", function()
  it("reads back as CSS, by position or by name", function()
    local transform = g.Transform{ relleno = { 1, 0.5, 0 }, borde = { r = 0, g = 0, b = 1, a = 0.2 } }
    g.fondo, transform.tinte = { 0, 1, 0, 1 }, { 0, 0, 0, 0 }
    assert.same({ "#ff8000", "#0000ff33", "#00ff00", "#00000000" },
      { transform.relleno, transform.borde, g.fondo, transform.tinte })
  end)

  it("names the field and the channel that is wrong", function()
    for problem, color in pairs{ ["its r is 255"] = { 255, 0, 0 }, ["it has no b"] = { 1, 1 },
      ["its g is NaN"] = { 0, 0 / 0, 0 }, ["it has the key 5"] = { 1, 1, 1, 1, 1 },
      ["it has the key 'alpha'"] = { 1, 1, 1, alpha = 1 }, ["its b is the string '1'"] = { 1, 1, "1" } } do
      assert.error_matches(function() g.Transform{ relleno = color } end, "Transform.relleno must .* but " .. problem)
    end
  end)

  it("is taken by g.ambiente and by a Pincel, as a plain Imagen is", function()
    local lienzo = g.Lienzo(40, 40)
    g.ambiente = { 0, 0, 1 }
    lienzo:Pintar(function(pincel)
      pincel:Limpiar({ 0, 1, 0 })
      pincel.destello = { 1, 0, 0 }
      pincel:Imagen({ src = "assets/ball.png", region = { 14, 14, 4, 4 } }, 0, 0)
    end)
    assert.same({ "#0000ff", { 1, 0, 0, 1 }, { 0, 1, 0, 1 } },
      { g.ambiente, { lienzo:Pixel(3, 3) }, { lienzo:Pixel(4, 4) } })
  end)

  it("is tweened to and from", function()
    local transform, own = g.Transform{ relleno = "black" }, { color = { 1, 0, 0 } }
    g.Interpolar(transform, 1, { relleno = { 1, 1, 1 } })
    g.Interpolar(own, 1, { color = "#0000ff" })
    g.Avanzar(15)
    assert.same({ "#404040", "#bf0040" }, { transform.relleno, own.color })
  end)
end)

describe("a colour given as text", function()
  it("reads back as it was given, also where a collected string's memory is taken by another", function()
    local transforms, texts = {}, {}
    for index = 1, 600 do
      local function text() return (index % 2 == 0 and "#%06x" or "#%06X"):format(index * 0xabcd % 0xffffff) end
      transforms[index], texts[index] = g.Transform(), text
      transforms[index].relleno = "red"
      transforms[index].relleno = text()
      if index % 50 == 0 then collectgarbage() end
    end
    for index, transform in ipairs(transforms) do assert.equal(texts[index](), transform.relleno) end
  end)
end)
