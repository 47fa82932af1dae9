-- A figure that an edit adds is filled in from the state that its unit began with, as "Score 0" is. Where the game's
-- functions set that field by one formula, it gets what that gives now. Otherwise it is named,
-- if anything that play has changed since may have gone into it.
local Dataflow = require "enginejs.game.reload.dataflow"
local Derivation = require "enginejs.game.reload.derivation"
local Formulas = require "enginejs.game.reload.formulas"
local access = require "enginejs.game.reload.access"
local code = require "enginejs.game.reload.code"
local declarations = require "enginejs.game.reload.declarations"
local functions = require "enginejs.game.native.functions"
local kept = require "enginejs.game.reload.kept"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
local syntax = require "enginejs.game.reload.syntax"
local union = require("enginejs.shared.fields").union
local usage = require "enginejs.game.reload.usage"

local new_labels = {}

local FAILED, CALL_DEPTH, FIELD_LIMIT = Derivation.FAILED, 2, 32

---An expression, and what it gave at the end of a dry run.
---@class Reading
---@field version Version
---@field owner Definition
---@field first integer
---@field last integer
---@field value? any
---@field fields? table Of a value that is a table.
---@field holder? any With the rest, for the value of an assignment.
---@field path? Reading That gives the holder.
---@field statement? Item If it sets nothing else.
---@field key? string
---@field is_sure? boolean If it gives what is there, that is no accident.

---@param reading Reading
---@param scopes function[]
---@param name string
---@return any
local function variable_of(reading, scopes, name)
  local owner = reading.owner
  while owner.owner and not owner.declared[name] do owner = owner.owner --[[@as Definition]] end
  for _, scope in ipairs(scopes) do
    local is_own = functions.site(scope) == reading.version:site_of(owner)
    if is_own and access.upvalues_of(scope)[name] then return access.read_held(scope, name) end
  end
  if owner.declared[name] then return FAILED end
  return rawget(reading.version.environment, name)
end

---@param reading Reading
---@param scopes function[]
---@return any
local function evaluate(reading, scopes)
  local outline, variables = reading.version:outline(), {}
  for at = reading.first, reading.last do
    local token, before = outline.tokens[at], outline.tokens[at - 1]
    if syntax.is_name(token) and before ~= "." and before ~= ":" then
      variables[token] = variable_of(reading, scopes, token)
      if rawequal(variables[token], FAILED) then return FAILED end
    end
  end
  local run = load("return (" .. syntax.text(outline, reading.first, reading.last) .. ")", "=label", "t", variables)
  if not run then return FAILED end
  return Derivation.evaluate(run)
end

