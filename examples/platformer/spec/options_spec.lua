local game = require "enginejs.test"
local ui = require "enginejs.ui"

local function press(...)
  for _, name in ipairs { ... } do
    game.press(name)
    game.step()
  end
end

local function play()
  game.click("Play")
  local fox = game.step_until(function() return g.Buscar("fox") end)
  game.wait(0.5)
  return fox
end

local function shows(text)
  for _, figure in ipairs(g.figuras) do
    if figure.tipo == "texto" and figure.transform.texto == text then return true end
  end
  return false
end

describe("Ember Trail's options", function()
  before_each(function()
    game.load()
    game.click("Options")
  end)

  it("set the volumes with a gamepad, and remember them", function()
    press("pad left", "pad left", "pad down", "pad left", "pad b")
    assert.equal("Options", ui.Foco().id)
    game.load()
    assert.same({ 0.8, 0.9 }, { g.Canal("musica").volumen, g.Canal("efectos").volumen })
  end)

  it("rebind a key, which then jumps in the next run", function()
    game.click("jump 1")
    press("k")
    game.load()
    local fox = play()
    press("space")
    assert.equal(0, fox.rigido.vy)
    game.press("k")
    assert.is_true(fox.rigido.vy < 0)
  end)

  it("swap a key that is in use, keep those that pause, and can be reset", function()
    game.click("jump 1")
    press("left")
    game.click("jump 3")
    press("pad start")
    assert.same({ "left", "pos:w", "pad a", "up", "pos:z" }, g.Accion("jump"))
    assert.equal("space", g.Accion("run left")[1])
    game.click("Reset controls")
    assert.equal("space", g.Accion("jump")[1])
  end)

  it("let Up and Z jump until one is bound", function()
    game.click("run left 1")
    press("up")
    assert.same({ "space", "pos:w", "pad a", "pos:z" }, g.Accion("jump"))
  end)

  it("change the language of a level that is under way, and remember it", function()
    game.click("Back")
    local fox = play()
    press("escape")
    game.click("Options")
    game.click("language")
    assert.equal("Музыка", ui.Buscar("music").texto)
    assert.is_true(shows("Прыгай на жуков"))
    press("escape", "up", "space")
    assert.same({ false, 0 }, { g.pausa, fox.rigido.vy }) -- The space that played on was no jump.
    game.load()
    assert.equal("Играть", ui.Foco().texto)
  end)

  it("fall back to the defaults if their save makes no sense", function()
    g.Guardar("options", { language = "tlh", jump = { "no such key" } })
    game.load()
    assert.same({ "Play", "space" }, { ui.Foco().texto, g.Accion("jump")[1] })
  end)
end)
