-- --record and --replay, and the recording that rewind and a player's bug report need.
local options = require "enginejs.host.options"
local vfs = require "enginejs.shared.native.vfs"
local watcher = require "enginejs.shared.native.watcher"

---@class Session
---@field timeline? Timeline
---@field reports_bugs? boolean Whether the run is recorded for its player to hand over.

---A seek this short shows only its result. A longer one goes on between frames, which show its progress.
local FIRST_SLICE, LATER_SLICE = 0.1, 0.03

---Takes the seed and the arguments that the recording had.
---@param session Session
---@param path string
---@return Recording
local function open_replay(session, path)
  if session.options.seed then options.refuse("--seed cannot be used with --replay, which has its own") end
  local recording, problem = require("enginejs.host.replay.file").read(path)
  if not recording then error({ status = 1, message = ("cannot replay %s: %s"):format(path, problem) }) end
  if #session.arguments > 0 then recording.arguments = session.arguments end
  session.seed, session.arguments = recording.seed, recording.arguments
  return recording
end

---@param timeline Timeline
---@return FileObserver[]
local function add_observers(timeline)
  local chosen, file_observers = timeline.session.options, {}
  if not (chosen.replay or chosen.record) then return file_observers end
  local observers = require "enginejs.host.replay.observers"
  file_observers[#file_observers + 1] = chosen.replay and observers.checker(timeline, chosen.replay)
  file_observers[#file_observers + 1] = chosen.record and observers.recorder(timeline, chosen.record)
  timeline.observers = file_observers
  return file_observers
end

---@param session Session
---@param timeline Timeline
---@return Hooks
local function hooks(session, timeline)
  local file_observers, slice = add_observers(timeline), FIRST_SLICE
  local function end_if_played()
    if timeline.fixed and not (timeline:is_rewound() or timeline.target or session.inspecting) then
      session.status = session.status or 0
    end
  end
  local function end_step(step)
    timeline:end_step(step)
    if session.inspecting and timeline.playing and not timeline:is_rewound() then
      session.held = true
      if timeline.branches:is_in_live_past() then timeline:seek(step) end
    end
    end_if_played()
  end
  return {
    created = function(game)
      watcher.take_saves_kind()
      timeline:begin_game(game)
    end,
    started = function()
      end_step(0)
      timeline:maintain(math.huge)
    end,
    presented = function(deadline) timeline:maintain(deadline) end,
    after_turn = function() end_step(timeline.position + 1) end,
    reloaded = function()
      if watcher.take_saves_kind() == "incidental" then timeline:reloaded_incidentally() else timeline:reloaded() end
    end,
    closing = function() timeline.branches:close() end,
    has_input = function() return timeline:is_rewound() end,
    poll = function()
      session.busy = timeline.target ~= nil
      timeline:fast_forward(slice)
      end_if_played()
      slice = timeline.target and LATER_SLICE or FIRST_SLICE
      for _, observer in ipairs(file_observers) do
        if observer.poll then observer.poll() end
      end
    end,
    finish = function()
      for _, observer in ipairs(file_observers) do
        if not observer.finish() and session.status == 0 then session.status = 1 end
      end
      timeline.branches:close()
    end,
  }
end

---@type Plugin
return {
  options = {
    { name = "record", value = "F", help = "store the seed and each step's input in a file" },
    { name = "replay", value = "F", help = "play such a file back, and check that the game does the same" },
  },
  attach = function(session)
    local chosen = session.options
    session.reports_bugs = session.location.packed and not (chosen.headless or chosen.replay)
      and not vfs.exists(require("enginejs.host.packing.signatures").NO_RECORDING)
    local rewinds = session.developing and not chosen.headless
    if not (chosen.replay or chosen.record or rewinds or session.reports_bugs) then return nil end
    local recording = chosen.replay and open_replay(session, chosen.replay)
    local timeline = require("enginejs.host.replay.timeline").new(session, recording)
    session.timeline = timeline
    session.filter_input = function(live) return timeline:begin_step(live) end
    return hooks(session, timeline)
  end,
}
