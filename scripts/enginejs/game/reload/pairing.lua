-- Works out which thing of a new run is which thing of the run before. Figures go by id, nombre, the variable
-- that holds them, then kind and order; everything else by where it is held. Line numbers play no part.
local align = require "enginejs.game.reload.align"
local code = require "enginejs.game.reload.code"
local file_label = require("enginejs.game.outside.io").label
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local similarity_of = require "enginejs.game.reload.similarity"
local snapshot = require "enginejs.game.reload.snapshot"

---@class Pairing
---@field base Snapshot What the old code made.
---@field fresh Snapshot What the new code made.
---@field before Snapshot What the new code began with: these things are live already.
---@field existing table<any, boolean> All those things.
---@field base_of table<any, any> For the things of `fresh`.
---@field base_cell_of table<Cell, Cell>
---@field fresh_of table<any, any> Both, the other way round.
---@field similarity Similarity
---@field replaced table<function, function> Old closures of earlier units, and their new ones.
---@field old_locals table<string, Cell|false>
---@field new_locals table<string, Cell|false>
---@field suspects any[] The paired new things that may differ from their old selves.
---@field deep any[] New things that wait to be descended into.
---@field cells Cell[] New cells whose values wait.
---@field lists any[] New things whose items wait for the variables to have their say.
---@field keyed any[] New things with keys that are things themselves.
---@field closures function[] New closures whose upvalues wait.
---@field ids table<Snapshot, table<string, Figura>>
local Pairing = {}
Pairing.__index = Pairing

local scalar = snapshot.scalar
local DEPTH_LIMIT, SHORT_LIST = 100, 64

---@param value any
---@return boolean
local function looks_generated(value)
  return type(value) == "string" and #value == 10 and value:match("^_[%l%d]+$") ~= nil
end

---The figure whose automatic id this is. Each run makes other ids, so one stands for its figure.
---@param recorded Snapshot
---@param value any
---@return Figura?
function Pairing:figure_with_id(recorded, value)
  if not looks_generated(value) then return nil end
  if not self.ids[recorded] then
    self.ids[recorded] = {}
    for object, content in next, recorded.objects do
      if not content.id and reflect.type_of(object) == "Figura" then
        local id, other = object.id, self.ids[recorded][object.id]
        if not other or reflect.serial_of(object) < reflect.serial_of(other) then self.ids[recorded][id] = object end
      end
    end
  end
  return self.ids[recorded][value]
end

---@param recorded Snapshot
---@param value any
---@return string? kind Only things of one kind can be paired; nil for what stands for itself.
local function kind_of(recorded, value)
  if recorded.objects[value] then
    local kind = reflect.type_of(value)
    return kind ~= "Fuente" and kind or nil -- There is one for each file.
  end
  if scalar[type(value)] then return nil end
  if type(value) == "userdata" and not debug.getmetatable(value) then return nil end -- The key of a hidden field.
  if recorded.tables[value] then return "table" end
  if recorded.closures[value] then return "closure" end
  if type(value) == "function" then return debug.getupvalue(value, 1) and "foreign closure" or nil end
  return type(value) ~= "table" and not reflect.type_of(value) and (file_label(value) or type(value)) or nil
end

---@param recorded Snapshot
---@param thing any
---@return table?
local function content_of(recorded, thing)
  return recorded.objects[thing] or recorded.tables[thing]
end

---@param old any
---@param new any
---@return boolean paired Whether they are a new pair.
function Pairing:link(old, new)
  if old == nil or self.base_of[new] or self.fresh_of[old] then return false end
  local kind = kind_of(self.fresh, new)
  if not kind or kind ~= kind_of(self.base, old) then return false end
  if rawequal(old, new) or self.replaced[old] or self.existing[new] or self.existing[old] then return false end
  if kind == "foreign closure" and debug.getinfo(old, "S").linedefined ~= debug.getinfo(new, "S").linedefined then
    return false
  end
  self.base_of[new], self.fresh_of[old] = old, new
  if kind ~= "closure" then self.fresh.alias[new] = self.base.alias[old] or old end
  return true
end

---@param old any
---@param new any
---@param depth? integer
function Pairing:pair(old, new, depth)
  if not self:link(old, new) then return end
  if self.fresh.closures[new] then
    table.insert(self.closures, new)
  elseif (depth or 0) < DEPTH_LIMIT then
    self:descend(new, (depth or 0) + 1)
  else
    table.insert(self.deep, new)
  end
