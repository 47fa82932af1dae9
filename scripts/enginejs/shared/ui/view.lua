-- An open menu: the function that describes it, the widgets that follow from that, and their focus.
-- It lays them out, and paints them, only when something that this depends on has changed.
local Painter = require "enginejs.shared.ui.painter"
local containers = require "enginejs.shared.ui.containers"
local descriptions = require "enginejs.shared.native.descriptions"
local focus = require "enginejs.shared.ui.focus"
local layout = require "enginejs.shared.ui.layout"
local refusal = require "enginejs.shared.refusal"
local scrolling = require "enginejs.shared.ui.scrolling"
local themes = require "enginejs.shared.ui.themes"
local widgets = require "enginejs.shared.ui.widget"

---What a menu needs of the Lua state that it is in.
---@class ui.Desktop
---@field to_local fun(x: number, y: number): number, number From the canvas to the menu.
---@field clipboard fun(text?: string): string
---@field take_text fun(x: number, y: number, width: number, height: number) For a caret there in the menu.
---@field label? fun(input: string): string For a ui.Tecla.
---@field inputs? fun(name: string): string[] Those of an action, or else the name itself. For a menu's `teclas`.

---@class ui.View
---@field describe fun(): any Gives a ui.Menu, or nothing.
---@field desktop ui.Desktop
---@field width number The room that it has.
---@field height number
---@field root? ui.Widget While it shows anything.
---@field is_modal boolean
---@field is_covered boolean A modal menu is over it.
---@field is_building boolean
---@field builds integer How often it has been laid out.
---@field expires number When, by its clock, the layout is out of date whatever the description says.
---@field clock number Seconds.
---@field focus? ui.Widget
---@field hover? ui.Widget
---@field pressed? ui.Widget
---@field binding? ui.Widget The ui.Tecla that is waiting.
---@field wanted? ui.Widget It has just asked for the focus.
---@field shown_rows ui.Widget[] Those that a list's `mostrar` has just scrolled to.
---@field grab? ui.Grab
---@field glide? { widget: ui.Widget, speed: number }
---@field private pages table<any, { root: ui.Widget, focus: ui.Widget? }> By id, for a return to an earlier one.
---@field private painter ui.Painter
---@field private copy? table Of the description that is laid out. The widgets' `fields` are parts of it.
---@field private layout_inputs any[]
---@field private paint_inputs any[]
local View = {}
View.__index = View

local DISABLED_OPACITY = 0.4
local EVERYWHERE = { x = 0, y = -1e9, width = 0, height = 2e9 }

---@param describe fun(): any
---@param desktop ui.Desktop
---@return ui.View
function View.new(describe, desktop)
  return setmetatable({ describe = describe, desktop = desktop, width = 0, height = 0, is_modal = false,
    is_covered = false, is_building = false, builds = 0, clock = 0, expires = 0, pages = {}, painter = Painter.new(),
    shown_rows = {}, layout_inputs = {}, paint_inputs = {} }, View)
end

---Has it laid out again, for a change that is not in the description.
---@param time? number Not until then, by its clock.
function View:expire(time)
  self.expires = math.min(self.expires, time or 0)
end

---@param widget ui.Widget?
---@return boolean
function View:has(widget)
  return widget ~= nil and widget.built == self.builds and widget.enabled
end

---@private
---@param description table|false|nil
function View:lay_out(description)
  if description and widgets.kind_of(description) ~= containers.Menu then
    refusal.refuse("ui.Abrir: what its function returns", "a ui.Menu, or nothing", description)
  end
  self.builds, self.is_modal = self.builds + 1, description and description.modal ~= false or false
  if not description then
    if self.root then self.root, self.pages, self.painter, self.paint_inputs = nil, {}, Painter.new(), {} end
    return
  end
  local id = description.id or "" ---@type string|number
  local page = self.pages[id] or {}
  if page.root ~= self.root or not page.root then self.focus = page.focus end
  if self.root and page.root ~= self.root then widgets.find(self.root, widgets.release) end
  local outside = { menu = self, theme = themes.default(self.height), enabled = true, depth = 0 }
  page.root = widgets.update(page.root, description, outside)
  self.pages[id], self.root = page, page.root
  layout.measure(self.root)
  layout.float(self.root, { x = 0, y = 0, width = self.width, height = self.height })
end

---Ends `build`, also on an error.
function View:__close()
  self.is_building = false
end

---@private
function View:build()
  local _ <close> = self
  self.is_building = true
  local description = self.describe()
  local is_due = descriptions.note(self.layout_inputs, self.width, self.height, self.binding, descriptions.revision())
    or self.clock >= self.expires
  local copy = descriptions.follow(self.copy, description) and self.copy
  if copy and not is_due then return end
  copy = copy or type(description) == "table" and descriptions.copy(description)
  self.copy, self.expires = nil, math.huge -- After an error, nothing is taken to be laid out.
  self:lay_out(copy or description)
  self.copy = copy or nil
end

