-- Widgets that are described anew each frame, on figures of the host's scene that are kept and reused.
local theme = require "enginejs.host.inspector.theme"

---A rectangle that takes the pointer.
---@class Region
---@field x number
---@field y number
---@field width number
---@field height number
---@field press? fun(x: number)
---@field drag? fun(x: number) Also called for the press.
---@field wheel? fun(notches: number)
---@field hint? string

local ui = {
  ROW = 18,
  MARGIN = 10,
  ---The room, in units that shrink with a window too small for the panels.
  width = 0,
  height = 0,
  ---The pointer, in those units.
  x = -1,
  y = -1,
}

local FONT_SIZE, LEAST_WIDTH, LEAST_HEIGHT, REACH = 12, 620, 340, 1e6

---@type Figura[], Region[]
local figures, regions = {}, {}
local used, scale = 0, 1

function ui.begin()
  scale = math.min(1, g.anchura / LEAST_WIDTH, g.altura / LEAST_HEIGHT)
  ui.width, ui.height, used, regions = g.anchura / scale, g.altura / scale, 0, {}
end

function ui.finish()
  while #figures > used do g.QuitarFigura(table.remove(figures)) end
end

---@param value number
---@return number
local function scaled(value)
  return value == value and math.max(-REACH, math.min(value * scale, REACH)) or 0
end

---@param kind string
---@param x number
---@param y number
---@param fill string?
---@param outline string?
---@return Transform
local function take(kind, x, y, fill, outline)
  used = used + 1
  figures[used] = figures[used] or g.AgregarFigura(g.Figura { tipo = kind, transform = g.Transform() })
  local figure = figures[used]
  if figure.tipo ~= kind then figure.tipo, figure.transform = kind, g.Transform() end
  local transform = figure.transform
  transform.x, transform.y, transform.relleno, transform.borde = scaled(x), scaled(y), fill or "transparent", outline
  transform.grosor = outline and 1.5 or 1
  return transform
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param fill string?
---@param outline string?
function ui.box(x, y, width, height, fill, outline)
  local transform = take("cuadrado", x, y, fill, outline)
  transform.anchura = math.max(scaled(x + width) - transform.x, 0)
  transform.altura = math.max(scaled(y + height) - transform.y, 0)
end

---@param x number
---@param y number
---@param radius number
---@param fill string?
---@param outline string?
function ui.circle(x, y, radius, fill, outline)
  take("circulo", x, y, fill, outline).radio = math.max(scaled(radius), 0)
end

---@param transform Transform
---@param points number[]
local function set_points(transform, points)
  local copy = {}
  for index, value in ipairs(points) do copy[index] = scaled(value) end
  transform.puntos = copy
end

---@param x number
---@param y number
---@param points number[]
---@param fill string?
---@param outline string?
function ui.polygon(x, y, points, fill, outline)
  set_points(take("poligono", x, y, fill, outline), points)
end

---@param points number[]
---@param color string
function ui.line(points, color)
  local transform = take("linea", 0, 0, color)
  transform.grosor = 2
  set_points(transform, points)
end

local ruler = g.Transform { tamano = FONT_SIZE }

---@param text string
---@return number
function ui.measure(text)
  return (g.MedirTexto(text, ruler))
end

---One line that fits the width. It loses its end, or else its start.
---@param text string
---@param width number
---@param keep_end? boolean
---@return string
function ui.fit(text, width, keep_end)
  local line = (keep_end and text:sub(-600) or text:sub(1, 600)):gsub("%c", " ")
  local size, needed, fitted = #line, ui.measure(line), line
  while needed > width and size > 0 do
    size = math.max(math.min(size - 1, math.floor(size * width / needed)), 0)
    fitted = keep_end and "…" .. line:sub(#line - size + 1):gsub("^[\128-\191]+", "")
      or line:sub(1, size + 1):gsub("[^\128-\191]?[\128-\191]*$", "", 1) .. "…"
    needed = ui.measure(fitted)
  end
  return fitted
end

---Lines that fit the width, broken at spaces where there are any. The last loses what is left over.
---@param text string
---@param width number
---@param limit integer
---@return string[]
function ui.wrap(text, width, limit)
  local lines, rest = {}, text:gsub("%c", " ")
  while true do
    local fitted = ui.fit(rest, width)
    local line = fitted:match("^(.*%S) ") or fitted:gsub("…$", "")
    if fitted == rest or #lines + 1 == limit or line == "" then
      lines[#lines + 1] = fitted
      return lines
    end
    lines[#lines + 1], rest = line, rest:sub(#line + 1):gsub("^ +", "")
  end
end

---Text in a row of height ROW.
---@param x number
---@param y number
---@param text string
---@param color? string
---@param alignment? "centro"|"derecha"
function ui.text(x, y, text, color, alignment)
  local transform = take("texto", x, y + 2, color or theme.text)
  transform.texto, transform.tamano, transform.alineacion = text, FONT_SIZE * scale, alignment or "izquierda"
end

---@param region Region
---@return boolean
local function is_under_pointer(region)
  return ui.x >= region.x and ui.y >= region.y and ui.x < region.x + region.width and ui.y < region.y + region.height
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param handlers table Those of a Region.
---@return boolean hovered
function ui.region(x, y, width, height, handlers)
  handlers.x, handlers.y, handlers.width, handlers.height = x, y, width, height
  regions[#regions + 1] = handlers
  return is_under_pointer(handlers)
end

---The topmost region under the pointer that has the field.
---@param field string
---@return Region?
function ui.region_with(field)
  for index = #regions, 1, -1 do
    if regions[index][field] and is_under_pointer(regions[index]) then return regions[index] end
  end
end

---A background that keeps the pointer from the game.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color? string
function ui.panel(x, y, width, height, color)
  ui.box(x, y, width, height, color or theme.panel)
  ui.region(x, y, width, height, {})
end

---@param x number
---@param y number
---@param width number
---@param button { label: string?, icon: number[][]?, on: boolean?, press: fun(), hint: string }
function ui.button(x, y, width, button)
  local hovered = ui.region(x, y, width, 22, button)
  ui.box(x, y, width, 22, button.on and theme.chosen or hovered and theme.rule or theme.well)
  local color = button.on == false and theme.dim or theme.text
  if button.label then ui.text(x + width / 2, y + 2, button.label, color, "centro") end
  for _, points in ipairs(button.icon or {}) do ui.polygon(x + width / 2, y + 11, points, theme.text) end
end

---Rows that the wheel and a bar scroll.
---@class Scroller
---@field first integer

---@param scroller Scroller
---@param area { x: number, y: number, width: number, rows: integer, pitch: number? } `pitch`: a row's height.
---@param total integer
function ui.scroll(scroller, area, total)
  local height, last_first = area.rows * (area.pitch or ui.ROW), math.max(total - area.rows + 1, 1)
  local function go_to(first) scroller.first = math.max(1, math.min(math.floor(first + 0.5), last_first)) end
  go_to(scroller.first)
  ui.region(area.x, area.y, area.width, height, { wheel = function(notches) go_to(scroller.first - 3 * notches) end })
  if last_first == 1 then return end
  local thumb, right = math.max(height * area.rows / total, 16), area.x + area.width
  ui.box(right - 5, area.y + (height - thumb) * (scroller.first - 1) / (last_first - 1), 3, thumb, theme.dim)
  ui.region(right - 9, area.y, 9, height, {
    drag = function() go_to(1 + (last_first - 1) * (ui.y - area.y - thumb / 2) / math.max(height - thumb, 1)) end,
  })
end

return ui
