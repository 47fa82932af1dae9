local canvas = require "tests.support.canvas"
local game = require "enginejs.test"
local reloading = require "tests.support.reloading"
local rewinding = require "tests.support.rewinding"
local sandbox = require "tests.support.sandbox"
local add = canvas.add

local function bytes_at(image, x, y)
  local channels = { image:Pixel(x, y) }
  for i = 1, 4 do channels[i] = math.floor(channels[i] * 255 + 0.5) end
  return channels
end

local function fill(lienzo, colour)
  lienzo:Pintar(function(pincel) pincel:Limpiar(colour) end)
  return lienzo
end

local RED, BLUE, CLEAR = { 255, 0, 0, 255 }, { 0, 0, 255, 255 }, { 0, 0, 0, 0 }

describe("a Lienzo", function()
  before_each(function() g.InitCanvasStatic(nil, 16, 16) end)

  it("starts transparent, and is painted over what it holds", function()
    local lienzo = g.Lienzo(200, 3)
    assert.same({ 200, 3, CLEAR }, { lienzo.anchura, lienzo.altura, bytes_at(lienzo, 199, 2) })
    assert.is_nil(lienzo.src)
    fill(lienzo, "red"):Pintar(function(pincel)
      pincel.relleno, pincel.opacidad = "blue", 0.2
      pincel:Rectangulo(0, 0, 1, 1)
    end)
    assert.same({ { 204, 0, 51, 255 }, RED }, { bytes_at(lienzo, 0.9, 0), bytes_at(lienzo, 199, 2) })
    assert.same(CLEAR, bytes_at(fill(lienzo), 199, 2))
  end)

  it("takes and gives pixels that are not premultiplied, at any width", function()
    for width = 1, 9 do
      local lienzo = g.Lienzo(width, 1)
      lienzo:PonerPixeles(("\1\2\3\255"):rep(width - 1) .. "\255\0\85\51")
      assert.same({ 255, 0, 85, 51 }, bytes_at(lienzo, width - 1, 0))
      if width > 1 then assert.same({ 1, 2, 3, 255 }, bytes_at(lienzo, width - 2, 0)) end
      lienzo:PonerPixel(0, 0, 1.001, -0.001, 1 / 3, 0.2)
      assert.same({ 255, 0, 85, 51 }, bytes_at(lienzo, 0, 0))
    end
  end)

  it("shows each write at once, also through an Imagen that shares it", function()
    local first, second = g.Lienzo(1, 1), fill(g.Lienzo(1, 1), "blue")
    add("imagen", { imagen = g.Imagen(first) })
    add("imagen", { x = 1, imagen = second })
    assert.same({ "#ffffff", "#0000ff" }, canvas.pixels(0, 0, 2, 1))
    first:PonerPixel(0, 0, 0, 0, 0, 0.2)
    assert.same({ "#cccccc", "#0000ff" }, canvas.pixels(0, 0, 2, 1))
  end)

  it("reads the same from a file as from its painted copy", function()
    local ball, lienzo = g.Imagen("assets/ball.png"), g.Lienzo(32, 32)
    lienzo:Pintar(function(pincel) pincel:Imagen(ball, 0, 0) end)
    assert.same({ 0, 255 }, { bytes_at(ball, 0, 0)[4], bytes_at(ball, 16, 16)[4] })
    for x = 0, 31 do assert.same({ ball:Pixel(x, 9) }, { lienzo:Pixel(x, 9) }) end
  end)

  it("is painted on itself as it was before, directly or through the world", function()
    local lienzo = g.Lienzo(200, 1)
    add("imagen", { imagen = lienzo })
    lienzo:PonerPixel(63, 0, 1, 0, 0)
    lienzo:Pintar(function(pincel) pincel:Imagen(lienzo, 1, 0) end)
    assert.same({ RED, RED, CLEAR }, { bytes_at(lienzo, 63, 0), bytes_at(lienzo, 64, 0), bytes_at(lienzo, 65, 0) })
    lienzo:Pintar(function(pincel) pincel:Limpiar() pincel:Mundo(-1, 0) end)
    assert.same({ CLEAR, RED, CLEAR }, { bytes_at(lienzo, 63, 0), bytes_at(lienzo, 65, 0), bytes_at(lienzo, 66, 0) })
  end)

  it("is erased, and takes the world's lighting", function()
    local lienzo = fill(g.Lienzo(2, 1), "red")
    lienzo:Pintar(function(pincel) pincel.mezcla = "borrar" pincel:Rectangulo(0, 0, 1, 1) end)
    assert.same({ CLEAR, RED }, { bytes_at(lienzo, 0, 0), bytes_at(lienzo, 1, 0) })
    add("cuadrado", { anchura = 1, altura = 1, relleno = "white" })
    g.ambiente = "blue"
    lienzo:Pintar(function(pincel) pincel:Limpiar() pincel:Mundo(0, 0) end)
    assert.same({ BLUE, CLEAR }, { bytes_at(lienzo, 0, 0), bytes_at(lienzo, 1, 0) })
  end)

  it("gives its pixels to a region", function()
    local lienzo = g.Lienzo(2, 1)
    add("imagen", { imagen = g.Imagen{ src = lienzo, region = { 1, 0, 1, 1 } } })
    lienzo:PonerPixeles("\255\0\0\255\0\0\255\255")
    assert.same({ "#0000ff", "#ffffff" }, canvas.pixels(0, 0, 2, 1))
  end)

  it("is left alone by a function that fails", function()
    local lienzo = fill(g.Lienzo(1, 1), "red")
    assert.error_matches(function() lienzo:Pintar(function(p) p:Limpiar() error "oops" end) end, "oops")
    local function endless() lienzo:Pintar(endless) end
    assert.error_matches(endless, "nest more than 16 deep")
    assert.same(RED, bytes_at(lienzo, 0, 0))
  end)

  it("has pixels of its own in a copy, and is restored by DetenerAnimacion", function()
    local figure = add("imagen", { imagen = fill(g.Lienzo(1, 1), "red") })
    local copy = g.Copy(figure).transform.imagen
    g.Animar()
    fill(figure.transform.imagen, "blue")
    assert.same({ RED, "#0000ff" }, { bytes_at(copy, 0, 0), game.pixel(0, 0) })
    fill(copy, "blue")
    g.DetenerAnimacion()
    assert.same({ BLUE, "#ff0000" }, { bytes_at(copy, 0, 0), game.pixel(0, 0) })
  end)

  it("names what is wrong with a call", function()
    local lienzo = g.Lienzo(4, 2)
    local wrong = {
      ["g.Lienzo: anchura must be between 1 and 8192, got 8193"] = function() g.Lienzo(8193, 1) end,
      ["g.Lienzo: altura must be between 1 and 8192, got 0"] = function() g.Lienzo(1, 0) end,
      ["Imagen:Pixel: y must be from 0 to 1, got 2"] = function() lienzo:Pixel(0, 2) end,
      ["Imagen:PonerPixel: x must be from 0 to 3, got -0.5"] = function() lienzo:PonerPixel(-0.5, 0, 0, 0, 0) end,
      ["Imagen:PonerPixel: r must be from 0 to 1, got 255"] = function() lienzo:PonerPixel(0, 0, 255, 128, 0) end,
      ["Imagen:PonerPixel: a must be from 0 to 1, got -1"] = function() lienzo:PonerPixel(0, 0, 0, 0, 0, -1) end,
      ["Imagen:PonerPixel: g must be a finite number"] = function() lienzo:PonerPixel(0, 0, 0, 0 / 0, 0) end,
      ["bytes must be 32 long, 4 for each of 4 x 2 pixels, got 3"] = function() lienzo:PonerPixeles("abc") end,
      ["this Imagen is a file"] = function() g.Imagen("assets/ball.png"):Pintar(print) end,
    }
    for message, call in pairs(wrong) do assert.error_matches(call, message, 1, true) end
  end)
end)

