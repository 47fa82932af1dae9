local game = require "enginejs.test"
local menus = require "tests.support.menus"
local ui = require "enginejs.ui"

local open, press = menus.open, menus.press

describe("a widget's value", function()
  it("is gone once the script's is", function()
    local key
    open(function()
      return ui.Menu { ui.Tecla { texto = "Jump", valor = key, cambioListener = function(input) key = input end } }
    end)
    for _, input in ipairs { "x", "y" } do
      press("return", input)
      assert.equal("pos:" .. input, ui.Buscar("Jump").valor)
      key = nil
      assert.is_nil(ui.Buscar("Jump").valor)
      key = "space"
    end
  end)

  it("is false for a key that stays unbound", function()
    open(function() return ui.Menu { ui.Tecla { texto = "Jump", valor = false } } end)
    press("return", "x")
    assert.is_false(ui.Buscar("Jump").valor)
  end)

  it("stops at each step of a slider, and at its end", function()
    local value
    local function slide(from, ...)
      value = from
      local seen = {}
      for index, key in ipairs { ... } do
        press(key)
        seen[index] = value
      end
      return table.concat(seen, " ")
    end
    open(function()
      return ui.Menu { ui.Deslizador { id = "n", maximo = 100, paso = 30, valor = value,
        cambioListener = function(new) value = new end } }
    end)
    assert.equal("90 100 100 90 60", slide(60, "right", "right", "right", "left", "left"))
    assert.same({ "60", "30", "0 0" }, { slide(50, "right"), slide(50, "left"), slide(10, "left", "left") })
    local x, y, width = table.unpack(menus.box "n")
    game.click(x + width - 15 - 9 - 0.03 * (width - 48), y + 10)
    assert.equal(100, value)
  end)
end)

describe("a mistake", function()
  it("is named with its cure", function()
    assert.error_matches(function() ui.Selector { opciones = {} } end, "opciones is empty")
    assert.error_matches(function() ui.Boton { tamano = 30 } end, "as tema = { tamano = ... }", 1, true)
    assert.error_matches(function() ui.Etiqueta { fuente = 1 } end, "as tema = { fuente = ... }", 1, true)
  end)
end)
