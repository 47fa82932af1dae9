local Window = require "tests.support.window"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local SQUARE = [[
g.InitCanvasStatic("Square", 200, 100)
g.fondo = "#0000ff"
local square = g.AgregarFigura(g.Figura{
  tipo = "cuadrado", transform = g.Transform{ x = 20, y = 20, anchura = 10, altura = 10, relleno = "#ff0000" },
})
function g.clickListener(_, x, y) print(("click %d %d"):format(math.floor(x), math.floor(y))) end
function g.keyListener(key, pressed)
  if not pressed then return end
  if key == "m" then square.transform.x = 150 end
  if key == "p" then g.pixelado = true end
  if key == "w" then g.InitCanvasStatic("Wider", 300, 100) end
end
]]

local MIXTURE = [[
g.InitCanvasStatic("Mixture", 400, 300)
local ball = g.Imagen("ball.png")
local kinds = { "circulo", "cuadrado", "imagen", "texto", "linea", "poligono" }
local blends, last = { "sumar", "multiplicar", "pantalla", "borrar" }, nil
for i = 1, 240 do
  local parent = i % 9 < 2 and last or nil
  last = g.AgregarFigura(g.Figura{ tipo = kinds[i % #kinds + 1], padre = parent, transform = g.Transform{
    x = math.random() * (parent and 9 or 400), y = math.random() * (parent and 9 or 300), recortar = i % 5 > 0,
    destello = i % 13 < 2 and "#ffff0090" or nil, redondeo = i % 5 * 3, escalaX = i % 17 < 3 and 1.7 or 1,
    anchura = 6 + i % 50, altura = 6 + i % 37, radio = 3 + i % 17,
    relleno = ("hsl(%d 70%% 50%%)"):format(i * 37), borde = i % 5 == 0 and "black" or nil,
    rotacion = i % 7 < 3 and i or 0, opacidad = i % 4 == 0 and 0.6 or 1, mezcla = blends[i % 19] or "normal",
    imagen = ball, texto = "Año " .. i, puntos = { 0, 0, 40, 7, 12, 15, 20, 44 },
  } })
end
g.ambiente = "#8090a0"
for i = 1, 12 do
  g.AgregarFigura(g.Figura{ tipo = kinds[i % #kinds + 1], transform = g.Transform{
    x = math.random() * 400, y = math.random() * 300, radio = 9, rotacion = i, puntos = { 0, 0, 40, 7, 12, 15 },
    imagen = ball,
  }, rigido = g.Rigido{ tipo = "estatico" } })
  g.AgregarFigura(g.Figura{ tipo = "luz", transform = g.Transform{
    x = math.random() * 400, y = math.random() * 300, radio = 15 * i, relleno = ("hsl(%d 70%% 30%%)"):format(i * 57),
    sombras = i % 2 == 0, escalaY = i % 3 == 0 and 0.6 or 1, rotacion = i,
  } })
end
]]

local PIECES = [[
g.InitCanvasStatic("Pieces", 400, 300)
local atlas, names = g.Atlas("slime.json"), { "idle", "jump", "panel", "bricks", "slime 5" }
local cells = g.Celdas{ imagen = atlas:Imagen("bricks"), anchura = 8, altura = 8 }
for i = 1, 200 do cells:Escribir(math.random(50), math.random(37), i % 2 + 1) end
g.AgregarFigura(g.Figura{ tipo = "mapa", transform = { celdas = cells } })
for i = 1, 150 do
  local image = i % 6 > 0 and atlas:Imagen(names[i % 6]) or g.Imagen{ src = "slime.png", region = { i % 40, 2, 20, 9 } }
  image.repetir = i % 4 == 0
  if i % 7 == 0 then image.bordes = 3 end
  g.AgregarFigura(g.Figura{ tipo = "imagen", transform = {
    x = math.random() * 380, y = math.random() * 280, anchura = math.random() * 60, altura = math.random() * 60,
    rotacion = i % 5 < 2 and i or 0, voltearX = i % 3 == 0, imagen = image, tinte = { 1, math.random(), 1 },
  } })
end
]]

local PAINTED = [[
g.InitCanvasStatic("Painted", 400, 300)
local lienzo = g.Lienzo(96, 96)
local images = { g.Imagen("ball.png"), lienzo }
local function calls(seed, side) return (require("random_calls").make(seed, side, images)) end
lienzo:Pintar(calls(1, 96))
g.drawListener = calls(2, 300)
for seed = 3, 14 do
  local draw = calls(seed, 150)
  g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = g.Transform{
    x = seed % 4 * 90, y = seed % 3 * 90, anchura = 120, altura = 110, relleno = "silver", rotacion = seed % 2 * seed,
    recortar = seed % 3 > 0,
  }, drawListener = function(_, pincel)
    if seed == 8 then pincel:Mundo(140, 95, 0.3) else draw(pincel) end
  end })
end
g.Animar()
]]

local function rgb_bytes(path)
  return shell.run { "convert", path, "-depth", "8", "rgb:-" }
end

