-- The inspector: what it has selected, what it asks the game, and what it does with input.
local Console = require "enginejs.host.inspector.console"
local Origin = require "enginejs.host.inspector.origin"
local Profile = require "enginejs.host.inspector.profile"
local Router = require "enginejs.shared.ui.router"
local View = require "enginejs.shared.ui.view"
local gizmos = require "enginejs.host.inspector.gizmos"
local graph = require "enginejs.host.inspector.graph"
local lay_out = require "enginejs.host.inspector.layout"
local process = require "enginejs.host.native.process"
local screen = require "enginejs.host.native.screen"
local sidebar = require "enginejs.host.inspector.sidebar"
local theme = require "enginejs.host.inspector.theme"
local transport = require "enginejs.host.inspector.transport"
local ui = require "enginejs.shared.ui.constructors"
local widgets = require "enginejs.shared.ui.widget"

---A line that is being typed.
---@class Entry
---@field id string What is being edited.
---@field text string
---@field submit fun()
---@field step fun(direction: integer) For Up (1) and Down (-1).

---@class Inspector
---@field session Session
---@field selected? integer A figure's serial.
---@field origin? Origin
---@field entry? Entry What takes the keyboard.
---@field console Console
---@field tab Tab
---@field profile Profile
---@field picked_index? integer Where the figure that was last clicked is in the list.
---@field toggled table<string, boolean>
---@field samples Sample[]
---@field picking boolean
---@field shows_physics boolean
---@field private canvas Canvas The game's.
---@field private zoom { x: number, y: number } From the game's canvas to the panels' units.
---@field package scale number From those to the window's. It is below 1 in a window too small for the panels.
---@field private report? ProbeReport
---@field private listed table<integer, ListedFigure[]> Pages of the list of figures, as of the report.
---@field private view ui.View
---@field private router ui.Router
---@field private figure? Figura What draws the view, on the host's scene.
---@field private drawn_at number
---@field private described_at number
---@field private picked table<integer, boolean> The buttons that went down to select.
---@field private turn_began number?
local Inspector = {}
Inspector.__index = Inspector

local PROBE = "enginejs.game.inspector.probe"
local KEYBOARD = "enginejs.game.native.keyboard"
local LEAST_WIDTH, LEAST_HEIGHT, PAGE, LETTER_LIMIT = 620, 340, 32, 100000
local PANEL_SECONDS = 0.1

---@param session Session
---@return Inspector
function Inspector.new(session)
  local inspector = setmetatable({
    session = session, tab = "fields", toggled = {}, samples = {}, picked = {}, picking = true, shows_physics = true,
    canvas = { width = 1, height = 1 }, zoom = { x = 1, y = 1 }, scale = 1, listed = {}, drawn_at = 0,
    described_at = 0,
  }, Inspector)
  inspector.view = View.new(function() return inspector:describe() end, {
    to_local = function(x, y) return x, y end,
    take_text = function(...)
      session.caret = { ... }
      for index, length in ipairs(session.caret) do session.caret[index] = length * inspector.scale end
    end,
    clipboard = function(text)
      local succeeded, pasted = session.game:call(KEYBOARD, text and "write_clipboard" or "read_clipboard", text)
      return succeeded and pasted or ""
    end,
  })
  inspector.console = Console.new(inspector)
  inspector.profile = Profile.new(function(path) return inspector:ask("source_of", path) end)
  return inspector
end

---@package
---@param name string
---@return any ... Nothing if it fails.
function Inspector:ask(name, ...)
  local results = table.pack(self.session.game:call(PROBE, name, ...))
  if results[1] then return table.unpack(results, 2, results.n) end
end

---Changes the game. A mistake shows in the console, and does not stop the game.
---@param name string
---@return any result True if there is none, and nil after a mistake.
function Inspector:act(name, ...)
  local session = self.session
  local succeeded, result = session.timeline:act(PROBE, name, ...)
  session.status = session.status or session.game:exit_code()
  if succeeded then return result or true end
  if result then self.console:say(result.message:gsub("^%a+:1: ", ""), theme.warning) end
end

function Inspector:find_origin()
  if self.origin then self.origin:close() end
  self.origin = self.selected and Origin.search(self.session, self.selected)