---Adds the variables and fields that a run of tokens names, also by way of the functions that it names.
---@param readings Reading[]
---@param range Reading
---@param depth integer
---@param seen table<Definition, boolean>
local function add_variables(readings, range, depth, seen)
  local version, tokens = range.version, range.version:outline().tokens
  for at = range.first, range.last do
    local is_name, last = syntax.is_name(tokens[at]), at
    while is_name and tokens[last + 1] == "." do last = last + 2 end
    if is_name and tokens[at - 1] ~= "." and tokens[at - 1] ~= ":" and tokens[last + 1] ~= "=" then
      local first = tokens[at - 1] == "#" and at - 1 or at
      readings[#readings + 1] = { version = version, owner = range.owner, first = first, last = last }
    end
    for _, callee in ipairs(is_name and depth > 0 and usage.functions_called(version:outline(), tokens[at]) or {}) do
      if not seen[callee] then
        seen[callee] = true
        local body = { version = version, owner = callee, first = callee.first, last = callee.last }
        add_variables(readings, body, depth - 1, seen)
      end
    end
  end
end

---Adds what functions assign to fields of the given variables.
---@param readings Reading[]
---@param run Rerun
---@param version Version
---@param roots table<string, boolean>
---@param scopes function[]
local function add_assignments(readings, run, version, roots, scopes)
  local outline = version:outline()
  for _, item in ipairs(usage.items_of(outline)) do
    local owner = item.sequence.owner
    local may_match = item.kind == "simple" and (roots[outline.tokens[item.first]] or roots[","])
    if may_match and owner.owner and usage.targets_of(outline, item)[1] then
      local targets, values = declarations.sides_of(outline, item)
      for place, target in ipairs(#targets == #values and targets or {}) do
        if roots[outline.tokens[target[1]]] and outline.tokens[target[2] - 1] == "." then
          local first, last = values[place][1], values[place][2]
          local is_step = syntax.text(outline, first, last):find(syntax.text(outline, target[1], target[2]), 1, true)
          local path = { version = version, owner = owner, first = target[1], last = target[2] - 2 }
          readings[#readings + 1] = not is_step and {
            version = version, owner = owner, first = first, last = last, key = outline.tokens[target[2]],
            holder = evaluate(path, scopes), path = path, statement = not targets[2] and item or nil,
            is_sure = run.ran[version:site_of(owner)] ~= nil and item.sequence == owner.body,
          } or nil
        end
      end
    end
  end
end

---@param value any
---@param depth integer
---@return any digest The same for values that hold the same plain values, as far as it looks.
local function digest_of(value, depth)
  if type(value) ~= "table" then return scalar[type(value)] and tostring(value) or type(value) end
  local pieces = {}
  for key, item in next, depth > 0 and value or {} do
    pieces[#pieces + 1] = digest_of(key, 0) .. "=" .. digest_of(item, depth - 1)
    if #pieces == FIELD_LIMIT then break end
  end
  table.sort(pieces)
  return ("{%d %s}"):format(rawlen(value), table.concat(pieces, ","))
end

---@param thing table
---@return table<string, string> fields Digests of its first few by name; and as "[]", of those without a name.
local function fields_of(thing)
  local fields, count = { ["[]"] = tostring(rawlen(thing)) }, 0
  for key, value in next, thing do
    local name, digest = type(key) == "string" and key or "[]", digest_of(value, 2)
    fields[name], count = (fields[name] or "") .. digest, count + 1
    if count == FIELD_LIMIT then break end
  end
  return fields
end

---Call it at the end of a dry run, while the game is as that has left it.
---@param run Rerun
---@param scopes function[] Of the earlier units.
---@return Reading[]
function new_labels.read(run, scopes)
  scopes = table.move(scopes, 1, #scopes, #run.after.scopes + 1, reflect.copy_table(run.after.scopes))
  local readings, roots, seen, added = {}, {}, {}, {}
  for _, change in ipairs(run.included) do
    for _, part in ipairs(change.parts) do
      for at = part.hunk.new_first, part.hunk.new_last do roots[part.diff.new.tokens[at]] = true end
      added[part.path] = part.version
    end
  end
  for path, old in next, added do
    local version = run.versions[path]
    if version and version ~= old and version.ids == old.ids then
      local diff = version:diff_from(old)
      for _, hunk in ipairs(diff.hunks) do
        local owner = diff.successors[hunk.sequence.owner]
        if owner and run.ran[version:site_of(owner)] then
          local range = { version = version, owner = owner, first = hunk.new_first, last = hunk.new_last }
          add_variables(readings, range, CALL_DEPTH, seen)
        end
      end
      add_assignments(readings, run, version, roots, scopes)
    end
  end
  local digests = {}
  for _, reading in ipairs(readings) do
    reading.value = evaluate(reading, scopes)
    local value = not reading.key and type(reading.value) == "table" and functions.site(reading.value) ~= nil
      and reading.value
    digests[value] = digests[value] or value and fields_of(value)
    reading.fields = digests[value] or nil
  end
  return readings
end

---@param reading Reading
---@param suspects table<Figura, string> With the field of each, of which one at least is out of date.
---@param restart "F9"|"F10"
local function name(reading, suspects, restart)
  local values, things, first, key = {}, {}, next(suspects)
  for figure, field in next, suspects do values[figure], things[figure] = figure.transform[field], true end
  local is_text = key == "texto" and not next(suspects, first)
  kept.add(first, {
    name = is_text and ("the new text %q"):format(values[first]:sub(1, 40):match("[^\n]*"))
      or next(suspects, first) and "the new figures" or "a new figure's " .. key,
    position = reading.version:position_of(assert(declarations.item_at(reading.version:outline(), reading.first))),
    key = restart, is_tentative = true, why = "it was worked out from values that play has changed since",
    things = things,
    is_over = function()
      for figure, field in next, suspects do
        if figure.transform[field] ~= values[figure] then return true end
      end
    end,
  })
end

---@param reading Reading
---@param now any What it gives in the live game.
---@return Sink[] sinks Of what play has changed in it.
local function sinks_of(reading, now)
  local flow, was = Dataflow.new(code.running), reading.value
  if scalar[type(was)] and now ~= FAILED and was ~= now then flow:from_token(reading.version, reading.last) end
  local fields = reading.fields and type(now) == "table" and now ~= FAILED and fields_of(now)
  for key in next, fields and union(reading.fields, fields) or {} do
    if fields and fields[key] ~= reading.fields[key] then
      flow:from_token(reading.version, reading.last, { field = key })
      if key == "[]" then flow:from_token(reading.version, reading.last, { shape = 0 }) end
    end
  end
  return flow.sinks
end

---@param run Rerun
---@param sink Sink
---@return boolean
local function has_run(run, sink)
  local place = sink.taint.entry or sink
  return run.ran[place.version:site_of(place.item.sequence.owner)] ~= nil
end

---@param run Rerun
---@param sink Sink
---@param figure Figura A new one.
---@return string? key That of its transform which the sink may have set.
local function key_set_by(run, sink, figure)
  local transform = figure.transform
  if not has_run(run, sink) then return nil end
  if sink.kind == "guard" then
    local effects = Dataflow.effects_of(code.running, sink.version, sink.item)
    for key in next, effects.sets do
      if access.is_property(transform, key) and access.read(transform, key) ~= nil then return key end
    end
    return effects.makes and "x" or nil
  end
  local is_own = sink.kind == "store"
    or sink.kind == "field" and functions.site(transform) == sink.version:site_of(sink.item.sequence.definition)
  return is_own and access.is_property(transform, sink.key) and (sink.key ~= "texto" or figure.tipo == "texto")
    and sink.key or nil
end

---Call it once the edits have been made.
---@param run Rerun
---@param scopes function[]
---@param restart "F9"|"F10" The key that builds the unit again.
---@param is_followed table<any, boolean> Receives the statements whose work a new figure shows.
function new_labels.update(run, scopes, restart, is_followed)
  local figures, fields, played = {}, {}, {}
  for _, figure in ipairs(run.new_figures) do figures[figure.transform] = figure.enEscena and figure or nil end
  for _, reading in ipairs(next(figures) and run.readings or {}) do
    local holder, key, was, now = reading.holder, reading.key, reading.value, evaluate(reading, scopes)
    local has_changed = scalar[type(was)] and scalar[type(now)] and was ~= now
    if not key then
      played[reading] = sinks_of(reading, now)
    elseif figures[holder or false] and access.is_property(holder, key) then
      local holds = scalar[type(was)] and Formulas.agree(holder[key], was, true)
        and (reading.is_sure or key == "texto" and was ~= "")
      fields[holder] = fields[holder] or {}
      local field = fields[holder][key] or { value = now, is_certain = true }
      fields[holder][key], field.reading = field, holds and has_changed and reading or field.reading
      field.is_certain = field.is_certain and holds and field.value == now
      local is_done = reading.is_sure and rawequal(evaluate(assert(reading.path), scopes), holder)
      field[#field + 1] = is_done and reading.statement or nil
    end
  end
  local settled = {} -- The source of the formulas that have been applied.
  for holder, by_key in next, fields do
    for key, field in next, by_key do
      local reading = field.reading
      local is_set = reading and field.is_certain and pcall(access.write, holder, key, field.value)
      if reading and not is_set then name(reading, { [figures[holder]] = key }, restart) end
      for _, item in ipairs(field.is_certain and field or {}) do is_followed[item] = true end
      settled[#settled + 1] = reading and syntax.text(reading.version:outline(), reading.first, reading.last)
    end
  end
  for reading, sinks in next, played do
    local text = (" %s "):format(syntax.text(reading.version:outline(), reading.first, reading.last))
    for _, sink in ipairs(not (" %s "):format(table.concat(settled, " ")):find(text, 1, true) and sinks or {}) do
      local suspects = {}
      for holder, figure in next, figures do
        local key = key_set_by(run, sink, figure)
        local field = key and fields[holder] and fields[holder][key]
        if key and not (field and (field.reading or field.is_certain)) then suspects[figure] = key end
      end
      if next(suspects) then name(reading, suspects, restart) end
    end
  end
end

return new_labels
