-- Finds the statements that keep a list in order or to a length, or a number within a bound. What play has put there is
-- history; but such a statement is a rule of the code, and an edit of the rule may leave the game at odds with it.
local declarations = require "enginejs.game.reload.declarations"
local syntax = require "enginejs.game.reload.syntax"
local usage = require "enginejs.game.reload.usage"

---@class Invariant
---With `items`, a list admits an item by those that it has. The last three say where the measure is, against the bound.
---@field kind "order"|"items"|"most"|"least"|"below"
---@field subject Range The list or the number.
---@field is_number? boolean
---@field measure? Range Nil for the list's length.
---@field bound? Range
---@field is_doubtful? boolean It may be no such rule, and counts only if it can be worked out.

---@alias AddInvariant fun(rule: Invariant?, first: integer, last: integer) With the tokens that have a part in it.

local invariants = {}

local NESTING = { ["("] = 1, ["["] = 1, ["{"] = 1, [")"] = -1, ["]"] = -1, ["}"] = -1 }
local COMPARISONS = syntax.set_of "< > <= >= == ~="
local BREAKS = syntax.set_of "and or not , = if elseif then while do until"
local GUARDS = syntax.set_of "if while for"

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

---@param tokens string[]
---@param item Item
---@param first integer
---@return Range path The name there, with its fields and indices.
local function path_at(tokens, item, first)
  local last = first
  while tokens[last + 1] == "." or tokens[last + 1] == "[" do
    last = tokens[last + 1] == "." and last + 2 or operand_beside(tokens, item, last + 1, 1)[2] + 1
  end
  return { first, last }
end

