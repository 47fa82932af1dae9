local function figure(fields)
  fields = fields or {}
  fields.tipo, fields.transform = fields.tipo or "cuadrado", fields.transform or g.Transform()
  return g.Figura(fields)
end

local function refusal(action, ...)
  local accepted, message = pcall(action, ...)
  assert.is_false(accepted)
  return message
end

describe("g", function()
  it("is also Environment and the module enginejs", function()
    assert.is_true(rawequal(g, Environment) and rawequal(g, require "enginejs"))
  end)

  it("starts with the documented settings", function()
    assert.same({ 60, 9.8, 800, 800, 0, "#ffffff", true },
      { g.FPS, g.gravedad, g.anchura, g.altura, g.contador, g.fondo, g.suelo })
  end)

  it("refuses a misspelt listener and a value that is no function", function()
    assert.matches("did you mean 'updateListener'", refusal(function() g.updatelistener = print end))
    assert.matches("g.updateListener must be a function, got 3", refusal(function() g.updateListener = 3 end))
  end)

  it("names the argument that is wrong", function()
    assert.matches("g.InitCanvasStatic: altura must be between 1 and 8192, got 0",
      refusal(g.InitCanvasStatic, "t", 5, 0))
  end)
end)

describe("a Transform", function()
  it("has the documented defaults, as doubles", function()
    local t = g.Transform()
    assert.same({ 0, 0, 0, 0, 0, "#000000", 0, 1 },
      { t.x, t.y, t.anchura, t.altura, t.radio, t.relleno, t.rotacion, t.opacidad })
    t.x, t.y = 3, 0.1 + 0.2
    assert.same({ "float", 0.1 + 0.2 }, { math.type(t.x), t.y })
    assert.is_nil(t.borde or t.imagen or t.sonido)
  end)

  it("gives its size its radius, in the constructor and later", function()
    local t = g.Transform{ radio = 30, anchura = 5 }
    assert.same({ 30, 30 }, { t.anchura, t.altura })
    t.radio = 7
    assert.same({ 7, 7 }, { t.anchura, t.altura })
  end)

  it("keeps a fade and a shrinking bar in range", function()
    local t = g.Transform{ opacidad = 1.01, anchura = -3 }
    assert.same({ 1, 0 }, { t.opacidad, t.anchura })
    t.opacidad, t.radio = -0.01, -1
    assert.same({ 0, 0 }, { t.opacidad, t.radio })
  end)

  it("reads as the size of its image or frame where it has none", function()
    local t = g.Transform{ altura = 5, imagen = g.Imagen("assets/spritesheet.png") }
    assert.same({ 512, 5 }, { t.anchura, t.altura })
    t.imagen.sprite = g.Sprite(0, 8, 64, 64, 1)
    assert.equal(64, t.anchura)
  end)

  it("reads a colour back as it was written", function()
    local t = g.Transform()
    for _, color in ipairs { "Lime", "#E63", "#ee6633", "#EE6633", "rgb(1 2 3 / 50%)", "transparent", "#00000000" } do
      t.relleno, t.borde = color, color
      assert.same({ color, color }, { t.relleno, t.borde })
    end
  end)

  it("refuses a bad value at the script's line, and keeps the old one", function()
    local t = g.Transform{ x = 1, relleno = "red" }
    for _, bad in ipairs { 0 / 0, math.huge, -math.huge, 1e300, "3", {}, true } do
      assert.matches("figura_spec.lua:%d+: Transform.x must be", refusal(function() t.x = bad end))
    end
    assert.matches("Transform.x must be a number, got nil", refusal(function() t.x = nil end))
    assert.matches("did you mean 'yellow'", refusal(function() t.relleno = "yelow" end))
    assert.matches("'%%s%%n'", refusal(function() t.relleno = "%s%n" end))
    assert.same({ 1, "red" }, { t.x, t.relleno })
  end)

  it("names the nearest field to an unknown one", function()
    local t, wanted = g.Transform(), "Transform has no field 'width'; did you mean 'anchura'?"
    assert.matches(wanted, refusal(g.Transform, { width = 1 }), 1, true)
    assert.matches(wanted, refusal(function() t.width = 1 end), 1, true)
    assert.matches(wanted, refusal(function() return t.width end), 1, true)
    assert.matches("did you mean 'relleno'", refusal(function() return t.releno end))
    assert.matches("did you mean 'altura'", refusal(function() return t.heigth end))
  end)
end)

