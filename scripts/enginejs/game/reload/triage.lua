-- Applies all of a save's changes if that can be done, and else as many as can. The others are kept back, and named,
-- until their unit is built again.
local Attempt = require "enginejs.game.reload.attempt"
local Save = require "enginejs.game.reload.save"
local access = require "enginejs.game.reload.access"
local kept = require "enginejs.game.reload.kept"
local quiet = require "enginejs.shared.native.quiet"
local reflect = require "enginejs.shared.native.reflect"
local simulation = require "enginejs.game.native.simulation"
local union = require("enginejs.shared.fields").union
local unseen = require "enginejs.game.reload.unseen"

local triage = {}

---Each trial costs a dry run. More changes than FEW are tried by halves, and those left after the limit are kept back.
local FEW, TRIAL_LIMIT, NOTICE_LIMIT = 4, 48, 100

---The changes that are kept back, by key; and the files that they are in.
---@type table<string, Conflict>, table<string, boolean>
local held, pending = {}, {}

---Whether the next save is that of F9, so that what it keeps back is beyond that key.
local is_rebuilding = false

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

---@class Verdict
---@field conflict? Conflict
---@field lengths integer[][]
---@field has_clashes boolean

---@param save Save
---@param open Exclusion
---@param keys string[] Those of them to try.
---@return Verdict
local function try(save, open, keys)
  local verdict, excluded = { lengths = {}, has_clashes = false }, union(held, open)
  for _, key in ipairs(keys) do excluded[key] = nil end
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

---@param change Change
---@param verdict Verdict
---@return table<string, boolean> growths As "2 3": true for a list that it reshapes, false for a number.
local function growths_of(change, verdict)
  local growths = {}
  for _, length in ipairs(verdict.lengths) do growths[length[1] .. " " .. length[2]] = length[1] ~= length[2] or nil end
  for _, part in ipairs(change.parts) do
    local hunk, diff = part.hunk, part.diff
    local growth = ("%s %s"):format(diff.old.tokens[hunk.old_first], diff.new.tokens[hunk.new_first])
    if not hunk.is_whole and growth:find("^%d+ %d+$") then growths[growth] = growths[growth] or false end
  end
  return growths
end

---Lists that grow alike, and their counts, are kept back together: if one of them is, or if play has changed a count.
---@param save Save
---@param verdicts table<string, Verdict>
---@param conflict Conflict
local function keep_counts_with_lists(save, verdicts, conflict)
  local groups, partners = {}, {}
  for key, verdict in next, verdicts do
    for growth, is_list in next, growths_of(save.changes[key], verdict) do
      groups[growth] = groups[growth] or {}
      groups[growth].has_list = groups[growth].has_list or is_list
      groups[growth].has_played_count = groups[growth].has_played_count or not is_list and verdict.has_clashes
      table.insert(groups[growth], key)
    end
  end
  repeat
    local has_spread = false
    for growth, group in next, groups do
      local reason = group.has_played_count and conflict or nil
      for _, key in ipairs(group) do reason = verdicts[key].conflict or reason end
      for _, key in ipairs(reason and group.has_list and group[2] and group or {}) do
        verdicts[key].conflict = verdicts[key].conflict or reason
        verdicts[key].conflict.partners, partners[key], groups[growth], has_spread = partners, true, nil, true
      end
    end
  until not has_spread
end

