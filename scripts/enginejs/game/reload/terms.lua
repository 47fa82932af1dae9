-- Compiles the expressions of a statement that has run, so that they can be worked out again for each of its writes. A
-- local leads back to the expressions that it may have had its value from, and a parameter to the caller's argument.
local access = require "enginejs.game.reload.access"
local decisions = require "enginejs.game.reload.decisions"
local declarations = require "enginejs.game.reload.declarations"
local syntax = require "enginejs.game.reload.syntax"

---@class Term
---@field run? function Takes the outcomes of `decisions`, table.unpack and the values of `inputs`. Absent if the
---expression cannot stand alone.
---@field constant? any What it gives, if it is made of literals alone.
---@field decisions Decision[]
---@field chance? Chance
---@field place? integer Among its variable's sources.
---@field inputs Variable[]
---@field text string
---@field branches? { condition: Term?, value: Term? }[] If it stands for an `if`, in place of `run`.
---@field depth integer Of the call that it is in.
---@field item Item
---@field tokens string[] Of its file.
---@field ranges Range[]
---@field is_slice? boolean It runs the statements that build a local up.
---@field own_reach? Reach

---@class Variable
---@field id integer|string The same in every version.
---@field name string
---@field slot? integer Where a write has its value.
---@field closure? integer For an upvalue: where a write has a closure with it.
---@field cell? function For a variable of a unit.
---@field sources Term[]
---@field chance? Chance
---@field is_key? boolean Its function indexes a table by it.

---The terms of one origin, in one version of the game.
---@class Terms
---@field calls Call[]
---@field private scopes table<integer, function> By site.
---@field private variables table<string, Variable>
---@field private compiled table<any, table> Functions by environment and source, and upvalues by scope and name.
local Terms = {}
Terms.__index = Terms

local NO_TOKENS = { 1, 0 }

---@param calls Call[]
---@param scopes table<integer, function>
---@param compiled table Shared by those of one save.
---@return Terms
function Terms.of(calls, scopes, compiled)
  return setmetatable({ calls = calls, scopes = scopes, variables = {}, compiled = compiled }, Terms)
end

---@private
---@param version Version
---@param names string[] Its variables.
---@param text string An expression.
---@return function? run As a term has it.
function Terms:load(version, names, text)
  local source = ("local _made,_unpack,%s = ... return (%s)"):format(names[1] and table.concat(names, ",") or "_", text)
  local compiled = self.compiled[version.environment or self] or {}
  if compiled[source] == nil then
    local stands_alone = not text:gsub('"[^"]*"', ""):find("...", 1, true)
    compiled[source] = stands_alone and load(source, "=formula", "t", version.environment) or false
  end
  self.compiled[version.environment or self] = compiled
  return compiled[source] or nil
end

