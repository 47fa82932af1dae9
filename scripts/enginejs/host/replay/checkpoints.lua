-- The checkpoints of one game: when one is worth taking, and which go when memory is short. They are spaced by the time
-- that the steps between them took, since that is what a seek has to spend again.
local games = require "enginejs.host.native.games"
local process = require "enginejs.host.native.process"

---A game's state after a step and some of that step's actions.
---@class Saved
---@field step integer
---@field acted integer How many actions.
---@field checkpoint Checkpoint
---@field cost number The seconds of the steps since the one before.

---@class Checkpoints
---@field private game Game
---@field package list Saved[] In the order of their steps.
---@field private focus integer The step near which they are most wanted.
---@field private has_leapt boolean The focus came there from afar.
---@field private cost number The seconds of the steps that have run since one was taken, restored or passed.
---@field private copy_seconds number What one takes. It rises slowly, so that one slow copy leaves no long gap.
---@field private spent number The seconds of the attempts that have gone into the next.
---@field private next_time number Play takes none before it.
---@field private is_wanted boolean The game is in a state that running from an earlier one would not give.
---@field private collections integer How many attempts at the next have run out of time with the garbage.
---@field private is_collected boolean Those attempts are done with it.
---@field private draft Checkpoint? What the last attempt had time for.
---@field private backoff integer The frames to let pass after the next attempt that gains nothing.
---@field private rest integer Those that are still to pass.
---@field private is_refused boolean For good.
local Checkpoints = {
  ---For all games together. The next one can add up to LARGEST_HEAP before others make way for it.
  MEMORY = 144 << 20,
  LARGEST_HEAP = 96 << 20,
  ---The steps between two take at least so many seconds, and so many times as long as taking one does.
  SPACING = 0.008,
  STEP_SHARE = 6,
  ---The most of the time of play that they take. Below 1%, they double less than one frame in a hundred.
  TIME_SHARE = 0.005,
}
Checkpoints.__index = Checkpoints

local COUNT_LIMIT = 4000
---In seconds, for the sake of TIME_SHARE. A copy during which the process was kept waiting must leave no long gap.
local LONGEST_PAUSE = 2
---Just before the end of a seek they may be this many times as close.
local CLOSENESS = 3
---A leap takes one all the same after this many times the usual spacing.
local LEAP_SPACINGS = 4
---An attempt that runs out of time is worth repeating at once if it has copied this much that the last had not.
local LEAST_GAIN, BACKOFF_LIMIT = 1 << 20, 1024
---The first after a save, which has held the game up anyway, may run this long past its deadline.
local URGENT_SECONDS = 0.05
---The garbage is left after so many attempts. A game that collects in every step may undo each of them.
local COLLECTION_LIMIT = 120
---Thinning leaves them this many times as dense at the focus, and half of that so many steps from it.
local FOCUS_DENSITY, FOCUS_STEPS = 8, 120

---@type table<Checkpoints, true>
local all = setmetatable({}, { __mode = "k" })

---Freeing a thousand at once would drop frames, so they wait here for `tidy`.
---@type Checkpoint[]
local discarded = {}

