local sandbox = require "tests.support.sandbox"

local GAME = [[
local ui = require "enginejs.ui"
g.InitCanvasStatic("Menus", 800, 600)
local THEME = { enfocado = { relleno = "#ff0000" } }
ui.Abrir(function()
  return ui.Menu { tema = THEME, x = 0, y = 0, anchura = 400, margen = 0, espacio = 0,
    ui.Campo { altura = 50, aceptarListener = function(text) print("name " .. text) end },
    ui.Lista { altura = 200, total = 10000, alturaFila = 50, espacio = 0,
      elemento = function(index) return ui.Boton("", function() print("row " .. index) end) end },
  }
end)
function g.keyListener(key) print("game " .. key) end
function g.pointerListener() print "game pointer" end
g.Animar()]]

describe("a menu in a window", function()
  it("takes typing, the clipboard, the wheel and clicks, through an edit, and replays", function()
    local box = sandbox(GAME)
    local window = box:open { "--record", "run.replay" }
    window:wait_for_pixel(5, 25, "#ff0000")
    window:type "Ada L"
    window:key("Home", "shift+Right", "shift+Right", "ctrl+x", "End", "ctrl+v", "Return")
    window:wait_for "name a LAd\n"
    window:click(100, 75, 5)
    window:click(100, 75)
    window:wait_for "row 3\n"
    local recorded = window:stop()
    assert.not_matches("game", recorded.stdout)
    local replayed = box:run { "--headless", "--replay", "run.replay" }
    assert.same({ status = 0, stdout = recorded.stdout, stderr = "" }, replayed)

    window = box:open()
    window:wait_for_pixel(5, 25, "#ff0000")
    window:type "ac"
    window:key "Left"
    box:write("main.lua", (GAME:gsub("#ff0000", "#00ff00")))
    window:wait_for_pixel(5, 25, "#00ff00")
    window:type "b\n"
    window:wait_for "name abc\n"
  end)

  it("is what the inspector types in, with its selection and clipboard", function()
    local window = sandbox(GAME):open()
    window:wait_for_pixel(5, 25, "#ff0000")
    window:key("F1", "F7")
    window:type "21 + "
    window:key("Home", "ctrl+shift+Right", "ctrl+c", "End", "ctrl+v", "Return")
    window:wait_for "42\n"
  end)
end)
