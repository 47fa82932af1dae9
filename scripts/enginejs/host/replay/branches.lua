-- The games that a timeline has, and which of them the session shows.
--
-- The original is the one that live play happens in. Its checkpoints go back to the last save, as older ones hold other
-- code. For a step that it cannot reach, a fresh game replays the recording from the start. That happens out of sight,
-- and the session only takes it once it has arrived, so a replay that fails or is cancelled changes nothing.
local Branch = require "enginejs.host.replay.branch"
local Checkpoints = require "enginejs.host.replay.checkpoints"
local games = require "enginejs.host.native.games"

---The live game at its newest step, while the session shows another state.
---@class SetAside
---@field position integer
---@field acted integer
---@field streams LentStream[] Its open files and pipes, which no checkpoint may use.
---@field failure Failure? What had halted it.
---@field checkpoint Checkpoint? Once the original's game has gone elsewhere.
---@field is_outdated boolean? An earlier step has been changed since.

---@class Branches
---@field shown Branch Its game is the session's.
---@field pending Branch? A replay that is on its way.
---@field private original Branch
---@field private replayed Branch? One that has arrived.
---@field private live SetAside?
---@field private timeline Timeline
---@field private session Session
local Branches = {}
Branches.__index = Branches

local REPLAY, HANDLES = "enginejs.game.replay", "enginejs.game.outside.handles"

---@param timeline Timeline
---@param game Game The session's, which has yet to run its script.
---@return Branches
function Branches.new(timeline, game)
  local original = Branch.new(timeline, game)
  return setmetatable({ timeline = timeline, session = timeline.session, original = original, shown = original },
    Branches)
end

---The game on show always knows the latest.
---@return Originals?
function Branches:read_originals()
  local succeeded, originals = self.shown.game:call(REPLAY, "originals")
  return succeeded and originals or nil
end

---@private
function Branches:set_live_aside()
  if self.timeline.playing then return end
  local original, session = self.original, self.session
  local lent, streams = original.game:call(HANDLES, "lend")
  self.live = { position = original.position, acted = original.acted, streams = lent and streams or {},
    failure = session.halted and session.failure or nil }
  self.timeline.playing, original.is_adrift = true, true
end

---Call it before the original's game goes to a checkpoint. If there would be no way back, it loses them all.
---@private
function Branches:keep_live_state()
  self:set_live_aside()
  local live = self.live
  if not live or live.checkpoint then return end
  live.checkpoint = self.original.checkpoints:take_apart()
  if not live.checkpoint then self.original.checkpoints:cut(-1) end
end

---@private
---@param branch Branch
---@param failure Failure? What halts it.
function Branches:show(branch, failure)
  local session = self.session
  self.shown.game:mute(true)
  self.shown, session.game = branch, branch.game
  if session.halted or failure then session:show(failure) end
  session.halted = failure ~= nil
  self.timeline:after_jump()
end

---@private
---@param live SetAside
function Branches:revive(live)
  local original = self.original
  if live.checkpoint then original.game:restore(live.checkpoint) end
  Checkpoints.discard(live.checkpoint)
  original.game:call(HANDLES, "take_back", live.streams)
  original.position, original.acted = live.position, live.acted
  original.is_adrift, original.has_failed = false, live.failure ~= nil
  self.live, self.timeline.playing = nil, false
end

---@private
function Branches:return_to_live()
  local live = assert(self.live)
  self:revive(live)
  self:show(self.original, live.failure)
end

---@return integer? step The first that shows what really happened, if a save has left earlier ones to a replay.
function Branches:last_save()
  return self.original.edited and math.tointeger(self.original.checkpoints:first_step()) or nil
end

---Whether the newest step is still the live game's, and the game on show is only at an earlier state of it.
---@return boolean
function Branches:is_in_live_past()
  return self.live ~= nil and not self.live.is_outdated and self.shown == self.original
end

function Branches:drop_pending()
  if self.pending then self.pending:close() end
  self.pending = nil
end

---@private
function Branches:drop_replayed()
  if self.replayed then self.replayed:close() end
  self.replayed = nil
end

---What really happened comes first, unless a replay has been played on into those steps.
---@private
---@param step integer
---@return Branch?
function Branches:choose(step)
  local original, replayed = self.original, self.replayed
  if not (replayed and replayed:reaches(step)) then return original:reaches(step) and original or nil end
  local is_played_on = self.shown == replayed and replayed.position >= original.checkpoints:first_step()
  return not is_played_on and original:reaches(step) and original or replayed
