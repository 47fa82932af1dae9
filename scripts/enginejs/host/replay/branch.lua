-- One game that has run a timeline's steps, with its checkpoints. Each version of the code has a branch of its own.
local Checkpoints = require "enginejs.host.replay.checkpoints"
local process = require "enginejs.host.native.process"

---What each step gave the first time that a branch ran it, for a replay file. Tables are by step.
---@class StepLog
---@field length integer The last step that observers have been told of.
---@field cuts integer How often its end has been dropped.
---@field hashes table<integer, integer>
---@field observations table<integer, string>
---@field edits table<integer, boolean> Whether the game was changed from outside, after the step.

---@class Branch
---@field game Game
---@field position integer The last step that the game has run.
---@field acted integer How many of the actions that followed that step it has had.
---@field is_adrift boolean The game cannot go on from where it is, and only a checkpoint can make it of use.
---@field has_failed boolean Its last step did.
---@field survived table<integer, boolean> The steps that failed, after which live play went on all the same.
---@field edited boolean The scripts have changed since its game began.
---@field checkpoints Checkpoints
---@field log StepLog
---@field private timeline Timeline
local Branch = {}
Branch.__index = Branch

local REPLAY = "enginejs.game.replay"

---@param timeline Timeline
---@param game Game One that has yet to run its script.
---@return Branch
function Branch.new(timeline, game)
  local checkpoints = Checkpoints.new(game)
  if not timeline.rewinds then checkpoints:refuse() end
  return setmetatable({ timeline = timeline, game = game, position = 0, acted = 0, is_adrift = false,
    has_failed = false, survived = {}, edited = false, checkpoints = checkpoints,
    log = { length = -1, cuts = 0, hashes = {}, observations = {}, edits = {} } }, Branch)
end

---The report of a step that has asked nothing of the world outside.
---@return StepReport
local function empty_report()
  return { notices = {}, is_full = false }
end
local EMPTY_REPORT = empty_report()

---@private
---@param step integer
---@param report StepReport
function Branch:observe(step, report)
  local log = self.log
  if not (self.has_failed or process.termination()) then
    local answered, hash, first_version_hash = self.game:call(REPLAY, "hashes")
    if answered then report.hash, report.first_version_hash = hash, first_version_hash end
  end
  log.length = step
  if self.timeline.rewinds and not self.timeline.forgotten then
    log.hashes[step], log.observations[step] = report.hash, report.observations
  end
  self.timeline:tell("after", self, step, report)
end

---@param step integer
---@param has_failed boolean
---@param seconds number What it took.
---@return StepReport
function Branch:end_step(step, has_failed, seconds)
  local is_observed = self.timeline.observers[1] ~= nil and step > self.log.length
  local report = is_observed and empty_report() or EMPTY_REPORT
  if self.has_failed then self.survived[self.position] = true end
  self.position, self.acted, self.has_failed = step, 0, has_failed
  self.checkpoints:count(step, seconds)
  if self.game:take_request_flag() then
    local answered, given = self.game:call(REPLAY, "end_step")
    report = answered and given or report
    self.timeline:pass_on(report.notices)
  end
  if is_observed then self:observe(step, report) end
  return report
end

---The game has been changed from outside, where it now is.
function Branch:mark_edit()
  self.log.edits[self.position] = true
  self.timeline:tell("edit", self)
end

---Gives the game the actions that it has not yet had, of those that followed its step.
function Branch:repeat_actions()
  local count = self.timeline.actions:replay(self.game, self.position, self.acted)
  if count > self.acted and not self.log.edits[self.position] then self:mark_edit() end
  self.acted = count
end

---Forgets all that it knows of the steps after this one.
---@param step integer
function Branch:cut(step)
  local log = self.log
  self.checkpoints:cut(step)
  self.is_adrift = self.is_adrift or self.position > step
  for later in pairs(self.survived) do self.survived[later] = later <= step or nil end
  for later in pairs(log.edits) do log.edits[later] = later <= step or nil end
  if log.length > step then log.length, log.cuts = step, log.cuts + 1 end
end

---@private
---@param step integer
---@return boolean
function Branch:can_run_to(step)
  return not self.is_adrift and self.position <= step and (self.position == step or not self.has_failed)
end

---@param step integer
---@return Saved? saved The checkpoint to restore on the way there, if one is needed or saves time.
function Branch:shortcut_to(step)
  local saved = self.checkpoints:before(step)
  if not saved or self:can_run_to(step) and saved.step <= self.position then return nil end
  return self.checkpoints:are_possible() and saved or nil
end

---@param step integer
---@return boolean
function Branch:reaches(step)
  return self:shortcut_to(step) ~= nil or self:can_run_to(step)
end

---Goes to the checkpoint that is nearest before the step, unless the game is nearer. It is then being played back.
---@param step integer
---@param originals Originals?
---@return boolean can_run_to
function Branch:approach(step, originals)
  for saved in function() return self:shortcut_to(step) end do
    if self.checkpoints:restore(saved) then
      self.position, self.acted, self.is_adrift, self.has_failed = saved.step, saved.acted, false, false
      self.game:call(REPLAY, "play", originals)
      break
    end
  end
  return self:can_run_to(step)
end

---@param deadline number
---@param target integer? Of a seek that is under way.
function Branch:checkpoint_if_due(deadline, target)
  if self.has_failed or self.is_adrift or not self.checkpoints:is_due(self.position, target) then return end
  self.checkpoints:take(self.position, self.acted, deadline)
end

---Plays the recording up to a step, or for as long as it may. The results are those of `Game:turn`.
---@param target integer
---@param deadline number
---@return boolean succeeded
---@return Failure?
function Branch:run_to(target, deadline)
  local timeline, game = self.timeline, self.game
  self:repeat_actions()
  local began = process.now()
  while self.position < target do
    local step = self.position + 1
    timeline:feed(game, step)
    local succeeded, failure = game:turn(1)
    succeeded = succeeded or failure ~= nil and self.survived[step] == true
    self:end_step(step, not succeeded, process.now() - began)
    self:repeat_actions()
    if not succeeded or game:exit_code() then return false, failure end
    self:checkpoint_if_due(math.huge, target)
    began = process.now()
    if began > deadline then break end
  end
  return true
end

function Branch:close()
  self.checkpoints:refuse()
  self.game:close()
end

return Branch
