-- Names the edits that were made and yet do not show, because play has set the field or removed the thing.
local access = require "enginejs.game.reload.access"
local changes = require "enginejs.game.reload.changes"
local edits = require "enginejs.game.reload.edits"
local kept = require "enginejs.game.reload.kept"
local program = require "enginejs.game.program"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
local syntax = require "enginejs.game.reload.syntax"
local task = require "enginejs.game.flow.task"
local units = require "enginejs.game.reload.units"

local unseen = {}

---@param unit Unit?
---@return "F9"|"F10" key F9 does, unless there is a scene that began after the unit ran.
function unseen.key_for(unit)
  return unit and (unit.name == "scene" or not units.named("scene")) and "F9" or "F10"
end

---The line on which the new value is written, or else that of the first change.
---@param included Change[]
---@param value any
---@return string
local function position_of(included, value)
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
  local figure = places:figure_of(thing)
  if figure and figure.enEscena then return nil end
  for depth, link in ipairs(places:chain(thing)) do
    if task.is_task(link) and link.done then return "it has already ended" end
    if task.is_task(link) and depth > 1 and rawget(link, "thread") then return "the routine has already begun" end
  end
  if places:is_in_place(thing) or not figure and (type(thing) ~= "table" or attempt:is_live(thing)) then return nil end
  return "play has removed or replaced it"
end

---An edit of things that are gone may still show on those that play has made since.
---@param patches Edit[]
function unseen.note_patches(patches)
  local keys = {}
  for _, patch in ipairs(patches) do keys[patch.key] = true end
  kept.remove(function(_, notice) return notice.is_tentative and keys[notice.field or false] end)
end

---An edit counts as seen if any of the things that it changed alike shows it.
---@param attempt Attempt
---@param run Rerun
---@param refused table<Edit, string>
---@param included Change[]
function unseen.note_edits(attempt, run, refused, included)
  local outcomes, is_clash, key, shows_any = {}, {}, unseen.key_for(run.unit), false
  for _, clash in ipairs(run.judge.clashes) do
    is_clash[clash] = not (clash.overwrites or access.identical(access.read(clash.target, clash.key), clash.new))
  end
  for _, edit in ipairs(run.differ.edits) do
    shows_any = shows_any or edit.old_items ~= nil
    if edits.is_field(edit) and not edit.is_superseded and edit.new ~= nil then
      local value = changes.is_written(attempt.summary, edit.old, edit.new) and edit.new or outcomes
      local field = scalar[type(edit.key)] and edit.key or outcomes
      outcomes[field] = outcomes[field] or {}
      local outcome = outcomes[field][value]
      if outcome ~= true then
        local why = is_clash[edit] and "play has changed it" or why_unseen(attempt, run, edit)
        outcomes[field][value], shows_any = why and (outcome or { edit, why }) or true, shows_any or not why
      end
    end
  end
  local function note(edit, why)
    local name = run.differ.places:name_of(edit.thing, edit.key)
    local start = access.read(edit.target, edit.key)
    kept.add(name, { name = name, position = position_of(included, edit.new), why = why, key = key, was = edit.old,
      now = edit.new, field = not is_clash[edit] and edit.key, is_of_scene = run.name == "scene", is_over = function()
        local live = access.read(edit.target, edit.key)
        return not access.same(edit.target, edit.key, live, start)
          and access.same(edit.target, edit.key, live, edit.new)
      end, is_tentative = true })
  end
  for _, by_value in next, outcomes do
    for value, outcome in next, by_value do
      local is_side_effect = outcome ~= true and value == outcomes and shows_any and not is_clash[outcome[1]]
      local edit = outcome ~= true and not is_side_effect and outcome[1]
      local is_scenes = edit and rawequal(edit.thing, reflect.listeners()) and run.name == "main"
        and units.named("scene")
      if edit and not is_scenes and not attempt:is_edited_later(run, edit) then note(edit, outcome[2]) end
    end
  end
  for edit, problem in next, refused do
    if edits.is_field(edit) then note(edit, (problem:gsub("^enginejs/[%w_/]+%.lua:%d+: ", ""))) end
  end
  for text in next, run.notices do
    local position, rest = text:match("^(.-:%d+): (.*)")
    local name, why = (rest or text):match("^(.*%)) (.*)")
    kept.add(text, { name = name or "a call", position = position or position_of(included), why = why and "it " .. why
      or rest or text, key = "F5" })
  end
  if run.unit.journal.is_partial then
    kept.add("journal", { name = run.name, position = position_of(included), key = "F5",
      why = "the game read more than the 64 MiB that a reload keeps of it" })
  end
end

return unseen