end

---Has the session show a game that is at the step, or that can run on to it.
---@param step integer
---@return boolean succeeded If not, it takes a replay from the start.
function Branches:approach(step)
  local live = self.live
  if live and not live.is_outdated and step == live.position then
    self:return_to_live()
    return true
  end
  local branch = self:choose(step)
  if not branch then return false end
  local restores = branch:shortcut_to(step) ~= nil
  if branch == self.shown and not restores then return true end
  local originals = self:read_originals()
  if branch == self.original and restores then self:keep_live_state() else self:set_live_aside() end
  if branch:approach(step, originals) then
    self:show(branch)
    return true
  end
  if self.live and not live then self:return_to_live() end -- Its checkpoints were of no use, and have gone.
  return self:approach(step)
end

---Runs a replay under the present code on towards a step. The results are those of `Game:turn`.
---@param step integer
---@param deadline number
---@return boolean succeeded
---@return Failure?
function Branches:replay(step, deadline)
  if self.pending and not self.pending:approach(step) then self:drop_pending() end
  if not self.pending then
    local pending = Branch.new(self.timeline, games.new())
    self.pending = pending
    self.timeline:load_into(pending.game)
    local succeeded, failure = self.session:run_script(pending.game)
    pending:end_step(0, not succeeded, 0)
    if not succeeded then return false, failure end
    pending:checkpoint_if_due(math.huge)
  end
  return self.pending:run_to(step, deadline)
end

---Shows the replay that has arrived.
---@param supersedes boolean Whether what really happened is no longer wanted.
function Branches:adopt_pending(supersedes)
  local pending, older = assert(self.pending), self.replayed
  self:set_live_aside()
  self.replayed, self.pending = pending, nil
  if supersedes then self:cut_others(-1, pending) end
  self.session:show(nil)
  self:show(pending)
  if older then older:close() end
end

---@private
---@param step integer
---@param spared Branch
function Branches:cut_others(step, spared)
  if self.live then self.live.is_outdated = true end
  if self.pending then self.pending:cut(step) end
  if self.original ~= spared then self.original:cut(step) end
  if self.replayed and self.replayed ~= spared then self.replayed:cut(step) end
end

---The game on show has been changed in a way that other games can repeat.
function Branches:after_action()
  local shown = self.shown
  self:cut_others(shown.position, shown)
  shown:cut(shown.position)
  shown:mark_edit()
end

---It has been given new code, which no other game and no checkpoint has.
function Branches:after_reload()
  local shown = self.shown
  self:drop_pending()
  self:cut_others(-1, shown)
  if self.replayed ~= shown then self:drop_replayed() end
  shown:cut(shown.position)
  shown.checkpoints:cut(-1)
  shown.edited, shown.has_failed = true, false
  shown:mark_edit()
end

---The game on show becomes the live one, and takes over its open files and pipes.
---@return file*[] commands Started in steps that are dropped, and still open.
function Branches:go_live()
  local shown, live = self.shown, assert(self.live)
  self:cut_others(shown.position, shown)
  shown:cut(shown.position)
  Checkpoints.discard(live.checkpoint)
  if shown ~= self.original then
    self.original.game:call(REPLAY, "play") -- So that its finalizers change nothing.
    self.original:close()
    self.original, self.replayed = shown, nil
  end
  self.live, self.timeline.playing, shown.is_adrift = nil, false, false
  shown.game:call(REPLAY, "go_live", true)
  local inherited, commands = shown.game:call(HANDLES, "inherit", live.streams)
  return inherited and commands or {}
end

---A replay without checkpoints is of no use once the game has gone past it.
function Branches:drop_spent_replay()
  local replayed = self.replayed
  if replayed and replayed ~= self.shown and not replayed.checkpoints:before(math.maxinteger) then
    self:drop_replayed()
  end
end

---Leaves the session the live game alone, at its newest step, so that its finalizers run as if it had not been rewound.
function Branches:close()
  if self.live then self:revive(self.live) end
  self.shown, self.session.game = self.original, self.original.game
  self:drop_pending()
  self:drop_replayed()
  self.original.checkpoints:refuse()
end

return Branches
