-- The menus that a game has open. Each is a figure with a tag, so that scenes, copies and reloads need know nothing of
-- them. What play does to one, such as its focus, is kept beside the figure, where a reload does not look.
local Router = require "enginejs.shared.ui.router"
local View = require "enginejs.shared.ui.view"
local controls = require "enginejs.game.input.controls"
local devices = require "enginejs.game.native.devices"
local events = require "enginejs.game.input.events"
local reflect = require "enginejs.shared.native.reflect"
local scrolling = require "enginejs.shared.ui.scrolling"
local simulation = require "enginejs.game.native.simulation"
local schema = require "enginejs.shared.ui.schema"
local widgets = require "enginejs.shared.ui.widget"

---@class ui.View
---@field figure Figura In a game.
---@field plane number Likewise: the sum of the `plano` of that and its ancestors.

local menus = {}

local TAG, PLANE, FAR = "enginejs.ui", 1000, 1e9

---@type table<Figura, ui.View>
local views = setmetatable({}, { __mode = "k" })

---@param figure Figura
---@return ui.Desktop
local function desktop_for(figure)
  return {
    to_local = function(x, y)
      local own_x, own_y = figure:ALocal(x, y)
      return own_x or -FAR, own_y or -FAR
    end,
    take_text = function(x, y, width, height)
      local left, top = figure:AMundo(x, y)
      g.PedirTexto(left, top, width, height)
    end,
    clipboard = function(text) return g.Portapapeles(text) end,
    label = function(input) return g.NombreTecla(input) end,
    inputs = function(name) return controls.inputs_of(name, "ui.Menu: teclas") end,
  }
end

---@param figure Figura
---@return ui.View
local function view_of(figure)
  local view = views[figure] or View.new(function() return figure.describir(figure) end, desktop_for(figure))
  views[figure], view.figure, view.width, view.height = view, figure, g.anchura, g.altura
  return view
end

---@return ui.View[] # Those whose figures are shown, topmost first.
local function open_views()
  local found = {}
  if simulation.is_dry_run() then return found end
  for _, figure in ipairs(g.Etiquetadas(TAG)) do
    local plane, is_shown, around = 0, true, figure
    while around do
      plane, is_shown, around = plane + around.transform.plano, is_shown and around.transform.visible, around.padre
    end
    if is_shown then
      local view, place = view_of(figure), 1
      while found[place] and found[place].plane > plane do place = place + 1 end
      view.plane = plane
      table.insert(found, place, view)
    end
  end
  return found
end

---@return ui.Router
local function new_router()
  return Router.new(function() return reflect.listeners().captureListener and {} or open_views() end)
end

local router = new_router()

events.filter {
  take = function(event) return router:take(event) end,
  advance = function() return router:advance(1 / g.FPS) end,
  covers = function(x, y) return router:view_at(x, y) ~= nil end,
  reset = function() router = new_router() end,
}

---@param figure Figura
---@param brush Pincel
local function draw(figure, brush)
  local view = view_of(figure)
  local was_modal = view.is_modal
  view:refresh()
  if view.is_modal ~= was_modal then router:reachable() end -- Marks those beneath it.
  if not (view.root and figure.transform.visible) then return end
  devices.wake_input()
  view:draw(brush, figure.drawListener ~= draw)
end

---@param describe function
---@return Figura
function menus.open(describe)
  devices.want_gamepads()
  return g.AgregarFigura(g.Figura {
    tipo = "grupo", etiquetas = TAG, transform = g.Transform { hud = true, plano = PLANE },
    describir = describe, drawListener = draw,
  })
end

---@return ui.Widget?
function menus.focused()
  local view = router:keyboard_owner(true)
  return view and view.focus
end

---By id, or else by text, in the menus that input can reach. A label stands for the control that it is in.
---@param name string|number
---@return ui.Widget? widget
---@return table<string, boolean> names Those that there are.
function menus.find(name)
  local names, reachable = {}, router:reachable(true)
  for _, field in ipairs { "id", "texto" } do
    for _, view in ipairs(reachable) do
      local label
      local found = widgets.find(view.root, function(widget)
        local own = widget.fields[field]
        if own then names[tostring(own)] = true end
        if own ~= name then return nil end
        label = label or widget
        return field == "id" and widget or widgets.closest(widget, function(other) return other.kind.is_control end)
      end)
      if found or label then return found or label, names end
    end
  end
  return nil, names
end

---@param name string|number
---@param owner string For the error.
---@return ui.Widget
function menus.expect(name, owner)
  local widget, names = menus.find(name)
  if not widget then schema.refuse_name(owner, "widget", name, names, {}) end
  return widget --[[@as ui.Widget]]
end

---Scrolls a widget into view.
---@param name string
---@return number x The middle of its control, on the canvas.
---@return number y
function menus.aim_at(name)
  local widget = menus.expect(name, "the menu")
  if scrolling.reveal(widget) then widget.menu:refresh() end
  local box = widget.control or widget
  return widget.menu.figure:AMundo(box.x + box.width / 2, box.y + box.height / 2)
end

return menus
