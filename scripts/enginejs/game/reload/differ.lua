-- Finds a unit's edits, once its two runs are paired.
local Places = require "enginejs.game.reload.places"
local access = require "enginejs.game.reload.access"
local functions = require "enginejs.game.native.functions"
local joints = require "enginejs.game.reload.joints"
local lists = require "enginejs.game.reload.lists"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
local state = require "enginejs.game.state"
local surfaces = require "enginejs.game.native.surfaces"
local tile_import = require "enginejs.game.native.tile_import"
local tween_fields = require "enginejs.game.reload.tween_fields"

---@class Differ
---@field pairing Pairing
---@field places Places
---@field edits Edit[]
---@field joint_edits JointEdit[] Those among them that add, move or remove a joint.
---@field added { holder: any, key: any, value: any }[] The variables that the edit brings in, and new fields.
---@field removed Edit[] The variables that it takes away. Nothing need be done to them.
---@field repaints? boolean Whether they change pixels of a canvas, or cells of a map.
---@field private scopes_of table<lightuserdata, function> A scope alone speaks for its variables.
---@field private seen_cells table<lightuserdata, boolean>
local Differ = {}
Differ.__index = Differ

---@private
---@param closure function
---@param name string
---@param old any
---@param new any
---@return Edit?
function Differ:variable_edit(closure, name, old, new)
  local indices = access.upvalues_of(closure)
  local index = indices[name] or indices[self.pairing.summary.old_names[name] or false]
  local id = index and debug.upvalueid(closure, index)
  if not id or self.seen_cells[id] or (self.scopes_of[id] or closure) ~= closure then return nil end
  self.seen_cells[id] = true
  return { thing = closure, target = access.cell_at(closure, index), key = name, old = old, new = new }
end

