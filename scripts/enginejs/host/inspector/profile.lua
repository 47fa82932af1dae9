-- The time of the game's functions over the last steps.
local function_name = require "enginejs.host.inspector.function_name"
local profiling = require "enginejs.host.native.profiling"

---@class ProfileRow
---@field name string
---@field position string "file:line".
---@field self number Milliseconds a step, like the next.
---@field total number

---@class Profile
---@field rows ProfileRow[] The dearest first.
---@field sum number Of their `self`.
---@field steps integer How many the rows are the mean of.
---@field order "self"|"total"
---@field private source_of fun(path: string): string?
---@field private slices { steps: integer, entries: ProfileEntry[], sampled: ProfileTime }[]
---@field private pending integer Steps that are in no slice yet.
---@field private names table<string, string> By key.
local Profile = {}
Profile.__index = Profile

---The rows change once a slice, which is slowly enough to read.
local STEP_LIMIT, SLICE_STEPS = 120, 20

---@param source_of fun(path: string): string?
---@return Profile
function Profile.new(source_of)
  local profile = setmetatable({ source_of = source_of, order = "self" }, Profile)
  profile:clear()
  return profile
end

---Also frees what measuring needs, until the next step begins.
function Profile:clear()
  profiling.stop()
  self.rows, self.sum, self.steps, self.slices, self.pending, self.names = {}, 0, 0, {}, 0, {}
end

Profile.begin_step = profiling.begin_step

function Profile:end_step()
  profiling.end_step()
  self.pending = self.pending + 1
  if self.pending >= SLICE_STEPS or self.steps == 0 then self:update() end
end

---@param order "self"|"total"
function Profile:sort(order)
  self.order = order
  table.sort(self.rows, function(a, b) return a[order] > b[order] end)
end

---@private
---@param entry ProfileEntry
---@param known table<string, string> The names of the last rows.
---@return ProfileRow
function Profile:new_row(entry, known)
  local path = entry.source:match("^@(.*)")
  local name = known[entry.key] or function_name(path and self.source_of(path), entry.line, entry.called)
  local file = path or entry.source:match("^=(.*)") or "[string]"
  self.names[entry.key] = name
  return { name = name, position = entry.line > 0 and file .. ":" .. entry.line or file, self = 0, total = 0 }
end

---@private
---@return number seconds What a tick stands for.
function Profile:tick_length()
  local seconds, ticks = 0, 0
  for _, slice in ipairs(self.slices) do
    seconds, ticks = seconds + slice.sampled.seconds, ticks + slice.sampled.ticks
  end
  return seconds / math.max(ticks, 1)
end

---Brings the rows up to the last step.
function Profile:update()
  if self.pending == 0 then return end
  local entries, sampled = profiling.take()
  table.insert(self.slices, { steps = self.pending, entries = entries, sampled = sampled })
  self.steps, self.pending = self.steps + self.pending, 0
  while self.steps > STEP_LIMIT do self.steps = self.steps - table.remove(self.slices, 1).steps end
  local tick, known, by_key = self:tick_length(), self.names, {}
  local function per_step(time) return (time.seconds + time.ticks * tick) * 1000 / self.steps end
  self.rows, self.sum, self.names = {}, 0, {}
  for _, slice in ipairs(self.slices) do
    for _, entry in ipairs(slice.entries) do
      local row = by_key[entry.key] or self:new_row(entry, known)
      if not by_key[entry.key] then by_key[entry.key], self.rows[#self.rows + 1] = row, row end
      row.self, row.total = row.self + per_step(entry.self), row.total + per_step(entry.total)
      self.sum = self.sum + per_step(entry.self)
    end
  end
  self:sort(self.order)
end

return Profile