end

---@param before table
---@param after table
---@return boolean
function Pairing:is_unedited_list(before, after)
  if #before ~= #after then return false end
  for index = 1, #after <= SHORT_LIST and #after or 0 do
    if self.similarity.old_signature(before[index]) ~= self.similarity.new_signature(after[index]) then return false end
  end
  return true
end

---Pairs what a paired thing holds, and notes whether that is all the same: now, while it is in the cache.
---@param new any
---@param depth integer
function Pairing:descend(new, depth)
  local base, fresh, old = self.base, self.fresh, self.base_of[new]
  local before, after, has_metatable = base.objects[old], fresh.objects[new], false
  if not after then
    before, after = base.tables[old], fresh.tables[new]
    if not before or not after then return end
    has_metatable = (base.metatables[old] or fresh.metatables[new]) ~= nil
    self:pair(base.metatables[old], fresh.metatables[new], depth)
  end
  if reloading.holds_references(after) then self:pair_contents(new, before, after, depth) end
  if has_metatable or not reloading.is_unedited(before, after, self.base_of) then table.insert(self.suspects, new) end
end

---What is held under a name is paired at once. A list that was edited waits, as do keys that are things.
---@param new any
---@param before table
---@param after table
---@param depth integer
function Pairing:pair_contents(new, before, after, depth)
  local length, lists_things, has_thing_keys = #after, false, false
  for key, value in next, after do
    local key_type = type(key)
    if key_type == "string" and #key == 10 and looks_generated(key) or not scalar[key_type] then
      has_thing_keys = true
    elseif key_type == "number" and key >= 1 and key <= length and key % 1 == 0 then
      lists_things = lists_things or not scalar[type(value)]
    elseif not scalar[type(value)] then
      self:pair(before[key], value, depth)
    end
  end
  if has_thing_keys then table.insert(self.keyed, new) end
  if lists_things and self:is_unedited_list(before, after) then
    for index = 1, length do self:pair(before[index], after[index], depth) end
  elseif lists_things then
    table.insert(self.lists, new)
  end
end

---@param old Figura
---@param new Figura
---@return boolean
function Pairing:are_named_apart(old, new)
  local before, after = self.base.objects[old], self.fresh.objects[new]
  if not before or not after then return false end
  local function differ(label)
    return before[label] and after[label] and before[label] ~= after[label] and not looks_generated(after[label])
  end
  if not differ("id") and not differ("nombre") then return false end
  return self.similarity.old_signature(before.transform) ~= self.similarity.new_signature(after.transform)
end

