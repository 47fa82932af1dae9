-- The buttons along the bottom, and the pages that open over a run.
local actions = require "rules.actions"
local art = require "view.art"
local backpack = require "backpack"
local controls = require "controls"
local floors = require "rules.floors"
local hero = require "rules.hero"
local saves = require "saves"
local sight = require "rules.sight"
local ui = require "enginejs.ui"
local world = require "rules.world"

local PAD_LABELS = { wait = "A", explore = "X", pack = "Y", menu = "Start" }

local menus = {}

---@type string? One of PAGES.
local page

local function close() page = nil end

---@param name string
---@return function
local function opener(name) return function() page = name end end

local function to_title()
  saves.keep_run()
  g.CambiarEscena("title")
end

---@return ui.Elemento[]
function menus.volumes()
  local sliders = {}
  for label, bus in pairs{ Music = g.Canal("musica"), Sound = g.Canal("efectos") } do
    sliders[#sliders + 1] = ui.Deslizador{
      texto = label, valor = bus.volumen, paso = 0.1,
      cambioListener = function(volume)
        bus.volumen = volume
        saves.keep_volumes()
      end,
    }
  end
  return sliders
end

---@param back function
---@return ui.Elemento
function menus.help(back)
  local rows = {}
  for index, cells in ipairs{
    { "", "Keys", "Gamepad", "Pointer" },
    { "Walk, strike", "Arrows", "Pad, stick", "Click there" },
    { "Wait, descend", "Space", "A", "Click yourself" },
    { "Explore, fight", g.NombreTecla("explore"), "X", "Its button" },
    { "Pack", g.NombreTecla("pack"), "Y", "Its button" },
  } do
    local row = {}
    for column, text in ipairs(cells) do
      row[column] = ui.Etiqueta{ texto = text, anchura = 66, color = (index == 1 or column == 1) and art.PALE or nil }
    end
    rows[index] = ui.Fila(row)
  end
  return art.page("help", "How to play", back, {
    anchura = 300,
    "Nothing moves until you do. Each turn burns oil, and wounds do not heal by themselves, so spend the braziers "
      .. "wisely: each can be lit once.",
    "A sleeping monster takes double damage. Red cells will be struck in the next turn. Doors and tall grass hide you.",
    rows, ui.Boton("Back", back),
  })
end

---@type table<string, fun(): ui.Elemento>
local PAGES = {}

function PAGES.help() return menus.help(opener("menu")) end

function PAGES.pack() return backpack(close) end

function PAGES.menu()
  return art.page("menu", "Emberdeep", close, {
    ui.Boton("Play on", close), ui.Boton("Messages", opener("log")), ui.Boton("How to play", opener("help")),
    menus.volumes(), ui.Boton("Save and leave", to_title),
  })
end

function PAGES.log()
  local log = world.run.log
  local function line(index) return art.label(log[index].text, art.TONES[log[index].tone]) end
  return art.page("log", "Messages", opener("menu"), {
    anchura = 360,
    ui.Lista{ id = "lines", total = #log, elemento = line, mostrar = #log, altura = 170, espacio = 2 },
    ui.Boton("Back", opener("menu")),
  })
end

function PAGES.boon()
  local choices = { anchura = 230 }
  for number, boon in ipairs(hero.BOONS) do
    choices[number] = ui.Boton{
      id = boon.name, clickListener = function() hero.choose_boon(number) end,
      ui.Fila{ art.icon(boon.icon), ui.Columna{ espacio = 0, art.label(boon.name), art.label(boon.hint, art.PALE) } },
    }
  end
  return art.page("boon", "Level " .. world.run.hero.level, nil, choices)
end

function PAGES.result()
  local run, me = world.run, world.run.hero
  local has_won = run.outcome == "won"
  return art.page("result", has_won and "The sun will rise" or "Your light is out", nil, {
    anchura = 230,
    has_won and "You carry the Ember up into the morning."
      or ("Slain by %s in %s."):format(run.cause, floors[run.depth].name),
    ("Level %d, %d kills, %d gold, %d turns."):format(me.level, me.kills, me.gold, run.turn),
    ui.Etiqueta{ id = "score", texto = "Score: " .. saves.score(), color = art.GOLD },
    ui.Boton("Leave", to_title),
  })
end

---@param label string
---@param action string
---@param clicked function
---@return ui.Elemento
local function tool(label, action, clicked)
  local input = g.mandos[1] and PAD_LABELS[action] or g.NombreTecla(action)
  return ui.Boton{
    id = action, anchura = 44, espacio = 0, margen = { 0, 3 }, alineacion = "centro", clickListener = clicked,
    label, ui.Etiqueta{ texto = input, color = art.PALE },
  }
end

---@return ui.Elemento|false
local function toolbar()
  return not world.run.outcome and ui.Menu{
    tema = art.THEME, modal = false, fondo = false, margen = 3, anclaX = 1, anclaY = 1,
    ui.Fila{
      espacio = 2,
      tool(actions.can_descend() and "Descend" or "Wait", "wait", actions.wait),
      tool(sight.threat() and "Fight" or "Explore", "explore", controls.explore),
      tool("Pack", "pack", opener("pack")), tool("Menu", "menu", opener("menu")),
    },
  }
end

---@return boolean
function menus.is_open() return page ~= nil or world.run.hero.boons_due > 0 end

function menus.result() g.Despues(1.5, opener("result")) end

function menus.open()
  page = nil
  ui.Abrir(toolbar)
  ui.Abrir(function() return page and PAGES[page]() end)
  g.Rutina(function()
    while true do
      g.Esperar(function() return world.run.hero.boons_due > 0 and not world.run.outcome end)
      g.Esperar(0.6) -- So that a key which was meant for the fight does not choose.
      page = "boon"
      g.Esperar(function() return world.run.hero.boons_due == 0 end)
      page = nil
    end
  end)
  function g.actionListener(action, is_down)
    if not is_down or not PAGES[action] or world.run.outcome or world.run.hero.boons_due > 0 then return end
    page = page ~= action and action or nil
  end
end

return menus
