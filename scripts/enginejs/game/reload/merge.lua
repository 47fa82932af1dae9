-- What the host calls of hot reload, in the game's state.
local backup = require "enginejs.game.backup"
local c_modules = require "enginejs.game.outside.c_modules"
local chores = require "enginejs.game.reload.chores"
local code = require "enginejs.game.reload.code"
local edits = require "enginejs.game.reload.edits"
local game_files = require "enginejs.game.outside.game_files"
local kept = require "enginejs.game.reload.kept"
local loaded_tables = require "enginejs.game.reload.loaded"
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local scene_snapshots = require "enginejs.game.native.scene_snapshots"
local simulation = require "enginejs.game.native.simulation"
local snapshot = require "enginejs.game.reload.snapshot"
local sources = require "enginejs.game.reload.sources"
local state = require "enginejs.game.state"
local trace = require "enginejs.game.native.trace"
local triage = require "enginejs.game.reload.triage"
local units = require "enginejs.game.reload.units"
local writes = require "enginejs.game.reload.writes"

local merge = {}

---Kilobytes that reloads have left for the collector.
local garbage = 0

---A small game may not collect for minutes, while a notice waits for a table to go. So it is searched, after as many
---steps as this for each megabyte, which keeps the cost the same in all; but not if that could drop a frame.
local STEPS_PER_MEGABYTE, MEGABYTE_LIMIT = 20, 16
local searched_at = 0

---A file that play has read, and no unit, stays as it was read.
---@param path string
local function name_if_read_in_play(path)
  local reads, version = sources.reads[path], code.running[path]
  if not reads or reads == 0 or version and version.is_direct then return end
  for _, unit in ipairs(units.list) do
    if unit.files[path] or unit.versions[path] then return end
  end
  kept.add(path, {
    name = path, position = path .. ":1", key = "F10", is_tentative = true,
    why = "the game read it in play, and has not read it since",
    is_over = function() return sources.reads[path] > reads end,
  })
end

---@param share number Of the heap, that may be garbage.
local function collect_beyond(share)
  if garbage < collectgarbage("count") * share or not collectgarbage("isrunning") then return end
  collectgarbage()
  garbage = 0
end

---Raises, and leaves the game as it was, if the new code fails.
---@param saved string[] The files that the user has saved.
---@param settles_later? boolean The caller will call `settle`, before any of the game's code runs.
---@return string[] overwritten
---@return boolean is_worth_showing Whether that has much to do.
function merge.reload(saved, settles_later)
  chores.run()
  collect_beyond(1 / 2) -- Saves may come too fast for `tidy`.
  local paths, was_collecting, size = {}, collectgarbage("isrunning"), collectgarbage("count")
  for _, path in ipairs(saved) do paths[path] = sources.reads[path] and true end
  collectgarbage("stop") -- Nearly all that a reload makes is in use until it ends.
  local was_paused = trace.set_paused(true)
  local _ <close> = setmetatable({}, {
    __close = function()
      units.settle_accounts()
      units.is_reloading = false
      writes.rest()
      trace.set_paused(was_paused)
      for _, unit in ipairs(units.list) do units.shrink(unit) end
      garbage = garbage + math.max(collectgarbage("count") - size, 0)
      if was_collecting then collectgarbage("restart") end
    end,
  })
  units.settle_accounts()
  units.is_reloading = true
  loaded_tables.give_sites()
  local overwritten = triage.apply(paths)
  for _, path in ipairs(saved) do name_if_read_in_play(path) end
  if state.scenes then require("enginejs.game.scenes").follow_edit() end
  local is_worth_showing = chores.are_due()
  if not settles_later then chores.run() end
  return overwritten, is_worth_showing
end

---Does what a reload has left until its result is on show.
merge.settle = chores.run

---Names a call that an error cut short, now that play goes on without the rest of it. A builder's is made up for.
---@param position string
function merge.name_unfinished_call(position)
  local scene = units.named("scene")
  if scene and scene.has_failed then
    scene.has_failed = false
    return
  end
  kept.add("unfinished call", {
    name = "a half-run call", position = position, key = "F10",
    why = "the error stopped it here, and the game has gone on without the rest of it",
    is_over = function() return scene and scene.is_over end,
  })
end

---Tells the engine and the game that scripts or assets have changed.
function merge.announce()
  simulation.feed_watchdog()
  reloading.announce_reload()
  if reflect.listeners().reloadListener then reflect.listeners().reloadListener() end
end

---@return boolean # Whether there is a scene to build again, as against just the top level.
function merge.has_scene()
  return units.named("scene") ~= nil
end

---Builds the present scene anew under the present code, from the state and the random numbers that it began with.
function merge.rebuild_scene()
  local scene = units.named("scene")
  if not scene then return end
  snapshot.restore(scene.before, {})
  scene_snapshots.restore(scene.before.scene)
  edits.apply(scene.patches)
  g.contador = scene.before.counter
  while units.list[#units.list] ~= scene do units.drop(table.remove(units.list)) end
  for _, module in ipairs(scene.modules) do units.drop(module) end
  scene.modules = {}
  triage.release()
  units.forget("scene")
  kept.remove(function(_, notice) return notice.is_of_scene end)
  local _ <close> = setmetatable({}, { __close = function() reloading.announce_reload() end })
  local _, problem = pcall(merge.reload, {})
  require("enginejs.game.scenes").build_again()
  if type(problem) == "string" then error(problem, 0) end
end

---Frees what reloads have left over, and settles which notices are true. It waits until the change is on show.
function merge.tidy()
  backup.settle()
  collect_beyond(kept.awaits_collection() and 0 or 1 / 8)
  units.settle_accounts()
  kept.confirm()
end

---@return KeptEdit[] notices
function merge.kept()
  local size = collectgarbage("count") / 1024
  if size < MEGABYTE_LIMIT and math.abs(g.contador - searched_at) > size * STEPS_PER_MEGABYTE then
    searched_at = g.contador
    kept.forget_unreachable(false)
  end
  units.settle_accounts()
  return kept.list()
end

---@param paths string[]
---@return boolean is_running Whether the top level ever finished, so that there is a game to merge into.
---@return string? obstacle A C module that keeps the game from running again.
---@return string[] edited Those of the files that the game has not written itself.
---@return string[] code Those of them that the game has given to `load`.
function merge.inspect(paths)
  local edited, loaded = {}, {}
  for _, path in ipairs(paths) do edited[#edited + 1] = game_files.after_save(path) and path or nil end
  for _, path in ipairs(edited) do
    if sources.loaded[path] then
      game_files.note_edited_code(path)
      loaded[#loaded + 1] = path
    end
  end
  return units.named("main") ~= nil, c_modules.obstacle(), edited, loaded
end

return merge
