-- What the controls that hold a value share: a label at the left, and the control itself at the right.
local fields = require "enginejs.shared.fields"
local lettering = require "enginejs.shared.ui.lettering"
local schema = require "enginejs.shared.ui.schema"
local themes = require "enginejs.shared.ui.themes"
local widgets = require "enginejs.shared.ui.widget"

local labelled = {}

local CONTROL_EMS = 9

---@param widget ui.Widget
---@return number
function labelled.usual_width(widget)
  return widget.theme.anchuraControl or themes.em(widget.theme, CONTROL_EMS)
end

---@param widget ui.Widget
---@return number
local function measure(widget)
  local across, text = themes.padding(widget.theme), widget.fields.texto
  widget.control_width = (widget.kind.control_width or labelled.usual_width)(widget)
  local label = text and lettering.measure(widget.theme, lettering.one_line(text)) + themes.em(widget.theme, 1) or 0
  return label + widget.control_width + 2 * across
end

---@param widget ui.Widget
---@return number
local function fit(widget)
  return lettering.line_height(widget.theme) + 2 * select(2, themes.padding(widget.theme))
end

---Without a label the control has the whole width.
---@param widget ui.Widget
local function place(widget)
  local across, line = themes.padding(widget.theme), lettering.line_height(widget.theme)
  local room = math.max(widget.width - 2 * across, 0)
  local width = widget.fields.texto and math.min(widget.control_width, room * 2 // 3) or room
  widget.control = { x = widget.x + across + room - width, y = widget.y + (widget.height - line) // 2, width = width,
    height = line }
end

---@param kind table A ui.Kind without layout. It may have a `control_width`.
---@return ui.Kind
function labelled.define(kind)
  local draw_control = kind.draw
  kind.is_control, kind.measure, kind.fit, kind.place = true, measure, fit, place
  kind.rules = fields.union({ texto = schema.text, cambioListener = schema.listener }, kind.rules)
  function kind.draw(widget, painter, color)
    if widget.fields.texto then
      local x = widget.x + themes.padding(widget.theme)
      local width = widget.control.x - x - widget.theme.tamano // 2
      local box = { x = x, y = widget.y, width = width, height = widget.height }
      painter:line(widget.theme, color, widget.fields.texto, box, "izquierda")
    end
    draw_control(widget, painter, color)
  end
  return widgets.define(kind)
end

---Draws the hollow that a control's text lies in, a little larger than the line.
---@param widget ui.Widget
---@param painter ui.Painter
---@param around Color That of the label.
---@return Color color For that text.
function labelled.draw_hollow(widget, painter, around)
  local theme, box = widget.theme, widget.control --[[@as ui.Box]]
  local extra = (box.y - widget.y) // 2
  painter:skin(theme, theme.hueco, box.x, box.y - extra, box.width, box.height + 2 * extra, themes.em(theme, 0.25))
  return themes.color_on(theme.hueco, around) or theme.color
end

return labelled
