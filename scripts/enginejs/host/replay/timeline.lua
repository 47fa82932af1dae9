-- A session's recorded steps, which of them its game is at, and where each step's input comes from.
local Actions = require "enginejs.host.replay.actions"
local Branches = require "enginejs.host.replay.branches"
local Checkpoints = require "enginejs.host.replay.checkpoints"
local codec = require "enginejs.shared.input_codec"
local file = require "enginejs.host.replay.file"
local process = require "enginejs.host.native.process"
local quiet = require "enginejs.shared.native.quiet"

---Told of each step the first time that a branch runs it, whether it is played live, played back or fast-forwarded.
---@class StepObserver
---@field restart? fun() A new run is about to begin.
---@field before? fun(step: integer) Only of a live step.
---@field after? fun(branch: Branch, step: integer, report: StepReport)
---@field edit? fun(branch: Branch) Its game has been changed from outside.

---@class Timeline
---@field session Session
---@field recording Recording
---@field actions Actions
---@field branches Branches
---@field position integer The last step that the session's game has run.
---@field target integer? The step that a seek is on its way to.
---@field playing boolean Whether its input comes from the recording.
---@field fixed boolean The recording is a file's, and live input cannot replace it.
---@field rewinds boolean Whether anything may seek.
---@field forgotten boolean The run grew too long to keep.
---@field edited boolean The scripts have changed since the session's game began.
---@field observers StepObserver[]
---@field private size integer
---@field private commands file*[] Started in steps that were dropped, and still open.
---@field private said table<string, boolean>
---@field private goal integer? The last target, if the game failed on its way there.
---@field private afresh boolean The seek is to replay from the start, under the present code.
---@field private resumes boolean Whether play goes on once the seek is over.
---@field private muted boolean
---@field private missed_input boolean The game was being played back while the devices changed.
---@field private step_began number
local Timeline = {}
Timeline.__index = Timeline

local REPLAY, GAME_FILES = "enginejs.game.replay", "enginejs.game.outside.game_files"

---@param session Session
---@param recording Recording? A file's.
---@return Timeline
function Timeline.new(session, recording)
  return setmetatable({ session = session, recording = recording, fixed = recording ~= nil, observers = {},
    rewinds = session.developing and not session.options.headless, commands = {}, position = 0 }, Timeline)
end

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

---Readies any fresh game to play the recording, from its top level.
---@param game Game
function Timeline:load_into(game)
  local answered, edited_code = self.branches.shown.game:call(GAME_FILES, "all_edited_code")
  for _, path in pairs(answered and edited_code or {}) do game:call(GAME_FILES, "note_edited_code", path) end
  game:call(REPLAY, "play", self.branches:read_originals())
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
function Timeline:repeat_actions(game, step)
  self.actions:replay(game, step, 0)
end

---@return string? name A C module that the game has loaded, if the user has not let it run again.
function Timeline:obstacle()
  if self.session.options["rerun-c-modules"] then return nil end
  local succeeded, name = self.session.game:call("enginejs.game.outside.c_modules", "obstacle")
  return succeeded and name or nil
end

---Begins a new run, with the session's fresh game.
---@param game Game
function Timeline:begin_game(game)
  local session = self.session
  if self.target then session.held = not self.resumes end
  self.branches, self.actions = Branches.new(self, game), Actions.new()
  self.position, self.playing, self.edited, self.muted, self.missed_input = 0, self.fixed, false, false, false
  self.target, self.goal, self.afresh, self.said, self.size, self.forgotten = nil, nil, false, {}, 0, false
  if self.fixed then
    self:load_into(game)
  else
    self.recording = file.new_recording(session.seed, session.arguments)
    game:call(REPLAY, "go_live", self.rewinds)
  end
  self:tell("restart")
  self.step_began = process.now()
end

---Ends the playback here. What was recorded beyond is dropped.
---@private
function Timeline:go_live()
  local recording = self.recording
  for step = self.position + 1, recording.length do
    self.size = self.size - #(recording.input[step] or "") - #(recording.observations[step] or "")
    recording.input[step], recording.observations[step] = nil, nil
  end
  self.actions:cut(self.position)
  self.missed_input = self.missed_input or self:is_rewound()
  recording.length, self.goal = self.position, nil
  for _, command in ipairs(self.branches:go_live()) do table.insert(self.commands, command) end
  local shown = self.branches.shown
  local answered, files = shown.game:call(REPLAY, "files_of_dropped_steps")
  if answered and next(files) then
    shown.acted = self.actions:perform(shown.game, self.position, REPLAY, "find_files", files) --[[@as integer]]
  end
  if not shown.edited then return end
  shown.game:call("enginejs.game.reload.merge", "tidy") -- Its checkpoint may be from just after the save.
  self.session:notify("restored")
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
  if self.playing and not self.fixed and (has_press(live) or not self:is_rewound()) then self:go_live() end
  if self.playing then
    self.missed_input = self.missed_input or live ~= nil
    self:feed(session.game, step)
  else
    if self.missed_input then live, self.missed_input = session.inbox:restated(live), false end
    self.recording.input[step] = live and codec.pack_events(live)
    self.branches:drop_spent_replay()
    if self.observers[1] then self:tell("before", step) end
  end
  self.step_began = process.now()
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
  if not self.forgotten then return end
  recording.input, recording.observations = {}, {}
  self.branches:close()
  if self.rewinds then self:say("the recording has passed 64 MiB, so this run can no longer be rewound") end
end

