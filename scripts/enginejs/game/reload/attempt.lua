-- An attempt to apply some of a save's changes. Each unit that they affect has a dry run: its new code runs from the
-- unit's first snapshot, on a scratch scene and with no effect outside. What differs from the old code's result is
-- then judged against what play has done. Until `commit`, closing the attempt leaves the game as it was.
local Audit = require "enginejs.game.reload.audit"
local Differ = require "enginejs.game.reload.differ"
local Doubts = require "enginejs.game.reload.doubts"
local Judge = require "enginejs.game.reload.conflicts"
local Pairing = require "enginejs.game.reload.pairing"
local Recomputation = require "enginejs.game.reload.recomputation"
local Remains = require "enginejs.game.reload.remains"
local Save = require "enginejs.game.reload.save"
local Upgrade = require "enginejs.game.reload.closures"
local access = require "enginejs.game.reload.access"
local adoption = require "enginejs.game.reload.adoption"
local backup = require "enginejs.game.backup"
local c_modules = require "enginejs.game.outside.c_modules"
local changes = require "enginejs.game.reload.changes"
local check_code = require "enginejs.game.reload.code_conflicts"
local chores = require "enginejs.game.reload.chores"
local code = require "enginejs.game.reload.code"
local copies = require "enginejs.game.reload.copies"
local edit_backup = require "enginejs.game.reload.backup_edits"
local edits = require "enginejs.game.reload.edits"
local finalizers = require "enginejs.game.reload.finalizers"
local find_field_changes = require "enginejs.game.reload.field_changes"
local find_renamings = require "enginejs.game.reload.renames"
local functions = require "enginejs.game.native.functions"
local instances = require "enginejs.game.reload.instances"
local kept = require "enginejs.game.reload.kept"
local new_labels = require "enginejs.game.reload.new_labels"
local note_past_calls = require "enginejs.game.reload.past_calls"
local scene_snapshots = require "enginejs.game.native.scene_snapshots"
local simulation = require "enginejs.game.native.simulation"
local snapshot = require "enginejs.game.reload.snapshot"
local sources = require "enginejs.game.reload.sources"
local union = require("enginejs.shared.fields").union
local units = require "enginejs.game.reload.units"
local unseen = require "enginejs.game.reload.unseen"
local writes = require "enginejs.game.reload.writes"

---A unit's dry run, and what has come of it.
---@class Rerun: Observation
---@field unit Unit
---@field included Change[]
---@field differ Differ
---@field judge Judge
---@field edits Edit[]
---@field readings Reading[]
---@field new_figures Figura[]
---@field present? Snapshot For a module: the state that it was run on.

---@class Attempt
---@field conflict? Conflict
---@field reruns Rerun[]
---@field upgrade Upgrade
---@field summary Summary
---@field save Save
---@field remains Remains
---@field private excluded Exclusion
---@field private recomputation Recomputation
---@field private doubts Doubts
---@field private audit Audit
---@field private plan FieldPlan
---@field private successors table<function, function> Of the scopes of units that have run again.
---@field renamings Edit[]
---@field private baselines table<Unit, table<string, Version>>
---@field private discovered table<string, Version> Those that dry runs have compiled.
---@field names table<string, boolean> Of the variables and fields whose values change.
---@field variables table<string, Edit|true> The top-level locals and globals among them.
---@field properties table<string, boolean> The engine's among them.
---@field reshaped table<any, boolean> The lists that gain, lose or reorder items, and their names.
---@field private reach? HeapSnapshot Of all that is live.
---@field private last_serial integer
---@field private has_new_figures boolean
---@field private is_committed boolean
local Attempt = {}
Attempt.__index = Attempt

---@return HeapSnapshot live Of all that the game can reach. It lasts as long as the attempt.
function Attempt:reachable()
  self.reach = self.reach or snapshot.take_live(units.scopes())
  return self.reach
end

---@param thing any
---@return boolean
function Attempt:is_live(thing)
  return self:reachable():has(thing)
end

---@param run Rerun
---@param edit Edit
---@return boolean # Whether a later unit sets the same field, so that it was that unit's and not play's.
function Attempt:is_edited_later(run, edit)
  for index = #self.reruns, 1, -1 do
    if self.reruns[index] == run then break end
    for _, other in ipairs(self.reruns[index].differ.edits) do
      if other.key == edit.key and rawequal(edits.home_of(edit), edits.home_of(other)) then return true end
    end
  end
  return false
end

---@private
---@param later? Unit
---@return function[]
function Attempt:scopes(later)
  local scopes = units.scopes(later)
  for index, scope in ipairs(scopes) do scopes[index] = self.successors[scope] or scope end
  return scopes
end