---@param save Save
---@param open Exclusion
---@param conflict Conflict That of them all together.
---@return table<string, Verdict>
local function find_verdicts(save, open, conflict)
  local verdicts, all = {}, {}
  local untried = {
    name = conflict.name, unit = conflict.unit, files = conflict.files, partners = {},
    why = "the edit is one of too many to try each, and some of them conflict with play",
  }
  for key in next, open do all[#all + 1] = key end
  local batches = { all }
  for trial, keys in ipairs(batches) do
    local verdict = trial == 1 and { conflict = conflict, lengths = {} }
      or trial > TRIAL_LIMIT and { conflict = untried, lengths = {} }
      or try(save, open, keys)
    local is_settled = #keys == 1 or trial > TRIAL_LIMIT
      or not (verdict.conflict or verdict.lengths[1] or verdict.has_clashes)
    for _, key in ipairs(is_settled and keys or {}) do
      verdicts[key], untried.partners[key] = reflect.copy_table(verdict), verdict.conflict and true
    end
    local size = #keys > FEW and (#keys + 1) // 2 or 1
    for first = 1, is_settled and 0 or #keys, size do
      batches[#batches + 1] = table.move(keys, first, math.min(first + size - 1, #keys), 1, {})
    end
  end
  return verdicts
end

---@param change Change
---@return Item? statement That it is in.
local function statement_of(change)
  local part = change.parts[1]
  local item = part and (part.hunk.old_item or part.hunk.sequence.item)
  while item and item.kind == "field" do item = item.sequence.item end
  return item
end

---A body that keeps its place keeps the other numbers of its statement, or a bar would grow off its hinge.
---@param save Save
---@param verdicts table<string, Verdict>
local function keep_sizes_with_places(save, verdicts)
  local reasons = {}
  for key, verdict in next, verdicts do
    if verdict.conflict and verdict.conflict.is_of_place then reasons[statement_of(save.changes[key]) or key] = key end
  end
  for key, verdict in next, next(reasons) and verdicts or {} do
    local part, first = save.changes[key].parts[1], reasons[statement_of(save.changes[key]) or false]
    if first and not verdict.conflict and part.diff.new.tokens[part.hunk.new_last]:byte() ~= 34 then
      verdict.conflict = verdicts[first].conflict
      verdict.conflict.partners = union(verdict.conflict.partners or {}, { [first] = true, [key] = true })
    end
  end
end

---Changes to one statement, such as a loop's count and its spacing, are kept back together if they do not fit together
---and one of them meets a field that play has set. Otherwise they can go one after another.
---@param save Save
---@param rest Exclusion Those that fit alone. The ones that are kept back are taken out.
---@param verdicts table<string, Verdict>
local function keep_statements_whole(save, rest, verdicts)
  local groups = {}
  for key in next, rest do
    local part = save.changes[key].parts[1]
    local item = part and (part.hunk.old_item or part.hunk.sequence.item)
    while item and item.sequence.item and item.sequence.item.sequence.owner == item.sequence.owner do
      item = item.sequence.item
    end
    groups[item or key] = groups[item or key] or {}
    table.insert(groups[item or key], key)
    groups[item or key].meets_play = groups[item or key].meets_play or verdicts[key].has_clashes
  end
  local trials = 0
  for _, keys in next, groups do
    local is_suspect = keys[2] and keys.meets_play
    trials = trials + (is_suspect and 1 or 0)
    local conflict = is_suspect and trials <= FEW and try(save, rest, keys).conflict
    if conflict and not conflict.fails then
      conflict.partners = {}
      for _, key in ipairs(keys) do held[key], conflict.partners[key], rest[key] = conflict, true, nil end
    end
  end
end

---Finds which changes are in conflict, and keeps those back.
---@param save Save
---@param open Exclusion
---@param conflict Conflict
---@return Exclusion rest
local function isolate(save, open, conflict)
  local verdicts, rest = find_verdicts(save, open, conflict), {}
  keep_counts_with_lists(save, verdicts, conflict)
  keep_sizes_with_places(save, verdicts)
  for key, verdict in next, verdicts do
    if verdict.conflict and not verdict.conflict.fails then held[key] = verdict.conflict else rest[key] = true end
  end
  keep_statements_whole(save, rest, verdicts)
  return rest
end

---A change is tried again once its unit is over, or what stood in its way or a change that it was kept with is gone.
---@param save Save
local function release_lapsed(save)
  local has_lapsed = {}
  for key, conflict in next, held do
    local partners = conflict.partners or conflict
    for partner in next, has_lapsed[partners] == nil and conflict.partners or {} do
      has_lapsed[partners] = has_lapsed[partners] or not save.changes[partner]
    end
    local unit = conflict.unit or conflict.scene
    local stands = false
    for figure in next, conflict.things or {} do stands = stands or access.is_in_scene(figure) end
    if has_lapsed[partners] or unit and unit.is_over or conflict.things and not stands then held[key] = nil end
  end
end

---@param save Save
---@param paths table<string, boolean>
---@return Save save As it stands afterwards.
local function apply_what_fits(save, paths)
  release_lapsed(save)
  local conflict, open = apply(save, held), {}
  if not conflict then return save end
  for key, change in next, save.changes do
    open[key] = (change.builds or change.parts[2] or not conflict.unit) and not held[key] or nil
  end
  local rest = isolate(save, open, conflict)
  if not guarded(function() return apply(save, held) end) then return save end
  local turns = {} -- Each fits alone, so they go one after another: code first, as data is judged by what reads it.
  for key in next, rest do
    local change = save.changes[key]
    table.insert(turns, change.builds and not change.is_generator and #turns + 1 or 1, key)
  end
  for turn, key in ipairs(turns) do
    rest[key] = nil
    if turn > TRIAL_LIMIT then break end
    held[key] = save.changes[key] and guarded(function() return apply(save, union(held, rest)) end)
    if held[key] and held[key].fails then held[key] = union(conflict) end -- It needs one that is kept for that.
    save = Save.of(paths)
  end
  if not guarded(function() return apply(save, held) end) then return save end
  for key in next, save.changes do
    held[key] = held[key] or { name = conflict.name, why = conflict.why, files = conflict.files }
  end
  return save
end

---@param conflict Conflict
---@param saved table<string, boolean>
---@return string? path A saved file that the game would read only with the change.
local function file_kept_by(conflict, saved)
  for path in next, conflict.files or {} do
    if saved[path] then return path end
  end
end

---@param save Save
---@param saved table<string, boolean>
local function name_held_changes(save, saved)
  local was_named, earlier, count = {}, {}, 0
  kept.remove(function(id, notice)
    was_named[id] = notice.is_held and not notice.repeats
    if notice.is_held and not save.changes[id] then earlier[notice.name] = true end
    return notice.is_held
  end)
  for key, conflict in next, held do
    local change = save.changes[key]
    held[key] = change and conflict
    count = count + (change and 1 or 0)
    if change and count <= NOTICE_LIMIT then
      local name, file = conflict.name or change.name or change.path, file_kept_by(conflict, saved)
      local subject = change.name and change.name ~= name and "the edit to " .. change.name or "the edit"
      if is_rebuilding and conflict.key ~= "F5" then conflict.key = "F10" end
      conflict.has_grown = conflict.has_grown or earlier[name] and change.parts[2] and was_named[key] == nil
      kept.add(key, {
        name = name, position = ("%s:%d"):format(change.path, change.line),
        why = conflict.why:gsub("the edit", function() return subject end, 1)
          .. (conflict.has_grown and " (later edits to its lines are kept with it)" or ""),
        key = conflict.key or unseen.key_for(conflict.unit), is_held = true,
        repeats = file ~= nil or not was_named[key], cause = file and (" (%s is kept with it)"):format(file),
        is_over = function() return conflict.unit and conflict.unit.is_over and change.is_generator end,
      })
    end
  end
end

---Raises, and leaves the game as it was, if the new code fails.
---@param saved table<string, boolean> The files.
---@return string[] overwritten
function triage.apply(saved)
  local paths = union(pending, saved)
  overwritten = {}
  for _, conflict in next, held do
    if file_kept_by(conflict, saved) then held = {} end
  end
  local save = apply_what_fits(Save.of(paths), paths)
  name_held_changes(save, saved)
  pending, is_rebuilding = save:finish(held), false
  return overwritten
end

---Has the next save try every change again, for a scene that is about to be built anew.
function triage.release()
  held, is_rebuilding = {}, true
end

return triage
