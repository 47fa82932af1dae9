-- Finds the fields that constructors would now give other values, so that what they have made in play can follow.
local code = require "enginejs.game.reload.code"
local expressions = require "enginejs.game.reload.expressions"
local functions = require "enginejs.game.native.functions"
local products = require "enginejs.game.reload.products"
local syntax = require "enginejs.game.reload.syntax"
local union = require("enginejs.shared.fields").union
local units = require "enginejs.game.reload.units"

---A field of a constructor that would now have another value.
---@class FieldChange
---@field site integer
---@field key string|integer
---@field old? { [1]: any } Absent if it cannot be worked out, like the next.
---@field new? fun(): any Call it once the other edits have been made.
---@field new_for? fun(product: any): boolean, any Of a new field: whether the trace knows its value there, and that.
---@field item? Item The old field.
---@field is_added? boolean
---@field setter? Item The new field or statement.
---@field is_nested? boolean Only a constructor within it has changed, which has a site of its own.
---@field parts? Sequence[] The constructors within its old value.
---@field is_implied? boolean It follows from a change of `radio`, and so concerns a Transform alone.
---@field is_selective? boolean It concerns only the products that have the old value, and are not in the trace.
---@field if_property? string It concerns only the products that have a property of this name.
---@field unless_property? string|false Only those that have none.
---@field followed any The hunk, the statement or the constructor's body that it accounts for.
---@field maker string The function's name.
---@field maker_site integer That function's. It is `site` too, for a class's initializer.
---@field position string
---@field texts? string[] The old and the new.

---@class FieldPlan: FieldChange[]
---@field replacements FieldChange[] Those with `if_property`.

---A field of a constructor, or a statement that gives what it has made another.
---@class Field: Item
---@field value integer
---@field statement? Item

local INITIALIZERS = { init = true, initialize = true, new = true, constructor = true, __init = true }

---The key under which a constructor's items are compared, all together.
local ITEMS = 0

---Adds the statements `variable.key = value` of a block, as fields.
---@param outline Outline
---@param block Sequence
---@param variable string
---@param by_key table<any, Field>
local function add_assignments(outline, block, variable, by_key)
  local tokens = outline.tokens
  for _, item in ipairs(block) do
    local at = item.first
    if tokens[at] == variable and tokens[at + 1] == "." and tokens[at + 3] == "=" then
      by_key[tokens[at + 2]] = {
        kind = "field", first = at, value = at + 4, last = item.last, parts = item.parts,
        sequence = block, statement = item,
      }
    end
  end
end

---@param outline Outline
---@param definition Definition A constructor, with the fields that its variable is given next; or an initializer.
---@return table<string|integer, Field>
local function fields_of(outline, definition)
  local by_key, holder = {}, definition.item
  for _, field in ipairs(not definition.is_function and definition.body or {}) do
    local earlier = not field.key and by_key[ITEMS]
    local joined = earlier and { first = earlier.first, value = earlier.first, last = field.last, parts = {} }
    by_key[field.key or ITEMS] = joined or field
  end
  if definition.is_function then
    add_assignments(outline, definition.body, "self", by_key)
  elseif holder and holder.kind == "local" and holder.parts[1] == definition.body then
    add_assignments(outline, holder.sequence, holder.names[1], by_key)
  elseif holder and holder.kind == "simple" and holder.parts[1] == definition.body then
    local is_named = outline.tokens[holder.first + 1] == "="
    if is_named then add_assignments(outline, holder.sequence, outline.tokens[holder.first], by_key) end
  end
  -- As a Transform has it.
  by_key.anchura, by_key.altura = by_key.anchura or by_key.radio, by_key.altura or by_key.radio
  return by_key
end

---@param outline Outline
---@param field Field?
---@return string text
---@return string skeleton Without the functions and constructors in it.
local function texts_of(outline, field)
  if not field then return "", "" end
  local pieces, from = {}, field.value
  for index, part in ipairs(field.parts) do
    pieces[index], from = syntax.text(outline, from, part.definition.first), part.last + 1
  end
  local skeleton = table.concat(pieces, " ") .. " " .. syntax.text(outline, from, field.last)
  return syntax.text(outline, field.value, field.last), skeleton
end

---@param outline Outline
---@param field Item?
---@param names table<string, any>
---@return string? name
local function name_used(outline, field, names)
  for at = field and field.value or 1, field and field.last or 0 do
    if names[outline.tokens[at]] and outline.tokens[at + 1] ~= "=" then return outline.tokens[at] end
  end
end

---@class Planning
---@field attempt Attempt
---@field versions table<string, Version>
---@field list FieldPlan
---@field old Version
---@field new Version
---@field old_scopes table<integer, function>

---@param planning Planning
---@param change FieldChange
---@param old_field Item?
---@param new_field Item?
local function work_out(planning, change, old_field, new_field)
  local old, new = planning.old, planning.new
  local main = new:site_of(new:outline().main)
  local evaluate = expressions.compile(old, old_field, planning.old_scopes[main])
  local result = evaluate and table.pack(pcall(evaluate))
  change.old = result and result[1] and { result[2] }
  if not old_field and new_field then
    local attempt = planning.attempt
    function change.new_for(product)
      return attempt.save.formulas:retrace(product, new_field, planning.versions, attempt.upgrade.scopes)
    end
  end
  if old_field or not expressions.reads_state(new:outline(), new_field --[[@as Item]]) then
    change.new = expressions.compile(new, new_field, planning.attempt.upgrade.scopes[main])
  end
