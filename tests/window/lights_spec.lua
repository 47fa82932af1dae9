local sandbox = require "tests.support.sandbox"

local GAME = [[
g.InitCanvasStatic("Lights", 100, 100)
g.ambiente = "black"
local COUNT = 257
for i = 1, COUNT do
  g.AgregarFigura(g.Figura{ tipo = "luz", transform = { x = 50, y = 50, radio = 9, relleno = "red", sombras = true } })
end
g.Animar()
]]

describe("too many lights in a window", function()
  it("are a failure of a game in the making", function()
    local window = sandbox(GAME):open{ "--renderer", "cpu" }
    assert.truthy(window:wait_for_error("is not drawn: at most 256 lights with sombras"))
  end)

  it("end a run of so many frames, unless it is only played", function()
    local env = { DISPLAY = require("tests.support.window").display() }
    local box = sandbox(GAME)
    assert.equal(1, box:run({ "--renderer", "cpu", "--frames", "9" }, { env = env }).status)
    local played = box:run({ "--renderer", "cpu", "--frames", "9", "--no-reload" }, { env = env })
    assert.equal(0, played.status)
    assert.matches("^enginejs: figure number %d+ is not drawn[^\n]*\n$", played.stderr)
  end)
end)
