-- Names the edits that were made and yet do not show, because play has set the field or removed the thing.
local access = require "enginejs.game.reload.access"
local changes = require "enginejs.game.reload.changes"
local edits = require "enginejs.game.reload.edits"
local functions = require "enginejs.game.native.functions"
local kept = require "enginejs.game.reload.kept"
local program = require "enginejs.game.program"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
local syntax = require "enginejs.game.reload.syntax"
local task = require "enginejs.game.flow.task"
local units = require "enginejs.game.reload.units"

local unseen = {}

local PLAYED, REMOVED = "play has changed it", "play has removed or replaced it"
local OTHER = {}

---@param unit Unit?
---@return "F9"|"F10" key F9 does, unless there is a scene that began after the unit ran.
function unseen.key_for(unit)
  return unit and (unit.name == "scene" or not units.named("scene")) and "F9" or "F10"
end

---The line on which the new value is written, or else that of the first change.
---@param included Change[]
---@param value any
---@return string
function unseen.position_of(included, value)
  local first
  for _, change in ipairs(included) do
    first = first or change.builds and ("%s:%d"):format(change.path, change.line)
    for _, part in ipairs(change.builds and change.parts or {}) do
      local token = part.diff.new.tokens[part.hunk.new_last]
      local written = syntax.is_literal(token) and syntax.value_of(token)
      if written and (written == value or type(written) == "number" and -written == value) then
        return ("%s:%d"):format(part.path, changes.line_of(part))
      end
    end
  end
  return first or program.launch.main .. ":1"
end

---@param attempt Attempt
---@param run Rerun
---@param edit Edit
---@return string? why
local function why_unseen(attempt, run, edit)
  local places, thing = run.differ.places, edit.thing
  if type(thing) == "function" or not rawequal(edit.target, thing) then return nil end
  if reflect.type_of(thing) == "Union" and not thing.activa then return "it has already ended" end
  local figure = places:figure_of(thing)
  if figure and figure.enEscena then return nil end
  for depth, link in ipairs(places:chain(thing)) do
    if task.is_task(link) and link.done then return "it has already ended" end
    if task.is_task(link) and depth > 1 and rawget(link, "thread") then return "the routine has already begun" end
  end
  if places:is_in_place(thing) or not figure and (type(thing) ~= "table" or attempt:is_live(thing)) then return nil end
  return REMOVED
end

---An edit of things that are gone may still show on those that play has made since.
---@param patches Edit[]
function unseen.note_patches(patches)
  kept.remove(function(_, notice) return patches[1] and notice.is_tentative and notice.is_of_removed end)
end

---The edits of one field, to one written value or to any that are worked out.
---@class Outcome
---@field is_written boolean
---@field is_seen? boolean
---@field why? string
---@field [integer] Edit Those that are not seen.

