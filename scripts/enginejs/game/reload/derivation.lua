-- How one write came by its value. `explain` works a term out under the old code, and finds which of the locals still
-- follow from their expressions; `redo` works it out under the new code. A local that does not follow, such as one that
-- came from input or from a state that has moved on, keeps the value that it had.
local access = require "enginejs.game.reload.access"
local lists = require "enginejs.game.reload.lists"
local probe = require "enginejs.game.native.probe"
local reaches = require "enginejs.game.reload.reaches"
local reloading = require "enginejs.game.native.reloading"
local scalar = require("enginejs.game.reload.snapshot").scalar
local union = require("enginejs.shared.fields").union
local writes = require "enginejs.game.reload.writes"

---@class Derivation
---@field write Write
---@field is_unsure? boolean After `redo`: a local that it could not follow would now come out otherwise.
---@field is_built_up? boolean Likewise, and that local is assigned more than once, as in `y = y + GAP`.
---@field private guessed? table<any, boolean> The terms and variables that may give their values only by chance.
---@field private is_roundabout? boolean Some local is more than a value that its expression gives.
---@field private has_lost_text? boolean Some local has a string that none of its sources gives.
---@field private chosen table<any, integer|false> By variable: the source that gives its value.
---@field private sliced? table<any, true> The variables whose first source was a slice.
---@field private outcomes table<any, table> By variable for which none does: what each gives.
---@field private draws table<any, number[]> By variable, or by the name of a term.
---@field private pinned? table<any, boolean> The upvalues that play has changed since the write.
---@field private made table<string, any[]> The outcomes of decisions under the old code, by place.
---@field private stands table<string, any[]> Those of them that `redo` has used.
---@field private is_explaining? boolean
---@field private fresh table<integer, any> What `redo` has given to the write's locals.
local Derivation = {}
Derivation.__index = Derivation

---What a term gives if it fails, or would change something.
Derivation.FAILED = setmetatable({}, { __name = "failed" })
local FAILED, BUSY, NONE, CHOICE_LIMIT, CONTENT_LIMIT = Derivation.FAILED, {}, {}, 64, 256

local harmless = { [ipairs({})] = true, [string.gmatch("", "")] = "fresh", [utf8.codes("")] = true }
local function allow(verdict, ...)
  for _, act in next, { ... } do harmless[act] = type(act) == "function" and verdict or nil end
end
for _, library in ipairs { math, string, utf8 } do
  for name, act in next, library do allow(not name:find("^random") or nil, act) end
end
allow(true, assert, error, getmetatable, ipairs, next, pairs, rawequal, rawget, rawlen, select, tonumber, tostring)
allow(true, type, table.concat, table.pack, table.unpack, g.MedirTexto, debug.getmetatable(g).__index)
allow(true, g.ContarLetras, g.Literal)
allow(true, debug.getmetatable(g.camara).__index, debug.getmetatable(g.figuras).__index)
allow(true, debug.getmetatable(g.figuras).__len, g.Ruido)
allow("new", rawset, setmetatable, reloading.noting_setmetatable(setmetatable, {}))
allow("new", table.insert, table.remove, table.sort)
for act in next, harmless do harmless[act] = debug.getinfo(act, "S").what == "C" and harmless[act] or nil end
local call = probe.open(harmless, rawget(_G, "math") or math)

---The decisions that have stood through an edit, and so may no longer follow from the code.
---@type table<Write, table<string, any[]>>
local history = setmetatable({}, { __mode = "k" })

---@param run fun(): any
---@return any value FAILED if it fails, would change something, or draws a random number.
function Derivation.evaluate(run)
  local draws = {}
  local succeeded, value = call(draws, nil, run)
  if not succeeded or draws[1] then return FAILED end
  return value
end

---@param write Write
---@return Derivation
function Derivation.of(write)
  return setmetatable({ write = write }, Derivation)
end

---Until a term is run, a derivation shares the class's empty tables. Most never need their own.
---@private
function Derivation:open()
  self.chosen, self.outcomes, self.draws, self.fresh, self.made, self.stands = {}, {}, {}, {}, {}, {}
