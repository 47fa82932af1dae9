-- Applies saved files to the running game. First each unit has a dry run: the new code runs from the unit's first
-- snapshot, on a scratch scene and with no effect outside. If that fails, the game is as it was. Then what differs
-- from the old code's result is applied to the live game; an edit that a property refuses is reported and skipped.
local Differ = require "enginejs.game.reload.edits"
local Pairing = require "enginejs.game.reload.pairing"
local adoption = require "enginejs.game.reload.adoption"
local backup = require "enginejs.game.backup"
local c_modules = require "enginejs.game.outside.c_modules"
local closures = require "enginejs.game.reload.closures"
local code = require "enginejs.game.reload.code"
local finalizers = require "enginejs.game.reload.finalizers"
local game_files = require "enginejs.game.outside.game_files"
local program = require "enginejs.game.program"
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local scene_snapshots = require "enginejs.game.native.scene_snapshots"
local simulation = require "enginejs.game.native.simulation"
local snapshot = require "enginejs.game.reload.snapshot"
local units = require "enginejs.game.reload.units"

---@class Transaction: Upgrade
---@field prepared { unit: Unit, before: Snapshot, after: Snapshot, journal: Journal, edits: Edit[] }[]
---@field has_new_figures boolean

local merge = {}

---A property may refuse a value until another has changed, as `rigido` does while there is a `padre`.
---@param edits Edit[]
---@param wanted fun(target: any): any
---@return string[] problems
local function apply(edits, wanted)
  local refused, problems = {}, {}
  for _, edit in ipairs(edits) do
    if wanted(edit.target) and not pcall(edit.apply) then refused[#refused + 1] = edit end
  end
  for _, edit in ipairs(refused) do problems[#problems + 1] = select(2, pcall(edit.apply)) end
  return problems
end

---@param transaction Transaction
---@param unit Unit
---@return Snapshot before The unit's start, with the edits of the earlier ones.
---@return Snapshot after
---@return Journal
---@return table<string, NoticeKind> notices
local function dry_run(transaction, unit)
  local before = unit.before
  local function run() -- With a backup of its own, so that its `Animar` leaves what the live game saved alone.
    local live = backup.saved
    local _ <close> = setmetatable({}, { __close = function() backup.saved = live end })
    backup.saved = g.animando and backup.capture() or nil
    return units.observe(unit.again, unit.journal)
  end
  snapshot.describe(before)
  return scene_snapshots.dry_run(before.scene, function()
    local _ <close> = snapshot.entered(before)
    local function existed(target)
      return target == g.figuras or before.tables[target] or before.objects[target] or before.cells[target]
    end
    for _, earlier in ipairs(transaction.prepared) do apply(earlier.edits, existed) end
    if #transaction.prepared == 0 then return before, run() end
    closures.replace(transaction, {}, false)
    local edited = snapshot.take()
    local _ <close> = snapshot.entered(edited) -- It also holds the newcomers of the earlier units.
    return edited, scene_snapshots.dry_run(edited.scene, run)
  end)
end

---@param transaction Transaction
---@param unit Unit
local function prepare(transaction, unit)
  local before, after, journal, notices = dry_run(transaction, unit)
  for text in next, notices do transaction.notes[text .. "; F5 restarts"] = true end
  if unit.journal.is_partial then
    transaction.notes["the game read more than the 64 MiB that a reload keeps of it; F5 restarts"] = true
  end
  for _, recorded in ipairs { before, unit.after, after } do snapshot.describe(recorded) end
  local pairing = Pairing.of({
    base = unit.after, fresh = after, before = before,
    old_code = transaction.old_code, new_code = transaction.new_code, replaced = transaction.replaced,
  })
  adoption.prepare(pairing)
  local differ = Differ.of(pairing)
  transaction.has_new_figures = adoption.adopt(differ) or transaction.has_new_figures
  for key, cell in next, pairing.new_locals do transaction.locals[key] = transaction.locals[key] or cell end
  transaction.successors = nil
  local edits = table.move(differ.edits, 1, #differ.edits, #differ.redirections + 1, differ.redirections)
  table.insert(transaction.prepared,
    { unit = unit, before = before, after = after, journal = journal, edits = edits })
  simulation.feed_watchdog()
end

---Makes the edits in what Animar saved too, so that DetenerAnimacion restores the edited scene.
---@param transaction Transaction
local function edit_backup(transaction)
  local saved, edits = backup.saved, {}
  if not saved then return end
  for _, done in ipairs(transaction.prepared) do
    if done.unit.name == "main" or done.unit.backup ~= saved then
      table.move(done.edits, 1, #done.edits, #edits + 1, edits)
    end
  end
  local is_touched = false
  for _, edit in ipairs(edits) do
    local target = edit.target
    is_touched = is_touched or saved.contents[target] ~= nil or target == g.figuras or reflect.type_of(target) ~= nil
  end
  if is_touched then
    local scene <close> = scene_snapshots.backup()
    local objects = {}
    for _, object in ipairs(scene_snapshots.objects_of(scene)) do objects[object] = true end
    local edited <close> = scene_snapshots.dry_run(scene, function()
      local _ <close> = snapshot.entered(snapshot.of_backup(saved, scene))
      apply(edits, function(target) return target == g.figuras or saved.contents[target] or objects[target] end)
      local captured = backup.capture()
      saved.owners, saved.contents, saved.copies = captured.owners, captured.contents, nil
      return scene_snapshots.take({})
    end)
    scene_snapshots.set_backup(edited)
  end
  closures.replace_in_copies(transaction, saved.contents)
end

---@param transaction Transaction
---@return any[] things The live values of all top-level locals, whether or not anything else reaches them.
local function live_locals(transaction)
  local things = {}
  for _, done in ipairs(transaction.prepared) do
    for _, scope in ipairs(done.after.scopes) do
      for _, value in next, scope.values do things[#things + 1] = done.after.alias[value] or value end
    end
  end
  return things
end

---@param transaction Transaction
---@return string[] problems
local function commit(transaction)
  local problems, main = {}, transaction.prepared[1]
  local was_animating = main.unit.after.animating
  for _, done in ipairs(transaction.prepared) do
    for _, problem in ipairs(apply(done.edits, function() return true end)) do problems[#problems + 1] = problem end
  end
  edit_backup(transaction)
  closures.replace(transaction, live_locals(transaction), true)
  for note in next, transaction.notes do problems[#problems + 1] = note end
  scene_snapshots.merge_music(main.after.scene)
  for _, done in ipairs(transaction.prepared) do
    local unit = done.unit
    if unit.before ~= done.before then snapshot.drop(unit.before) end
    snapshot.drop(unit.after)
    snapshot.drop(done.after)
    unit.before, unit.after, unit.journal = done.before, done.after, done.journal
  end
  if main.after.animating ~= was_animating then (was_animating and g.DetenerAnimacion or g.Animar)() end
  return problems
end

---Files that no unit runs, such as one run by dofile in play, still have functions to replace.
---@param paths string[]
local function compile_changed(paths)
  for _, path in ipairs(paths) do
    local source = units.code[path] and program.read(path)
    if source and source ~= units.code[path].source then
      local chunk, problem = program.compile(path, source, _G)
      if not chunk then error(problem, 0) end
    end
  end
end

---All that a reload can do for a game whose code must not run again.
---@param transaction Transaction
---@param obstacle string A C module's name.
---@return string[] problems
local function replace_functions_alone(transaction, obstacle)
  local present = snapshot.take()
  snapshot.drop(present)
  transaction.locals = code.top_level_cells(transaction.old_code, present)
  closures.replace(transaction, {}, true)
  if backup.saved then closures.replace_in_copies(transaction, backup.saved.contents) end
  local problems = { ("only functions were replaced, since running the script again would run the C module '%s' "
    .. "again; F5 restarts, and --rerun-c-modules allows it"):format(obstacle) }
  for note in next, transaction.notes do problems[#problems + 1] = note end
  return problems
end

---Raises, and leaves the game as it was, if the new code fails.
---@param paths string[] The files that were saved.
---@return string[] problems Edits that could not be made.
function merge.reload(paths)
  local transaction = {
    old_code = units.code, new_code = {}, replaced = {}, locals = {}, left_behind = {}, prepared = {},
    notes = {}, has_new_figures = false,
  }
  for path, file in next, units.code do transaction.new_code[path] = file end
  local last_serial, prepared = scene_snapshots.last_serial(), false
  local was_collecting = collectgarbage("isrunning")
  collectgarbage("stop") -- Nearly all that a reload makes is in use until it ends.
  units.code = transaction.new_code
  local _ <close> = setmetatable({}, {
    __close = function()
      finalizers.disarm_duplicates()
      if was_collecting then collectgarbage("restart") end
      if not prepared then units.code = transaction.old_code end
      -- So that an edit that adds no figure leaves even the ids of later ones as they would have been.
      if not (prepared and transaction.has_new_figures) then scene_snapshots.last_serial(last_serial) end
    end,
  })
  compile_changed(paths)
  local obstacle = c_modules.obstacle()
  for _, unit in ipairs(obstacle and {} or units.list) do prepare(transaction, unit) end
  prepared = true
  if obstacle then return replace_functions_alone(transaction, obstacle) end
  local problems = commit(transaction)
  if require("enginejs.game.state").scenes then require("enginejs.game.scenes").follow_edit() end
  return problems
end

---Frees what a reload left over. It can wait until the changed frame is on show.
function merge.tidy()
  if collectgarbage("isrunning") then collectgarbage() end
end

---Tells the engine and the game that scripts or assets have changed.
function merge.announce()
  simulation.feed_watchdog()
  reloading.announce_reload()
  if reflect.listeners().reloadListener then reflect.listeners().reloadListener() end
end

---@param paths string[]
---@return boolean is_running Whether the top level ever finished, so that there is a game to merge into.
---@return boolean reads_any Whether a script has read or looked for any of the files.
---@return string? obstacle A C module that keeps the game from running again.
function merge.inspect(paths)
  local reads_any = false
  for _, path in ipairs(paths) do
    reads_any = reads_any or units.files[path] == true
    game_files.after_save(path)
  end
  return units.list[1] ~= nil and units.list[1].name == "main", reads_any, c_modules.obstacle()
end

return merge
