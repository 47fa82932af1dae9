-- Carries an edit of a constructor to the live figures that it has made in play, except in fields that play has set.
-- It sees to what the trace cannot: fields that come or go, components, and things that the trace has missed. A plain
-- table gets new fields only.
local access = require "enginejs.game.reload.access"
local edits = require "enginejs.game.reload.edits"
local kept = require "enginejs.game.reload.kept"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local scalar = require("enginejs.game.reload.snapshot").scalar
local writes = require "enginejs.game.reload.writes"

local instances = {}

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
  if type(value) == "table" and reflect.type_of(target) ~= "Figura" then -- It may read back in another form.
    local probe = reloading.clone(target)
    if pcall(access.write, probe, key, value) then value = probe[key] end
  end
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
  if access.is_placement(target, key) then return false end
  local live, kind = access.read(target, key), type(old) == "userdata" and reflect.type_of(old)
  local are_alike = kind and kind ~= "Fuente" and kind == reflect.type_of(new) and kind == reflect.type_of(live)
  if not are_alike or live == old then
    if not (type(old) == "string" and live == old or holds(target, key, old)) then return holds(target, key, new) end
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
---@param settled table<any, table<any, boolean>>
---@param patches Edit[]
---@return table<any, boolean> missed
---@return string? why
local function apply_change(change, found, settled, patches)
  local missed, reached, old, key = {}, false, change.old and change.old[1], change.key
  local succeeded, new = false, nil
  if change.new then succeeded, new = pcall(change.new) end
  local is_same = succeeded and change.old and access.identical(old, new)
  if is_same and not change.if_property then return {} end -- A patch tells the audit that the new name is seen to.
  local is_known, is_table = succeeded and change.old, false
  for product, owner in next, found do
    is_table = type(product) == "table"
    local is_copied = type(new) == "table" and access.is_property(product, key) and not reflect.type_of(product[key])
    local is_settled = settled[product] ~= nil and settled[product][key] ~= nil
    reached = reached or is_settled and change.old ~= nil and not is_table
    local is_irrelevant = is_settled or change.is_selective and writes.constructor_of(product)
      or change.is_nested and not is_copied
      or change.is_implied and reflect.type_of(product) ~= "Transform"
      or change.if_property and not access.is_property(product, change.if_property)
      or change.unless_property and access.is_property(product, change.unless_property)
      or is_table and change.texts and change.texts[2] == ""
      or (is_table or change.is_selective) and change.old and not holds(product, key, old)
    if not is_irrelevant and is_known and (not is_table or change.is_added) then
      if not scalar[type(new)] then new = change.new() end -- Each gets its own.
      if patch(patches, owner, product, key, old, new) then reached = true else missed[owner] = true end
    elseif not is_irrelevant then
      local is_traced, value = false, nil
      if change.new_for then is_traced, value = change.new_for(product) end
      missed[owner] = not (is_traced and patch(patches, owner, product, key, nil, value)) or missed[owner]
    end
  end
  if reached or is_same or change.is_implied then return {} end
  if change.new and not succeeded then return missed, ("its new value fails: %s"):format(new) end
  if is_known and not is_table and not access.is_placement(next(missed), key) then
    return missed, ("play has set it in what %s has made"):format(change.maker)
  end
  local state = change.is_added and "lacks it" or "has the old value"
  return missed, ("what %s made before the edit %s"):format(change.maker, state)
end

---@param planned FieldPlan
---@param settled table<any, table<any, boolean>> The fields that have been worked out again, by thing.
---@param is_followed table<any, boolean> What has been seen to in the source. It receives more.
---@return Edit[] patches Those that have been made.
function instances.apply(planned, settled, is_followed)
  local plan = table.move(planned, 1, #planned, 1, {})
  table.move(planned.replacements, 1, #planned.replacements, #plan + 1, plan)
  local sites, patches, origins = {}, {}, {}
  for _, change in ipairs(plan) do sites[change.site] = change.site == change.maker_site end
  local found = products.of(sites)
  local function note(change, things, why)
    local name = type(change.key) == "string" and change.key or change.maker
    kept.add(change.site .. " " .. change.key, {
      name = name, position = change.position, why = why, key = "F10", things = things, is_tentative = true,
      was = change.old and change.old[1] or change.texts and change.texts[1],
      now = change.new and select(2, pcall(change.new)) or change.texts and change.texts[2],
    })
  end
  for _, change in ipairs(plan) do
    local count = #patches
    local missed, why = apply_change(change, found[change.site] or {}, settled, patches)
    for product, owner in next, is_followed[change.item or false] and found[change.site] or {} do
      local is_part = not scalar[type(access.read(product, change.key))] -- It has followed by itself.
      if is_part and writes.constructor_of(product) then missed[owner] = nil end
    end
    if why then note(change, missed, why) end
    is_followed[change.followed] = is_followed[change.followed] or found[change.site] ~= nil
    -- A property that copies a table, such as a colour's, leaves no product of the table's own constructor.
    for _, part in ipairs(#patches > count and change.parts or {}) do is_followed[part] = true end
    for index = count + 1, #patches do origins[patches[index]] = change end
  end
  for _, change in ipairs(plan) do
    if change.key == "radio" or change.key == "transform" then -- `radio` sets the size too, and so goes last.
      table.sort(patches, function(a, b) return a.key ~= "radio" and b.key == "radio" end)
      break
    end
  end
  for refused, problem in next, edits.apply(patches) do note(origins[refused], { [refused.thing] = true }, problem) end
  return patches
end

return instances
