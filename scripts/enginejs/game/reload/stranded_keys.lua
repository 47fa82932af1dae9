-- Whether an edit would strand what play has put in a table under a text or a number that the edit replaces, as a stock
-- that is counted under a crop's name. A key that can be worked out again is enginejs.game.reload.doubts's. This is for
-- those that cannot, since play has cleared what they were read from.
local access = require "enginejs.game.reload.access"
local reaches = require "enginejs.game.reload.reaches"
local syntax = require "enginejs.game.reload.syntax"
local writes = require "enginejs.game.reload.writes"

---@param text string
---@return string words So that "seed_wheat" has "Wheat" in it, and "buckwheat" has not.
local function words_of(text)
  return (" %s "):format(text:lower():gsub("%p", " "))
end

---@param versions table<string, Version> The new ones.
---@param key string
---@param old string The words of a replaced text, which the key has.
---@return boolean # Whether the key may as well have come from a text that stays, as an id beside an edited label.
local function has_other_source(versions, key, old)
  local words = words_of(key)
  for _, version in next, versions do
    for token in next, syntax.words(version:outline()) do
      local text = token:byte() == 34 and token:sub(2, -2) or token == key and key
      local is_in_key = text and key:find(text, 1, true) and words:find(words_of(text), 1, true)
      if text and is_in_key and words_of(text):find(old, 1, true) then return true end
    end
  end
  return false
end

---@param formulas Formulas
---@param origin WriteOrigin
---@return Clause? key If the game works it out, and not from input.
local function key_at(formulas, origin)
  for _, clause in next, formulas:clauses_at(origin) do
    if clause.kind == "key" and not clause.term.constant and clause.term.chance ~= "input" then return clause end
  end
end

---@param attempt Attempt
---@param versions table<string, Version> The new ones.
---@return Call? call That has written under such a key.
return function(attempt, versions)
  local summary, texts = attempt.summary, {}
  for old in next, summary.old_literals do
    if type(old) == "string" and old:find("[^%s%p%d]") then texts[words_of(old)] = true end
  end
  local is_orphan = setmetatable({}, { __index = function(known, key)
    local words, found = type(key) == "string" and words_of(key), false
    for old in next, words and texts or {} do
      found = found or words and words:find(old, 1, true) ~= nil and not has_other_source(versions, key, old)
    end
    known[key] = found
    return found
  end })
  for _, origin in ipairs(next(summary.old_literals) and writes.origins or {}) do
    for _, write in ipairs(origin.writes) do
      local key, target = write.key, write.target
      local is_suspect = target and key and (summary.old_literals[key] or type(key) == "string" and is_orphan[key])
      local clause = is_suspect and access.read(target, key) and key_at(attempt.save.formulas, origin)
      local is_stranded = clause and (is_orphan[key] or reaches.names_any(clause.reach, summary.targets))
      if is_stranded and attempt:is_live(target) then return origin.calls[1] end
    end
  end
end
