-- Whether new code would fail on what play has made with the old: for want of a field or a variable that only a
-- function's next call would set, on a field that has moved, or on a table that was filled to another size.
local access = require "enginejs.game.reload.access"
local code = require "enginejs.game.reload.code"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local syntax = require "enginejs.game.reload.syntax"
local usage = require "enginejs.game.reload.usage"
local writes = require "enginejs.game.reload.writes"

---A function that runs in every step or so will soon have done its work again.
---@param site integer
---@return boolean
local function has_run_rarely(site)
  return code.calls[site] ~= nil and code.calls[site] <= math.max(g.contador // 30, 2)
end

---@param included Change[]
---@param name any
---@param maker integer The site of the function that sets it.
---@param setter Item The field or statement that does. What follows it in its block can count on it.
---@return boolean
local function is_relied_on(included, name, maker, setter)
  while setter.kind == "field" do setter = assert(setter.sequence.item) end
  for _, change in ipairs(included) do
    for _, part in ipairs(change.parts) do
      local hunk = part.hunk
      local is_elsewhere = part.version:site_of(hunk.sequence.owner) ~= maker
        or hunk.new_last < setter.first or hunk.new_first > setter.sequence.last
      if is_elsewhere and usage.relies_on(part.diff.new, hunk.new_first, hunk.new_last, name) then return true end
    end
  end
  return false
end

---@param attempt Attempt
---@param change FieldChange
---@return table<any, any> owners By each thing that its constructor has made in play, and that the game can reach.
local function live_products(attempt, change)
  local owners = products.of({ [change.site] = change.site == change.maker_site })[change.site] or {}
  for product, owner in next, owners do owners[product] = attempt:is_live(owner) and owner or nil end
  return owners
end

---@param attempt Attempt
---@param included Change[]
---@param plan FieldChange[]
---@return Conflict?
local function check_fields(attempt, included, plan)
  for _, change in ipairs(plan) do
    local is_unknown = change.is_added and not change.new
    if is_unknown and change.setter and is_relied_on(included, change.key, change.maker_site, change.setter) then
      for product, owner in next, live_products(attempt, change) do
        local lacks = access.read(product, change.key) == nil and not (change.new_for and change.new_for(product))
        if lacks and (reflect.type_of(owner) ~= "Figura" or owner.enEscena) then
          local why = ("what %s has made lacks it, and its value cannot be worked out"):format(change.maker)
          return { name = change.key, key = "F10", why = why, things = { [owner] = reflect.type_of(owner) and true } }
        end
      end
    end
  end
end

---A constructor that loses one field and gains another may have had it renamed, where the game still has the old name.
---@param attempt Attempt
---@param plan FieldChange[]
---@return Conflict?
local function check_moves(attempt, plan)
  local gains = {}
  for _, change in ipairs(plan) do gains[change.site] = gains[change.site] or change.is_added end
  for _, change in ipairs(plan) do
    if gains[change.site] and change.texts and change.texts[2] == "" then
      for product in next, live_products(attempt, change) do
        if writes.has(product, change.key) and not access.is_property(product, change.key) then
          local why = "the edit moves or replaces it, and what play has made of it would be lost"
          return { name = change.key, key = "F10", why = why }
        end
      end
    end
  end
end

---@param attempt Attempt
---@param part Part
---@param name string
---@return boolean # Whether it is a global or a top-level local that is nil.
local function is_unset(attempt, part, name)
  local owner = part.hunk.sequence.owner
  while owner do
    if owner.declared[name] then return false end
    owner = owner.owner
  end
  local scope = attempt.upgrade.scopes[part.version:site_of(part.diff.old.main)]
  local index = scope and access.upvalues_of(scope)[name]
  if attempt.names[name] then return false end
  return (index and access.cell_at(scope, index) or function() return rawget(_G, name) end)() == nil
end

---@param part Part
---@param name string
---@return boolean # Whether it is a field that the edit brings in, and sets in just one place.
local function is_set_once(part, name)
  local tokens, count = part.diff.new.tokens, 0
  if not syntax.is_name(name) or syntax.words(part.diff.old)[name] then return false end
  for at, token in ipairs(tokens) do count = count + (token == name and tokens[at + 1] == "=" and 1 or 0) end
  return count <= 1
end

---@param part Part
---@param item Item An assignment.
---@return boolean # Whether it is to one of the engine's properties, which all have values.
local function is_of_component(part, item)
  local target = syntax.text(part.diff.new, item.first, item.last):match("^[^=]*")
  return (target:find("^g %.") or target:find("%. transform %.") or target:find("%. rigido %.")) ~= nil
end

---@param attempt Attempt
---@param included Change[]
---@param plan FieldChange[]
---@return Conflict?
local function check_statements(attempt, included, plan)
  local is_planned = {}
  for _, change in ipairs(plan) do is_planned[change.key] = true end
  for _, change in ipairs(included) do
    for _, part in ipairs(change.parts[2] and change.parts or {}) do
      local item, site = part.hunk.is_whole and part.hunk.new_item, part.version:site_of(part.hunk.sequence.owner)
      local targets = item and item.kind == "simple" and code.calls[site] and usage.targets_of(part.diff.new, item)
      for _, target in ipairs(targets or {}) do
        local name = target.name
        local is_missing = target.root == name and has_run_rarely(site) and is_unset(attempt, part, name)
          or target.root ~= name and not is_planned[name] and code.calls[site] < g.contador // 2 + 2
          and is_set_once(part, name) and not is_of_component(part, item --[[@as Item]])
        if is_missing and is_relied_on(included, name, site, item --[[@as Item]]) then
          local setter = syntax.name_of(part.diff.old, part.hunk.sequence.owner) or part.path
          return { name = name, key = "F10", why = ("%s, which sets it, has already run"):format(setter) }
        end
      end
    end
  end
end

---@param attempt Attempt
---@return Conflict?
local function check_sizes(attempt)
  for _, version in next, code.running do
    for name, edit in next, attempt.variables do
      local may_bound = type(edit) == "table" and type(edit.old) == "number" and version:mentions(name)
      for _, item in ipairs(may_bound and usage.items_using(version:outline(), { [name] = true }) or {}) do
        local owner = item.sequence.owner
        local filled = item.kind == "for" and has_run_rarely(version:site_of(owner))
          and usage.table_filled_by(version:outline(), item)
        if filled then
          local why = ("%s filled it in play, to the size that the edit changes"):format(version:describe(owner))
          return { name = filled, key = "F10", why = why }
        end
      end
    end
  end
end

---@param attempt Attempt
---@param included Change[]
---@param plan FieldChange[]
---@return Conflict?
return function(attempt, included, plan)
  return check_fields(attempt, included, plan) or check_moves(attempt, plan)
    or check_statements(attempt, included, plan) or check_sizes(attempt)
end
