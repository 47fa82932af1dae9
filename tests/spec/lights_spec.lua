local canvas = require "tests.support.canvas"
local game = require "enginejs.test"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"
local add = canvas.add

local DARK = "#000000"

local function body(tipo, transform, rigido)
  return g.AgregarFigura(g.Figura{
    tipo = tipo, transform = g.Transform(transform), rigido = g.Rigido(rigido or { tipo = "estatico" }),
  })
end

local function lamp(x, y, padre)
  return add("luz", { x = x, y = y, radio = 400, relleno = "white", sombras = true }, padre)
end

local function is_lit(x, y)
  return game.pixel(x, y) ~= DARK
end

local UNCHANGED = shell.temporary_folder() .. "/unchanged.glsl"
shell.write(UNCHANGED, "vec4 efecto(vec2 uv) { return muestra(uv); }")

local function lights_on(renderer)
  before_each(function()
    g.InitCanvasStatic(nil, 100, 100)
    if renderer == "gpu" then g.sombreador = g.Sombreador(UNCHANGED) end
    g.ambiente = "black"
  end)

  it("multiply the world, its background too, and leave the HUD alone", function()
    g.ambiente = "#ff8000"
    add("cuadrado", { anchura = 10, altura = 10, relleno = "#80ffff", plano = 32767 })
    add("cuadrado", { x = 10, anchura = 10, altura = 10, relleno = "#80ffff", hud = true, plano = -32768 })
    assert.same({ "#808000", "#80ffff", "#ff8000" }, { game.pixel(5, 5), game.pixel(15, 5), game.pixel(25, 5) })
    g.ambiente = "rgb(0 0 0 / 0.2)"
    assert.equal("#cccccc", game.pixel(25, 5))
    g.ambiente = nil
    add("luz", { x = 25, y = 5, radio = 50, relleno = "red" })
    assert.same({ "#80ffff", "#ffffff" }, { game.pixel(5, 5), game.pixel(25, 5) })
  end)

  it("leave alone what is sobreLuz, which is in the world, over the rest and under the HUD", function()
    g.ambiente, g.camara.x = "#000080", 100
    add("cuadrado", { anchura = 1, altura = 1, relleno = "aqua", hud = true, plano = -32768 })
    local over = add("cuadrado", { x = 100, anchura = 2, altura = 1, relleno = "red", sobreLuz = true, plano = -32768 })
    add("cuadrado", { x = 2, anchura = 1, altura = 1, relleno = "lime" }, over)
    add("cuadrado", { x = 100, anchura = 9, altura = 9, relleno = "white", plano = 32767 })
    function over.drawListener(_, pincel) pincel:Con({ relleno = "yellow" }, pincel.Rectangulo, 3, 0, 1, 1) end
    function g.drawListener(pincel) pincel:Con({ relleno = "white" }, pincel.Rectangulo, 100, 0, 9, 9) end
    g.Animar()
    game.step()
    assert.same({ "#00ffff", "#ff0000", "#00ff00", "#ffff00", "#000080" }, canvas.pixels(0, 0, 5, 1))
    local view = g.Lienzo(9, 9)
    view:Pintar(function(pincel) pincel:Mundo(100, 0) end)
    assert.same({ { 1, 0, 0, 1 }, 0 }, { { view:Pixel(0, 0) }, (view:Pixel(5, 5)) })
    local clicked
    function g.clickListener(figura) clicked = clicked or figura end
    game.click(1.5, 0.5)
    assert.equal(over, clicked)
  end)

  it("shine from a Pincel's :Figura as they do from the scene", function()
    body("cuadrado", { x = 50, y = 30, anchura = 10, altura = 10 })
    g.camara.x = 5
    local holder = add("grupo", { x = 10, y = 5, anchura = 70, altura = 70, opacidad = 0.8, recortar = true })
    local first, second = lamp(20, 30, holder), lamp(90, 90)
    second.transform.relleno = "navy"
    local expected = canvas.pixels(0, 0, 100, 100)
    g.QuitarFigura(first)
    g.QuitarFigura(second)
    local loose = g.Figura{ tipo = "luz", transform = first.transform }
    function holder.drawListener(_, pincel) pincel:Figura(loose) end
    function g.drawListener(pincel) pincel:Figura(second) end
    g.Animar()
    game.step()
    assert.same(expected, canvas.pixels(0, 0, 100, 100))
    holder.drawListener, g.drawListener = nil, nil
    assert.is_false(is_lit(25, 35))
  end)

  it("fade to nothing at their radius, and add up", function()
    g.ambiente = "#000010"
    local red = add("luz", { x = 50.5, y = 50.5, radio = 40, relleno = "red" }).transform
    for distance, pixel in ipairs(canvas.pixels(51, 50, 45, 1)) do
      assert.near(255 * math.max(1 - (distance / 40) ^ 2, 0) ^ 2, tonumber(pixel:sub(2, 3), 16), 0.51)
    end
    add("luz", { x = 50.5, y = 50.5, radio = 9, relleno = "#204000" })
    assert.equal("#ff4010", game.pixel(50, 50))
    red.opacidad = 0.2
    assert.equal("#534010", game.pixel(50, 50))
    red.visible = false
    assert.equal("#204010", game.pixel(50, 50))
  end)

  it("follow the camera, their parent, its clip and their own scale, and take no clicks", function()
    local parent = add("grupo", { x = 1040, y = 30, anchura = 40, altura = 40 })
    add("luz", { x = 10, y = 20, radio = 5, relleno = "white", escalaX = 3 }, parent)
    g.camara.x, g.camara.zoom = 1000, 2
    assert.same({ true, true, false, false }, { is_lit(25, 50), is_lit(50, 57), is_lit(18, 50), is_lit(50, 61) })
    parent.transform.recortar = true
    assert.same({ false, true }, { is_lit(29, 50), is_lit(30, 50) })
    local clicked
    function g.clickListener(figura) clicked = clicked or figura end
    g.Animar()
    game.click(50, 50)
    assert.is_nil(clicked)
    local below = add("cuadrado", { x = 1000, anchura = 100, altura = 100, plano = -1 })
    game.click(50, 50)
    assert.equal(below, clicked)
  end)

  it("are blocked by a static body, exactly behind it, only with sombras", function()
    local light = lamp(10, 50).transform
    body("cuadrado", { x = 30, y = 45, anchura = 10, altura = 10, relleno = "white" })
    for row, pixel in ipairs(canvas.pixels(90, 0, 1, 100)) do
      local offset = math.abs(row - 0.5 - 50)
      if math.abs(offset - 20) > 1 then assert.equal(offset < 20, pixel == DARK) end
    end
    assert.same({ true, false }, { is_lit(29, 50), is_lit(30, 50) })
    light.sombras = false
    assert.is_true(is_lit(90, 50))
  end)

  it("pass through what moves, senses or is one-way", function()
    lamp(10, 50)
    for _, rigido in ipairs{
      {}, { tipo = "cinematico" }, { tipo = "estatico", sensor = true }, { tipo = "estatico", unaVia = true },
    } do
      body("cuadrado", { x = 30, y = 45, anchura = 10, altura = 10 }, rigido)
    end
    assert.is_true(is_lit(90, 50))
    body("cuadrado", { x = 30, y = 45, anchura = 10, altura = 10, visible = false })
    assert.is_false(is_lit(90, 50))
  end)

  it("are blocked by circles, lines, polygons and turned boxes as they are drawn", function()
    lamp(50, 50)
    body("circulo", { x = 70, y = 50, radio = 10 })
    body("linea", { x = 30, y = 45, puntos = { 0, 0, 0, 10 } })
    body("poligono", { x = 45, y = 20, puntos = { 0, 0, 10, 0, 5, 10 } })
    body("cuadrado", { x = 49, y = 60, anchura = 2, altura = 20, rotacion = math.pi / 2 })
    assert.same({ false, true }, { is_lit(95, 73), is_lit(95, 79) })
    assert.same({ false, true }, { is_lit(10, 58), is_lit(10, 62) })
    assert.same({ false, true }, { is_lit(56, 5), is_lit(60, 5) })
    assert.same({ false, true }, { is_lit(70, 95), is_lit(76, 95) })
  end)

  it("leave a body that holds them, and do not cross one that they only touch", function()
    local floor = body("cuadrado", { x = 0, y = 50, anchura = 100, altura = 10 })
    local light = lamp(50, 5, floor).transform
    assert.same({ true, true }, { is_lit(50, 10), is_lit(50, 90) })
    light.y = 0
    assert.same({ true, false }, { is_lit(50, 10), is_lit(50, 90) })
    light.y = 10
    assert.same({ false, true }, { is_lit(50, 10), is_lit(50, 90) })
  end)

  it("are blocked by what is off the canvas, however far away they are", function()
    lamp(-1e6, 50).transform.radio = 1e9
    body("cuadrado", { x = -5e5, y = 50, anchura = 10, altura = 1000 })
    assert.same({ true, false }, { is_lit(50, 48), is_lit(50, 51) })
  end)

  it("are blocked by solid tiles, with no leak between them", function()
    g.CargarMapa("assets/level.tmx")
    g.fondo = "white"
    g.camara.y = 130 -- The ground is from 160 to 192.
    local light = lamp(48, 144).transform
    assert.is_true(is_lit(48, 29))
    for _, y in ipairs{ 144, 159.9999 } do
      light.y = y
      for _, pixel in ipairs(canvas.pixels(0, 62, 100, 38)) do assert.equal(DARK, pixel) end
    end
    light.sombras = false
    assert.is_true(is_lit(48, 80))
  end)

  it("are blocked by a grid's solidas as they are written, with or without a body", function()
    local cells = g.Celdas{ anchura = 10, altura = 10, solidas = { 2 } }
    add("mapa", { x = 20, celdas = cells })
    lamp(5, 55)
    cells:Escribir(2, 5, 1)
    assert.is_true(is_lit(90, 55))
    cells:Escribir(2, 5, 2)
    assert.same({ true, false, false }, { is_lit(39, 55), is_lit(40, 55), is_lit(90, 55) })
  end)

  it("light what g.drawListener draws, and each view of the world within its own bounds", function()
    local map = g.Lienzo(20, 20)
    add("cuadrado", { x = 490, y = 490, anchura = 20, altura = 20, relleno = "white" })
    add("luz", { x = 500.5, y = 500.5, radio = 6, relleno = "lime" })
    add("luz", { x = 5.5, y = 5.5, radio = 6, relleno = "blue" })
    map:Pintar(function(pincel) pincel:Mundo(490, 490) end)
    add("imagen", { x = 50, y = 50, imagen = map, hud = true })
    function g.drawListener(pincel)
      pincel.relleno = "#808080"
      pincel:Rectangulo(0, 0, 20, 20)
    end
    g.Animar()
    game.step()
    assert.same({ "#000080", "#00ff00", DARK }, { game.pixel(5, 5), game.pixel(60, 60), game.pixel(51, 51) })
  end)

  it("leave alone what lies under a view of the world", function()
    g.ambiente = "#404040"
    add("cuadrado", { x = 500, y = 500, anchura = 20, altura = 10, relleno = "white" })
    add("luz", { x = 505.5, y = 505.5, radio = 4, relleno = "lime", sombras = true })
    local opacity = 1
    local function paint(pincel)
      pincel.relleno = "red"
      pincel:Rectangulo(0, 0, 30, 30)
      pincel.opacidad = opacity
      pincel:Mundo(500, 500)
      pincel.relleno, pincel.opacidad = "blue", 1
      pincel:Rectangulo(12, 0, 2, 2)
    end
    local map = g.Lienzo(30, 30)
    map:Pintar(paint)
    add("imagen", { x = 0, y = 60, imagen = map, hud = true })
    for _, x in ipairs { 10, 50 } do
      local view = g.Figura { tipo = "grupo", transform = { x = x, y = 20, anchura = 30, altura = 30, hud = true } }
      g.AgregarFigura(view).drawListener = function(_, pincel) paint(pincel) end
    end
    g.Animar()
    game.step()
    for _, corner in ipairs { { 0, 60 }, { 10, 20 }, { 50, 20 } } do
      local function at(x, y) return game.pixel(corner[1] + x, corner[2] + y) end
      assert.same({ "#40ff40", "#404040", "#ff0000", "#ff0000", "#0000ff" },
        { at(5, 5), at(19, 9), at(20, 9), at(19, 10), at(12, 0) })
    end
    opacity = 0.25
    game.step()
    assert.matches("^#c[ef]1010$", game.pixel(29, 29))
  end)
