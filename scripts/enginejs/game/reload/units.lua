-- Records what a game's code makes, one unit at a time. A unit is a piece of code that a reload runs again: the main
-- script's top level, the builder of the current scene, or a module that was first required after the top level. Each
-- has a snapshot from before it ran and one from after, and knows which functions it ran and which files it read.
local code = require "enginejs.game.reload.code"
local functions = require "enginejs.game.native.functions"
local outside = require "enginejs.game.outside"
local program = require "enginejs.game.program"
local reloading = require "enginejs.game.native.reloading"
local scene_snapshots = require "enginejs.game.native.scene_snapshots"
local simulation = require "enginejs.game.native.simulation"
local snapshot = require "enginejs.game.reload.snapshot"
local trace = require "enginejs.game.native.trace"

---One run of a unit.
---@class Observation
---@field name string The unit's: "main", "scene", or that of a module.
---@field before Snapshot A module's has only what the module went on to change, and so fits any state.
---@field after Snapshot
---@field journal Journal
---@field notices table<string, NoticeKind>
---@field ran table<integer, integer> How often it called each site.
---@field versions table<string, Version> Of the files that those are in.
---@field files table<string, string|boolean> What it read; true where the bytes are not known.
---@field modules Unit[] Those that a builder required. They are part of it until its scene is over.

---@class Unit: Observation
---@field again function
---@field backup Backup? What Animar had saved when it began, which has nothing of its making.
---@field has_failed? boolean It is a builder that raised, and has not been mended.
---@field is_over? boolean Another has taken its place.
---@field analyses? table<WriteOrigin, Analysis> This is enginejs.game.reload.formulas's.
---@field patches Edit[] Made to figures that `before` has as they were.

local units = {
  ---In the order in which they ran.
  ---@type Unit[]
  list = {},
  ---The run that is under way.
  ---@type Observation?
  current = nil,
  ---The versions that a dry run uses, in place of the running ones.
  ---@type table<string, Version>?
  trial_versions = nil,
  ---The calls that a reload makes, to work formulas out, are not play's.
  is_reloading = false,
}

---@param name string
---@return Unit?
function units.named(name)
  for _, unit in ipairs(units.list) do
    if unit.name == name then return unit end
  end
end

---@param later? Unit
---@return function[] scopes Of all units, or of those before that one.
function units.scopes(later)
  local scopes = {}
  for index = #units.list, 1, -1 do
    local own = units.list[index].after.scopes
    scopes = units.list[index] == later and {} or table.move(own, 1, #own, #scopes + 1, scopes)
  end
  return scopes
end

---@return HeapSnapshot? heap The latest that has all of the game.
function units.latest_heap()
  local unit = units.named("scene") or units.named("main")
  return units.current and units.current.before.heap or unit and unit.after.heap
end

---Charges the calls and the scopes since the last time to the run that is under way, or else to play.
local function settle_accounts()
  local run = units.current
  local calls = run and run.ran or units.is_reloading and {} or code.calls
  code.count_calls(units.trial_versions or code.running, calls, run and run.versions)
  local scopes = functions.take_scopes()
  if run then table.move(scopes, 1, #scopes, #run.after.scopes + 1, run.after.scopes) end
end
units.settle_accounts = settle_accounts

---Gives a builder's run what a module in it has done.
---@param outer Observation
---@param inner Observation
local function include(outer, inner)
  for _, field in ipairs { "ran", "versions", "files" } do
    for key, value in next, inner[field] do outer[field][key] = outer[field][key] or value end
  end
  table.move(inner.after.scopes, 1, #inner.after.scopes, #outer.after.scopes + 1, outer.after.scopes)
end

---Runs code, and fills in `run` also if that raises.
---@param run Observation With its `before`.
---@param act function
---@param journal Journal? What its first run learned of the world outside, if this is not the first.
---@param is_module boolean
function units.observe(run, act, journal, is_module)
  local outer, copies, edits = units.current, outside.current.copies, reloading.count_edits()
  settle_accounts()
  local part <close> = journal and outside.begin_dry_run(journal) or outside.begin_part()
  part.copies = part.copies or copies
  local unfinished = { scopes = {} } -- It gathers the scopes until the snapshot is taken.
  run.ran, run.versions, run.files, run.modules, run.after = {}, {}, {}, {}, unfinished
  units.current = run
  local was_paused = trace.set_paused(true)
  local _ <close> = setmetatable({}, {
    __close = function()
      settle_accounts()
      units.current = outer
      trace.set_paused(was_paused)
      local needs_scene = not is_module or edits ~= reloading.count_edits()
      run.after = snapshot.take(run.before.heap, run.after.scopes, needs_scene and run.before.scene)
      run.journal, run.notices = part:journal(), part.notices
      if outer then include(outer, run) end
    end,
  })
  act()
  simulation.feed_watchdog()
end

---Cuts a module's snapshots down to what it has made or changed.
---@param run Observation
function units.trim_module(run)
  local before, whole = run.before, run.before.heap
  before.heap = run.after.heap:originals()
  run.after.heap:detach()
  whole:drop()
  if run.after.scene then return end
  scene_snapshots.drop(before.scene)
  before.scene, before.figures = nil, {}
end

---@param run Observation
function units.shrink(run)
  run.before.heap:shrink()
  run.after.heap:shrink()
end

---@param run Observation
function units.drop(run)
  snapshot.drop(run.before)
  if run.after and run.after.heap then snapshot.drop(run.after) end
end

---A scene's modules take its place.
---@param name string
function units.forget(name)
  for index, unit in ipairs(units.list) do
    if unit.name == name then
      units.drop(table.remove(units.list, index))
      unit.is_over, unit.analyses = true, nil
      for site, count in next, unit.ran do code.past_calls[site] = count end
      for offset, module in ipairs(unit.modules) do table.insert(units.list, index + offset - 1, module) end
      return
    end
  end
end

---A builder that fails is a unit all the same, so that the mended one is merged into what it had built.
---@param name string
---@param act function
---@param again function
local function run_unit(name, act, again)
  local outer, is_module = units.current, name ~= "main" and name ~= "scene"
  if outer and not (is_module and outer.name == "scene") or not outer and simulation.is_dry_run() then return act() end
  if not outer then units.forget(name) end
  local unit = { name = name, again = again, backup = require("enginejs.game.backup").saved, patches = {} }
  local since, succeeded = units.latest_heap(), false
  unit.before = snapshot.take(since, units.scopes())
  local _ <close> = setmetatable({}, {
    __close = function()
      if since then since:shrink() end
      if not (unit.journal and (succeeded or name == "scene")) then return units.drop(unit) end
      if is_module then units.trim_module(unit) else snapshot.describe_ahead(unit.after) end
      unit.has_failed = not succeeded
      units.shrink(unit)
      table.insert(outer and outer.modules or units.list, unit)
    end,
  })
  units.observe(unit, act, nil, is_module)
  succeeded = true
end

function units.install()
  program.run_unit = run_unit
  program.before_builder = function(builder)
    if units.current then functions.ask_for_scope(builder) end
  end
end

return units