---@private
---@param edit Edit Its target is its thing.
function Differ:add(edit)
  local list, substitute = self.edits, self.places:substitute_for(edit.thing)
  list[#list + 1] = edit
  if rawequal(substitute, edit.thing) then return end
  list[#list + 1] = reflect.copy_table(edit)
  list[#list].target, edit.is_superseded = substitute, true
end

---@private
---@param thing any
---@param key any
---@param old any
---@param new any
function Differ:add_field(thing, key, old, new)
  local moved, field = tween_fields.ended_at(thing, key)
  if moved and old ~= nil and new ~= nil then -- What is left of a tween's goal is in its target.
    local live = access.read(moved, field)
    self:add { thing = moved, target = moved, key = field, old = live == old and live or old, new = new }
    self:add { thing = thing, target = thing, key = key, old = old, new = new, is_superseded = true }
  elseif type(thing) == "function" then
    self.edits[#self.edits + 1] = self:variable_edit(thing, key, old, new)
  else
    self:add { thing = thing, target = thing, key = key, old = old, new = new }
  end
end

---A variable that only one of the two closures has belongs to another, unless they are scopes.
---@private
---@param old function
---@param new function
---@param before table
---@param after table
function Differ:compare_variables(old, new, before, after)
  local pairing = self.pairing
  local is_scope, had = functions.is_scope(old), rawequal(old, new) and pairing.before.heap:content(old)
  local old_names, new_names = pairing.base.heap:names_of(old), access.upvalues_of(new)
  for from, to in next, pairing.summary.renamed_variables do
    old_names[to] = old_names[to] or not new_names[from] and old_names[from]
  end
  for name in next, new_names do
    local value = pairing:live(after[name])
    local was = (old_names[name] and before or had or { [name] = value })[name]
    if not access.identical(was, value) then self:add_field(old, name, was, value) end
    if is_scope and not old_names[name] then table.insert(self.added, { holder = new, key = name, value = value }) end
  end
  for name, is_there in next, is_scope and old_names or {} do
    if is_there and not new_names[name] and not new_names[pairing.summary.renamed_variables[name] or false] then
      self.removed[#self.removed + 1] = self:variable_edit(old, name, before[name], nil)
    end
  end
end

---Moves the items of a list out of its content, if they are to be merged as items and not as fields: when the edit
---changes the length or the things, or play has changed the length, an index no longer means what it did.
---@private
---@param old table
---@param before table
---@param after table
function Differ:compare_items(old, before, after)
  local olds, news, has_things = lists.items_of(before), lists.items_of(after), false
  for index, item in ipairs(news) do
    news[index], has_things = self.pairing:live(item), has_things or not scalar[type(item)]
  end
  local live = #olds == #news and not has_things and lists.items_of(self.places:substitute_for(old))
  if live and (#live == #olds or lists.are_equal(table.move(live, 1, #olds, 1, {}), olds)) then return end
  for index = 1, math.max(#olds, #news) do before[index], after[index] = nil, nil end
  if not lists.are_equal(olds, news) then self:add { thing = old, target = old, old_items = olds, new_items = news } end
end

---The engine makes the tables of its state on first use, so a run may lack one that play has since made.
---@private
---@param live table
---@param before table
---@param after table
function Differ:compare_lazy_parts(live, before, after)
  for key, part in next, live do
    if type(key) == "string" and type(part) == "table" and (before[key] == nil) ~= (after[key] == nil) then
      local old, new = self.pairing:old_content(before[key]) or {}, self.pairing.fresh.heap:content(after[key]) or {}
      before[key], after[key] = nil, nil
      self:compare_lazy_parts(part, old, new)
      self:compare_contents(part, old, new)
    end
  end
end

---@private
---@param old any
---@param before table
---@param after table
function Differ:compare_contents(old, before, after)
  local pairing, keys, values = self.pairing, {}, {}
  if type(old) == "table" then self:compare_items(old, before, after) end
  for key, value in next, after do
    key, value = pairing:live(key), pairing:live(value)
    values[key] = value
    if not access.same(old, key, before[key], value) then keys[#keys + 1] = key end
  end
  for key in next, before do
    if values[key] == nil then keys[#keys + 1] = key end
  end
  if keys[2] and access.is_object(old) then
    local ranks = access.shape_of(old).ranks
    table.sort(keys, function(a, b) return (ranks[a] or 0) < (ranks[b] or 0) end)
  end
  for _, key in ipairs(keys) do
    -- `g` and `package.loaded` get the engine's own functions and modules on first use.
    local value = values[key] or before[key]
    local is_cache = rawequal(old, g) and type(value) == "function" and not functions.site(value)
    if not is_cache then self:add_field(old, key, before[key], values[key]) end
    if before[key] == nil and not is_cache then table.insert(self.added, { key = key, value = values[key] }) end
  end
end

---@private
---@param old any
---@param new any
function Differ:compare(old, new)
  local pairing = self.pairing
  local before, old_metatable = pairing:old_content(old)
  local after, metatable = pairing.fresh.heap:content(new)
  after = tween_fields.named(new, after)
  if not (before and after) then return end
  if type(old) == "function" then return self:compare_variables(old, new, before, after) end
  if rawequal(old, state) or rawequal(pairing.base.heap:holder(old), state) then
    self:compare_lazy_parts(old, before, after)
  end
  self:compare_contents(old, before, after)
  metatable = pairing:live(metatable)
  if type(old) == "table" and not rawequal(old_metatable, metatable) then
    table.insert(self.edits, { thing = old, target = old, act = function() debug.setmetatable(old, metatable) end })
  end
end

---What earlier units have added to the scene, or taken from it, is theirs to edit.
---@private
function Differ:compare_scenes()
  local pairing = self.pairing
  local was_there, made = assert(lists.positions(pairing.before.figures)), pairing.base.heap
  local olds, news, figures, matching = pairing:old_figures(), {}, pairing.fresh.figures, pairing.matching
  olds = lists.filter(olds, function(figure) return was_there[figure] or made:is_new(figure) end)
  local in_old = next(was_there) and assert(lists.positions(olds)) or was_there
  for index = 1, #figures do
    local figure = figures[index]
    if not was_there[figure] or in_old[figure] then news[#news + 1] = matching:old_of(figure) or figure end
  end
  if lists.are_equal(olds, news) then return end
  table.insert(self.edits, { thing = pairing.base.figures, target = g.figuras, old_items = olds, new_items = news })
end

---@private
function Differ:compare_cells()
  local pairing = self.pairing
  for new, after in next, pairing.fresh.cells do
    local old = pairing.matching:old_of(new)
    local before = pairing.base.cells[old or false]
    local merge = reflect.type_of(old) == "Imagen" and not surfaces.are_alike(before, after) and surfaces.merge
      or reflect.type_of(before) == "Celdas" and tile_import.merge_cells
    if merge then
      self.repaints = self.repaints or merge == surfaces.merge or not tile_import.have_same_cells(before, after)
      table.insert(self.edits, { thing = old, target = old, act = function() merge(old, before, after) end })
    end
  end
end

---@param pairing Pairing
---@return Differ
function Differ.of(pairing)
  local self = setmetatable({
    pairing = pairing, places = Places.of(pairing.base),
    edits = {}, added = {}, removed = {}, seen_cells = {}, scopes_of = {},
  }, Differ)
  for _, scope in ipairs(pairing.base.scopes) do
    for _, index in next, pairing.matching:new_of(scope) and access.upvalues_of(scope) or {} do
      self.scopes_of[debug.upvalueid(scope, index)] = scope
    end
  end
  local changes, others = pairing.matching:differences()
  local has_other_order = not pairing.base.scene
  for _, new in ipairs(others) do has_other_order = has_other_order or rawequal(new, pairing.fresh.figures) end
  if has_other_order then self:compare_scenes() end
  local list, heap = self.edits, pairing.base.heap
  for at = 1, #changes, 4 do
    local thing, key, old, new = changes[at], changes[at + 1], changes[at + 2], changes[at + 3]
    local owner = type(thing) == "userdata" and heap:owner(thing)
    if owner and reflect.type_of(owner) == "Figura" and owner.enEscena then -- The bulk, which has no substitute.
      list[#list + 1] = { thing = thing, target = thing, key = key, old = old, new = new }
    else
      self:add_field(thing, key, old, new)
    end
  end
  for _, new in ipairs(others) do
    if not rawequal(new, pairing.fresh.figures) then self:compare(pairing.matching:old_of(new), new) end
  end
  for _, old in ipairs(pairing.matching:select("altered")) do
    if type(old) ~= "userdata" then self:compare(old, old) end
  end
  self:compare_cells()
  self.joint_edits = joints.edits(pairing)
  table.move(self.joint_edits, 1, #self.joint_edits, #list + 1, list)
  return self
end

return Differ
