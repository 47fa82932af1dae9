local reloading = require "tests.support.reloading"
local shell = require "tests.support.shell"

describe("an edit of an image's part", function()
  local function with_art(source)
    local files = { ["main.lua"] = source, ["other.json"] = shell.read("assets/slime.json") }
    for _, name in ipairs{ "slime.json", "slime.png" } do files[name] = shell.read("assets/" .. name) end
    return reloading(files):steps(20)
  end

  it("reaches a region, a sprite's lists and a grid's tiles", function()
    local game = with_art [[
      part = g.Imagen{ src = "slime.png", region = { 0, 0, 8, 8 }, bordes = 1 }
      sprite = g.Sprite{ anchura = 4, altura = 4, cols = 4, cuadros = { 1, 2 } }
      cells = g.Celdas{ anchura = 8, altura = 8 }
      cells:Escribir(0, 0, 5)
      function play() cells:Escribir(1, 0, 6) end
    ]]
    assert.same({}, game:edit("0, 8, 8", "0, 9, 8", "bordes = 1", "bordes = 2", "{ 1, 2 }", "{ 3 }", "0, 5", "0, 7"))
    assert.equal("9 2 3 7 6",
      game:ask("part.anchura, part.bordes.abajo, sprite.cuadros[1], cells:Leer(0, 0), (cells:Leer(1, 0))"))
  end)

  it("reaches the Lienzo of a grid, and puts another in its place", function()
    local game = reloading [[
      local function filled(color)
        local lienzo = g.Lienzo(8, 8)
        lienzo:Pintar(function(pincel) pincel:Limpiar(color) end)
        return lienzo
      end
      first, second = filled("red"), filled("blue")
      cells = add("mapa", { celdas = g.Celdas{ imagen = first, anchura = 8, altura = 8 } }).transform.celdas
      unnamed = g.Celdas{ imagen = filled("black"), anchura = 8, altura = 8 }
      function play() cells:Escribir(1, 0, 1) end
    ]]
    assert.same({}, game:edit("red", "lime", "black", "white"))
    assert.equal("true 0.0 1.0",
      game:ask("cells.lienzo == first, cells.lienzo:Pixel(0, 0), (unnamed.lienzo:Pixel(0, 0))"))
    assert.same({}, game:edit("imagen = first", "imagen = second"))
    assert.equal("true 1 0.0 1.0 0.0 1.0", game:ask("cells.lienzo == second, cells:Leer(1, 0), first:Pixel(0, 0)"))
  end)

  it("reaches an atlas's name and file, and leaves an animation playing", function()
    local game = with_art [[
      local atlas = g.Atlas("slime.json")
      a, b = add("imagen", { imagen = atlas:Imagen("idle") }), add("imagen", { imagen = atlas:Imagen("bricks") })
    ]]
    assert.same({}, game:edit('"bricks"', '"jump"'))
    assert.same({}, game:edit("slime.json", "other.json"))
    assert.equal("2 jump other.json",
      game:ask("a.transform.imagen.sprite.columna, b.transform.imagen.animacion, b.transform.imagen.atlas.src"))
  end)
end)

describe("an edit beside a Precarga that has ended", function()
  it("neither starts it again nor loses its progress", function()
    local game = reloading{ ["ball.png"] = shell.read("assets/ball.png"), ["main.lua"] = [[
      SPEED, ends = 1, 0
      loading = g.Precargar({ "ball.png", { tamano = 9 } }, function() ends = ends + 1 end)
    ]] }:steps(3)
    assert.same({}, game:edit("1, 0", "2, 0"))
    assert.equal("2 1 1.0", game:ask("SPEED, ends, loading.progreso"))
  end)
end)
