local game = require "enginejs.test"
local menus = require "tests.support.menus"
local ui = require "enginejs.ui"

local RED = { color = "#ff0000", normal = false, enfocado = false, panel = false, tamano = 30 }

-- The first and last columns of a widget that have some of its text, from its left side.
local function ink(id)
  local x, y, width, height = table.unpack(menus.box(id))
  local first, last
  for column = 0, width - 1 do
    for row = height // 4, height // 2, 4 do
      if game.pixel(x + column, y + row):find("^#[c-f].[0-3]") then first, last = first or column, column end
    end
  end
  return first, last
end

describe("text that is short of room", function()
  it("takes a button's margin before it is cut", function()
    menus.open(function()
      return ui.Menu { tema = RED,
        ui.Boton { id = "free", texto = "HH", anchura = 120 }, ui.Boton { id = "tight", texto = "HH", anchura = 56 } }
    end)
    local first, last = ink "free"
    assert.same({ first - 32, last - 32 }, { ink "tight" })
  end)

  it("is not replaced by a wider ellipsis", function()
    menus.open(function()
      return ui.Menu { tema = RED, ui.Etiqueta { id = "cut", texto = "II", abreviar = "final", anchura = 16 } }
    end)
    local first, last = ink "cut"
    assert.is_true(last - first > 6)
  end)
end)

describe("a theme's alineacion", function()
  it("aligns the labels that have none of their own", function()
    menus.open(function()
      return ui.Menu { tema = RED, anchura = 200, ui.Etiqueta { id = "usual", texto = "H" },
        ui.Columna { tema = { alineacion = "izquierda" }, ui.Etiqueta { id = "themed", texto = "H" },
          ui.Etiqueta { id = "own", texto = "H", alineacion = "derecha" } } }
    end)
    local width = menus.box("usual")[3]
    assert.near(width / 2, ink "usual", 15)
    assert.near(0, ink "themed", 5)
    assert.near(width, ink "own", 25)
  end)
end)
