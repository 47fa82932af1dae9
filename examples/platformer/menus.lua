-- The title's menu, the pause and the options, and how they look.
local art = require "art"
local language = require "language"
local options = require "options"
local score = require "score"
local ui = require "enginejs.ui"

local say = language.say

local GOLD = "#ffe066"
local ACTION_NAMES = { ["run left"] = "Left", ["run right"] = "Right", jump = "Jump" }
local START = { ["pad start"] = "return" }
local NAME_WIDTH, SLOT_WIDTH = 54, 74

---@param cell integer Of art/menu.png.
---@return ui.Piel
local function skin(cell)
  return { imagen = g.Imagen{ src = "art/menu.png", region = { 8 * cell, 0, 8, 8 }, bordes = 3 } }
end

---@type ui.Tema
local THEME = {
  fuente = art.FONT, tamano = 8, color = "#fff3dc", tenue = "#b48fb8", acento = GOLD, contorno = "#2b1a33",
  velo = "#2b1a33a0", espacio = 2, margen = { 6, 3 }, redondeo = 0, anchuraControl = 96,
  panel = skin(0), normal = skin(1), enfocado = skin(2), pulsado = skin(3), hueco = skin(3),
  tirador = { relleno = "#fff3dc", borde = "#1a0f22" },
  sonidoFoco = g.Sonido{ src = "sounds/land.ogg", volumen = 0.5, tono = 1.6 },
  sonidoClick = g.Sonido{ src = "sounds/coin.ogg", volumen = 0.6 },
}

local menus = {}

---@param text string
---@return ui.Elemento
local function heading(text)
  return ui.Etiqueta{ texto = say(text), tamano = 16, color = GOLD }
end

---@param text string Also its id, which is the same in every language.
---@param clicked function
---@return ui.Elemento
local function button(text, clicked)
  return ui.Boton{ id = text, texto = say(text), clickListener = clicked }
end

---@param text string
---@param name string
---@return ui.Elemento
local function volume(text, name)
  return ui.Deslizador{
    id = name, texto = say(text), valor = options.chosen[name], paso = 0.1,
    cambioListener = function(value) options.set(name, value) end,
  }
end

---@param action string
---@return ui.Elemento
local function bindings(action)
  local slots = {}
  for slot, device in ipairs(options.SLOTS) do
    slots[slot] = ui.Tecla{
      id = action .. " " .. slot, valor = options.chosen[action][slot], dispositivo = device, pista = say "Press…",
      anchura = SLOT_WIDTH, tema = { margen = { 2, 3 }, hueco = false },
      cambioListener = function(input) options.bind(action, slot, input) end,
    }
  end
  return ui.Fila{ ui.Etiqueta{ texto = say(ACTION_NAMES[action]), anchura = NAME_WIDTH }, slots }
end

---@param text string
---@return ui.Elemento
local function column_title(text)
  return ui.Etiqueta{ texto = say(text), anchura = SLOT_WIDTH, alineacion = "centro", color = THEME.tenue }
end

---@param close function
---@return ui.Elemento
local function options_page(close)
  local rows = {}
  for index, action in ipairs(options.ACTIONS) do rows[index] = bindings(action) end
  return ui.Menu{
    id = "options", tema = THEME, cancelarListener = close,
    heading "Options",
    volume("Music", "music"),
    volume("Effects", "effects"),
    ui.Selector{
      id = "language", texto = say "Language", valor = options.chosen.language, opciones = language.NAMES,
      cambioListener = function(code) options.set("language", code) end,
    },
    ui.Fila{ altura = 16, alineacion = "derecha", column_title "Key", column_title "Other key",
      column_title "Gamepad" },
    rows,
    ui.Fila{ altura = 2 },
    ui.Fila{ alineacion = "derecha", button("Reset controls", options.reset_controls), button("Back", close) },
  }
end

---@param play function
function menus.title(play)
  local in_options, best = false, score.best()
  ui.Abrir(function()
    if in_options then return options_page(function() in_options = false end) end
    local run, jump = options.chosen["run left"][1], options.chosen.jump[1]
    return ui.Menu{
      id = "title", tema = THEME, fondo = false, velo = false, anchura = g.anchura, altura = g.altura, teclas = START,
      ui.Etiqueta{ texto = say "Light the four beacons before the night is out", y = 76, color = GOLD },
      ui.Columna{ y = 96, anchura = 84, button("Play", play), button("Options", function() in_options = true end) },
      best > 0 and ui.Etiqueta{ texto = say "Best" .. " " .. best, x = -8, y = 8, anclaX = 1 },
      ui.Etiqueta{
        y = 203,
        texto = say("%s, %s: run    %s: jump    Esc: pause"):format(
          g.NombreTecla(run), g.NombreTecla(options.chosen["run right"][1]), g.NombreTecla(jump)),
      },
    }
  end)
end

---Lets the player pause, and pauses when the window loses the keyboard.
function menus.pause()
  local in_options = false
  local function resume() g.pausa, in_options = false, false end
  ui.Abrir(function()
    if in_options then return options_page(function() in_options = false end) end
    return g.pausa and ui.Menu{
      id = "pause", tema = THEME, anchura = 130, cancelarListener = resume,
      heading "Paused",
      button("Play on", resume),
      button("Options", function() in_options = true end),
      button("Give up", function() g.CambiarEscena("title") end),
    }
  end)
  function g.actionListener(action, pressed)
    if not pressed or action ~= "menu" then return end
    if g.pausa then resume() else g.pausa = true end
  end
  function g.focusListener(focused)
    if not focused then g.pausa = true end
  end
end

---@param go_on function
function menus.ending(go_on)
  ui.Abrir(function()
    return ui.Menu{ tema = THEME, fondo = false, velo = false, y = 192, teclas = START, button("Go on", go_on) }
  end)
end

return menus
