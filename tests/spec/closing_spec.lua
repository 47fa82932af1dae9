local codec = require "enginejs.shared.input_codec"
local game = require "enginejs.test"
local ui = require "enginejs.ui"

describe("g.closeListener", function()
  local function saves_on_close()
    function g.closeListener() g.Guardar("run", { turn = 7 }) end
    game.step()
    assert.is_nil(g.Cargar("run"))
    game.close()
    assert.same({ turn = 7 }, g.Cargar("run"))
    assert.equal(0, game.exit_code())
  end

  it("saves in a game that has not begun its animation", saves_on_close)

  it("saves in a pause, under a modal menu", function()
    ui.Abrir(function() return ui.Menu { ui.Boton "Resume" } end)
    g.Animar()
    g.pausa = true
    saves_on_close()
  end)

  it("may choose the exit status", function()
    function g.closeListener() g.Salir(3) end
    game.close()
    assert.equal(3, game.exit_code())
  end)

  it("is in a recording's input", function()
    assert.same({ { type = "close" } }, codec.unpack_events(codec.pack_events { { type = "close" } }))
  end)
end)
