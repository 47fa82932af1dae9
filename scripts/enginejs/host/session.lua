-- One run of a game: starts it, gives it turns, shows its failures and ends it. Tools such as hot reload
-- join in as plugins.
local games = require "enginejs.host.native.games"
local hashing = require "enginejs.shared.native.hashing"
local loop = require "enginejs.host.loop"
local process = require "enginejs.host.native.process"
local screen = require "enginejs.host.native.screen"

---A file in enginejs/host/plugins.
---@class Plugin
---@field options? Option[]
---@field attach fun(session: Session): Hooks? Called once, before the game starts.

---@class Hooks
---@field closing? fun() The game is about to be closed, for a fresh one.
---@field created? fun(game: Game) A fresh game is about to run its script.
---@field started? fun() It has, well or not.
---@field event? fun(event: table): boolean? A window event; true keeps it from later plugins and the game.
---@field game_event? fun(event: table) A window event that no plugin kept.
---@field has_input? fun(): boolean? Keeps a headless run going while its animation is stopped.
---@field before_turn? fun() Not called, like the next, for turns that go straight to the game.
---@field after_turn? fun()
---@field poll? fun() Between turns: each frame, or every few milliseconds without a window.
---@field presented? fun(deadline: number) A frame has been drawn. Work that ends by then delays no other.
---@field failed? fun(failure: Failure?) The failure on show has changed.
---@field restarting? fun() The user has asked for a new run.
---@field restored? fun() The game has gone to another state without `started`: a checkpoint's, or the live game's.
---@field reloaded? fun() An edit has been applied.
---@field leaving? fun() The window is closing or the page is hidden, and the game is in play.
---@field finish? fun() The session is ending; its game is still open, and has had its screenshot.

---@class Session
---@field location Location
---@field options table<string, any>
---@field arguments string[]
---@field seed integer
---@field game Game
---@field hooks table<string, function[]>
---@field developing boolean Whether edits are watched for and the tools are on.
---@field failure Failure? What the overlay shows.
---@field halted boolean A script failed, so the game gets no turns until it is mended.
---@field held boolean A tool is keeping turns from the game.
---@field busy boolean A tool worked through the last frame, so the loop neither waits nor makes up for lost steps.
---@field has_stalled? boolean A tool has held the loop up once, and the steps that this has lost are not made up for.
---@field speed number A tool's slow motion.
---@field stale boolean The window may differ from what it shows, though no step has run.
---@field wake integer? A descriptor that ends the wait between frames.
---@field next_poll number When a plugin wants the wait to end.
---@field drawing_seconds number Spent on frames, for a tool to drain.
---@field frames integer Turns of the loop so far.
---@field private advance Advance
---@field status integer? The exit status, once the session is to end.
local Session = {}
Session.__index = Session

---Their hooks run in this order.
---@type Plugin[]
local PLUGINS = {
  (require "enginejs.host.plugins.history"), -- First: the inspector draws the step that this has just counted.
  (require "enginejs.host.plugins.restart"), -- Before the inspector, so that F5 works while that takes keys.
  (require "enginejs.host.plugins.hot_reload"),
  (require "enginejs.host.plugins.notices"), -- Before the inspector, which would take F12 and a click on the panel.
  (require "enginejs.host.plugins.input"),
  (require "enginejs.host.plugins.inspector"),
  (require "enginejs.host.plugins.replay_key"), -- After it, so that Esc first leaves its prompt.
  (require "enginejs.host.plugins.overlay"), -- After those whose `poll` may fail, to show that in the same frame.
  (require "enginejs.host.plugins.bug_report"),
  (require "enginejs.host.plugins.timings"),
}

