-- Records what a game's code makes, one unit at a time. A unit is a piece of code that a reload runs again: the main
-- script's top level, the builder of the current scene, or a module that was first required during play. Each has a
-- snapshot from before it ran and one from after.
local errors = require "enginejs.shared.native.errors"
local figure_list = require "enginejs.game.native.figure_list"
local outside = require "enginejs.game.outside"
local program = require "enginejs.game.program"
local simulation = require "enginejs.game.native.simulation"
local snapshot = require "enginejs.game.reload.snapshot"
local watcher = require "enginejs.shared.native.watcher"

---@class Unit
---@field name string
---@field again function
---@field journal Journal
---@field before Snapshot
---@field after Snapshot
---@field backup Backup? What Animar had saved when it began, which has nothing of its making.

local units = {
  ---In the order in which they ran.
  ---@type Unit[]
  list = {},
  ---@type Code
  code = {},
  ---Every file that a script has read or looked for.
  ---@type table<string, boolean>
  files = {},
}

local MODULE_UNIT_LIMIT = 32

---The scopes of the unit that is running.
---@type Scope[]?
local scopes

-- A to-be-closed variable, put on a file's first line, is closed while the file's other locals still exist.
-- Unlike a debug hook it costs the script nothing. The file gets it by `~` on a string, which is otherwise an error:
-- a global or a string's method would go through an environment or an __index that may be the game's.
local RECORDER = "enginejs_scope_recorder"
local PROLOGUE = ('local %s <close> = ~"%s"; '):format(RECORDER, RECORDER)

local scope_recorder = setmetatable({}, {
  __close = function()
    if not scopes or not debug.getinfo(2, "") or debug.getlocal(2, 1) ~= RECORDER then return end
    local scope = { path = debug.getinfo(2, "S").source:sub(2), names = {}, values = {} }
    for index = 2, math.huge do
      local name, value = debug.getlocal(2, index)
      if not name or name == "(temporary)" then break end
      scope.names[index - 1], scope.values[index - 1] = name, value
    end
    scopes[#scopes + 1] = scope
  end,
})

---@param text string
---@return table
local function get_scope_recorder(text)
  if text ~= RECORDER then errors.fail("attempt to perform bitwise operation on a string value") end
  return scope_recorder
end

---@param path string
---@param source string
---@param environment any
---@return function? chunk
---@return string? problem
local function compile(path, source, environment)
  local can_record = rawget(debug.getmetatable("") or {}, "__bnot") == get_scope_recorder
  local chunk, problem = load((can_record and PROLOGUE or "") .. source, "@" .. path, "t", environment)
  if not chunk then chunk, problem = load(source, "@" .. path, "t", environment) end -- At the limit of locals.
  local known = units.code[path]
  if chunk and not (known and known.source == source) then units.code[path] = { source = source, chunk = chunk } end
  return chunk, problem
end

---Runs `run`, and returns the snapshot that it leaves.
---@param run function
---@param journal Journal? What its first run learned of the world outside, if this is not the first.
---@return Snapshot
---@return Journal
---@return table<string, NoticeKind> notices
function units.observe(run, journal)
  local part <close> = journal and outside.begin_dry_run(journal) or outside.begin_part()
  local seen = {}
  scopes = seen
  local _ <close> = setmetatable({}, {
    __close = function()
      scopes = nil
      figure_list.note_origins()
    end,
  })
  local origins = figure_list.note_origins()
  run()
  simulation.feed_watchdog()
  local recorded = snapshot.take(seen)
  recorded.origins = origins
  return recorded, part:journal(), part.notices
end

---@param name string
local function forget(name)
  for index, unit in ipairs(units.list) do
    if unit.name == name then
      snapshot.drop(unit.before)
      snapshot.drop(unit.after)
      table.remove(units.list, index)
      return
    end
  end
end

---@param name string
---@param run function
---@param again function
local function run_unit(name, run, again)
  if scopes or simulation.is_dry_run() then return run() end
  forget(name)
  if name ~= "scene" and #units.list > MODULE_UNIT_LIMIT then return run() end
  local unit = { name = name, again = again, before = snapshot.take() }
  unit.backup = require("enginejs.game.backup").saved
  unit.after, unit.journal = units.observe(run)
  table.insert(units.list, unit)
end

---@param path string
local function on_read(path)
  if units.files[path] then return end
  units.files[path] = true
  watcher.watch(path)
end

function units.install()
  program.compile, program.run_unit, program.on_read = compile, run_unit, on_read
  require("enginejs.game.reload.finalizers").install()
  debug.getmetatable("").__bnot = get_scope_recorder
end

return units
