-- A session's recorded steps, and which of them its game has reached. To rewind, a fresh game fast-forwards through
-- them from the start, which is why the whole Lua state comes back too.
local codec = require "enginejs.shared.input_codec"
local file = require "enginejs.host.replay.file"
local process = require "enginejs.host.native.process"
local quiet = require "enginejs.shared.native.quiet"

---A call of the inspector's into the game: a module, a function and its arguments, and what it learned outside.
---@alias Action { [integer]: any, n: integer, journal: Journal? }

---Told of each step, whether it is played live, played back or fast-forwarded through.
---@class StepObserver
---@field restart? fun() A fresh game is about to run its script.
---@field before? fun(step: integer)
---@field after? fun(step: integer, report: StepReport)
---@field edit? fun() The game has been changed from outside.

---@class Timeline
---@field session Session
---@field recording Recording
---@field position integer The last step that the game has run.
---@field target integer? The step that it is fast-forwarding to.
---@field playing boolean Whether its input comes from the recording.
---@field fixed boolean The recording is a file's, and live input cannot replace it.
---@field forgotten boolean The run grew too long to keep.
---@field edited boolean The scripts have changed since this game began.
---@field observers StepObserver[]
---@field private actions table<integer, Action[]> By the step that they followed.
---@field private size integer
---@field private live_game Game? The live game, while one that has been rewound stands in for it.
---@field private originals Originals? For the game that is about to be made.
---@field private commands file*[] Started in steps that were dropped, and still open.
---@field private said table<string, boolean>
---@field private restarting boolean
---@field private goal integer? The last target, until it has been reached without a failure.
---@field private muted boolean
---@field private resumes boolean Whether play goes on once the fast-forward is over.
local Timeline = {}
Timeline.__index = Timeline

local REPLAY = "enginejs.game.replay"

---@param session Session
---@param recording Recording? A file's.
---@return Timeline
function Timeline.new(session, recording)
  return setmetatable({ session = session, recording = recording, fixed = recording ~= nil, observers = {},
    actions = {}, commands = {}, said = {}, size = 0, position = 0 }, Timeline)
end

---@private
---@param name string
function Timeline:tell(name, ...)
  for _, observer in ipairs(self.observers) do
    if observer[name] then observer[name](...) end
  end
end

---@return boolean
function Timeline:is_rewound()
  return self.position < self.recording.length
end

---@private
---@return Originals?
function Timeline:read_originals()
  local succeeded, originals = self.session.game:call(REPLAY, "originals")
  return succeeded and originals or nil
end

---Readies any fresh game to play the recording, from its top level.
---@param game Game
function Timeline:load_into(game)
  game:call(REPLAY, "play", game == self.session.game and self.originals or self:read_originals())
  self:feed(game, 0)
end

---@param game Game
---@param step integer
function Timeline:feed(game, step)
  local input, observations = self.recording.input[step], self.recording.observations[step]
  if input or observations then game:call(REPLAY, "feed", input, observations) end
end

---@param game Game
---@param step integer
---@return boolean any
function Timeline:repeat_actions(game, step)
  local actions = self.actions[step]
  for _, action in ipairs(actions or {}) do
    game:call(REPLAY, "act", action.journal, table.unpack(action, 1, action.n))
  end
  return actions ~= nil
end

---The game that has been rewound takes the live one's place, and its open files and pipes.
---@private
function Timeline:replace_live_game()
  if not self.live_game then return end
  local retired, reals = self.live_game:call(REPLAY, "retire")
  self:close_live_game()
  local inherited, commands = self.session.game:call("enginejs.game.outside.handles", "inherit",
    retired and reals or {})
  for _, command in ipairs(inherited and commands or {}) do table.insert(self.commands, command) end
end

---Closes the live game, if it has been set aside. Its finalizers run as they would have without a rewind.
function Timeline:close_live_game()
  if self.live_game then self.live_game:close() end
  self.live_game = nil
end

---The next game is a new run, whatever became of this one.
function Timeline:abandon()
  self.goal, self.target, self.restarting = nil, nil, false
