-- The values that play has worked out, as the game is before a save: for each write that is still there, the expression
-- that it came from, and whether that still gives it. One that does is a formula that holds.
local Derivation = require "enginejs.game.reload.derivation"
local Terms = require "enginejs.game.reload.terms"
local access = require "enginejs.game.reload.access"
local declarations = require "enginejs.game.reload.declarations"
local expressions = require "enginejs.game.reload.expressions"
local functions = require "enginejs.game.native.functions"
local reaches = require "enginejs.game.reload.reaches"
local scalar = require("enginejs.game.reload.snapshot").scalar
local state = require "enginejs.game.state"
local tween_fields = require "enginejs.game.reload.tween_fields"
local tweening = require "enginejs.game.native.tweening"
local syntax = require "enginejs.game.reload.syntax"
local units = require "enginejs.game.reload.units"
local writes = require "enginejs.game.reload.writes"

---An expression of a statement: a value that it sets, the key that it sets one under, or a condition for its running.
---@class Clause
---@field kind "value"|"key"|"if"|"count"|"iterator"
---@field term Term
---@field reach Reach
---@field key? any The field or variable, if the statement names it.
---@field chooses? boolean It is a condition that picks what a field is set to, as against when something happens.
---@field choice? Clause For the whole of an `if` whose other branches set the same. Where that holds, it alone counts.
---@field plain? string Of such a choice: the name of the statement's own clause.
---@field is_step? boolean The value moves on from what it was, as in `x = x + SPEED`.
---@field is_total? boolean It does so from a start that its function has just given it, and so is no history.

---A clause, for one write.
---@class Formula
---@field write Write
---@field derivation Derivation
---@field thing any
---@field target any As `access` takes it, with the next.
---@field key any
---@field value any What is there.
---@field is_property boolean
---@field is_replaced boolean A later write is on record.
---@field holds boolean
---@field was_given boolean The write is known to have set it.
---@field outcome any What the clause gives.
---@field is_as_written boolean Nothing has changed the value since.

---An origin's clauses. They last from save to save, until one of its files is edited or the scene is over.
---@class Analysis
---@field calls Call[]
---@field clauses table<any, Clause>
---@field reach Reach

---@class Formulas
---@field compiled table For `Terms`.
---@field private scopes table<integer, function>
---@field private analyses table<WriteOrigin, Analysis>
---@field private lists table<Clause, Formula[]>
---@field private derivations table<Write, Derivation>
---@field private is_chosen table<Write, boolean> Those for which a choice holds.
---@field private additions table<Item, table<WriteOrigin, Term|false>>
---@field private goals table<any, table<any, table>> By target and key: the tween that is moving it.
local Formulas = {}
Formulas.__index = Formulas

---@param terms Terms
---@param add fun(name: any, kind: string, term: Term): Clause
local function add_fields(terms, add)
  local call, count, whole = terms.calls[1], 0, nil
  local outline = call.version:outline()
  for _, field in ipairs(call.constructor.body) do
    count = count + (field.value == field.first and 1 or 0)
    local key, inner = field.key or field.value == field.first and count, outline.definition_at[field.last]
    if key and not (inner and inner.last == field.last) then
      -- An item is not the one that had its place if the list has been edited.
      whole = whole or not field.key and syntax.text(outline, call.constructor.first, call.constructor.last)
      local name = field.key and "." .. key or key .. whole
      add(name, "value", terms:term(1, field, { field.value, field.last })).key = key
    end
  end
end

---@param terms Terms
---@param add fun(name: any, kind: string, term: Term): Clause
local function add_targets(terms, add)
  local item, outline = terms.calls[1].item, terms.calls[1].version:outline()
  local targets, values = declarations.sides_of(outline, item)
  for place, target in ipairs(targets) do
    local name, key = place .. " of " .. #targets, declarations.key_of(outline, target)
    local clause = add(name, "value", terms:value(1, item, values, place))
    clause.key = not key and outline.tokens[target[2]] or nil
    local own = (" %s "):format(syntax.text(outline, target[1], target[2]))
    for _, term in ipairs(clause.reach.terms) do
      clause.is_step = clause.is_step or (" %s "):format(term.text):find(own, 1, true) ~= nil
    end
    clause.is_total = clause.is_step and declarations.is_reset_before(outline, item, own:sub(2, -2))
    local outer, choice = item.sequence.item, nil
    while outer and outer.kind == "if" and outer.sequence.owner == item.sequence.owner and not clause.is_step do
      local term, count = terms:choice(outer, own:sub(2, -2))
      choice, outer = count > 1 and term or choice, outer.sequence.item
    end
    if choice then
      clause.choice = add("?" .. name, "value", choice)
      clause.choice.key, clause.choice.plain = clause.key, name
    end
    if key then add("[" .. name, "key", terms:term(1, item, key)) end
  end
end

