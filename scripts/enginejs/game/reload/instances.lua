-- Carries an edit of a constructor to the live figures that it has made in play, except in fields that play has set.
-- A plain table gets new fields only: its others may have to agree with more than can be seen.
local access = require "enginejs.game.reload.access"
local census = require "enginejs.game.native.census"
local code = require "enginejs.game.reload.code"
local edits = require "enginejs.game.reload.edits"
local expressions = require "enginejs.game.reload.expressions"
local fields = require "enginejs.shared.fields"
local functions = require "enginejs.game.native.functions"
local indirect = require "enginejs.game.reload.indirect"
local kept = require "enginejs.game.reload.kept"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local scalar = require("enginejs.game.reload.snapshot").scalar
local syntax = require "enginejs.game.reload.syntax"
local units = require "enginejs.game.reload.units"

---A field of a constructor that would now have another value.
---@class FieldChange
---@field site integer
---@field key string|integer
---@field old? { [1]: any } Absent if it cannot be worked out, like the next.
---@field new? fun(): any Call it once the other edits have been made.
---@field is_added? boolean
---@field is_nested? boolean Only a constructor within it has changed, which has a site of its own.
---@field is_selective? boolean It concerns only the products that have the old value.
---@field followed any The hunk, or the constructor's body, that it accounts for.
---@field maker string The function's name.
---@field position string
---@field texts? string[] The old and the new.

local instances = {}

---@param constructor Definition
---@return table<string|integer, Item>
local function fields_by_key(constructor)
  local by_key, count = {}, 0
  for _, field in ipairs(constructor.body) do
    count = count + (field.key and 0 or 1)
    by_key[field.key or count] = field
  end
  return by_key
end

---@param outline Outline
---@param field Item?
---@return string text
---@return string skeleton Without the functions and constructors in it.
local function texts_of(outline, field)
  if not field then return "", "" end
  local pieces, from = {}, field.value
  for index, part in ipairs(field.parts) do
    pieces[index], from = syntax.text(outline, from, part.definition.first), part.last + 1
  end
  return syntax.text(outline, field.value, field.last), table.concat(pieces, " ") .. " "
    .. syntax.text(outline, from, field.last)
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
---@field names table<string, any>
---@field list FieldChange[]
---@field old Version
---@field new Version

---@param planning Planning
---@param old_constructor Definition
---@param new_constructor Definition
local function plan_constructor(planning, old_constructor, new_constructor)
  local old, new, summary = planning.old, planning.new, planning.attempt.summary
  local olds, news = fields_by_key(old_constructor), fields_by_key(new_constructor)
  for from, to in next, summary.renames do
    if summary.renames_fields[from] and olds[from] then olds[to], olds[from] = olds[from], nil end
  end
  for key in next, olds do news[key] = news[key] or false end
  for key, field in next, news do
    local before, skeleton = texts_of(old:outline(), olds[key])
    local after, new_skeleton = texts_of(new:outline(), field or nil)
    local used = before == after and name_used(new:outline(), field, planning.names)
    if before ~= after or used then
      local main = new:site_of(new:outline().main)
      local change = { site = old:site_of(old_constructor), key = key, is_added = not olds[key],
        texts = { before, after },
        followed = old_constructor.body,
        is_nested = skeleton == new_skeleton and field.parts[1] ~= nil,
        maker = syntax.name_of(new:outline(), new_constructor.owner) or new.path,
        position = ("%s:%d"):format(new.path, new:outline().lines[field and field.first or new_constructor.first]) }
      local evaluate = expressions.compile(old, olds[key], planning.old_scopes[main])
      local result = evaluate and table.pack(pcall(evaluate))
      change.old = result and result[1] and { result[2] }
      change.new = expressions.compile(new, field or nil, planning.attempt.upgrade.scopes[main])
      if used and not evaluate then
        indirect.through_table(change, new:outline(), field, used, planning.attempt, planning.list)
      else
        table.insert(planning.list, change)
      end
    end
  end
end

---Call it before the edits are made, as it works out the old values.
---@param attempt Attempt
---@param versions table<string, Version> The new ones.
---@param names table<string, any> Of the variables and fields that are about to change.
---@return FieldChange[]
function instances.plan(attempt, versions, names)
  local planning = { attempt = attempt, names = names, list = {}, old_scopes = {} }
  for _, scope in ipairs(units.scopes()) do planning.old_scopes[functions.site(scope)] = scope end
  for path, old in next, code.running do
    local new = versions[path] or old
    local is_concerned = new ~= old and new.ids == old.ids
    for name in next, not is_concerned and new == old and names or {} do
      is_concerned = is_concerned or old:mentions(name)
    end
    planning.old, planning.new = old, new
    local diff = is_concerned and new ~= old and new:diff_from(old)
    for _, definition in ipairs(is_concerned and old:outline().definitions or {}) do
      local successor = not definition.is_function and (not diff and definition or diff and diff.successors[definition])
      if successor and products.has_run(old, definition.owner) then
        plan_constructor(planning, definition, successor)
      end
    end
    if diff then indirect.through_arguments(old, new, planning.list) end
  end
  return planning.list
end

---Whether a field has what a constructor that was given this value would have left there.
---@param target any
---@param key any
---@param value any
---@return boolean
local function holds(target, key, value)
  if value == nil or not access.is_property(target, key) then
    return access.identical(access.read(target, key), value)
  end
  local live = target[key]
  if type(live) == "string" and type(value) == "number" then return live == tostring(value) end
  return live == value or access.same(target, key, live, value)