---Pairs by kind and order the items of two lists that are not yet paired.
---@param old_items any[]
---@param new_items any[]
function Pairing:pair_in_order(old_items, new_items)
  local groups, kinds = {}, {}
  local function collect(recorded, items, side, paired)
    for index = 1, #items do
      local item = items[index]
      local kind = not paired[item] and kind_of(recorded, item)
      if kind and not self.existing[item] then
        kind = kind == "Figura" and recorded.objects[item] and recorded.objects[item].tipo or kind
        if not groups[kind] then groups[kind], kinds[#kinds + 1] = { {}, {} }, kind end
        table.insert(groups[kind][side], item)
      end
    end
  end
  collect(self.base, old_items, 1, self.fresh_of)
  collect(self.fresh, new_items, 2, self.base_of)
  for _, kind in ipairs(kinds) do
    align.items(groups[kind][1], groups[kind][2], self.similarity, function(old, new)
      if not self:are_named_apart(old, new) then self:pair(old, new) end
    end)
  end
end

---@param new any
function Pairing:pair_list(new)
  self:pair_in_order(content_of(self.base, self.base_of[new]) or {}, content_of(self.fresh, new) or {})
end

---@param new any
function Pairing:pair_by_keys(new)
  local before, after = content_of(self.base, self.base_of[new]) or {}, content_of(self.fresh, new) or {}
  local function keys(content)
    local list = {}
    for key in next, content do list[#list + 1] = key end
    return list
  end
  self:pair_in_order(keys(before), keys(after))
  for key, value in next, after do
    local figure = self.base_of[self:figure_with_id(self.fresh, key) or false]
    self:pair(before[figure and figure.id or self.base_of[key] or key], value)
  end
end

---@param old Cell?
---@param new Cell?
function Pairing:pair_cells(old, new)
  if not old or not new or self.base_cell_of[new] or self.fresh_of[old] then return end
  if old.id ~= new.id and (self.before.cells[new.id] or self.before.cells[old.id]) then return end
  self.base_cell_of[new], self.fresh_of[old] = old, new
  table.insert(self.cells, new)
end

---@param new function
function Pairing:pair_upvalues(new)
  local by_name = {}
  for _, cell in ipairs(self.base.closures[self.base_of[new]]) do by_name[cell.name] = cell end
  for _, cell in ipairs(self.fresh.closures[new]) do self:pair_cells(by_name[cell.name], cell) end
end

---@param label string
function Pairing:pair_by_label(label)
  local function index(recorded)
    local unique = {}
    for object, content in next, recorded.labelled do
      local name = content[label]
      if name and not looks_generated(name) and reflect.type_of(object) == "Figura" then
        unique[name] = unique[name] == nil and object
      end
    end
    return unique
  end
  local olds = index(self.base)
  for name, new in next, index(self.fresh) do
    if new and olds[name] and self:link(olds[name], new) then table.insert(self.deep, new) end
  end
end

---Locals go in the order of their declaration, so that a thing is known by its first name.
function Pairing:pair_locals()
  local function each_local(recorded, visit)
    local counts = {}
    for _, scope in ipairs(recorded.scopes) do
      for index, name in ipairs(scope.names) do
        local key = scope.path .. ":" .. name
        counts[key] = (counts[key] or 0) + 1
        visit(key .. ":" .. counts[key], scope.values[index])
      end
    end
  end
  local olds = {}
  each_local(self.base, function(key, value) olds[key] = value end)
  each_local(self.fresh, function(key, value) self:pair(olds[key], value) end)
end

---What was there before the run is its own counterpart.
function Pairing:pair_existing()
  local function keep(thing)
    if self.base_of[thing] or not content_of(self.base, thing) or not content_of(self.fresh, thing) then return end
    self.base_of[thing], self.fresh_of[thing] = thing, thing
    self:descend(thing, 0)
  end
  for _, root in ipairs(snapshot.roots) do keep(root) end
  for thing in next, self.before.tables do keep(thing) end
  for thing in next, self.before.objects do keep(thing) end
  for id in next, self.before.cells do self:pair_cells(self.base.cells[id], self.fresh.cells[id]) end
end

---Works off the waiting things, always going back to the surest kind of evidence.
function Pairing:settle()
  local scene = { true }
  local stages = {
    { self.deep, function(new) self:descend(new, 0) end },
    { self.cells, function(cell) self:pair(self.base_cell_of[cell].value, cell.value) end },
    { self.closures, function(new) self:pair_upvalues(new) end },
    { self.lists, function(new) self:pair_list(new) end },
    { scene, function() self:pair_in_order(self.base.figures, self.fresh.figures) end },
    { self.keyed, function(new) self:pair_by_keys(new) end },
  }
  local index = 1
  while stages[index] do
    local waiting = table.remove(stages[index][1])
    if waiting then stages[index][2](waiting) end
    index = waiting and 1 or index + 1
  end
end

---@class Comparison
---@field base Snapshot
---@field fresh Snapshot
---@field before Snapshot
---@field old_code Code
---@field new_code Code
---@field replaced table<function, function>

---@param comparison Comparison Its snapshots have been described.
---@return Pairing
function Pairing.of(comparison)
  local base, fresh = comparison.base, comparison.fresh
  local self = setmetatable({
    base = base, fresh = fresh, before = comparison.before, replaced = comparison.replaced,
    similarity = similarity_of(base, fresh, comparison.old_code, comparison.new_code),
    base_of = {}, base_cell_of = {}, fresh_of = {}, ids = {},
    suspects = {}, deep = {}, cells = {}, closures = {}, lists = {}, keyed = {},
  }, Pairing)
  self.existing = {}
  for _, things in ipairs { self.before.tables, self.before.closures, self.before.objects } do
    for thing in next, things do self.existing[thing] = true end
  end
  self.old_locals = base.locals or code.top_level_cells(comparison.old_code, base)
  self.new_locals = code.top_level_cells(comparison.new_code, fresh)
  self:pair_by_label("id")
  self:pair_by_label("nombre")
  for key, cell in next, self.new_locals do self:pair_cells(self.old_locals[key] or nil, cell or nil) end
  self:pair_locals()
  self:pair_existing()
  self:settle()
  return self
end

return Pairing