---@param attempt Attempt
---@param run Rerun
---@param is_clash table<Edit, boolean>
---@return Outcome[]
local function find_outcomes(attempt, run, is_clash)
  local outcomes, by_field, last, is_written = {}, {}, {}, false
  local patched = edits.index(run.unit.patches) -- Those come back once, as if the unit had made them.
  for _, edit in ipairs(run.differ.edits) do
    local patch = patched[edit.target] and patched[edit.target][edit.key]
    local is_echo = patch and access.identical(patch.new, edit.new)
    if edits.is_field(edit) and not (edit.is_superseded or is_echo) and (edit.new ~= nil or is_clash[edit]) then
      if not (rawequal(edit.old, last.old) and rawequal(edit.new, last.new)) then -- Thousands may be alike.
        last, is_written = edit, changes.is_written(attempt.summary, edit.old, edit.new)
      end
      local field, value = scalar[type(edit.key)] and edit.key or OTHER, is_written and edit.new or OTHER
      local site = is_written and type(field) == "string" and type(edit.thing) == "table" and functions.site(edit.thing)
      if site then field = ("%d %s"):format(site, field) end -- A setting does not speak for the copies of it.
      by_field[field] = by_field[field] or {}
      local outcome = by_field[field][value] or { is_written = is_written }
      if not by_field[field][value] then by_field[field][value], outcomes[#outcomes + 1] = outcome, outcome end
      local why = is_clash[edit] and PLAYED or not outcome.is_seen and why_unseen(attempt, run, edit)
      if why == PLAYED and outcome.why ~= PLAYED then
        table.insert(outcome, 1, edit)
      elseif why then
        table.insert(outcome, edit)
      end
      outcome.is_seen, outcome.why = outcome.is_seen or not why, outcome.why ~= PLAYED and why or outcome.why
    end
  end
  return outcomes
end

---A field or variable that a notice is about. It does not keep alive a table that play has made.
---@class Unseen
---@field target? any
---@field key any
---@field start any Its value at the save.
---@field new any

---The notices' ids, by their fields. Each lasts as long as its notice does.
---@type table<Unseen[], string>
local named = setmetatable({}, { __mode = "k" })

---@param edit Edit
---@return string? id Of an earlier notice of the same variable or field, which may have had another name then.
local function earlier_id(edit)
  for fields, id in next, named do
    local is_same_key = type(edit.target) == "function" or fields[1].key == edit.key
    if is_same_key and rawequal(edits.home_of(fields[1]), edits.home_of(edit)) then return id end
  end
end

---@param new_names table<string, string> Of fields.
function unseen.follow_renames(new_names)
  for fields in next, named do
    for _, field in ipairs(fields) do field.key = new_names[field.key] or field.key end
  end
end

---One that is worked out lapses when play has set all its fields again, as it has then done so under the new code.
---@param run Rerun
---@param outcome Outcome
local function note(run, outcome)
  local edit, fields, unit, substitutes = outcome[1], {}, run.unit, {}
  local name = run.differ.places:name_of(edit.thing, edit.key)
  for index, other in ipairs(outcome) do
    local start = access.read(other.target, other.key)
    local field = { target = other.target, key = other.key, start = start, new = other.new }
    local is_substitute = type(other.target) == "table" and not rawequal(other.target, other.thing)
    if is_substitute then substitutes[other.target] = true end
    fields[index] = is_substitute and setmetatable(field, { __mode = "v" }) or field
  end
  local is_written = outcome.is_written
  local function is_over()
    for _, field in ipairs(fields) do
      local target, key = field.target, field.key
      local live = target and access.read(target, key)
      local is_unseen = target and (access.same(target, key, live, field.start)
        or is_written and not access.same(target, key, live, field.new))
      if is_unseen then return unit.is_over end
    end
    return true
  end
  named[fields] = earlier_id(edit) or name
  kept.add(named[fields], {
    name = name, position = unseen.position_of(run.included, edit.new), why = outcome.why, key = unseen.key_for(unit),
    was = edit.old, now = edit.new, is_of_removed = outcome.why == REMOVED, is_of_scene = run.name == "scene",
    is_over = is_over, is_tentative = true, holder = not substitutes[edit.target] and edit.target or nil,
    things = substitutes[edit.target] and not outcome[2] and substitutes or nil, field = edit.key,
  })
end

---A written value counts as seen if any of the things that it changed alike shows it. Values that are worked out must
---all show, unless their things are gone.
---@param attempt Attempt
---@param run Rerun
---@param refused table<Edit, string>
---@param settled table<any, table<any, boolean>> The fields that have been worked out again, by thing.
function unseen.note_edits(attempt, run, refused, settled)
  local is_clash, included, shows_any = {}, run.included, false
  for _, clash in ipairs(run.judge.clashes) do
    local thing = edits.home_of(clash)
    local figure = type(clash.target) == "userdata" and run.differ.places:figure_of(clash.target)
    local is_made = clash.overwrites or settled[thing] and settled[thing][clash.key]
      or access.identical(access.read(clash.target, clash.key), clash.new)
    is_clash[clash] = not (is_made or figure and not figure.enEscena)
  end
  local outcomes, is_round = find_outcomes(attempt, run, is_clash), {} -- `radio` speaks for the other sizes.
  for _, outcome in ipairs(outcomes) do
    if outcome[1] and outcome[1].key == "radio" then is_round[outcome[1].target] = true end
  end
  for _, outcome in ipairs(outcomes) do shows_any = shows_any or outcome.is_seen == true end
  for _, outcome in ipairs(outcomes) do
    local edit = outcome[1]
    local is_missed = outcome.is_written and not outcome.is_seen
      or not outcome.is_written and (outcome.why == PLAYED or not (shows_any or run.judge.reshaped))
    local is_scenes = edit and rawequal(edit.thing, reflect.listeners()) and run.name == "main" and units.named("scene")
    local is_implied = edit and is_round[edit.target] and (edit.key == "anchura" or edit.key == "altura")
    if edit and is_missed and not (is_scenes or is_implied or attempt:is_edited_later(run, edit)) then
      note(run, outcome)
    end
  end
  for edit, problem in next, refused do
    local why = problem:gsub("^enginejs/[%w_/]+%.lua:%d+: ", "")
    if edits.is_field(edit) then note(run, { edit, is_written = true, why = why }) end
  end
  for text in next, run.notices do
    local position, rest = text:match("^(.-:%d+): (.*)")
    local name, why = (rest or text):match("^(.*%)) (.*)")
    kept.add(text, {
      name = name or "a call", position = position or unseen.position_of(included), key = "F5",
      why = why and "it " .. why or rest or text,
    })
  end
  if run.unit.journal.is_partial then
    kept.add("journal", {
      name = run.name, position = unseen.position_of(included), key = "F5",
      why = "the game read more than the 64 MiB that a reload keeps of it",
    })
  end
end

return unseen
