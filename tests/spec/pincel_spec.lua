local canvas = require "tests.support.canvas"
local game = require "enginejs.test"
local random_calls = require "tests.support.random_calls"
local shell = require "tests.support.shell"
local testing_canvas = require "enginejs.game.native.testing_canvas"
local add = canvas.add

local SIDE = 96

local function picture()
  local path = os.tmpname()
  testing_canvas.write(path)
  local bytes = shell.read(path)
  os.remove(path)
  return bytes
end

local function square(pincel, relleno, x, y, side)
  pincel.relleno = relleno
  pincel:Rectangulo(x or 0, y or 0, side or 8, side or 8)
end

before_each(function()
  g.InitCanvasStatic(nil, SIDE, SIDE)
  g.Animar()
end)

describe("seeded random calls have the pixels of the like figures", function()
  local function each_seed(first, compare)
    local images = { g.Imagen("assets/ball.png"), g.Lienzo(9, 7),
      g.Imagen{ src = "assets/player.png", region = { 8, 8, 40, 30 }, bordes = 6 },
      g.Imagen("assets/walk.png", g.Sprite{ anchura = 48, altura = 48, cols = 6, velocidad = 0 }) }
    images[2]:Pintar(function(pincel) pincel:Circulo(4, 4, 4) end)
    local blank = picture()
    for seed = first, first + 39 do
      g.figuras, g.drawListener, g.pixelado = {}, nil, seed % 3 == 0
      local drawn, expected = compare(random_calls.make(seed, SIDE, images))
      assert.is_true(drawn == expected, "seed " .. seed)
      assert.is_true(drawn ~= blank, "seed " .. seed)
    end
  end

  it("in g's listener, under a camera", function()
    each_seed(1, function(draw, add_figures)
      g.camara.x, g.camara.y, g.camara.zoom = math.random() * 9, math.random() * 9, 0.6 + math.random()
      g.drawListener = draw
      game.step()
      local drawn = picture()
      g.drawListener = nil
      add_figures()
      return drawn, picture()
    end)
  end)

  it("in a figure's, as its children", function()
    each_seed(101, function(draw, add_figures)
      g.camara.x = 7
      local owner = add("cuadrado", { x = 8, y = 5, anchura = 80, altura = 70, relleno = "silver",
        rotacion = math.random(0, 1) * math.random(), escalaX = math.random(0, 1) * 2.25 - 1, opacidad = 0.5,
        hud = math.random(2) == 1, recortar = math.random(2) == 1 })
      function owner.drawListener(_, pincel) draw(pincel) end
      game.step()
      local drawn = picture()
      owner.drawListener = nil
      add_figures(owner)
      return drawn, picture()
    end)
  end)

  it("on a Lienzo, as do :Figura and :Mundo", function()
    local function shown(paint)
      local lienzo = g.Lienzo(SIDE, SIDE)
      lienzo:Pintar(function(pincel)
        pincel:Limpiar("white")
        paint(pincel)
      end)
      local cover = add("imagen", { imagen = lienzo, hud = true })
      return picture(), g.QuitarFigura(cover)
    end
    each_seed(201, function(draw, add_figures)
      local group = add("grupo", {})
      add_figures(group)
      local expected = picture()
      assert.is_true(shown(function(pincel) pincel:Mundo(0, 0) end) == expected)
      assert.is_true(shown(function(pincel) pincel:Figura(group) end) == expected)
      return shown(draw), expected
    end)
  end)
end)

