-- Writes down the answers that a run gets. One that repeats its subject's last takes no room, so a game may
-- poll a file or write a log for as long as it likes.
local answers = require "enginejs.shared.answers"
local reflect = require "enginejs.shared.native.reflect"

---@class Recorder
---@field keeps_digests boolean It has passed DIGEST_LIMIT, and has kept only a digest of a bulky answer.
---@field is_full boolean It has reached SIZE_LIMIT, and takes no more.
---@field private size integer
---@field private latest table<string, string> By subject.
---@field private counts table<string, integer> Of the requests since the last `take`.
---@field private pending string[]
local Recorder = { DIGEST_LIMIT = 32 << 20, SIZE_LIMIT = 64 << 20 }
Recorder.__index = Recorder

---@return Recorder
function Recorder.new()
  return setmetatable({ keeps_digests = false, is_full = false, size = 0, latest = {}, counts = {}, pending = {} },
    Recorder)
end

---@param subject string
---@param answer string
---@param is_bulky boolean?
function Recorder:add(subject, answer, is_bulky)
  if self.is_full then return end
  local count, latest = (self.counts[subject] or 0) + 1, self.latest[subject]
  if is_bulky and answer ~= latest and self.size + #answer > Recorder.DIGEST_LIMIT then
    answer, self.keeps_digests = answers.digest(answer), true
  end
  if answer ~= latest then
    local entry = answers.entry(answers.key(subject), count, answer)
    self.size = self.size + #entry + (latest and 0 or #subject)
    self.is_full = self.size > Recorder.SIZE_LIMIT
    if self.is_full then return end
    self.latest[subject], self.pending[#self.pending + 1] = answer, entry
  end
  self.counts[subject] = count
end

---Ends a step, or a whole journal.
---@return string entries
---@return table<string, integer> counts How often each subject was asked for.
function Recorder:take()
  local entries, counts = table.concat(self.pending), self.counts
  self.pending, self.counts = {}, {}
  return entries, counts
end

---@return table<string, string> answers By subject: those that later entries leave out, when they are given again.
function Recorder:latest_answers()
  return reflect.copy_table(self.latest)
end

---Has the next answers written down in full, for a reader that has not seen the earlier entries.
function Recorder:forget()
  self.latest = {}
end

return Recorder
