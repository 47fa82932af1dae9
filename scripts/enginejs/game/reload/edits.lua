-- A three-way merge: what differs between the old code's result and the new code's is an edit, to be made in the live
-- game. All else keeps the value that play has given it.
local edit_scene = require "enginejs.game.reload.scene_edit"
local lists = require "enginejs.game.reload.lists"
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local state = require "enginejs.game.state"
local substitutes = require "enginejs.game.reload.substitutes"
local tile_import = require "enginejs.game.native.tile_import"

---One change to the live game, in terms of live things.
---@class Edit
---@field target any A table, an engine object, the id of a cell, or g.figuras.
---@field apply fun()

---@class Differ
---@field pairing Pairing
---@field edits Edit[]
---@field redirections Edit[] They point new engine objects at live things, and so go before the others.
---@field withheld table<any, boolean> New figures that the last edit of a scene kept out of it.
---@field in_state table<table, boolean> The new run's enginejs.game.state, and the tables directly in it.
local Differ = {}
Differ.__index = Differ

local scalar = require("enginejs.game.reload.snapshot").scalar

---The properties of a type: the order in which a constructor sets them, and their defaults.
---@alias Shape { ranks: table<string, integer>, defaults: table<string, any> }

---@type table<string, Shape>
local shapes = {}

---@param object any
---@return Shape
local function shape_of(object)
  local name = reflect.type_of(object) or "g"
  if not shapes[name] then
    local order, defaults = reloading.describe_type(object)
    shapes[name] = { ranks = assert(lists.positions(order)), defaults = defaults }
  end
  return shapes[name]
end

---@param old any A value of the old run.
---@return any live
function Differ:from_old(old)
  local pairing = self.pairing
  if scalar[type(old)] then
    local figure = pairing:figure_with_id(pairing.base, old)
    return figure and self:from_old(figure).id or old
  end
  local live = pairing.base.alias[old] or old
  return type(live) == "function" and pairing.base.closures[old] and pairing.replaced[live] or live
end

---A paired thing lives on as its old self. A closure is the exception: the new one takes over.
---@param new any A value of the new run.
---@return any live
function Differ:from_new(new)
  local pairing = self.pairing
  if scalar[type(new)] then
    local figure = pairing:figure_with_id(pairing.fresh, new)
    return figure and self:from_new(figure).id or new
  end
  return pairing.fresh.alias[new] or new
end

---@param a any
---@param b any
---@return boolean
local function identical(a, b)
  if rawequal(a, b) then return type(a) ~= "number" or math.type(a) == math.type(b) end
  return type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end

