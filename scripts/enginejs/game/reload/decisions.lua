-- Finds where an expression makes a decision out of input, the time or a random number: by rounding or comparing it, as
-- `px // CELL` picks a cell. The rest of the game has gone by that, so it is history. Only what follows from it, such
-- as `column * CELL`, is worked out again.
local declarations = require "enginejs.game.reload.declarations"
local syntax = require "enginejs.game.reload.syntax"
local usage = require "enginejs.game.reload.usage"

---What a value that is not yet decided comes from. The time counts as input.
---@alias Chance "input"|"random"

---Part of an expression.
---@class Decision
---@field [1] integer Its first token.
---@field [2] integer Its last.
---@field kind "comparison"|"rounding"|"call" The last is also a remainder: either may be a decision, or may not.
---@field is_certain? boolean It keeps its outcome. One that is not certain only stops the formula if it changes.
---@field run? function Takes the term's inputs, and gives a list of its values.

local decisions = {}

local NESTING = { ["("] = 1, ["["] = 1, ["{"] = 1, [")"] = -1, ["]"] = -1, ["}"] = -1 }
local COMPARISONS = syntax.set_of "< > <= >= == ~="
local ROUNDERS = syntax.set_of "floor ceil modf tointeger"
local LIBRARIES = syntax.set_of "g math string table utf8"
local INPUTS = syntax.set_of "puntero mandos toques tiempo contador"
local WIDGETS = syntax.set_of "Boton Interruptor Deslizador Tecla Campo" -- Their second argument is a listener.
local ACCESSES = syntax.set_of ". : ["

---How tightly each operator binds.
local RANKS = {}
for rank, operators in ipairs { ", ; = and or", "< > <= >= == ~=", "| ~ & << >> .. + -", "* / // %" } do
  for operator in next, syntax.set_of(operators) do RANKS[operator] = rank end
end

---@param tokens string[]
---@param range Range
---@param at integer An operator or an opening bracket.
---@param step integer 1 or -1.
---@param rank integer Operators up to this one end the operand.
---@return integer edge The farthest token of the operand on that side.
local function edge_of(tokens, range, at, step, rank)
  local depth = 0
  for next_at = at + step, step > 0 and range[2] or range[1], step do
    local token, before = tokens[next_at], tokens[next_at - 1]
    local is_unary = (token == "-" or token == "~") and (next_at == range[1] or RANKS[before] or NESTING[before] == 1)
    depth = depth + (NESTING[token] or 0) * step
    if depth < 0 or depth == 0 and not is_unary and (RANKS[token] or math.huge) <= rank then break end
    at = next_at
  end
  return at
end

