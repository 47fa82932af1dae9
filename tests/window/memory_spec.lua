local rooms = require "tests.support.rooms"
local shell = require "tests.support.shell"

-- Each step drops the image that is being drawn, and has the cache free all that it can.
local HURRY = [[
g.InitCanvasStatic("rooms", 320, 240)
local figure = add("imagen", { imagen = g.Imagen("blue.png"), rotacion = 0.1 })
g.pixelado = true
function g.updateListener()
  local shown = figure.transform.imagen
  if g.contador > 8 then return end
  shown.src = "blue.png"
  flood()
  shown.src = g.contador < 8 and g.contador .. ".png" or "blue.png"
  print("room " .. g.contador)
end
g.Animar()
]]

local WALK = [[
local room = 0
g.Escena("room", function() add("imagen", { imagen = g.Imagen(room .. ".png") }) end)
g.Cada(0.1, function()
  room = room + 1
  if room % 12 == 0 then print(io.open("/proc/self/status"):read("a"):match("VmHWM:%s*(%d+)") // 1024) end
  if room == 24 then g.Salir(0) else g.CambiarEscena("room") end
end)
g.InitCanvasStatic("rooms", 320, 240)
g.Animar()
]]

for _, renderer in ipairs { "cpu", "gpu" } do
  describe("changing rooms in a window on the " .. renderer, function()
    local options = { "--renderer", renderer, "--uncapped" }

    it("draws the right image while others are freed", function()
      local window = rooms(8, HURRY):open(options)
      window:wait_for("room 8")
      window:wait_for_pixel(200, 150, "#0000ff")
    end)

    -- AddressSanitizer keeps freed memory for a while.
    if not shell.read("/proc/self/exe"):find("__asan_init", 1, true) then
      it("takes no more memory for twice as many", function()
        local result = rooms(24, WALK):open(options):wait()
        local halfway, last = result.stdout:match("(%d+)%S*\n(%d+)")
        assert.is_true(last - halfway < 40, result.stdout)
      end)
    end
  end)
end

describe("the tables of one level", function()
  if shell.read("/proc/self/exe"):find("__asan_init", 1, true) then return end

  it("take the memory that those of the last level had", function()
    local result = require "tests.support.sandbox"([[
      local builders, level = {}, nil
      for number = 1, 12 do
        builders[number] = load("local t = {} for i = 1, 100000 do t[i] = { x = i, y = i, z = i } end return t")
        level = nil
        collectgarbage()
        level = builders[number]()
        if number % 10 == 2 then print(io.open("/proc/self/status"):read("a"):match("VmHWM:%s*(%d+)") // 1024) end
      end]]):run { "--headless", "--no-reload" }
    local second, last = result.stdout:match("(%d+)%S*\n(%d+)")
    assert.is_true(last - second < 30, result.stdout)
  end)
end)