---@param outline Outline
---@param range Range
---@param found Decision[] Those in it.
---@param all Decision[] Receives them.
---@return string text In which each of them gives way to its outcome, if there is one.
local function text_with_outcomes(outline, range, found, all)
  local pieces, from = {}, range[1]
  for index, decision in ipairs(found) do
    all[#all + 1] = decision
    pieces[index] = ("%s _unpack(_made[%d] or {%s})"):format(syntax.text(outline, from, decision[1] - 1), #all,
      syntax.text(outline, decision[1], decision[2]))
    from = decision[2] + 1
  end
  return table.concat(pieces, " ") .. " " .. syntax.text(outline, from, range[2])
end

---@private
---@param depth integer
---@param item Item Whose variables it sees.
---@param pieces (Range|string)[] Of an expression.
---@param is_slice? boolean
---@return Term
function Terms:compile(depth, item, pieces, is_slice)
  local version = self.calls[depth].version
  local outline, names, seen, texts, sources, by_name = version:outline(), {}, {}, {}, {}, {}
  local term = {
    inputs = {}, ranges = {}, decisions = {}, tokens = outline.tokens, depth = depth, item = item, is_slice = is_slice,
  }
  for index, piece in ipairs(pieces) do
    local range = type(piece) == "table" and piece or NO_TOKENS
    texts[index] = range ~= piece and piece or syntax.text(outline, range[1], range[2])
    term.ranges[#term.ranges + 1] = range == piece and range or nil
    declarations.add_declared(outline, range, seen)
    for at = range[1], range[2] do
      local name = outline.tokens[at]
      local is_new = not seen[name] and (range[1] == range[2] or declarations.is_variable_at(outline, at))
      local variable = is_new and self:variable(depth, item, name)
      if variable then names[#names + 1], term.inputs[#names + 1], seen[name] = name, variable, true end
      by_name[name] = by_name[name] or variable
    end
    local found, chance = decisions.find(outline, range, by_name, not is_slice)
    sources[index] = found[1] and text_with_outcomes(outline, range, found, term.decisions) or texts[index]
    term.chance = decisions.either(term.chance, chance)
  end
  term.text, term.run = table.concat(texts, " "), self:load(version, names, table.concat(sources, " "))
  if term.run and not term.text:gsub('"[^"\\]*"', ""):find("[%a_{]") then
    local succeeded, value = pcall(term.run)
    term.constant = succeeded and value or nil
  end
  for _, decision in ipairs(term.decisions) do
    decision.run = self:load(version, names, ("{%s}"):format(syntax.text(outline, decision[1], decision[2])))
  end
  return term
end

---@param depth integer
---@param item Item Whose variables it sees.
---@param range Range
---@param before? string Text to put around it, with the next.
---@param after? string
---@return Term
function Terms:term(depth, item, range, before, after)
  return self:compile(depth, item, range[1] > range[2] and { "nil" } or { before or "", range, after })
end

---@param depth integer
---@param item Item
---@param values Range[]
---@param place integer
---@return Term # For that one of the values that a list of expressions gives.
function Terms:value(depth, item, values, place)
  local last = values[#values]
  if values[place] then return self:term(depth, item, values[place]) end
  local is_call = last and self.calls[depth].version:outline().tokens[last[2]] == ")"
  return self:term(depth, item, is_call and last or NO_TOKENS, ("select(%d,"):format(place - #values + 1), ")")
end

---@private
---@param block Sequence
---@param target string
---@return Term? value What the block assigns to the target, if that is the last that it does to it.
function Terms:assigned_in(block, target)
  local outline = self.calls[1].version:outline()
  for index = #block, 1, -1 do
    local item = block[index]
    local targets, values = declarations.sides_of(outline, item)
    for place, range in ipairs(targets) do
      if syntax.text(outline, range[1], range[2]) == target then return self:value(1, item, values, place) end
    end
    local choice = item.kind == "if" and self:choice(item, target)
    if choice then return choice end
  end
end

---@param item Item An `if` of the innermost call.
---@param target string
---@return Term? choice For what its branches assign to the target.
---@return integer count How many of them do.
function Terms:choice(item, target)
  local term, count = self:term(1, item, NO_TOKENS), 0
  term.branches = {}
  for _, branch in ipairs(declarations.branches_of(self.calls[1].version:outline(), item)) do
    local condition = branch.range and self:term(1, item, branch.range)
    local value = self:assigned_in(branch.block, target)
    term.branches[#term.branches + 1], count = { condition = condition, value = value }, count + (value and 1 or 0)
    for _, part in next, { condition, value } do
      table.move(part.inputs, 1, #part.inputs, #term.inputs + 1, term.inputs)
    end
  end
  return count > 0 and term or nil, count
end

---@private
---@param depth integer
---@param declaration Declaration
---@return Term?
function Terms:first_source(depth, declaration)
  local outline, item, caller = self.calls[depth].version:outline(), declaration.item, self.calls[depth + 1]
  if not item then
    local arguments = caller and declarations.arguments_at(caller.version:outline(), caller.open --[[@as integer]])
    return arguments and self:value(depth + 1, caller.item, arguments, declaration.place)
  elseif item.kind == "local" then
    return self:value(depth, item, select(2, declarations.sides_of(outline, item)), declaration.place)
  end
  local iterator, last = item.first + 5, declaration.block.first - 2
  if declaration.place ~= 2 or not outline.tokens[iterator]:find("^i?pairs$") then return nil end
  local term = self:term(depth, item, { iterator + 1, last })
  local key = self:variable(depth, declaration.block[1], item.names[1])
  local run = term.run
  table.insert(term.inputs, 1, key)
  term.run = run and function(made, unpack, index, ...) return run(made, unpack, ...)[index] end
  term.decisions, term.constant = {}, nil
  return term
end

---@private
---@param depth integer
---@param variable Variable A local or a constant.
---@param declaration Declaration
function Terms:add_sources(depth, variable, declaration)
  local call, sources, name = self.calls[depth], variable.sources, variable.name
  local outline, block = call.version:outline(), declaration.block
  local function add(source)
    sources[#sources + 1] = source
    variable.chance = decisions.either(variable.chance, source and source.chance)
  end
  local is_given = not (declaration.item or self.calls[depth + 1])
  variable.chance = is_given and decisions.is_listener(outline, declaration.owner) and "input" or nil
  add(self:first_source(depth, declaration))
  for _, other in ipairs(declarations.assignments_of(outline, declaration, name)) do
    add(self:value(depth, other.item, select(2, declarations.sides_of(outline, other.item)), other.place))
  end
  local slice = variable.slot and declarations.slice_of(outline, declaration, name, call.item)
  if slice then
    table.insert(slice, 1, "(function()")
    table.insert(slice, "end)()")
    local term = self:compile(depth, call.item, slice, true)
    if not term.chance then table.insert(sources, 1, term) end -- It would make its decisions anew.
  end
  for place, source in ipairs(sources) do source.place = place end
  local values = depth == 1 and select(2, declarations.sides_of(outline, call.item)) or {}
  variable.is_key = variable.slot and sources[1]
    and decisions.is_key(outline, { block.first, block.last }, name, values[1] and { values[1][1], call.item.last })
end

---@private
---@param depth integer
---@param item Item
---@param name string
---@return Variable? variable Nil for a global.
function Terms:variable(depth, item, name)
  local call = self.calls[depth]
  local outline = call.version:outline()
  local declaration = declarations.find(outline, item, name)
  if not declaration then return nil end
  local holder = declaration.item
  local key = ("%d %d %s"):format(depth, holder and holder.first or declaration.owner.first, name)
  if self.variables[key] then return self.variables[key] end
  local is_own = declaration.owner == call.item.sequence.owner
  local slot = is_own and call.locals[declaration.label] or not is_own and call.upvalues[name] or nil
  local variable = { id = slot or depth .. (is_own and " " or "^") .. name, name = name, slot = slot, sources = {} }
  self.variables[key] = variable
  local scope = not is_own and declaration.block == declaration.owner.body
    and self.scopes[call.version:site_of(declaration.owner)]
  if scope then self.compiled[scope] = self.compiled[scope] or access.upvalues_of(scope) end
  local index = scope and self.compiled[scope][declaration.label]
  variable.cell = index and access.cell_at(scope --[[@as function]], index) or nil
  if is_own or declaration.is_constant and not (index or slot) then
    self:add_sources(depth, variable, declaration)
  else
    variable.closure = call.closure
  end
  return variable
end

return Terms
