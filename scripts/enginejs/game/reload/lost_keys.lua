-- Whether an edit takes a key out of a table that the game looks things up in, while play still holds that key: a
-- building's `kind = "mill"`, say, once `KINDS` has no mill. The next look-up would fail.
local access = require "enginejs.game.reload.access"
local census = require "enginejs.game.native.census"
local code = require "enginejs.game.reload.code"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local snapshot = require "enginejs.game.reload.snapshot"
local units = require "enginejs.game.reload.units"
local usage = require "enginejs.game.reload.usage"
local writes = require "enginejs.game.reload.writes"

---@param word string
---@return boolean # Whether a function has `word[variable]`.
local function is_looked_up(word)
  for _, version in next, code.running do
    for _, index in ipairs(version:mentions(word) and usage.indices_of(version:outline(), word, 0) or {}) do
      if index.item.sequence.owner.owner then return true end
    end
  end
  return false
end

---@param attempt Attempt
---@return table<string, Conflict> conflicts By key: what to say if play holds it.
local function find_lost(attempt)
  local lost = {}
  local function add(places, thing, key)
    for word, depth in next, type(key) == "string" and type(thing) == "table" and places:words_for(thing) or {} do
      lost[key] = lost[key] or depth == 0 and is_looked_up(word) and {
        name = places:name_of(thing, key), key = "F10", scene = units.named("scene"),
        why = "play holds that key, and the edit takes it away",
      } or nil
    end
  end
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.differ.edits) do
      if edit.new == nil then add(run.differ.places, edit.thing, edit.key) end
    end
    for _, renaming in ipairs(attempt.renamings) do
      local thing = type(renaming.thing) == "table" and run.unit.after.heap:is_new(renaming.thing) and renaming.thing
      for key in next, thing and attempt.summary.renamed_fields or {} do
        if rawget(thing, key) ~= nil then add(run.differ.places, thing, key) end
      end
    end
  end
  return lost
end

---@param attempt Attempt
---@param results table<Formula, any> The values that the edit works out again.
---@return Conflict?
return function(attempt, results)
  local lost, follows = find_lost(attempt), {}
  if not next(lost) then return nil end
  for formula in next, results do follows[formula.thing] = follows[formula.thing] or lost[formula.value or false] end
  for holder, key in next, census.holders(lost) do
    if not (follows[holder] or products.is_of_a_unit(holder)) and attempt:is_live(holder) then return lost[key] end
  end
  local fields_of = reflect.scene_fields()
  for _, holder in ipairs(snapshot.tables_without_a_site(attempt:reachable())) do -- A long list, or a loaded save.
    fields_of[holder] = holder
  end
  for holder, fields in next, fields_of do
    for _, value in next, not (follows[holder] or products.is_of_a_unit(holder)) and fields or {} do
      if lost[value] then return lost[value] end
    end
  end
  for _, origin in ipairs(writes.origins) do -- Variables, and the fields of what a unit has made.
    for _, write in ipairs(origin.writes) do
      local variable = writes.variables[write.target or false]
      local place = lost[write.value or false] and not follows[write.target] and write.target
      local is_held = place and access.read(variable and variable.cell or place, write.key) == write.value
      if is_held and (variable or attempt:is_live(place)) then return lost[write.value] end
    end
  end
end
