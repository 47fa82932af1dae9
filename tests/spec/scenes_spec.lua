local function add(name, parent)
  return g.AgregarFigura(g.Figura { nombre = name, tipo = "grupo", transform = g.Transform(), padre = parent })
end

local function names()
  local list = {}
  for index, figure in ipairs(g.figuras) do list[index] = figure.nombre end
  return table.concat(list, " ")
end

describe("a change of scene", function()
  local ticks, on_key

  before_each(function()
    ticks, on_key = { top = 0, level = 0 }, function() end
    add("hud")
    g.Cada(0, function() ticks.top = ticks.top + 1 end)
    g.pauseListener = on_key
    g.Escena("title", function() add("logo") end)
    g.Escena("level", function(number)
      add("level" .. number)
      add("badge", g.Buscar("hud"))
      g.Cada(0, function() ticks.level = ticks.level + 1 end)
      g.camara.x, g.pauseListener = 500, print
      function g.updateListener() if g.contador == 2 then add("shot") end end
    end)
    g.CambiarEscena("level", 1)
  end)

  it("removes what the scene made, in its builder or in play, and keeps the rest", function()
    g.Avanzar(3)
    assert.same({ "level", "hud level1 badge shot" }, { g.escena, names() })
    g.pausa = true
    g.CambiarEscena("title")
    g.Avanzar(3)
    assert.same({ "title", "hud logo", { top = 6, level = 3 }, 0 }, { g.escena, names(), ticks, g.camara.x })
    assert.is_nil(g.updateListener)
    assert.equal(on_key, g.pauseListener)
    assert.same({}, g.Buscar("hud").hijos)
  end)

  it("waits for the end of the step", function()
    g.Despues(0, function() g.CambiarEscena("level", 2); add("late") end)
    g.Avanzar(1)
    assert.equal("hud level2 badge", names())
  end)

  it("happens while the game is paused", function()
    function g.pauseListener() g.CambiarEscena("title") end
    g.pausa = true
    g.Avanzar(1)
    assert.equal("title", g.escena)
  end)

  it("spares what g.Conservar was given", function()
    local timer = g.Despues(9, print)
    g.Conservar(timer)
    g.Conservar(add("pet"))
    g.CambiarEscena("title")
    assert.same({ "hud pet logo", true }, { names(), timer.activo })
  end)

  it("is undone by DetenerAnimacion, listeners included", function()
    local update = g.updateListener
    g.Animar()
    g.CambiarEscena("title")
    g.DetenerAnimacion()
    assert.same({ "level", "hud level1 badge" }, { g.escena, names() })
    assert.equal(update, g.updateListener)
  end)

  it("may be asked for by a builder, but not without end", function()
    g.Escena("skip", function(next) g.CambiarEscena(next, next); add("skipped") end)
    g.CambiarEscena("skip", "title")
    assert.equal("hud logo", names())
    assert.error_matches(function() g.CambiarEscena("skip", "skip") end, "keep changing")
  end)

  it("names the nearest scene", function()
    assert.error_matches(function() g.CambiarEscena("titel") end, "did you mean 'title'")
  end)
end)

describe("look-up", function()
  it("finds the first figure of a name, default names too", function()
    local first, second, plain = add("twin"), add("twin"), add()
    assert.equal(first, g.Buscar("twin"))
    g.MoverFigura(second, 1)
    assert.equal(second, g.Buscar("twin"))
    assert.equal(plain, g.Buscar(plain.nombre))
    assert.is_nil(g.Buscar("nobody"))
  end)

  it("keeps tags as words, which copies share and DetenerAnimacion restores", function()
    local figure = add()
    figure.etiquetas = "enemigo  volador"
    g.Animar()
    g.Etiquetar(figure, "enemigo", false)
    g.Etiquetar(figure, "amigo")
    assert.equal("volador amigo", g.Copy(figure).etiquetas)
    assert.same({ false, false, 0 },
      { g.TieneEtiqueta(figure, "vol"), g.TieneEtiqueta(nil, "a"), #g.Etiquetadas("enemigo") })
    g.DetenerAnimacion()
    assert.equal(figure, g.Etiquetadas("enemigo")[1])
    assert.error_matches(function() g.Etiquetadas("two words") end, "must be one word")
  end)

  it("agrees with a scan of the scene through any changes", function()
    local made = { add() }
    local function word() return "w" .. math.random(12) end
    local changes = {
      function() made[#made + 1] = add(word()) end,
      function(figure) made[#made + 1] = g.AgregarFigura(g.Copy(figure)) end,
      g.AgregarFigura,
      g.QuitarFigura,
      function(figure) figure.etiquetas = word() .. " " .. word() end,
      function(figure) g.Etiquetar(figure, word(), math.random(2) == 1) end,
      function(figure) if math.random(20) == 1 then figure.nombre = word() end end,
      function(figure) if figure.enEscena and math.random(20) == 1 then g.MoverFigura(figure, 1) end end,
    }
    for _ = 1, 1500 do
      changes[math.random(#changes)](made[math.random(#made)])
      local wanted, count, named = word(), 0, nil
      local found = g.Etiquetadas(wanted)
      for _, figure in ipairs(g.figuras) do
        if g.TieneEtiqueta(figure, wanted) then count = count + (found[count + 1] == figure and 1 or math.huge) end
        if figure.nombre == wanted then named = named or figure end
      end
      assert.is_true(count == #found and named == g.Buscar(wanted))
    end
  end)
end)
