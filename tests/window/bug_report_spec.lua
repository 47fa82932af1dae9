local file = require "enginejs.host.replay.file"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local MAIN = [[
g.InitCanvasStatic("Report", 400, 300)
g.fondo = "#00ff00"
local runs = (g.Cargar("runs") or { 0 })[1] + 1
g.Guardar("runs", { runs })
local box = g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = g.Transform{ anchura = 9, altura = 9 } })
function g.updateListener() box.transform.x = box.transform.x % 50 + math.random() * runs end
function g.keyListener(key, down)
  if down then print(key, runs, g.contador, box.transform.x) end
  if key == "x" then error("a bug") end
end
g.Animar()
]]

local function packed(main, ...)
  local box = sandbox { ["src/main.lua"] = main, ["src/game.id"] = "report" }
  assert.equal(0, box:run { "pack", "src", "-o", "game", ... }.status)
  return box
end

local function play(box, options)
  options = options or {}
  options.binary = box:path("game")
  return box:open({}, options)
end

local function saves_of(box)
  return shell.run { "ls", box.data .. "/enginejs/report" }
end

describe("a packed game's recording", function()
  it("is handed over by Shift+F8, and plays on the source and the pack without the player's saves", function()
    local box = packed(MAIN)
    box:run { "--headless", "--frames", "1", "game" }
    local window = play(box)
    window:key("a", "F8", "b")
    local printed = window:wait_for("(a\t2\t.*\nb\t[^\n]*\n)")
    assert.equal("runs.save\n", saves_of(box))
    window:key "shift+F8"
    local path = window:wait_for_error("this run was saved to ([^\n]*/enginejs/report/[%d-]+%.replay)\n")
    window:wait_for_pixel(2, 297, function(colour) return colour ~= "#00ff00" end)
    local maker = sandbox()
    for _, game in ipairs { "src", "game" } do
      local replayed = maker:run { "--headless", "--replay", path, box:path(game) }
      assert.same({ 0, "", printed }, { replayed.status, replayed.stderr, replayed.stdout:sub(1, #printed) })
    end
    box:write("src/main.lua", (MAIN:gsub("%* runs", "* 3")))
    assert.matches("diverges at step", maker:run { "--headless", "--replay", path, box:path("src") }.stderr)
  end)

  it("is written at an error, and leads to that error again", function()
    local box = packed(MAIN)
    local window = play(box)
    window:key("a", "x")
    local printed = window:wait_for("(a\t.*\nx\t[^\n]*\n)")
    local path = window:wait_for_error("saved to ([^\n]*/error%.replay)\n")
    local replayed = box:run { "--headless", "--replay", path, "src" }
    assert.same({ 1, printed }, { replayed.status, replayed.stdout })
    assert.matches("main.lua:9: a bug", replayed.stderr)
    assert.not_matches("diverges", replayed.stderr)
  end)

  it("is written at an error in the top level, and holds nothing private", function()
    local box = packed("local _ = os.getenv('SECRET'), io.open('notes'):read('a') error('at ' .. math.random(1e9))")
    box:write("notes", "dear diary")
    local window = play(box, { env = { SECRET = "swordfish" } })
    local message, path = window:wait_for_error("(at %d+)"), window:wait_for_error("saved to ([^\n]*)\n")
    assert.not_matches("swordfish", shell.read(path))
    assert.not_matches("diary", shell.read(path))
    assert.matches(message, box:run { "--headless", "--replay", path, "src" }.stderr)
  end)

  it("keeps the start of a run that passes the limit, and says so", function()
    local box = packed([[
      function g.updateListener()
        if g.contador < 300 then return end
        for round = 1, 17 do
          g.Guardar("large", { round, ("x"):rep(4 << 20) })
          g.Cargar("large")
        end
        g.updateListener = function() error("later") end
      end
      g.FPS = 1000
      g.Animar()]])
    local path = play(box):wait_for_error("the start of this run.* saved to ([^\n]*)\n")
    assert.near(299, assert(file.read(path)).length, 1)
    assert.same({ status = 0, stdout = "", stderr = "" }, box:run { "--headless", "--replay", path, "src" })
  end)

  it("says why if it cannot be written, and the game goes on", function()
    local box = packed((MAIN:gsub("local runs.-\n.-\n", "local runs = 1\n")))
    box:write("taken", "")
    local window = play(box, { env = { XDG_DATA_HOME = box:path("taken") } })
    window:key("shift+F8", "b")
    window:wait_for_error("could not be saved: %w")
    window:wait_for("b\t1\t")
  end)

  it("is not made under --no-recording", function()
    local box = packed(MAIN, "--no-recording")
    local window = play(box)
    window:key("shift+F8", "x")
    window:wait_for_pixel(2, 2, "#ff5468")
    assert.equal("runs.save\n", saves_of(box))
  end)
end)

describe("a game's icon.png", function()
  it("is its window's icon", function()
    local box = sandbox("g.Animar()")
    shell.run { "convert", "-size", "8x8", "xc:#102030", box:path("icon.png") }
    local window = box:open()
    local start = window:wait_until(function()
      return shell.run { "xprop", "-display", window.display(), "-id", window.id, "-len", 64, "-f", "_NET_WM_ICON",
        "32x", " $0 $1 $2\n", "_NET_WM_ICON" }:match("0x.*%w")
    end, "an icon")
    assert.equal("0x40 0x40 0xff102030", start)
  end)
end)