end

function Inspector:forget_profile()
  self.profile:clear()
end

function Inspector:reloaded()
  self:forget_profile()
  self:find_origin()
end

---Functions are measured only while their tab is shown.
---@param tab Tab
function Inspector:show(tab)
  if tab ~= self.tab then self:forget_profile() end
  self.tab = tab
end

---@param serial integer?
function Inspector:select(serial)
  self.selected, self.picked_index = serial, nil
  if serial then self:show "fields" end
  self:find_origin()
end

---@param index integer
---@return ListedFigure?
function Inspector:listed_figure(index)
  local page = (index - 1) // PAGE
  self.listed[page] = self.listed[page] or self:ask("list", page * PAGE + 1, PAGE) or {}
  return self.listed[page][index - page * PAGE]
end

---@return ui.Elemento # The text field for what is being typed.
function Inspector:describe_entry()
  local entry = self.entry --[[@as Entry]]
  return ui.Campo {
    id = entry.id, valor = entry.text, maximo = LETTER_LIMIT, foco = true, crecer = 1, tema = theme.field,
    cambioListener = function(text) entry.text = text end, aceptarListener = entry.submit,
    keyListener = function(key)
      if key ~= "up" and key ~= "down" then return false end
      entry.step(key == "up" and 1 or -1)
      return true
    end,
  }
end

---The game shrinks into its corner, and all around it is covered.
---@package
---@return ui.Elemento?
function Inspector:describe()
  local report, view, router = self.report, self.view, self.router
  if not report then return nil end
  local layout = lay_out(report.canvas, self.tab, view)
  local game, cover = layout.game, { relleno = theme.well }
  local pointed = widgets.closest(router.x and view:widget_at(router.x, router.y), function(widget)
    return widget.fields.ayuda
  end)
  self.canvas = report.canvas
  self.zoom = { x = game.width / report.canvas.width, y = game.height / report.canvas.height }
  screen.inset_game(game.width / view.width, game.height / view.height)
  return ui.Menu {
    modal = false, anchura = view.width, altura = view.height, tema = theme.widgets,
    drawListener = function(brush) gizmos.draw(brush, report, self.zoom) end,
    ui.Fila { x = game.width, y = 0, anchura = view.width, altura = view.height, fondo = cover },
    ui.Fila { x = 0, y = game.height, anchura = view.width, altura = view.height, fondo = cover },
    sidebar.describe(self, report, layout),
    layout.graph and graph.describe(self.samples, layout.graph) or false,
    transport.describe(self, report, view),
    self.console:describe(layout.sidebar.height, layout.sidebar.x,
      pointed and pointed.fields.ayuda or transport.news(self.session.timeline)),
  }
end

---Draws the panels as they were last described.
---@private
function Inspector:paint()
  local now = process.now()
  self.session.caret = nil
  self.router:advance(now - self.drawn_at)
  screen.run_draw_listeners()
  self.drawn_at, self.session.stale = now, true
end

function Inspector:draw()
  local view, place = self.view, self.figure.transform
  self.scale = math.min(1, g.anchura / LEAST_WIDTH, g.altura / LEAST_HEIGHT)
  view.width, view.height = math.ceil(g.anchura / self.scale), math.ceil(g.altura / self.scale)
  place.escalaX, place.escalaY = self.scale, self.scale
  self.report = self:ask("look", { selected = self.selected, toggled = self.toggled, physics = self.shows_physics })
  self.listed, self.described_at = {}, process.now()
  view:refresh()
  if not view.focus then self.entry = nil end
  self:paint()
end

---In play, gizmos follow every step, and the panels only as often as they can be read.
---@private
function Inspector:follow_step()
  local is_recent = self.report and process.now() < self.described_at + PANEL_SECONDS
  local shapes = is_recent and self:ask("shapes", self.selected, self.shows_physics)
  if not shapes then return self:draw() end
  self.report.corners, self.report.gizmos = shapes.corners, shapes.gizmos
  self:paint()
end

