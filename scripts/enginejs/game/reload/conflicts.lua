-- Decides whether a unit's edits can join what play has done without making a mix of the two, and what becomes of the
-- fields that both have changed. docs/reload.md has the rule.
local access = require "enginejs.game.reload.access"
local changes = require "enginejs.game.reload.changes"
local check_bodies = require "enginejs.game.reload.body_conflicts"
local check_grids = require "enginejs.game.reload.grid_conflicts"
local check_lists = require "enginejs.game.reload.list_conflicts"
local edits = require "enginejs.game.reload.edits"
local lists = require "enginejs.game.reload.lists"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
local usage = require "enginejs.game.reload.usage"

---Why a change cannot be made.
---@class Conflict
---@field name? string Of what play has changed.
---@field why string
---@field fails? boolean The new code has raised, as it may for want of another change.
---@field partners? table<string, boolean> The other changes that are kept with it: it lapses if one of them does.
---@field is_of_place? boolean It is of where a body is, so that its size must stay too.
---@field has_grown? boolean A later save has edited the lines of the change.
---@field unit? Unit Whose run has met it.
---@field scene? Unit Whose figures stand in its way, if no run has met it.
---@field things? table<Figura, boolean> Those figures, if they are known. Once they are gone, each save tries it again.
---@field files? table<string, boolean> Those that only the new code reads, as a module that it moves something to.
---@field key? string That applies it, if it is not the one that builds the unit again.

---@class Judge
---@field clashes Edit[] Those of a field that play has changed too.
---@field meets_play? boolean Some edit is of such a field, be it to the very value that play has given it.
---@field layouts table<Edit, Conflict> Those that are conflicts, unless what play has set is worked out again.
---@field overwritten Edit[] Those of them that are made all the same.
---@field lengths integer[][] The old and the new length of each list that the edits reshape.
---@field reshaped? Edit The first of those.
---@field differ Differ
---@field places Places
---@field base HeapSnapshot
---@field summary Summary
---@field versions table<string, Version>
---@field is_live fun(thing: any): boolean
local Judge = {}
Judge.__index = Judge

local ITEM_DEPTH = 3 -- A list, its item, that item's figure, and the figure's transform.
local NONE = {}

---@param thing any
---@param key any
---@param why string
---@return Conflict
function Judge:conflict(thing, key, why)
  return { name = self.places:name_of(thing, key), why = why }
end

---@param thing any
---@param depth integer
---@return boolean
function Judge:is_touched(thing, depth)
  return not scalar[type(thing)] and (self.base:differs(thing, depth) or not self.places:is_in_place(thing))
end

---@private
---@param edit Edit
---@return boolean
function Judge:is_written(edit)
  return edit.new == nil or type(edit.new) == "function" or changes.is_written(self.summary, edit.old, edit.new)
end

---@private
---@param edit Edit
---@return boolean
function Judge:is_look(edit)
  return access.is_property(edit.thing, edit.key) and self.places:figure_of(edit.thing) ~= nil
end

