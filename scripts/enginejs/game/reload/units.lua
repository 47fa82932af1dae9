-- Watches a game run, to know later what its code made. An episode is a run that a reload repeats: the top
-- level, the building of the current scene, or a module that was first required in play.
local image = require "enginejs.game.reload.snapshot"
local native = require "enginejs.native"
local outside = require "enginejs.game.outside"
local program = require "enginejs.game.program"

---@class Episode
---@field name string
---@field again function
---@field journal Journal
---@field before Image
---@field after Image
---@field backup Backup? What Animar had saved when it began, which has nothing of its making.

local episodes = {
  ---In the order in which they ran.
  ---@type Episode[]
  list = {},
  ---@type Code
  code = {},
  ---Every file that a script has read or looked for.
  ---@type table<string, boolean>
  files = {},
}

local MODULE_EPISODE_LIMIT = 32

---The scopes of the episode that is running.
---@type Scope[]?
local scopes

-- A to-be-closed variable, put on a file's first line, is closed while the file's other locals still exist.
-- Unlike a debug hook it costs the script nothing.
local WATCHER = "enginejs_scope_watcher"
local PROLOGUE = ('local %s <close> = (""):%s(); '):format(WATCHER, WATCHER)

local watcher = setmetatable({}, {
  __close = function()
    if not scopes or not debug.getinfo(2, "") or debug.getlocal(2, 1) ~= WATCHER then return end
    local scope = { path = debug.getinfo(2, "S").source:sub(2), names = {}, values = {} }
    for index = 2, math.huge do
      local name, value = debug.getlocal(2, index)
      if not name or name == "(temporary)" then break end
      scope.names[index - 1], scope.values[index - 1] = name, value
    end
    scopes[#scopes + 1] = scope
  end,
})

---@param path string
---@param source string
---@param environment any
---@return function? chunk
---@return string? problem
local function compile(path, source, environment)
  local chunk, problem = load(PROLOGUE .. source, "@" .. path, "t", environment)
  if not chunk then chunk, problem = load(source, "@" .. path, "t", environment) end -- At the limit of locals.
  local known = episodes.code[path]
  if chunk and not (known and known.source == source) then episodes.code[path] = { source = source, chunk = chunk } end
  return chunk, problem
end

---Runs `run`, and returns the image that it leaves.
---@param run function
---@param journal Journal? What its first run learned of the world outside, if this is not the first.
---@return Image
---@return Journal
---@return table<string, NoticeKind> notices
function episodes.observe(run, journal)
  local part <close> = journal and outside.begin_rehearsal(journal) or outside.begin_part()
  local seen = {}
  scopes = seen
  local _ <close> = setmetatable({}, {
    __close = function()
      scopes = nil
      native.note_origins()
    end,
  })
  local origins = native.note_origins()
  run()
  native.feed_watchdog()
  local recorded = image.take(seen)
  recorded.origins = origins
  return recorded, part:journal(), part.notices
end

---@param name string
local function forget(name)
  for index, episode in ipairs(episodes.list) do
    if episode.name == name then
      image.drop(episode.before)
      image.drop(episode.after)
      table.remove(episodes.list, index)
      return
    end
  end
end

---@param name string
---@param run function
---@param again function
local function run_episode(name, run, again)
  if scopes or native.rehearsing() then return run() end
  forget(name)
  if name ~= "scene" and #episodes.list > MODULE_EPISODE_LIMIT then return run() end
  local episode = { name = name, again = again, before = image.take() }
  episode.backup = require("enginejs.game.backup").saved
  episode.after, episode.journal = episodes.observe(run)
  table.insert(episodes.list, episode)
end

---@param path string
local function on_read(path)
  if episodes.files[path] then return end
  episodes.files[path] = true
  native.watch(path)
end

function episodes.install()
  program.compile, program.run_episode, program.on_read = compile, run_episode, on_read
  require("enginejs.game.reload.finalizers").install()
  -- Reached through a string, since the file may run in an environment of the script's.
  setmetatable(_G.string, { __index = { [WATCHER] = function() return watcher end } })
end

return episodes
