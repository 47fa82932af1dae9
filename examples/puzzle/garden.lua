-- The scene that is played: one garden, its beams of light, and the dialogs over it.
local art = require "art"
local levels = require "levels"
local pieces = require "pieces"
local progress = require "progress"
local rules = require "rules"
local ui = require "enginejs.ui"

local CENTRE_X, CENTRE_Y = 480, 308
local SECONDS_PER_CELL = 0.018 -- How slowly the light is shown to travel.
local ADMIRE_SECONDS = 1.3
local CHIME = { 1, 9 / 8, 4 / 3, 3 / 2, 5 / 3, 2 } -- Each flower that opens rings a higher note.

local TURN = g.Sonido{ src = "sounds/turn.ogg" }
local BLOOM = g.Sonido{ src = "sounds/bloom.ogg" }
local WILT = g.Sonido{ src = "sounds/wilt.ogg" }
local SOLVED = g.Sonido{ src = "sounds/solved.ogg" }

---@class Play
---@field number integer
---@field board Board
---@field turns integer
---@field counter Figura
---@field beams table<string, Figura> By the place of their ray.
---@field solved? boolean

local garden = {}

---@param board Board
---@param place Piece|Ray
---@return number x, number y
local function centre_of(board, place)
  return CENTRE_X + (place.column - (board.columns + 1) / 2) * pieces.SIZE,
    CENTRE_Y + (place.row - (board.rows + 1) / 2) * pieces.SIZE
end

---@param board Board
---@param ray Ray
---@return Figura
local function add_beam(board, ray)
  local x, y = centre_of(board, ray)
  local leaves = ray.column < 1 or ray.column > board.columns or ray.row < 1 or ray.row > board.rows
  local outwards = math.min(ray.column, ray.row) < 1 and math.pi or 0
  return art.image(leaves and "beam-end.png" or "beam.png", {
    x = x, y = y, anchura = pieces.SIZE, altura = 40, rotacion = outwards + (ray.upright and math.pi / 2 or 0),
    opacidad = 0, plano = 1,
  })
end

---Fades in the beams that have light, from the lamps outwards, and fades out the others.
---@param play Play
---@param rays table<string, Ray>
local function show_beams(play, rays)
  for place, ray in pairs(rays) do play.beams[place] = play.beams[place] or add_beam(play.board, ray) end
  for place, beam in pairs(play.beams) do
    local ray = rays[place]
    local look = ray and { opacidad = 1, tinte = art.LIGHT[ray.color] } or { opacidad = 0 }
    if beam.fade then beam.fade:Cancelar() end
    beam.fade = g.Interpolar(beam.transform, 0.1, look, { retraso = ray and ray.distance * SECONDS_PER_CELL or 0 })
  end
end