end

describe("lights on the CPU", function() lights_on "cpu" end)
describe("lights on OpenGL", function() lights_on "gpu" end)

describe("lights", function()
  it("refuse views of the world that would take too much memory", function()
    g.ambiente = "gray"
    assert.error_matches(function()
      g.Lienzo(1024, 1024):Pintar(function(pincel)
        for _ = 1, 65 do pincel:Mundo(0, 0) end
      end)
    end, "at most 67,108,864 pixels")
  end)

  it("name the first one past a limit, and count only those in view", function()
    for sombras, limit in pairs{ [false] = 4096, [true] = 256 } do
      local result = sandbox(([[
        g.ambiente = "black"
        local function add(nombre, x)
          local transform = g.Transform{ x = x, radio = 2, relleno = "white", sombras = %s }
          g.AgregarFigura(g.Figura{ tipo = "luz", nombre = nombre, transform = transform })
        end
        for i = 1, %d do add("far", -50) add("near", 50) end
        add("extra", 50)
        add("another", 50)
      ]]):format(sombras, limit)):run{ "--headless", "--frames", "1", "--screenshot", "out.png" }
      assert.equal(1, result.status)
      assert.matches("'extra' is not drawn: at most " .. (sombras and "256" or "4,096"), result.stderr)
    end
  end)
end)