end

---@return string? name A C module that the game has loaded, if the user has not let it run again.
function Timeline:obstacle()
  if self.session.options["rerun-c-modules"] then return nil end
  local succeeded, name = self.session.game:call("enginejs.game.outside.c_modules", "obstacle")
  return succeeded and name or nil
end

---A fresh game begins a new recording, unless a rewind made it, or it retries a rewind whose top level failed.
---@param game Game
function Timeline:begin_game(game)
  local session = self.session
  self.target = (self.restarting or self.position == 0) and self.goal or nil
  self.goal, self.position, self.playing = self.target, 0, self.fixed or self.target ~= nil
  self.muted, self.edited = self.target ~= nil, false
  if self.muted then game:mute(true) end
  if not self.target then
    self.actions, self.said, self.size, self.forgotten, self.originals = {}, {}, 0, false, nil
    self:close_live_game()
  end
  if self.playing then
    self:load_into(game)
  else
    self.recording = file.new_recording(session.seed, session.arguments)
    game:call(REPLAY, "go_live")
  end
  self:tell("restart")
end

---Ends the playback here. What was recorded beyond is dropped.
---@private
---@return InputEvent[] events What brings the game up to date with the state of the devices.
function Timeline:go_live()
  local recording, inbox = self.recording, assert(self.session.inbox)
  for step = self.position + 1, recording.length do
    self.size = self.size - #(recording.input[step] or "") - #(recording.observations[step] or "")
    recording.input[step], recording.observations[step], self.actions[step] = nil, nil, nil
  end
  recording.length, self.playing, self.goal = self.position, false, nil
  self.session.game:call(REPLAY, "go_live")
  self:replace_live_game()
  inbox:restate()
  return inbox:take() or {}
end

---@param events InputEvent[]?
---@return boolean
local function has_press(events)
  for _, event in ipairs(events or {}) do
    if event.on and (event.type == "key" or event.type == "button") then return true end
    if event.type == "pad" and event.value > 0.5 then return true end
  end
  return false
end

