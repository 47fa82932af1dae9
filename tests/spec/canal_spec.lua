local editing = require "tests.support.editing"
local game = require "enginejs.test"
local rewinding = require "tests.support.rewinding"
local sandbox = require "tests.support.sandbox"

local BOUNCE = "assets/bounce.wav"

local function silence(seconds)
  local samples = ("\0\0"):rep(8000 * seconds)
  return string.pack("<c4I4c8I4I2I2I4I4I2I2c4s4", "RIFF", 36 + #samples, "WAVEfmt ", 16, 1, 1, 8000, 16000, 2, 16,
    "data", samples)
end

describe("a Canal", function()
  it("is one object for each name, at full volume", function()
    local voices = g.Canal("voces")
    assert.equal(voices, g.Canal("voces"))
    assert.same({ "voces", 1, false }, { voices.nombre, voices.volumen, voices.pausa })
    assert.is_nil(voices.posicion)
  end)

  it("has the sounds that name it, and 'efectos' the rest", function()
    local sound = g.Sonido { src = BOUNCE, canal = "voces" }
    assert.same({ "voces", "efectos" }, { sound.canal, g.Sonido(BOUNCE).canal })
    sound.canal = nil
    assert.equal("efectos", sound.canal)
  end)

  it("can be tweened, and keeps its fields when the animation stops", function()
    g.Animar()
    g.Interpolar(g.Canal("musica"), 0.5, { volumen = 0.25 })
    game.step(40)
    g.DetenerAnimacion()
    assert.equal(0.25, g.Canal("musica").volumen)
  end)

  it("names what is wrong", function()
    assert.error_matches(function() g.Canal("música") end, "without the accent")
    assert.error_matches(function() g.Sonido { src = BOUNCE, canal = "" } end, "canal must be a name")
    assert.error_matches(function() g.Canal("efectos").volume = 1 end, "did you mean 'volumen'")
    assert.error_matches(function() g.Canal("efectos").posicion = 1 end, "only the Canal 'musica'")
    assert.error_matches(function() g.Canal("musica").posicion = -1 end, "posicion must be")
  end)

  it("takes an edit, and otherwise keeps what the player chose", function()
    assert.same({ "0.25 0.2 0.3 true", "0.25 0.2 1.0 true", "0.25 0.2 1.0 false" }, editing([[
      local music = g.Canal("musica")
      music.volumen, g.Canal("efectos").volumen, g.volumen = 0.5, 0.9, 0.3
      g.Canal("voces").pausa = true
      function play() g.Canal("efectos").volumen = 0.2 end
      function show()
        assert(music == g.Canal("musica"))
        return music.volumen, g.Canal("efectos").volumen, g.volumen, g.Canal("voces").pausa or g.Canal("new").pausa
      end]], { "0.5", "0.25" }, { "0.9, 0.3", "0.9, 1" }, { "pausa = true", "pausa = false" }))
  end)

  it("is named by an edit that is kept back", function()
    assert.same({ "0.25", kept = 'g.Canal("voces").volumen' }, editing([[
      local LEVEL = 0.4
      g.Canal("voces").volumen = LEVEL + 0.1
      function play() g.Canal("voces").volumen = 0.25 end
      function show() return g.Canal("voces").volumen end]], { "0.4", "0.8" }))
  end)

  it("can be added by an edit", function()
    assert.same({ "0.5 true" }, editing([[
      local kept
      --NEW
      function show() return g.Canal("voces").volumen, kept == g.Canal("voces") end]],
      { "--NEW", 'kept = g.Canal("voces") kept.volumen = 0.5' }))
  end)

  it("takes an edit of a scene's builder, though the top level made it", function()
    assert.same({ "0.25 true" }, editing([[
      local music = g.Canal("musica")
      g.Escena("cave", function() g.Canal("musica").volumen = 0.5 end)
      g.CambiarEscena("cave")
      function show() return music.volumen, music == g.Canal("musica") end]], { "0.5", "0.25" }))
  end)
end)

describe("a large bad music file that is asked for in play", function()
  it("is an error when it would have played for 2 s, and only once", function()
    local file = sandbox { ["cut.wav"] = silence(140):sub(1, -100) }:path("cut.wav")
    g.Animar()
    g.Rutina(function()
      g.Esperar()
      g.Musica(file)
    end)
    game.step(115)
    assert.error_matches(function() game.step(10) end, "g.Musica: cannot load the sound '.*cut.wav': it is cut short")
    game.step(200)
    assert.error_matches(function() g.Musica(file) end, "cut.wav': it is cut short")
  end)
end)

describe("the music's posicion", function()
  local music, file
  before_each(function()
    music, file = g.Canal("musica"), sandbox { ["two.wav"] = silence(2) }:path("two.wav")
    g.Animar()
  end)

  local function after(steps)
    game.step(steps)
    return math.floor(music.posicion * 1000 + 0.5) / 1000
  end

  it("follows the steps, round a loop, and is 0 without music", function()
    assert.equal(0, after(30))
    g.Musica(file)
    assert.same({ 0.5, 0.25 }, { after(30), after(105) })
    g.Musica(file, { volumen = 0.5 })
    assert.equal(0.5, after(15))
    g.DetenerMusica()
    assert.equal(0, after(1))
  end)

  it("has the file's duracion beside it", function()
    assert.equal(0, music.duracion)
    g.Musica(file)
    assert.equal(2, music.duracion)
    assert.is_nil(g.Canal("efectos").duracion)
  end)

  it("seeks, and stays at the end of music that does not loop", function()
    g.Musica(file, { bucle = false })
    music.posicion = 1.5
    assert.same({ 1.75, 2 }, { after(15), after(60) })
    g.Musica(file, { bucle = false })
    assert.equal(0.25, after(15))
  end)

  it("waits for its own pause and for a fade, and runs in real time otherwise", function()
    g.Musica(BOUNCE)
    g.Musica(file, { fundido = 0.5 })
    assert.same({ 0, 0.25 }, { after(15), after(30) })
    music.pausa = true
    assert.equal(0.25, after(30))
    music.pausa, g.pausa, g.escalaTiempo = false, true, 0.5
    assert.equal(1.25, after(30))
  end)

  it("goes back with a rewind", function()
    local box = sandbox { ["two.wav"] = silence(2), ["main.lua"] = [[
      g.Musica("two.wav")
      function g.keyListener(_, pressed) if pressed then g.Canal("musica").posicion = 1.5 end end
      g.Animar()]] }
    local run, seen = rewinding(box:path("main.lua")), {}
    for step = 1, 90 do
      if step == 40 then run:press("a") else run:step() end
      seen[step] = run:prompt('g.Canal("musica").posicion')
    end
    assert.are_not.equal(seen[30], seen[60])
    for _, step in ipairs { 60, 30, 90 } do
      run:seek(step)
      assert.equal(seen[step], run:prompt('g.Canal("musica").posicion'))
    end
  end)
end)
