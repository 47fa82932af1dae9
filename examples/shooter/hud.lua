-- Gauges, announcements, the gun sight and the pause screen.
local score = require "score"
local ship = require "ship"
local space = require "space"
local text = require "text"
local ui = require "enginejs.ui"

local hud = {}

local CELL_WIDTH, DASH_WIDTH, BOSS_WIDTH = 24, 120, 420
local SIGHT_SIZE = 32
local POINTER_DISTANCE = 70 -- From the ship to the arrow that shows the way.

---Adds a bar on a dark track.
---@param x number
---@param y number
---@param height number
---@param color string
---@return fun(full: number, length: number) set Both in pixels.
local function add_bar(x, y, height, color)
  local track = g.Transform{ x = x, y = y, altura = height, relleno = "#ffffff24", hud = true }
  local fill = g.Transform{ x = x, y = y, altura = height, relleno = color, hud = true }
  g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = track })
  g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = fill })
  return function(full, length) fill.anchura, track.anchura = full, length end
end

---@param player Figura
local function add_gauges(player)
  local corner = text.panel(20, 14)
  text.add(corner, "Hull", { tamano = 13, alineacion = "izquierda", relleno = text.GREY })
  text.add(corner, "Dash", { y = 20, tamano = 13, alineacion = "izquierda", relleno = text.GREY })
  local hull = text.add(corner, "", { tamano = 13, alineacion = "izquierda" })
  local set_hull, set_dash = add_bar(68, 17, 11, "#6dff9a"), add_bar(68, 40, 5, text.BLUE)
  local set_boss = add_bar((g.anchura - BOSS_WIDTH) / 2, g.altura - 30, 10, text.RED)
  local tally = text.panel(g.anchura - 22, 10)
  local points = text.add(tally, "", { tamano = 28, alineacion = "derecha" })
  local multiplier = text.add(tally, "", { y = 36, tamano = 18, alineacion = "derecha", relleno = text.GOLD })
  g.Cada(0, function()
    points.texto, multiplier.texto = score.now, "×" .. score.multiplier()
    set_hull(CELL_WIDTH * player.hull, CELL_WIDTH * player.max_hull)
    hull.texto = ("%d/%d"):format(player.hull, player.max_hull)
    hull.x = 56 + CELL_WIDTH * player.max_hull
    set_dash(DASH_WIDTH * ship.dash_charge(player), DASH_WIDTH)
    local boss = g.Etiquetadas("boss")[1]
    if boss then set_boss(BOSS_WIDTH * (1 - boss.damage / boss.kind.health), BOSS_WIDTH) else set_boss(0, 0) end
  end)
end

---@param figure Figura
---@return boolean
local function out_of_view(figure)
  local x, y = g.camara:ALienzo(figure.transform.x, figure.transform.y)
  return x < 0 or x > g.anchura or y < 0 or y > g.altura
end

---The sight follows the mouse, and an arrow points to the upgrades or the oldest enemy while they are out of view.
---@param player Figura
local function add_guides(player)
  local sight = g.Transform{ anchura = SIGHT_SIZE, altura = SIGHT_SIZE, imagen = g.Imagen("art/sight.png"), hud = true }
  local arrow = g.Transform{ puntos = { 0, 0, -14, 7, -10, 0, -14, -7 }, relleno = text.GOLD, pivoteX = 1, plano = 4 }
  g.AgregarFigura(g.Figura{ tipo = "imagen", transform = sight })
  g.AgregarFigura(g.Figura{ tipo = "poligono", transform = arrow })
  g.Cada(0, function()
    sight.x, sight.y = g.puntero.lienzoX - SIGHT_SIZE / 2, g.puntero.lienzoY - SIGHT_SIZE / 2
    sight.visible = g.puntero.dentro
    local goal = g.Etiquetadas("upgrade")[2] or g.Etiquetadas("enemy")[1]
    arrow.visible = goal ~= nil and player.enEscena and out_of_view(goal)
    if not arrow.visible then return end
    arrow.rotacion = space.bearing(player, goal)
    arrow.x = player.transform.x + POINTER_DISTANCE * math.cos(arrow.rotacion)
    arrow.y = player.transform.y + POINTER_DISTANCE * math.sin(arrow.rotacion)
  end)
end

local function add_pause_screen()
  local function toggle()
    g.pausa = not g.pausa
    g.puntero.visible = g.pausa
  end
  ui.Abrir(function()
    return g.pausa and ui.Menu{
      tema = text.THEME, anchura = 280, teclas = { ["pos:w"] = "up", ["pos:s"] = "down" },
      ui.Etiqueta{ texto = "Paused", tamano = 54 },
      ui.Boton("Fly on", toggle),
      ui.Boton("Give up", function() g.CambiarEscena("title") end),
    }
  end)
  function g.actionListener(action, pressed)
    if pressed and action == "hold on" then toggle() end
  end
  function g.focusListener(focused)
    if not focused and not g.pausa then toggle() end
  end
end

---@param player Figura
function hud.add(player)
  g.puntero.visible = false
  add_gauges(player)
  add_guides(player)
  add_pause_screen()
end

---Slides two lines in, and fades them out.
---@param small string
---@param large string
function hud.announce(small, large)
  local panel = text.panel(g.anchura / 2 - 200, 70)
  text.add(panel, small, { tamano = 16, relleno = text.BLUE })
  text.add(panel, large, { y = 22, tamano = 38 })
  g.Interpolar(panel.transform, 0.5, { x = g.anchura / 2 }, "outExpo")
  g.Interpolar(panel.transform, 0.4, { opacidad = 0 }, {
    retraso = 1.6, finListener = function() g.QuitarFigura(panel) end,
  })
end

return hud