---Chooses the next step's input. A press takes over from the recording.
---@param live InputEvent[]?
---@return InputEvent[]?
function Timeline:begin_step(live)
  local session, step = self.session, self.position + 1
  if self.muted then session.game:mute(session.options.headless) end
  self.muted = false
  if self.playing and not self.fixed and (has_press(live) or not self:is_rewound()) then
    local events = self:go_live()
    local is_restated = live and live[1].type == "release" -- Doing so twice would press a held key twice.
    if not is_restated then live = live and table.move(live, 1, #live, #events + 1, events) or events end
  end
  if self.playing then
    self:feed(session.game, step)
  elseif live then
    self.recording.input[step] = codec.pack_events(live)
  end
  if self.observers[1] then self:tell("before", step) end
  return not self.playing and live or nil
end

---@private
---@param text string Said once in a run.
function Timeline:say(text)
  if not self.said[text] then io.stderr:write("enginejs: ", text, "\n") end
  self.said[text] = true
end

---@private
---@param step integer
---@param report StepReport
function Timeline:keep(step, report)
  local recording = self.recording
  recording.length, recording.observations[step] = step, report.observations
  self.size = self.size + #(recording.input[step] or "") + #(report.observations or "")
  self.forgotten = self.forgotten or report.is_full or self.size > file.SIZE_LIMIT
  if self.forgotten and self.session.developing and not self.session.options.headless then
    self:say("the recording has passed 64 MiB, so this run can no longer be rewound")
  end
end

---Reports the notices, except of skipped changes to files: code that runs again is expected to skip those.
---@private
---@param notices table<string, NoticeKind>
function Timeline:pass_on(notices)
  local replay = self.session.options.replay
  for text, kind in pairs(notices) do
    if kind == "command" and self.recording.version < file.VERSION then
      text = text .. "; an older release made the replay, and did not record its result"
    end
    if kind ~= "change" then self:say(replay and ("%s: %s"):format(replay, text) or text) end
  end
end

---The report of a step that has asked nothing of the world outside.
---@return StepReport
local function empty_report()
  return { notices = {}, is_full = false }
end
local EMPTY_REPORT = empty_report()

---@param step integer
function Timeline:end_step(step)
  local session, is_observed = self.session, self.observers[1] ~= nil
  local report = is_observed and empty_report() or EMPTY_REPORT
  self.position = step
  if session.game:take_request_flag() then
    local answered, given = session.game:call(REPLAY, "end_step")
    report = answered and given or report
    self:pass_on(report.notices)
  end
  if not self.playing then self:keep(step, report) end
  if is_observed and not (session.halted or process.termination()) then
    local answered, hash, first_version_hash = session.game:call(REPLAY, "hashes")
    if answered then report.hash, report.first_version_hash = hash, first_version_hash end
  end
  if is_observed then self:tell("after", step, report) end
  if self.forgotten then self.recording.input, self.recording.observations = {}, {} end
  if self.playing and self:repeat_actions(session.game, step) then self:tell("edit") end
end

---Calls into the game, now and whenever this step is run again. No file holds the call, which may be code.
---@return boolean succeeded
---@return any result
function Timeline:act(...)
  local game, action, began = self.session.game, table.pack(...), process.now()
  local succeeded, result = game:call(REPLAY, "act", nil, ...)
  local was_endless = not succeeded and process.now() - began > 1
  local has_journal, journal, notices = game:call(REPLAY, "journal_of_action")
  for text in pairs(has_journal and notices or {}) do io.stderr:write("enginejs: ", text, "\n") end
  self.actions[self.position] = self.actions[self.position] or {}
  if has_journal and not was_endless then
    action.journal = journal
    table.insert(self.actions[self.position], action)
  end
  self:tell("edit")
  return succeeded, result
end

---Holds the game, and has it fast-forward to a step. `fast_forward` does the work.
---@param step integer
---@param afresh? boolean Even if the game could get there from where it is.
function Timeline:seek(step, afresh)
  if self.forgotten then return end
  local obstacle = self:obstacle()
  if obstacle then
    return self:say(("a rewind would run the C module '%s' again; allow that in the inspector, or with "
      .. "--rerun-c-modules"):format(obstacle))
  end
  self.target = math.max(0, math.min(step, self.recording.length))
  self.goal = self.target
  self.restarting = afresh or self.restarting or self.session.halted or self.target < self.position
  self.session.held, self.resumes = true, false
end

---Lets the game go on, once any fast-forward is over. A file's recording has nothing beyond its end.
function Timeline:resume()
  self.resumes = self.target ~= nil
  self.session.held = self.resumes or self.fixed and not self:is_rewound()
end

---The scripts have been edited under the game.
function Timeline:reloaded()
  self.edited = true
  local is_in_past = self.playing and (self:is_rewound() or self.goal)
  if not is_in_past or self.session.options.headless or self:obstacle() then return self:tell("edit") end
  local held = self.session.held
  self:seek(self.goal or self.position, true)
  self.resumes = not held
end

---@private
---@param deadline number
function Timeline:fast_forward_until(deadline)
  local session = self.session
  if self.restarting then
    self.originals = self:read_originals()
    if not self.playing then
      session.game:mute(true)
      self.live_game, session.game = session.game, nil
    end
    session:start(true)
  end
  self.restarting, self.muted = false, self.muted or self.position < self.target
  if self.muted then session.game:mute(true) end
  while self.position < self.target and not (session.halted or session.status) do
    local step = self.position + 1
    self:feed(session.game, step)
    self:tell("before", step)
    session:check(session.game:turn(1))
    self:end_step(step)
    if process.now() > deadline then return end
  end
  if not session.halted then self.goal = nil end
  self.target = nil
  if self.resumes then self:resume() end
end

---Fast-forwards, in silence, for at most about that long.
---@param seconds number
function Timeline:fast_forward(seconds)
  if not self.target then return end
  quiet.call(self.fast_forward_until, self, process.now() + seconds)
  self.session.stale = true
end

return Timeline
