-- Hot reload, as the host sees it: waits for a save to be over, has the game take it in, and passes on what the game
-- has kept back. F9 builds the present scene anew.
local process = require "enginejs.host.native.process"
local screen = require "enginejs.host.native.screen"
local vfs = require "enginejs.shared.native.vfs"
local watcher = require "enginejs.shared.native.watcher"

local MERGE = "enginejs.game.reload.merge"

---Whether an edit shows is judged once the game has run a few steps with it; and whether it still does not, twice a
---second.
local SETTLE_SECONDS, REVIEW_SECONDS = 0.1, 0.5

---@class Reloader
---@field session Session
---@field unapplied table<string, boolean> Whether each saved file that has not yet been taken in is whole.
---@field edited_code table<string, boolean> See `note_edited_code` in enginejs.game.outside.game_files.
---@field halt? Failure What has halted the game. A bad save may since have taken its place on the overlay.
---@field tidy_time number
---@field review_time number

---@param reloader Reloader
local function review(reloader)
  local answered, list = reloader.session.game:call(MERGE, "kept")
  reloader.session:notify("kept", answered and list or {})
  reloader.review_time = answered and list[1] and process.now() + REVIEW_SECONDS or math.huge
end

---@param paths string[]
---@return string note
local function describe_lost_names(paths)
  local lost = {}
  for _, path in ipairs(paths) do
    for _, name in ipairs(watcher.lost_names(path)) do lost[#lost + 1] = ("'%s'"):format(name) end
  end
  if not lost[1] then return "" end
  return ("; an atlas no longer has %s%s, so images of that name show nothing")
    :format(table.concat(lost, ", ", 1, math.min(#lost, 4)), lost[5] and (" and %d more"):format(#lost - 4) or "")
end

---@param session Session
---@param paths string[]
---@param overwritten string[]
local function acknowledge(session, paths, overwritten)
  local names = table.concat(paths, ", ", 1, math.min(#paths, 4))
    .. (paths[5] and (" and %d more"):format(#paths - 4) or "")
  local note = overwritten[1] and (" (%s)"):format(table.concat(overwritten, ", ", 1, math.min(#overwritten, 4))) or ""
  local text = ("reloaded " .. names .. note .. describe_lost_names(paths)):gsub("%c", " ")
  io.stderr:write("enginejs: " .. text .. "\n")
  session:notify("acknowledged", text)
end

---@param session Session
local function announce(session)
  session:check(session.game:call(MERGE, "announce"))
  session:notify("reloaded")
end

---A file that is missing or empty is in the middle of being saved; the rest of the save will be noticed too.
---@param path string
---@return boolean
local function is_whole(path)
  local bytes = vfs.read(path)
  return bytes ~= nil and bytes ~= "" and bytes ~= "\239\187\191"
end

---@param reloader Reloader
---@param paths string[]
---@return boolean succeeded
local function reload(reloader, paths)
  local session, problem = reloader.session, nil
  screen.finish_frame()
  for _, path in ipairs(paths) do problem = select(2, watcher.reload_asset(path)) or problem end
  local answered, is_running, obstacle, edited, edited_code = session.game:call(MERGE, "inspect", paths)
  for _, path in ipairs(answered and edited_code or {}) do reloader.edited_code[path] = true end
  for _, path in ipairs(paths) do reloader.unapplied[path] = nil end
  paths = answered and edited or paths
  for _, path in ipairs(paths) do reloader.unapplied[path] = true end
  if not paths[1] then -- The game's own writing is no edit, but may be of an image that it shows.
    if is_running then announce(session) end
    return true
  elseif not is_running and obstacle then
    session:show({ message = ("The game has loaded the C module '%s', so a save does not start it again. Press F5.")
      :format(obstacle) })
    return true
  elseif not is_running then
    return session:start() and not acknowledge(session, paths, {})
  end
  local reloaded, result, is_worth_showing = session.game:call(MERGE, "reload", paths, true)
  if is_worth_showing and not session.options.headless then
    screen.present(session.game, 1)
    screen.finish_frame()
  end
  session.game:call(MERGE, "settle")
  session.has_stalled = true
  session.status, reloader.tidy_time = session.status or session.game:exit_code(), process.now() + SETTLE_SECONDS
  if not reloaded then
    if result then session:show(result) end
    return false
  end
  if session.halted and reloader.halt then
    local position = reloader.halt.message:match("^([^\n]-:%d+): ") or session.location.main
    session.game:call(MERGE, "name_unfinished_call", position)
  end
  session.halted = false
  if not (problem and #paths == 1) then acknowledge(session, paths, result) end
  session:show(problem and { message = problem .. "\nThe file as it was before stays in use." })
  review(reloader)
  announce(session)
  return true
end

---@param reloader Reloader
local function take_saves(reloader)
  local unapplied, paths, is_new = reloader.unapplied, {}, false
  require("enginejs.host.location").follow(reloader.session.location)
  for path in watcher.take_change do
    unapplied[path] = is_whole(path)
    is_new = is_new or unapplied[path]
  end
  for path, whole in pairs(unapplied) do
    if whole then paths[#paths + 1] = path end
  end
  if is_new and reload(reloader, paths) then reloader.unapplied = {} end
end

---@param reloader Reloader
local function poll(reloader)
  local session, now = reloader.session, process.now()
  if now >= reloader.tidy_time then
    reloader.tidy_time, reloader.review_time = math.huge, now
    session.game:call(MERGE, "tidy")
  end
  if now >= reloader.review_time then review(reloader) end
  session.next_poll = watcher.poll()
  if process.now() < session.next_poll then return end
  session.next_poll = math.huge
  take_saves(reloader)
end

---A game without scenes is one scene, which began with its seed.
---@param reloader Reloader
local function rebuild_scene(reloader)
  local session = reloader.session
  local answered, has_scene = session.game:call(MERGE, "has_scene")
  if not (answered and has_scene and session.timeline) then
    session:notify("restarting")
    session:start()
    return
  end
  screen.finish_frame()
  session.halted, reloader.tidy_time = false, process.now() + SETTLE_SECONDS
  session:show(nil)
  session:check(session.timeline:act(MERGE, "rebuild_scene"))
  review(reloader)
end

---@param session Session
---@return Hooks?
local function attach(session)
  if not session.developing then return nil end
  local reloader = { session = session, unapplied = {}, edited_code = {}, tidy_time = math.huge,
    review_time = math.huge }
  local function review_soon() reloader.review_time = reloader.review_time < math.huge and 0 or math.huge end
  session.wake = watcher.start()
  return {
    poll = function() poll(reloader) end,
    created = function(game)
      for path in pairs(reloader.edited_code) do
        game:call("enginejs.game.outside.game_files", "note_edited_code", path)
      end
    end,
    failed = function(failure) reloader.halt = failure and session.halted and (reloader.halt or failure) or nil end,
    started = review_soon,
    restored = function() reloader.review_time = 0 end,
    event = function(event)
      if event.type ~= "key" or event.name ~= "f9" then return false end
      if event.on then rebuild_scene(reloader) end
      return true
    end,
  }
end

---@type Plugin
return { attach = attach }