---@return Option[]
function Session.declared_options()
  local declared = {
    { name = "headless", help = "no window and no sound; step as fast as possible" },
    { name = "frames", value = "N", least = 0, help = "exit after N steps" },
    { name = "screenshot", value = "F.png", extension = ".png", help = "write the canvas on exit" },
    { name = "renderer", value = "auto|gpu|cpu", choices = { "auto", "gpu", "cpu" },
      help = "auto takes the GPU, unless OpenGL is missing or is software" },
    { name = "uncapped", help = "one step and one frame per turn of the loop, with no waiting" },
    { name = "seed", value = "N", least = math.mininteger, help = "seed math.random" },
    { name = "no-reload", help = "do not watch for edits, and leave the development tools off" },
    { name = "rerun-c-modules", help = "let reloads, rewinds and the inspector run a game with C modules again" },
  }
  for _, plugin in ipairs(PLUGINS) do
    for _, option in ipairs(plugin.options or {}) do declared[#declared + 1] = option end
  end
  declared[#declared + 1] = { name = "help", short = "h", help = "show this help" }
  declared[#declared + 1] = { name = "version", help = "show the version" }
  return declared
end

---@param location Location
---@param options table<string, any>
---@param arguments string[]
---@return Session
function Session.new(location, options, arguments)
  local session = setmetatable({
    location = location,
    options = options,
    arguments = arguments,
    hooks = {},
    developing = not options["no-reload"] and not location.packed,
    halted = false,
    held = false,
    busy = false,
    speed = 1,
    stale = true,
    next_poll = math.huge,
    drawing_seconds = 0,
    frames = 0,
  }, Session)
  session:choose_seed()
  return session
end

---Gives the next run a random seed, unless --seed or a replay's file fixes it.
function Session:choose_seed()
  if self.options.replay and self.seed then return end
  self.seed = self.options.seed or hashing.fingerprint(process.now(), os.time()) & 0x7fffffff
end

---Calls each plugin's hook of that name, until one returns true.
---@param name string
---@param argument any
---@return boolean
function Session:notify(name, argument)
  local hooks = self.hooks[name]
  for index = 1, hooks and #hooks or 0 do
    if hooks[index](argument) then return true end
  end
  return false
end

---Puts a failure on stderr and on the overlay; nil takes it off.
---@param failure Failure?
function Session:show(failure)
  if failure then io.stderr:write(require("enginejs.host.failure").format(failure), "\n") end
  self.failure, self.stale = failure, true
  self:notify("failed", failure)
end

---Takes the results of a game's `call` or `turn`. A failure halts the game, or ends a session in which
---nobody is there to mend it.
---@param succeeded boolean
---@return boolean succeeded
---@return any ...
function Session:check(succeeded, ...)
  self.status = self.status or self.game:exit_code()
  if succeeded then return true, ... end
  if ... then
    self.halted = true
    self:show(...)
    if self.options.headless or self.options.frames then self.status = self.status or 1 end
  end
  return false
end

---@return Launch
function Session:launch()
  return {
    main = self.location.main,
    path = self.location.path,
    arguments = self.arguments,
    seed = self.seed,
    reloads = self.developing,
    has_window = not self.options.headless,
    repeats = self.developing or self.timeline ~= nil,
    is_replay = self.options.replay ~= nil,
    reruns_c_modules = self.options["rerun-c-modules"],
  }
end

---@param game Game A fresh one.
---@return boolean succeeded
---@return Failure?
function Session:run_script(game)
  require("enginejs.host.location").follow(self.location)
  return game:call("enginejs.game.startup", "start", self:launch())
end

---Runs the script in a fresh game, in place of any other.
---@return boolean succeeded
function Session:start()
  if self.game then
    self:notify("closing")
    self.game:close()
  end
  self.game, self.halted = games.new(), false
  self:show(nil)
  self.game:mute(self.options.headless)
  self:notify("created", self.game)
  local succeeded = self:check(self:run_script(self.game))
  self:notify("started")
  return succeeded
end

---Gives the game one turn of the loop.
function Session:turn()
  self:notify("before_turn")
  if self.status or self.halted then return end
  self:check(self.game:turn(1))
  self:notify("after_turn")
  self.frames = self.frames + 1
  if self.frames == self.options.frames then self.status = self.status or 0 end
end

---Whether the loop should go on.
---@return boolean
function Session:is_running()
  local signal = process.termination()
  if signal then self.status = self.status or (128 + signal) end
  return not self.status
end

---@param succeeded boolean
---@param problem string?
local function require_success(succeeded, problem)
  if not succeeded then error({ status = 1, message = problem }) end
end

---@param plugins Plugin[]
function Session:attach_plugins(plugins)
  for _, plugin in ipairs(plugins) do
    for name, hook in pairs(plugin.attach(self) or {}) do
      self.hooks[name] = self.hooks[name] or {}
      table.insert(self.hooks[name], hook)
    end
  end
end

---Starts the game, and opens its window.
function Session:open()
  local options = self.options
  process.start_watchdog(not self.location.packed)
  if options.headless then process.go_headless() else require_success(screen.connect_desktop()) end
  screen.choose_renderer(options.renderer)
  self:attach_plugins(PLUGINS)
  self:start()
  if options.frames == 0 then self.status = self.status or 0 end
  if not options.headless and (self:is_running() or options.screenshot) then
    require_success(screen.open_window(self.game, options.uncapped))
    local icon = require("enginejs.host.location").icon()
    if icon then screen.set_icon(icon) end -- `pack` reports one that does not load.
  end
  if self.developing and not self.status and not self.halted and not options.headless
    and select(2, self.game:call("enginejs.game.startup", "forgot_to_animate")) then
    io.stderr:write("enginejs: g.updateListener will not run until the script calls g.Animar()\n")
  end
  self.advance = loop.for_session(self)
end

---One turn of the loop. It never waits.
---@return boolean goes_on
---@return number? time When to call again; nil for at once.
---@return integer? descriptor Call sooner if this can be read.
function Session:frame()
  if not self:is_running() then return false end
  local time = self.advance()
  if self.halted or self.held then self.game:hold_music() end
  return not self.status, time, self.wake
end

---@return integer status
function Session:close()
  local options = self.options
  self.status = self.status or 0
  screen.finish_frame()
  local is_written, problem = true, nil
  if options.screenshot then is_written, problem = screen.screenshot(self.game, options.screenshot) end
  self:notify("finish")
  require_success(is_written, problem)
  if self.status == 0 and self.halted then return 1 end
  return self.status
end

return Session