---With a backup of its own, so that its `Animar` leaves what the live game saved alone.
---@param run Rerun
---@param scopes function[] Of the earlier units.
local function observe(run, scopes)
  local live = backup.saved
  local _ <close> = setmetatable({}, { __close = function() backup.saved, backup.is_unused = live, false end })
  backup.is_unused = true
  for _, version in next, units.trial_versions do
    backup.is_unused = backup.is_unused and not (version:mentions "DetenerAnimacion" or version:mentions "backup")
  end
  backup.saved = nil
  if g.animando then backup.take() end
  units.observe(run, run.unit.again, run.unit.journal, false)
  snapshot.describe_present(run.after, run.after.scene)
  run.readings = new_labels.read(run, scopes)
  for _, module in ipairs(run.modules) do
    if module.after.scene then snapshot.describe(module.after, module.after.scene) end
  end
end

---Runs a unit from the state that it began with, as the earlier units' edits leave that.
---@private
---@param run Rerun
function Attempt:run_from_start(run)
  local before, whole = run.unit.before, run.present or run.unit.before
  local scene = assert(before.scene or whole.scene)
  scene_snapshots.dry_run(scene, function()
    local _ <close> = snapshot.entered(before)
    run.before = before
    if not (self.reruns[2] or run.present or run.unit.patches[1] or self.renamings[1] and run.name == "scene") then
      return observe(run, self:scopes(run.unit))
    end
    local holds = snapshot.tester(scene)
    local function existed(edit)
      if not edit.thing then return false end
      return rawequal(edit.target, g.figuras) or whole.heap:has(edit.thing) or holds(edit.target) or edit.is_redirection
    end
    edits.apply(run.unit.patches) -- First, since they are of earlier saves and go by the names of those.
    edits.apply(self.renamings, existed)
    for index = 1, #self.reruns - 1 do edits.apply(self.reruns[index].edits, existed) end
    local main = self.reruns[1].name == "main" and self.reruns[1] or units.list[1]
    local edited = snapshot.take((run.present or main.after).heap, self:scopes(run.unit), run.present and scene)
    run.before, edited.counter = edited, before.counter
    local _ <close> = snapshot.entered(edited) -- It also holds the newcomers of the earlier units.
    scene_snapshots.dry_run(edited.scene, function() observe(run, self:scopes(run.unit)) end)
  end)
end

---@private
---@param run Rerun
---@param versions table<string, Version>
function Attempt:dry_run(run, versions)
  local given = union(code.running, versions, self.discovered)
  local _ <close> = setmetatable({}, { __close = function() units.trial_versions, sources.stand_ins = nil, {} end })
  if run.name ~= "main" then self.upgrade:go_to(given) end
  units.trial_versions, sources.stand_ins = union(given), self.save:stand_ins_for(run.unit, self.excluded)
  for path, version in next, given do
    if version.is_direct and self.save.scripts[path] then sources.stand_ins[path] = version.source end
  end
  if run.name == "main" or run.name == "scene" then
    self:run_from_start(run)
  else
    run.present = snapshot.take(units.latest_heap(), self:scopes())
    scene_snapshots.dry_run(run.present.scene, function()
      local _ <close> = snapshot.entered(run.present)
      self:run_from_start(run)
    end)
  end
  for path, version in next, units.trial_versions do
    if version ~= given[path] then self.discovered[path] = version end
  end
end

