local canvas = require "tests.support.canvas"
local pictures = require "tests.support.pictures"
local shell = require "tests.support.shell"
local add = canvas.add

local sheet

local function places(x, y, width, height)
  local list = canvas.pixels(x, y, width, height)
  for index, pixel in ipairs(list) do list[index] = pictures.place(pixel) end
  return table.concat(list, " ")
end

before_each(function()
  g.InitCanvasStatic(nil, 64, 64)
  g.pixelado = true
  sheet = pictures.write(shell.temporary_folder() .. "/sheet.png", 20, 14, pictures.coded)
end)

describe("a region", function()
  it("shows a part of the file, and gives its figure that size", function()
    local image = g.Imagen{ src = sheet, region = { 3, 4, 2, 2 } }
    local transform = add("imagen", { imagen = image }).transform
    assert.equal("3,4 4,4 - 3,5 4,5 - - - -", places(0, 0, 3, 3))
    assert.same({ x = 3, y = 4, anchura = 2, altura = 2 }, image.region)
    image.region = { x = 9, y = 1, anchura = 3, altura = 1 }
    assert.same({ 3, 1, "9,1 10,1 11,1 -" }, { transform.anchura, transform.altura, places(0, 0, 4, 1) })
    image.region = nil
    assert.equal(20, transform.anchura)
  end)

  it("resizes a collider that a query has already seen", function()
    local image = g.Imagen{ src = sheet }
    add("imagen", { imagen = image }).rigido = { tipo = "estatico" }
    assert.equal(1, #g.FigurasEnArea(10, 10, 1, 1))
    image.region = { 0, 0, 5, 5 }
    assert.equal(0, #g.FigurasEnArea(10, 10, 1, 1))
  end)

  it("names the file and the field when it does not fit", function()
    for _, region in ipairs{ { 19, 0, 2, 2 }, { -1, 0, 2, 2 }, { 0, 0, 0, 2 }, { 0.5, 0, 2, 2 }, { 0, 1e12, 2, 2 } } do
      assert.error_matches(function() g.Imagen{ src = sheet, region = region } end, "region .*20 x 14 of .*sheet.png")
    end
    assert.error_matches(function() g.Imagen{ src = sheet, bordes = 8 } end, "bordes .*20 x 14 of .*sheet.png")
  end)
end)

describe("an image in pieces", function()
  local function piece(fields, width, height)
    fields.src, fields.region = sheet, { 2, 2, 5, 5 }
    return add("imagen", { anchura = width, altura = height, imagen = fields }).transform
  end

  it("keeps its corners and stretches between them", function()
    local transform = piece({ bordes = { 2, 1, 1, 2 } }, 7, 7)
    assert.equal("2,2 3,2 4,2 4,2 5,2 5,2 6,2 -", places(0, 0, 8, 1))
    assert.equal("6,2 6,3 6,3 6,4 6,4 6,5 6,6 -", places(6, 0, 1, 8))
    transform.voltearX = true
    assert.equal("6,2 5,2 5,2 4,2 4,2 3,2 2,2 -", places(0, 0, 8, 1))
  end)

  it("repeats, and cuts the last copy short", function()
    local transform = piece({ repetir = true }, 8, 6)
    assert.equal("2,2 3,2 4,2 5,2 6,2 2,2 3,2 4,2 -", places(0, 5, 9, 1))
    transform.imagen.bordes = 1
    assert.equal("2,3 3,3 4,3 5,3 3,3 4,3 5,3 6,3 -", places(0, 4, 9, 1))
  end)

  it("repeats in place over a figure far larger than the view", function()
    local transform = piece({ repetir = true }, 1e9, 1e9)
    transform.x, transform.y = -500000001, -500000002
    assert.equal("3,4 4,4 5,4 6,4 2,4", places(0, 0, 5, 1))
  end)

  it("leaves no gap at any place or size", function()
    g.pixelado = false
    local transform = piece({ bordes = 2 }, 30, 30)
    for step = 1, 6 do
      transform.x, transform.escalaX, transform.anchura = step / 6 + 9, 1 + step * 0.07, 30 + step / 4
      for _, pixel in ipairs(canvas.pixels(12, 2, 24, 26)) do assert.equal("00", pixel:sub(6)) end
    end
  end)
end)

describe("a sprite's sheet", function()
  local function cells(fields)
    fields.anchura, fields.altura, fields.cols, fields.margen, fields.espacio = 4, 3, 3, 1, 2
    return add("imagen", { imagen = { src = sheet, sprite = fields } }).transform.imagen.sprite
  end

  it("has a margin, and space between its cells", function()
    cells{ row = 1, columna = 2 }
    assert.equal("13,6 14,6 15,6 16,6 -", places(0, 0, 5, 1))
  end)

  it("plays the listed cells for their own times", function()
    local sprite, seen = cells{ cuadros = { 4, 0, 2, 4 }, duraciones = { 0.05, 0.2 }, bucle = false }, {}
    for _, steps in ipairs{ 2, 1, 11, 1, 5, 1 } do
      g.Avanzar(steps)
      seen[#seen + 1] = places(0, 0, 1, 1)
    end
    assert.same({ "7,6", "1,1", "1,1", "13,1", "13,1", "7,6" }, seen)
    g.Avanzar(6)
    sprite.cuadros = { 4, 0, 2, 4 }
    assert.same({ true, 3 }, { sprite.terminado, sprite.columna })
    sprite.cuadros = { 1 }
    assert.same({ false, 0, { 1 } }, { sprite.terminado, sprite.columna, sprite.cuadros })
  end)

  it("keeps time through many loops in one step", function()
    local sprite = cells{ duraciones = { 0.001, 0.002, 0.004 } }
    g.Avanzar(1) -- 16.7 ms: two loops, and 2.7 ms.
    assert.equal(1, sprite.columna)
    sprite.duraciones = { 1e-300, 1e-300, 0 }
    g.Avanzar(2)
    assert.equal(2, sprite.columna)
  end)
end)

describe("a grid made in code", function()
  local function lay(cells)
    return g.AgregarFigura(g.Figura{ tipo = "mapa", transform = { celdas = cells }, rigido = { tipo = "estatico" } })
  end

  it("counts tiles from 1 along the image's rows", function()
    local cells = lay{ imagen = { src = sheet }, anchura = 6, altura = 4 }.transform.celdas
    cells:Escribir(1, 0, 5)
    assert.equal("- 6,4 7,4", places(5, 0, 3, 1))
    assert.error_matches(function() cells:Escribir(0, 0, 10) end, "one of the map's tiles")
  end)

  it("shows a Lienzo as it is painted, which a copy and a stop treat as any figure's", function()
    local tiles = g.Lienzo(8, 4)
    local function paint(lienzo, r, green, b) lienzo:PonerPixel(4, 0, r, green, b) end
    paint(tiles, 1, 0, 0)
    local map = lay{ imagen = tiles, anchura = 4, altura = 4 }
    map.transform.celdas:Escribir(0, 0, 2)
    local copy = g.AgregarFigura(g.Copy(map))
    copy.transform.x = 1
    g.Animar()
    g.Avanzar(1)
    assert.same({ "#ff0000", "#ff0000", "#ffffff" }, canvas.pixels(0, 0, 3, 1))
    paint(tiles, 0, 0, 1)
    paint(copy.transform.celdas.lienzo, 0, 1, 0)
    assert.same({ "#0000ff", "#00ff00" }, canvas.pixels(0, 0, 2, 1))
    g.DetenerAnimacion()
    assert.same({ "#ff0000", "#ff0000" }, canvas.pixels(0, 0, 2, 1))
    map.transform.celdas.lienzo = g.Lienzo(1, 1) -- Too small for the tile.
    assert.same({ "#ffffff", "#ff0000" }, canvas.pixels(0, 0, 2, 1))
  end)

  it("is cut as the image's sprite says", function()
    local sprite = { cols = 1, anchura = 4, altura = 3, margen = 1, espacio = 2 }
    lay{ imagen = { src = sheet, sprite = sprite }, anchura = 8, altura = 6 }.transform.celdas:Escribir(0, 0, 5)
    assert.equal("7,6 7,6 8,6", places(0, 0, 3, 1))
  end)

  for name, has_image in pairs{ ["with an image"] = true, ["with none"] = false } do
    it("blocks with its solid tiles alone, " .. name, function()
      local image = has_image and g.Imagen(sheet) or nil
      local cells = g.Celdas{ imagen = image, anchura = 6, altura = 4, solidas = { 3, 2 } }
      lay(cells)
      cells:Escribir(0, 4, 1)
      cells:Escribir(0, 8, 2)
      local box = g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = { anchura = 4, altura = 4 }, rigido = {} })
      g.Avanzar(60)
      assert.near(28, box.transform.y, 0.01)
    end)
  end

  it("names what is wrong", function()
    assert.error_matches(function() g.Celdas{ anchura = 4 } end, "altura must be a number")
    assert.error_matches(function() g.Celdas{ anchura = 4, altura = 4, solid = {} } end, "did you mean 'solidas'")
    assert.error_matches(function() g.Celdas{ imagen = { src = sheet }, anchura = 40, altura = 4 } end, "sheet.png")
    assert.error_matches(function() g.Celdas{ imagen = { src = sheet }, anchura = 6, altura = 4, solidas = { 10 } } end,
      "solidas must be between 1 and 9")
  end)
end)
