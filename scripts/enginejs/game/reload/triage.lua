-- Applies all of a save's changes if that can be done, and else as many as can. The others are kept back, and named,
-- until their unit is built again.
local Attempt = require "enginejs.game.reload.attempt"
local Save = require "enginejs.game.reload.save"
local access = require "enginejs.game.reload.access"
local kept = require "enginejs.game.reload.kept"
local quiet = require "enginejs.shared.native.quiet"
local simulation = require "enginejs.game.native.simulation"
local syntax = require "enginejs.game.reload.syntax"
local unseen = require "enginejs.game.reload.unseen"

local triage = {}

---Each change that is tried alone costs a dry run, so past this many a conflict keeps them all back.
local TRIAL_LIMIT = 24

---The changes that are kept back, by key; and the files that they are in.
---@type table<string, Conflict>, table<string, boolean>
local held, pending = {}, {}

---The fields that the present reload has set, although play had changed them.
---@type string[]
local overwritten = {}

---A kept change to a function that builds something still serves that function's next call.
---@param save Save
---@param excluded Exclusion
---@return Exclusion
local function withheld_from_functions(save, excluded)
  local withheld = {}
  for key, conflict in next, excluded do
    local serves = save.changes[key] and save.changes[key].is_generator and conflict ~= true and conflict.unit
    withheld[key] = not serves or nil
  end
  return withheld
end

---@param save Save
---@param excluded Exclusion
---@return Conflict? conflict Nil if the other changes have been made.
local function apply(save, excluded)
  local attempt <close> = Attempt.new(save)
  if attempt:run(excluded) then return attempt.conflict end
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.judge.overwritten) do
      local name, value = run.differ.places:name_of(edit.thing, edit.key), access.read(edit.target, edit.key)
      table.insert(overwritten, ("%s was %s"):format(name, require("enginejs.game.inspector.tree").brief(value)))
    end
  end
  attempt:commit(withheld_from_functions(save, excluded))
end

---Calls `act` without the script's output, and takes a failure of the new code for a conflict.
---@param act fun(): Conflict?
---@return Conflict?
local function guarded(act)
  local conflict
  local succeeded = pcall(quiet.call, function() conflict = act() end)
  simulation.feed_watchdog()
  return not succeeded and { why = "it does not run without another edit that is kept", fails = true } or conflict
end

---@param ... Exclusion
---@return Exclusion
local function union(...)
  local all = {}
  for _, excluded in ipairs { ... } do
    for key, conflict in next, excluded do all[key] = conflict end
  end
  return all
end

---@class Verdict
---@field conflict? Conflict
---@field lengths integer[][]
---@field has_clashes boolean

---@param save Save
---@param open Exclusion
---@param key string
---@return Verdict
local function try_alone(save, open, key)
  local verdict, excluded = { lengths = {}, has_clashes = false }, union(held, open)
  excluded[key] = nil
  verdict.conflict = guarded(function()
    local attempt <close> = Attempt.new(save)
    attempt:run(excluded)
    for _, run in ipairs(attempt.reruns) do
      table.move(run.judge.lengths, 1, #run.judge.lengths, #verdict.lengths + 1, verdict.lengths)
      verdict.has_clashes = verdict.has_clashes or run.judge.meets_play or false
    end
    return attempt.conflict
  end)
  return verdict
end

---Whether a change is of a number that has grown as much as one of the lists has, and so may count it.
---@param change Change
---@param lengths integer[][]
---@return boolean
local function counts(change, lengths)
  for _, part in ipairs(change.parts) do
    local old, new = part.diff.old.tokens[part.hunk.old_first], part.diff.new.tokens[part.hunk.new_first]
    for _, length in ipairs(not part.hunk.is_whole and syntax.is_literal(old) and lengths or {}) do
      if tonumber(old) == length[1] and tonumber(new) == length[2] then return true end
    end
  end
  return false
end

---A list and its count are kept back together, if either is, or if play has changed the count.
---@param save Save
---@param verdicts table<string, Verdict>
---@param conflict Conflict
local function keep_counts_with_lists(save, verdicts, conflict)
  local partners = {}
  repeat
    local has_spread = false
    for key, list in next, verdicts do
      for other, counter in next, verdicts do
        local reason = list.conflict or counter.conflict or counter.has_clashes and conflict
        if other ~= key and reason and counts(save.changes[other], list.lengths) then
          has_spread = has_spread or not (list.conflict and counter.conflict)
          list.conflict, counter.conflict = reason, counter.conflict or reason
          partners[key], partners[other] = true, true
          reason.partners, counter.conflict.partners = partners, partners
        end
      end
    end
  until not has_spread
end

---Finds which changes are in conflict, and keeps those back.
---@param save Save
---@param open Exclusion
---@param conflict Conflict That of them all together.
---@return Exclusion rest
local function isolate(save, open, conflict)
  local verdicts, count = {}, 0
  for _ in next, open do count = count + 1 end
  for key in next, open do
    verdicts[key] = (count == 1 or count > TRIAL_LIMIT) and { conflict = conflict, lengths = {} }
      or try_alone(save, open, key)
  end
  keep_counts_with_lists(save, verdicts, conflict)
  local rest = {}
  for key, verdict in next, verdicts do
    if verdict.conflict and not verdict.conflict.fails then held[key] = verdict.conflict else rest[key] = true end
  end
  return rest
end

---@param save Save
---@param paths table<string, boolean>
---@return Save save As it stands afterwards.
local function apply_what_fits(save, paths)
  for key, conflict in next, union(held) do
    local has_lapsed = conflict.unit and conflict.unit.is_over
    for partner in next, conflict.partners or {} do has_lapsed = has_lapsed or not save.changes[partner] end
    if has_lapsed then held[key] = nil end
  end
  local conflict, open = apply(save, held), {}
  if not conflict then return save end
  for key, change in next, save.changes do open[key] = (change.builds or change.parts[2]) and not held[key] or nil end
  local rest = isolate(save, open, conflict)
  if not guarded(function() return apply(save, held) end) then return save end
  for key in next, union(rest) do -- Each fits alone, so they go one after another.
    rest[key] = nil
    held[key] = save.changes[key] and guarded(function() return apply(save, union(held, rest)) end)
    save = Save.of(paths)
  end
  if not guarded(function() return apply(save, held) end) then return save end
  for key in next, save.changes do held[key] = held[key] or { name = conflict.name, why = conflict.why } end
  return save
end

---@param save Save
local function name_held_changes(save)
  local was_named = {}
  kept.remove(function(id, notice)
    was_named[id] = notice.is_held and not notice.repeats
    return notice.is_held
  end)
  for key, conflict in next, held do
    local change = save.changes[key]
    held[key] = change and conflict
    if change then
      local name = conflict.name or change.name or change.path
      local subject = change.name and change.name ~= name and "the edit to " .. change.name or "the edit"
      kept.add(key, { name = name, position = ("%s:%d"):format(change.path, change.line), is_held = true,
        repeats = not was_named[key],
        why = conflict.why:gsub("the edit", function() return subject end, 1), key = conflict.key
          or unseen.key_for(conflict.unit),
        is_over = function() return conflict.unit and conflict.unit.is_over and change.is_generator end })
    end
  end
end

---Raises, and leaves the game as it was, if the new code fails.
---@param saved table<string, boolean> The files.
---@return string[] overwritten
function triage.apply(saved)
  local paths = union(pending, saved)
  overwritten = {}
  local save = apply_what_fits(Save.of(paths), paths)
  name_held_changes(save)
  pending = save:finish(held)
  return overwritten
end

---Has the next save try every change again.
function triage.release()
  held = {}
end

return triage