describe("a reload", function()
  local SOURCE = [[
    lienzo = g.Lienzo(4, 4)
    lienzo:Pintar(function(p) p.relleno = "red" p:Rectangulo(0, 0, 9, 9) end)
    figure = add("imagen", { imagen = lienzo })
    SPEED = 1
    function play() lienzo:PonerPixel(0, 0, 0, 1, 0) end]]
  local PIXELS = "table.concat({ lienzo:Pixel(0, 0) }, ' '), lienzo:Pixel(1, 0)"

  it("repaints what the edit changes, but not what play has painted", function()
    local running = reloading(SOURCE)
    assert.same({}, running:edit("SPEED = 1", "SPEED = 2"))
    assert.equal("0.0 1.0 0.0 1.0 1.0 0.0 0.0 1.0", running:ask(PIXELS))
    assert.same({}, running:edit('"red"', '"blue"'))
    assert.equal("0.0 1.0 0.0 1.0 0.0 0.0 1.0 1.0", running:ask(PIXELS))
    assert.same({}, running:edit('"blue"', '"white"'))
    assert.equal("0.0 1.0 0.0 1.0 1.0 1.0 1.0 1.0", running:ask(PIXELS))
    running:ask("g.DetenerAnimacion()")
    assert.equal("1.0 1.0 1.0 1.0 1.0 1.0 1.0 1.0", running:ask(PIXELS))
  end)

  it("follows a new size, and a change between a file and a Lienzo", function()
    local running = reloading { ["main.lua"] = 'figure = add("imagen", { imagen = g.Lienzo(4, 4) })' }
    running.box:copy("assets/ball.png")
    local source = "g.Lienzo(4, 4)"
    for _, case in ipairs { { "g.Lienzo(5, 4)", "5" }, { 'g.Imagen("ball.png")', "32" }, { "g.Lienzo(6, 4)", "6" } } do
      assert.same({}, running:edit(source, case[1]))
      assert.equal(case[2], running:ask("figure.transform.imagen.anchura"))
      source = case[1]
    end
  end)

  it("adds, changes and removes draw listeners", function()
    local running = reloading('figure = add("grupo", {})\nseen = {}\n--here')
    local look = "(function() local l = g.Lienzo(2, 1) l:Pintar(function(p) p:Mundo(0, 0) end) "
      .. "return select(4, l:Pixel(0, 0)), select(4, l:Pixel(1, 0)) end)()"
    local listeners = "function figure.drawListener(_, p) p:Rectangulo(0, 0, 1, 1) end\n"
      .. "function g.drawListener(p) p:Rectangulo(1, 0, 1, 1) end"
    assert.same({}, running:edit("--here", listeners))
    assert.equal("1.0 1.0", running:ask(look))
    assert.same({}, running:edit("Rectangulo(0, 0", "Rectangulo(0, 5"))
    assert.equal("0.0 1.0", running:ask(look))
    assert.same({}, running:save("main.lua", 'figure = add("grupo", {})\nseen = {}\n'))
    assert.equal("0.0 0.0", running:ask(look))
  end)
end)

