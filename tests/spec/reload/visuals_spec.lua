local editing = require "tests.support.editing"
local shell = require "tests.support.shell"

describe("a reload", function()
  it("applies an edited emitter, keeps its particles, and repeats no burst", function()
    local seen = editing([[
      local sparks = g.Emisor{ rafaga = 20, vida = 9, tamano = 4 }
      g.AgregarFigura(g.Figura{ tipo = "particulas", transform = g.Transform{ emisor = sparks } })
      function show() steps(1) return sparks.cantidad, sparks.tamano end
    ]], { "tamano = 4", "tamano = 5" }, { "tamano = 5", "tamano = 6" })
    assert.same({ "20 5.0", "20 6.0" }, seen)
  end)

  it("keeps a sprite's frame, and takes its new row and file", function()
    local sheet = shell.read("assets/walk.png")
    local seen = editing({ ["a.png"] = sheet, ["b.png"] = sheet, ["main.lua"] = [[
      local hero = box(0, { tipo = "imagen" })
      hero.transform.imagen = g.Imagen("a.png", g.Sprite(0, 6, 48, 48, 0.6))
      function show()
        steps(13)
        local imagen = hero.transform.imagen
        return imagen.src, imagen.sprite.row, imagen.sprite.frame.valor
      end
    ]] }, { "Sprite(0", "Sprite(2" }, { "a.png", "b.png" })
    assert.same({ "a.png 2 2", "b.png 2 4" }, seen)
  end)

  it("changes a label's font", function()
    local font = shell.read("assets/DejaVuSans.ttf")
    local seen = editing({ ["a.ttf"] = font, ["b.ttf"] = font, ["main.lua"] = [[
      local label = box(0, { tipo = "texto" })
      label.transform.fuente = g.Fuente("a.ttf")
      function show() return label.transform.fuente.src end
    ]] }, { "a.ttf", "b.ttf" })
    assert.same({ "b.ttf" }, seen)
  end)

  it("changes a label's fallback font and marks, and leaves the count of letters that play has set", function()
    local seen = editing({ ["a.ttf"] = shell.read("assets/DejaVuSans.ttf"), ["main.lua"] = [[
      local look = box(0, { tipo = "texto" }).transform
      look.fuente, look.marcado, look.letras = g.Fuente("a.ttf"), false, 0
      function play() look.letras = look.letras + 3 end
      function show() return look.fuente == g.Fuente("a.ttf", "a.ttf"), look.marcado, look.letras end
    ]] }, { '"a.ttf"), false', '"a.ttf", "a.ttf"), true' })
    assert.same({ "true true 3.0" }, seen)
  end)

  it("leaves the camera on its live target, and takes what was edited", function()
    local seen = editing([[
      local first, second = box(1000), box(2000)
      local camera = g.camara
      camera.limites = { anchura = 9000, altura = 800 }
      camera.zoom, camera.seguir = 1, first
      function play() first.transform.x = 1500 end
      function show()
        steps(1)
        return camera == g.camara, camera.x, camera.zoom, camera.limites.anchura
      end
    ]], { "= 1, first", "= 2, first" }, { "9000", "8000" }, { "2, first", "2, second" })
    assert.same({ "true 1105.0 2.0 9000.0", "true 1105.0 2.0 8000.0", "true 1605.0 2.0 8000.0" }, seen)
  end)
end)
