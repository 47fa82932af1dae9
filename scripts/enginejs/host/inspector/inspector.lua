-- The inspector: what it has selected, what it asks the game, and what it does with input.
local Console = require "enginejs.host.inspector.console"
local Origin = require "enginejs.host.inspector.origin"
local Profile = require "enginejs.host.inspector.profile"
local gizmos = require "enginejs.host.inspector.gizmos"
local graph = require "enginejs.host.inspector.graph"
local lay_out = require "enginejs.host.inspector.layout"
local process = require "enginejs.host.native.process"
local screen = require "enginejs.host.native.screen"
local sidebar = require "enginejs.host.inspector.sidebar"
local theme = require "enginejs.host.inspector.theme"
local transport = require "enginejs.host.inspector.transport"
local ui = require "enginejs.host.inspector.ui"

---@class Inspector
---@field session Session
---@field selected? integer A figure's serial.
---@field origin? Origin
---@field entry? Entry What takes the keyboard.
---@field console Console
---@field tab Tab
---@field profile Profile
---@field list Scroller
---@field fields Scroller
---@field functions Scroller
---@field toggled table<string, boolean>
---@field samples Sample[]
---@field picking boolean
---@field shows_physics boolean
---@field private canvas Canvas The game's.
---@field private zoom { x: number, y: number } From the game's canvas to the panels' units.
---@field private pressed table<integer, table> By button: the region that it went down on.
---@field private turn_began number?
local Inspector = {}
Inspector.__index = Inspector

local PROBE = "enginejs.game.inspector.probe"

---@param session Session
---@return Inspector
function Inspector.new(session)
  local inspector = setmetatable({
    session = session, tab = "fields", list = { first = 1 }, fields = { first = 1 }, functions = { first = 1 },
    toggled = {}, samples = {}, pressed = {}, picking = true, shows_physics = true,
    canvas = { width = 1, height = 1 }, zoom = { x = 1, y = 1 },
  }, Inspector)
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
  self.selected, self.fields.first = serial, 1
  if serial then self:show "fields" end
  self:find_origin()
end

---The game shrinks into its corner, and all around it is covered.
---@private
---@param report ProbeReport
---@param size { width: number, height: number }
function Inspector:draw_game(report, size)
  self.canvas = report.canvas
  self.zoom = { x = size.width / report.canvas.width, y = size.height / report.canvas.height }
  screen.inset_game(size.width / ui.width, size.height / ui.height)
  gizmos.draw(report, self.zoom.x, self.zoom.y)
  ui.panel(size.width, 0, ui.width, ui.height, theme.well)
  ui.panel(0, size.height, ui.width, ui.height, theme.well)
end

function Inspector:draw()
  ui.begin()
  local report = self:ask("look", { first = self.list.first, count = math.floor(ui.height / ui.ROW),
    selected = self.selected, toggled = self.toggled, physics = self.shows_physics })
  if report then
    local layout = lay_out(report.canvas, self.tab)
    self:draw_game(report, layout.game)
    sidebar.draw(self, report, layout)
    if layout.graph then graph.draw(self.samples, layout.graph) end
    transport.draw(self, report)
    local pointed = ui.region_with("hint")
    local news = pointed and pointed.hint or transport.news(self.session.timeline)
    self.console:draw(layout.sidebar.height, layout.sidebar.x, news)
  end
  ui.finish()
  self.session.stale = true
end

function Inspector:open()
  self.session.inspecting, self.session.drawing_seconds, self.samples = true, 0, {}
  screen.inset_game(1, 1)
  screen.fit_window(self.session.game)
  self:draw()
end

---The game goes on at full speed.
function Inspector:close()
  local session = self.session
  session.inspecting, session.speed, self.entry, self.pressed = false, 1, nil, {}
  session.timeline:resume()
  self:select(nil)
  self:forget_profile()
  screen.inset_game()
  screen.fit_window(session.game)
  ui.begin()
  ui.finish()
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
  self:draw()
end

function Inspector:poll()
  local session = self.session
  if self.origin and not (session.timeline.target or self.pressed[1]) then
    if self.origin.game ~= session.game then self:find_origin() else self.origin:advance() end
  end
  if session.held or session.halted then
    session.drawing_seconds = 0
    self.profile:update()
  end
  if session.held or session.halted or session.stale then self:draw() end
end

---@private
function Inspector:pick()
  local serial, index = self:ask("pick", ui.x / self.zoom.x, ui.y / self.zoom.y, self.selected)
  self:select(serial)
  if index then self.list.first = math.max(index - 1, 1) end
end

---@private
---@param event InputEvent
---@return boolean kept
function Inspector:take_button(event)
  local was_ours = self.pressed[event.number] ~= nil
  self.pressed[event.number] = nil
  if not event.on then return was_ours end
  local over_panel = ui.region_with("x") ~= nil
  self.entry = nil
  if not (over_panel or self.picking) then return false end
  local region = event.number == 1 and (ui.region_with("drag") or ui.region_with("press")) or {}
  self.pressed[event.number] = region
  local handle = region.drag or region.press
  if handle then handle(ui.x) elseif not over_panel then self:pick() end
  return true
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
---@param event InputEvent A key that goes down or repeats. Typing never takes a function key.
---@return boolean kept
function Inspector:take_key(event)
  local shortcut = SHORTCUTS[event.name]
  if shortcut and (event.type == "key" or event.name == "f3" or event.name == "f4") then shortcut(self) end
  if event.name == "escape" then return self:back_out() end
  if event.name:match("^f%d+$") or not self.entry then return shortcut ~= nil end
  self.entry:press(event.name)
  return true
end

---@param event InputEvent Its point becomes one of the shrunken game's.
---@return boolean kept Whether it was the inspector's, and not the game's.
function Inspector:take(event)
  if event.type == "move" or event.type == "button" or event.type == "touch" then
    local canvas = self.canvas.adaptable and { width = g.anchura, height = g.altura } or self.canvas
    ui.x, ui.y = event.x * ui.width / canvas.width, event.y * ui.height / canvas.height
    event.x, event.y = ui.x / self.zoom.x, ui.y / self.zoom.y
  end
  if event.type == "button" then return self:take_button(event) end
  if event.type == "repeat" or event.type == "key" and event.on then return self:take_key(event) end
  if event.type == "text" and self.entry then
    self.entry:type(event.name)
  elseif event.type == "wheel" and ui.region_with("wheel") then
    ui.region_with("wheel").wheel(event.y)
  elseif event.type == "move" and self.pressed[1] and self.pressed[1].drag then
    self.pressed[1].drag(ui.x)
  else
    return (event.type == "move" or event.type == "wheel") and (self.picking or ui.region_with("x") ~= nil)
  end
  return true
end

return Inspector
