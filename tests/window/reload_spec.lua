local sandbox = require "tests.support.sandbox"

local function source(color, update)
  return ([[
g.InitCanvasStatic("reload", 480, 320)
local box = g.AgregarFigura(g.Figura{
  tipo = "cuadrado",
  transform = g.Transform{ x = 0, y = 270, anchura = 50, altura = 50, relleno = %q },
})
function g.keyListener(key) if key == "right" then box.transform.x = 200 end end
function g.updateListener() %s end
g.Animar()
]]):format(color, update or "")
end

local OVERLAY_EDGE = "#ff5468"

for _, renderer in ipairs { "cpu", "gpu" } do
  describe("editing a game in a window on the " .. renderer, function()
    local function play(text)
      local box = sandbox(text)
      return box, box:open { "--renderer", renderer }
    end

    local function play_and_move()
      local box, window = play(source("#0000ff"))
      window:wait_for_pixel(25, 300, "#0000ff")
      window:key("Right")
      window:wait_for_pixel(225, 300, "#0000ff")
      return box, window
    end

    it("recolours a figure where it is, and F5 starts afresh", function()
      local box, window = play_and_move()
      box:write("main.lua", source("#ff0000"))
      window:wait_for_pixel(225, 300, "#ff0000")
      window:key("F5")
      window:wait_for_pixel(25, 300, "#ff0000")
    end)

    it("shows a syntax error and a listener's error until a good save, and keeps its place", function()
      local box, window = play_and_move()
      for index, mistake in ipairs { "if", "error('oops')" } do
        box:write("main.lua", source("#0000ff", mistake))
        window:wait_for_error("main.lua:7:")
        window:wait_for_pixel(2, 10, OVERLAY_EDGE)
        box:write("main.lua", source("#00ff0" .. index))
        window:wait_for_pixel(225, 300, "#00ff0" .. index)
        window:wait_for_pixel(2, 10, "#ffffff")
      end
    end)

    it("waits for a fix when the first run fails", function()
      local box, window = play("nothing()")
      window:wait_for_pixel(2, 10, OVERLAY_EDGE)
      box:write("main.lua", source("#0000ff"))
      window:wait_for_pixel(25, 300, "#0000ff")
    end)
  end)
end