describe("a draw listener", function()
  it("runs last in each step, in each paused turn, and in a stopped turn that has input", function()
    local log = {}
    local function note(letter) return function() log[#log + 1] = letter end end
    g.updateListener, g.pauseListener, g.drawListener, g.keyListener = note "u", note "p", note "g", note "k"
    add("grupo", {}).drawListener = note "f"
    game.step(2)
    picture()
    g.pausa = true
    game.step()
    g.pausa = false
    g.DetenerAnimacion()
    game.step(3)
    game.hold("a")
    game.step(3)
    assert.equal("ufgufgpfgkg", table.concat(log))
  end)

  it("draws once in a game that has not started its animation", function()
    g.DetenerAnimacion()
    local calls = 0
    function g.drawListener(pincel) calls = calls + 1 square(pincel, "red") end
    game.step(3)
    assert.same({ 1, "#ff0000" }, { calls, game.pixel(1, 1) })
  end)

  it("of g draws over the world and under the HUD; a figure's at its place in the order", function()
    add("cuadrado", { anchura = 2, altura = 8, relleno = "red", hud = true, plano = -32768 })
    add("cuadrado", { anchura = 6, altura = 8, relleno = "blue", plano = 32767 })
    add("cuadrado", { anchura = 8, altura = 8, relleno = "yellow", plano = 2 })
    local owner = add("cuadrado", { anchura = 12, altura = 8, plano = 1 })
    function owner.drawListener(_, pincel) square(pincel, "aqua", 0, 0, 10) end
    function g.drawListener(pincel) square(pincel, "lime", 0, 0, 4) end
    game.step()
    local seen = {}
    for x = 1, 11, 2 do seen[#seen + 1] = game.pixel(x, 1) end
    assert.same({ "#ff0000", "#00ff00", "#0000ff", "#ffff00", "#00ffff", "#000000" }, seen)
  end)

  it("gets a Pincel with the default style, and replaces its last drawing", function()
    function g.drawListener(pincel)
      assert.same({ "#000000", 1, 1 }, { pincel.relleno, pincel.opacidad, pincel.grosor })
      square(pincel, "red", g.contador * 10)
      pincel.opacidad, pincel.grosor = 0, 5
    end
    game.step(2)
    assert.same({ 20, 0, 28, 8 }, canvas.ink())
  end)

  it("goes with a copy, and with the figure's visibility and removal", function()
    local first = add("grupo", {})
    function first.drawListener(_, pincel) square(pincel, "red") end
    local second = g.AgregarFigura(g.Copy(first))
    second.transform.x = 20
    game.step()
    assert.same({ 0, 0, 28, 8 }, canvas.ink())
    first.transform.visible = false
    assert.same({ 20, 0, 28, 8 }, canvas.ink())
    g.QuitarFigura(second)
    assert.is_nil(canvas.ink())
  end)

  it("is put back by DetenerAnimacion, which clears what was drawn", function()
    g.DetenerAnimacion()
    local figure = add("grupo", {})
    function figure.drawListener(_, pincel) square(pincel, "red") end
    function g.drawListener(pincel) square(pincel, "red", 10) end
    g.Animar()
    game.step()
    figure.drawListener = nil
    g.DetenerAnimacion()
    assert.is_nil(canvas.ink())
    g.Animar()
    game.step()
    assert.same({ 0, 0, 18, 8 }, canvas.ink())
  end)

  it("may add, remove and reorder figures", function()
    local calls, first, second = 0, add("grupo", {}), add("grupo", {})
    function second.drawListener() error "it has been removed" end
    function first.drawListener(figure)
      calls = calls + 1
      g.figuras = { g.Copy(figure), figure }
    end
    game.step()
    assert.equal(1, calls)
  end)

  it("plays the sprite of an image once a step, but not while paused", function()
    local image = g.Imagen("assets/walk.png", g.Sprite{ anchura = 48, altura = 48, cols = 6, velocidad = 1 / 60 })
    local figure = g.Figura{ tipo = "imagen", transform = g.Transform{ imagen = image } }
    function g.drawListener(pincel) pincel:Imagen(image, 0, 0) pincel:Imagen(image, 9, 0) end
    game.step(2)
    function g.drawListener(pincel) pincel:Figura(figure) end
    game.step(2)
    g.pausa = true
    game.step(1)
    assert.equal(4, image.sprite.frame.valor)
  end)
end)

describe("a Pincel", function()
  it("draws a figure and a Lienzo as they were at each call", function()
    local lienzo = g.Lienzo(1, 1)
    local stamp = g.Figura{ tipo = "cuadrado", transform = g.Transform{ anchura = 1, altura = 1, y = 1 } }
    function g.drawListener(pincel)
      for x = 0, 1 do
        lienzo:PonerPixel(0, 0, x, 0, 1)
        pincel:Imagen(lienzo, x, 0)
        stamp.transform.x, stamp.transform.relleno = x, x == 0 and "red" or "lime"
        pincel:Figura(stamp)
      end
    end
    game.step()
    assert.same({ "#0000ff", "#ff00ff", "#ff0000", "#00ff00" }, canvas.pixels(0, 0, 2, 2))
  end)

  it("turns and mirrors a figure's particles with its listener's figure", function()
    local emisor = g.Emisor{ tasa = 600, velocidad = 0, tamano = 4, forma = "cuadrado" }
    local spark = g.Figura{ tipo = "particulas", transform = { x = 20, y = 10, emisor = emisor } }
    local owner = add("grupo", { x = 50, y = 50, rotacion = math.pi / 2 })
    function owner.drawListener(_, pincel) pincel:Figura(spark) end
    game.step(2)
    assert.same({ 38, 68, 42, 72 }, canvas.ink())
    owner.transform.rotacion, owner.transform.escalaX = 0, -1
    assert.same({ 28, 58, 32, 62 }, canvas.ink())
  end)

  it("clears the canvas, and drops its earlier calls", function()
    add("cuadrado", { anchura = 50, altura = 50 })
    function g.drawListener(pincel)
      square(pincel, "red")
      pincel:Limpiar("blue")
      square(pincel, "lime", 8)
    end
    game.step()
    assert.same({ "#0000ff", "#00ff00" }, canvas.pixels(7, 0, 2, 1))
  end)

  it("shows the world as the camera would, without the HUD", function()
    add("circulo", { x = 130, y = 60, radio = 9, paralajeX = 0.8 })
    add("grupo", { x = 120, y = 40 }).drawListener = function(_, pincel) square(pincel, "red") end
    g.camara.x, g.camara.y, g.camara.zoom = 80, 10, 1.5
    game.step()
    local expected = picture()
    g.camara.x, g.camara.y, g.camara.zoom = 500, 0, 2
    add("cuadrado", { x = 9, y = 9, anchura = 9, altura = 9, hud = true, relleno = "white", plano = -1 })
    local hidden = add("cuadrado", { x = 100, y = 30, anchura = 60, altura = 60, hud = true })
    function g.drawListener(pincel) pincel:Mundo(80, 10, 1.5) end
    game.step()
    assert.is_true(hidden.enEscena and picture() == expected)
  end)

  it("ends a recursion through :Figura and :Mundo", function()
    local figure, calls = add("cuadrado", { anchura = 4, altura = 4, x = 10 }), 0
    function figure.drawListener(self, pincel)
      calls = calls + 1
      pincel:Figura(self)
    end
    game.step(3)
    assert.same({ 3, { 10, 0, 24, 4 } }, { calls, canvas.ink() })
    function figure.drawListener(_, pincel) pincel:Mundo(0, 0) end
    game.step(3)
    assert.equal("#ffffff", game.pixel(31, 1))
    function figure.drawListener(self, pincel) pincel:Figura(g.Copy(self)) end
    assert.error_matches(game.step, "nest more than 16 deep")
  end)

  it("is spent once its function has returned or failed", function()
    local kept
    function g.drawListener(pincel) kept = pincel end
    game.step()
    assert.error_matches(function() kept:Circulo(0, 0, 1) end, "draws only until the function")
    function g.drawListener(pincel) kept = pincel error "oops" end
    for _ = 1, 20 do assert.error_matches(game.step, "oops") end
    assert.error_matches(function() kept:Limpiar() end, "draws only until the function")
  end)

  it("does not draw from inside a Pintar, and goes on after it", function()
    function g.drawListener(pincel)
      assert.error_matches(function() g.Lienzo(1, 1):Pintar(function() square(pincel, "red", 20) end) end,
        "cannot draw inside another's function")
      pincel:Rectangulo(0, 0, 8, 8, nil)
    end
    game.step()
    assert.same({ 0, 0, 8, 8 }, canvas.ink())
  end)

  it("draws a rectangle of negative size back from its corner", function()
    function g.drawListener(pincel) pincel:Rectangulo(20, 30, -10, -5) end
    game.step()
    assert.same({ 10, 25, 20, 30 }, canvas.ink())
  end)

  it("keeps the width and the outline of text from images", function()
    local dot = g.Lienzo(1, 1)
    dot:PonerPixel(0, 0, 0, 0, 1)
    for altura, ink in pairs{ [0] = { 10, 10, 11, 11 }, [5] = { 10, 10, 50, 15 } } do
      function g.drawListener(pincel)
        pincel.anchura, pincel.altura, pincel.borde, pincel.grosor = 40, altura, "red", 4
        pincel:Imagen(dot, 10, 10)
      end
      game.step()
      assert.same(ink, canvas.ink())
    end
  end)

  it("puts every field back after :Con, also when that fails", function()
    function g.drawListener(pincel)
      local function fields() return { pincel.relleno, pincel.borde, pincel.grosor, pincel.opacidad, pincel.mezcla } end
      pincel:Con({ grosor = 9 }, fields)
      pincel.relleno, pincel.tinte = "Blue", "Gold"
      pincel:Con({ relleno = "Red", borde = "transparent" }, function(given, x)
        assert.equal(pincel, given)
        pincel.grosor, pincel.tinte = 3, "tan"
        pincel:Con({ relleno = "lime" }, pincel.Rectangulo, 0, 0, 1, 1)
        pincel:Rectangulo(x, 0, 1, 1)
        assert.same({ "Red", "transparent", 3, 1, "normal" }, fields())
        collectgarbage()
      end, 1)
      assert.error_matches(function() pincel:Con({ opacidad = 0, mezcla = "sumar" }, function() error "oops" end) end,
        "oops")
      assert.error(function() pincel:Con({ borde = "red", grosor = "wide" }, fields) end)
      assert.same({ { "Blue", nil, 1, 1, "normal" }, "Gold" }, { fields(), pincel.tinte })
      pincel:Rectangulo(2, 0, 1, 1)
    end
    game.step(2)
    assert.same({ "#00ff00", "#ff0000", "#0000ff" }, canvas.pixels(0, 0, 3, 1))
  end)

  it("names what is wrong with a call", function()
    local wrong = {
      ["Pincel:Circulo: radio must be a finite number, got NaN"] = function(p) p:Circulo(0, 0, 0 / 0) end,
      ["Pincel:Rectangulo: x must be between"] = function(p) p:Rectangulo(1e300, 0, 1, 1) end,
      ["Pincel:Linea: y2 must be a number, got nil"] = function(p) p:Linea(1, 2, 3) end,
      ["Pincel:Linea: the last point has no y"] = function(p) p:Linea(1, 2, 3, 4, 5) end,
      ["Pincel:Poligono: puntos must be x, y pairs"] = function(p) p:Poligono { 1, 2, 3 } end,
      ["Pincel:Imagen: imagen must be an Imagen"] = function(p) p:Imagen("a.png", 0, 0) end,
      ["Pincel:Texto is called with ':'"] = function(p) p.Texto("a", 0, 0) end,
      ["Pincel:Mundo: zoom must be above 0"] = function(p) p:Mundo(0, 0, 0) end,
      ["Pincel:Rectangulo: argument 5 must be left out (the Pincel's redondeo"] = function(p)
        p:Rectangulo(0, 0, 9, 9, 3)
      end,
      ["Pincel:Circulo: argument 4 must be left out"] = function(p) p:Circulo(0, 0, 9, 3) end,
      ["Pincel:Texto: argument 5 must be left out"] = function(p) p:Texto("a", 0, 0, nil, 2) end,
      ["Pincel:Imagen: argument 7 must be left out"] = function(p) p:Imagen(g.Lienzo(1, 1), 0, 0, 0, 1, 1, 8, 8) end,
      ["Pincel:Poligono: argument 2 must be left out (all the points"] = function(p) p:Poligono(0, 0, 1, 1, 0, 1) end,
      ["Pincel:Figura: argument 2 must be left out"] = function(p) p:Figura(add("grupo", {}), 1, 1) end,
      ["Pincel:Mundo: argument 4 must be left out, got 1"] = function(p) p:Mundo(0, 0, 1, 1) end,
      ["Pincel:Limpiar: argument 2 must be left out (a colour"] = function(p) p:Limpiar(1, 0, 0) end,
      ["Pincel:Con: dibujar must be a function, got nil"] = function(p) p:Con {} end,
      ["Pincel has no field 'bord'; did you mean 'borde'?"] = function(p) p:Con({ bord = "red" }, print) end,
      ["Pincel:Figura: a luz lights only the world"] = function(p) p:Figura(add("luz", {})) end,
      ["Pincel has no field 'color'; did you mean 'relleno'?"] = function(p) p.color = "red" end,
      ["Pincel has no field 'plano'"] = function(p) p.plano = 1 end,
    }
    for message, call in pairs(wrong) do
      assert.error_matches(function() g.Lienzo(1, 1):Pintar(call) end, message, 1, true)
    end
  end)

  it("reads back each spelling of a colour, and refuses what only looks like one", function()
    g.Lienzo(1, 1):Pintar(function(pincel)
      for _, colour in ipairs { "#09afc3", "#09AFC3", "#123456", "red", "#fedcba", "#f00", "#000000", "#789abc" } do
        pincel.relleno = colour
        assert.equal(colour, pincel.relleno)
      end
      for _, wrong in ipairs { "#12345g", "#/23456", "#:23456", "#`23456", "1234567" } do
        assert.error_matches(function() pincel.relleno = wrong end, "must be a CSS colour")
      end
    end)
  end)

  it("keeps long lines and texts, and a style and an image through a Limpiar", function()
    local points, dot = {}, g.Lienzo(1, 1)
    for i = 1, 600 do points[i] = i % 2 == 1 and i / 10 or 20 end
    dot:PonerPixel(0, 0, 0, 0, 1)
    function g.drawListener(pincel)
      pincel.grosor = 4
      pincel:Imagen(dot, 0, 0)
      pincel:Limpiar()
      pincel:Linea(table.unpack(points))
      pincel:Texto(("\n"):rep(3) .. (" "):rep(2000), 0, 0)
      pincel:Imagen(dot, 70, 30)
    end
    game.step(2)
    collectgarbage()
    assert.same({ 0, 18, 71, 31 }, canvas.ink())
  end)

  it("covers the canvas with the largest shapes", function()
    function g.drawListener(pincel)
      pincel:Circulo(0, 0, 1e15)
      pincel:Mundo(1e15, -1e15, 1e15)
      square(pincel, "red", -1e14, -1e14, 1e15)
    end
    game.step()
    assert.equal("#ff0000", game.pixel(50, 50))
  end)
end)

describe("draw listeners that change the game at random", function()
  it("raise only the documented errors, and leave the next drawing right", function()
    local lienzo, kept, budget, listen = g.Lienzo(20, 20), nil, 0, nil
    local function any() return g.figuras[math.random(#g.figuras + 1)] or add("circulo", { radio = 9 }) end
    local acts = {
      g.DetenerAnimacion, g.Animar,
      function() collectgarbage "step" end,
      function() g.QuitarFigura(any()) end,
      function() g.AgregarFigura(g.Copy(any())) end,
      function() any().drawListener = function(_, pincel) listen(pincel) end end,
      function() any().drawListener = nil end,
      function() g.drawListener = listen end,
      function() add("imagen", { imagen = g.Imagen(lienzo), recortar = true }, any()) end,
      function() lienzo:Pintar(listen) end,
      function() kept:Texto("late", 0, 0) end,
      function(pincel) kept = pincel end,
      function(pincel) pincel:Figura(any()) end,
      function(pincel) pincel:Mundo(1, 2, 0.5) end,
      function(pincel) pincel:Limpiar() end,
      function(pincel) pincel:Con({ borde = "Red", relleno = "Tan" }, listen) end,
      function(pincel) pincel.tamano = math.random(30) pincel:Texto("a", 0, 0) end,
      function(pincel) pincel:Imagen(lienzo, 1, 1, 1, 0.3) end,
      function(pincel) setmetatable({}, { __gc = function() pcall(pincel.Limpiar, pincel) end }) end,
    }
    function listen(pincel)
      kept = kept or pincel
      for _ = 1, 4 do
        budget = budget - 1
        if budget > 0 then acts[math.random(#acts)](pincel) end
      end
    end
    for round = 1, 400 do
      budget, g.drawListener = 60, listen
      if #g.figuras > 30 then g.figuras = {} end
      local succeeded, message = pcall(game.step)
      assert.is_truthy(succeeded or message:find "draws only until" or message:find "inside another's"
        or message:find "16 deep", message)
      if round % 8 == 0 then game.pixel(0, 0) end
    end
    g.figuras, g.drawListener = {}, function(pincel) square(pincel, "red") end
    game.step()
    assert.same({ 0, 0, 8, 8 }, canvas.ink())
  end)
end)