---@param outline Outline
---@param range Range
---@return Decision[] candidates
local function candidates_in(outline, range)
  local tokens, found = outline.tokens, {}
  for at = range[1], range[2] do
    local token = tokens[at]
    if token == "function" then return {} end
    if COMPARISONS[token] or token == "//" or token == "%" then
      local rank, kind = RANKS[token], COMPARISONS[token] and "comparison" or token == "//" and "rounding" or "call"
      local first, last = edge_of(tokens, range, at, -1, rank - 1), edge_of(tokens, range, at, 1, rank)
      found[#found + 1] = { first, last, kind = kind }
    elseif token == "(" and at > range[1] and syntax.is_name(tokens[at - 1]) then
      local first, name = at - 1, tokens[at - 1]
      while first > range[1] and (tokens[first - 1] == "." or tokens[first - 1] == ":") do first = first - 2 end
      local is_own = usage.functions_called(outline, name)[1] or not (LIBRARIES[tokens[first]] or rawget(_G, name))
      if syntax.is_name(tokens[first]) and (ROUNDERS[name] or is_own) then
        local last = edge_of(tokens, range, at, 1, 0) + 1
        found[#found + 1] = { first, last, kind = ROUNDERS[name] and "rounding" or "call", callee = name }
      end
    end
  end
  return found
end

---Whether a function is one statement, which returns roundings, give or take a literal.
---@param outline Outline
---@param name? string
---@return boolean
local function only_rounds(outline, name)
  local callees = usage.functions_called(outline, name or "")
  local item = name and #callees == 1 and #callees[1].body == 1 and callees[1].body[1]
  if not (item and outline.tokens[item.first] == "return") then return false end
  local is_rounded = {}
  for _, inner in ipairs(candidates_in(outline, { item.first + 1, item.last })) do
    for at = inner[1], inner.kind == "rounding" and inner[2] or 0 do is_rounded[at] = true end
  end
  for at = item.first + 1, item.last do
    if syntax.is_name(outline.tokens[at]) and not is_rounded[at] then return false end
  end
  return true
end

---@param outline Outline
---@param definition Definition
---@return boolean # Whether the engine calls it with input.
function decisions.is_listener(outline, definition)
  local tokens, word = outline.tokens, definition.owner and usage.word_for(outline, definition) or ""
  if not outline.listeners then
    outline.listeners = {}
    for at, token in ipairs(tokens) do
      if token:find("Listener$") and token ~= "resizeListener" then
        outline.listeners[token] = true
        if tokens[at + 1] == "=" and tokens[at + 2] ~= "function" then outline.listeners[tokens[at + 2]] = true end
      end
    end
  end
  if word ~= "function" or tokens[definition.first - 2] ~= "," then return outline.listeners[word] == true end
  local at, depth = definition.first - 1, 0
  repeat at, depth = at - 1, depth + (NESTING[tokens[at - 1]] or 0) until depth > 0 or at <= 1
  return WIDGETS[tokens[at - 1]] == true
end

---@param outline Outline
---@return table<string, boolean> texts The variables and fields in which listeners keep their arguments.
local function stored_inputs(outline)
  if outline.stored_inputs then return outline.stored_inputs end
  outline.stored_inputs = {}
  for _, item in ipairs(usage.items_of(outline)) do
    if item.kind == "simple" and decisions.is_listener(outline, item.sequence.owner) then
      local targets, values = declarations.sides_of(outline, item)
      for place, value in ipairs(values) do
        local target = value[1] == value[2] and targets[place]
        local declaration = target and declarations.find(outline, item, outline.tokens[value[1]])
        if target and declaration and not declaration.item then
          outline.stored_inputs[syntax.text(outline, target[1], target[2])] = true
        end
      end
    end
  end
  return outline.stored_inputs
end

---@param outline Outline
---@param at integer
---@param variables table<string, Variable>
---@return Chance?
local function chance_at(outline, at, variables)
  local tokens, last = outline.tokens, at
  if tokens[at] == "random" then return "random" end
  if tokens[at] == "g" and INPUTS[tokens[at + 2] or ""] then return "input" end
  if not syntax.is_name(tokens[at]) or tokens[at - 1] == "." then return nil end
  while tokens[last + 1] == "." do last = last + 2 end
  local variable = not ACCESSES[tokens[at + 1] or ""] and variables[tokens[at]]
  return variable and variable.chance or stored_inputs(outline)[syntax.text(outline, at, last)] and "input" or nil
end

---@param a Chance?
---@param b Chance?
---@return Chance?
function decisions.either(a, b)
  return (a == "input" or b == "input") and "input" or a or b
end

---@param a Decision
---@param b Decision
---@return boolean # Whether `a` is the more certain, or else the shorter.
local function is_better(a, b)
  if a.is_certain ~= b.is_certain then return a.is_certain == true end
  return a[2] - a[1] < b[2] - b[1]
end

---@param outline Outline
---@param range Range
---@param variables table<string, Variable> By name.
---@param is_expression boolean
---@return Decision[] found In order, and none within another.
---@return Chance? chance What the whole still has of it.
function decisions.find(outline, range, variables, is_expression)
  local candidates, chosen, left = nil, {}, nil
  for at = range[1], range[2] do
    local chance, best = chance_at(outline, at, variables), nil
    candidates = candidates or chance and is_expression and candidates_in(outline, range) or nil
    for _, other in ipairs(chance and candidates or {}) do
      if other[1] <= at and at <= other[2] and (chance == "input" or other.kind ~= "call") then
        other.is_certain = other.is_certain or other.kind == "comparison"
          or chance == "input" and (other.kind == "rounding" or only_rounds(outline, other.callee))
        best = best and is_better(best, other) and best or other
      end
    end
    if best then chosen[best[1]] = chosen[best[1]] and chosen[best[1]][2] > best[2] and chosen[best[1]] or best end
    if not (best and best.is_certain) then left = decisions.either(left, chance) end
  end
  local found = {}
  for at = range[1], next(chosen) and range[2] or 0 do
    if chosen[at] and not (found[1] and found[#found][2] >= at) then found[#found + 1] = chosen[at] end
  end
  return found, left
end

---@param outline Outline
---@param item Item
---@param at integer
---@return boolean # Whether that token is in a rounding or a comparison of a listener's argument.
function decisions.is_of_input(outline, item, at)
  local owner, variables = item.sequence.owner, {}
  if item.kind == "field" or not decisions.is_listener(outline, owner) then return false end
  for _, name in ipairs(owner.parameters) do
    local found = declarations.find(outline, item, name)
    variables[name] = found and not found.item and { chance = "input" } or nil
  end
  local ranges = { table.unpack((select(2, declarations.sides_of(outline, item)))) }
  for _, branch in ipairs(item.kind == "if" and declarations.branches_of(outline, item) or {}) do
    ranges[#ranges + 1] = branch.range
  end
  if item.kind == "return" or item.kind == "simple" and not ranges[1] then ranges[1] = { item.first + 1, item.last } end
  for _, range in ipairs(ranges) do
    local is_fixed = not syntax.text(outline, range[1], range[2]):find("random")
    for _, decision in ipairs(is_fixed and decisions.find(outline, range, variables, true) or {}) do
      if decision.is_certain and decision[1] <= at and at <= decision[2] then return true end
    end
  end
  return false
end

---@param outline Outline
---@param callee Definition
---@param parameter string
---@param depth integer
---@return boolean
local function is_key_of(outline, callee, parameter, depth)
  local id = depth .. parameter
  callee.keys = callee.keys or {}
  if callee.keys[id] == nil then
    callee.keys[id] = decisions.is_key(outline, { callee.first, callee.last }, parameter, nil, depth)
  end
  return callee.keys[id]
end

---Whether some tokens index a table by a variable, or pass it to a function that does.
---@param outline Outline
---@param range Range
---@param name string
---@param except? Range
---@param depth? integer How many calls to follow.
---@return boolean
function decisions.is_key(outline, range, name, except, depth)
  local tokens, brackets = outline.tokens, 0
  depth = depth or 2
  for at = range[1], range[2] do
    local token, is_excepted = tokens[at], except and at >= except[1] and at <= except[2]
    brackets = brackets + (token == "[" and 1 or token == "]" and -1 or 0)
    if brackets > 0 and token == name and tokens[at - 1] ~= "." and not is_excepted then return true end
    local callee = token == "(" and depth > 0 and not is_excepted and syntax.is_name(tokens[at - 1])
      and usage.functions_called(outline, tokens[at - 1])[1]
    if callee then
      for place, argument in ipairs(declarations.split(outline, at + 1, range[2])) do
        local parameter = argument[1] == argument[2] and tokens[argument[1]] == name and callee.parameters[place]
        if parameter and is_key_of(outline, callee, parameter, depth - 1) then return true end
      end
    end
  end
  return false
end

---@param outline Outline
---@return table<string, boolean> names What stands alone in brackets: "current" for a variable, ".row" for a field.
function decisions.keys_of(outline)
  if outline.keys then return outline.keys end
  local tokens = outline.tokens
  outline.keys = {}
  for at, token in ipairs(tokens) do
    local last = token == "[" and at + 1
    while last and tokens[last + 1] == "." do last = last + 2 end
    if last and tokens[last + 1] == "]" then outline.keys[(last > at + 1 and "." or "") .. tokens[last]] = true end
  end
  return outline.keys
end

return decisions