end

---@param additive any
---@return string
local function blend_of(additive)
  return additive and "sumar" or "normal"
end

---`aditivo` is short for a `mezcla`, so where one takes the other's place a Transform has one change and not two.
---@param removal FieldChange?
---@param addition FieldChange?
---@return FieldChange?
local function joined_blend(removal, addition)
  if not (removal and removal.texts[2] == "" and removal.old and addition and addition.is_added) then return nil end
  local joined, new = union(addition, { key = "mezcla", is_added = false }), addition.new
  if removal.key == "aditivo" and addition.key == "mezcla" then
    joined.old = { blend_of(removal.old[1]) }
  elseif removal.key == "mezcla" and addition.key == "aditivo" and new then
    joined.old, joined.new = removal.old, function() return blend_of(new()) end
  else
    return nil
  end
  return joined
end

---@param planning Planning
---@param old_definition Definition
---@param new_definition Definition
local function plan_fields(planning, old_definition, new_definition)
  local old, new, summary = planning.old, planning.new, planning.attempt.summary
  local olds, news = fields_of(old:outline(), old_definition), fields_of(new:outline(), new_definition)
  local maker = new_definition.is_function and new_definition or assert(new_definition.owner)
  local new_names = union(summary.renamed_variables, summary.renamed_fields)
  ---@return FieldChange?
  local function compare(key, old_field, field)
    local before, skeleton = texts_of(old:outline(), old_field)
    local after, new_skeleton = texts_of(new:outline(), field or nil)
    if before:gsub("[%w_]+", new_names) == after and not before:find('"') then before = after end
    local used = before == after and (name_used(new:outline(), field, planning.attempt.variables)
      or name_used(new:outline(), field, planning.attempt.names))
    if before == after and not used then return nil end
    local change = {
      site = old:site_of(old_definition), key = key, texts = { before, after },
      followed = field and field.statement or old_definition.body,
      item = old_field and (old_field.statement or old_field), is_added = not old_field,
      parts = old_field and old_field.parts, setter = field and (field.statement or field) or nil,
      is_implied = key ~= "radio" and field == news.radio,
      is_nested = skeleton == new_skeleton and field.parts[1] ~= nil,
      maker = new:describe(maker), maker_site = new:site_of(maker),
      position = ("%s:%d"):format(new.path, new:outline().lines[field and field.first or new_definition.first]),
    }
    if key ~= ITEMS then work_out(planning, change, old_field, field or nil) end
    return (change.old or not used) and change or nil
  end
  local changes, old_names = {}, {}
  for from, to in next, summary.renamed_fields do
    if olds[from] then olds[to], olds[from], old_names[to] = olds[from], nil, from end
  end
  for key in next, olds do news[key] = news[key] or false end
  for key, field in next, news do
    changes[key] = compare(key, olds[key], field)
    planning.list[#planning.list + 1] = changes[key]
  end
  ---Where `from` is a property, these changes take the place of those of the two names.
  local function replace(from, to, ...)
    for _, change in next, { changes[from], changes[to] } do change.unless_property = from end
    for _, change in next, { ... } do
      table.insert(planning.list.replacements, union(change, { if_property = from, unless_property = false }))
    end
  end
  for to, from in next, old_names do -- A property cannot be renamed: one has gone, and another has come.
    local removal, addition = compare(from, olds[to], false), news[to] and compare(to, nil, news[to]) or nil
    local joined = joined_blend(removal, addition)
    replace(from, to, joined or removal, not joined and addition or nil)
  end
  local joined = joined_blend(changes.aditivo, changes.mezcla) or joined_blend(changes.mezcla, changes.aditivo)
  if joined then replace("aditivo", "mezcla", joined) end
end

---@param version Version
---@param definition Definition
---@return boolean
local function has_products(version, definition)
  if not definition.is_function then return products.has_run(version, definition.owner) end
  local tokens, first = version:outline().tokens, definition.first
  local takes_self = definition.declared.self and (definition.parameters[1] == "self" or tokens[first - 2] == ":")
  return takes_self and INITIALIZERS[tokens[first - 1]] and products.has_run(version, definition)
end

---Call it before the edits are made, as it works out the old values.
---@param attempt Attempt
---@param versions table<string, Version> The new ones.
---@return FieldPlan
return function(attempt, versions)
  local planning = { attempt = attempt, versions = versions, list = { replacements = {} }, old_scopes = {} }
  for _, scope in ipairs(units.scopes()) do planning.old_scopes[functions.site(scope)] = scope end
  for path, old in next, code.running do
    local new = versions[path] or old
    local diff = new ~= old and new.ids == old.ids and new:diff_from(old)
    planning.old, planning.new = old, new
    local is_concerned = diff or new == old and old:mentions_any(attempt.names)
    for _, definition in ipairs(is_concerned and old:outline().definitions or {}) do
      local successor = not diff and definition or diff and diff.successors[definition]
      if successor and has_products(old, definition) then plan_fields(planning, definition, successor) end
    end
  end
  return planning.list
end