end
Derivation.open(Derivation)

---@private
---@param variable Variable An upvalue.
---@return any value
---@return boolean is_known
function Derivation:present_value(variable)
  if variable.cell then return variable.cell(), true end
  local closure = self.write[variable.closure]
  local index = closure and access.upvalues_of(closure)[variable.name]
  if index then return select(2, debug.getupvalue(closure, index)), true end
  return self.write[variable.slot or false], variable.slot ~= nil
end

---@private
---@param term Term
---@param place string The same in every version.
---@param is_old boolean
---@param draws number[]
---@param values any[] Of its inputs.
---@return table<integer, any[]>? outcomes Of the decisions that stand. Nil if one cannot be made to.
function Derivation:decide(term, place, is_old, draws, values)
  local outcomes = {}
  for index, decision in ipairs(term.decisions) do
    local key = ("%s %s %d of %d"):format(place, term.place, index, #term.decisions)
    local standing, succeeded, now = (history[self.write] or NONE)[key], false, nil
    if decision.run and (is_old or not decision.is_certain) then
      succeeded, now = call(draws, nil, decision.run, nil, nil, table.unpack(values, 1, #term.inputs))
    end
    if is_old and self.is_explaining then self.made[key] = standing or succeeded and scalar[type(now[1])] and now end
    local made = self.made[key]
    if is_old then
      outcomes[index] = standing
    elseif decision.is_certain then
      if made == nil then return nil end
      outcomes[index], self.stands[key] = made, made or nil
    elseif made and succeeded and type(made[1]) == "number" and not lists.are_equal(made, now) then
      return nil
    end
  end
  return outcomes
end

---A call that reads what play has set since may give the old value by chance, since many inputs have one result.
---@private
---@param term Term That has just been run.
---@param id any
---@param reads any[] As the probe gives them.
function Derivation:note_guess(term, id, reads)
  for _, variable in ipairs(term.inputs) do
    local held = self.write[variable.slot or false]
    local is_as_then = held ~= nil and access.identical(held, variable.cell and self:old_value(variable))
    local place = variable.cell and not is_as_then and debug.upvalueid(variable.cell, 1)
    if place then table.move({ place, place }, 1, 2, #reads + 1, reads) end
  end
  if writes.has_set_since(self.write, reads) then self.guessed = union(self.guessed or NONE, { [id] = true }) end
end

---@private
---@param term Term
---@param id any Under which its draws are kept.
---@param value_of fun(self: Derivation, variable: Variable): any
---@param place? string Tells it from the write's other terms, if `id` does not do so in every version.
---@return any
function Derivation:run(term, id, value_of, place)
  if term.constant then return term.constant end
  if self.draws == Derivation.draws then self:open() end
  for index, branch in ipairs(term.branches or NONE) do
    local inner = ("%s/%d"):format(place or id, index)
    local is_met = not branch.condition or self:run(branch.condition, branch, value_of, inner .. "?")
    if is_met == FAILED or is_met and not branch.value then break end
    if is_met then return self:run(branch.value, id, value_of, inner) end
  end
  if term.branches or not term.run then return FAILED end
  local values, inputs, draws = {}, term.inputs, self.draws[id] or {}
  for index = 1, #inputs do
    values[index] = value_of(self, inputs[index])
    if values[index] == FAILED then return FAILED end
  end
  local outcomes = not term.decisions[1] and NONE
    or self:decide(term, place or tostring(id), value_of == Derivation.old_value, draws, values)
  if not outcomes then return FAILED end
  local is_watched = self.is_explaining and not self.write.origin.is_busy and reaches.own(term).calls
  local reads = is_watched and {} or nil
  local succeeded, result = call(draws, reads, term.run, outcomes, table.unpack, table.unpack(values, 1, #inputs))
  if reads then self:note_guess(term, id, reads) end
  if draws[1] then self.draws[id] = draws end
  if not succeeded then return FAILED end
  return result
end

---A local that the write lacks, because it is a constant or its table has been collected, is made again.
---@private
---@param variable Variable
---@param value_of function
---@return any
function Derivation:remade(variable, value_of)
  local id = variable.id
  if self.fresh[variable] == BUSY or not variable.sources[1] then return FAILED end
  local place, was_sliced = self.chosen[id], self.sliced and self.sliced[id]
  if place and was_sliced ~= variable.sources[1].is_slice and (was_sliced or place > 1) then
    return FAILED -- That place among the sources is now another's.
  end
  self.fresh[variable] = BUSY
  local value = self:run(variable.sources[self.chosen[id] or 1] or variable.sources[1], id, value_of)
  self.fresh[variable] = nil
  return value
end

---@private
---@param variable Variable
---@return any
function Derivation:old_value(variable)
  if variable.closure and not (self.pinned and self.pinned[variable.id]) then
    local value, is_known = self:present_value(variable)
    if not is_known then return FAILED end
    return value
  end
  local value = self.write[variable.slot or false]
  if value ~= nil or variable.closure then return value end
  value = self:remade(variable, Derivation.old_value)
  if variable.slot and (value == FAILED or type(value) ~= "table") then return nil end
  return value
end

---Tries each number that a single call of math.random may have given.
---@private
---@param term Term
---@param id any
---@param fits fun(value: any): boolean
---@param tries_once? boolean
---@return boolean gives
---@return any outcome
function Derivation:search(term, id, fits, tries_once)
  local outcome = self:run(term, id, Derivation.old_value)
  local draws = self.draws[id]
  if outcome ~= FAILED and fits(outcome) then return true, outcome end
  if tries_once or not draws or draws[2] or math.type(draws[1]) ~= "integer" then return false, outcome end
  if draws[-1] - draws[1] > CHOICE_LIMIT then return false, outcome end
  local first = draws[1]
  for choice = first + 1, draws[-1] do
    draws[1] = choice
    local other = self:run(term, id, Derivation.old_value)
    if other ~= FAILED and fits(other) then return true, other end
  end
  draws[1] = first
  return false, outcome
end

---Whether two tables stand for one value, as two vectors may.
---@param a table
---@param b any
---@return boolean
local function have_same_content(a, b)
  if type(b) ~= "table" or b == FAILED or next(a) == nil then return false end
  local count = 0
  for key, value in next, a do
    count = count + 1
    if count > CONTENT_LIMIT or not rawequal(rawget(b, key), value) then return false end
  end
  for _ in next, b do count = count - 1 end
  return count == 0
end

---A local that holds a table goes on holding that one, unless its source makes another just like it.
---@private
---@param variable Variable
function Derivation:find_source(variable)
  local id, is_there, outcomes = variable.id, self.write[variable.slot or false] ~= nil, { text = "" }
  self.chosen[id], outcomes.n = false, #variable.sources
  if variable.sources[1].is_slice then self.sliced = union(self.sliced or NONE, { [id] = true }) end
  local value, is_passed_on = self:old_value(variable), false
  local function fits(other)
    if type(value) ~= "table" then return access.identical(other, value) end
    if rawequal(value, other) then return is_passed_on end
    return not is_there or have_same_content(value, other)
  end
  for index, source in ipairs(variable.sources) do
    local gives
    if self.guessed then self.guessed[id] = nil end
    self.draws[id], is_passed_on = nil, source.inputs[1] ~= nil and source.text == source.inputs[1].name
    gives, outcomes[index] = self:search(source, id, fits, type(value) == "table")
    if gives or scalar[type(value)] then self:follow_inputs(source) else self.draws[id] = nil end
    self.chosen[id], outcomes.text = gives and index, outcomes.text .. source.text
    if gives then break end
  end
  self.outcomes[id] = not self.chosen[id] and scalar[type(value)] and outcomes or nil
  self.has_lost_text = self.has_lost_text or self.outcomes[id] ~= nil and type(value) == "string"
  self.is_roundabout = self.is_roundabout or not is_there or self.outcomes[id] ~= nil or variable.sources[1].is_slice
end

---@private
---@param term Term
function Derivation:follow_inputs(term)
  for _, variable in ipairs(term.inputs) do
    local kind = type(self.write[variable.slot or false])
    if self.chosen[variable.id] == nil and variable.sources[1] and (scalar[kind] or kind == "table") then
      self:find_source(variable)
    end
  end
end

---@private
---@param term Term
---@return boolean any
function Derivation:pin_changed_upvalues(term)
  local any = false
  for _, variable in ipairs(term.inputs) do
    local recorded = self.write[variable.closure and variable.slot or false]
    local is_known = recorded ~= nil and type(recorded) ~= "function"
    if is_known and not access.identical(recorded, (self:old_value(variable))) then
      self.pinned = self.pinned or {}
      self.pinned[variable.id], any = true, true
    end
  end
  return any
end

---@private
---@param term Term
function Derivation:pin_locals(term)
  for _, variable in ipairs(term.inputs) do
    if variable.slot and not variable.closure then
      self.chosen[variable.id], self.outcomes[variable.id], self.fresh[variable.slot] = false, nil, nil
    end
  end
end

---Call it while the game is as play left it.
---@param term Term
---@param id any
---@param fits fun(value: any): boolean
---@param may_pin? boolean Whether to try again with the upvalues as they were at the write.
---@param must_fit? boolean It will not be redone unless it gives such a value.
---@return boolean gives Whether the term gives such a value.
---@return any outcome
function Derivation:explain(term, id, fits, may_pin, must_fit)
  if self.draws == Derivation.draws then self:open() end
  self.is_explaining = true
  local gives, outcome = self:search(term, id, fits)
  if not gives and may_pin and self:pin_changed_upvalues(term) then gives, outcome = self:search(term, id, fits) end
  local is_wanted = gives or not must_fit
  if is_wanted then self:follow_inputs(term) end
  self.is_explaining = false
  if not is_wanted then return false, outcome end
  -- Redoing it without an edit must change nothing, or a difference would be put down to the edit.
  if scalar[type(outcome)] and self.is_roundabout and (self:redo(term, id) ~= outcome or self.is_unsure) then
    self:pin_locals(term)
  end
  return gives, outcome
end

---@private
---@param variable Variable
function Derivation:compare_outcomes(variable)
  local outcomes = self.outcomes[variable.id]
  self.outcomes[variable.id] = nil -- A source may use the variable itself.
  local differs = outcomes.n ~= #variable.sources
  for index, source in ipairs(variable.sources) do
    local outcome = self:run(source, variable.id, Derivation.new_value)
    differs = differs or (scalar[type(outcome)] or outcome == FAILED) and not access.identical(outcome, outcomes[index])
  end
  self.outcomes[variable.id] = outcomes
  self.is_unsure, self.is_built_up = self.is_unsure or differs, self.is_built_up or differs and outcomes.n > 1
end

---@private
---@param variable Variable
---@return any
function Derivation:new_value(variable)
  local id = variable.id
  if variable.closure then return self:old_value(variable) end
  if self.outcomes[id] then self:compare_outcomes(variable) end
  if self.fresh[variable] == BUSY then return self.write[variable.slot or false] end
  if variable.slot and not self.chosen[id] then return self:old_value(variable) end
  local value = self:remade(variable, Derivation.new_value)
  local held = variable.is_key and self.write[variable.slot]
  if type(held) == "number" and value ~= held then return FAILED end -- A table still has it under the old one.
  if variable.slot and value ~= FAILED then self.fresh[variable.slot] = { value } end
  return value
end

---Call it once the game has the edit.
---@param term Term
---@param id any
---@return any
function Derivation:redo(term, id)
  self.is_unsure, self.is_built_up = nil, nil
  return self:run(term, id, Derivation.new_value)
end

---Call it after `redo`.
---@param reach Reach Of the term that has been redone.
---@param id any
---@param has_changed boolean Whether that now gives another value.
---@param rewritten table<string, boolean> The names of the edited functions.
---@return boolean # Whether the result rests on a guess: on a call that is not known to read what it read then, or on a
---string that code which is now edited gave to a local, and that cannot be had again.
function Derivation:rests_on_a_guess(reach, id, has_changed, rewritten)
  local guessed = self.guessed or NONE
  if guessed[id] and has_changed then return true end
  if not (has_changed and self.guessed or self.has_lost_text) then return false end
  for _, term in ipairs(reach.terms) do
    for _, variable in ipairs(term.inputs) do
      local held, fresh = self.write[variable.slot or false], self.fresh[variable.slot or false]
      local is_other = fresh and not access.identical(held, fresh[1])
      if guessed[variable.id] and has_changed and (is_other or not variable.slot) then return true end
      local outcomes, text = type(held) == "string" and self.outcomes[variable.id], ""
      for _, source in ipairs(outcomes and variable.sources or NONE) do
        text = text .. source.text
        if reaches.names_any(reaches.own(source), rewritten) then return true end
      end
      if outcomes and has_changed and text ~= outcomes.text then return true end
    end
  end
  return false
end

---@param reach Reach Of the term that has been redone.
---@param id any
---@return Term[] terms Those that were run on other inputs than they had at the write, or may have been. That they give
---the same under an edit says nothing.
function Derivation:blind_terms(reach, id)
  if not (self.guessed or self.is_roundabout) then return NONE end
  local guessed = self.guessed or NONE
  local found = { guessed[id] and reach.terms[1] or nil }
  for _, term in ipairs(reach.terms) do
    for _, variable in ipairs(term.inputs) do
      local is_blind = guessed[variable.id] or self.outcomes[variable.id]
      if is_blind then table.move(variable.sources, 1, #variable.sources, #found + 1, found) end
    end
  end
  return found
end

---What a new expression would have given at the write. It is not known if that takes a random number.
---@param term Term
---@return any
function Derivation:retrace(term)
  self:pin_changed_upvalues(term)
  local value = self:run(term, term, Derivation.old_value)
  if self:has_drawn() then return FAILED end
  return value
end

---@return boolean # Whether `redo` has given one of the innermost call's locals another value.
function Derivation:has_changed_a_local()
  for _, slot in next, self.write.origin.calls[1].locals do
    local fresh, held = self.fresh[slot], self.write[slot]
    if fresh and scalar[type(fresh[1])] and not access.identical(fresh[1], held) then return true end
  end
  return false
end

---@param term Term
---@param id any
---@return boolean # Whether the term has drawn a fraction, which cannot be had again: another may fit by chance.
function Derivation:has_drawn_a_fraction(term, id)
  return term.chance == "random" and self.draws[id] ~= nil and math.type(self.draws[id][1]) == "float"
end

---@return boolean # Whether some term has called math.random.
function Derivation:has_drawn()
  return next(self.draws) ~= nil
end

---Has the write's locals be as if the new code had made it, so that they follow the next edit too.
---@param terms Term[] Those that have been redone.
function Derivation:commit(terms)
  if next(self.stands) then history[self.write] = union(history[self.write] or NONE, self.stands) end
  for _, term in ipairs(terms) do
    for _, variable in ipairs(term.inputs) do
      local slot = variable.slot
      local fresh, held = self.fresh[slot or false], self.write[slot or false]
      local has_followed = fresh and type(held) == "table" and have_same_content(held, fresh[1])
      if slot and fresh and not has_followed then self.write[slot] = fresh[1] end
      local is_other = slot and variable.closure and not access.identical(held, (self:old_value(variable)))
      local place = is_other and variable.cell and debug.upvalueid(variable.cell, 1)
      if slot and is_other and not (place and writes.has_set_since(self.write, { place, place })) then
        self.write[slot] = self:old_value(variable) -- The edit has changed it, and not play.
      end
    end
  end
end

return Derivation