function Inspector:open()
  self.session.inspecting, self.session.drawing_seconds, self.samples = true, 0, {}
  self.router = Router.new(function() return { self.view } end)
  self.figure = g.AgregarFigura(g.Figura { tipo = "grupo", transform = g.Transform(),
    drawListener = function(_, brush) self.view:draw(brush) end })
  screen.inset_game(1, 1)
  screen.fit_window(self.session.game)
  self:draw()
end

---The game goes on at full speed.
function Inspector:close()
  local session = self.session
  session.inspecting, session.speed, self.entry, self.picked = false, 1, nil, {}
  session.timeline:resume()
  self:select(nil)
  self:forget_profile()
  screen.inset_game()
  screen.fit_window(session.game)
  g.QuitarFigura(self.figure)
  self.report = nil
  self.view:refresh()
end

function Inspector:before_turn()
  local session = self.session
  if session.status or session.halted then return end
  self:ask("time_physics", true)
  self.turn_began = process.now()
  if self.tab == "profile" then self.profile.begin_step() end
end

function Inspector:after_turn()
  local session, seconds = self.session, process.now() - self.turn_began
  if self.tab == "profile" then self.profile:end_step() end
  local physics = self:ask("time_physics", false) or 0
  graph.add(self.samples, seconds - physics, physics, session.drawing_seconds)
  session.drawing_seconds = 0
  self:follow_step()
end

function Inspector:poll()
  local session = self.session
  if self.origin and not (session.timeline.target or self.view.grab) then
    if self.origin.game ~= session.game then self:find_origin() else self.origin:advance() end
  end
  if session.held or session.halted then
    session.drawing_seconds = 0
    self.profile:update()
  end
  if session.held or session.halted or session.stale then self:draw() end
end

---@private
---@param event InputEvent One that no panel has taken, with its point in the game.
---@return boolean kept
function Inspector:pick(event)
  local is_ours = event.on and self.picking or not event.on and self.picked[event.number] or false
  self.picked[event.number] = event.on and is_ours
  if event.on and is_ours then
    local serial, index = self:ask("pick", event.x, event.y, self.selected)
    self:select(serial)
    self.picked_index = index
  end
  return is_ours
end

---@type table<string, fun(inspector: Inspector)>
local SHORTCUTS = {
  f2 = function(inspector) transport.toggle_pause(inspector.session) end,
  f3 = function(inspector) transport.step_back(inspector.session) end,
  f4 = function(inspector) transport.step_forward(inspector.session) end,
  f6 = function(inspector) transport.change_speed(inspector.session) end,
  f7 = function(inspector) inspector.console:focus() end,
  f8 = function(inspector) inspector.shows_physics = not inspector.shows_physics end,
}

---Escape backs out of one thing at a time, and is the game's when there is none.
---@private
---@return boolean kept
function Inspector:back_out()
  if not (self.entry or self.selected) then return false end
  if self.entry then self.console:clear() else self:select(nil) end
  self.entry = nil
  return true
end

---@private
---@param event InputEvent A key that goes down or repeats.
---@return boolean kept
function Inspector:take_key(event)
  local shortcut = SHORTCUTS[event.name]
  if shortcut and (event.type == "key" or event.name == "f3" or event.name == "f4") then shortcut(self) end
  return shortcut ~= nil or event.name == "escape" and self:back_out()
end

---@param event InputEvent Its point becomes one of the shrunken game's.
---@return boolean kept Whether it was the inspector's, and not the game's.
function Inspector:take(event)
  local view, router = self.view, self.router
  if (event.type == "repeat" or event.type == "key" and event.on) and self:take_key(event) then return true end
  local has_point = event.type == "move" or event.type == "button" or event.type == "touch"
  if has_point then
    local canvas = self.canvas.adaptable and { width = g.anchura, height = g.altura } or self.canvas
    event.x, event.y = event.x * view.width / canvas.width, event.y * view.height / canvas.height
  end
  local is_taken = router:take(event)
  if event.type == "button" and event.on and not view.focus then self.entry = nil end
  if has_point then event.x, event.y = event.x / self.zoom.x, event.y / self.zoom.y end
  if is_taken or event.type == "button" then return is_taken or self:pick(event) end
  if event.type ~= "move" and event.type ~= "wheel" then return false end
  return self.picking or view.grab ~= nil or router:view_at(router.x, router.y) ~= nil
end

return Inspector
