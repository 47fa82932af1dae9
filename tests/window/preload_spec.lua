local Window = require "tests.support.window"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local GAME = [[
g.InitCanvasStatic("Ahead", 200, 100)
local bar = g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = { altura = 9 } }).transform
local loading = g.Precargar({ "a.png", "b.jpg", "c.bmp", "wind.ogg", "slime.json", { zoom = { 1, 2 } } }, function()
  for _, name in ipairs{ "a.png", "b.jpg", "c.bmp" } do
    local image, sum = g.Imagen(name), 0
    for y = 0, image.altura - 1 do sum = sum + select(2, image:Pixel(y % image.anchura, y)) * y end
    print(name, sum)
  end
  g.Despues(0.1, function() g.Salir() end)
end)
function g.updateListener()
  bar.anchura = 200 * loading.progreso
  print("step", g.contador, loading.progreso)
end
g.Animar()
]]

local function with_files(source)
  local box = sandbox(source):copy("assets/wind.ogg"):copy("assets/slime.json"):copy("assets/slime.png")
  for name, side in pairs{ ["a.png"] = 1500, ["b.jpg"] = 1500, ["c.bmp"] = 200 } do
    shell.run{ "convert", "-size", side .. "x" .. side, "gradient:#ff000080-lime", "-depth", "8",
      "-interlace", name == "a.png" and "PNG" or "None", box:path(name) }
  end
  return box
end

for name, threads in pairs{ ["on a thread"] = "2", ["without threads"] = "1" } do
  describe("loading ahead " .. name, function()
    local function in_window(box, ...)
      return box:run({ "--renderer", "cpu", ... }, { env = { DISPLAY = Window.display(), ENGINEJS_THREADS = threads } })
    end

    it("rises over several steps to the same pixels, and replays exactly", function()
      local box = with_files(GAME)
      local live = in_window(box, "--record", "run.replay")
      assert.same({ 0, "" }, { live.status, live.stderr })
      local last, partial = 0, 0
      for progress in live.stdout:gmatch("step\t%d+\t(%S+)") do
        assert.is_true(tonumber(progress) >= last)
        last = tonumber(progress)
        partial = partial + (last % 1 > 0 and 1 or 0)
      end
      assert.same({ 1, true }, { last, partial >= 3 })
      local replayed = box:run{ "--headless", "--replay", "run.replay" }
      assert.same({ 0, "", live.stdout }, { replayed.status, replayed.stderr, replayed.stdout })
    end)

    it("names a damaged file, and may be left in the middle", function()
      local box = with_files(GAME)
      assert.equal(0, in_window(box, "--frames", "2").status)
      box:write("a.png", box:read("a.png"):sub(1, -2000))
      local window = box:open({ "--renderer", "cpu" }, { env = { ENGINEJS_THREADS = threads } })
      assert.truthy(window:wait_for_error("cannot load 'a.png': the PNG is damaged"))
    end)
  end)
end
