-- Draws skins and text with a Pincel, in the menu's coordinates, however deep in clips it is. It keeps what it
-- has drawn, to draw that again.
local drawings = require "enginejs.shared.native.drawings"
local lettering = require "enginejs.shared.ui.lettering"
local themes = require "enginejs.shared.ui.themes"

---@class ui.Box
---@field x number
---@field y number
---@field width number
---@field height number

---@class ui.LivePart
---@field draw fun()
---@field opacity number
---@field from integer The brush's count of calls before it.
---@field to integer And after.

---@class ui.Painter
---@field brush Pincel
---@field private x number Where the brush's origin is in the menu.
---@field private y number
---@field private layers Figura[] One for each depth of `within`, kept from step to step.
---@field private depth integer
---@field private outermost ui.Painter It alone has the rest.
---@field private kept? userdata
---@field private is_kept boolean
---@field private live_parts? ui.LivePart[] Nil if nothing is to be kept, as when one lies inside a clip.
local Painter = {}
Painter.__index = Painter

---@return ui.Painter
function Painter.new()
  local painter = setmetatable({ x = 0, y = 0, layers = {}, depth = 1, is_kept = false }, Painter)
  painter.outermost = painter
  return painter
end

---@param brush Pincel
---@param keeps boolean
function Painter:begin(brush, keeps)
  self.brush, self.is_kept, self.live_parts = brush, false, keeps and {} or nil
end

function Painter:finish()
  if self.live_parts then self.kept, self.is_kept = drawings.keep(self.brush, self.kept), true end
end

---Draws what may look different in any step, and so is never kept.
---@param draw fun() It draws only through `within`.
function Painter:live(draw)
  if self.depth > 1 then self.outermost.live_parts = nil end
  local brush, parts = self.brush, self.live_parts
  local from = drawings.count(brush)
  draw()
  if not parts then return end
  parts[#parts + 1] = { draw = draw, opacity = brush.opacidad, from = from, to = drawings.count(brush) }
end

---Draws again all between the last `begin` and `finish`.
---@param brush Pincel
---@return boolean could
function Painter:redraw(brush)
  if not self.is_kept then return false end
  local from = 0
  self.brush = brush
  for _, part in ipairs(self.live_parts) do
    drawings.redraw(brush, self.kept, from, part.from)
    from, brush.opacidad = part.to, part.opacity
    part.draw()
  end
  drawings.redraw(brush, self.kept, from)
  return true
end

---A Pincel has no clip or origin of its own, but a figure that it draws has.
---@param box ui.Box
---@param clips boolean
---@param draw fun(painter: ui.Painter) Gets a fresh brush whose origin is the box's corner.
function Painter:within(box, clips, draw)
  local layer = self.layers[self.depth] or g.Figura { tipo = "grupo", transform = g.Transform() }
  local place = layer.transform
  self.layers[self.depth] = layer
  place.x, place.y, place.recortar = box.x - self.x, box.y - self.y, clips
  place.anchura, place.altura = box.width, box.height
  function layer.drawListener(_, brush)
    draw(setmetatable({ brush = brush, x = box.x, y = box.y, layers = self.layers, depth = self.depth + 1,
      outermost = self.outermost }, Painter))
  end
  self.brush:Figura(layer)
  layer.drawListener = nil
end

---@param color Color
---@param x number
---@param y number
---@param width number
---@param height number
function Painter:fill(color, x, y, width, height)
  local brush = self.brush
  brush.relleno, brush.borde, brush.redondeo = color, nil, 0
  brush:Rectangulo(x - self.x, y - self.y, width, height)
end

---An outline lies inside the rectangle, so that a clip of the same size does not cut it.
---@param theme table
---@param skin table|false|nil
---@param x number
---@param y number
---@param width number
---@param height number
---@param rounding? number Unless the skin or the theme has its own.
function Painter:skin(theme, skin, x, y, width, height, rounding)
  if not skin or width <= 0 or height <= 0 then return end
  local brush = self.brush
  local fill = skin.acento == "relleno" and theme.acento or skin.relleno
  local outline = skin.acento == "borde" and theme.acento or skin.borde
  x, y = x - self.x, y - self.y
  if fill or outline then
    local line = outline and (skin.grosor or 1) or 0
    brush.relleno, brush.borde, brush.grosor = fill or "transparent", outline, line
    brush.redondeo = math.max((skin.redondeo or theme.redondeo or rounding or themes.em(theme, 0.4)) - line / 2, 0)
    brush:Rectangulo(x + line / 2, y + line / 2, math.max(width - line, 0), math.max(height - line, 0))
  end
  if skin.imagen then
    brush.anchura, brush.altura, brush.tinte, brush.borde = width, height, skin.tinte or "white", nil
    brush:Imagen(skin.imagen, x, y)
  end
end

---@param theme table
---@param color Color
function Painter:set_lettering(theme, color)
  local brush = self.brush
  brush.fuente, brush.tamano, brush.relleno, brush.borde = theme.fuente, theme.tamano, color, theme.contorno
  brush.grosor, brush.anchura, brush.alineacion = themes.em(theme, 1 / 12), 0, "izquierda"
end

---@param theme table
---@param color Color
---@param text string|number
---@param x number
---@param y number
---@param width? number To wrap and align in.
---@param alignment? string
---@param label? { marcado: boolean?, letras: number? }
function Painter:text(theme, color, text, x, y, width, alignment, label)
  local brush = self.brush
  self:set_lettering(theme, color)
  if width then brush.anchura, brush.alineacion = width, alignment or "izquierda" end
  if label then brush.marcado, brush.letras = label.marcado or false, label.letras end
  brush:Texto(text, x - self.x, y - self.y)
  if label then brush.marcado, brush.letras = false, nil end
end

Painter.SHARES = { izquierda = 0, centro = 0.5, derecha = 1 }

---One line on whole pixels, abbreviated to the box and centred in its height.
---@param theme table
---@param color Color
---@param text string|number
---@param box ui.Box
---@param alignment string
---@param keeps_end? boolean
function Painter:line(theme, color, text, box, alignment, keeps_end)
  local line = lettering.one_line(text, keeps_end)
  local width, height = lettering.measure(theme, line)
  if width > box.width then
    local cut = lettering.abbreviate(theme, line, box.width, keeps_end)
    local cut_width = lettering.measure(theme, cut)
    if cut_width < width then line, width = cut, cut_width end
  end
  local x = box.x + math.floor((box.width - width) * Painter.SHARES[alignment])
  self:text(theme, color, line, x, box.y + (box.height - height) // 2)
end

---@param color Color
---@param x number Its tip.
---@param y number
---@param length number Negative, it points to the left.
function Painter:arrow(color, x, y, length)
  x, y = x - self.x, y - self.y
  self.brush.relleno, self.brush.borde = color, nil
  self.brush:Poligono { x, y, x - length, y - length, x - length, y + length }
end

return Painter