---@param checkpoint Checkpoint?
function Checkpoints.discard(checkpoint)
  discarded[#discarded + 1] = checkpoint
end

---@param game Game
---@return Checkpoints
function Checkpoints.new(game)
  local checkpoints = setmetatable({ game = game, list = {}, focus = 0, has_leapt = false, cost = 0, copy_seconds = 0,
    spent = 0, backoff = 1, rest = 0, next_time = 0, is_wanted = false, is_refused = false, collections = 0,
    is_collected = false }, Checkpoints)
  all[checkpoints] = true
  return checkpoints
end

---@private
---@param step integer
---@return integer index Of the last that is not after the step; 0 if none.
function Checkpoints:place_of(step)
  local low, high = 0, #self.list
  while low < high do
    local middle = (low + high + 1) // 2
    if self.list[middle].step <= step then low = middle else high = middle - 1 end
  end
  return low
end

---@param step integer
---@return Saved? saved The last that is not after the step.
function Checkpoints:before(step)
  return self.list[self:place_of(step)]
end

---@return number step Infinite if there is none.
function Checkpoints:first_step()
  return self.list[1] and self.list[1].step or math.huge
end

---@package
---@param index integer
function Checkpoints:remove(index)
  local saved, following = table.remove(self.list, index), self.list[index]
  if following then following.cost = following.cost + saved.cost end
  Checkpoints.discard(saved.checkpoint)
end

---Drops those that are after the step.
---@param step integer
function Checkpoints:cut(step)
  for index = #self.list, self:place_of(step) + 1, -1 do self:remove(index) end
  Checkpoints.discard(self.draft)
  self.draft = nil
end

---A copy that is the caller's to discard, and that nothing can keep from being restored.
---@return Checkpoint? checkpoint Nil if the game is too large, or memory has run out.
function Checkpoints:take_apart()
  if self:is_game_too_large() then return nil end
  Checkpoints.make_room(math.huge)
  local checkpoint = self.game:checkpoint()
  if checkpoint then checkpoint:hold_assets() end
  return checkpoint
end

---Drops them all, and takes no more.
function Checkpoints:refuse()
  self:cut(-1)
  self.is_refused = true
end

---Drops them all once the game has loaded a C module. That keeps memory of its own, which no copy would restore.
---@return boolean
function Checkpoints:are_possible()
  if self.is_refused then return false end
  local answered, module = self.game:call("enginejs.game.outside.c_modules", "first_loaded")
  if not answered or module then self:refuse() end
  return not self.is_refused
end

---@return boolean
function Checkpoints:is_game_too_large()
  return self.game:heap_size() > Checkpoints.LARGEST_HEAP
end

---The first is never the one, as nothing could stand in for it; nor is the last, whose worth is not yet known.
---@package
---@return integer? index Of the one whose loss would slow seeks least.
---@return number loss
function Checkpoints:least_useful()
  local list, focus, chosen, least = self.list, self.focus, nil, math.huge
  for index = 2, #list - 1 do
    local distance = math.abs(list[index].step - focus)
    local loss = (list[index].cost + list[index + 1].cost) * (1 + FOCUS_DENSITY / (1 + distance / FOCUS_STEPS))
    if loss < least then chosen, least = index, loss end
  end
  return chosen, least
end

---@return boolean any
local function thin()
  local owner, chosen, least, longest = nil, nil, math.huge, nil
  for checkpoints in pairs(all) do
    local index, loss = checkpoints:least_useful()
    if loss < least then owner, chosen, least = checkpoints, index, loss end
    if #checkpoints.list > (longest and #longest.list or 1) then longest = checkpoints end
  end
  if owner and chosen then owner:remove(chosen) elseif longest then longest:remove(#longest.list) end
  return longest ~= nil
end

---Frees those that have been dropped, and drops more while memory is short.
---@param deadline number
function Checkpoints.tidy(deadline)
  while discarded[1] or games.checkpoint_bytes() > Checkpoints.MEMORY and thin() do
    table.remove(discarded):close()
    if process.now() > deadline then break end
  end
end

---@param deadline number
---@return boolean has_room
function Checkpoints.make_room(deadline)
  if games.checkpoint_bytes() > Checkpoints.MEMORY then Checkpoints.tidy(deadline) end
  return games.checkpoint_bytes() <= Checkpoints.MEMORY
end

---The game has run a step.
---@param step integer
---@param seconds number
function Checkpoints:count(step, seconds)
  local last = self.list[#self.list]
  local is_passed = last and step <= last.step and (self:before(step) or last).step == step
  self.cost = is_passed and 0 or self.cost + seconds
end

---@param saved Saved
---@return boolean succeeded If not, the game is as it was, and that checkpoint has been dropped.
function Checkpoints:restore(saved)
  if not self.game:restore(saved.checkpoint) then
    self:remove(self:place_of(saved.step))
    return false
  end
  self.cost, self.is_wanted, self.collections, self.is_collected = 0, false, 0, false
  return true
end

---Has the next be taken as soon as the time of play allows, however little the steps have cost.
function Checkpoints:want()
  self.is_wanted = true
end

---Towards the end of a seek each halves what is left, so that the steps just before it are quick to reach too. A leap
---among those that there are takes none: they would slow it and push out others, and the next may be far away again.
---@param step integer The game's.
---@param target integer? Of a seek that is under way.
---@return boolean
function Checkpoints:is_due(step, target)
  local focus = target or step
  if focus ~= self.focus then self.focus, self.has_leapt = focus, math.abs(focus - self.focus) > FOCUS_STEPS end
  self.rest = target and 0 or math.max(self.rest - 1, 0)
  if self.is_refused or self.rest > 0 then return false end
  if not self.list[1] then return true end
  local spacing = math.max(Checkpoints.SPACING, Checkpoints.STEP_SHARE * self.copy_seconds)
  if not target then return (self.is_wanted or self.cost >= spacing) and process.now() >= self.next_time end
  if self.has_leapt and target < self.list[#self.list].step then return self.cost >= LEAP_SPACINGS * spacing end
  if self.cost >= spacing then return true end
  if self.cost < spacing / CLOSENESS then return false end
  local previous = self:before(step)
  return not previous or step - previous.step >= target - step
end

---@private
---@param saved Saved
function Checkpoints:insert(saved)
  local index = self:place_of(saved.step)
  local previous, following = self.list[index], self.list[index + 1]
  if previous and previous.step == saved.step then
    Checkpoints.discard(previous.checkpoint)
    previous.checkpoint, previous.acted = saved.checkpoint, saved.acted
    return
  end
  if previous and following then
    following.cost = following.cost * (following.step - saved.step) / (following.step - previous.step)
  end
  table.insert(self.list, index + 1, saved)
  if #self.list > COUNT_LIMIT then self:remove(self:least_useful() --[[@as integer]]) end
end

---Garbage would be most of what a checkpoint holds, so it goes first.
---@private
---@param deadline number
---@return boolean is_done
function Checkpoints:collect(deadline)
  local answered, is_done = self.game:collect(deadline, self.collections > 0)
  self.is_collected = not answered or is_done == true or self.collections == COLLECTION_LIMIT
  self.collections = self.is_collected and 0 or self.collections + 1
  return self.is_collected
end

---Copies the game, unless that would pass the deadline. An attempt that runs out of time leaves the next less to do,
---so a large game is copied over several frames, and only its last comparison has to fit into one.
---@param step integer
---@param acted integer
---@param deadline number
function Checkpoints:take(step, acted, deadline)
  if self:is_game_too_large() or not (self:are_possible() and Checkpoints.make_room(deadline)) then return end
  local is_urgent = self.is_wanted or not self.list[1] -- No earlier one leads to the steps that pass meanwhile.
  local began, only_copies = process.now(), self.is_collected or is_urgent
  if not (only_copies or self:collect(deadline)) then
    self.spent = self.spent + process.now() - began
    return
  end
  local bytes = games.checkpoint_bytes()
  local grace = is_urgent and self.backoff == 1 and URGENT_SECONDS or 0
  local checkpoint, is_whole = self.game:checkpoint(deadline + grace)
  if self.draft then self.draft:close() end
  self.draft = not is_whole and checkpoint or nil
  local seconds = process.now() - began
  self.spent = self.spent + seconds
  if checkpoint and is_whole then
    self.copy_seconds = math.min(seconds, 1.5 * self.copy_seconds + 0.0005)
    self:insert { step = step, acted = acted, checkpoint = checkpoint, cost = self.cost }
    self.cost, self.backoff, self.is_wanted, self.is_collected = 0, 1, false, false
  elseif only_copies and games.checkpoint_bytes() < bytes + LEAST_GAIN then
    self.rest, self.backoff = self.backoff, math.min(2 * self.backoff, BACKOFF_LIMIT)
  else
    return
  end
  self.spent, self.next_time = 0, began + math.min(self.spent / Checkpoints.TIME_SHARE, LONGEST_PAUSE)
end

return Checkpoints
