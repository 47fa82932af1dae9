-- Text objects, in the built-in font.
local figures = require "enginejs.game.tiled.figures"
local outline = require "enginejs.game.tiled.outline"

local texts = {}

local ALIGNMENTS = { left = "izquierda", justify = "izquierda", center = "centro", right = "derecha" }

---The share of a text's spare room that goes before it.
local SHARES_ACROSS = { izquierda = 0, centro = 0.5, derecha = 1 }
local SHARES_DOWN = { top = 0, center = 0.5, bottom = 1 }

---As shares of the text's size: a line's thickness, and how far down each kind is.
local THICKNESS, UNDERLINE, STRIKEOUT = 1 / 16, 1, 0.64

---@param node Node
---@param object MapObject
---@param down number
local function add_lines(node, object, down)
  local look = object.figura.transform
  local boxes = g.SeleccionTexto(object.texto, look, 0, #object.texto)
  node:spend("objects", #boxes // 4)
  for at = 1, #boxes, 4 do
    figures.make(node, "cuadrado", {
      x = boxes[at], y = boxes[at + 1] + math.floor(down * look.tamano + 0.5), anchura = boxes[at + 2],
      altura = math.max(1, look.tamano * THICKNESS), relleno = look.relleno, mezcla = look.mezcla,
    }, object.figura).nombre = ""
  end
end

---@param node Node
---@param object MapObject
---@param outer Surroundings
function texts.add(node, object, outer)
  local text = node:child("text") --[[@as Node]]
  local alignment = text:choice("halign", "left", ALIGNMENTS)
  object.texto = text:text("text")
  local wraps = text:boolean("wrap", false)
  local transform = { tamano = text:number("pixelsize", 16, 0, 4096), anchura = wraps and object.anchura or 0 }
  local across, down = wraps and 0 or SHARES_ACROSS[alignment], text:choice("valign", "top", SHARES_DOWN)
  local spare = down > 0 and object.altura - select(2, g.MedirTexto(object.texto, transform)) or 0
  local corner = outline.turned({ across * object.anchura, down * spare }, math.deg(object.rotacion))
  transform.x, transform.y, transform.pivoteX, transform.rotacion = corner[1], corner[2], across, object.rotacion
  transform.texto, transform.relleno, transform.alineacion = object.texto, text:color("color"), alignment
  transform.mezcla = outer.blend
  figures.add_object(node, object, outer, "texto", transform)
  if text:boolean("underline", false) then add_lines(node, object, UNDERLINE) end
  if text:boolean("strikeout", false) then add_lines(node, object, STRIKEOUT) end
end

return texts
