local editing = require "tests.support.editing"

describe("a label that an edit adds", function()
  local GAME = [[
    local score, hero = 0, { hp = 9 }
    local function text(s) return g.AgregarFigura(g.Figura{ tipo = "texto", transform = { texto = s } }) end
    --HUD
    function play() score, hero.hp = 10, 4 end
    function show() return g.figuras[1].transform.texto end
  ]]

  it("shows the live value of the formula that fills it", function()
    assert.same({ "Score 10" }, editing(GAME, { "--HUD", [[
      local hud = text("")
      local function refresh() hud.transform.texto = "Score " .. score end
      refresh()]] }))
    assert.same({ "HP 4" }, editing(GAME, { "--HUD", [[
      local hud = text("HP 9").transform
      function hit() if hero.hp > 0 then hud.texto = ("HP %d"):format(hero.hp) end end]] }))
  end)

  it("is named if it shows an old value by some other way", function()
    assert.same({ "Score 0", kept = 'the new text "Score 0"' }, editing(GAME, { "--HUD", [[
      local hud = text("")
      local function put(label, s) label.transform.texto = s end
      local function refresh() put(hud, "Score " .. score) end
      refresh()]] }))
  end)

  it("is not named if play has no part in it", function()
    assert.same({ "Level 0" }, editing(GAME, { "--HUD", 'text("Level 0")' }))
  end)
end)

describe("an edit of a builder whose scene is over", function()
  local GAME = [[
    local cards
    g.Escena("menu", function() cards = nil; g.pausa = true end)
    g.Escena("game", function() cards = { { up = false } } end)
    g.CambiarEscena("game")
    function play() if g.escena == "game" then g.CambiarEscena("menu") end end
    function show() return g.escena end
  ]]
  local EDIT = { "false } }", "false } } cards[2] = {}" }

  it("is named only if the game still has what that made", function()
    local function playing(game) return editing((game:gsub("function play", "g.Animar() %0")), EDIT) end
    assert.same({ "menu" }, playing(GAME))
    assert.same({ "menu", kept = 'the scene "game"' }, playing(GAME:gsub("cards = nil;", "")))
  end)
end)

describe("a builder's edit of what the builder had left alone", function()
  local GAME = [[
    local ticks, lists = 0, { seen = {} }
    g.Escena("menu", function() g.pausa = true end)
    g.Escena("game", function() g.pausa = true; box(1) end)
    g.CambiarEscena("menu")
    function play()
      if g.escena == "game" then return end
      g.Despues(0.1, function() end)
      g.Interpolar({ x = 0 }, 1, { x = 1 })
      g.CambiarEscena("game")
    end
    function show() steps(130) return ticks, #lists.seen, xs() end
  ]]

  it("starts a timer and a tween, after play has had some in an earlier scene", function()
    assert.same({ "2 0 5" }, editing(GAME, {
      "box(1)", "g.Interpolar(box(1).transform, 1, { x = 5 }) g.Cada(1, function() ticks = ticks + 1 end)",
    }))
  end)

  it("reaches a table of the top level", function()
    assert.same({ "0 1 1" }, editing(GAME, { "box(1)", "box(1) table.insert(lists.seen, 'game')" }))
  end)
end)