---A field that has moved, under its name and with its first value, takes what play has made of it along.
---@private
---@param edit Edit
---@return boolean moved
function Judge:carry(edit)
  local pairing, homes = self.differ.pairing, {}
  for _, added in ipairs(self.differ.added) do
    local index = added.holder and added.key == edit.key and access.upvalues_of(added.holder)[edit.key]
    if index then homes[#homes + 1] = access.cell_at(added.holder, index) end
  end
  for _, other in ipairs(self.differ.edits) do
    if other.key == edit.key and other.old == nil and other.new ~= nil then homes[#homes + 1] = other end
  end
  for _, thing in ipairs(pairing.matching:select("newcomers")) do
    local is_record = type(thing) == "table" or reflect.type_of(thing) == "Figura"
    if is_record and access.read(thing, edit.key) ~= nil then homes[#homes + 1] = thing end
  end
  if #homes ~= 1 then return false end
  local home, played = homes[1], access.read(edit.target, edit.key)
  local is_edit = lists.positions(self.differ.edits)[home]
  if not access.identical(is_edit and home.new or pairing:live(access.read(home, edit.key)), edit.old) then
    return false
  end
  table.insert(self.differ.edits, { thing = false, act = function()
    access.write(is_edit and home.target or home, edit.key, played)
  end })
  return true
end

---@private
---@return boolean # Whether the edit brings in a place where a value could have gone.
function Judge:adds_data()
  for _, added in ipairs(self.differ.added) do
    if type(added.value) ~= "function" then return true end
  end
  return false
end

---To delete what play has changed is the user's wish. To delete it and add something else may be a move.
---@private
---@param edit Edit
---@param is_contested boolean
---@return Conflict?
function Judge:check_loss(edit, is_contested)
  local old, is_removal = edit.old, edit.new == nil
  local loses_thing = not scalar[type(old)] and type(old) ~= "function" and self.base:is_new(old)
    and not self.differ.pairing.matching:new_of(old) and self.base:differs(old, ITEM_DEPTH)
    and not access.is_property(edit.thing, edit.key)
  if is_removal then edit.overwrites = true end
  if not (loses_thing or is_removal and is_contested) or is_removal and not self:adds_data() then return nil end
  if is_removal and not loses_thing and self:carry(edit) then return nil end
  local why = "the edit moves or replaces it, and what play has made of it would be lost"
  return self:conflict(edit.thing, edit.key, why)
end

---Sorts the edits of fields.
---@private
---@return Conflict?
function Judge:check_fields()
  local differ = self.differ
  local all = table.move(differ.edits, 1, #differ.edits, #differ.removed + 1, reflect.copy_table(differ.removed))
  for _, edit in ipairs(all) do
    if edits.is_field(edit) and not edit.is_superseded then
      local live = access.read(edit.target, edit.key)
      local is_played = not access.same(edit.target, edit.key, live, edit.old)
      self.meets_play = self.meets_play or is_played
      -- A count may equal the new value by chance.
      local may_be_count = type(live) == "number" and (self.reshaped ~= nil or not self:is_written(edit))
      local is_contested = is_played and (may_be_count or not access.same(edit.target, edit.key, live, edit.new))
      local may_lose = (edit.new == nil or not scalar[type(edit.old)]) and not access.is_property(edit.thing, edit.key)
        and not self.places:is_engine_state(edit.thing) and not rawequal(edit.thing, reflect.listeners())
      local conflict = may_lose and self:check_loss(edit, is_contested)
      if conflict then return conflict end
      if is_contested and not edit.overwrites then
        local is_retyped = live ~= nil and type(edit.old) ~= type(edit.new) and type(live) ~= type(edit.new)
          and not access.is_object(edit.thing) and type(edit.new) ~= "boolean" and edit.old ~= false
        if is_retyped or math.type(edit.key) == "integer" or rawequal(edit.thing, package.loaded) then
          return self:conflict(edit.thing, edit.key, "play and the edit have both changed it")
        end
        table.insert(self.clashes, edit)
      end
    end
  end
end

---@param thing any
---@return any list The outermost that has it among its items, or their items; else the thing itself.
---@return integer levels
function Judge:outermost_list(thing)
  local levels = 0
  thing = type(thing) == "userdata" and self.places:figure_of(thing) or thing
  while type(thing) ~= "function" and levels < ITEM_DEPTH do
    local holder = self.base:holder(thing)
    if type(holder) ~= "table" or rawequal(holder, self.differ.pairing.base.figures) then break end
    if type(select(2, self.places:holder_of(thing))) ~= "number" then break end
    thing, levels = holder, levels + 1
  end
  return thing, levels
end

---@return any[] holders The globals, and the scopes of the old run.
function Judge:variable_holders()
  return { _G, table.unpack(self.differ.pairing.base.scopes) }
end

---Whether anything may depend on what was built: play has changed a table or a figure, or two variables.
---@return boolean
function Judge:has_been_played()
  local count = 0
  for _, holder in ipairs(self:variable_holders()) do
    local indices = type(holder) == "function" and access.upvalues_of(holder)
    for name, old in next, self.base:content(holder) or {} do
      local live = access.read(indices and access.cell_at(holder, indices[name]) or holder, name)
      if self.base:is_new(old) and self.base:differs(old, ITEM_DEPTH) then return true end
      count = count + (access.identical(old, live) and 0 or 1)
    end
  end
  return count >= 2
end

---Play goes by what was drawn for it, such as a secret word, though it never writes to that. An edit of the draw itself
---is the user's wish.
---@private
---@return Conflict?
function Judge:check_draws()
  local pairing = self.differ.pairing
  for _, edit in ipairs(pairing.fresh.random ~= pairing.before.random and self.differ.edits or {}) do
    local may_be_drawn = type(edit.thing) ~= "userdata" and type(edit.key) == "string" and edit.old ~= nil
      and not self.summary.targets[edit.key] and not self:is_written(edit)
    for _, version in next, may_be_drawn and self.versions or NONE do
      if version:mentions(edit.key) and usage.drawn(version:outline())[edit.key] then
        local why = "it was drawn at random, and the edit would draw it anew under a game in play"
        return self:has_been_played() and self:conflict(edit.thing, edit.key, why) or nil
      end
    end
  end
end

---Values that are worked out must agree with what they are worked out from.
---@private
---@return Conflict?
function Judge:check_agreement()
  local pairing, computed, total, laid_out = self.differ.pairing, nil, nil, nil
  for _, clash in ipairs(self.clashes) do
    local is_data = not self:is_look(clash) and scalar[type(clash.new)]
      and not access.is_property(clash.thing, clash.key)
    computed = computed or not self:is_written(clash) and scalar[type(clash.new)] and clash
    local grid, levels = self:outermost_list(clash.thing)
    total = total or is_data and not self:is_written(clash) and levels == 0 and clash
    local is_layout = clash.key == "x" or clash.key == "y" or not self:is_written(clash)
    if levels >= 2 and self:is_look(clash) and is_layout then
      laid_out = laid_out or self:conflict(grid, nil, "play has moved figures in it, and the edit lays them out anew")
      self.layouts[clash] = laid_out
    end
    local agrees_with_shape = is_data or not self:is_written(clash) and scalar[type(clash.new)]
    if self.reshaped and agrees_with_shape and not self.places:is_engine_state(clash.thing) then
      local why = "play has changed it, and it must agree with %s, which the edit reshapes"
      return self:conflict(clash.thing, clash.key, why:format(self.places:name_of(self.reshaped.thing)))
    end
  end
  local draws_differ, seen = pairing.base.random ~= pairing.fresh.random, {}
  for _, edit in ipairs((draws_differ or total) and self.differ.edits or {}) do
    local is_redrawn = draws_differ and edits.is_field(edit) and edit.old ~= nil and not self:is_written(edit)
    local list, levels = nil, 0
    if edit.thing and (is_redrawn or total) then list, levels = self:outermost_list(edit.thing) end
    local is_variable = type(list) == "function"
    if is_redrawn and not seen[list] and (computed or not is_variable and self:is_touched(list, ITEM_DEPTH)) then
      local why = "it was drawn from random numbers that now fall otherwise, and play has gone on from there"
      return self:conflict(list, is_variable and edit.key or nil, why)
    elseif total and levels > 0 and not self:is_look(edit) and self.base:differs(list, 0) then
      local why = ("play has changed it, and it must agree with %s"):format(self.places:name_of(list))
      return self:conflict(total.thing, total.key, why)
    end
    if is_redrawn then seen[list] = true end
  end
  return check_grids(self, computed or nil)
end

---Whether play has changed other fields of the table, or other variables of the declaration, than the edits replace.
---@private
---@param edit Edit
---@param replaced table<any, table<any, boolean>> Keys, by thing.
---@return boolean
function Judge:has_played_neighbours(edit, replaced)
  local thing = edit.thing
  if rawequal(thing, _G) or access.is_property(thing, edit.key) then return false end
  local content, indices = self.base:content(thing) or {}, type(thing) == "function" and access.upvalues_of(thing)
  if indices then
    for _, name in ipairs(self.summary.declared_together[edit.key] or {}) do
      local live = indices[name] and select(2, debug.getupvalue(thing, indices[name]))
      if indices[name] and not replaced[thing][name] and not access.identical(content[name], live) then return true end
    end
    return false
  end
  for key, old in next, content do
    if not replaced[thing][key] and not access.same(thing, key, old, access.read(thing, key)) then return true end
  end
  return type(thing) == "table" and rawlen(thing) ~= #content
end

---@param run Rerun
---@param name any
---@return boolean # Whether the run has read a field of that name into its namesake, as in `moves = options.moves`.
local function passes_on(run, name)
  for _, version in next, run.versions do
    for _, item in ipairs(version:mentions(name) and usage.copies_of(version:outline(), name) or NONE) do
      if run.ran[version:site_of(item.sequence.owner)] then return true end
    end
  end
  return false
end

---Whether it has its value from something else that the edit changes, as in `left = START`.
---@private
---@param clash Edit
---@param reruns Rerun[] This unit's and the earlier ones'.
---@return boolean
function Judge:is_copy(clash, reruns)
  if not self.summary.targets[clash.key] or passes_on(reruns[#reruns], clash.key) then return true end
  local is_clash = assert(lists.positions(self.clashes))
  for _, run in ipairs(reruns) do
    for _, edit in ipairs(run.differ.edits) do
      local is_alike = edit.old == clash.old and edit.new == clash.new and not (is_clash[edit] or edit.is_superseded)
      if is_alike and not access.is_property(edit.thing, edit.key) then return true end
    end
  end
  return false
end

---A value that the user has written replaces the one that play gave, if that leaves nothing of play's beside it. What
---figures show of it goes along.
---@param reruns Rerun[]
function Judge:choose_overwrites(reruns)
  local replaced, data = {}, {}
  for _, clash in ipairs(self.clashes) do
    replaced[clash.thing] = replaced[clash.thing] or {}
    replaced[clash.thing][clash.key] = true
    if scalar[type(clash.new)] and not self:is_look(clash) then data[#data + 1] = clash end
  end
  local is_clear = {}
  for _, clash in ipairs(data) do
    local is_substitute = type(clash.thing) ~= "function" and not rawequal(clash.thing, clash.target)
    if is_substitute or not self:is_written(clash) or self:is_copy(clash, reruns) then return end
    if not is_clear[clash.thing] and self:has_played_neighbours(clash, replaced) then return end
    is_clear[clash.thing] = type(clash.thing) ~= "function"
  end
  for _, clash in ipairs(data[1] and self.clashes or {}) do
    clash.overwrites = scalar[type(clash.new)] and not (self:is_look(clash) and self:is_written(clash))
  end
  self.overwritten = data
end

---If there is no conflict, call `choose_overwrites` before the edits are made.
---@param differ Differ
---@param is_live fun(thing: any): boolean Whether the live game can still reach it.
---@param versions table<string, Version> Those that the unit last ran.
---@return Judge
---@return Conflict?
function Judge.of(differ, is_live, versions)
  local pairing = differ.pairing
  local self = setmetatable({
    differ = differ, places = differ.places, base = pairing.base.heap, summary = pairing.summary,
    versions = versions, is_live = is_live, clashes = {}, layouts = {}, overwritten = {}, lengths = {},
  }, Judge)
  return self, check_lists(self) or check_bodies(self) or self:check_fields() or self:check_agreement()
    or self:check_draws()
end

return Judge
