-- Finds the statements that keep a list in order or to a length. What play has put in the list is history; but that it
-- is sorted, or no longer than a bound, is a rule of the code, and an edit of the rule leaves the list at odds with it.
local declarations = require "enginejs.game.reload.declarations"
local syntax = require "enginejs.game.reload.syntax"

---@class Invariant
---@field kind "order"|"most"|"least"|"end" With the last, the list has no item at the bound.
---@field list Range
---@field bound? Range
---@field is_doubtful? boolean It may be no list, or no bound: it counts only if both can be read.

local invariants = {}

local NESTING = { ["("] = 1, ["["] = 1, ["{"] = 1, [")"] = -1, ["]"] = -1, ["}"] = -1 }
local COMPARISONS = syntax.set_of "< > <= >= == ~="
local BREAKS = syntax.set_of "and or not , = if elseif then while do until"

---@param tokens string[]
---@param item Item
---@param at integer
---@param step integer 1 or -1.
---@return Range operand That on this side of a comparison, a comma or a bracket.
local function operand_beside(tokens, item, at, step)
  local edge, depth = at, 0
  for next_at = at + step, step > 0 and item.last or item.first, step do
    depth = depth + (NESTING[tokens[next_at]] or 0) * step
    if depth < 0 or depth == 0 and (BREAKS[tokens[next_at]] or COMPARISONS[tokens[next_at]]) then break end
    edge = next_at
  end
  return step > 0 and { at + 1, edge } or { edge, at - 1 }
end

---@param outline Outline
---@param range { first: integer, last: integer }
---@param list Range
---@return boolean adds
---@return boolean removes
local function changes_in(outline, range, list)
  local text, name = syntax.text(outline, range.first, range.last), syntax.text(outline, list[1], list[2])
  text, name = " " .. text .. " ", " " .. name:gsub("%p", "%%%0") .. " "
  local adds = text:find("insert %(" .. name .. ",") or text:find(name .. "%[ #" .. name .. "%+ 1 %] = ")
  local removes = text:find("remove %(" .. name .. "[,)]") or text:find(name .. "%b[] = nil ")
  return adds ~= nil, removes ~= nil
end

---@param outline Outline
---@param item Item A branch or a loop.
---@param sign integer A comparison, or the comma of a count.
---@param side integer On which the length may be: -1 or 1.
---@return Invariant?
local function bound_at(outline, item, sign, side)
  local tokens = outline.tokens
  local length, bound = operand_beside(tokens, item, sign, side), operand_beside(tokens, item, sign, -side)
  if tokens[length[1]] ~= "#" then return nil end
  local list = { length[1] + 1, length[1] + 1 }
  while tokens[list[2] + 1] == "." or tokens[list[2] + 1] == "[" do
    list[2] = tokens[list[2] + 1] == "." and list[2] + 2 or operand_beside(tokens, item, list[2] + 1, 1)[2] + 1
  end
  local adds, removes = changes_in(outline, item.kind == "for" and item or item.sequence.owner, list)
  local literal = bound[1] == bound[2] and tokens[bound[1]]
  if literal == "0" or literal == "1" and (item.kind == "for" or tokens[sign] == ">=" or tokens[sign] == "<") then
    return nil -- It asks for any item, or for each.
  end
  local is_short = item.kind == "while" and tokens[sign]:find(side < 0 and "<" or ">") or item.kind == "for" and adds
  local kind = is_short and "least" or item.kind == "for" and "end" or "most"
  local is_doubtful = not (adds or removes)
  return (is_short or not is_doubtful) and { kind = kind, list = list, bound = bound, is_doubtful = is_doubtful } or nil
end

---@param outline Outline
---@param item Item
---@param at? integer An edited token. Nil if all of the statement is new.
---@return Invariant[] found Those that it has a part in.
function invariants.of(outline, item, at)
  local tokens, found = outline.tokens, {}
  local function add(rule, first, last)
    found[#found + 1] = rule and (not at or first <= at and at <= last) and rule or nil
  end
  local is_guard = item.kind == "if" or item.kind == "while" or item.kind == "for"
  if not (is_guard or item.kind == "simple") then return found end
  for place = item.first + 1, item.last do
    local token, word = tokens[place], tokens[place - 1]
    local is_sign = is_guard and (COMPARISONS[token] or token == "," and item.kind == "for")
    local is_call = token == "(" and (word == "sort" or word == "insert") and tokens[place - 3] == "table"
    if (is_sign or is_call or token == "[") and (not at or declarations.item_at(outline, place) == item) then
      local left, right = operand_beside(tokens, item, place, -1), operand_beside(tokens, item, place, 1)
      if is_sign then
        add(bound_at(outline, item, place, -1) or bound_at(outline, item, place, 1), left[1], right[2])
      elseif is_call then
        local arguments = declarations.arguments_at(outline, place)
        local order = (word == "sort" or arguments[3]) and (arguments[2] or { item.last, item.last })
        add(order and { kind = "order", list = arguments[1] }, order and order[1] - 1, order and order[2] + 1)
      elseif left[1] == item.first + (is_guard and 1 or 0) and select(2, changes_in(outline, item, left)) then
        add({ kind = "end", list = left, bound = right, is_doubtful = true }, right[1], right[2])
      end
    end
  end
  return found
end

return invariants
