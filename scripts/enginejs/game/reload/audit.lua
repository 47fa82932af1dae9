-- The check behind all the others. Wherever an edited value or expression may have come to rest in play (see
-- enginejs.game.reload.seeds), it must have been worked out again, be set afresh in every step, or be history.
-- All else is named; and data that says what a function has built is kept back while that stands.
local Dataflow = require "enginejs.game.reload.dataflow"
local Derivation = require "enginejs.game.reload.derivation"
local Remains = require "enginejs.game.reload.remains"
local access = require "enginejs.game.reload.access"
local code = require "enginejs.game.reload.code"
local decisions = require "enginejs.game.reload.decisions"
local declarations = require "enginejs.game.reload.declarations"
local escapes = require "enginejs.game.reload.escapes"
local find_generators = require "enginejs.game.reload.generators"
local follow_seeds = require "enginejs.game.reload.seeds"
local kept = require "enginejs.game.reload.kept"
local products = require "enginejs.game.reload.products"
local properties = require "enginejs.game.reload.properties"
local reaches = require "enginejs.game.reload.reaches"
local reflect = require "enginejs.shared.native.reflect"
local statements = require "enginejs.game.reload.audit_statements"
local syntax = require "enginejs.game.reload.syntax"
local union = require("enginejs.shared.fields").union
local units = require "enginejs.game.reload.units"
local unseen = require "enginejs.game.reload.unseen"

---@class Finding
---@field id any
---@field name string
---@field position string
---@field why string
---@field things? table<any, boolean>
---@field key? any The field of theirs that is in doubt.
---@field is_over? fun(): boolean?
---@field outlasts_undo? boolean Undoing the edit does not mend it, as that makes another table than the deleted one.
---@field is_measured? boolean It is of a number and a bound that can both be read.
---@field statement? Item It is void if the edit of this statement has been carried to what it made.

---@class Audit
---@field conflict? Conflict
---@field attempt Attempt
---@field versions table<string, Version>
---@field remains Remains
---@field private revisions table<WriteOrigin, Revision[]>
---@field private lists table<WriteOrigin, table[]>
---@field private results table<Formula, any>
---@field private doubts table<Formula, string>
---@field private findings Finding[]
---@field private generated? table<Definition, Generated>
local Audit = {}
Audit.__index = Audit

local PAINTERS = syntax.set_of "Escribir PonerPixel PonerPixeles"

local NONE = {}

---@param a table
---@param b table
---@return boolean # Whether both have the name that the first begins with.
local function begin_alike(a, b)
  local key = next(a)
  return type(key) == "string" and rawget(b, key) ~= nil
end

---@param call Call
---@param name string
---@return boolean # Whether that local is declared anew in each turn of a loop.
local function is_of_a_loop(call, name)
  local found = declarations.find(call.version:outline(), call.item, name)
  local item = found and found.block.item
  while item and item.sequence.owner == call.item.sequence.owner do
    if item.kind ~= "if" and item.kind ~= "do" then return true end
    item = item.sequence.item
  end
  return false
end

