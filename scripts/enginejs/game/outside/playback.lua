-- Gives code that runs again the answers that a recorder wrote down. They go by subject and by order within it, so
-- edited code that asks for other things too still gets its own.
local answers = require "enginejs.shared.answers"

---One subject's answers.
---@class AnswerQueue
---@field latest string?
---@field asked integer How often, since the queue was last fed.
---@field next integer The place of the first ordinal that has not been reached.
---@field [integer] any Ordinals, each followed by its answer.

---@class Playback
---@field private queues table<integer, AnswerQueue> By key.
---@field private fed table<integer, AnswerQueue> Those of the last `feed`.
---@field private counts table<string, integer>?
---@field private earlier table<string, string>
local Playback = {}
Playback.__index = Playback

---@param counts? table<string, integer> How many requests for each subject have an answer. Without it, code that
---asks more often than the recorded code did gets the last answer again.
---@param earlier? table<string, string> Each subject's last answer, if it begins in the middle of a recording.
---@return Playback
function Playback.new(counts, earlier)
  return setmetatable({ queues = {}, fed = {}, counts = counts, earlier = earlier or {} }, Playback)
end

---Begins a step that has entries. What the step before did not ask for is passed over.
---@param entries string
function Playback:feed(entries)
  for key, queue in next, self.fed do self.queues[key] = { latest = queue[#queue], asked = 0, next = 1 } end
  self.fed = {}
  for key, ordinal, answer in answers.entries(entries) do
    if not self.fed[key] then
      self.fed[key] = { latest = self.queues[key] and self.queues[key].latest, asked = 0, next = 1 }
      self.queues[key] = self.fed[key]
    end
    local queue = self.fed[key]
    queue[#queue + 1], queue[#queue + 2] = ordinal, answer
  end
end

---@param subject string
---@return string? answer
function Playback:answer(subject)
  local queue = self.queues[answers.key(subject)]
  if not queue then return self.earlier[subject] end
  queue.asked = queue.asked + 1
  while queue[queue.next] and queue[queue.next] <= queue.asked do
    queue.latest, queue.next = queue[queue.next + 1], queue.next + 2
  end
  if self.counts and queue.asked > (self.counts[subject] or 0) then return nil end
  return queue.latest or self.earlier[subject]
end

return Playback