---For properties whose getter makes a new table, such as `puntos`.
---@param a any
---@param b any
---@return boolean
local function equal_values(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return identical(a, b) end
  for key, value in next, a do
    if not equal_values(value, b[key]) then return false end
  end
  for key in next, b do
    if a[key] == nil then return false end
  end
  return true
end

---@param target any
---@param apply fun()
function Differ:add(target, apply)
  self.edits[#self.edits + 1] = { target = target, apply = apply }
end

---The live keys whose values differ between two contents, with their new values.
---@param before table
---@param after table
---@return table<any, { [1]: any }>? changes
function Differ:changes(before, after)
  if reloading.is_unedited(before, after, self.pairing.base_of) then return nil end
  local changes, olds
  local function note(key, value)
    changes = changes or {}
    changes[key] = { value }
  end
  for key, value in next, before do
    local is_name = type(key) == "string" and #key ~= 10
    local live_key = is_name and key or self:from_old(key)
    if not is_name and (not rawequal(live_key, key) or not scalar[type(key)]) then
      olds = olds or {}
      olds[live_key] = value
    elseif after[key] == nil then
      note(key, nil)
    end
  end
  for key, value in next, after do
    local live_key, old = (olds or before[key] == nil) and self:from_new(key) or key, before[key]
    if olds and olds[live_key] ~= nil then
      old, olds[live_key] = olds[live_key], nil
    elseif not rawequal(live_key, key) then
      old = nil
    end
    local unchanged = scalar[type(value)] and identical(old, value)
    if not unchanged and not identical(self:from_old(old), self:from_new(value)) then
      note(live_key, self:from_new(value))
    end
  end
  if olds then
    for key in next, olds do note(key, nil) end
  end
  return changes
end

---@param items any[]
---@param translate fun(self: Differ, item: any): any
---@return any[]
function Differ:live_items(items, translate)
  local list = {}
  for index = 1, #items do list[index] = translate(self, items[index]) end
  return list
end

---A list is merged item by item if its items are things, or if play has changed its length, which would
---make indices mean something else. Otherwise an index is a field like any other.
---@param old any[]
---@param new any[]
---@param live any[]
---@return boolean
local function merges_by_item(old, new, live)
  if not lists.positions(old) or not lists.positions(new) then return false end
  if rawlen(live) ~= #old then return true end
  for _, list in ipairs { old, new } do
    for index = 1, #list do
      if scalar[type(list[index])] then return false end
    end
  end
  return true
end

---Leaves out withheld figures, and the tables that hold one.
---@param items any[]
---@return any[]
function Differ:without_withheld(items)
  if not next(self.withheld) then return items end
  local kept = {}
  for _, item in ipairs(items) do
    local is_withheld = self.withheld[item]
    for _, value in next, self.pairing.fresh.tables[item] or {} do is_withheld = is_withheld or self.withheld[value] end
    if not is_withheld then kept[#kept + 1] = item end
  end
  return kept
end

---@param live table
---@param before table
---@param after table
function Differ:compare_tables(live, before, after)
  local changes = self:changes(before, after)
  if not changes then return end
  local old, new = self:live_items(before, self.from_old), self:live_items(after, self.from_new)
  self:add(live, function()
    local length = rawlen(live)
    local by_item = #old + #new > 0 and merges_by_item(old, new, live)
    if by_item then
      local items = {}
      for index = 1, length do items[index] = rawget(live, index) end
      local merged = lists.merge(old, self:without_withheld(new), items)
      for index = 1, math.max(length, #merged) do rawset(live, index, merged[index]) end
    end
    for key, value in next, changes do
      if not (by_item and (old[key] ~= nil or new[key] ~= nil)) then rawset(live, key, value[1]) end
    end
  end)
end

---@param live any
---@param before table
---@param after table
function Differ:compare_objects(live, before, after)
  local changes = self:changes(before, after)
  if not changes then return end
  local shape = shape_of(live)
  local names = {}
  for key, value in next, changes do
    if shape.ranks[key] then
      names[#names + 1] = key
    elseif key == "cells" and reflect.type_of(live) == "Celdas" then
      self:add(live, function() tile_import.merge_cells(live, before.cells, after.cells) end)
    else
      self:add(live, function() live[key] = value[1] end)
    end
  end
  if names[2] then table.sort(names, function(a, b) return shape.ranks[a] < shape.ranks[b] end) end
  for _, name in ipairs(names) do
    local value = changes[name][1]
    if value == nil then value = shape.defaults[name] end
    if type(value) ~= "table" or not equal_values(before[name], value) then
      self:add(live, function() live[name] = value end)
    end
  end
end

---The engine makes the tables of its state on first use, so a run may lack one that play has since made.
---@param live table
---@param before table
---@param after table
function Differ:compare_state(live, before, after)
  local pairing, fixed_before, fixed_after = self.pairing, reflect.copy_table(before), reflect.copy_table(after)
  for key, value in next, live do
    local old, new = pairing.base.tables[before[key] or false], pairing.fresh.tables[after[key] or false]
    local is_part = type(key) == "string" and type(value) == "table"
    if is_part and (before[key] == nil and new or after[key] == nil and old) then
      if new then pairing.fresh.alias[after[key]] = value end
      self:compare_state(value, old or {}, new or {})
      fixed_before[key], fixed_after[key] = nil, nil
    end
  end
  self:compare_tables(live, fixed_before, fixed_after)
end

---A substitute takes the edits of numbers, and of what it still has as the original had it. Where it has another
---text or function, that is what makes it another one: the next shape, say.
---@param old any
---@param new any
---@param substitute any
function Differ:compare_substitute(old, new, substitute)
  local base, fresh = self.pairing.base, self.pairing.fresh
  local before, after = base.objects[old] or base.tables[old], {}
  for key, value in next, fresh.objects[new] or fresh.tables[new] do after[key] = value end
  for key, value in next, before do
    local is_free = type(key) ~= "string" or type(value) == "number"
    if not is_free and not identical(self:from_old(value), substitutes.read(substitute, key)) then
      after[key] = self.pairing.fresh_of[value] or value
    end
  end
  local compare = fresh.objects[new] and self.compare_objects or self.compare_tables
  compare(self, substitute, before, after)
end

---@param old any
---@param new any
function Differ:compare(old, new)
  local base, fresh = self.pairing.base, self.pairing.fresh
  local live, properties = base.alias[old] or old, fresh.objects[new]
  if properties then
    self:compare_objects(live, base.objects[old], properties)
  elseif fresh.tables[new] then
    (self.in_state[new] and self.compare_state or self.compare_tables)(self, live, base.tables[old], fresh.tables[new])
    local metatable = self:from_new(fresh.metatables[new])
    if not rawequal(self:from_old(base.metatables[old]), metatable) then
      self:add(live, function() debug.setmetatable(live, metatable) end)
    end
  end
end

---@param old Cell
---@param new Cell
function Differ:compare_cells(old, new)
  local value = self:from_new(new.value)
  if identical(self:from_old(old.value), value) then return end
  self:add(old.id, function() debug.setupvalue(old.holder, old.index, value) end)
end

function Differ:compare_scenes()
  local pairing = self.pairing
  if reloading.is_unedited(pairing.base.figures, pairing.fresh.figures, pairing.base_of) then return end
  local old = self:live_items(pairing.base.figures, self.from_old)
  local in_old, was_there = assert(lists.positions(old)), assert(lists.positions(pairing.before.figures))
  local new, origins = {}, {}
  for _, figure in ipairs(pairing.fresh.figures) do
    if in_old[figure] or not was_there[figure] then -- Or else an earlier unit's edit added it.
      origins[#new + 1], new[#new + 1] = pairing.fresh.origins[figure], self:from_new(figure)
    end
  end
  self:add(g.figuras, function() self.withheld = edit_scene(old, new, origins) end)
end

---@param pairing Pairing Whose `replaced` already has its closures.
---@return Differ
function Differ.of(pairing)
  local self = setmetatable({ pairing = pairing, edits = {}, redirections = {}, withheld = {},
    in_state = { [state] = true } }, Differ)
  local fresh = pairing.fresh
  for _, part in next, fresh.tables[state] do
    if fresh.tables[part] then self.in_state[part] = true end
  end
  self:compare_scenes()
  local found
  for _, new in ipairs(pairing.suspects) do
    local old, count = pairing.base_of[new], #self.edits
    self:compare(old, new)
    if #self.edits > count and fresh.alias[new] then
      found = found or substitutes.find(pairing)
      if found[new] then self:compare_substitute(old, new, found[new]) end
    end
  end
  for new, old in next, pairing.base_cell_of do self:compare_cells(old, new) end
  return self
end

return Differ
