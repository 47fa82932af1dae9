-- Whether an edit would strand what play has put in a table under a text or a number that the edit replaces, as a stock
-- that is counted under a crop's name. enginejs.game.reload.doubts finds the keys that can be worked out again. Often
-- one cannot, since play has cleared what it was read from, so this goes by the key itself and the names that it reads.
local access = require "enginejs.game.reload.access"
local code = require "enginejs.game.reload.code"
local reaches = require "enginejs.game.reload.reaches"
local syntax = require "enginejs.game.reload.syntax"
local usage = require "enginejs.game.reload.usage"
local writes = require "enginejs.game.reload.writes"

---A text or a number that the edit replaces.
---@class Replaced
---@field value string|number
---@field words? string If it has letters.
---@field names table<string, any> The variables and fields that may have had it.
---@field lost_names? table<string, true> Those of them that have it nowhere now, and that play does not set.
---@field survivors? string[] The texts and field names with its words that the game still has.

local NONE = {}

---@param text string
---@return string words So that "seed_wheat" has "Wheat" in it, and "buckwheat" has not.
local function words_of(text)
  return ((" %s "):format(text:lower()):gsub("[%p%s]+", " "))
end

---@param value string|number
---@param versions table<string, Version>
---@return boolean # Whether a file that the edit brings in has it.
local function is_moved(value, versions)
  for path, version in next, versions do
    local token = type(value) == "string" and ("%q"):format(value) or tostring(value)
    if not code.running[path] and syntax.words(version:outline())[token] then return true end
  end
  return false
end

---@param attempt Attempt
---@param versions table<string, Version>
---@return table<string|number, Replaced>
local function find_replaced(attempt, versions)
  local all = {}
  local function add(value)
    all[value] = all[value] or {
      value = value, names = {}, words = type(value) == "string" and value:find("[^%s%p%d]") and words_of(value) or nil,
    }
    return all[value]
  end
  for value in next, attempt.summary.old_literals do
    if not is_moved(value, versions) then add(value) end
  end
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.differ.edits) do
      local is_value = type(edit.old) == "string" or type(edit.old) == "number" and edit.old == edit.old
      if is_value and type(edit.thing) ~= "userdata" then add(edit.old).names[edit.key] = true end
    end
  end
  return all
end

---@return table<any, true> names Of the variables and fields that play has assigned to.
local function find_played()
  local names = {}
  for _, origin in ipairs(writes.origins) do
    for _, write in ipairs(origin.writes) do
      local variable = writes.variables[write.target or false]
      names[variable and variable.name or write.key or false] = true
    end
  end
  return names
end

---@param versions table<string, Version>
---@param name any
---@param value string|number
---@return boolean # Whether the source has `name = value`.
local function is_still_given(versions, name, value)
  local quoted = ("%q"):format(value)
  for _, version in next, versions do
    local tokens = version:outline().tokens
    for _, at in ipairs(usage.places_of(version:outline(), name)) do
      local given = tokens[at + 1] == "=" and tokens[at + 2]
      if given and (given == quoted or tonumber(given) == value) then return true end
    end
  end
  return false
end

---@param versions table<string, Version>
---@param words string
---@return string[] texts The strings and field names that have those words.
local function find_survivors(versions, words)
  local texts, seen = {}, {}
  for _, version in next, versions do
    local tokens = version:outline().tokens
    for at, token in ipairs(tokens) do
      local is_key = tokens[at + 1] == "=" and (tokens[at - 1] == "{" or tokens[at - 1] == ",")
      local text = token:byte() == 34 and token:sub(2, -2) or (is_key or tokens[at - 1] == ".") and token
      if text and not seen[text] then
        seen[text], texts[#texts + 1] = true, words_of(text):find(words, 1, true) and text or nil
      end
    end
  end
  return texts
end

---@param formulas Formulas
---@param origin WriteOrigin
---@return Clause? key If the game works it out, and not from input.
local function key_at(formulas, origin)
  for _, clause in next, formulas:clauses_at(origin) do
    if clause.kind == "key" and not clause.term.constant and clause.term.chance ~= "input" then return clause end
  end
end

---@param origin WriteOrigin
---@return boolean # Whether it is of a constructor that works out a key, as `{ [crop.id] = 1 }` does.
local function constructs_keys(origin)
  local call = origin.calls[1]
  local tokens = call.version:outline().tokens
  for _, field in ipairs(call.constructor and call.constructor.body or {}) do
    local is_literal = syntax.is_literal(tokens[field.first + 1]) and tokens[field.first + 2] == "]"
    if tokens[field.first] == "[" and not is_literal then return true end
  end
  return false
end

---@param attempt Attempt
---@param versions table<string, Version> The new ones.
---@return Call? call That has written under such a key.
return function(attempt, versions)
  local all, texts, played = find_replaced(attempt, versions), {}, nil
  for _, replaced in next, all do texts[#texts + 1] = replaced.words and replaced or nil end

  ---Whether the key is read from a field that had the value, as `crop.id` is.
  local function reads(clause, replaced)
    if not replaced.lost_names then
      replaced.lost_names, played = {}, played or find_played()
      for name in next, next(replaced.names) and replaced.names or attempt.summary.targets do
        replaced.lost_names[name] = not (played[name] or is_still_given(versions, name, replaced.value)) or nil
      end
    end
    return reaches.names_any(clause.reach, replaced.lost_names)
  end

  ---Whether the key has a text that the game has nowhere now. An id beside an edited label is not one.
  local function is_gone(key, replaced)
    if not replaced.words then return false end
    replaced.survivors = replaced.survivors or find_survivors(versions, replaced.words)
    for _, text in ipairs(replaced.survivors) do
      if key:find(text, 1, true) then return false end
    end
    return true
  end

  local function is_stranded(write, key, replaced)
    if access.read(write.target, key) == nil then return false end
    local clause = write.key ~= nil and key_at(attempt.save.formulas, write.origin)
    local is_lost = clause and reads(clause, replaced) or (clause or write.key == nil) and is_gone(key, replaced)
    return is_lost and attempt:is_live(write.target)
  end

  local function strands(write, key)
    if all[key] and is_stranded(write, key, all[key]) then return true end
    local words = texts[1] and type(key) == "string" and words_of(key)
    for _, text in ipairs(words and texts or {}) do
      if words and words:find(text.words, 1, true) and is_stranded(write, key, text) then return true end
    end
  end

  for _, origin in ipairs(next(all) and writes.origins or {}) do
    local is_keyed = texts[1] and constructs_keys(origin)
    for _, write in ipairs(origin.writes) do
      if write.target and write.key and strands(write, write.key) then return origin.calls[1] end
      for key in next, is_keyed and type(write.target) == "table" and write.target or NONE do
        if write.key == nil and strands(write, key) then return origin.calls[1] end
      end
    end
  end
end
