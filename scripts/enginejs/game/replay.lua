-- The game's side of a recording: it notes what the game learns of the world outside, or plays that back.
local Recorder = require "enginejs.game.outside.recorder"
local originals = require "enginejs.game.outside.originals"
local outside = require "enginejs.game.outside"
local replaying = require "enginejs.game.native.replaying"

---What a step leaves for the host.
---@class StepReport
---@field observations string? Entries, as enginejs.shared.answers lays them out.
---@field notices table<string, NoticeKind>
---@field is_full boolean Nothing more can be recorded.
---@field hash? integer The host adds these two, unless the step failed.
---@field first_version_hash? integer

local replay = {}

local run, recorder = outside.game, Recorder.new()
run.recorder = recorder

local kept, has_played_live = originals.keep(), false

---@return Originals originals Of the files that the run has changed.
function replay.originals()
  return kept
end

---From here on, nothing that the game does reaches the world outside. It may be at any step, as a checkpoint left it.
---@param latest_originals? Originals Those of the run that it is to repeat.
function replay.play(latest_originals)
  if latest_originals then originals.replace(kept, latest_originals) end
  if run.playback then return end
  run.playback = require("enginejs.game.outside.playback").new(nil, recorder:latest_answers())
  run.overlay, run.mirror = run.mirror or require("enginejs.game.outside.overlay").new(kept), nil
  if has_played_live then require("enginejs.game.outside.handles").disconnect() end
end

---From here on, it does.
---@param mirrors boolean Whether a checkpoint of the game may be played back.
function replay.go_live(mirrors)
  run.mirror = mirrors and (run.overlay or require("enginejs.game.outside.overlay").new(kept)) or nil
  run.playback, run.overlay, has_played_live = nil, nil, true
  recorder:forget()
end

---Dropped steps leave files as they wrote them, and those are what the game loads from now on.
---@return Originals files Those that it had known otherwise, apart from any that it has open.
function replay.files_of_dropped_steps()
  local files, open = {}, require("enginejs.game.outside.handles").memory_files()
  for path in next, kept do
    local known, bytes = run.mirror:find(path), nil
    if known ~= nil and not open[known] then bytes = originals.read(path) end
    if bytes ~= (known and known:contents()) then files[path] = bytes end
  end
  return files
end

---@param files Originals From `files_of_dropped_steps`.
function replay.find_files(files)
  local overlay = assert(run.overlay or run.mirror)
  for path, bytes in next, files do
    if bytes then overlay:create(path, bytes) else overlay:put(path, false) end
  end
end

---Gives the game what the next step had.
---@param input string?
---@param observations string?
function replay.feed(input, observations)
  if input then
    require("enginejs.game.input.events").push(require("enginejs.shared.input_codec").unpack_events(input))
  end
  if observations and run.playback then run.playback:feed(observations) end
end

---@return StepReport
function replay.end_step()
  local observations, notices = recorder:take(), run.notices
  if recorder.keeps_digests then
    notices[("the recording holds %d MiB, and keeps only a digest of what is read from files from here on; "
      .. "a rewind or a replay reads that from the disk again"):format(Recorder.DIGEST_LIMIT >> 20)] = "limit"
  end
  run.notices = {}
  return { observations = observations ~= "" and observations or nil, notices = notices, is_full = recorder.is_full }
end

---@return integer hash 32 bits, of the scene and the random numbers.
---@return integer hash What version 1 of the file holds in its place.
function replay.hashes()
  local hash, first_version = replaying.state_hash(replaying.random_state(math.random))
  return hash & 0xffffffff, first_version & 0xffffffff
end

---@type Part
local last_action

---Calls a function for the inspector, between two steps and with a journal of its own.
---In a game that is being played back, it changes nothing outside even the first time.
---@param journal Journal? That of the first time, if this is not the first.
---@param module string
---@param name string
---@return any ...
function replay.act(journal, module, name, ...)
  journal = journal or run.playback and { entries = "", counts = {}, starts = {}, originals = {}, is_partial = false }
  local part <close> = outside.begin_aside(journal)
  last_action = part
  return require(module)[name](...)
end

---@return Journal journal Of the last `act`, also if it failed.
---@return table<string, NoticeKind> notices
function replay.journal_of_action()
  local journal = last_action:journal()
  journal.starts, journal.originals = {}, {}
  return journal, last_action.notices
end

return replay
