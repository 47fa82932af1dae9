-- What sound costs: the frame that starts long music, from a folder and from a packed game, and mixing many voices.
--
--   build/enginejs test tests/bench/sound.lua
--
-- Each figure is processor time, the least of RUNS runs (3).
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local RUNS = math.tointeger(os.getenv "RUNS" or 3)

local STARTER = [[
local function spent()
  local file <close> = io.open("/proc/thread-self/schedstat")
  return file:read("n") / 1e6
end
g.InitCanvasStatic("Music", 64, 64)
g.Sonido("bounce.wav")
g.Rutina(function()
  g.Esperar(0.2)
  local start = spent()
  g.Musica(%q)
  for _ = 1, 2 do g.Esperar() end
  print("took " .. spent() - start, g.Canal("musica").posicion)
end)
g.Animar()
]]

local VOICES = [[
g.InitCanvasStatic("Voices", 64, 64)
for voice = 1, %d do g.Sonido { src = "noise.wav", bucle = true, tono = 0.9 + voice %% 20 / 100 }:Reproducir() end
local start = os.clock()
g.Despues(2, function()
  print("took " .. (os.clock() - start) / 2 * 100)
end)
g.Animar()
]]

local function least(box, arguments)
  local best = math.huge
  for _ = 1, RUNS do
    local window = box:open(arguments, { env = { SDL_AUDIODRIVER = "dummy" } })
    best = math.min(best, tonumber(window:wait_for("took (%S+)")))
    window:stop()
  end
  return best
end

describe("sound", function()
  for _, name in ipairs { "music.ogg", "music.flac", "music.wav" } do
    it("starts " .. name, function()
      local box = sandbox { ["game/main.lua"] = STARTER:format(name) }:copy("assets/bounce.wav", "game/bounce.wav")
      shell.run { "sox", "-R", "-n", "-r", "44100", "-c", "2", "-b", "16", box:path("game/" .. name), "synth", "10",
        "pinknoise", "vol", "0.02", "repeat", "29" }
      box:run { "pack", "game", "-o", "game.zip" }
      print(("\n%s, 5 minutes: three steps take %.1f ms from a folder, and %.1f ms packed"):format(name,
        least(box, { "--no-reload", "game" }), least(box, { "game.zip" })))
    end)
  end

  for _, count in ipairs { 1, 32, 256 } do
    it(("mixes %d voices"):format(count), function()
      local box = sandbox(VOICES:format(count))
      shell.run { "sox", "-R", "-n", "-r", "48000", "-c", "2", "-b", "16", box:path("noise.wav"), "synth", "1",
        "pinknoise", "brownnoise", "vol", "0.01" }
      print(("\n%d stereo voices, resampled: %.1f%% of a core"):format(count, least(box, { "--no-reload" })))
    end)
  end
end)
