-- The observers of a timeline's steps: --record writes them to a file, and --replay checks them against one.
local file = require "enginejs.host.replay.file"

local observers = {}

---@class FileObserver: StepObserver
---@field finish fun(): boolean Whether all went well.
---@field poll? fun()

---The file holds the run that led to the present: a restart or a rewind writes it anew.
---@param timeline Timeline
---@param path string
---@return FileObserver
function observers.recorder(timeline, path)
  local writer ---@type ReplayWriter?
  local failed = false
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
    if writer then writer:add_input(timeline.recording.input[step]) end
  end
  local function end_step(observations, hash)
    if not writer then return end
    writer:add_observations(observations)
    writer:end_step(hash)
  end
  return {
    restart = function()
      if writer then writer:close() end
      local problem
      writer, problem = file.create(path, timeline.recording)
      if not writer then error({ status = 1, message = ("cannot record to %s: %s"):format(path, problem) }) end
    end,
    before = function(step)
      add_input(step)
      if timeline.recording.input[step] and not timeline.playing then flush() end -- The step may crash.
    end,
    after = function(_, report)
      if not report.is_full then return end_step(report.observations, report.hash) end
      flush()
      end_file("a replay holds at most 64 MiB")
    end,
    edit = function() return writer and writer:mark_edit() end,
    poll = flush,
    finish = function()
      for step = timeline.position + 1, timeline.recording.length do
        add_input(step)
        end_step(timeline.recording.observations[step], nil)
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
  if recording.version < file.VERSION then
    note = note .. "; an older release made it, which recorded nothing of io and os but the time"
  end
  return ("the replay diverges at %s%s"):format(where, note)
end

---@param timeline Timeline
---@param path string
---@return FileObserver
function observers.checker(timeline, path)
  local recording, expected, diverged, has_read_otherwise = timeline.recording, nil, nil, false
  local function diverge(step)
    if diverged then return end
    diverged = step
    io.stderr:write(("enginejs: %s: %s\n"):format(path, describe_divergence(recording, step)))
  end
  return {
    restart = function() expected, diverged, has_read_otherwise = nil, nil, false end,
    after = function(step, report)
      for _, kind in pairs(report.notices) do has_read_otherwise = has_read_otherwise or kind == "difference" end
      local hash = recording.version == 1 and report.first_version_hash or report.hash
      if recording.hashes[step] ~= nil then expected = recording.hashes[step] end
      local ends_early = timeline.session.game:exit_code() and step < recording.length
      if expected and hash and hash ~= expected then diverge(step) elseif ends_early then diverge(step + 1) end
    end,
    finish = function() return not (diverged or has_read_otherwise) end,
  }
end

return observers
