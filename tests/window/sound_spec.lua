local sandbox = require "tests.support.sandbox"

local PLAYER = [[
  g.InitCanvasStatic("Sound", 100, 100)
  function g.keyListener(_, pressed)
    if pressed then
      g.Sonido("bounce.wav"):Reproducir { paneo = 1 }
      collectgarbage()
      print("played")
    end
  end
  g.Sonido("bounce.wav")
  g.Animar()]]

local function open(env)
  local box = sandbox(PLAYER):copy("assets/bounce.wav")
  return box, box:open({}, { env = env })
end

local function energy(samples, frame_format)
  local sum, size = 0, frame_format:packsize()
  for at = 1, #samples - size + 1, size do sum = sum + math.abs((frame_format:unpack(samples, at))) end
  return sum
end

describe("sound in a window", function()
  it("reaches the device, whole, though the script dropped it", function()
    local box, window = open { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = "mix" }
    local recorded = energy(box:read("bounce.wav"):sub(45), "<i2")
    window:key("space")
    window:wait_until(function() return math.abs(energy(box:read("mix"), "<xxi2") / recorded - 1) < 0.001 end)
    assert.equal(0, energy(box:read("mix"), "<i2xx"))
  end)

  it("plays nothing twice after an edit, and takes a saved sound file in place", function()
    local script = [[
      g.InitCanvasStatic("Sound", 100, 100)
      g.Musica("level.wav")
      g.Sonido { src = "level.wav", bucle = true }:Reproducir()
      g.volumen = %s]]
    local box = sandbox(script:format(1))
    local function save_level(level)
      box:write("level.wav", string.pack("<c4I4c8I4I2I2I4I4I2I2c4s4", "RIFF", 2036, "WAVEfmt ", 16, 1, 2, 44100,
        176400, 4, 16, "data", string.pack("<i2", level):rep(1000)))
    end
    save_level(1000)
    local window = box:open({}, { env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = "mix" } })
    local function hears(level)
      local steady = string.pack("<i2", level):rep(4000)
      return window:wait_until(function() return (box:read("mix") or ""):sub(-#steady) == steady end, "level " .. level)
    end
    assert.is_true(hears(2000))
    box:write("main.lua", script:format(0.5))
    assert.is_true(hears(1000))
    save_level(300)
    assert.is_true(hears(300))
  end)

  describe("waits", function()
    local function play(script)
      local box = sandbox('g.InitCanvasStatic("Sound", 100, 100)\n' .. script)
      box:write("level.wav", string.pack("<c4I4c8I4I2I2I4I4I2I2c4s4", "RIFF", 88236, "WAVEfmt ", 16, 1, 2, 44100,
        176400, 4, 16, "data", string.pack("<i2", 1000):rep(44100)))
      local window = box:open({}, { env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = "mix" } })
      return window, box, function(level)
        local steady = string.pack("<i2", level):rep(4000)
        return window:wait_until(function() return (box:read("mix") or ""):sub(-#steady) == steady end, level)
      end
    end

    it("with the music, while the inspector or an error holds the game", function()
      local window, _, hears = play [[
        g.Musica("level.wav")
        function g.keyListener(key) assert(key ~= "e") end]]
      hears(1000)
      window:key("F1", "F2")
      hears(0)
      window:key("F2", "F1")
      hears(1000)
      window:key("e")
      assert.is_true(hears(0))
    end)

    it("on a paused bus, unless it is a menu's, which still has the bus's volume", function()
      local window, box = play [[
        local ui, sound = require "enginejs.ui", g.Sonido("level.wav")
        g.Canal("efectos").pausa, g.Canal("efectos").volumen = true, 0.5
        sound:Reproducir()
        ui.Abrir(function() return ui.Menu{ tema = { sonidoFoco = sound }, ui.Boton "a", ui.Boton "b" } end)
        g.Animar()]]
      window:key("Down")
      local steady = string.pack("<i2", 500):rep(4000)
      assert.truthy(window:wait_until(function() return (box:read("mix") or ""):find(steady, 1, true) end))
    end)
  end)

  it("goes on silent after one line of warning where there is no device", function()
    local _, window = open { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = "no/such/folder" }
    window:key("space")
    window:wait_for("played")
    assert.equal("enginejs: no sound device could be opened; the game runs without sound\n", window:stderr())
  end)

  it("goes on when the device is lost", function()
    local _, window = open { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = "/dev/full" }
    window:wait_for_error("the sound device was lost")
    window:key("space")
    assert.truthy(window:wait_for("played"))
  end)
end)
