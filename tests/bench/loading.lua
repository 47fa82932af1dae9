-- The worst frame of a game that loads large files, or zooms over text: on the spot, ahead, and ahead without threads.
--
--   build/enginejs test tests/bench/loading.lua
--
-- Each figure is the least of RUNS runs (3), under Xvfb; OpenGL also draws the image. It is the main thread's time on a
-- processor, which Linux counts to the nearest tick of its scheduler.
local Window = require "tests.support.window"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local RUNS = math.tointeger(os.getenv "RUNS" or 3)

local GAME = [[
local case, ahead, renderer = ...
g.InitCanvasStatic("Loading", 640, 360)
local letters = {}
for code = 33, 0x17f do letters[#letters + 1] = (code < 127 or code > 160) and utf8.char(code) or nil end
local text = { texto = table.concat(letters), x = 240, y = 120, anchura = 160, tamano = 10, borde = "red" }
local function use()
  if case == "glyphs" then
    g.AgregarFigura(g.Figura{ tipo = "texto", transform = text })
    g.Esperar(g.Interpolar(g.camara, 0.5, { zoom = 3 }))
  elseif renderer == "gpu" then
    g.AgregarFigura(g.Figura{ tipo = "imagen", transform = { imagen = g.Imagen(case), x = 630, y = 350 } })
  else
    held = (case:find("ogg") and g.Sonido or g.Imagen)(case)
  end
end
local worst, last = 0, nil
function g.updateListener()
  local file <close> = io.open("/proc/thread-self/schedstat")
  local now = file:read("n") / 1e6
  worst, last = g.tiempo > 0.1 and math.max(worst, now - last) or 0, now
end
g.Rutina(function()
  g.Esperar(0.2)
  local item = case == "glyphs" and { texto = text.texto, tamano = 10, borde = "red", zoom = { 1, 3 } } or case
  if ahead == "ahead" then
    loading = g.Precargar{ item }
    g.Esperar(loading)
  end
  use()
  g.Esperar(0.1)
  print("worst " .. worst)
  g.Salir()
end)
g.Animar()
]]

local function worst_frame(box, case, way, threads, renderer)
  local best = math.huge
  for _ = 1, RUNS do
    local result = box:run({ "--renderer", renderer, "--no-reload", "--uncapped", "--", case, way, renderer },
      { env = { DISPLAY = Window.display(), ENGINEJS_THREADS = threads or false } })
    best = math.min(best, tonumber((assert(result.stdout:match("worst ([%d.]+)"), result.stderr))))
  end
  return best
end

it("times the worst frames", function()
  local box = sandbox(GAME):copy("assets/music.ogg")
  shell.run{ "convert", "-seed", "1", "-size", "512x512", "plasma:", "-depth", "8", "-write", "mpr:tile", "+delete",
    "-size", "4096x4096", "tile:mpr:tile", "-write", box:path("4096.jpg"), "-quality", "14", box:path("4096.png") }
  print(("\n%-14s %12s %12s %16s"):format("ms", "on the spot", "ahead", "without threads"))
  for _, row in ipairs{ "4096.png cpu", "4096.jpg cpu", "music.ogg cpu", "glyphs cpu", "4096.jpg gpu" } do
    local case, renderer = row:match("(.*) (.*)")
    print(("%-14s %12.1f %12.1f %16.1f"):format(row, worst_frame(box, case, "now", nil, renderer),
      worst_frame(box, case, "ahead", nil, renderer), worst_frame(box, case, "ahead", "1", renderer)))
  end
end)
