local canvas = require "tests.support.canvas"
local game = require "enginejs.test"

local function square(transform, padre)
  transform.anchura, transform.altura = 8, 8
  return canvas.add("cuadrado", transform, padre)
end

describe("the camera", function()
  local camera
  before_each(function()
    g.InitCanvasStatic(nil, 64, 48)
    camera = g.camara
  end)

  it("scrolls, and zooms about the canvas centre", function()
    square{ x = 1032, y = 24 }
    camera.x = 1000
    assert.same({ 32, 24, 40, 32 }, canvas.ink())
    camera.zoom = 2
    assert.same({ 32, 24, 48, 40 }, canvas.ink())
    assert.same({ 48, 40 }, { camera:ALienzo(1040, 32) })
    assert.same({ 1040, 32 }, { camera:AMundo(48, 40) })
  end)

  it("moves a figure by its parallax, and the HUD not at all", function()
    local far = square{ x = 30, y = 30, paralajeX = 0.5, paralajeY = 0 }
    camera.x, camera.y = 20, 20
    assert.same({ 20, 30, 28, 38 }, canvas.ink())
    g.QuitarFigura(far)
    square({ x = 2 }, canvas.add("grupo", { x = 3, hud = true }))
    camera.zoom = 3
    assert.same({ 5, 0, 13, 8 }, canvas.ink())
  end)

  it("lines up parallax layers at the world's origin under zoom", function()
    square{ x = 2, y = 1, paralajeX = 0.5, paralajeY = 0 }
    camera.zoom, camera.limites = 2, { anchura = 999, altura = 999 }
    camera:Centrar(0, 0)
    assert.same({ 4, 2, 20, 18 }, canvas.ink())
  end)

  it("draws the HUD over every layer, and gives it clicks first", function()
    local button, clicked = square{ hud = true, plano = -9, relleno = "red" }, {}
    local behind = square{ x = 500, plano = 9 }
    camera.x = 500
    function g.clickListener(figura) clicked[#clicked + 1] = figura end
    game.click(4, 4)
    assert.equal("#ff0000", game.pixel(4, 4))
    assert.is_true(#clicked == 2 and clicked[1] == button and clicked[2] == behind)
  end)

  it("centres a target at once, and keeps up with it within the step", function()
    local target = square{ x = 500, y = 300 }
    camera.seguir = target
    assert.same({ 28, 20, 36, 28 }, canvas.ink())
    function g.updateListener() target.transform.x = target.transform.x + 7 end
    g.Avanzar(3)
    assert.same({ 28, 20, 36, 28 }, canvas.ink())
  end)

  for _, rate in ipairs{ 30, 120 } do
    it(("halves its distance in the smoothing time at %d steps a second, and comes to rest"):format(rate), function()
      local target = square{ x = 28, y = 20 }
      g.FPS, camera.suavizado, camera.seguir = rate, 0.5, target
      target.transform.x = 128
      g.Avanzar(rate // 2)
      assert.near(50, camera.x, 1e-9)
      g.Avanzar(rate * 10)
      assert.equal(100, camera.x)
    end)
  end

  it("stays put once its target is removed", function()
    local target = square{ x = 128 }
    camera.seguir = target
    g.QuitarFigura(target)
    target.transform.x = 0
    g.Avanzar(2)
    assert.same({ 100 }, { camera.x, camera.seguir })
  end)

  it("stays inside its bounds at any zoom, and centres bounds that are smaller", function()
    camera.limites = { x = -100, anchura = 300, altura = 20 }
    camera:Centrar(-999, 999)
    assert.same({ -100, -14 }, { camera:AMundo(0, 0) })
    camera.zoom = 4
    camera:Centrar(999, 999)
    assert.same({ 200, 20 }, { camera:AMundo(64, 48) })
    assert.same({ x = -100, y = 0, anchura = 300, altura = 20 }, camera.limites)
  end)

  it("refuses bounds with a missing or stray field", function()
    assert.error_matches(function() camera.limites = { anchura = 1 } end, "`altura`")
    assert.error_matches(function() camera.limites = { left = 5, anchura = 1, altura = 1 } end, "no other field")
  end)

  it("shakes within its strength, and ends where it began", function()
    camera:Sacudir(10, 0.5)
    camera:Sacudir(1, 0.01)
    local widest = 0
    for _ = 1, 31 do
      g.Avanzar(1)
      widest = math.max(widest, math.abs((camera:ALienzo(0, 0))))
    end
    assert.is_true(widest > 3 and widest <= 10)
    assert.same({ 0, 0 }, { camera:ALienzo(0, 0) })
  end)

  it("is restored when the animation stops", function()
    camera.x = 5
    g.Animar()
    camera.zoom, camera.seguir = 2, square{ x = 900 }
    g.DetenerAnimacion()
    assert.same({ 5, 1 }, { camera.x, camera.zoom, camera.seguir })
  end)
end)

describe("a following camera in pixel art", function()
  local hero, speed

  -- Where the hero, a bystander and the ground begin on the canvas, in each of the next steps.
  local function watch(steps)
    local seen = {}
    for step = 1, steps do
      g.Avanzar(1)
      local pixels, first = canvas.pixels(0, 20, 64, 1), {}
      for x = 64, 1, -1 do first[pixels[x]] = x end
      seen[step] = { hero = first["#ff0000"], bystander = first["#00ff00"], ground = first["#0000ff"] }
    end
    return seen
  end

  before_each(function()
    g.InitCanvasStatic(nil, 64, 40)
    g.pixelado, speed = true, 0
    local function post(x, color)
      return canvas.add("cuadrado", { x = x, anchura = 3, altura = 40, relleno = color }).transform
    end
    post(-12, "#0000ff")
    post(-6.6, "#00ff00")
    hero = post(0.3, "#ff0000")
    g.camara.seguir = g.figuras[3]
    g.Avanzar(1)
    g.camara.suavizado = 0.15
    function g.updateListener(dt) hero.x = hero.x + speed * dt end
  end)

  it("shakes nothing as it sets off and catches up", function()
    speed = 40.8
    local seen = watch(20)
    for step = 2, #seen do assert.is_true(seen[step].ground <= seen[step - 1].ground) end
    speed = 0
    seen = watch(20)
    assert.is_true(seen[1].ground - seen[20].ground >= 4)
    for _, at in ipairs(seen) do assert.same({ 26, 5 }, { at.hero - at.ground, at.bystander - at.ground }) end
  end)

  it("holds the figure still on the screen at a steady speed", function()
    speed = 37.3
    g.Avanzar(200)
    local seen = watch(12)
    for _, at in ipairs(seen) do assert.equal(seen[1].hero, at.hero) end
  end)
end)
