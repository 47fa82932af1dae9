-- The one boundary between a game and the world outside its process: files, commands, the environment, clocks
-- and saves. Rewinds, replays, reloads and the inspector all run a game's code again. Such a run gets the answers
-- that the first run got, and changes nothing. enginejs/game/outside routes the standard library through here.
local answers = require "enginejs.shared.answers"
local errors = require "enginejs.shared.native.errors"
local originals = require "enginejs.game.outside.originals"
local replaying = require "enginejs.game.native.replaying"

---Something that a game asks of the world. Its results are strings, numbers, booleans or nil.
---@class Request
---@field subject string Tells it from other requests. Its first line names it to the user.
---@field perform function Does the real thing.
---@field pretend? function Marks an effect. Gives the results when code runs again and none were recorded.
---@field importance? "change"|"command" Of an effect that the user should hear was only pretended.
---@field instead? string What to tell the user of it, if not that it was not done.
---@field is_private? boolean A file that is handed to others may hold only a digest of the results.
---@field is_rare? boolean A first run leaves it unasked when all goes well, so what is pretended is not recorded.
---@field is_bulky? boolean A digest will do once the recorder is short of room.

---@alias NoticeKind "change"|"command"|"difference"|"limit"

---One execution of some of the game's code, and how its requests are served.
---@class Run
---@field playback? Playback Present when the code is running again.
---@field overlay? Overlay Likewise: the files as it would have left them.
---@field mirror? Overlay Those of a live game, kept so that a checkpoint of it can run again.
---@field recorder? Recorder
---@field outer? Run A run that this one is part of, and that records its requests too.
---@field notices table<string, NoticeKind> What the user may need to hear.
---@field starts? table<table, table|false> For `outside.view`: each state as it was before this run changed it.
---@field copies? table<table, table> Likewise: those that this run changes in their place.

---What a part of the game was told, so that it can run again by itself.
---@class Journal
---@field entries string
---@field counts table<string, integer>
---@field starts table<table, table|false>
---@field originals Originals Kept from when that part began.
---@field is_partial boolean

local outside = {
  ---The whole game's. enginejs.game.replay fills it in.
  ---@type Run
  game = { notices = {} },
}

local current = outside.game

---The run whose code is running, for others to read.
outside.current = current

local WEAK_KEYS = { __mode = "k" }

---The `perform` of a request whose results are known already, and are passed as its arguments.
---@param ... any
---@return any ...
function outside.identity(...) return ... end

---The `pretend` of a request that only succeeds or fails.
---@return boolean
function outside.succeed() return true end

---Takes the path off an error of `io` or `os`, since a recording must not hold it.
---@param problem string?
---@return string?
function outside.cause_of(problem)
  return problem and problem:match(".*: (.*)") or problem
end

---@return boolean
function outside.is_repeating()
  return current.playback ~= nil
end

---@return boolean # Whether the running code is no part of the game's own run, as a reload's or the inspector's is not.
function outside.is_aside()
  local run = current ---@type Run?
  while run and run ~= outside.game do run = run.outer end
  return run == nil
end

---@return Overlay? overlay Only when code is running again.
function outside.overlay()
  return current.overlay
end

---@return Overlay? overlay The one that must hear of each change to a file, whether or not the change is real.
function outside.written_files()
  return current.overlay or outside.game.mirror
end

---@param kind NoticeKind
---@param request Request
---@param format string
local function notify(kind, request, format)
  current.notices[errors.position() .. format:format(request.subject:match("[^\n]*"):sub(1, 200))] = kind
end

---@param request Request
---@param answer string
local function record(request, answer)
  local run = current ---@type Run?
  while run do
    if run.recorder then run.recorder:add(request.subject, answer, request.is_bulky) end
    run = run.outer
  end
  replaying.note_request()
end

---@param request Request
---@param digest string? Of what the first run was told.
---@return any ... The results that it is given.
local function finish(request, digest, ...)
  local answer = answers.pack(request.is_private, ...)
  if digest and digest ~= answers.digest(answer) then notify("difference", request, "%s is not what it was") end
  record(request, answer)
  return ...
end

---Serves a request, which is passed the other arguments.
---@param request Request
---@return any ...
function outside.ask(request, ...)
  local playback = current.playback
  if not playback then
    if current.recorder then return finish(request, nil, request.perform(...)) end
    return request.perform(...)
  end
  local answer = playback:answer(request.subject)
  if answer and not answers.is_digest(answer) then
    record(request, answer)
    return answers.unpack(answer)
  end
  if request.is_rare then return request.pretend(...) end
  if request.importance and not answer then
    notify(request.importance, request, "%s " .. (request.instead or "is not done by code that runs again"))
  end
  return finish(request, answer, (request.pretend or request.perform)(...))
end

---@param state table
---@return table
local function copy_scalars(state)
  local copy = {}
  for key, value in next, state do
    if type(value) ~= "table" and type(value) ~= "userdata" then copy[key] = value end
  end
  return setmetatable(copy, getmetatable(state))
end

---The version of a table of state, such as an open file's, that the running code may change. A part of the game
---that runs again by itself gets a copy of its strings, numbers and booleans, as they were when it first ran.
---@generic T: table
---@param state T
---@param is_new? boolean The running code has just made it.
---@return T
function outside.view(state, is_new)
  local starts, copies = current.starts, current.copies
  if not starts then return state end
  if starts[state] == nil then starts[state] = not is_new and copy_scalars(state) end
  if not (copies and starts[state]) then return state end
  copies[state] = copies[state] or copy_scalars(starts[state] --[[@as table]])
  return copies[state]
end

---A run that is nested in another, such as a reload's unit or an action of the inspector.
---@class Part: Run
---@field originals Originals
---@field private previous Run
local Part = {}
Part.__index = Part

function Part:__close()
  current, outside.current = self.previous, self.previous
end

---@return Journal
function Part:journal()
  local entries, counts = self.recorder:take()
  return { entries = entries, counts = counts, starts = self.starts, originals = self.originals,
    is_partial = self.recorder.is_full }
end

---Until the result is closed, requests go into a journal of their own, as well as being served as before.
---@return Part
function outside.begin_part()
  current = setmetatable({
    playback = current.playback, overlay = current.overlay, notices = current.notices, outer = current,
    recorder = require("enginejs.game.outside.recorder").new(), starts = setmetatable({}, WEAK_KEYS),
    previous = current, originals = originals.keep(),
  }, Part)
  outside.current = current
  return current --[[@as Part]]
end

---Until the result is closed, the game's own run is set aside, and hears nothing of the requests.
---@param journal Journal? Answers them. Without one they are performed.
---@return Part
function outside.begin_aside(journal)
  local part = outside.begin_part()
  part.playback, part.overlay, part.outer, part.notices = nil, nil, nil, {}
  if journal then
    part.playback = require("enginejs.game.outside.playback").new(journal.counts)
    part.overlay, part.originals = require("enginejs.game.outside.overlay").new(journal.originals), journal.originals
    part.playback:feed(journal.entries)
  end
  return part
end

---As `begin_aside`, and the live game's open files stay as they are.
---@param journal Journal
---@return Part
function outside.begin_dry_run(journal)
  local part = outside.begin_aside(journal)
  part.copies = {}
  for state, start in next, journal.starts do part.starts[state] = start or nil end
  return part
end

return outside
