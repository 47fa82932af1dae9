-- The title screen, the pause, the choice of an upgrade and the end of a night.
local art = require "art"
local run = require "run"
local ui = require "enginejs.ui"
local upgrades = require "upgrades"
local yard = require "yard"

local menus = {}

local KEYS = { ["pos:w"] = "up", ["pos:s"] = "down", ["pos:a"] = "left", ["pos:d"] = "right" }

---@param fields table
---@return ui.Elemento
local function menu(fields)
  fields.tema, fields.teclas, fields.anchura = art.THEME, KEYS, fields.anchura or 560
  return ui.Menu(fields)
end

---@param text string
---@return ui.Elemento
local function heading(text)
  return ui.Etiqueta{ texto = text, tamano = 60, color = art.GOLD, alineacion = "centro" }
end

---@param text string
---@param scene string
---@return ui.Elemento
local function go_to(text, scene)
  return ui.Boton(text, function() g.CambiarEscena(scene) end)
end

---@param text string
---@param name string
---@return ui.Elemento
local function volume(text, name)
  local bus = g.Canal(name)
  return ui.Deslizador{ texto = text, valor = bus.volumen, cambioListener = function(to) bus.volumen = to end }
end

---@return ui.Elemento?
local function best_result()
  local best = run.best
  return best and ui.Etiqueta{
    id = "best", tamano = 20, color = art.DIM, alineacion = "centro",
    texto = ("Best: %s %s, %d slain"):format(best.won and "won in" or "lasted", art.clock(best.seconds), best.kills),
  }
end

function menus.title()
  g.ambiente, g.camara.zoom = yard.NIGHT, 4
  g.camara:Centrar(0, 10)
  art.add("hero still", 0, -8)
  g.AgregarFigura(g.Figura{ tipo = "luz", transform = { y = -12, radio = 110, relleno = "#a07828" } })
  for place, name in ipairs{ "spider", "zombie", "ghost", "skeleton", "bat", "pumpkin" } do
    for _, side in ipairs{ -1, 1 } do art.add(name, side * (24 + 20 * place), place % 2 * 14 - 16) end
  end
  art.label{ texto = "Candlewake", x = g.anchura / 2, y = 50, tamano = 140, relleno = art.GOLD }
  art.label{
    texto = "Walk with the arrows, WASD, a stick, the mouse or a finger. Your weapons fire by themselves.\n"
      .. "Gather gems to grow, and put out the Snuffer before it puts out you.",
    x = g.anchura / 2, y = 640, tamano = 20, interlineado = 1.3,
  }
  ui.Abrir(function()
    return menu{
      velo = false, anclaY = 0.75, go_to("Light the candle", "play"), go_to("Watch 5,000 rise", "horde"), best_result(),
    }
  end)
end

---A button in the corner, for a player who has no keys.
---@param press fun()
function menus.corner_button(press)
  ui.Abrir(function()
    return not g.pausa and not run.outcome and ui.Menu{
      tema = art.THEME, modal = false, fondo = false, margen = 0, anclaX = 1, x = -12, y = 30,
      ui.Boton{ id = "break", texto = "II", anchura = 56, clickListener = press },
    }
  end)
end

---Pauses the game under a menu.
---@param describe fun(close: fun()): ui.Elemento
local function interrupt(describe)
  g.pausa = true
  ui.Abrir(function(figure)
    return describe(function()
      g.pausa = false
      g.QuitarFigura(figure)
    end)
  end)
end

function menus.pause()
  interrupt(function(close)
    return menu{
      cancelarListener = close,
      keyListener = function(key)
        if key ~= "p" and key ~= "pad start" then return false end
        close()
        return true
      end,
      heading("Paused"), ui.Boton("Go on", close), volume("Music", "musica"), volume("Sound", "efectos"),
      go_to("Give up", "title"),
    }
  end)
end

---@param name string
---@param close fun()
---@return ui.Elemento
local function card(name, close)
  local upgrade, rank, icon = upgrades.ALL[name], run.ranks[name], art.picture(name)
  return ui.Boton{
    id = name,
    clickListener = function()
      upgrades.take(name)
      close()
    end,
    ui.Fila{
      ui.Fila{
        anchura = 80, altura = 72,
        drawListener = function(brush) brush:Imagen(icon, 34 - icon.anchura // 2, 36 - icon.altura // 2, 0, 4) end,
      },
      ui.Columna{
        crecer = 1, espacio = 6, alineacion = "izquierda", upgrade.title,
        ui.Etiqueta{ texto = rank and upgrade.next or upgrade.first, tamano = 20, color = "#d8d0e8" },
      },
      ui.Etiqueta{ texto = rank and "Rank " .. rank + 1 or "New!", tamano = 20, color = art.GOLD },
    },
  }
end

function menus.level_up()
  local offer = upgrades.offer()
  interrupt(function(close)
    local cards = {}
    for index, name in ipairs(offer) do cards[index] = card(name, close) end
    return menu{ anchura = 720, heading("Burn brighter"), cards }
  end)
end

---@param is_record boolean
function menus.result(is_record)
  local summary = ("%s, level %d, %d slain"):format(art.clock(run.seconds), run.level, run.kills)
  ui.Abrir(function()
    return menu{
      heading(run.outcome == "won" and "Dawn at last" or "Snuffed out"),
      ui.Etiqueta{ texto = summary, alineacion = "centro" },
      is_record and ui.Etiqueta{ texto = "A new best!", color = art.GOLD, alineacion = "centro" } or best_result(),
      go_to("Another night", "play"), go_to("Title", "title"),
    }
  end)
end

return menus