---@param light table<Piece, integer>
local function show_flowers(light)
  local opened = 0
  for _, flower in ipairs(g.Etiquetadas("flower")) do
    local open, place = light[flower.piece] == flower.piece.color, flower.transform
    if open then opened = opened + 1 end
    if open and not flower.open then
      BLOOM:Reproducir{ tono = CHIME[math.min(opened, #CHIME)], paneo = place.x / CENTRE_X - 1 }
      art.sparkle(place.x, place.y, art.LIGHT[flower.piece.color], 14)
    elseif flower.open and not open then
      WILT:Reproducir()
    end
    pieces.set_open(flower, open)
  end
end

---A dialog over the garden, with the ways out of it.
---@param play Play
---@param title string
---@param body ui.Elemento[]
---@param label string
---@param go_on function
---@return ui.Elemento
local function dialog(play, title, body, label, go_on)
  return ui.Menu{
    id = title, tema = art.THEME, margen = 24, espacio = 22, cancelarListener = not play.solved and go_on or nil,
    ui.Etiqueta{ texto = title, tamano = 32, color = art.GOLD },
    body,
    ui.Fila{
      art.button("Gardens", function() g.CambiarEscena("gardens") end),
      art.button("Restart", function() g.CambiarEscena("garden", play.number) end),
      art.button(label, go_on, true),
    },
  }
end

---@param play Play
local function toggle_pause(play)
  g.pausa = not (g.pausa or play.solved)
end

---The button in the corner, or the pause.
---@param play Play
local function add_menu(play)
  local function toggle() toggle_pause(play) end
  ui.Abrir(function()
    if not g.pausa then
      return ui.Menu{ tema = art.THEME, modal = false, fondo = false, x = 21, y = 17, art.button("Menu", toggle) }
    end
    local help = ui.Etiqueta "Match the par to win three stars.\nEsc pauses, and R restarts."
    return dialog(play, "Paused", { help }, "Resume", toggle)
  end)
end

---@param play Play
local function celebrate(play)
  local stars = progress.record(play.number, play.turns)
  g.Esperar(0.4)
  SOLVED:Reproducir()
  for _, flower in ipairs(g.Etiquetadas("flower")) do
    art.sparkle(flower.transform.x, flower.transform.y, art.LIGHT[flower.piece.color], 50)
  end
  g.Esperar(ADMIRE_SECONDS)
  local function go_on() g.CambiarEscena(play.number < #levels and "garden" or "ending", play.number + 1) end
  local menu = ui.Abrir(function()
    local tally = ui.Etiqueta{ texto = play.counter.transform.texto, tamano = 16, color = art.PALE }
    return dialog(play, ({ "In bloom", "Lovely", "Perfect!" })[stars], { art.stars(stars, 64), tally }, "Next", go_on)
  end)
  menu.transform.opacidad, menu.transform.y = 0, 30
  g.Interpolar(menu.transform, 0.3, { opacidad = 1, y = 0 }, "outCubic")
end

---Shows the board as it now is.
---@param play Play
local function refresh(play)
  local light, rays = rules.shine(play.board)
  show_beams(play, rays)
  show_flowers(light)
  play.counter.transform.texto = ("Turns %d  ·  Par %d"):format(play.turns, levels[play.number].par)
  if rules.is_solved(play.board, light) and not play.solved then
    play.solved = true
    g.Rutina(celebrate, play)
  end
end

---@param play Play
---@param mirror Figura
local function make_turnable(play, mirror)
  g.Etiquetar(mirror, "turnable")
  function mirror.tile.hoverListener(_, inside) pieces.highlight(mirror, inside) end
  function mirror.tile.clickListener()
    if play.solved then return end
    play.turns = play.turns + 1
    pieces.turn(mirror)
    TURN:Reproducir{ tono = mirror.piece.slant > 0 and 1 or 1.12 }
    refresh(play)
  end
end

---@param number integer
function garden.build(number)
  local level = levels[number]
  local board = rules.read(level.plan)
  local counter = art.text("", { x = 936, y = 38, tamano = 20, alineacion = "derecha", relleno = art.GOLD })
  local play = { number = number, board = board, turns = 0, counter = counter, beams = {} }

  art.text(("%d. %s"):format(number, level.name), { x = CENTRE_X, y = 38, tamano = 28 })
  art.text(level.hint, { x = CENTRE_X, y = 572, tamano = 17, relleno = art.PALE })
  add_menu(play)
  art.panel(board.columns * pieces.SIZE + 20, board.rows * pieces.SIZE + 20, {
    x = CENTRE_X, y = CENTRE_Y, relleno = "#0a0f2bd8", borde = "#3b4c8c", grosor = 2,
  })
  for _, piece in ipairs(board.pieces) do
    local figure = pieces.add(piece, centre_of(board, piece))
    art.pop_in(figure, 0.02 * (piece.column + piece.row))
    if piece.slant then make_turnable(play, figure) end
  end
  g.Despues(0.5, function() refresh(play) end)
  function g.reloadListener() refresh(play) end -- The light follows an edited plan.

  function g.actionListener(action, pressed)
    if pressed and action == "menu" then toggle_pause(play) end
    if pressed and action == "restart" then g.CambiarEscena("garden", number) end
  end
end

return garden
