-- A figure that an edit adds is filled in from the state that its unit began with, as "Score 0" is. Where the game's
-- functions set that field by one formula, it gets what that gives now. Otherwise a text that is out of date is named.
local Derivation = require "enginejs.game.reload.derivation"
local Formulas = require "enginejs.game.reload.formulas"
local access = require "enginejs.game.reload.access"
local declarations = require "enginejs.game.reload.declarations"
local functions = require "enginejs.game.native.functions"
local kept = require "enginejs.game.reload.kept"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
local syntax = require "enginejs.game.reload.syntax"
local usage = require "enginejs.game.reload.usage"

local new_labels = {}

local FAILED, CALL_DEPTH = Derivation.FAILED, 2

---An expression, and what it gave at the end of a dry run.
---@class Reading
---@field version Version
---@field owner Definition
---@field first integer
---@field last integer
---@field value? any
---@field holder? any With the next two, for the value of an assignment.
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
    if item.kind == "simple" and owner.owner and usage.targets_of(outline, item)[1] then
      local targets, values = declarations.sides_of(outline, item)
      for place, target in ipairs(#targets == #values and targets or {}) do
        if roots[outline.tokens[target[1]]] and outline.tokens[target[2] - 1] == "." then
          local first, last = values[place][1], values[place][2]
          local is_step = syntax.text(outline, first, last):find(syntax.text(outline, target[1], target[2]), 1, true)
          readings[#readings + 1] = not is_step and {
            version = version, owner = owner, first = first, last = last, key = outline.tokens[target[2]],
            holder = evaluate({ version = version, owner = owner, first = target[1], last = target[2] - 2 }, scopes),
            is_sure = run.ran[version:site_of(owner)] ~= nil and item.sequence == owner.body,
          } or nil
        end
      end
    end
  end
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
  for _, reading in ipairs(readings) do reading.value = evaluate(reading, scopes) end
  return readings
end

---@param text string
---@param value any
---@return boolean
local function shows(text, value)
  if type(value) == "string" then return value ~= "" and text:find(value, 1, true) ~= nil end
  for number in text:gmatch("%d+%.?%d*") do
    if type(value) == "number" and tonumber(number) == math.abs(value) then return true end
  end
  return false
end

---@param reading Reading
---@param figure Figura
---@param key string
---@param restart "F9"|"F10"
local function name(reading, figure, key, restart)
  local outline, was = reading.version:outline(), figure.transform[key]
  local item = declarations.item_at(outline, reading.first)
  kept.add(figure, {
    name = key == "texto" and ("the new text %q"):format(was:sub(1, 40):match("[^\n]*")) or "a new figure's " .. key,
    position = reading.version:position_of(assert(item)), key = restart, is_tentative = true,
    why = "it was worked out from values that play has changed since", things = { [figure] = true },
    is_over = function() return figure.transform[key] ~= was end,
  })
end

---Call it once the edits have been made.
---@param run Rerun
---@param scopes function[]
---@param restart "F9"|"F10" The key that builds the unit again.
function new_labels.update(run, scopes, restart)
  local figures, fields, played = {}, {}, {}
  for _, figure in ipairs(run.new_figures) do figures[figure.transform] = figure.enEscena and figure or nil end
  for _, reading in ipairs(next(figures) and run.readings or {}) do
    local holder, key, was, now = reading.holder, reading.key, reading.value, evaluate(reading, scopes)
    local has_changed = scalar[type(was)] and scalar[type(now)] and was ~= now
    if not key then
      played[#played + 1] = has_changed and reading or nil
    elseif figures[holder or false] and access.is_property(holder, key) then
      local holds = scalar[type(was)] and Formulas.agree(holder[key], was, true)
        and (reading.is_sure or key == "texto" and was ~= "")
      fields[holder] = fields[holder] or {}
      local field = fields[holder][key] or { value = now, is_certain = true }
      fields[holder][key], field.reading = field, holds and has_changed and reading or field.reading
      field.is_certain = field.is_certain and holds and field.value == now
    end
  end
  for holder, figure in next, figures do
    local text = figure.tipo == "texto" and holder.texto or ""
    for key, field in next, fields[holder] or {} do
      local is_set = field.reading and field.is_certain and pcall(access.write, holder, key, field.value)
      if field.reading and not is_set then name(field.reading, figure, key, restart) end
      if key == "texto" and (field.reading or field.is_certain) then text = "" end
    end
    for _, reading in ipairs(played) do
      if shows(text, reading.value) then name(reading, figure, "texto", restart) end
    end
  end
end

return new_labels
