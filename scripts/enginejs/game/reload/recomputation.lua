-- Works the formulas that hold out again under an edit. What depends on the edit and cannot be worked out again is a
-- doubt: enginejs.game.reload.doubts decides whether the edit is kept back for it.
local Derivation = require "enginejs.game.reload.derivation"
local Formulas = require "enginejs.game.reload.formulas"
local access = require "enginejs.game.reload.access"
local changes = require "enginejs.game.reload.changes"
local coroutines = require "enginejs.game.reload.coroutines"
local decisions = require "enginejs.game.reload.decisions"
local declarations = require "enginejs.game.reload.declarations"
local edits = require "enginejs.game.reload.edits"
local lists = require "enginejs.game.reload.lists"
local reaches = require "enginejs.game.reload.reaches"
local scalar = require("enginejs.game.reload.snapshot").scalar
local union = require("enginejs.shared.fields").union
local usage = require "enginejs.game.reload.usage"
local writes = require "enginejs.game.reload.writes"

---A clause that an edit may bear on.
---@class Revision
---@field origin WriteOrigin
---@field name any
---@field old Clause
---@field new Clause
---@field calls Call[] In the new text.
---@field call Call The innermost of those.
---@field formulas Formula[]
---@field is_rewritten boolean
---@field is_for_instances? boolean It has no formulas: it is a literal, in more engine objects than the trace holds,
---and enginejs.game.reload.instances goes through all of those anyway.

---A unit's edit of a field that play has set to the very value which it was built with.
---@class Overlap
---@field edit Edit
---@field judge Judge

---@class Recomputation
---@field revisions Revision[]
---@field results table<Formula, { [1]: any }> The new values, of the formulas that hold and now give another.
---@field doubts table<Formula, "stale"|"history"> "history" is of a value that was never meant to be kept up.
---@field changed table<WriteOrigin, boolean> Those with a result.
---@field private attempt Attempt
---@field private edited table<string, boolean> The names of the edited variables, fields of tables and functions.
---@field private rewritten table<string, boolean> The names of the functions with edits other than renamings.
---@field private spreads boolean Whether it has the revisions that may use the results of others.
---@field private must_spread? boolean It has not, and has stopped at the first such result.
---@field private suspended? table<integer, boolean>
---@field private overlaps table<Write, Overlap>
---@field private frozen table<Definition, boolean> The functions that have added the edited value to a running total.
local Recomputation = {}
Recomputation.__index = Recomputation

---A formula may use the result of another.
local PASS_LIMIT = 6

---@param attempt Attempt
---@return boolean # Whether it edits anything that can be read without naming it.
local function edits_a_field(attempt)
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.edits) do
      if type(edit.target) ~= "function" or not scalar[type(edit.new)] then return true end
    end
  end
  return false
end

---An edit of the field's own assignment is the user's wish, unless it is in code that play has run too.
---@param attempt Attempt
---@param is_edited table<WriteOrigin, boolean>
---@return table<Write, Overlap>
local function find_overlaps(attempt, is_edited)
  local overlaps = {}
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.differ.edits) do
      local write = edits.is_field(edit) and not edit.overwrites and writes.last_to(edits.home_of(edit), edit.key)
      local counts = write and write.origin and (is_edited[write.origin] or not attempt.summary.targets[edit.key])
      if write and counts and edits.is_untouched(edit) then overlaps[write] = { edit = edit, judge = run.judge } end
    end
  end
  return overlaps
end

