-- Weston runs in a window of the X server, and gives the whole of it to the game.
local lfs = require "lfs"
local Process = require "tests.support.process"
local Window = require "tests.support.window"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

-- A still canvas of 100 by 100, blue with a red square in its last corner.
local GAME = [[
  g.InitCanvasStatic("Wayland", 100, 100)
  g.pixelado = %s
  local function square(at, side, colour)
    g.AgregarFigura(g.Figura { tipo = "cuadrado",
      transform = g.Transform { x = at, y = at, anchura = side, altura = side, relleno = colour } })
  end
  square(0, 100, "#0000ff")
  square(90, 10, "#ff0000")
  function g.pointerListener(x, y, _, pressed)
    if pressed then print(("click %%d %%d"):format(x // 1, y // 1)) end
  end
  g.Dibujar()]]

-- Returns Weston's window, `side` pixels square, and the game's process.
local function open(renderer, side, scale, pixel_art)
  local env = { DISPLAY = Window.display(), XDG_RUNTIME_DIR = shell.temporary_folder() }
  local weston = Process.start({ "weston", "--no-config", "--backend=x11-backend.so", "--shell=kiosk-shell.so",
    "--use-pixman", "--socket=wayland", "--width=" .. side // scale, "--height=" .. side // scale,
    "--scale=" .. scale }, { env = env })
  weston.id = weston:wait_until(function() return weston:stderr():match("window id (%d+)") end, "Weston's window")
  weston:wait_until(function() return lfs.attributes(env.XDG_RUNTIME_DIR .. "/wayland") end, "Weston's socket")
  local game = sandbox(GAME:format(pixel_art)):start({ "--renderer", renderer },
    { env = { XDG_RUNTIME_DIR = env.XDG_RUNTIME_DIR, WAYLAND_DISPLAY = "wayland", SDL_VIDEODRIVER = "wayland" } })
  return setmetatable(weston, Window), game
end

for _, renderer in ipairs { "cpu", "gpu" } do
  describe("on Wayland, with the " .. renderer .. " renderer,", function()
    it("a still scene fills the window after each resize", function()
      local screen = open(renderer, 300, 1, false)
      for _, side in ipairs { 300, 600, 400, 700 } do
        screen:resize(side, side)
        screen:wait_for_pixel(side - 5, side - 5, "#ff0000")
        assert.equal("#0000ff", screen:wait_for_pixel(side * 85 // 100, side * 85 // 100, "#0000ff"))
      end
    end)

    it("a click lands on what is shown at a scale of 2", function()
      local screen, game = open(renderer, 560, 2, true)
      -- Pixel art is enlarged by a whole number, which depends on the pixels that SDL gives the renderer.
      screen:wait_for_pixel(85, 85, "#0000ff")
      local corner = screen:wait_until(function()
        for at = 435, 555, 10 do
          if screen:pixel(at, at) == "#ff0000" then return at end
        end
      end, "the red square")
      screen:click(corner + 10, corner + 10)
      local x, y = game:wait_for("click (%d+ %d+)\n"):match("(%d+) (%d+)")
      assert.near(93.5, tonumber(x), 2)
      assert.near(93.5, tonumber(y), 2)
    end)
  end)
end
