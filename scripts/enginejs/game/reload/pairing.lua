-- Works out which thing of a new run is which thing of the run before. Figures go by id or nombre; everything by the
-- variable or field that holds it; and the items of a list by the constructor that made them and what they hold.
-- Where that leaves a doubt, the doubt is noted.
local access = require "enginejs.game.reload.access"
local align = require "enginejs.game.reload.align"
local changes = require "enginejs.game.reload.changes"
local file_label = require("enginejs.game.outside.io").label
local functions = require "enginejs.game.native.functions"
local joints = require "enginejs.game.reload.joints"
local reflect = require "enginejs.shared.native.reflect"
local reloading = require "enginejs.game.native.reloading"
local scalar = require("enginejs.game.reload.snapshot").scalar
local tween_fields = require "enginejs.game.reload.tween_fields"

---@class Pairing
---@field base Snapshot What the old code made. Its things are the live ones.
---@field fresh Snapshot What the new code made.
---@field before Snapshot What the new code began with.
---@field summary Summary
---@field matching Matching
---@field doubts { list: any, item: any, is_lost: boolean? }[] Old items that were paired by a guess, or that may have a
---counterpart which was not found; and the old list of each.
---@field private moved table<any, integer> The old things that another constructor now makes, with its site.
---@field live_ids table<string, string> The automatic ids of new figures, that have been met, and their counterparts'.
---@field private figures_by_id? table<string, Figura>
---@field private waiting any[] New things whose contents the matching could not pair alone.
---@field private lists any[] Those whose items wait until the variables have had their say.
---@field private keyed any[] Those with keys that are things.
local Pairing = {}
Pairing.__index = Pairing

---The things whose constructors have been moved, as to a module, each with the site that it now has.
---@type table<any, integer>
local moved_sites = setmetatable({}, { __mode = "k" })

---@param thing any
---@return integer?
local function site_of(thing)
  return moved_sites[thing] or functions.site(thing)
end

---@param value any
---@return boolean
local function looks_generated(value)
  return type(value) == "string" and #value == 10 and value:match("^_[%l%d]+$") ~= nil
end

---@param before table What a figure held.
---@param after table
---@return boolean
local function are_named_apart(before, after)
  local function differ(label) return before[label] and after[label] and before[label] ~= after[label] end
  return differ("id") and not looks_generated(after.id) or differ("nombre")
end

---For things that a snapshot cannot look into.
---@param old any
---@param new any
---@return boolean
local function can_pair(old, new)
  if reflect.type_of(new) == "Atlas" then return reflect.type_of(old) == "Atlas" and old.src == new.src end
  if type(new) == "userdata" then -- There is one Fuente for each file.
    return reflect.type_of(new) ~= "Fuente" and file_label(old) == file_label(new)
  end
  if type(new) ~= "function" then return true end
  local is_lua, dump = pcall(string.dump, new, true)
  return not is_lua or dump == select(2, pcall(string.dump, old, true))
end

---Each run makes other ids, so one stands for its figure.
---@private
---@param id string
---@return Figura?
function Pairing:figure_with_id(id)
  if not self.figures_by_id then
    local found = {}
    for _, object in ipairs(self.fresh.heap:objects(false, {})) do
      local own = reflect.type_of(object) == "Figura" and object.id
      if own and not (found[own] and reflect.serial_of(found[own]) < reflect.serial_of(object)) then
        found[own] = object
      end
    end
    self.figures_by_id = found
  end
  return self.figures_by_id[id]
end

---A paired thing lives on as its old self.
---@param new any A value of the new run.
---@return any live
function Pairing:live(new)
  if not scalar[type(new)] then return self.matching:old_of(new) or new end
  local figure = looks_generated(new) and self.matching:old_of(self:figure_with_id(new))
  if figure and not self.fresh.heap:content(self:figure_with_id(new)).id then self.live_ids[new] = figure.id end
  return figure and self.live_ids[new] or new
end

---What a thing held after the old run, under the names that the edit has given its fields.
---@param old any
---@return table? content
---@return table? metatable
function Pairing:old_content(old)
  local content, metatable = self.base.heap:content(old)
  if not content then content, metatable = self.before.heap:content(old) end
  content = tween_fields.named(old, content)
  if not content then return nil end
  for from, to in next, changes.renames_in(self.summary, old) do
    if content[from] ~= nil and content[to] == nil and not access.is_property(old, from) then
      content[to], content[from] = content[from], nil
    end
  end
  return content, metatable
end

---@return Figura[]
function Pairing:old_figures()
  return self.base.scene and self.base.heap:content(self.base.figures) or self.before.figures
end