---@private
---@param formulas Formulas
---@param versions table<string, Version>
---@param spreads boolean Whether to add those that may use the results of others.
function Recomputation:find_revisions(formulas, versions, spreads)
  local attempt, names, news, is_found = self.attempt, {}, {}, {}
  for name in next, attempt.names do names[name], self.edited[name] = true, not attempt.properties[name] or nil end
  for _, change in next, attempt.save.changes do
    for _, part in ipairs(change.parts) do
      local owner = part.hunk.sequence.owner
      while owner and owner.owner do
        local name = usage.word_for(part.diff.old, owner)
        if owner.is_function and not changes.is_renaming(part.diff, part.hunk) then self.rewritten[name] = true end
        names[name], self.edited[name], owner = true, true, owner.owner
      end
    end
  end
  local edits_all, edits_values = next(attempt.summary.constants) ~= nil, spreads or edits_a_field(attempt)
  local function is_concerned(reach)
    return reach.calls_any or edits_values and reach.indexes or reaches.names_any(reach, names)
  end
  local moved, is_edited, is_overlapped = {}, {}, {}
  for _, origin in ipairs(writes.origins) do moved[origin], is_edited[origin] = writes.calls_in(origin, versions) end
  self.overlaps = find_overlaps(attempt, is_edited)
  for write in next, self.overlaps do is_overlapped[write.origin] = true end
  local function visit(origin, calls)
    news[origin] = news[origin] or formulas:clauses_after(origin, calls, attempt.upgrade.scopes)
    for name, old in next, formulas:clauses_at(origin) do
      local new = not is_found[old] and (news[origin][name] or news[origin][old.plain or false])
      local is_rewritten = new and new.reach.text ~= old.reach.text
      local may_overlap = is_overlapped[origin] and old.kind == "value" and not old.is_step
      if new and new.kind == old.kind and (is_rewritten or may_overlap or is_concerned(old.reach)) then
        is_found[old], names[old.key or false] = true, spreads or names[old.key or false]
        local is_for_instances = origin.has_flooded and calls[1].constructor and old.term.constant and new.term.constant
          and old.kind == "value" and origin.last.key == nil and type(origin.last.target) == "userdata"
        if formulas:needs_old_code(origin, name) then attempt.upgrade:undo() end
        table.insert(self.revisions, {
          origin = origin, name = name, old = old, new = new, call = calls[1], calls = calls,
          is_rewritten = is_rewritten, is_for_instances = is_for_instances or nil,
          formulas = is_for_instances and {} or formulas:of(origin, name),
        })
      end
    end
  end
  repeat
    local count = #self.revisions
    for _, origin in ipairs(writes.origins) do
      local is_due = edits_all or is_edited[origin] or is_overlapped[origin] or is_concerned(formulas:reach_at(origin))
      if is_due then visit(origin, moved[origin]) end
    end
  until not spreads or count == #self.revisions
end

