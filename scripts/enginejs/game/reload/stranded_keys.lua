-- Whether an edit would strand what play has put in a table under a text that the edit replaces, as a stock that is
-- counted under a crop's name. A key that can be worked out again is enginejs.game.reload.doubts's. This is for those
-- that cannot, since play has cleared what they were read from.
local access = require "enginejs.game.reload.access"
local writes = require "enginejs.game.reload.writes"

---@param text string
---@return string words So that "seed_wheat" has "Wheat" in it, and "buckwheat" has not.
local function words_of(text)
  return (" %s "):format(text:lower():gsub("%p", " "))
end

---@param attempt Attempt
---@return table<string, boolean> texts The words of each that the edit replaces in a table or a variable.
local function replaced_texts(attempt)
  local texts = {}
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.differ.edits) do
      local is_text = type(edit.old) == "string" and type(edit.new) == "string" and edit.old:find("[^%s%p]")
      if is_text and not access.is_property(edit.thing, edit.key) then texts[words_of(edit.old)] = true end
    end
  end
  return texts
end

---@param write Write
---@param texts table<string, boolean>
---@return boolean # Whether its key has one of them, and its table still has that key.
local function is_under(write, texts)
  local key = type(write.key) == "string" and write.target and words_of(write.key)
  for text in next, key and texts or {} do
    if key and key:find(text, 1, true) then return access.read(write.target, write.key) ~= nil end
  end
  return false
end

---@param formulas Formulas
---@param write Write
---@return boolean # Whether its key was worked out, and cannot be again.
local function has_lost_key(formulas, write)
  local is_worked_out = false
  for name, clause in next, formulas:clauses_at(write.origin) do
    is_worked_out = is_worked_out or clause.kind == "key" and not clause.term.constant
    for _, formula in ipairs(clause.kind == "key" and formulas:of(write.origin, name) or {}) do
      if formula.write == write then return false end
    end
  end
  return is_worked_out
end

---@param attempt Attempt
---@return Call? call That has written under such a key.
return function(attempt)
  local texts = replaced_texts(attempt)
  for _, origin in ipairs(next(texts) and writes.origins or {}) do
    for _, write in ipairs(origin.writes) do
      local is_stranded = is_under(write, texts) and has_lost_key(attempt.save.formulas, write)
      if is_stranded and attempt:is_live(write.target) then return origin.calls[1] end
    end
  end
end
