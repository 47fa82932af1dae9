-- Damaged atlases and shaders, and extreme lit maps. Each either draws or is an error that names its file.
local canvas = require "tests.support.canvas"
local game = require "enginejs.test"
local shell = require "tests.support.shell"
local add = canvas.add

local ROUNDS = math.tointeger(os.getenv "FUZZ_ROUNDS" or 150)

local function pick(list) return list[math.random(#list)] end

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

-- Puts one of `words` in the place of one match of the pattern.
local function mutated(text, pattern, words)
  local chosen, count = math.random(select(2, text:gsub(pattern, "%0"))), 0
  return (text:gsub(pattern, function()
    count = count + 1
    return count == chosen and pick(words) or nil
  end))
end

local folder
before_each(function()
  math.randomseed(7)
  g.InitCanvasStatic(nil, 48, 48)
  folder = shell.temporary_folder()
end)

local function survivors(extension, make_source, use)
  local count = 0
  for round = 1, ROUNDS do
    local path = ("%s/%d.%s"):format(folder, round, extension)
    shell.write(path, make_source())
    local worked, problem = pcall(use, path)
    if not worked then assert.matches(round .. "." .. extension, problem, 1, true) end
    count = count + (worked and 1 or 0)
    g.figuras = {}
  end
  assert.is_true(count > 0 and count < ROUNDS)
end

it("a damaged atlas draws or is refused by name", function()
  local VALUES = { "0", "1", "-1", "7", "40", "-1048576", "1048576", "2147483647", "1e99", "0.5", "null", "true", '"3"',
    "[]", "{}", '""' }
  local good = read("assets/slime.json")
  shell.write(folder .. "/slime.png", read("assets/slime.png"))
  survivors("json", function()
    return mutated(mutated(good, "%f[%d]%d+%f[, }\n]", VALUES), "false", { "true", "false" })
  end, function(path)
    local atlas = g.Atlas(path)
    for _, kind in ipairs{ "animaciones", "cuadros", "zonas" } do
      for _, name in ipairs(atlas:Nombres(kind)) do
        local image = atlas:Imagen(name)
        image.repetir = math.random(4) == 1
        add("imagen", { imagen = image, anchura = pick{ 0, 30 }, rotacion = pick{ 0, 1 }, escalaX = pick{ 1, -0.2 } })
      end
    end
    g.Avanzar(2)
    game.pixel(1, 1)
  end)
end)

it("a damaged shader draws or is refused by name", function()
  local GOOD = [[
    #define N 2
    const int M = N * (N + 1) - 1;
    uniform highp float a, tiempo, b[M]; uniform mat3 m; uniform sampler2D picture; uniform ivec2 cells[N];
    vec4 efecto(vec2 uv) { return texture(picture, uv) * a + b[1] * m[0][0] + float(cells[0].x); /* end */ }]]
  local WORDS = { "", "N", "M", "0", "-1", "1024", "99999999999999999999", "[", "]", "(", ")", ",", ";", "uniform", "#",
    "\\\n", "/*", "//", "\0", "ñ", "tamano", "mat4", "bvec3", "sampler2D", "precision",
    "\n#extension\n", ("x"):rep(70) }
  survivors("glsl", function() return mutated(GOOD, pick{ "%w+", "%p" }, WORDS) end, function(path)
    add("cuadrado", { anchura = 9, altura = 9, sombreador = g.Sombreador(path) })
    game.pixel(1, 1)
  end)
end)

it("lights of any size among walls of any size leave the HUD as it is, on OpenGL too", function()
  local SIZES = { 0, 1e-9, 0.5, 7, 24, 24, 60, 1e5, 1e15 }
  local function place() return pick(SIZES) * pick{ 1, 1, -1 } end
  shell.write(folder .. "/same.glsl", "vec4 efecto(vec2 uv) { return muestra(uv); }")
  for round = 1, ROUNDS // 3 do
    g.figuras, g.ambiente = {}, "#202020"
    g.sombreador = round % 2 == 0 and g.Sombreador(folder .. "/same.glsl") or nil
    local cells = g.Celdas{ imagen = g.Imagen("assets/tiles.png"), anchura = 16, altura = 16, solidas = { 1 } }
    for _ = 1, 20 do cells:Escribir(math.random(-4, 4), math.random(-4, 4), 1) end
    for _ = 1, 5 do
      add("luz", { x = place(), y = place(), radio = pick(SIZES), escalaY = place(), rotacion = pick{ 0, 1 },
        relleno = "white", sombras = true })
      local tipo = pick{ "cuadrado", "circulo", "poligono", "linea", "mapa" }
      g.AgregarFigura(g.Figura{ tipo = tipo, rigido = tipo ~= "mapa" and g.Rigido{ tipo = "estatico" } or nil,
        transform = { x = place(), y = place(), anchura = pick(SIZES), altura = pick(SIZES), radio = pick(SIZES),
          puntos = { 0, 0, place(), place(), place(), 3, 5, place() }, rotacion = pick{ 0, 2 },
          escalaX = pick{ 1, -1, 0.1, 1e9 }, celdas = tipo == "mapa" and cells or nil } })
    end
    add("cuadrado", { anchura = 4, altura = 4, relleno = "red", hud = true })
    assert.equal("#ff0000", game.pixel(1, 1))
  end
end)
