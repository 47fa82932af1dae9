describe("g.Precargar, without a window,", function()
  it("ends in its first step, also in a pause, and tells its listener and a routine", function()
    local log = {}
    local items = { "assets/ball.png", "assets/slime.json", "assets/bounce.wav", "assets/DejaVuSans.ttf",
      { tamano = 12, zoom = { 1, 2 } }, g.Transform{ texto = "abc" } }
    local loading = g.Precargar(items, function(self) log[#log + 1] = self.progreso end)
    g.Rutina(function()
      g.Esperar(loading)
      log[#log + 1] = "routine"
    end).enPausa = true
    assert.same({ 0, true }, { loading.progreso, loading.activo })
    g.pausa = true
    g.Avanzar(3)
    assert.same({ { 1, "routine" }, false }, { log, loading.activo })
  end)

  it("does nothing once it is cancelled", function()
    local loading = g.Precargar({ "assets/none.png" })
    loading:Cancelar()
    g.Avanzar(1)
    assert.equal(0, loading.progreso)
  end)

  it("names a bad item, and a bad file", function()
    assert.error_matches(function() g.Precargar{ "a.png", 7 } end, "lista%[2%] must be a path")
    assert.error_matches(function() g.Precargar{ { zoom = { 2, 1 } } } end, "lista%[1%].zoom must be")
    assert.error_matches(function() g.Precargar{ { size = 3 } } end, "did you mean 'tamano'")
    g.Precargar{ "assets/none.png" }
    assert.error_matches(function() g.Avanzar(1) end, "assets/none.png")
  end)
end)