---@private
---@param origin WriteOrigin
---@param loop? Item
---@return table[] lists Those that the loops around it, or that one, have gone through for figures in the scene.
function Audit:lists_at(origin, loop)
  local lists, seen = {}, {}
  for _, revision in ipairs(self.revisions[origin] or {}) do
    local is_wanted = revision.old.kind == "iterator" and (not loop or revision.new.term.item == loop)
    for _, formula in ipairs(is_wanted and revision.formulas or {}) do
      local list = self.remains:figure_of(formula.thing) and formula.outcome[2]
      if type(list) == "table" and not seen[list] then lists[#lists + 1], seen[list] = list, true end
    end
  end
  return lists
end

---@param origin WriteOrigin
---@return boolean # Whether its last write has the sum of a whole loop.
function Audit:is_total(origin)
  for _, clause in next, self.attempt.save.formulas:clauses_at(origin) do
    if clause.is_total then return true end
  end
  return false
end

---Whether a write was made for another item of a list than the edited one, as for another level.
---@private
---@param seed Seed
---@param write Write
---@param guard? Item It is asked of all that this has had to choose from, so a loop's present item says nothing.
---@return boolean
function Audit:is_elsewhere(seed, write, guard)
  if not seed.base or seed.derived or self:is_total(write.origin) then return false end
  self.lists[write.origin] = self.lists[write.origin] or self:lists_at(write.origin)
  local in_use, is_other = { table.unpack(self.lists[write.origin]) }, false
  for _, list in ipairs(guard and in_use or NONE) do
    if seed.tables[list] ~= nil then return false end
  end
  local counts = not guard
  for _, call in ipairs(self.remains.calls[write.origin]) do
    counts = counts or guard ~= nil and call.item.sequence.owner == guard.sequence.owner
    for name, slot in next, counts and call.locals or NONE do
      local is_wanted = type(write[slot]) == "table" and not (guard and is_of_a_loop(call, name))
      in_use[#in_use + 1] = is_wanted and write[slot] or nil
    end
  end
  for _, thing in ipairs(in_use) do
    local holder = seed.base:holder(thing)
    if seed.tables[thing] then return false end
    while type(holder) == "table" and seed.tables[holder] == nil do thing, holder = holder, seed.base:holder(holder) end
    local is_list = type(holder) == "table" and seed.tables[holder] == false and not rawequal(holder, _G)
    if is_list and seed.tables[thing] == nil then
      for _, other in next, holder do -- Its neighbour must be of its sort: a level, and not the level's walls.
        is_other = is_other or seed.tables[other] ~= nil and (rawlen(holder) > 0 or begin_alike(thing, other))
      end
    end
  end
  return is_other
end

---@private
---@param seed Seed
---@param origin WriteOrigin
---@param wanted fun(revision: Revision): boolean
---@return Revision[] revisions Those that lead back to the seed, and so have been worked out again with it.
function Audit:revisions_of(seed, origin, wanted)
  local found, names = {}, { [seed.word] = true }
  for _, revision in ipairs(self.revisions[origin] or {}) do
    local sees = reaches.names_any(revision.new.reach, names) or seed.kind == "code" and revision.is_rewritten
    found[#found + 1] = sees and wanted(revision) and revision or nil
  end
  return found
end

---@param seed Seed
---@param sink Sink
---@param finding table
function Audit:add(seed, sink, finding)
  local place = sink.taint.entry or sink -- A helper's caller says more than the helper does.
  local maker = place.version:describe(place.item.sequence.owner)
  finding.name = seed.kind ~= "code" and seed.word or finding.name or maker
  finding.position = seed.position or place.version:position_of(place.item)
  finding.id = sink.kind == "scene" and "audit of the scene" or "audit " .. finding.name
  finding.why = finding.why:gsub("%%s", { ["%s"] = maker })
  self.findings[#self.findings + 1] = finding
end

---Play's later writes go on from a first value, so the notice lasts until the things go or are given it anew.
---@private
---@param seed Seed
---@param sink Sink
---@param played any[] The tables and figures in which play has changed the field since it got its first value there.
function Audit:name_played(seed, sink, played)
  local things = {}
  for _, thing in ipairs(played) do things[thing] = type(thing) ~= "table" or self.attempt:is_live(thing) or nil end
  if not next(things) then return end
  self:add(seed, sink, {
    why = "what %s set from it in play has not followed", things = things, name = Remains.name_of(sink.key, things),
    key = sink.key, is_over = self.remains:watch_resets(things, sink.key, seed.item or seed.word),
  })
end

---@param seed Seed
---@param revision Revision
---@param formula Formula
---@return boolean # Whether the seed has its part in it by way of an expression whose inputs play has moved on.
local function is_blind_to(seed, revision, formula)
  for _, term in ipairs(formula.derivation:blind_terms(revision.new.reach, revision.name)) do
    for _, source in ipairs(reaches.of(term).terms) do
      if source.item == seed.item or reaches.names_any(reaches.own(source), { [seed.word] = true }) then return true end
    end
  end
  return false
end

---@private
---@param seed Seed
---@param sink Sink
---@param revision Revision
---@param formula Formula
---@return boolean # Whether it matters, and has not been shown to be up to date.
function Audit:is_lost(seed, sink, revision, formula)
  if self.results[formula] then return false end
  if formula.is_property and properties.MOTION[formula.key] then return false end
  if not formula.is_property and sink.kind ~= "field" then return revision.old.is_total == true end
  local is_in_doubt = self.doubts[formula] ~= nil and (formula.is_property or not formula.holds)
  return is_in_doubt or formula.is_as_written and not formula.holds or is_blind_to(seed, revision, formula)
end

---@private
---@param seed Seed
---@param sink Sink A constructor's field, or an assignment.
function Audit:check_value(seed, sink)
  local origins = self.remains:origins_at(sink)
  if sink.kind == "store" and Dataflow.gives_first_value(sink) then
    self:name_played(seed, sink, self.remains:stepped_in(sink.key, origins))
  end
  for _, origin in ipairs(origins) do
    local is_covered, is_exempt, stale, played, shows = {}, false, {}, {}, false
    for _, revision in ipairs(self:revisions_of(seed, origin, function(revision)
      return revision.old.kind == "value" and (not sink.key or revision.new.key == sink.key)
    end)) do
      is_exempt = is_exempt or revision.is_for_instances == true
      for _, formula in ipairs(revision.formulas) do
        local is_lost = self:is_lost(seed, sink, revision, formula)
        is_covered[formula.write] = is_covered[formula.write] ~= false and not is_lost
        shows = shows or self.results[formula] ~= nil
        if is_lost and type(formula.thing) == "table" then
          played[#played + 1] = formula.is_replaced and formula.thing or nil
        elseif is_lost and formula.write.key == nil and (formula.key == "x" or formula.key == "y") then
          played[#played + 1] = not formula.is_as_written and self.remains:figure_of(formula.thing) or nil
        end
      end
    end
    for _, clause in next, sink.kind == "store" and self.attempt.save.formulas:clauses_at(origin) or {} do
      is_exempt = is_exempt or clause.is_step == true and not clause.is_total
    end
    for _, write in ipairs(not is_exempt and origin.writes or {}) do
      local is_open = not is_covered[write] and not self:is_elsewhere(seed, write)
      stale[#stale + 1] = is_open and self.remains:value_of(write, sink.key) or nil
    end
    local are_tables = type(played[1]) == "table" -- Figures that have moved on are no news while others follow.
    if not stale[1] and (are_tables or not shows) then self:name_played(seed, sink, played) end
    if stale[1] then
      local things, is_over = Remains.watch(stale)
      self:add(seed, sink, { why = "what %s set from it in play has not followed", things = things, is_over = is_over,
        name = Remains.name_of(sink.key, things), key = sink.key })
    end
  end
end

---A branch that has left no trace may now be taken. That is history if it moves the game on, as `if gold >= COST` does;
---but not if it only shows something, in a function whose other work is on show.
---@private
---@param seed Seed
---@param sink Sink
---@param effects Effects
function Audit:check_branch(seed, sink, effects)
  local guard, owner = sink.item, sink.item.sequence.owner
  local shows = (effects.makes or properties.any_look(effects.sets)) and not effects.steps
  if not shows or decisions.is_listener(sink.version:outline(), owner) then return end
  for _, block in ipairs(guard.parts) do
    for _, origin in ipairs(self.remains:origins_in(block)) do
      if not origin.calls[1].constructor then return end -- Its choice has been worked out again.
    end
  end
  ---@type table?, function?
  local things, is_over = self.remains:subjects_of(sink.version, owner.body)
  if not things then things, is_over = self.remains:built_in(owner.body).things, nil end
  if not next(things) then return end
  self:add(seed, sink, {
    why = "%s has chosen by it what to show, and has not run since", things = things, is_over = is_over,
  })
end

---@private
---@param seed Seed
---@param sink Sink A branch or a loop.
function Audit:check_guard(seed, sink)
  local guard, owner = sink.item, sink.item.sequence.owner
  local built = self.remains:built_in(owner.body)
  local effects = Dataflow.effects_of(self.versions, sink.version, guard)
  local is_loop, is_concerned = guard.kind ~= "if", false
  local is_event = not built.is_repeated or decisions.is_listener(sink.version:outline(), owner)
  if not is_loop and (is_event and not seed.is_structural or not (effects.makes and built.writes[1])) then
    return self:check_branch(seed, sink, effects)
  end
  if not (effects.makes and built.writes[1]) then return end
  for _, write in ipairs(built.writes) do
    is_concerned = is_concerned or not self:is_elsewhere(seed, write, guard)
  end
  local is_known, is_reshaped = false, false
  for _, origin in ipairs(is_loop and self.remains:origins_in(guard.parts[#guard.parts]) or {}) do
    for _, revision in ipairs(self.revisions[origin] or {}) do
      if revision.new.term.item == guard and revision.formulas[1] and revision.old.kind == "count" then
        is_known = true
        for _, formula in ipairs(revision.formulas) do
          local is_doubt = self.doubts[formula] or formula.outcome == Derivation.FAILED
          is_reshaped = is_reshaped or is_doubt and self.remains:figure_of(formula.thing) ~= nil
        end
      end
    end
    for _, list in ipairs(self:lists_at(origin, guard)) do
      is_known, is_reshaped = true, is_reshaped or self.attempt.reshaped[list] == true
    end
  end
  if is_known then is_concerned = is_reshaped end
  if not is_concerned then return end
  local why = "%s has built from it in play, and that still stands"
  if seed.is_structural and built.is_repeated and not self.conflict then
    self.conflict = {
      name = seed.word, why = why:format((sink.version:describe(owner))), key = "F10", scene = units.named("scene"),
      things = built.things,
    }
  end
  self:add(seed, sink, { why = why, things = built.things })
end

---@private
---@param seed Seed
---@param total Total
function Audit:check_total(seed, total)
  local standing = {}
  for _, origin in ipairs(self.remains:origins_in(total.owner.body)) do
    for _, write in ipairs(not origin.calls[1].constructor and origin.writes or NONE) do
      standing[#standing + 1] = self.remains:value_of(write, total.key)
    end
  end
  for origin, call in next, self.remains.deleted do
    for _, write in ipairs(call == origin.calls[1] and self:is_total(origin) and origin.writes or NONE) do
      standing[#standing + 1] = self.remains:value_of(write, total.key)
    end
  end
  if not standing[1] then return end
  local things, is_over = Remains.watch(standing)
  self:add(seed, { kind = "store", version = total.version, item = total.owner.item, taint = {} }, {
    why = "it was added up before the edit", things = things, is_over = is_over, key = total.key,
    name = Remains.name_of(total.key, things),
  })
end

---A choice that is made otherwise now may have shaped a table that play has generated.
---@param seed Seed
---@param sink Sink
function Audit:check_generated(seed, sink)
  self.generated = self.generated or find_generators(self.remains)
  local owner, things = sink.item.sequence.owner, {}
  local generated = self.generated[owner]
  for _, write in ipairs(generated and generated.writes or NONE) do
    if write.target and not self:is_elsewhere(seed, write, sink.item) then things[write.target] = true end
  end
  for _, found in next, next(things) and products.of(generated.sites) or NONE do things = union(things, found) end
  for thing in next, things do things[thing] = self.attempt:is_live(thing) or nil end
  if not next(things) then return end
  self:add(seed, sink, {
    why = "%s has generated a table by it in play, and that is still in use", things = things,
    is_over = Remains.watch_steps(sink.version:site_of(owner)), statement = seed.kind == "code" and seed.item or nil,
  })
end

---A statement that has drawn on a canvas or a map both in a unit and in play would leave it half edited.
---@private
---@param seed Seed
---@param sink Sink
function Audit:check_painting(seed, sink)
  local owner = sink.item.sequence.owner
  for _, run in ipairs(PAINTERS[sink.key] and self.attempt.reruns or NONE) do
    if run.differ.repaints and run.ran[sink.version:site_of(owner)] and not self.conflict then
      self.conflict = {
        name = seed.word, key = unseen.key_for(run.unit), unit = run.unit,
        why = ("play has also given it to %s, and the edit would change only the rest"):format(sink.key),
      }
    end
  end
end

---@param item Item
---@param count integer Of its clamps whose numbers can be held against their bounds.
---@return boolean
local function only_clamps(item, count)
  for _, block in ipairs(item.parts) do count = count - #block end
  return item.kind == "if" and count == 0
end

---@package
---@param seed Seed
---@param sinks Sink[]
function Audit:check_seed(seed, sinks)
  if seed.step then statements.check_step(self, seed, seed.step) end
  if seed.is_new_field then statements.check_new_goal(self, seed, assert(seed.item)) end
  if seed.total then self:check_total(seed, seed.total) end
  local is_checked, clamps = {}, 0
  for _, sink in ipairs(sinks) do
    if sink.kind == "field" or sink.kind == "store" then
      self:check_value(seed, sink)
    elseif sink.kind == "guard" then
      if not is_checked[sink.item] then -- The calls that have led to it make no difference.
        self:check_guard(seed, sink)
        self:check_generated(seed, sink)
      end
      is_checked[sink.item] = true
    else
      local finding = escapes.check(sink, self.attempt)
      if finding then self:add(seed, sink, finding) end
      if finding and sink.kind == "call" then self:check_painting(seed, sink) end
      if finding and finding.is_measured and sink.item == seed.item then clamps = clamps + 1 end
    end
  end
  if seed.version and not only_clamps(assert(seed.item), clamps) then
    statements.check_passed(self, seed, seed.version, seed.item)
  end
end

---A table that the edit deletes, such as a kind of enemy, lives on in whatever play has given it to.
---@private
---@param run Rerun
---@param edit Edit Of a table, and with no new value.
function Audit:check_removal(run, edit)
  local places, stays = run.differ.places, {}
  for _, item in ipairs(edit.new_items or {}) do stays[item == item and item] = true end
  for _, old in ipairs(edit.old_items or { edit.old }) do
    local is_deleted = type(old) == "table" and not stays[old] and run.unit.after.heap:is_new(old)
    if is_deleted and not places:is_engine_state(old) then
      local label = rawget(old, "name") or rawget(old, "nombre") or rawget(old, "id")
      self.findings[#self.findings + 1] = {
        id = old, name = places:name_of(old) .. (type(label) == "string" and (" %q"):format(label) or ""),
        position = unseen.position_of(run.included), things = { [old] = true },
        why = "the edit deletes it, but things made in play still use it", outlasts_undo = true,
      }
    end
  end
end

---@param scene Unit
---@param word string
---@return string? position Of a function that the builder has run, and that names it.
local function reader_in(scene, word)
  for _, version in next, scene.versions do
    for site in next, version:mentions(word) and scene.ran or NONE do
      local definition = version:definition_of(site)
      local text = definition and definition.owner and syntax.own_text(version:outline(), definition)
      if definition and text and text:find(" " .. word:gsub("%p", "%%%0") .. " [^=]") then
        return (select(2, version:describe(definition)))
      end
    end
  end
end

---The builder has run again on what play had worked out before the scene, as that was before the edit.
---@private
function Audit:check_scene()
  local scene, seen = units.named("scene"), {}
  for formula in next, scene and self.results or NONE do
    local key, holder = formula.key, formula.thing
    for _, scope in ipairs(scene and type(formula.target) == "function" and scene.before.scopes or NONE) do
      holder = access.upvalues_of(scope)[key] and scope or holder
    end
    if scene and type(key) == "string" and not (seen[key] or formula.is_property) and scene.before.heap:has(holder) then
      seen[key] = true
      local position = (scene.before.heap:content(holder) or NONE)[key] ~= nil and reader_in(scene, key)
      self.findings[#self.findings + 1] = position and {
        id = "audit of the scene", name = key, position = position, why = "this scene was built from its old value",
        is_over = function() return scene.is_over end,
      } or nil
    end
  end
end

---Call it before the edits are made.
---@param attempt Attempt
---@param recomputation Recomputation
---@param versions table<string, Version> Those of the edited scripts.
---@return Audit
function Audit.of(attempt, recomputation, versions)
  local self = setmetatable({ attempt = attempt, findings = {}, revisions = {}, lists = {},
    doubts = recomputation.doubts, results = recomputation.results }, Audit)
  if not (next(code.calls) or next(code.past_calls)) then return self end
  self.versions, self.remains = attempt.remains.versions, attempt.remains
  for _, revision in ipairs(recomputation.revisions) do
    self.revisions[revision.origin] = self.revisions[revision.origin] or {}
    table.insert(self.revisions[revision.origin], revision)
  end
  follow_seeds(attempt, self.results, versions, function(seed, sinks) self:check_seed(seed, sinks) end)
  statements.check_deletions(self)
  self:check_scene()
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.differ.edits) do
      local removes = edit.new == nil and type(edit.thing) == "table" and not rawequal(edit.target, g.figuras)
      if removes then self:check_removal(run, edit) end
    end
  end
  return self
end

---Call it once they have been.
---@param patches Edit[] What has been carried to play's things.
---@param is_followed table<any, boolean>
---@param sources table<string, string>? Of the edited scripts, as they were.
function Audit:name(patches, is_followed, sources)
  local patched = {}
  for _, patch in ipairs(self.findings[1] and patches or {}) do
    patched[patch.thing] = patched[patch.thing] or {}
    patched[patch.thing][patch.key], patched[patch.thing][true] = true, not rawequal(patch.target, patch.thing)
    patched[patch.target] = patched[patch.target] or {}
    patched[patch.target][patch.key] = true
  end
  for _, finding in ipairs(self.findings) do
    for thing in next, finding.key and finding.things or {} do
      local own, looks = patched[thing] or NONE, reflect.type_of(thing) == "Figura" and patched[thing.transform] or NONE
      if own[finding.key] or own[true] or looks[finding.key] then finding.things[thing] = nil end
    end
    if not is_followed[finding.statement or false] and (not finding.things or next(finding.things)) then
      kept.add(finding.id, {
        name = finding.name, position = finding.position, why = finding.why, key = "F10", things = finding.things,
        is_over = finding.is_over, is_tentative = true, is_fallback = true, field = finding.key,
        sources = not finding.outlasts_undo and sources or nil,
      })
    end
  end
end

return Audit
