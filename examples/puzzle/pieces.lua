-- How the pieces look. Each is a `grupo` at the centre of its cell, and its parts are children.
local art = require "art"

local SIZE = 76
local BUD_SCALE = 0.55
local MARKS = { [1] = "red.png", [2] = "green.png", [4] = "blue.png" } -- Shapes, for those who cannot tell the hues.
local ABOVE_LIGHT = 2 -- The beams are on plano 1.

local pieces = { SIZE = SIZE }

---@type table<string, fun(figure: Figura, piece: Piece)>
local DRESS = {}

function DRESS.empty() end

function DRESS.rock(figure)
  art.image("rock.png", { anchura = SIZE, plano = ABOVE_LIGHT }, figure)
end

function DRESS.lamp(figure, piece)
  local color = art.LIGHT[piece.color]
  art.image("lamp.png", { anchura = SIZE, rotacion = math.atan(piece.dy, piece.dx), plano = ABOVE_LIGHT }, figure)
  art.image(MARKS[piece.color], { anchura = 22, tinte = color, plano = ABOVE_LIGHT }, figure)
  local halo = art.image("glow.png", { anchura = 130, tinte = color, aditivo = true, plano = ABOVE_LIGHT }, figure)
  g.Interpolar(halo.transform, 1.2, { opacidad = 0.5 }, { curva = "inOutSine", vaiven = true, veces = math.huge })
end

function DRESS.mirror(figure, piece)
  figure.angle = piece.slant * math.pi / 4
  figure.plinth = art.image("plinth.png", { anchura = SIZE }, figure)
  figure.pane = art.image(piece.kind .. ".png", { anchura = SIZE, rotacion = figure.angle, plano = ABOVE_LIGHT },
    figure)
end
DRESS.glass = DRESS.mirror

function DRESS.flower(figure, piece)
  local color = art.LIGHT[piece.color]
  art.image("leaf.png", { anchura = SIZE, rotacion = piece.column * 2 + piece.row }, figure)
  figure.halo = art.image("glow.png", { anchura = 200, tinte = color, aditivo = true, opacidad = 0, plano = 1 }, figure)
  figure.petals = art.image("petals.png", {
    anchura = SIZE, tinte = color, escalaX = BUD_SCALE, escalaY = BUD_SCALE, plano = ABOVE_LIGHT,
  }, figure)

  local wanted = {}
  for bit in pairs(MARKS) do
    if piece.color & bit ~= 0 then table.insert(wanted, bit) end
  end
  table.sort(wanted)
  local label = art.panel(13 * #wanted + 8, 16, { y = 28, relleno = "#0a0f2bdd", plano = ABOVE_LIGHT }, figure)
  for index, bit in ipairs(wanted) do
    art.image(MARKS[bit], { x = 13 * (index - (#wanted + 1) / 2), anchura = 11, tinte = art.LIGHT[bit] }, label)
  end
end

---@param piece Piece
---@param x number
---@param y number
---@return Figura
function pieces.add(piece, x, y)
  local figure = art.add("grupo", { x = x, y = y })
  figure.piece, figure.etiquetas = piece, piece.kind
  figure.tile = art.image("tile.png", { anchura = SIZE }, figure)
  DRESS[piece.kind](figure, piece)
  return figure
end

---@param mirror Figura
function pieces.turn(mirror)
  mirror.piece.slant, mirror.angle = -mirror.piece.slant, mirror.angle + math.pi / 2
  g.Interpolar(mirror.pane.transform, 0.25, { rotacion = mirror.angle }, "outBack")
end

---@param mirror Figura
---@param hovered boolean
function pieces.highlight(mirror, hovered)
  local scale = hovered and 1.18 or 1
  g.Interpolar(mirror.plinth.transform, 0.15, { escalaX = scale, escalaY = scale }, "outQuad")
end

---@param flower Figura
---@param open boolean
function pieces.set_open(flower, open)
  local scale = open and 1.05 or BUD_SCALE
  local shape = { escalaX = scale, escalaY = scale, rotacion = open and math.pi / 2 or 0 }
  flower.open = open
  g.Interpolar(flower.petals.transform, 0.6, shape, open and "outBack" or "outCubic")
  g.Interpolar(flower.halo.transform, 0.5, { opacidad = open and 0.8 or 0 })
end

return pieces
