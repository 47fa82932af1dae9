-- The observers of a timeline's steps: --record writes them to a file, and --replay checks them against one.
local file = require "enginejs.host.replay.file"

local observers = {}

---@class FileObserver: StepObserver
---@field finish fun(): boolean Whether all went well.
---@field poll? fun()

---The file holds the run that led to the present. It is left alone while the user only looks at the past, and is
---written anew once that past has been changed.
---@param timeline Timeline
---@param path string
---@return FileObserver
function observers.recorder(timeline, path)
  local writer ---@type ReplayWriter?
  local failed = false
  local log, cuts ---@type StepLog?, integer? What the file agrees with.
  local begun ---@type integer? The step whose input is in the file already.
  local function end_file(problem)
    if not (writer and problem) then return end
    io.stderr:write(("enginejs: the recording in %s ends here: %s\n"):format(path, problem))
    writer:close()
    writer, failed = nil, true
  end
  local function flush()
    end_file(writer and writer:flush())
  end
  local function add_input(step)
    if writer and step ~= begun then writer:add_input(timeline.recording.input[step]) end
    begun = step
  end
  local function add_step(step, observations, hash)
    if not writer then return end
    add_input(step)
    writer:add_observations(observations)
    writer:end_step(hash)
  end
  local function is_up_to_date(branch)
    return branch.log == log and branch.log.cuts == cuts
  end
  local function bring_up_to_date()
    local shown = timeline.branches.shown
    if is_up_to_date(shown) then return end
    if writer then writer:close() end
    local problem
    writer, problem = file.create(path, timeline.recording)
    if not writer then error({ status = 1, message = ("cannot record to %s: %s"):format(path, problem) }) end
    log, cuts, begun = shown.log, shown.log.cuts, nil
    for step = 0, log.length do
      add_step(step, log.observations[step], log.hashes[step])
      if log.edits[step] then writer:mark_edit() end
    end
  end
  return {
    restart = bring_up_to_date,
    before = function(step)
      bring_up_to_date()
      add_input(step)
      if timeline.recording.input[step] then flush() end -- The step may crash.
    end,
    after = function(branch, step, report)
      if not is_up_to_date(branch) then return end
      if not report.is_full then return add_step(step, report.observations, report.hash) end
      flush()
      end_file("a replay holds at most 64 MiB")
    end,
    edit = function(branch) return writer and is_up_to_date(branch) and writer:mark_edit() end,
    poll = flush,
    finish = function()
      bring_up_to_date()
      for step = timeline.branches.shown.log.length + 1, timeline.recording.length do
        add_step(step, timeline.recording.observations[step], nil)
      end
      flush()
      if writer then writer:close() end
      return not failed
    end,
  }
end

---@param recording Recording
---@param step integer
---@return string
local function describe_divergence(recording, step)
  local where = step == 0 and "step 0, the script's top level" or ("step %d of %d"):format(step, recording.length)
  local edit = recording.first_edit
  local note = edit and ("; the game was edited after step %d of the recording"):format(edit) or ""
  if recording.version < file.VERSION then note = note .. "; an older release made it" end
  if recording.version == 1 then note = note .. ", which recorded nothing of io and os but the time" end
  return ("the replay diverges at %s%s"):format(where, note)
end

---How one branch compares with the file.
---@class Comparison
---@field step? integer The last that was compared.
---@field expected? integer|false That step's hash.
---@field has_diverged? boolean
---@field has_read_otherwise? boolean

---@param recording Recording
---@param comparison Comparison
---@param step integer
---@return integer|false|nil
local function expected_hash(recording, comparison, step)
  for earlier = step, 0, -1 do
    if recording.hashes[earlier] ~= nil then return recording.hashes[earlier] end
    if earlier == comparison.step then return comparison.expected end
  end
end

---@param timeline Timeline
---@param path string
---@return FileObserver
function observers.checker(timeline, path)
  local recording = timeline.recording
  ---@type table<Branch, Comparison>
  local comparisons = setmetatable({}, { __mode = "k" })
  local function diverge(comparison, step)
    if comparison.has_diverged then return end
    comparison.has_diverged = true
    io.stderr:write(("enginejs: %s: %s\n"):format(path, describe_divergence(recording, step)))
  end
  return {
    after = function(branch, step, report)
      local comparison = comparisons[branch] or {}
      comparisons[branch] = comparison
      for _, kind in pairs(report.notices) do
        if kind == "difference" then comparison.has_read_otherwise = true end
      end
      local hash = recording.version == 1 and report.first_version_hash or report.hash
      local expected = expected_hash(recording, comparison, step)
      comparison.step, comparison.expected = step, expected
      if expected and hash and hash ~= expected then
        diverge(comparison, step)
      elseif branch.game:exit_code() and step < recording.length then
        diverge(comparison, step + 1)
      end
    end,
    finish = function()
      local comparison = comparisons[timeline.branches.shown] or {}
      return not (comparison.has_diverged or comparison.has_read_otherwise)
    end,
  }
end

return observers
