-- The title screen, the pause and the end of a level.
local art = require "art"
local levels = require "levels"
local pieces = require "pieces"
local rigs = require "rigs"
local score = require "score"
local ui = require "enginejs.ui"

local menus = {}

---@param text string
---@param scene string
---@param level? integer
---@return ui.Elemento
local function go_to(text, scene, level)
  return ui.Boton(text, function() g.CambiarEscena(scene, level) end)
end

---@param count integer
---@param radius number
---@return ui.Elemento
local function stars(count, radius)
  return ui.Fila{
    anchura = 7 * radius, altura = 2.2 * radius,
    drawListener = function(brush, width, height) art.stars(brush, width / 2, height / 2, radius, count) end,
  }
end

---@param number integer
---@return ui.Elemento
local function level_button(number)
  local best = score.best[number] or { points = 0, stars = 0 }
  return ui.Boton{
    id = levels[number].name, activo = number <= #score.best + 1, foco = number == #score.best + 1,
    clickListener = function() g.CambiarEscena("play", number) end,
    ui.Fila{
      ui.Etiqueta{ texto = levels[number].name, crecer = 1, alineacion = "izquierda" },
      best.points > 0 and ui.Etiqueta{ texto = best.points, tamano = 18 },
      stars(best.stars, 12),
    },
  }
end

function menus.title()
  art.text{ texto = "Windfall", x = g.anchura / 2, y = 30, tamano = 104, relleno = art.GOLD }
  rigs.windmill(200, 420)
  rigs.balloon(1160, 200)
  pieces.grub(1040, rigs.cart(1040, 30))
  ui.Abrir(function()
    local menu = { tema = art.THEME, anchura = 440, velo = false, anclaY = 0.62 }
    for number in ipairs(levels) do menu[number] = level_button(number) end
    table.insert(menu, ui.Boton("Quit", g.Salir))
    return ui.Menu(menu)
  end)
end

---Shows while the game is paused.
---@param number integer
function menus.pause(number)
  local function go_on() g.pausa = false end
  local sounds = g.Canal("efectos")
  ui.Abrir(function()
    return g.pausa and ui.Menu{
      tema = art.THEME, anchura = 400, cancelarListener = go_on,
      ui.Etiqueta{ texto = "Paused", tamano = 48, alineacion = "centro" },
      ui.Boton("Go on", go_on),
      go_to("Start again", "play", number),
      ui.Deslizador{ texto = "Sound", valor = sounds.volumen, cambioListener = function(to) sounds.volumen = to end },
      go_to("Levels", "title"),
    }
  end)
end

---@param number integer
---@param earned integer Stars; none if the level was lost.
function menus.result(number, earned)
  local verdict = earned == 0 and "Out of acorns" or levels[number + 1] and "Cleared!" or "The wood is yours!"
  local points = score.points -- Things may go on falling behind the menu.
  ui.Abrir(function()
    return ui.Menu{
      tema = art.THEME, anchura = 460,
      ui.Etiqueta{ texto = verdict, tamano = 42, alineacion = "centro" },
      stars(earned, 36),
      ui.Etiqueta{ id = "points", texto = points .. " points", alineacion = "centro" },
      earned > 0 and levels[number + 1] and go_to("Next level", "play", number + 1),
      go_to("Try again", "play", number),
      go_to("Levels", "title"),
    }
  end)
end

return menus
