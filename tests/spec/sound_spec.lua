local game = require "enginejs.test"
local sandbox = require "tests.support.sandbox"

local BOUNCE, WIND, MUSIC = "assets/bounce.wav", "assets/wind.ogg", "assets/music.ogg"

local function drop(sound, body)
  return g.AgregarFigura(g.Figura { tipo = "cuadrado", rigido = body,
    transform = g.Transform { y = 700, anchura = 20, altura = 20, sonido = sound } })
end

describe("a Sonido", function()
  it("loops by its activacion unless told", function()
    assert.is_false(g.Sonido(BOUNCE).bucle)
    assert.is_true(g.Sonido { src = WIND, activacion = "inicial" }.bucle)
    assert.is_false(g.Sonido { src = WIND, activacion = "inicial", bucle = false }.bucle)
  end)

  it("names what is wrong", function()
    assert.error_matches(function() g.Sonido("assets/Bounce.wav") end, "did you mean 'assets/bounce.wav'")
    assert.error_matches(function() g.Sonido("CMakeLists.txt") end, "'CMakeLists.txt': it is not a WAV")
    assert.error_matches(function() g.Sonido { src = BOUNCE, activacion = "colission" } end, "colisionInversa")
    assert.error_matches(function() g.Sonido(BOUNCE):Reproducir { volume = 1 } end, "did you mean 'volumen'")
    assert.error_matches(function() g.Sonido(BOUNCE):Reproducir { paneo = 2 } end, "paneo must be")
    assert.error_matches(function() g.Musica(MUSIC, { fade = 1 }) end, "did you mean 'fundido'")
    assert.error_matches(function() g.volumen = -1 end, "volumen must be")
  end)

  it("takes options for one play only", function()
    local sound = g.Sonido { src = BOUNCE, volumen = 0.5 }
    sound:Reproducir { volumen = 0.25, paneo = -1 }:Reproducir()
    assert.same({ 0.5, 0 }, { sound.volumen, sound.paneo })
    assert.same({ BOUNCE, BOUNCE }, game.sounds())
  end)

  it("that loops plays once at a time, and keeps its options", function()
    local sound = g.Sonido { src = WIND, bucle = true }:Reproducir():Reproducir { volumen = 0.25 }
    assert.equal(0.25, sound.volumen)
    assert.same({ WIND }, game.sounds())
    sound:Detener()
    sound:Reproducir()
    assert.same({ WIND }, game.sounds())
  end)

  it("with 'inicial' starts at each Animar", function()
    drop(g.Sonido(MUSIC, "inicial"))
    for _ = 1, 2 do
      g.Animar()
      g.Avanzar(10)
      g.DetenerAnimacion()
    end
    assert.equal(2, #game.sounds())
  end)

  it("with 'colision' starts once per landing", function()
    local box = drop(g.Sonido(BOUNCE, "colision"), g.Rigido())
    g.Avanzar(60)
    box.transform.y = 700
    g.Avanzar(60)
    assert.equal(2, #game.sounds())
  end)

  it("with 'colision' starts at each bounce", function()
    local ball, bounces = drop(g.Sonido(BOUNCE, "colision"), g.Rigido { rebote = 1 }), 0
    for _ = 1, 300 do
      local falling = ball.rigido.vy > 0
      g.Avanzar()
      if falling and ball.rigido.vy < 0 then bounces = bounces + 1 end
    end
    assert.is_true(bounces > 3)
    assert.equal(bounces, #game.sounds())
  end)

  it("with 'colisionInversa' starts once per flight", function()
    local box = drop(g.Sonido(WIND, "colisionInversa"), g.Rigido())
    g.Avanzar(60)
    box.transform.y = 700
    g.Avanzar(60)
    assert.equal(2, #game.sounds())
  end)
end)

describe("the sound device", function()
  it("is not opened by a headless run", function()
    local box = sandbox([[g.Sonido("bounce.wav"):Reproducir() g.Musica("bounce.wav")]]):copy(BOUNCE)
    local result = box:run({ "--headless" }, { env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = "mix" } })
    assert.same({ status = 0, stdout = "", stderr = "" }, result)
    assert.is_nil(box:read("mix"))
  end)
end)

describe("a Sonido's intervalo", function()
  it("drops the plays that come too soon, of that Sonido alone, and in a pause too", function()
    local gated, free = g.Sonido { src = "assets/bounce.wav", intervalo = 0.1 }, g.Sonido("assets/bounce.wav")
    g.Animar()
    local heard = {}
    for step = 0, 19 do
      g.pausa = step > 8
      gated:Reproducir()
      gated:Reproducir { enPausa = true }
      free:Reproducir()
      local count = #game.sounds()
      assert.is_true(count == 1 or count == 2)
      heard[#heard + 1] = count == 2 and step or nil
      game.step()
    end
    assert.same({ 0, 6, 12, 18 }, heard)
  end)
end)