---Looks also in the functions that it calls.
---@param outline Outline
---@param span { first: integer, last: integer }
---@param list Range
---@return boolean adds
---@return boolean removes
local function changes_in(outline, span, list)
  local texts = { "", syntax.text(outline, span.first, span.last) }
  for at = span.first + 1, span.last do
    local is_call = outline.tokens[at + 1] == "(" and syntax.is_name(outline.tokens[at])
    for _, callee in ipairs(is_call and usage.functions_called(outline, outline.tokens[at]) or {}) do
      texts[#texts + 1] = syntax.text(outline, callee.first, callee.last)
    end
  end
  local text = table.concat(texts, " ") .. " "
  local name = (" %s "):format((syntax.text(outline, list[1], list[2]):gsub("%p", "%%%0")))
  local adds = text:find("insert %(" .. name .. ",") or text:find(name .. "%[ #" .. name .. "%+ 1 %] = ")
  local removes = text:find("remove %(" .. name .. "[,)]") or text:find(name .. "%b[] = nil ")
  return adds ~= nil, removes ~= nil
end

---@param outline Outline
---@param item Item
---@param range Range
---@return Range? list Whose length it goes up with: directly, or by way of a local.
local function list_measured_by(outline, item, range)
  local tokens = outline.tokens
  if tokens[range[1]] == "#" then return path_at(tokens, item, range[1] + 1) end
  local start, holder = declarations.value_of(outline, item, tokens[range[1]])
  return start and holder and list_measured_by(outline, holder, start)
end

---@param outline Outline
---@param item Item A branch or a loop.
---@param sign integer A comparison, or the comma of a count.
---@param side integer On which the length may be: -1 or 1.
---@return Invariant?
local function length_at(outline, item, sign, side)
  local tokens, owner = outline.tokens, item.sequence.owner
  local measure, bound = operand_beside(tokens, item, sign, side), operand_beside(tokens, item, sign, -side)
  local list = list_measured_by(outline, item, measure)
  if not list then return nil end
  local is_inclusive, literal = tokens[sign]:find("=") ~= nil, bound[1] == bound[2] and tokens[bound[1]]
  local is_short = tokens[sign]:find(side < 0 and "<" or ">") ~= nil
  local asks_for_any = literal == "0" or literal == "1" and (item.kind == "for" or is_inclusive ~= is_short)
  if asks_for_any and (tokens[list[2] + 1] ~= "-" or tokens[list[2] + 2] == "1") then return nil end
  local adds, removes = changes_in(outline, item, list)
  local may_add, may_remove = changes_in(outline, item.kind == "for" and item or owner, list)
  local trims = removes and (item.kind == "for"
    or is_inclusive and not is_short and changes_in(outline, { first = owner.first, last = item.first }, list))
  local fills = item.kind == "while" and is_short or item.kind == "for" and adds and literal ~= "1"
  return (may_remove or may_add and item.kind ~= "for" or fills) and {
    kind = fills and "least" or trims and "below" or "most", subject = list, measure = measure, bound = bound,
    is_doubtful = not (may_add or may_remove),
  } or nil
end

---As in `if hp > MAX then hp = MAX end`.
---@param outline Outline
---@param item Item
---@param sign integer A comparison.
---@return Invariant?
local function clamp_at(outline, item, sign)
  local tokens = outline.tokens
  local left, right = operand_beside(tokens, item, sign, -1), operand_beside(tokens, item, sign, 1)
  local number = syntax.text(outline, left[1], left[2])
  local sets = ("then %s = %s "):format(number, syntax.text(outline, right[1], right[2]))
  local kind = tokens[sign]:find(">") and "most" or tokens[sign]:find("<") and "least"
  return kind and syntax.text(outline, right[2] + 1, item.last):sub(1, #sets) == sets
    and { kind = kind, subject = left, measure = left, bound = right, is_number = true, is_doubtful = true } or nil
end

---As in `hp = math.min(hp + 1, MAX)`.
---@param outline Outline
---@param item Item
---@param open integer Of a call of `math.min` or `math.max`.
---@param add AddInvariant
local function add_clamps(outline, item, open, add)
  local tokens, arguments = outline.tokens, declarations.arguments_at(outline, open)
  local targets = declarations.sides_of(outline, item)
  if not arguments[1] then return end
  local target, after = targets[1], tokens[arguments[#arguments][2] + 2]
  local is_outermost = #targets == 1 and (open == target[2] + 5 or after == ")" or after == ",")
  local own = is_outermost and (" %s "):format(syntax.text(outline, target[1], target[2]))
  if not (own and syntax.text(outline, open, item.last):find(own, 1, true)) then return end
  for _, bound in ipairs(arguments) do
    local is_bound = not (" %s "):format(syntax.text(outline, bound[1], bound[2])):find(own, 1, true)
    add(is_bound and {
      kind = tokens[open - 1] == "min" and "most" or "least", subject = target, measure = target, bound = bound,
      is_number = true, is_doubtful = true,
    } or nil, bound[1], bound[2])
  end
end

---@param outline Outline
---@param item Item
---@param open integer Of a call.
---@param add AddInvariant
local function add_call(outline, item, open, add)
  local tokens, word = outline.tokens, outline.tokens[open - 1]
  local library = tokens[open - 2] == "." and tokens[open - 3]
  if library == "math" and (word == "min" or word == "max") then return add_clamps(outline, item, open, add) end
  if tokens[open + 1] == ")" then return end
  local arguments = declarations.arguments_at(outline, open)
  local list, order = arguments[1], arguments[2] or { item.last, item.last }
  if library == "table" and (word == "sort" or word == "insert" and arguments[3]) then
    return add({ kind = "order", subject = list }, order[1] - 1, order[2] + 1)
  end
  local is_asked = not library and GUARDS[item.kind] and declarations.item_at(outline, open) == item
  local rest = { first = item.first, last = item.sequence.owner.last }
  local chooses = is_asked and (item.kind == "if" or syntax.text(outline, item.first, item.last):find(" return "))
  local admits = chooses and changes_in(outline, rest, list)
  add(admits and { kind = "items", subject = list } or nil, item.first, item.first)
end

---@param outline Outline
---@param item Item
---@param at? integer An edited token. Nil if all of the statement is new.
---@return Invariant[] found Those that it has a part in.
function invariants.of(outline, item, at)
  local tokens, found, is_guard = outline.tokens, {}, GUARDS[item.kind]
  local function add(rule, first, last)
    found[#found + 1] = rule and (not at or first <= at and at <= last) and rule or nil
  end
  for place = item.first + 1, (is_guard or item.kind == "simple") and item.last or 0 do
    local token = tokens[place]
    local is_sign = is_guard and (COMPARISONS[token] or token == "," and item.kind == "for" and not item.names[2])
    local is_call = token == "(" and syntax.is_name(tokens[place - 1])
    if (is_sign or is_call or token == "[") and (not at or declarations.item_at(outline, place) == item) then
      local left, right = operand_beside(tokens, item, place, -1), operand_beside(tokens, item, place, 1)
      if is_sign then
        local rule = length_at(outline, item, place, -1) or length_at(outline, item, place, 1)
        add(rule or clamp_at(outline, item, place), left[1], right[2])
      elseif is_call then
        add_call(outline, item, place, add)
      elseif left[1] == item.first + (is_guard and 1 or 0) and select(2, changes_in(outline, item, left)) then
        add({ kind = "below", subject = left, bound = right, is_doubtful = true }, right[1], right[2])
      end
    end
  end
  return found
end

return invariants
