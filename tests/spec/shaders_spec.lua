local canvas = require "tests.support.canvas"
local game = require "enginejs.test"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"
local testing_canvas = require "enginejs.game.native.testing_canvas"
local add = canvas.add

local folder, count = shell.temporary_folder(), 0

local function file_of(source)
  count = count + 1
  local path = ("%s/s%d.glsl"):format(folder, count)
  shell.write(path, source)
  return path
end

local function effect(expression, declarations)
  return g.Sombreador(file_of(("%s\nvec4 efecto(vec2 uv) { return %s; }"):format(declarations or "", expression)))
end

local function assert_near(expected, x, y)
  local found = game.pixel(x, y)
  for at = 2, 6, 2 do
    local gap = math.abs(tonumber(found:sub(at, at + 1), 16) - tonumber(expected:sub(at, at + 1), 16))
    assert(gap <= 2, ("%s at %g, %g; expected %s"):format(found, x, y, expected))
  end
end

-- Black at the top left, red at the top right, green at the bottom left and yellow at the bottom right.
local QUADRANTS = "vec4(step(0.5, uv), 0.0, 1.0)"

local function corners(left, top, right, bottom)
  return { game.pixel(left, top), game.pixel(right, top), game.pixel(left, bottom), game.pixel(right, bottom) }
end

local K, R, G, Y, BACK = "#000000", "#ff0000", "#00ff00", "#ffff00", "#336699"

describe("a shader's plain values", function()
  it("are a table for the Sombreador, and channels by name for a colour", function()
    local path = file_of("uniform vec4 c; uniform vec3 cs[2]; vec4 efecto(vec2 uv) { return c + cs[1].r; }")
    local shader = g.Transform{ sombreador = { src = path, c = { r = 1, g = 0, b = 0 } } }.sombreador
    shader.cs = { "blue", { r = 0, g = 1, b = 0 } }
    assert.same({ path, { 1, 0, 0, 1 }, { 0, 0, 1, 0, 1, 0 } }, { shader.src, shader.c, shader.cs })
    assert.error_matches(function() g.sombreador = { c = "red" } end, "must be a string")
    assert.error_matches(function() shader.c = { r = 1 } end, "it has no g")
  end)
end)

