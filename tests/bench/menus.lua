-- The processor time that an open menu adds to a step: enginejs --headless --no-reload tests/bench/menus.lua
local ui = require "enginejs.ui"

local STEPS, ROUNDS = 500, 5

g.InitCanvasStatic("Menus", 800, 600)

local function options()
  return ui.Menu {
    ui.Etiqueta { texto = "Options", tamano = 32 }, ui.Campo { texto = "Name", valor = "Ada" },
    ui.Deslizador "Music", ui.Deslizador "Effects", ui.Interruptor "Full screen",
    ui.Selector { texto = "Language", opciones = { "English", "Русский" } },
    ui.Tecla { texto = "Jump", valor = "space" },
    ui.Fila { ui.Boton "Reset", ui.Boton "Back" },
  }
end

local function list(total)
  return function()
    return ui.Menu {
      ui.Lista { total = total, altura = 480, mostrar = g.contador * 7 % total + 1,
        elemento = function(index) return ui.Boton("Row " .. index) end },
    }
  end
end

for _, case in ipairs {
  { "a menu that shows nothing", function() end }, { "an options screen", options },
  { "a scrolling list of 100 rows", list(100) }, { "10,000 rows", list(10000) }, { "1,000,000 rows", list(1000000) },
} do
  local menu, best = ui.Abrir(case[2]), math.huge
  for _ = 1, ROUNDS do
    local began = os.clock()
    g.Avanzar(STEPS)
    best = math.min(best, os.clock() - began)
  end
  print(("%-30s %.3f ms a step"):format(case[1], best / STEPS * 1000))
  g.QuitarFigura(menu)
end
g.Salir()