end

---@param patches Edit[]
---@param thing any
---@param target any
---@param key any
---@param old any
---@param new any
---@return boolean reached
local function patch(patches, thing, target, key, old, new)
  local live, kind = access.read(target, key), reflect.type_of(old)
  if not (kind and kind ~= "Fuente" and kind == reflect.type_of(new) and kind == reflect.type_of(live))
    or live == old then
    if not holds(target, key, old) then return holds(target, key, new) end
    table.insert(patches, { thing = thing, target = target, key = key, old = live, new = new })
    return true
  end
  local before, after, reached = reloading.describe(old), reloading.describe(new), true
  for inner in next, access.shape_of(old).ranks do
    if not access.same(old, inner, before[inner], after[inner]) then
      reached = patch(patches, thing, live, inner, before[inner], after[inner]) and reached
    end
  end
  return reached
end

---@param change FieldChange
---@param found table<any, any>
---@param patches Edit[]
---@return table<any, boolean> missed
---@return string? why
local function apply_change(change, found, patches)
  local missed, reached, old, key = {}, false, change.old and change.old[1], change.key
  local succeeded, new = false, nil
  if change.new then succeeded, new = pcall(change.new) end
  if succeeded and change.old and access.identical(old, new) then return {} end
  local is_known, is_table = succeeded and change.old, false
  for product, owner in next, found do
    is_table = type(product) == "table"
    local is_irrelevant = change.is_nested and not (access.is_property(product, key) and type(new) == "table")
      or is_table and change.texts and change.texts[2] == ""
      or (is_table or change.is_selective) and change.old and not holds(product, key, old)
    if not is_irrelevant and is_known and (not is_table or change.is_added) then
      if not scalar[type(new)] then new = change.new() end -- Each gets its own.
      if patch(patches, owner, product, key, old, new) then reached = true else missed[owner] = true end
    elseif not is_irrelevant then
      missed[owner] = true
    end
  end
  if reached then return {} end
  if change.new and not succeeded then return missed, ("its new value fails: %s"):format(new) end
  return missed, (is_known and not is_table and "play has set it in what %s has made"
    or "what %s made before the edit has the old value"):format(change.maker)
end

---@param plan FieldChange[]
---@return Edit[] patches Those that have been made.
---@return table<any, boolean> is_followed
function instances.apply(plan)
  local sites, patches, origins, is_followed = {}, {}, {}, {}
  for _, change in ipairs(plan) do sites[change.site] = true end
  local found = products.of(sites)
  local function note(change, things, why)
    local name = type(change.key) == "string" and change.key or change.maker
    kept.add(change.site .. " " .. change.key, { name = name, position = change.position, why = why, key = "F10",
      things = things, is_tentative = true, was = change.old and change.old[1] or change.texts and change.texts[1],
      now = change.new and select(2, pcall(change.new)) or change.texts and change.texts[2] })
  end
  for _, change in ipairs(plan) do
    local count = #patches
    local missed, why = apply_change(change, found[change.site] or {}, patches)
    if why then note(change, missed, why) end
    is_followed[change.followed] = is_followed[change.followed] or found[change.site] ~= nil
    for index = count + 1, #patches do origins[patches[index]] = change end
  end
  for refused, problem in next, edits.apply(patches) do note(origins[refused], { [refused.thing] = true }, problem) end
  return patches, is_followed
end

---New code that reads a field which old tables lack would fail on them.
---@param included Change[]
---@return Conflict?
function instances.check(included)
  for _, change in ipairs(included) do
    for _, part in ipairs(change.parts[2] and change.parts or {}) do
      local field, constructor = part.hunk.is_whole and part.hunk.new_item, part.hunk.sequence.definition
      local is_unknown = field and field.key and not syntax.words(part.diff.old)[field.key]
        and syntax.words(part.diff.new)[field.key] > 1 and products.has_run(part.version, constructor.owner)
        and not expressions.is_known(part.diff.new, field)
      local site = is_unknown and part.version:site_of(constructor)
      if site then collectgarbage() end
      for _, owner in next, site and products.of({ [site] = true })[site] or {} do
        if reflect.type_of(owner) ~= "Figura" or owner.enEscena then
          return { name = field.key, key = "F10",
            why = ("what %s has made lacks it, and its value cannot be worked out")
            :format(syntax.name_of(part.diff.old, constructor.owner) or part.path) }
        end
      end
    end
  end
end

---A field that has been renamed throughout the game keeps its value in every table and figure.
---@param summary Summary
---@return Edit[] renamings
function instances.renamings(summary)
  if not next(summary.renames_fields) then return {} end
  local function rename(owner)
    local is_concerned, content = false, {}
    for from in next, summary.renames_fields do is_concerned = is_concerned or rawget(owner, from) ~= nil end
    for key, value in next, is_concerned and owner or {} do
      content[summary.renames_fields[key] and summary.renames[key] or key] = value
    end
    if is_concerned then fields.refill(owner, content) end
  end
  local owners = census.instances()
  owners[#owners + 1] = _G
  local list = {}
  for _, thing in ipairs(owners) do
    local owner, has_any = type(thing) == "table" and thing or reflect.fields_of(thing), false
    for from in next, owner and summary.renames_fields or {} do has_any = has_any or rawget(owner, from) ~= nil end
    if has_any then list[#list + 1] = { thing = thing, target = thing, act = function() rename(owner) end } end
  end
  return list
end

return instances