describe("a game that paints in every step", function()
  local SOURCE = [[
    lienzo, total = g.Lienzo(256, 256), 0
    function g.drawListener(pincel)
      lienzo:Pintar(function(p)
        p.opacidad = 0.3
        p:Circulo(g.contador % 256, 9, RADIUS or 7)
        p:Imagen(lienzo, 1, 0, 0.01)
      end)
      total = total + select(4, lienzo:Pixel(20, 9))
      pincel:Imagen(lienzo, 0, 0)
      pincel:Texto(g.contador, 0, 0)
      pincel:Imagen(g.Lienzo(256, 256), 0, 0)
    end
    g.Animar()]]

  it("has its pixels wound back, and does not grow", function()
    local run = rewinding(sandbox(SOURCE).folder, nil, { SPACING = 0, STEP_SHARE = 0, TIME_SHARE = math.huge })
    local function state() return run:prompt "total, lienzo:Pixel(40, 9)" .. run:hash() end
    run:steps(30)
    local early = state()
    run:steps(30)
    local late = state()
    assert.not_equal(early, late)
    run:seek(30)
    assert.equal(early, state())
    run:seek(60)
    assert.equal(late, state())
    for _ = 1, 400 do run.session:turn() end
    assert.is_true(run.session.game:heap_size() < 60 << 20) -- 400 of each Lienzo would be 200 MiB.
  end)

  it("is wound back and checked where only a grid shows it", function()
    local box = sandbox [[
      cells = g.Celdas{ imagen = g.Lienzo(8, 8), anchura = 8, altura = 8 }
      g.AgregarFigura(g.Figura{ tipo = "mapa", transform = { celdas = cells } })
      function g.updateListener() cells.lienzo:PonerPixel(0, 0, g.contador / 255, 0, 0) end
      g.Animar()]]
    assert.equal(0, box:run { "--headless", "--frames", "70", "--record", "run.replay" }.status)
    assert.equal(0, box:run { "--headless", "--replay", "run.replay" }.status)
    local run = rewinding(box.folder, nil, { SPACING = 0, STEP_SHARE = 0, TIME_SHARE = math.huge })
    run:steps(30)
    local early = run:prompt "cells.lienzo:Pixel(0, 0)"
    run:steps(30)
    assert.not_equal(early, run:prompt "cells.lienzo:Pixel(0, 0)")
    run:seek(30)
    assert.equal(early, run:prompt "cells.lienzo:Pixel(0, 0)")
    box:write("main.lua", (box:read("main.lua"):gsub("255", "128")))
    assert.equal(1, box:run { "--headless", "--replay", "run.replay" }.status)
  end)

  it("replays, and is caught painting something else", function()
    local box = sandbox((SOURCE:gsub("total = total %+[^\n]*", "")))
    assert.equal(0, box:run { "--headless", "--frames", "70", "--record", "run.replay" }.status)
    assert.equal(0, box:run { "--headless", "--replay", "run.replay" }.status)
    box:write("main.lua", (box:read("main.lua"):gsub("or 7", "or 8")))
    assert.equal(1, box:run { "--headless", "--replay", "run.replay" }.status)
  end)
end)