describe("a shader", function()
  before_each(function()
    g.InitCanvasStatic(nil, 96, 96)
    g.fondo = BACK
    g.Animar()
  end)

  it("has uv over a figure's box, which flips and turns with it", function()
    local shader = effect(QUADRANTS)
    local figures = {
      cuadrado = { x = 20, y = 20, anchura = 40, altura = 40 },
      circulo = { x = 40, y = 40, radio = 20 },
      imagen = { x = 20, y = 20, anchura = 40, altura = 40, imagen = g.Imagen("assets/ball.png") },
      poligono = { x = 20, y = 20, puntos = { 20, 0, 40, 20, 20, 40, 0, 20 } },
      texto = { x = 20, y = 20, anchura = 40, altura = 40, texto = "i" },
    }
    for tipo, fields in pairs(figures) do
      for _, padre in ipairs{ false, add("grupo", {}) } do
        local figure = add(tipo, fields)
        local transform = figure.transform
        figure.padre, transform.sombreador = padre or nil, shader
        assert.same({ K, R, G, Y }, corners(21, 21, 58, 58), tipo)
        assert.same({ K, R, G, Y }, corners(39, 39, 40, 40), tipo)
        assert.same({ BACK, BACK, BACK, BACK }, corners(18, 18, 61, 61), tipo)
        transform.voltearX = true
        assert.same({ R, K, Y, G }, corners(21, 21, 58, 58), tipo)
        transform.voltearX, transform.rotacion = false, math.pi / 2
        assert.same({ G, K, Y, R }, corners(21, 21, 58, 58), tipo)
        g.QuitarFigura(figure)
      end
    end
  end)

  it("has uv over a sprite's frame, and samples no other", function()
    local sprite = g.Sprite{ anchura = 16, altura = 16, row = 1, cols = 1 }
    local transform = add("imagen", { x = 8, y = 8, imagen = g.Imagen("assets/ball.png", sprite) }).transform
    transform.sombreador = effect(QUADRANTS)
    assert.same({ K, R, G, Y }, corners(15, 15, 16, 16))
    transform.sombreador = effect("muestra(uv - vec2(0.0, 1.0))")
    assert.same({ BACK, BACK, BACK, BACK }, corners(8, 8, 23, 23))
  end)

  it("has uv over the whole of a trimmed and turned atlas frame, and over nine slices", function()
    shell.write(folder .. "/ball.png", shell.read("assets/ball.png"))
    shell.write(folder .. "/atlas.json", [[{ "meta": { "image": "ball.png" }, "frames": { "a": {
      "frame": { "x": 4, "y": 6, "w": 20, "h": 10 }, "rotated": true, "trimmed": true,
      "spriteSourceSize": { "x": 3, "y": 25, "w": 20, "h": 10 }, "sourceSize": { "w": 40, "h": 40 } } } }]])
    local picture = folder .. "/plain.png"
    local frame = g.Atlas(folder .. "/atlas.json"):Imagen("a")
    for _, imagen in ipairs{ frame, g.Imagen{ src = "assets/ball.png", bordes = 9 } } do
      local figure = add("imagen", { x = 20, y = 20, anchura = 40, altura = 40, imagen = imagen, voltearX = true })
      testing_canvas.write(picture)
      figure.transform.sombreador = effect("muestra(uv)")
      game.assert_canvas(picture)
      figure.transform.sombreador = effect(QUADRANTS)
      assert.same({ R, K, Y, G }, corners(20, 20, 59, 59))
      assert.same({ R, K, Y, G }, corners(39, 39, 40, 40))
      assert.same({ BACK, BACK, BACK, BACK }, corners(19, 19, 60, 60))
      g.QuitarFigura(figure)
    end
  end)

  it("that returns its sample changes nothing, in seeded random scenes", function()
    local same, picture = effect("muestra(uv)"), folder .. "/plain.png"
    local function pick(...) return (select(math.random(select("#", ...)), ...)) end
    for seed = 1, 12 do
      math.randomseed(seed)
      g.pixelado, g.ambiente = seed % 4 == 0, seed % 3 == 0 and "#806060" or nil
      local light = add("luz", { x = 40, y = 40, radio = 40, relleno = "white" })
      local figures, group = {}, nil
      for index = 1, 14 do
        local tipo = pick("cuadrado", "circulo", "imagen", "poligono", "linea", "texto", "grupo")
        local figure = add(tipo, {
          x = math.random() * 70 - 5, y = math.random() * 70 - 5, texto = "Añ", tamano = 20,
          puntos = { 0, 0, 30, 5, 12, 28 }, imagen = g.Imagen("assets/ball.png"), grosor = 3,
          relleno = pick("red", "#30c080", "rgb(0 0 255 / 50%)"), borde = pick(nil, nil, "white"),
          rotacion = pick(0, 0, math.pi, math.random() * 6), escalaX = pick(1, 1, -1, 1.5),
          voltearY = pick(true, false),
          redondeo = pick(0, 0, 6), tinte = pick("white", "orange"), recortar = math.random(4) == 1,
        })
        local transform = figure.transform
        if tipo == "circulo" then transform.radio = 11 else transform.anchura, transform.altura = 31, 22 end
        if tipo ~= "grupo" and not transform.borde then
          transform.opacidad, transform.destello = pick(1, 0.6), pick("transparent", "rgb(255 0 255 / 50%)")
        end
        if not group and not transform.borde and tipo ~= "grupo" then
          transform.mezcla = pick("normal", "sumar", "multiplicar", "pantalla")
        end
        figure.padre, figures[index] = group, figure
        group = tipo == "grupo" and figure or math.random(3) > 1 and group or nil
        if tipo == "grupo" then transform.x, transform.y = 5, 5 end
      end
      testing_canvas.write(picture)
      for _, figure in ipairs(figures) do figure.transform.sombreador = same end
      g.sombreador = pick(same, nil)
      game.assert_canvas(picture, { tolerance = 5, pixels = 9 })
      g.sombreador = nil
      g.QuitarFigura(light)
      for index = #figures, 1, -1 do g.QuitarFigura(figures[index]) end
    end
  end)

  it("samples straight colours, and comes before opacity, flash and blending", function()
    for _, borde in ipairs{ false, "white" } do
      local figure = add("cuadrado", { anchura = 20, altura = 20, relleno = "rgb(255 128 0 / 50%)", borde = borde })
      local transform = figure.transform
      transform.sombreador = effect("vec4(muestra(uv).rg, muestra(uv).a, 1.0)")
      assert_near("#ff8080", 10, 10)
      transform.opacidad = 0.5
      assert_near("#99738c", 10, 10)
      transform.opacidad, transform.mezcla = 1, "multiplicar"
      assert_near("#33334c", 10, 10)
      transform.mezcla, transform.destello = "normal", "lime"
      assert_near(G, 10, 10)
      g.QuitarFigura(figure)
    end
  end)

  it("paints a transparent figure", function()
    add("cuadrado", { anchura = 20, altura = 20, relleno = "transparent", sombreador = effect(QUADRANTS) })
    assert.same({ K, R, G, Y }, corners(0, 0, 19, 19))
  end)

  it("knows the time and each figure's size", function()
    local shader = effect("vec4(tamano / 255.0, tiempo, 1.0)")
    add("cuadrado", { anchura = 16, altura = 32, escalaX = 2, sombreador = shader })
    add("circulo", { x = 60, y = 60, radio = 24, sombreador = shader })
    local changes = { {}, { anchura = 4 }, { altura = 4 }, { opacidad = 0.2 }, { relleno = "transparent" } }
    for index, fields in ipairs(changes) do
      add("cuadrado", { x = index * 16 - 8, y = 86, anchura = 8, altura = 8, sombreador = shader })
      local other = add("cuadrado", { x = index * 16, y = 86, anchura = 8, altura = 8, sombreador = shader })
      for name, value in pairs(fields) do other.transform[name] = value end
    end
    game.step(12)
    for index, color in ipairs{ "#080833", "#040833", "#080433", "#2a5385", "#080833" } do
      assert_near(color, index * 16 + 1, 87)
    end
    assert.same({ "#102033", "#303033" }, { game.pixel(8, 8), game.pixel(60, 60) })
  end)

  it("takes a group as one picture, within which others nest", function()
    local group = add("grupo", { x = 10, y = 10, sombreador = effect("muestra(vec2(1.0 - uv.x, uv.y))") })
    local left = add("cuadrado", { anchura = 10, altura = 10, relleno = "red" })
    add("cuadrado", { x = 70, y = 70, anchura = 5, altura = 5 })
    local right = add("texto", { x = 30, anchura = 10, altura = 10, texto = "", tamano = 4, plano = 2 })
    left.padre, right.padre, right.transform.sombreador = group, group, effect("vec4(0.0, 1.0, 0.0, 1.0)")
    assert.same({ G, BACK, R, K }, { game.pixel(15, 15), game.pixel(30, 15), game.pixel(45, 15), game.pixel(72, 72) })
    group.transform.anchura, group.transform.altura = 80, 10
    assert.same({ BACK, G, R }, { game.pixel(15, 15), game.pixel(55, 15), game.pixel(85, 15) })
    group.transform.visible = false
    assert.equal(BACK, game.pixel(85, 15))
  end)

  it("nests as deep as groups do, and stays under the HUD at any size", function()
    local rotate, parent = effect("muestra(uv).gbra"), nil
    for _ = 1, 61 do parent = add("grupo", { sombreador = rotate }, parent) end
    local square = add("cuadrado", { anchura = 9, altura = 9, relleno = "red" }, parent)
    assert.equal("#0000ff", game.pixel(4, 4))
    g.QuitarFigura(square)
    add("cuadrado", { anchura = 9, altura = 9, relleno = "red", hud = true })
    local sizes = { 0, 1e-15, 0.3, 20, 1e6, 1e15 }
    local function size() return sizes[math.random(#sizes)] end
    for _ = 1, 40 do
      parent = nil
      for _, tipo in ipairs{ "grupo", "cuadrado", "circulo", "linea", "poligono", "grupo", "texto", "imagen" } do
        local figure = add(tipo, { x = -size(), y = size(), anchura = size(), altura = size(), escalaX = size(),
          rotacion = size(), grosor = size(), puntos = { 0, 0, size(), 0, 0, size() }, texto = "a", opacidad = size(),
          imagen = g.Imagen("assets/ball.png"), sombreador = rotate }, parent)
        parent = tipo == "grupo" and figure or math.random(2) == 1 and parent or nil
      end
    end
    assert.equal(R, game.pixel(4, 4))
  end)

  it("on the canvas has its background and HUD, the right way up", function()
    add("cuadrado", { anchura = 10, altura = 10, relleno = "red", hud = true })
    g.sombreador = effect("muestra(uv - vec2(20.0, 30.0) / tamano).gbra")
    assert.same({ "#0000ff", "#669933", "#669933", "#669933" }, corners(29, 39, 30, 40))
    assert.equal("#0000ff", game.pixel(0, 0))
    g.sombreador = effect(QUADRANTS)
    assert.same({ K, R, G, Y }, corners(47, 47, 48, 48))
  end)

  it("gets uniforms of every type", function()
    local cases = {
      { "float u", 0.2, "u" }, { "int u", -51, "float(-u) / 255.0" }, { "bool u", true, "u ? 0.2 : 0.0" },
      { "uint u", 4000000051, "float(u - 4000000000u) / 255.0" }, { "vec2 u", { 1, 0.2 }, "u.y" },
      { "vec3 u", "#003300", "u.g" }, { "vec4 u", "#00000033", "u.a" }, { "ivec3 u", { 0, 0, 5 }, "1.0 / float(u.z)" },
      { "bvec2 u", { false, true }, "u.y ? 0.2 : 0.0" }, { "mat2 u", { 0, 0.2, 0, 0 }, "u[0][1]" },
      { "mat3 u", { 0, 0, 0, 0, 0, 0, 0.2, 0, 0 }, "u[2][0]" }, { "float[3] u", { 0.0, 0.0, 0.2 }, "u[2]" },
      { "highp vec2 other, u[N * 2 - M]", { 0, 0, 0, 0, 0, 0.2 }, "u[2].y" },
    }
    for _, case in ipairs(cases) do
      g.sombreador = effect(("vec4(%s, 0.0, 0.0, 1.0)"):format(case[3]),
        ("#define N 2\nconst int M = (N - 1);\nuniform %s;"):format(case[1]))
      g.sombreador.u = case[2]
      assert.same(case[2], g.sombreador.u)
      assert.equal("#330000", game.pixel(5, 5), case[1])
    end
  end)

  it("gives an image to a sampler the right way up", function()
    local ball = g.Imagen("assets/player.png")
    local transform = add("imagen", { imagen = ball }).transform
    local expected = canvas.pixels(ball.anchura // 2, 20, 2, 1)
    transform.sombreador = effect("texture(second, uv)", "uniform sampler2D first, second;")
    assert.equal(K, game.pixel(20, 20))
    transform.sombreador.first, transform.sombreador.second = g.Imagen("assets/ball.png"), ball
    assert.equal(ball, transform.sombreador.second)
    assert.same(expected, canvas.pixels(ball.anchura // 2, 20, 2, 1))
  end)

  it("samples a Lienzo as it changes, with straight colours", function()
    local lienzo = g.Lienzo(2, 2)
    g.pixelado, g.sombreador = true, effect("vec4(texture(map, uv).rgb, 1.0)", "uniform sampler2D map;")
    g.sombreador.map = lienzo
    lienzo:PonerPixel(1, 0, 1, 0, 0, 0.5)
    assert.same({ K, R, K, K }, corners(47, 47, 48, 48))
    lienzo:PonerPixel(0, 1, 0, 1, 0)
    assert.same({ K, R, G, K }, corners(47, 47, 48, 48))
    g.sombreador = effect("vec4(texture(map, uv + 0.5).rgb, 1.0)", "uniform sampler2D map;")
    g.sombreador.map, lienzo.repetir = lienzo, true
    assert.same({ K, G, R, K }, corners(47, 47, 48, 48))
  end)

  it("on the Pincel has the values of each call, and on a group takes in its drawing", function()
    local shader = effect("vec4(color, 1.0)", "uniform vec3 color;")
    local group = add("grupo", { y = 50, anchura = 40, altura = 10 })
    group.transform.sombreador = effect("muestra(vec2(1.0 - uv.x, uv.y))")
    local function draw(pincel)
      pincel:Rectangulo(0, 0, 5, 10)
      pincel.sombreador, shader.color = shader, "red"
      pincel:Rectangulo(5, 0, 5, 10)
      shader.color = "lime"
      pincel:Poligono{ 10, 0, 15, 0, 15, 10, 10, 10 }
    end
    g.drawListener, group.drawListener = draw, function(_, pincel) draw(pincel) end
    game.step()
    assert.same({ K, R, G }, { game.pixel(2, 5), game.pixel(7, 5), game.pixel(12, 5) })
    assert.same({ K, R, G, BACK }, { game.pixel(37, 55), game.pixel(32, 55), game.pixel(27, 55), game.pixel(2, 55) })
  end)

  it("on an emitter has uv over the canvas, and its particles still add up", function()
    local emisor = g.Emisor{ rafaga = 2, velocidad = 0, vida = 9, tamano = 20, opacidadFinal = 1 }
    local sparks = add("particulas", { x = 30, y = 30, relleno = "#110000", aditivo = true, emisor = emisor })
    game.step(2)
    sparks.transform.sombreador = effect("muestra(uv - vec2(0.5, 0.0))")
    assert.same({ BACK, "#556699" }, { game.pixel(30, 30), game.pixel(78, 30) })
  end)

  it("refuses what does not fit a uniform, and suggests the nearest name", function()
    local shader = effect("vec4(0.0)", "uniform float fuerza; uniform vec3 color;uniform vec2 points[2];uniform int n;")
    assert.same({ 0, { 0, 0, 0 } }, { shader.fuerza, shader.color })
    assert.error_matches(function() shader.fuersa = 1 end, "no field 'fuersa'; did you mean 'fuerza'")
    assert.error_matches(function() return shader.colour end, "did you mean 'color'")
    assert.error_matches(function() g.Sombreador(shader.src, { furza = 1 }) end, "did you mean 'fuerza'")
    assert.error_matches(function() shader.fuerza = "red" end, "Sombreador.fuerza must be a number")
    assert.error_matches(function() shader.color = { 1, 2 } end, "a list of 3 numbers or a colour")
    assert.error_matches(function() shader.points = { 1, 2, 3 } end, "at most 2 values of 2 numbers")
    assert.error_matches(function() shader.n = 0.5 end, "Sombreador.n must be")
    shader.points = { { 1, 2 } }
    assert.same({ 1, 2, 0, 0 }, shader.points)
    shader.points = nil
    assert.same({ 0, 0, 0, 0 }, shader.points)
  end)

  it("has uniforms that are copied, tweened and restored", function()
    g.DetenerAnimacion()
    local shader = effect("vec4(color * fuerza, 1.0)", "uniform float fuerza; uniform vec3 color; uniform int n;")
    shader.color, shader.fuerza = "red", 0.2
    local figure = add("cuadrado", { anchura = 10, altura = 10, sombreador = shader })
    g.Animar()
    local copy = g.AgregarFigura(g.Copy(figure))
    copy.transform.x = 20
    g.Interpolar(shader, 0.5, { fuerza = 1, color = "lime", n = 7 })
    game.wait(1)
    assert.same({ G, "#330000", 7 }, { game.pixel(5, 5), game.pixel(25, 5), shader.n })
    g.DetenerAnimacion()
    assert.same({ "red", 0.2, 0 }, { shader.color, shader.fuerza, shader.n })
  end)

  it("has lists that are tweened, number by number", function()
    local shader = effect("vec4(1.0)", "uniform vec2 at, pair[2]; uniform ivec2 cell; uniform vec3 light;")
    shader.at = { 10, -4 }
    g.Interpolar(shader, 1, { at = { 20, 4 }, pair = { { 2, 4 }, { 6, 8 } }, cell = { 5, -8 }, light = { 3, 0, 1 } })
    g.Avanzar(30)
    local halfway = { at = { 15, 0 }, pair = { 1, 2, 3, 4 }, light = { 1.5, 0, 0.5 } }
    for name, numbers in pairs(halfway) do
      for index, number in ipairs(numbers) do assert.near(number, shader[name][index], 1e-9) end
    end
    assert.equal(-4, shader.cell[2])
    g.Avanzar(30)
    assert.same({ { 20, 4 }, { 5, -8 } }, { shader.at, shader.cell })
    assert.error_matches(function() g.Interpolar(shader, 1, { at = { 1 } }) end, "valores.at must have the field's 2")
    assert.error_matches(function() g.Interpolar(shader, 1, { cell = { 1, 0.5 } }) end, "valores.cell must be a whole")
  end)

  it("is refused on a Lienzo, but for a view of the world", function()
    local lienzo = g.Lienzo(4, 4)
    local figure = add("cuadrado", { anchura = 9, altura = 9, relleno = "red", sombreador = effect("vec4(1.0)") })
    assert.error_matches(function() lienzo:Pintar(function(pincel) pincel:Figura(figure) end) end,
      "Pintar: a Sombreador does not work on a Lienzo")
    assert.same({ 0, 0, 0, 0 }, { lienzo:Pixel(1, 1) })
    lienzo:Pintar(function(pincel) pincel:Mundo(0, 0) end)
    assert.same({ 1, 0, 0, 1 }, { lienzo:Pixel(1, 1) })
  end)

  it("may be written on any system, and use any name", function()
    g.sombreador = g.Sombreador(file_of("\239\187\191#version 300 es\r\n// Año\r\nprecision mediump float;\r\n"
      .. "/* ¿\r\nuniform float no; */ uniform float tiempo, src; uniform vec2 tamano;\r\n"
      .. "#define position \\\r\n 1.0\r\nuniform vec4 color, box, result; uniform float edges, mask, source;\r\n"
      .. "const float PI = 3.0, SLACK = 1.0, IMAGE = 0.0; float has(float turn) { return turn; }\r\n"
      .. "vec4 efecto(vec2 uv) { return vec4(has(src), position * mask, color.b, tamano.x); }"))
    g.sombreador.src, g.sombreador.mask, g.sombreador.color = 0.2, 0.4, "#000099"
    assert.equal("#336699", game.pixel(5, 5))
    g.sombreador.src = 1
    assert.equal("#ff6699", game.pixel(5, 5))
    assert.error_matches(function() return g.sombreador.no end, "no field 'no'")
  end)

  it("names the file and the line of a mistake", function()
    for source, message in pairs{
      ["#version 300 es\r\n/* a\r\nb */\r\nvec4 efecto(vec2 uv) {\r\n  return nada;\r\n}"] = ":5: .*nada",
      ["vec4 efecto(vec2 uv) {\n  return vec4(0.0);\n"] = ":2: ",
      ["\nvec4 efecto(vec2 uv) { float x = 1; return vec4(x); }"] = ":2: ",
      ["\n\nuniform samplerCube sky;"] = ":3: 'samplerCube'",
      ["uniform float a\nvec4 efecto(vec2 uv);"] = ":1: 'a': a ';' must follow",
      ["\nuniform float a = 1.0;"] = ":2: .*from the script",
      ["\nfloat tamaño;"] = ":2: .*ASCII",
      ["\n/* efecto"] = ":2: this comment never ends",
      ["#define A A\nuniform float a[A];"] = ":2: .*size",
      ["void main() {}"] = ":1: a shader must define vec4 efecto",
    } do
      assert.error_matches(function() g.Sombreador(file_of(source)) end, "s%d+%.glsl" .. message)
    end
  end)
end)

describe("a game with a shader", function()
  local FILES = {
    ["tinte.glsl"] = "uniform vec3 color; vec4 efecto(vec2 uv) { return vec4(color, 1.0); }",
    ["main.lua"] = [[
      g.InitCanvasStatic(nil, 8, 8)
      g.Despues(0.1, function()
        g.sombreador = g.Sombreador("tinte.glsl", { color = "black" })
        g.Interpolar(g.sombreador, 0.1, { color = "red" })
      end)
      g.Animar()]],
  }
  local NO_OPENGL = { SDL_VIDEO_EGL_DRIVER = "/none", SDL_VIDEO_GL_DRIVER = "/none" }

  local function shot(box, env, ...)
    local result = box:run({ "--headless", "--frames", "30", "--screenshot", "shot.png", ... }, { env = env })
    g.InitCanvasStatic(nil, 8, 8)
    local figure = add("imagen", { imagen = g.Imagen(file_of(box:read("shot.png"))) })
    local pixel = game.pixel(4, 4)
    g.QuitarFigura(figure)
    return { result.status, pixel, result.stderr }
  end

  it("is shaded in a headless screenshot, or says once why not", function()
    local box = sandbox(FILES)
    assert.same({ 0, R, "" }, shot(box))
    assert.same({ 0, "#ffffff", "enginejs: shaders are not drawn, because of --renderer cpu\n" },
      shot(box, nil, "--renderer", "cpu"))
    assert.same({ 0, "#ffffff", "enginejs: shaders are not drawn, because there is no OpenGL 3.3 or ES 3.0\n" },
      shot(box, NO_OPENGL))
  end)

  it("is shaded on OpenGL ES 3.0, and on a 3.3 that has no GLSL ES", function()
    for _, env in ipairs{
      -- The driver is unloaded after the first try, which makes its caches look like leaks.
      { MESA_GL_VERSION_OVERRIDE = "2.1", MESA_GLES_VERSION_OVERRIDE = "3.0", LSAN_OPTIONS = "detect_leaks=0" },
      { MESA_GL_VERSION_OVERRIDE = "3.3", MESA_EXTENSION_OVERRIDE = "-GL_ARB_ES3_compatibility" },
    } do
      assert.same({ 0, R, "" }, shot(sandbox(FILES), env))
    end
  end)

  it("replays with no OpenGL, and notices another value", function()
    local box = sandbox(FILES)
    assert.equal(0, box:run{ "--headless", "--frames", "130", "--record", "run.replay" }.status)
    assert.equal(0, box:run({ "--headless", "--replay", "run.replay" }, { env = NO_OPENGL }).status)
    box:write("main.lua", (FILES["main.lua"]:gsub('"red"', '"blue"')))
    assert.not_equal(0, box:run({ "--headless", "--replay", "run.replay" }, { env = NO_OPENGL }).status)
  end)

  it("is packed with it, also from a folder that games share", function()
    local box = sandbox{ ["tinte.glsl"] = FILES["tinte.glsl"], ["game/own.glsl"] = FILES["tinte.glsl"],
      ["game/main.lua"] = 'print(g.Sombreador("../tinte.glsl").color[1], g.Sombreador("own.glsl").color[3])' }
    assert.equal(0, box:run{ "pack", "game", "-o", "packed" }.status)
    os.remove(box:path("tinte.glsl"))
    assert.equal("0.0\t0.0\n", box:run({ "--headless" }, { binary = box:path("packed") }).stdout)
  end)
end)