---@param calls Call[]
---@param scopes table<integer, function>
---@param compiled table
---@return table<any, Clause> clauses By names that are the same in every version.
local function clauses_of(calls, scopes, compiled)
  local terms, clauses = Terms.of(calls, scopes, compiled), {}
  local function add(name, kind, term)
    clauses[name] = { kind = kind, term = term, reach = reaches.of(term) }
    return clauses[name]
  end
  if calls[1] then (calls[1].constructor and add_fields or add_targets)(terms, add) end
  for depth, call in ipairs(calls) do
    local guards = declarations.guards_of(call.version:outline(), call.item)
    for index, guard in ipairs(guards) do
      local before = guard.kind ~= "if" and "{" or guard.is_met and "not not (" or "not ("
      local term = terms:term(depth, guard.item, guard.range, before, before == "{" and "}" or ")")
      add(("%d %d of %d"):format(depth, index, #guards), guard.kind, term).chooses = guard.kind == "if"
        and not calls[1].constructor and (depth == 1 or guard.item.parts[2] ~= nil)
    end
  end
  return clauses
end

---@private
---@param origin WriteOrigin
---@return Analysis
function Formulas:analysis_of(origin)
  local analysis = self.analyses[origin]
  if analysis then return analysis end
  local clauses = clauses_of(origin.calls, self.scopes, self.compiled)
  analysis = { calls = origin.calls, clauses = clauses, reach = reaches.new() }
  for _, clause in next, clauses do reaches.include(analysis.reach, clause.reach) end
  self.analyses[origin] = analysis
  return analysis
end

---@param origin WriteOrigin
---@return table<any, Clause>
function Formulas:clauses_at(origin)
  return self:analysis_of(origin).clauses
end

---@param origin WriteOrigin
---@return Reach reach All that its clauses lead back to.
function Formulas:reach_at(origin)
  return self:analysis_of(origin).reach
end

---@param old Call[]
---@param new Call[]
---@return boolean # Whether the same clauses serve both.
local function are_same(old, new)
  for depth, call in ipairs(old) do
    if new[depth] ~= call or call.version.has_many_environments then return false end
  end
  return true
end

---@param origin WriteOrigin
---@param calls Call[] Its calls in the edited source.
---@param scopes table<integer, function>
---@return table<any, Clause>
function Formulas:clauses_after(origin, calls, scopes)
  return are_same(origin.calls, calls) and self:clauses_at(origin) or clauses_of(calls, scopes, self.compiled)
end

---@param write Write
---@param key any
---@return any value What an engine object's constructor was given.
local function given_to(write, key)
  for index = write.origin.size + 1, write.count, 2 do
    if write[index] == key then return write[index + 1] end
  end
end

---Has a write be as if it had given this value, so that the next edit does not take that for a change of play's.
---@param formula Formula
---@param value any
function Formulas.rewrite(formula, value)
  local write = formula.write
  if write.key ~= nil or not write.origin.calls[1].constructor then write.value = value end
  for index = write.origin.size + 1, write.key == nil and write.count or 0, 2 do
    if write[index] == formula.key then write[index + 1] = value end
  end
end

---Whether a field that has `live` would have it after being given `value`.
---@param live any
---@param value any
---@param is_property boolean
---@return boolean
function Formulas.agree(live, value, is_property)
  if not is_property then return access.identical(live, value) end
  return live == value or type(live) == "string" and type(value) == "number" and live == tostring(value)
end

---@param write Write
---@param clause { key: any }
---@return Formula? formula Without its verdict. Nil if the clause has not set a plain value there.
function Formulas:locate(write, clause)
  local thing, key, variable = write.target, write.key, writes.variables[write.target or false]
  if variable then key = variable.name end
  if thing == nil or key ~= nil and clause.key ~= nil and key ~= clause.key then return nil end
  if not scalar[type(write.value)] then return nil end
  local is_whole = key == nil
  if is_whole then key = clause.key end
  local goal = self.goals[thing] and self.goals[thing][key]
  ---@type any, any
  local target, field = variable and variable.cell or thing, key
  if goal and not is_whole and write.origin.calls[1].constructor then
    target, field = goal, tween_fields.goal_name(key)
  end
  local value = access.read(target, field)
  local is_property = scalar[type(value)] and access.is_property(target, field)
  if is_property and value == nil then value = thing[key] end -- It is at its default.
  if not scalar[type(value)] then return nil end
  local given, is_replaced = write.value, is_whole and writes.has(thing, key)
  if is_whole then given = given_to(write, key) end
  if access.is_placement(thing, key) then value, is_property = given, true end
  return {
    write = write, thing = thing, target = target, key = field, value = value, is_property = is_property,
    is_replaced = is_replaced, holds = false, was_given = given ~= nil,
    is_as_written = not is_replaced and given ~= nil and Formulas.agree(value, given, is_property),
  }
end

---A loop's header is looked at for a few writes only, since it is the same for most.
local GUARD_SAMPLES = 16

---@param origin WriteOrigin
---@param name any
---@return boolean? # Whether `of` may call the game's functions, which must then be those that play has run.
function Formulas:needs_old_code(origin, name)
  return self:reach_at(origin).calls and not self.lists[self:clauses_at(origin)[name]]
end

---@param origin WriteOrigin
---@param name any
---@return Formula[]
function Formulas:of(origin, name)
  local clause = self:clauses_at(origin)[name]
  if clause.kind == "if" and not clause.chooses then return {} end
  if self.lists[clause] then return self.lists[clause] end
  local list, count = {}, #origin.writes
  ---@type any
  local formula
  local function fits(value)
    if clause.kind ~= "value" then return clause.kind ~= "key" or value == formula.key end
    return formula.is_replaced or Formulas.agree(formula.value, value, formula.is_property)
  end
  for other, choice in next, clause.kind ~= "key" and not clause.plain and self:clauses_at(origin) or {} do
    if choice.plain then self:of(origin, other) end
  end
  local has_piled_up = clause.is_step and origin.last ~= origin.writes[1] and not origin.is_busy
  local is_loop = clause.kind == "count" or clause.kind == "iterator"
  for index = has_piled_up and 0 or 1, count, is_loop and count // GUARD_SAMPLES + 1 or 1 do
    local write = origin.writes[index] or origin.last
    formula = clause.kind == "value" and self:locate(write, clause)
      or clause.kind ~= "value" and write.target and { write = write, thing = write.target, key = write.key }
    -- A branch or a loop counts for the things that it has made and the properties that it has set.
    local is_moot = (clause.kind == "if" or is_loop and not origin.calls[1].constructor)
      and not access.is_property(write.target, write.key)
    if formula and not (is_moot or self.is_chosen[write] and (clause.choice or clause.kind == "if")) then
      if index == 0 then formula.is_replaced, formula.is_as_written = true, false end
      formula.derivation = self.derivations[write] or Derivation.of(write)
      self.derivations[write], formula.outcome = formula.derivation, clause.term.constant
      formula.holds = formula.outcome and fits(formula.outcome)
      if not formula.outcome then
        formula.holds, formula.outcome =
          formula.derivation:explain(clause.term, name, fits, not clause.is_step, clause.kind == "key")
      end
      formula.holds = formula.holds and not formula.is_replaced
      self.is_chosen[write] = self.is_chosen[write] or clause.plain and formula.holds
      list[#list + 1] = (formula.holds or not (clause.plain or clause.kind == "key")) and formula or nil
    end
  end
  self.lists[clause] = list
  return list
end

---What a field that an edit adds to a constructor would have been given, in a thing that play has made.
---@param thing any
---@param field Item
---@param versions table<string, Version>
---@param scopes table<integer, function>
---@return boolean is_known
---@return any value
function Formulas:retrace(thing, field, versions, scopes)
  local write = writes.constructor_of(thing)
  local origin = write and write.origin
  if not (write and origin) then return false end
  self.additions[field] = self.additions[field] or {}
  if self.additions[field][origin] == nil then
    local calls = writes.calls_in(origin, versions)
    local is_there = calls[1] and calls[1].item.sequence.owner == field.sequence.owner
    local term = is_there and Terms.of(calls, scopes, self.compiled):term(1, field, { field.value, field.last })
    local reads_state = not term or term.text:find("#") or expressions.reads_state(calls[1].version:outline(), field)
    self.additions[field][origin] = not reads_state and term
  end
  local value = self.additions[field][origin] and Derivation.of(write):retrace(self.additions[field][origin])
  return self.additions[field][origin] and value ~= Derivation.FAILED, value
end

---Each formula is worked out when it is first asked for, which must be while the game is as play left it.
---@return Formulas
function Formulas.survey()
  writes.update()
  local self = setmetatable({ compiled = {}, scopes = {}, analyses = {}, lists = {}, derivations = {}, goals = {},
    is_chosen = {}, additions = {} }, Formulas)
  local unit, seen = units.named("scene") or units.named("main") or {}, {}
  local earlier = reaches.follow_code() and unit.analyses or {}
  for _, origin in ipairs(writes.origins) do
    self.analyses[origin] = earlier[origin] and are_same(earlier[origin].calls, origin.calls) and earlier[origin] or nil
  end
  for _, other in ipairs(units.list) do other.analyses = nil end
  unit.analyses = self.analyses
  for _, scope in ipairs(writes.origins[1] and units.scopes() or {}) do
    local site = functions.site(scope) --[[@as integer]]
    self.scopes[site], seen[site] = not seen[site] and scope or nil, true
  end
  for _, tween in ipairs(state.tweens or {}) do
    local record = tweening.unpack(tween)
    for key in next, not record.done and record.valores or {} do
      self.goals[record.objetivo] = self.goals[record.objetivo] or {}
      self.goals[record.objetivo][key] = tween
    end
  end
  return self
end

return Formulas