---Reports the notices, except of skipped changes to files: code that runs again is expected to skip those.
---@param notices table<string, NoticeKind>
function Timeline:pass_on(notices)
  local replay = self.session.options.replay
  for text, kind in pairs(notices) do
    if kind == "command" and self.recording.version == 1 then
      text = text .. "; an older release made the replay, and did not record its result"
    end
    if kind ~= "change" then self:say(replay and ("%s: %s"):format(replay, text) or text) end
  end
end

---The session has run its game's script, or given it a turn.
---@param step integer
function Timeline:end_step(step)
  local shown = self.branches.shown
  local report = shown:end_step(step, self.session.halted, process.now() - self.step_began)
  self.position = step
  if self.playing then shown:repeat_actions() else self:keep(step, report) end
end

---Takes a checkpoint if one is due, and frees those that are no longer wanted.
---@param deadline number
function Timeline:maintain(deadline)
  if not self.target then self.branches.shown:checkpoint_if_due(deadline) end
  if process.now() < deadline then Checkpoints.tidy(deadline) end
end

---Calls into the game, now and whenever this step is run again.
---@param module string
---@param name string
---@return boolean succeeded
---@return any result
function Timeline:act(module, name, ...)
  local shown = self.branches.shown
  local count, succeeded, result = self.actions:perform(shown.game, self.position, module, name, ...)
  if count then
    shown.acted = count
    self.branches:after_action()
  end
  return succeeded, result
end

---For `Branches`: the session's game has gone to another state.
function Timeline:after_jump()
  local shown = self.branches.shown
  self.position, self.edited, self.muted, self.session.stale = shown.position, shown.edited, true, true
  self.session:notify("restored")
end

---Holds the game, and has it go to a step. `fast_forward` does the work.
---@param step integer
---@return string? refusal Why it will not.
function Timeline:seek(step)
  if self.forgotten then return "this run is too long to rewind" end
  local obstacle = self:obstacle()
  if obstacle then
    local refusal = ("a rewind would run the C module '%s' again; allow that in the inspector, or with "
      .. "--rerun-c-modules"):format(obstacle)
    self:say(refusal)
    return refusal
  end
  self.target, self.goal = math.max(0, math.min(step, self.recording.length)), nil
  self.session.held, self.resumes = true, false
end

---@private
---@return boolean # Whether the game is playing, or will be once the seek is over.
function Timeline:plays_on()
  return self.target and self.resumes or not self.session.held
end

---As `seek`, by a replay from the start under the present code. A game that was playing then plays on.
---@param step integer
---@return string? refusal
function Timeline:replay_to(step)
  local resumes = self:plays_on()
  local refusal = self:seek(step)
  if refusal then return refusal end
  if not self.afresh then self.branches:drop_pending() end
  self.afresh, self.resumes = true, resumes
end

---Lets the game go on, once any seek is over. A file's recording has nothing beyond its end.
function Timeline:resume()
  self.resumes = self.target ~= nil
  self.session.held = self.resumes or self.fixed and not self:is_rewound()
end

---Ends the seek. The session's game stays as it is, which is as it was unless that game itself has been moving.
function Timeline:stop_seeking()
  self.branches:drop_pending()
  self.target, self.afresh = nil, false
  if self.resumes then self:resume() end
end

---The scripts have been edited under the game.
function Timeline:reloaded()
  local is_in_past = self.playing and (self:is_rewound() or self.goal)
  self.branches:after_reload()
  self.edited = true
  if not (is_in_past and self.rewinds) or self:obstacle() then return end
  self:replay_to(self.target or self.goal or self.position)
end

---The game has taken in a save that leaves its past true. That past is no place for what the save has brought, so a
---game that is rewound goes to its step once more.
function Timeline:reloaded_incidentally()
  local shown = self.branches.shown
  if not self.playing then
    shown.checkpoints:want()
    shown:mark_edit()
  elseif not self.rewinds or self:obstacle() then
    self:reloaded()
  else
    local target, resumes = self.target or self.goal or self.position, self:plays_on()
    shown.is_adrift = true
    self:seek(target)
    self.resumes = resumes
  end
end

---@return integer? step How far the seek has got, if one is under way.
function Timeline:progress()
  return self.target and (self.branches.pending or self.branches.shown).position
end

---@private
---@param target integer
---@param deadline number
function Timeline:advance_shown(target, deadline)
  local session, shown = self.session, self.branches.shown
  self.branches:drop_pending()
  if shown.position < target then
    shown.game:mute(true)
    self.muted = true
  end
  local succeeded = session:check(shown:run_to(target, deadline))
  self.position, self.goal = shown.position, not succeeded and target or nil
  if not succeeded or shown.position == target then self:stop_seeking() end
end

---@private
---@param target integer
---@param deadline number
function Timeline:advance_replay(target, deadline)
  local succeeded, failure = self.branches:replay(target, deadline)
  local pending = assert(self.branches.pending)
  if succeeded and pending.position < target then return end
  if succeeded then
    self.branches:adopt_pending(self.afresh)
    if self.afresh and not (self.fixed or self:is_rewound()) then self:go_live() end
  elseif not process.termination() then
    failure = failure or { message = "The game exits." }
    failure.message = ("%s\nThe replay stopped there, at step %d of %d.")
      :format(failure.message, pending.position, target)
    self.session:show(failure)
  end
  self:stop_seeking()
end

---Works on the seek, in silence, for about that long at most.
---@param seconds number
function Timeline:fast_forward(seconds)
  local target, deadline = self.target, process.now() + seconds
  if not target then return end
  quiet.call(function()
    local is_near = not self.afresh and self.branches:approach(target)
    if is_near then self:advance_shown(target, deadline) else self:advance_replay(target, deadline) end
  end)
  self.session.stale = true
end

return Timeline
