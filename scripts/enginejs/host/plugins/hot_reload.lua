-- Hot reload, as the host sees it: waits for a save to be over, then has the game take it in.
local process = require "enginejs.host.native.process"
local screen = require "enginejs.host.native.screen"
local vfs = require "enginejs.shared.native.vfs"
local watcher = require "enginejs.shared.native.watcher"

local MERGE = "enginejs.game.reload.merge"

---@param session Session
---@param paths string[]
---@return boolean succeeded
local function reload_scripts(session, paths)
  local reloaded, result = session.game:call(MERGE, "reload", paths)
  session.status = session.status or session.game:exit_code()
  if not reloaded then
    if result then session:show(result) end
    return false
  end
  for _, problem in ipairs(result) do io.stderr:write("enginejs: an edit was not applied: ", problem, "\n") end
  return true
end

---A file that is missing or empty is in the middle of being saved; the rest of the save will be noticed too.
---@param path string
---@return boolean
local function is_whole(path)
  local bytes = vfs.read(path)
  return bytes ~= nil and bytes ~= "" and bytes ~= "\239\187\191"
end

---@param session Session
---@param paths string[]
---@return boolean succeeded
local function reload(session, paths)
  screen.finish_frame()
  local problem
  for _, path in ipairs(paths) do problem = select(2, watcher.reload_asset(path)) or problem end
  local _, is_running, reads_any, obstacle = session.game:call(MERGE, "inspect", paths)
  if not is_running and obstacle then
    session:show({ message = ("The game has loaded the C module '%s', so a save does not start it again. Press F5.")
      :format(obstacle) })
    return true
  end
  if not is_running then return session:start() end
  if (reads_any or session.failure) and not reload_scripts(session, paths) then return false end
  session.halted = false
  session:show(problem and { message = problem .. "\nThe file as it was before stays in use." })
  session:check(session.game:call(MERGE, "announce"))
  session:notify("reloaded")
  return true
end

---@param session Session
---@return fun() poll
local function poller(session)
  local unapplied = {} -- Whether each saved file that has not yet been taken in is whole.
  local untidy = false
  return function()
    if untidy then session.game:call(MERGE, "tidy") end
    session.next_poll, untidy = watcher.poll(), false
    if process.now() < session.next_poll then return end
    session.next_poll = math.huge
    local paths, is_new = {}, false
    require("enginejs.host.location").follow(session.location)
    for path in watcher.take_change do
      watcher.watch(path)
      unapplied[path] = is_whole(path)
      is_new = is_new or unapplied[path]
    end
    for path, whole in pairs(unapplied) do
      if whole then paths[#paths + 1] = path end
    end
    untidy = is_new
    if is_new and reload(session, paths) then unapplied = {} end
  end
end

---@param session Session
---@return Hooks?
local function attach(session)
  if not session.developing then return nil end
  local problem
  session.wake, problem = watcher.start()
  if not session.wake then io.stderr:write("enginejs: edits will not be noticed: ", problem, "\n") end
  return { poll = session.wake and poller(session) or nil }
end

---@type Plugin
return { attach = attach }
