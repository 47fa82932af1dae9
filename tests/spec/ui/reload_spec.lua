-- A menu under hot reload, and in rewinds and replays.
local reloading = require "tests.support.reloading"
local rewinding = require "tests.support.rewinding"
local sandbox = require "tests.support.sandbox"

local GAME = [[
ui = require "enginejs.ui"
local THEME = { tamano = 20 }
local name, total = "", 0
local function open()
  ui.Abrir(function()
    return ui.Menu { tema = THEME,
      ui.Campo { texto = "Name", valor = name, cambioListener = function(text) name = text end },
      ui.Campo { id = "own" },
      ui.Boton("Add", function() total = total + 1 end),
      ui.Lista { id = "list", total = 1000, elemento = function(index) return ui.Boton("Row " .. index) end },
    }
  end)
end
]]

local OPENINGS = {
  ["the top level"] = "open() function play() g.pausa = true end",
  ["a scene's builder"] = "g.Escena('menu', function() open() end) g.CambiarEscena 'menu'",
  ["a listener"] = "function play() g.pausa = true open() end",
}

-- Each word is a key, or text in quotes.
local function events_of(words)
  local events = {}
  for word in words:gmatch("%S+") do
    local text = word:match("^'(.*)'$")
    events[#events + 1] = text and { type = "text", name = text } or { type = "key", name = word, on = true }
    events[#events + 1] = not text and { type = "key", name = word, on = false } or nil
  end
  return events
end

for where, opening in pairs(OPENINGS) do
  describe("a menu that " .. where .. " has opened", function()
    local game

    local function send(words)
      for _, event in ipairs(events_of(words)) do
        game:call("enginejs.game.input.events", "push", { event })
        game:steps(1)
      end
    end

    before_each(function() game = reloading(GAME .. opening) end)

    it("takes a label and a theme, and keeps its focus, caret, text and scroll", function()
      send "down 'mine' down down pagedown pagedown"
      game:ask "ui.Enfocar 'Name'"
      send "'Aa' left"
      local scroll = game:ask "ui.Buscar('list').desplazamiento"
      assert.same({}, game:edit('"Name"', '"Hero"', "tamano = 20", "tamano = 30"))
      send "'d'"
      assert.equal("Hero Ada mine " .. scroll,
        game:ask "ui.Foco().texto, name, ui.Buscar('own').valor, ui.Buscar('list').desplazamiento")
      assert.same({ true, "1" }, { tonumber(scroll) > 300, game:ask "#g.figuras" })
      assert.is_true(tonumber(game:ask "ui.Foco().altura") > 50)
    end)

    it("takes a listener, and a widget above the focus", function()
      send "down down return"
      assert.same({}, game:edit("total + 1", "total + 10", 'ui.Boton("Add"', 'ui.Boton "New", ui.Boton("Add"'))
      send "return"
      assert.equal("11 Add", game:ask "total, ui.Foco().texto")
    end)

    it("is as it was after an edit that fails has been mended", function()
      send "down down"
      assert.error_matches(function() game:edit('id = "own"', 'idd = "own"') end,
        "ui.Campo has no field 'idd'.*main.lua:8:")
      game:edit('idd = "own"', 'id = "own"')
      assert.equal("Add", game:ask "ui.Foco().texto")
    end)
  end)
end

describe("an edit", function()
  it("adds the game's first menu, and takes it away", function()
    local game = reloading "clicks = 0"
    local menu = " ui = require 'enginejs.ui' "
      .. "ui.Abrir(function() return ui.Menu { ui.Boton('A', function() clicks = 1 end) } end)"
    assert.same({}, game:edit("clicks = 0", "clicks = 0" .. menu))
    game:call("enginejs.game.input.events", "push", events_of "return")
    assert.equal("1", game:steps(1):ask "clicks")
    game:edit(menu, "")
    assert.equal("0", game:ask "#g.figuras")
  end)
end)

describe("a menu's state", function()
  local STATE = "(ui.Foco().id or ui.Foco().texto) .. name .. total .. (ui.Buscar('own').valor or '') "
    .. ".. ui.Buscar('list').desplazamiento"
  local SCRIPT = "'Ada' left backspace down 'x' down return return down pagedown pagedown down"

  it("is rewound", function()
    local source = GAME .. "open() function g.updateListener() seen = " .. STATE .. " end g.Animar()"
    local run, seen = rewinding(sandbox(source).folder, { seed = 1 }), {}
    local function look() return run:call("enginejs.game.inspector.probe", "evaluate", "seen")[1] end
    for step, event in ipairs(events_of(SCRIPT)) do
      run:step { event }
      seen[step] = look()
    end
    assert.matches("Row 14Aa2x%d%d%d", seen[#seen])
    for _, step in ipairs { 3, #seen - 1, 9, 1, 15 } do
      run:seek(step)
      assert.equal(seen[step], look(), step)
    end
  end)

  it("is replayed, with what was pasted", function()
    local box = sandbox(GAME .. "if not arg[1] then print = tostring end g.Portapapeles 'pasted' open() g.Animar() "
      .. "function g.updateListener() if g.contador == 40 then print(" .. STATE .. ") end end")
    local run = rewinding(box.folder, { seed = 1, record = box:path "run.replay", headless = true })
    run:step { { type = "key", name = "left ctrl", on = true }, table.unpack(events_of "v") }
    run:step { { type = "key", name = "left ctrl", on = false } }
    run:step(events_of "down down return")
    run:steps(37)
    run:close()
    local replayed = box:run { "--headless", "--replay", "run.replay", "--", "aloud" }
    assert.same({ status = 0, stdout = "Addpasted10\n", stderr = "" }, replayed)
  end)
end)

it("a menu's text is edited with no notice, after another page has been shown", function()
  local game = reloading [[ui, page = require "enginejs.ui", "main"
    ui.Abrir(function() return ui.Menu { id = page, ui.Boton { texto = "Back" } } end)
    function play() g.Despues(0.1, function() page = "options" end) end]]:steps(20)
  assert.same({ {}, "Return" }, { game:edit("Back", "Return"), game:ask "ui.Foco().texto" })
end)