describe("a Figura", function()
  it("is userdata, and gives the same component each time", function()
    local t, body = g.Transform(), g.Rigido()
    local f = figure { transform = t, rigido = body }
    assert.same({ "userdata", true, true }, { type(f), rawequal(f.transform, t), rawequal(f.rigido, body) })
    local marks = setmetatable({ [figure().transform] = 1 }, { __mode = "k" })
    local kept = figure()
    marks[kept.transform] = 2
    for _ = 1, 3 do
      collectgarbage()
      g.Avanzar()
    end
    assert.same({ 2 }, { marks[kept.transform], next(marks, kept.transform) })
  end)

  it("makes up an id and a name where none is given", function()
    g.AgregarFigura(figure())
    local seen = {}
    for _, falsy in ipairs { false, 0, "" } do
      local f = figure { id = falsy }
      assert.matches("^_" .. ("[%l%d]"):rep(9) .. "$", f.id)
      assert.equal("Figura 2", f.nombre)
      assert.is_nil(seen[f.id])
      seen[f.id] = true
    end
    assert.is_nil(seen[g.GenerarId()])
    assert.same({ "a", "b" }, { figure { id = "a" }.id, figure { nombre = "b" }.nombre })
  end)

  it("needs a known tipo and a Transform", function()
    assert.matches("Figura.tipo must be 'circulo', 'cuadrado'.-did you mean 'circulo'",
      refusal(figure, { tipo = "circlo" }))
    assert.matches("Figura.transform must be a Transform, got nil", refusal(g.Figura, { tipo = "circulo" }))
    assert.matches("must be a Transform, got a Rigido", refusal(figure, { transform = g.Rigido() }))
  end)

  it("keeps the script's own fields while only the scene holds it", function()
    g.AgregarFigura(figure { vida = 3 })[1] = "first"
    collectgarbage()
    assert.same({ 3, "first" }, { g.figuras[1].vida, g.figuras[1][1], g.figuras[1].nothing })
  end)

  it("gives pairs the script's fields alone", function()
    local seen = {}
    for key, value in pairs(figure { vida = 3, padre = figure(), rigido = false }) do seen[key] = value end
    assert.same({ vida = 3 }, seen)
  end)

  it("shares a Transform, but gets its own copy of another figure's Rigido", function()
    local t, body = g.Transform(), g.Rigido(3)
    local a, b = figure { transform = t, rigido = body }, figure { transform = t, rigido = body }
    assert.same({ true, false, 3 }, { a.transform == b.transform, a.rigido == b.rigido, b.rigido.valor })
  end)

  it("is collected after its removal, though its fields and relatives refer back to it", function()
    local watch = setmetatable({}, { __mode = "v" })
    do
      local parent = g.AgregarFigura(figure())
      parent.child, parent.again = g.AgregarFigura(figure { padre = parent }), function() return parent end
      watch[1], watch[2], watch[3] = parent, parent.child, parent.transform
      g.QuitarFigura(parent)
    end
    for _ = 1, 3 do
      g.Avanzar()
      collectgarbage()
    end
    assert.is_nil(next(watch))
  end)

  it("is copied deeply", function()
    local class = {}
    local f = figure { transform = g.Transform{ x = 4, borde = "red" }, rigido = g.Rigido(2),
      bag = setmetatable({ 1 }, class) }
    f.bag.owner = f
    local copy = g.Copy(f)
    f.transform.x, f.transform.borde, f.rigido.valor, f.bag[1] = 0, nil, 0, 0
    assert.same({ f.id, f.nombre, 4, "red", 2, 1 },
      { copy.id, copy.nombre, copy.transform.x, copy.transform.borde, copy.rigido.valor, copy.bag[1] })
    assert.is_true(copy.bag.owner == copy and getmetatable(copy.bag) == class)
  end)

  it("comes and goes with its parent", function()
    local parent = figure()
    local child = figure { padre = parent }
    local grandchild = figure { padre = child }
    g.AgregarFigura(parent)
    assert.equal(3, #g.figuras)
    g.QuitarFigura(grandchild)
    g.QuitarFigura(parent)
    assert.equal(0, #g.figuras)
    g.AgregarFigura(parent)
    assert.same({ 2, false }, { #g.figuras, grandchild.enEscena })
    assert.matches("its own ancestor", refusal(function() parent.padre = grandchild end))
  end)
end)

describe("a constructor", function()
  it("leaves alone every table that the script can still reach", function()
    local look = { x = 1 }
    local callable = setmetatable({ x = 2 }, { __call = g.Transform })
    local function spy(fields) return g.Transform(fields), fields end
    g.Transform(look)
    g.Transform(look or { x = 3 })
    g.Transform(look and look or { x = 3 })
    g.Transform(({ inner = look }).inner)
    g.Figura { tipo = "circulo", transform = look }
    assert.is_true(pcall(g.Transform, look))
    assert.equal(2, callable { x = 4 }.x)
    assert.same({ { x = 1 }, 2, { x = 5 } }, { look, rawget(callable, "x"), (select(2, spy { x = 5 })) })
  end)

  it("leaves less garbage of a table that is written in its call", function()
    local function growth(make)
      collectgarbage("stop")
      local before = collectgarbage("count")
      for _ = 1, 1000 do make() end
      local after = collectgarbage("count")
      collectgarbage("restart")
      return after - before
    end
    local written = growth(function() g.Transform { x = 1, y = 2, anchura = 3, altura = 4, opacidad = 1 } end)
    local named = growth(function()
      local fields = { x = 1, y = 2, anchura = 3, altura = 4, opacidad = 1 }
      g.Transform(fields)
    end)
    assert.is_true(written < named / 2)
  end)
end)