---@private
---@param run Rerun
function Attempt:take_in(run)
  local differ, upgrade = run.differ, self.upgrade
  local adopted = adoption.adopt(differ.pairing, run.modules)
  run.edits = table.move(differ.edits, 1, #differ.edits, #adopted.redirections + 1, adopted.redirections)
  self.has_new_figures = self.has_new_figures or adopted.figures[1] ~= nil
  run.new_figures = adopted.figures
  for old, donor in next, adopted.donors do
    (functions.is_scope(old) and self.successors or upgrade.donors)[old] = donor
  end
  upgrade:use_scopes(run.after.scopes)
  for _, added in ipairs(differ.added) do
    local index = added.holder and access.upvalues_of(added.holder)[added.key]
    if index then upgrade.new_variables[debug.upvalueid(added.holder, index)] = true end
  end
  for _, edit in ipairs(differ.edits) do
    local is_noted = self.properties[edit.key or false] and type(edit.thing) == "userdata"
    if not is_noted then self:note_names(differ, edit) end
  end
end

---@private
---@param differ Differ
---@param edit Edit
function Attempt:note_names(differ, edit)
  local is_variable = functions.is_scope(edit.thing) or rawequal(edit.thing, _G)
  local is_named_value = type(edit.key) == "string" and type(edit.new) ~= "function"
  if edit.old_items and not rawequal(edit.target, g.figuras) then
    for word in next, differ.places:words_for(edit.thing) do self.reshaped[word] = true end
    self.reshaped[edit.target] = true
  end
  if is_named_value and access.is_object(edit.thing) then self.properties[edit.key] = true end
  if is_named_value and (is_variable or type(edit.thing) ~= "function") then
    self.names[edit.key], self.variables[edit.key] = true, is_variable and edit or self.variables[edit.key]
  end
end

---@private
---@param unit Unit
---@param versions table<string, Version>
---@param included Change[]
---@return Conflict?
function Attempt:prepare(unit, versions, included)
  local obstacle = c_modules.obstacle()
  if obstacle then
    local why = "running the script again would run the C module '%s' again, which --rerun-c-modules allows"
    return { key = "F5", why = why:format(obstacle) }
  end
  local run, base = { unit = unit, name = unit.name, included = included }, unit.after
  table.insert(self.reruns, run)
  self:dry_run(run, versions)
  if not (base.cells and base.scene) then snapshot.describe(base, base.scene or run.before.scene) end
  local pairing = Pairing.of(base, run.after, run.before, self.summary)
  local _ <close> = pairing.matching
  local conflict
  run.differ = Differ.of(pairing)
  run.judge, conflict = Judge.of(run.differ, function(thing) return self:is_live(thing) end, unit.versions)
  if not conflict then
    run.judge:choose_overwrites(self.reruns)
    self:take_in(run)
  end
  simulation.feed_watchdog()
  return conflict
end

---Whether a module could have used a value that the units before it now have otherwise.
---@private
---@param unit Unit
---@return boolean
function Attempt:feeds(unit)
  if unit.name == "scene" then return self.reruns[1] ~= nil end
  for _, version in next, unit.name ~= "main" and unit.versions or {} do
    if version:mentions_any(self.names) then return true end
  end
  return false
end

---@private
---@param versions table<string, Version>
---@return Conflict?
function Attempt:recompute(versions)
  self.recomputation = Recomputation.of(self, self.save.formulas, versions)
  local all_versions = union(code.running, versions)
  self.remains = Remains.of(self, all_versions)
  self.doubts = Doubts.of(self, self.recomputation)
  local settled
  for _, run in ipairs(self.reruns) do
    for edit, conflict in next, run.judge.layouts do
      settled, conflict.unit = settled or self.recomputation:settled(), run.unit
      if not (settled[edit.target] and settled[edit.target][edit.key]) then return conflict end
    end
  end
  local conflict = self.doubts:check(all_versions)
  if conflict then return conflict end
  self.audit = Audit.of(self, self.recomputation, versions)
  return self.audit.conflict
end

---@private
---@param conflict Conflict?
---@return Conflict? conflict
function Attempt:end_with(conflict)
  self.conflict = conflict
  if not conflict then return nil end
  conflict.files = {}
  for _, run in ipairs(self.reruns) do
    for path in next, run.files do conflict.files[path] = not (run.unit.files[path] or code.running[path]) or nil end
  end
  return conflict
end

---Raises if the new code fails.
---@param excluded Exclusion
---@return Conflict?
function Attempt:run(excluded)
  self.excluded = excluded
  local all = {}
  for key, change in next, self.save.changes do all[#all + 1] = not excluded[key] and change or nil end
  self.summary = changes.summarize(all, union(code.running, self.save.scripts))
  self.renamings, self.conflict = find_renamings(self.summary)
  if self.conflict then return self.conflict end
  local scene = units.named("scene")
  local function is_of_scene(closure) return scene ~= nil and scene.after.heap:is_new(closure) end
  self.upgrade = Upgrade.new(self.summary.old_names, is_of_scene)
  self.upgrade:use_scopes(units.scopes())
  for _, unit in ipairs(units.list) do
    local versions, included = self.save:versions_for(unit, excluded)
    self.baselines[unit] = versions
    local is_affected = Save.affects(unit, versions, included) or self:feeds(unit)
    local conflict = is_affected and self:prepare(unit, versions, included)
    if conflict then
      conflict.unit = unit
      return self:end_with(conflict)
    end
  end
  for name in next, self.summary.constants do self.names[name], self.variables[name] = true, true end
  local versions = union((self.save:versions_for(nil, excluded)), self.discovered)
  self.plan = find_field_changes(self, versions)
  return self:end_with(check_code(self, all, self.plan) or self:recompute(versions))
end

---@param unit Unit
---@param run Rerun
local function replace_run(unit, run)
  if run.present then
    units.trim_module(run)
    snapshot.drop(run.present)
  end
  if unit.before ~= run.before then
    snapshot.drop(unit.before)
    unit.patches = {}
  end
  local outdated, scene = unit.after, assert(run.after.scene)
  chores.add(function()
    snapshot.drop(outdated)
    scene_snapshots.drop(scene)
  end)
  for _, module in ipairs(unit.modules) do units.drop(module) end
  for _, field in ipairs { "before", "after", "journal", "ran", "versions", "files", "modules" } do
    unit[field] = run[field]
  end
end

---@private
function Attempt:update_units()
  local main = self.reruns[1] and self.reruns[1].name == "main" and self.reruns[1]
  local was_animating = units.list[1].after.animating
  if main then scene_snapshots.merge_music(main.after.scene) end
  for unit, versions in next, self.baselines do
    for _, observed in ipairs { unit, table.unpack(unit.modules) } do
      for path in next, observed.versions do observed.versions[path] = versions[path] or observed.versions[path] end
    end
  end
  for index = #self.reruns, 1, -1 do replace_run(self.reruns[index].unit, self.reruns[index]) end
  if main and main.after.animating ~= was_animating then (was_animating and g.DetenerAnimacion or g.Animar)() end
end

---@param withheld Exclusion The changes that the game's functions do not get either.
function Attempt:commit(withheld)
  local versions, included = self.save:versions_for(nil, withheld)
  versions = union(versions, self.discovered)
  local plan = next(self.excluded) and find_field_changes(self, versions) or self.plan
  local replacements = copies.plan(self, code.running)
  self.doubts:add_siblings(plan)
  copies.add_clones(self, plan)
  self.is_committed = true
  self.upgrade:go_to(versions)
  for cell, old in next, self.upgrade.hoisted do access.write(cell, nil, old()) end
  local for_backup, refused = table.move(self.renamings, 1, #self.renamings, 1, {}), {}
  edits.apply(self.renamings)
  for _, run in ipairs(self.reruns) do
    refused[run] = edits.apply(run.edits)
    run.differ.pairing:commit()
    if run.name == "main" or run.unit.backup ~= backup.saved then
      table.move(run.edits, 1, #run.edits, #for_backup + 1, for_backup)
    end
  end
  local followed, settled = self.recomputation:commit(), self.recomputation:settled()
  unseen.follow_renames(self.summary.renamed_fields)
  for _, run in ipairs(self.reruns) do unseen.note_edits(self, run, refused[run], settled) end
  local old_versions = union(code.running)
  for path, version in next, versions do code.running[path] = version end
  local scene = units.named("scene")
  local earlier_snapshot = scene and scene.before
  self:update_units()
  local is_followed = self.recomputation:followed_hunks(included)
  local patches = instances.apply(plan, settled, is_followed)
  local of_fields = table.move(patches, 1, #patches, 1, {})
  local copied = copies.follow(self, replacements)
  edits.apply(copied)
  table.move(copied, 1, #copied, #patches + 1, patches)
  self.doubts:name(settled, old_versions, of_fields)
  table.move(followed, 1, #followed, #patches + 1, patches)
  for _, renaming in ipairs(self.renamings) do -- A snapshot that was taken anew has the new names already.
    if scene and scene.before == earlier_snapshot and scene.before.heap:has(renaming.thing) then
      table.insert(scene.patches, renaming)
    end
  end
  for _, patch in ipairs(patches) do
    for_backup[#for_backup + 1] = patch
    if scene and scene.before.heap:has(patch.thing) then table.insert(scene.patches, patch) end
  end
  edit_backup(for_backup)
  for _, run in ipairs(self.reruns) do new_labels.update(run, units.scopes(), unseen.key_for(run.unit), is_followed) end
  for _, change in ipairs(included) do
    for _, part in ipairs(self.excluded[change.key] and change.parts or {}) do is_followed[part.hunk] = true end
  end
  unseen.note_patches(patches)
  note_past_calls(self, old_versions, is_followed)
  self.audit:name(patches, is_followed, self.doubts.sources)
  local edited = {}
  for _, change in ipairs(included) do edited[change.path] = edited[change.path] or change.line end
  kept.attribute(edited)
  writes.follow_edit(self.summary)
end

function Attempt:__close()
  if self.reach then self.reach:drop() end
  if not self.is_committed then
    if self.upgrade then self.upgrade:undo() end
    for _, run in ipairs(self.reruns) do
      if run.after and run.after.heap then snapshot.drop(run.after) end
      if run.before and run.before ~= run.unit.before then snapshot.drop(run.before) end
      if run.present then snapshot.drop(run.present) end
      for _, module in ipairs(run.modules or {}) do units.drop(module) end
    end
  end
  finalizers.disarm_duplicates(units.scopes())
  -- So that an edit that adds no figure leaves even the ids of later ones as they would have been.
  if not (self.is_committed and self.has_new_figures) then scene_snapshots.last_serial(self.last_serial) end
end

---@param save Save
---@return Attempt
function Attempt.new(save)
  chores.run()
  return setmetatable({
    save = save, reruns = {}, baselines = {}, discovered = {}, successors = {},
    names = {}, variables = {}, properties = {}, reshaped = {},
    has_new_figures = false, is_committed = false, last_serial = scene_snapshots.last_serial(),
  }, Attempt)
end

return Attempt
