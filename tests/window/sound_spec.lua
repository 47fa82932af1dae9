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