---What is held under a name is paired at once, in the order of the source.
---@private
---@param old any
---@param new any
function Pairing:pair_fields(old, new)
  local before, after = self:old_content(old), tween_fields.named(new, self.fresh.heap:content(new))
  if not (before and after) then return end
  local lists_things, has_thing_keys = false, false
  for key, value in next, after do
    if not scalar[type(key)] or looks_generated(key) then
      has_thing_keys = true
    elseif math.type(key) == "integer" and key >= 1 and key <= #after then
      lists_things = lists_things or not scalar[type(value)]
    elseif not scalar[type(value)] then
      self.matching:link(before[key], value)
    end
  end
  if lists_things then table.insert(self.lists, new) end
  if has_thing_keys then table.insert(self.keyed, new) end
end

---@private
---@param old any
---@param new any
function Pairing:link_unless_named_apart(old, new)
  local matching, before = self.matching, reflect.type_of(old) == "Figura" and self.base.heap:content(old)
  local after = before and (before.id or before.nombre) and self.fresh.heap:content(new)
  if before and after and are_named_apart(before, after) then
    if matching:signature(before.transform, false) ~= matching:signature(after.transform, true) then return end
  end
  matching:link(old, new)
end

---Pairs things that one constructor has made.
---@private
---@param list any The old one.
---@param olds any[]
---@param news any[]
function Pairing:pair_alike(list, olds, news)
  local matching, equal, in_place = self.matching, {}, 0
  local function link(old, new) self:link_unless_named_apart(old, new) end
  local function signature(item, is_new) return matching:signature(item, is_new) end
  local old_left, new_left = align.by_key(olds, news, signature, function(old, new) equal[new] = old end)
  for index, new in ipairs(#olds == #news and news or {}) do
    in_place = in_place + (signature(olds[index], false) == signature(new, true) and 1 or 0)
  end
  local are_equals_in_place = in_place == #news - #new_left and not (self.summary.shifts_lists and #new_left > 1)
  local are_unmoved = #olds == #news and (not self.summary.adds_or_removes or are_equals_in_place)
  if are_unmoved then old_left, new_left, equal = olds, news, {} end
  for new, old in next, equal do matching:link(old, new) end
  for index, old in ipairs(new_left[1] and old_left or {}) do
    if not are_unmoved then table.insert(self.doubts, { list = list, item = old }) end
    if new_left[index] then link(old, new_left[index]) end
  end
end

---@private
---@param items any[]
---@param is_new boolean
---@return any[] left Those that the run has made, and that are not yet paired. Joints wait for their figures.
function Pairing:unpaired(items, is_new)
  local left, seen, matching = {}, {}, self.matching
  local heap, partner = (is_new and self.fresh or self.base).heap, is_new and matching.old_of or matching.new_of
  local placed = assert((is_new and self.fresh or self.base).joints)
  for index = 1, #items do
    local item = items[index]
    local is_left = not scalar[type(item)] and not seen[item] and not partner(matching, item) and heap:is_new(item)
    if is_left and not placed[item] then
      left[#left + 1], seen[item] = item, true
    end
  end
  return left
end

---A timer or a tween is made by the engine, and is told by its function.
---@param item any
---@return any
local function origin_of(item)
  return site_of(item) or type(item) == "table" and functions.site(rawget(item, "action"))
    or reflect.type_of(item) or type(item)
end

---@private
---@param list any The old one.
---@param old_items any[]
---@param new_items any[]
function Pairing:pair_items(list, old_items, new_items)
  local groups = {}
  for side, items in ipairs { old_items, new_items } do
    for _, item in ipairs(self:unpaired(items, side == 2)) do
      local origin = origin_of(item)
      groups[origin] = groups[origin] or { {}, {} }
      table.insert(groups[origin][side], item)
    end
  end
  local olds, news = {}, {}
  for _, group in next, groups do
    if group[1][1] and group[2][1] then self:pair_alike(list, group[1], group[2]) end
    if #group[1] > #group[2] then table.move(group[1], 1, #group[1], #olds + 1, olds) end
    if #group[2] > #group[1] then table.move(group[2], 1, #group[2], #news + 1, news) end
  end
  if not (olds[1] and news[1]) then return end
  align.by_key(self:unpaired(olds, false), self:unpaired(news, true), function(item, is_new)
    local content = reflect.type_of(item) == "Figura" and (is_new and self.fresh or self.base).heap:content(item)
    return self.matching:signature(content and content.transform or item, is_new)
  end, function(old, new) self:link_unless_named_apart(old, new) end)
end

---The items of a list that has been moved have lost their constructors, so those that were also edited go by place.
---@private
---@param list any The old one.
---@param olds any[]
---@param news any[]
function Pairing:pair_rest_of_moved(list, olds, news)
  local old_left, new_left = self:unpaired(olds, false), self:unpaired(news, true)
  if not (type(old_left[1]) == "table" and type(new_left[1]) == "table") then return end
  local is_in_order = #olds == #news and #old_left < #olds
  for index = 1, is_in_order and #news or 0 do
    local old = not scalar[type(news[index])] and self.matching:old_of(news[index])
    is_in_order = is_in_order and (not old or rawequal(old, olds[index]))
  end
  for index, old in ipairs(old_left) do
    table.insert(self.doubts, { list = list, item = old, is_lost = not is_in_order })
    if is_in_order and new_left[index] then self.matching:link(old, new_left[index]) end
  end
end

---@private
---@param new any
function Pairing:pair_list(new)
  local old = self.matching:old_of(new)
  local olds, news = self:old_content(old) or {}, self.fresh.heap:content(new) or {}
  self:pair_items(old, olds, news)
  if site_of(old) ~= site_of(new) then
    self.moved[old] = site_of(new)
    self:pair_rest_of_moved(old, olds, news)
  end
  for index = 1, #news do
    local item = not scalar[type(news[index])] and self.matching:old_of(news[index])
    if item and site_of(item) ~= site_of(news[index]) then self.moved[item] = site_of(news[index]) end
  end
end

---Call it once the edit has been made, so that the next one finds what this has moved.
function Pairing:commit()
  for thing, site in next, self.moved do moved_sites[thing] = site end
end

---@private
---@param new any
function Pairing:pair_by_keys(new)
  local old = self.matching:old_of(new)
  local before, after, old_keys, new_keys = self:old_content(old) or {}, self.fresh.heap:content(new) or {}, {}, {}
  for key in next, before do old_keys[#old_keys + 1] = key end
  for key in next, after do new_keys[#new_keys + 1] = key end
  self:pair_items(old, old_keys, new_keys)
  for key, value in next, after do self.matching:link(before[self:live(key)], value) end
end

---@param recorded Snapshot
---@return table<string, Figura> figures By each id and nombre that only one has.
local function by_label(recorded)
  local figures = {}
  for label, owners in next, recorded.labels do
    for name, figure in next, owners do
      if figure and not looks_generated(name) then figures[label .. " " .. name] = figure end
    end
  end
  return figures
end

---A table that has moved to another variable, unchanged, is still that table.
---@private
function Pairing:pair_moved()
  local orphans = self.matching:select("orphans")
  if not orphans[1] then return end
  local function key_of(thing, is_new)
    local site = type(thing) == "table" and site_of(thing)
    return site and site << 32 | self.matching:signature(thing, is_new) or thing
  end
  local newcomers, counts = self.matching:select("newcomers"), {}
  for side, things in ipairs { orphans, newcomers } do
    for _, thing in ipairs(things) do counts[key_of(thing, side == 2)] = (counts[key_of(thing, side == 2)] or 0) + 1 end
  end
  align.by_key(orphans, newcomers, key_of, function(old, new)
    if counts[key_of(old, false)] == 2 then self.matching:link(old, new) end
  end)
end

---Works off the waiting things, always going back to the surest kind of evidence.
---@private
function Pairing:settle()
  local stages = {
    { self.waiting, function(new) self:pair_fields(self.matching:old_of(new), new) end },
    { self.lists, function(new) self:pair_list(new) end },
    { { true }, function() self:pair_scene() end },
    { { true }, function() joints.pair(self) end },
    { self.keyed, function(new) self:pair_by_keys(new) end },
    { { true }, function() self:pair_moved() end },
  }
  local index, taken = 1, { 0, 0, 0, 0, 0, 0 }
  while stages[index] do
    local waiting = stages[index][1][taken[index] + 1]
    if waiting then
      taken[index] = taken[index] + 1
      stages[index][2](waiting)
    end
    index = waiting and 1 or index + 1
  end
end

---@private
function Pairing:pair_scene()
  if self.base.scene then
    self.matching:link(self.base.figures, self.fresh.figures)
  else
    self:pair_items(self.base.figures, {}, self.fresh.figures)
  end
end

---@param base Snapshot Described, like the next.
---@param fresh Snapshot
---@param before Snapshot
---@param summary Summary
---@return Pairing
function Pairing.of(base, fresh, before, summary)
  local self = setmetatable({
    base = base, fresh = fresh, before = before, summary = summary,
    doubts = {}, live_ids = {}, waiting = {}, lists = {}, keyed = {}, moved = {},
  }, Pairing)
  local olds, news, labelled, scopes, by_order = by_label(base), by_label(fresh), {}, {}, not summary.adds_or_removes
  for label in next, olds do by_order = by_order and news[label] ~= nil end
  self.matching = reloading.match(base.heap, fresh.heap, can_pair, self.waiting, by_order)
  for label, new in next, news do
    if self.matching:link(olds[label], new, true) then labelled[#labelled + 1] = new end
  end
  align.by_key(base.scopes, fresh.scopes, functions.site, function(old, new)
    if self.matching:link(old, new, true) then table.insert(scopes, new) end
  end)
  for _, new in ipairs(scopes) do self:pair_fields(self.matching:old_of(new), new) end
  self.matching:descend_existing()
  for _, new in ipairs(labelled) do self.matching:descend(new) end
  self:settle()
  return self
end

return Pairing