-- The share of pixels in which some channel differs by more than `tolerance`.
local function share_differing(a, b, tolerance)
  assert.equal(#a, #b)
  local count = 0
  for i = 1, #a, 3 do
    local r1, g1, b1 = a:byte(i, i + 2)
    local r2, g2, b2 = b:byte(i, i + 2)
    if math.max(math.abs(r1 - r2), math.abs(g1 - g2), math.abs(b1 - b2)) > tolerance then count = count + 1 end
  end
  return count / (#a / 3)
end

for _, renderer in ipairs { "cpu", "gpu" } do
  describe("a window on the " .. renderer .. " renderer", function()
    local window

    before_each(function()
      window = sandbox(SQUARE):open { "--renderer", renderer }
      window:wait_for_pixel(25, 25, "#ff0000")
    end)

    it("letterboxes the canvas after a resize, and clicks land on it", function()
      window:resize(800, 600)
      window:wait_for_pixel(80, 180, "#ff0000")
      window:wait_for_pixel(400, 99, "#000000")
      assert.same({ "#0000ff", "#0000ff", "#0000ff", "#000000" },
        { window:pixel(79, 179), window:pixel(0, 100), window:pixel(799, 499), window:pixel(400, 500) })
      window:click(118, 182)
      assert.same({ "29", "20" }, { window:wait_for("click (%d+) (%d+)") })
    end)

    it("leaves nothing behind when a figure moves inside a letterbox", function()
      window:resize(800, 200)
      window:wait_for_pixel(250, 50, "#ff0000")
      window:move(5, 5)
      window:key("m")
      window:wait_for_pixel(510, 50, "#ff0000")
      window:wait_for_pixel(250, 50, "#0000ff")
    end)

    it("scales pixel art by a whole number", function()
      window:resize(500, 250)
      window:wait_for_pixel(499, 249, "#0000ff")
      window:key("p")
      window:wait_for_pixel(49, 100, "#000000")
      window:wait_for_pixel(50, 100, "#0000ff")
    end)

    it("follows a new canvas size and title", function()
      window:key("w")
      window:wait_until(function() return select(3, window:geometry()) == 300 end, "a wider window")
      window:wait_for_pixel(299, 50, "#0000ff")
      assert.equal("Wider", window:title())
    end)

    it("shows each change of a Lienzo, and of a drawing while the animation is stopped", function()
      window = sandbox([[
        g.InitCanvasStatic("Changing", 200, 100)
        local lienzo, colour = g.Lienzo(20, 20), "red"
        g.AgregarFigura(g.Figura{ tipo = "imagen", transform = g.Transform{ imagen = lienzo } })
        lienzo:PonerPixel(5, 5, 1, 0, 0)
        function g.keyListener(key)
          colour = key == "b" and "blue" or "lime"
          lienzo:Pintar(function(pincel) pincel:Limpiar(colour) end)
        end
        function g.drawListener(pincel)
          pincel.relleno = colour
          pincel:Rectangulo(50, 0, 20, 20)
        end]]):open { "--renderer", renderer }
      window:wait_for_pixel(5, 5, "#ff0000")
      window:move(5, 50)
      for key, colour in pairs { b = "#0000ff", l = "#00ff00" } do
        window:key(key)
        window:wait_for_pixel(5, 5, colour)
        window:wait_for_pixel(55, 5, colour)
      end
    end)

    it("repaints a still scene that was hidden", function()
      window:xdotool("windowunmap", "--sync", window.id, "windowmap", "--sync", window.id)
      window:wait_for_pixel(25, 25, "#ff0000")
    end)
  end)
end

describe("the renderers", function()
  local function screenshot(game, renderer, threads)
    -- Mesa leaks as it is unloaded. gpu_renderer_test keeps it loaded, and checks our own code for leaks.
    local leak_options = renderer ~= "cpu" and "detect_leaks=0" or nil
    local result = game:run({ "--renderer", renderer, "--seed", "1", "--frames", "1", "--screenshot", "shot.png" },
      { env = { DISPLAY = Window.display(), ENGINEJS_THREADS = threads, LSAN_OPTIONS = leak_options } })
    assert.equal(0, result.status, result.stderr)
    return rgb_bytes(game:path("shot.png"))
  end

  it("agree on atlases, regions, slices, repeats and grids", function()
    local game = sandbox(PIECES):copy("assets/slime.json"):copy("assets/slime.png")
    local cpu = screenshot(game, "cpu", "2")
    assert.is_true(share_differing(cpu, ("\255"):rep(#cpu), 4) > 0.3)
    assert.is_true(share_differing(cpu, screenshot(game, "gpu"), 4) <= 0.001)
  end)

  it("agree on what a Pincel draws", function()
    local game = sandbox(PAINTED):copy("assets/ball.png"):copy("tests/support/random_calls.lua")
    local cpu = screenshot(game, "cpu", "2")
    assert.is_true(share_differing(cpu, ("\255"):rep(#cpu), 4) > 0.3)
    assert.is_true(share_differing(cpu, screenshot(game, "gpu"), 4) <= 0.001)
  end)

  it("agree on every kind of figure, and the CPU's pixels do not depend on its threads", function()
    local game = sandbox(MIXTURE):copy("assets/ball.png")
    local cpu = screenshot(game, "cpu", "1")
    assert.is_true(share_differing(cpu, ("\255"):rep(#cpu), 4) > 0.3)
    assert.is_true(cpu == screenshot(game, "cpu", "5"))
    assert.is_true(share_differing(cpu, screenshot(game, "gpu"), 4) <= 0.001)
  end)

  it("default to the CPU where OpenGL is software", function()
    local game = sandbox(MIXTURE):copy("assets/ball.png")
    assert.is_true(screenshot(game, "auto") == screenshot(game, "cpu"))
  end)

  it("never run unseen", function()
    local result = sandbox(SQUARE):run { "--frames", "1" }
    assert.equal(1, result.status)
    assert.matches("--headless", result.stderr, 1, true)
  end)
end)