---Makes the edits of tables and variables, until the result is closed. Those of engine objects are not easily undone.
---@param attempt Attempt
---@return table guard With a list of the writes to undo.
local function stage_edits(attempt)
  local undo, staged = {}, {}
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.edits) do
      local target = edit.target
      if edit.old_items and not rawequal(target, g.figuras) then
        for index = 1, #lists.items_of(target) + #edit.new_items do
          undo[#undo + 1] = { target, index, rawget(target, index) }
        end
        staged[#staged + 1] = edit
      elseif edits.is_field(edit) and not access.is_property(target, edit.key) then
        undo[#undo + 1], staged[#staged + 1] = { target, edit.key, access.read(target, edit.key) }, edit
      end
    end
  end
  edits.apply(staged)
  return setmetatable(undo, {
    __close = function()
      for index = #undo, 1, -1 do access.write(table.unpack(undo[index], 1, 3)) end
    end,
  })
end

---@param old any
---@param new any
---@return boolean
local function are_alike(old, new)
  if type(old) ~= "table" or type(new) ~= "table" or old == Derivation.FAILED or new == Derivation.FAILED then
    return rawequal(old, new) or access.identical(old, new)
  end
  return lists.are_equal(lists.items_of(old), lists.items_of(new))
end

---@param old any What a loop's header gave.
---@param new any
---@return boolean # Whether it goes through a list that is worked out, and that the edit makes longer or shorter.
local function has_another_length(old, new)
  local before, after = type(old) == "table" and old[2], type(new) == "table" and new[2]
  return type(before) == "table" and type(after) == "table" and rawlen(before) ~= rawlen(after)
end

---@private
---@param revision Revision
---@param formula Formula
---@param value any What it now gives.
---@return boolean
function Recomputation:depends(revision, formula, value)
  if value ~= Derivation.FAILED or formula.outcome ~= value then return not are_alike(formula.outcome, value) end
  return revision.is_rewritten or reaches.names_any(revision.old.reach, self.attempt.variables)
end

---@private
---@param revision Revision
---@param formula Formula
---@return boolean # Whether it must stay: as a joint's placement does, or to agree with writes that the trace has
---missed, with the locals of a coroutine that will write it again, with a running total, or with a table that it is
---an index of.
function Recomputation:is_frozen(revision, formula)
  local calls = revision.origin.calls
  if calls[1].constructor and access.is_placement(formula.thing, formula.key) then return true end
  if revision.origin.has_flooded and not (calls[1].constructor or revision.origin.is_busy) then return true end
  if math.type(formula.value) == "integer" and type(formula.key) == "string" and not formula.is_property then
    local is_variable = writes.variables[formula.thing] or rawequal(formula.thing, _G)
    if decisions.keys_of(calls[1].version:outline())[(is_variable and "" or ".") .. formula.key] then return true end
  end
  if not calls[1].constructor and formula.derivation:has_changed_a_local() then
    self.suspended = self.suspended or coroutines.suspended_sites()
    if self.suspended[calls[1].version:site_of(calls[1].item.sequence.owner)] then return true end
  end
  for _, call in ipairs(type(formula.thing) == "table" and calls[1].constructor and calls or {}) do
    if self.frozen[call.item.sequence.owner] then return true end
  end
  return false
end

---@private
---@param revision Revision
---@param formula Formula
---@param value any What it now gives.
---@return boolean # Whether that may be wrong: it rests on a guess, or has been looked up under a key that is gone.
function Recomputation:is_unfounded(revision, formula, value)
  local reach, has_changed = revision.new.reach, not Formulas.agree(formula.value, value, formula.is_property)
  if value == nil and has_changed and reach.indexes and revision.new.term.text == revision.old.term.text then
    return true
  end
  if formula.derivation:has_drawn_a_fraction(revision.old.term, revision.name) then
    return has_changed or revision.is_rewritten or reaches.names_any(revision.old.reach, self.attempt.variables)
  end
  return formula.derivation:rests_on_a_guess(reach, revision.name, has_changed, self.rewritten)
end

---@private
---@param revision Revision
---@param formula Formula
---@param write fun(formula: Formula, value: any)
---@return boolean has_changed
function Recomputation:redo(revision, formula, write)
  local derivation, clause = formula.derivation, revision.old
  local value = derivation:redo(revision.new.term, revision.name)
  if clause.kind == "iterator" and has_another_length(formula.outcome, value) then
    self.attempt.reshaped[formula.outcome[2]] = true
  end
  local is_known = formula.holds and clause.kind == "value" and scalar[type(value)]
  -- What was drawn from a list stays what it is when the list's items move.
  local is_drawn = derivation:has_drawn() and reaches.names_any(clause.reach, self.attempt.reshaped)
  if is_known and is_drawn then return false end
  if is_known and self:is_unfounded(revision, formula, value) then
    self.doubts[formula] = clause.is_step and "history" or "stale"
    return false
  end
  local is_frozen = is_known and not self.results[formula] and self:is_frozen(revision, formula)
  if not is_known or derivation.is_unsure or is_frozen then
    local is_doubt = derivation.is_unsure and clause.kind == "value" or self:depends(revision, formula, value)
    local is_history = clause.is_step or is_known and not derivation.is_built_up and derivation.is_unsure
    self.doubts[formula] = is_doubt and (is_history and "history" or "stale") or nil
    local is_total = is_doubt and clause.is_step and not (revision.origin.is_busy or formula.is_property)
    -- A step also comes out otherwise if the edit has changed where it starts from, and not what it adds.
    if is_total and access.identical(access.read(formula.target, formula.key), formula.value) then
      self.frozen[revision.origin.calls[1].item.sequence.owner] = true
    end
    if not is_known or is_frozen then return false end
  else
    self.doubts[formula] = nil
  end
  local earlier = self.results[formula] or { formula.value }
  if Formulas.agree(earlier[1], value, formula.is_property) then return false end
  write(formula, value)
  if clause.is_step and not formula.is_property and derivation:redo(revision.new.term, revision.name) ~= value then
    write(formula, earlier[1]) -- It held only because it had come to a limit.
    return false
  end
  self.results[formula], self.changed[revision.origin] = { value }, true
  return true
end

---@private
---@param write fun(formula: Formula, value: any)
---@param fresh? table<any, boolean> The keys whose values have changed. Nil for all.
function Recomputation:settle(write, fresh)
  local is_scouting = not (fresh or self.spreads) -- A commit must not stop: a renamed name has its value only then.
  for _ = 1, PASS_LIMIT do
    local keys = {}
    for _, revision in ipairs(self.revisions) do
      local reach = revision.new.reach
      local is_due = not fresh or reach.calls_any or reach.indexes or reaches.names_any(reach, fresh)
        or reaches.names_any(reach, self.rewritten) -- A reach knows only what the old code of those reads.
      for _, formula in ipairs(is_due and revision.formulas or {}) do
        if self:redo(revision, formula, write) and (fresh or not formula.is_property) then keys[formula.key] = true end
        self.must_spread = is_scouting and (self.results[formula] ~= nil or self.doubts[formula] == "history")
        if self.must_spread then return end
      end
    end
    if not next(keys) then return end
    fresh = keys
  end
end

---@private
---@param attempt Attempt
---@param formulas Formulas
---@param versions table<string, Version>
---@param spreads boolean
---@return Recomputation
function Recomputation.new(attempt, formulas, versions, spreads)
  local self = setmetatable({ attempt = attempt, results = {}, doubts = {}, changed = {}, frozen = {},
    revisions = {}, edited = {}, rewritten = {}, spreads = spreads }, Recomputation)
  self:find_revisions(formulas, versions, spreads)
  local steps, others = {}, {}
  for _, revision in ipairs(self.revisions) do
    if revision.new.reach.calls or formulas:reach_at(revision.origin).calls then attempt.upgrade:go_to(versions) end
    table.insert(revision.old.is_step and steps or others, revision)
  end
  self.revisions = table.move(others, 1, #others, #steps + 1, steps)
  if not self.revisions[1] then return self end
  local undo <close> = stage_edits(attempt)
  self:settle(function(formula, value)
    if formula.is_property then return end
    undo[#undo + 1] = { formula.target, formula.key, access.read(formula.target, formula.key) }
    access.write(formula.target, formula.key, value)
  end)
  return self
end

---Leaves the game as it is, but for the code of its functions, which the attempt can undo. Most edits change no value
---of play's, and then what is worked out from those need not be looked at.
---@param attempt Attempt
---@param formulas Formulas
---@param versions table<string, Version>
---@return Recomputation
function Recomputation.of(attempt, formulas, versions)
  local direct = not next(attempt.properties) and Recomputation.new(attempt, formulas, versions, false)
  if direct and not direct.must_spread then return direct end
  return Recomputation.new(attempt, formulas, versions, true)
end

---A formula that holds has the last word in its field, also if it gives what it gave. The unit's edit is then a clash.
---@private
---@return table<any, boolean> keys Of the fields that get their values back.
function Recomputation:restore_overlaps()
  local keys = {}
  for _, revision in ipairs(next(self.overlaps) and self.revisions or {}) do
    for _, formula in ipairs(revision.old.kind == "value" and not revision.old.is_step and revision.formulas or {}) do
      local overlap = formula.holds and not (self.results[formula] or self.doubts[formula])
        and self.overlaps[formula.write]
      local is_due = overlap and formula.key == overlap.edit.key
      local value = is_due and formula.derivation:redo(revision.new.term, revision.name)
      if overlap and is_due and Formulas.agree(formula.value, value, formula.is_property) then
        access.write(formula.target, formula.key, formula.value)
        table.insert(overlap.judge.clashes, overlap.edit)
        keys[formula.key] = true
      end
    end
  end
  return keys
end

---Call it once the units' edits have been made. Formulas that read engine objects get their values only now.
---@return Edit[] patches Those that have been made.
function Recomputation:commit()
  local patches, keys, summary = {}, {}, self.attempt.summary
  local function write(formula, value)
    local key = summary.renamed_fields[formula.key] or formula.key
    local patch = { thing = formula.thing, target = formula.target, key = key, new = value }
    patch.old, keys[key] = access.read(patch.target, key), formula.is_property or keys[key]
    local is_taken = pcall(access.write, patch.target, key, value)
    if is_taken then patches[#patches + 1] = patch else self.doubts[formula] = "stale" end
    if is_taken then Formulas.rewrite(formula, value) end
  end
  for _, is_size in ipairs { true, false } do -- `radio` sets the other sizes too.
    for formula, result in next, self.results do
      if (formula.key == "radio") == is_size then write(formula, result[1]) end
    end
  end
  keys = union(keys, self.attempt.properties, summary.old_names, summary.renamed_variables, summary.renamed_fields)
  for _, to in next, summary.renamed_fields do keys[to] = true end
  if next(keys) then self:settle(write, keys) end
  keys = self:restore_overlaps()
  if next(keys) then self:settle(write, keys) end
  for _, revision in ipairs(self.revisions) do
    for _, formula in ipairs(revision.formulas) do
      if formula.holds and not self.doubts[formula] then formula.derivation:commit(revision.new.reach.terms) end
    end
  end
  return patches
end

---@return table<any, table<any, boolean>> keys By thing: those that hold; true where the edit has a part in them.
function Recomputation:settled()
  local settled, names = {}, self.edited
  for _, revision in ipairs(self.revisions) do
    local formulas = revision.old.kind == "value" and revision.formulas or {}
    local is_edited = revision.is_rewritten or reaches.names_any(revision.old.reach, names)
    for _, formula in ipairs(formulas) do is_edited = is_edited or self.results[formula] ~= nil end
    for _, formula in ipairs(formulas) do
      if formula.holds and not self.doubts[formula] then
        settled[formula.thing] = settled[formula.thing] or {}
        local is_at_limit = revision.old.is_step and not self.results[formula] -- As `math.max(hp - 1, 0)` is at 0.
        settled[formula.thing][formula.write.key or formula.key] = is_edited and not is_at_limit
        for _, size in ipairs(formula.key == "radio" and formula.is_property and { "anchura", "altura" } or {}) do
          settled[formula.thing][size] = settled[formula.thing][size] or is_edited
        end
      end
    end
  end
  return settled
end

---@param included Change[]
---@return table<any, boolean> is_followed The hunks that lie in formulas which hold; and the items with no others.
function Recomputation:followed_hunks(included)
  local ranges, is_followed = {}, {}
  for _, revision in ipairs(self.revisions) do
    local holds = false
    for _, formula in ipairs(revision.formulas) do holds = holds or formula.holds and revision.old.kind == "value" end
    for _, term in ipairs(holds and revision.old.reach.terms or {}) do
      ranges[term.item] = ranges[term.item] or {}
      table.move(term.ranges, 1, #term.ranges, #ranges[term.item] + 1, ranges[term.item])
    end
    for _, term in ipairs(holds and revision.new.reach.terms or {}) do
      is_followed[term.item] = term.item.kind == "local" or is_followed[term.item]
      for _, range in ipairs(term.is_slice and term.ranges or {}) do
        local item = declarations.item_at(revision.calls[term.depth].version:outline(), range[1])
        if item and item.kind == "simple" then is_followed[item] = true end
      end
    end
  end
  for _, change in ipairs(included) do
    for _, part in ipairs(change.parts) do
      local hunk = part.hunk
      for _, range in ipairs(ranges[hunk.old_item or false] or {}) do
        is_followed[hunk] = is_followed[hunk] or hunk.old_first >= range[1] and hunk.old_last <= range[2]
      end
      local item = hunk.old_item
      if item then is_followed[item] = is_followed[item] ~= false and is_followed[hunk] == true end
    end
  end
  return is_followed
end

return Recomputation