---Describes the menu anew, and lays it out. Inside its own function that is left as it last was.
function View:refresh()
  if self.is_building then return end
  self:build()
  if self.hover and not self:has(self.hover) then self.hover = nil end
  if self.pressed and not self:has(self.pressed) then self.pressed = nil end
  if self.binding and not self:has(self.binding) then self.binding = nil end
  local root, wanted, had, shown_rows = self.root, self.wanted, self.focus, self.shown_rows
  self.wanted, self.shown_rows = nil, shown_rows[1] and {} or shown_rows
  if not root then
    self.focus, self.grab, self.glide = nil, nil, nil
  elseif wanted and self:has(wanted) and focus.can_take(wanted) then
    return self:set_focus(wanted)
  elseif not (had and self:has(had) and focus.can_take(had)) then
    self:set_focus(self.is_modal and (had and focus.nearest(root, had) or focus.candidates(root)[1]) or nil, true)
  end
  if not self.is_modal then return end
  for _, row in ipairs(shown_rows) do
    local own = widgets.closest(self.focus, function(widget) return widget.parent == row.parent end)
    if own and own ~= row then self:set_focus(focus.candidates(row, row)[1] or self.focus, true) end
  end
end

---@param widget ui.Widget?
---@param stays? boolean It is not scrolled into view.
function View:set_focus(widget, stays)
  if widget ~= self.focus then
    if self.focus then self.focus.editor = nil end
    self.focus, self.pages[self.root.fields.id or ""].focus = widget, widget
  end
  if widget and not stays and scrolling.reveal(widget) then self:refresh() end
end

---@param widget ui.Widget
---@return boolean
function View:is_lit(widget)
  return not self.is_covered and (widget == self.focus or widget == self.hover)
end

---@param widget ui.Widget
---@return table|false|nil
function View:skin_of(widget)
  local theme, own = widget.theme, widget.fields.fondo
  if widget == self.pressed and theme.pulsado then return theme.pulsado end
  if widget.kind.is_control and self:is_lit(widget) then return theme.enfocado end
  if own ~= nil then return own end
  return widget.kind.is_control and theme.normal or widget == self.root and theme.panel
end

---@private
---@param widget ui.Widget
---@param painter ui.Painter
---@param color Color? That of the text in the skin around it.
---@param seen ui.Box
function View:draw_widget(widget, painter, color, seen)
  if widget.y >= seen.y + seen.height or widget.y + widget.height < seen.y then return end
  local fields, theme, skin, opacity = widget.fields, widget.theme, self:skin_of(widget), painter.brush.opacidad
  local dims = not widget.enabled and (not widget.parent or widget.parent.enabled)
  if dims then painter.brush.opacidad = DISABLED_OPACITY end
  color = themes.color_on(skin, not (fields.tema and fields.tema.color) and color or nil)
  painter:skin(theme, skin, widget.x, widget.y, widget.width, widget.height,
    widget == self.root and themes.em(theme, 0.7) or nil)
  if widget.kind.draw then widget.kind.draw(widget, painter, color or theme.color) end
  if fields.drawListener then
    local function draw(inner)
      inner:set_lettering(theme, color or theme.color)
      fields.drawListener(inner.brush, widget.width, widget.height, self:is_lit(widget))
    end
    painter:live(function() painter:within(widget, false, draw) end)
  end
  if scrolling.overflows(widget) then
    painter:within(widget.viewport, true, function(inner)
      for _, child in ipairs(widget.children) do self:draw_widget(child, inner, color, widget.viewport) end
    end)
    scrolling.draw_bar(widget, painter)
  else
    for _, child in ipairs(widget.children) do self:draw_widget(child, painter, color, seen) end
  end
  if dims then painter.brush.opacidad = opacity end
end

---@private
---@return number? x Of a box that covers the canvas, wherever the menu has been moved to. Nil if it has no veil.
---@return number y
---@return number width
---@return number height
function View:veil()
  if not self.is_modal or self.root.fields.velo == false then return nil, 0, 0, 0 end
  local to_local, width, height = self.desktop.to_local, g.anchura, g.altura
  local x1, y1 = to_local(0, 0)
  local x2, y2 = to_local(width, 0)
  local x3, y3 = to_local(0, height)
  local x4, y4 = to_local(width, height)
  local left, top = math.min(x1, x2, x3, x4), math.min(y1, y2, y3, y4)
  return left, top, math.max(x1, x2, x3, x4) - left, math.max(y1, y2, y3, y4) - top
end

---@param brush Pincel
---@param is_used? boolean Other code may have drawn with the brush, or set its look, so no painting is kept.
function View:draw(brush, is_used)
  if not self.root then return end
  local painter, x, y, width, height = self.painter, self:veil()
  local is_due = descriptions.note(self.paint_inputs, self.builds, self.focus, self.hover, self.pressed, self.binding,
    self.is_covered, x, y, width, height) or self.clock >= self.expires
  if not (is_due or is_used) and painter:redraw(brush) then return end
  painter:begin(brush, not is_used)
  if x then painter:fill(self.root.theme.velo, x, y, width, height) end
  self:draw_widget(self.root, painter, nil, EVERYWHERE)
  painter:finish()
end

---@param widget ui.Widget
---@param x number
---@param y number
---@return ui.Widget? # The innermost and topmost at the point.
local function widget_at(widget, x, y)
  if not scrolling.overflows(widget) or widgets.holds(widget.viewport, x, y) then
    for index = #widget.children, 1, -1 do
      local found = widget_at(widget.children[index], x, y)
      if found then return found end
    end
  end
  local is_solid = widget.kind.is_control or widget.fields.ayuda
    or scrolling.overflows(widget) or widget.menu:skin_of(widget)
  return is_solid and widgets.holds(widget, x, y) and widget or nil
end

---@param x number On the canvas.
---@param y number
---@return ui.Widget? # Labels and bare rows let the pointer through to what is behind them.
function View:widget_at(x, y)
  return self.root and widget_at(self.root, self.desktop.to_local(x, y))
end

return View
