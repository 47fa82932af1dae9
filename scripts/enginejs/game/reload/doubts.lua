-- What play has made from an edited value, and cannot be made to follow it. The edit is kept back if it would set that
-- at odds with what does follow. Otherwise it is named, unless it is part of the game's history, as a score is.
local Remains = require "enginejs.game.reload.remains"
local access = require "enginejs.game.reload.access"
local check_lost_keys = require "enginejs.game.reload.lost_keys"
local code = require "enginejs.game.reload.code"
local edits = require "enginejs.game.reload.edits"
local find_stranded_key = require "enginejs.game.reload.stranded_keys"
local kept = require "enginejs.game.reload.kept"
local products = require "enginejs.game.reload.products"
local reaches = require "enginejs.game.reload.reaches"
local reflect = require "enginejs.shared.native.reflect"
local syntax = require "enginejs.game.reload.syntax"
local units = require "enginejs.game.reload.units"
local writes = require "enginejs.game.reload.writes"

---@class Doubts
---@field private attempt Attempt
---@field private recomputation Recomputation
---@field private remains Remains
---@field sources? table<string, string> Of the edited scripts, as they were.
local Doubts = {}
Doubts.__index = Doubts

---How many of a field's old values are looked for in things that the trace has missed. Each costs a pass over them.
local VALUE_LIMIT = 16

local KEYS_CHANGE = "%s has filled a table in play, under keys that the edit changes"

---@param attempt Attempt
---@param recomputation Recomputation
---@return Doubts
function Doubts.of(attempt, recomputation)
  return setmetatable({ attempt = attempt, recomputation = recomputation, remains = attempt.remains }, Doubts)
end

---@param revision Revision
---@return string
local function setter_of(revision)
  local call = revision.calls[revision.new.term.depth]
  return (call.version:describe(call.item.sequence.owner))
end

---@param figure Figura
---@return boolean # Whether play has hidden it until it is needed again, as against made an unseen zone or wall of it.
local function is_put_away(figure)
  return not (figure.transform.visible or figure.rigido) and writes.has(figure.transform, "visible")
end

---@param why string
---@return Conflict
local function conflict_with_play(why)
  return { key = "F10", why = why, scene = units.named("scene") }
end

---@param revision Revision
---@param why string With places for the function's name, and perhaps the key.
---@param key? any
---@return Conflict
local function conflict_of(revision, why, key)
  return conflict_with_play(why:format(setter_of(revision), key))
end

---@param revision Revision A loop's.
---@return boolean # Whether the loop picks one item by a random number, and ends with it. That is history.
local function is_a_draw(revision)
  local call = revision.calls[revision.new.term.depth]
  local block = call.item.sequence
  local ends = block[#block].kind == "return" or block[#block].kind == "break"
  return ends and syntax.own_text(call.version:outline(), block.owner):find("random") ~= nil
    and block.item ~= nil and block.item.sequence.item == revision.new.term.item
end

---Whether a loop or a branch around a statement would now run otherwise.
---@private
---@param revision Revision
---@return boolean
function Doubts:is_diverted(revision)
  local kind = revision.old.kind
  if kind == "value" or kind == "key" or revision.origin.is_busy or is_a_draw(revision) then return false end
  for _, formula in ipairs(revision.formulas) do
    local is_doubt = kind ~= "iterator" and self.recomputation.doubts[formula]
    if is_doubt and (kind == "count" or formula.outcome == true) then return true end
    if kind == "iterator" and self.attempt.reshaped[formula.outcome[2] or false] then return true end
  end
  return false
end

---@private
---@param revision Revision A loop's or a branch's.
---@return table<any, boolean> things The figures and tables that have been made or set in it.
function Doubts:things_of(revision)
  local things = {}
  for _, write in ipairs(revision.origin.writes) do
    local is_made = revision.origin.calls[1].constructor and write.key == nil
    local is_chosen = revision.old.chooses and access.is_property(write.target, write.key)
    local thing = (is_made or is_chosen) and self.remains:figure_of(write.target)
      or is_made and type(write.target) == "table" and self.attempt:is_live(write.target) and write.target
    if thing then things[thing] = true end
  end
  return things
end

---@private
---@return table<any, boolean> keys The numeric properties that the edit changes in some figure.
function Doubts:moved_properties()
  local keys = {}
  for formula in next, self.recomputation.results do keys[formula.key] = keys[formula.key] or formula.is_property end
  for _, run in ipairs(self.attempt.reruns) do
    for _, edit in ipairs(run.differ.edits) do
      if not keys[edit.key or false] and reflect.type_of(edit.thing) == "Transform" then
        keys[edit.key] = access.same(edit.target, edit.key, access.read(edit.target, edit.key), edit.old)
      end
    end
  end
  return keys
end

---@private
---@param revision Revision
---@return boolean # Whether it changes a number in some things, while the trace has missed others of their kind.
function Doubts:leaves_some_behind(revision)
  local origin, changes_number = revision.origin, false
  local call = origin.calls[1]
  if origin.is_busy or not origin.has_flooded then return false end
  if not (call.constructor and revision.old.reach.has_locals) then return false end
  for _, formula in ipairs(revision.formulas) do
    changes_number = changes_number or self.recomputation.results[formula] ~= nil and type(formula.value) == "number"
  end
  local site = call.version:site_of(call.constructor)
  for product in next, changes_number and products.of({ [site] = false })[site] or {} do
    local is_in_play = type(product) == "table" and self.attempt:is_live(product) or self.remains:figure_of(product)
    if is_in_play and not writes.constructor_of(product) then return true end
  end
  return false
end

---@param versions table<string, Version> The new ones.
---@return Conflict?
function Doubts:check(versions)
  local doubts, changed, moved = self.recomputation.doubts, self.recomputation.changed, nil
  local recomputed, stuck = {}, {}
  for formula in next, self.recomputation.results do recomputed[formula.key] = not formula.is_property or nil end
  for formula, doubt in next, doubts do -- Such as a place in pixels, which has moved on by tiles.
    local is_stuck = doubt == "history" and not formula.is_property and formula.is_as_written
    stuck[formula.key or false] = is_stuck and not formula.write.origin.is_busy or stuck[formula.key or false]
  end
  for _, revision in ipairs(self.recomputation.revisions) do
    local kind, origin = revision.old.kind, revision.origin
    local is_torn = origin.calls[1].constructor and kind ~= "if"
      and (changed[origin] or reaches.names_any(revision.old.reach, recomputed))
    if is_torn and self:is_diverted(revision) and next(self:things_of(revision)) then
      return conflict_of(revision, "%s has made things from it in play, and the edit changes their number")
    end
    if self:leaves_some_behind(revision) then
      return conflict_of(revision, "%s has set %s in too many things to follow", revision.old.key)
    end
    local shows_stuck = reaches.names_any(revision.old.reach, stuck)
    for _, formula in ipairs((shows_stuck or not origin.is_busy) and revision.formulas or {}) do
      if kind == "key" and formula.holds and doubts[formula] and access.read(formula.thing, formula.key) ~= nil then
        return conflict_of(revision, KEYS_CHANGE)
      end
      local is_stuck = doubts[formula] and formula.is_as_written or formula.holds and shows_stuck
      if is_stuck and formula.is_property and type(formula.value) == "number" then
        moved = moved or self:moved_properties()
        local figure = moved[formula.key] and self.remains:figure_of(formula.thing)
        if figure and (formula.key == "x" or formula.key == "y" or not is_put_away(figure)) then
          return conflict_of(revision, "%s has set %s in figures that would be left behind by the edit", formula.key)
        end
      end
    end
  end
  local call = find_stranded_key(self.attempt, versions)
  if call then return conflict_with_play(KEYS_CHANGE:format((call.version:describe(call.item.sequence.owner)))) end
  return check_lost_keys(self.attempt, self.recomputation.results)
end

---What a constructor has made without the trace's knowing, as by `g.Copy` or in a hail of bullets, follows those of its
---kind that had the same value.
---@param plan FieldChange[] Receives the changes.
function Doubts:add_siblings(plan)
  for _, revision in ipairs(self.recomputation.revisions) do
    local call, news, count = revision.origin.calls[1], {}, 0
    local is_concerned = call.constructor and revision.old.reach.has_locals
      and self.recomputation.changed[revision.origin]
    for _, formula in ipairs(is_concerned and revision.old.kind == "value" and revision.formulas or {}) do
      local old, result = formula.value, self.recomputation.results[formula]
      if formula.holds and formula.write.key == nil and old ~= nil and old == old then
        count = count + (news[old] == nil and 1 or 0)
        news[old] = result and (news[old] == nil or news[old] and news[old][1] == result[1]) and result or false
      end
    end
    for old, result in next, count <= VALUE_LIMIT and news or {} do
      plan[#plan + 1] = result and {
        site = call.version:site_of(call.constructor), key = revision.old.key, is_selective = true, followed = revision,
        old = { old }, new = function() return result[1] end, maker = setter_of(revision), maker_site = 0,
        position = revision.call.version:position_of(revision.new.term.item),
      } or nil
    end
  end
end

---@private
---@param revision Revision
---@param formulas Formula[]
---@param why string
function Doubts:name_values(revision, formulas, why)
  local remains = {}
  for _, formula in ipairs(formulas) do
    local owner = self.remains:figure_of(formula.thing) or type(formula.thing) == "table" and formula.thing
    remains[#remains + 1] = owner and { owner = owner, target = formula.thing, key = formula.key } or nil
  end
  local things, is_over = Remains.watch(remains)
  local call, key = revision.call, formulas[1].key
  kept.add(("%d %s"):format(call.version:site_of(call.constructor or call.item.sequence.owner), key), {
    name = Remains.name_of(key, things) or setter_of(revision), position = call.version:position_of(call.item),
    why = why:format(setter_of(revision)), key = "F10", is_tentative = true, things = things, is_over = is_over,
    sources = self.sources, field = key,
  })
end

---@private
---@param revision Revision A loop's or a branch's.
function Doubts:name_diverted(revision)
  local guard, version = revision.new.term.item, revision.calls[revision.new.term.depth].version
  local site, things = version:site_of(guard.sequence.owner), self:things_of(revision)
  if not next(things) then return end
  local _, has_run_again = self.remains:subjects_of(version, guard.sequence.owner.body, things)
  kept.add(site, {
    name = version:describe(guard.sequence.owner), position = version:position_of(guard), things = things,
    why = "what it did before the edit stays as it is, though it would now do otherwise", key = "F10",
    is_tentative = true, sources = self.sources,
    is_over = revision.old.chooses and has_run_again or nil,
  })
end

---Call it once the recomputation has been committed.
---@param settled table<any, table<any, boolean>>
---@param old_versions table<string, Version>
---@param patches Edit[] What has followed without the trace, such as a colour that is given as a table.
function Doubts:name(settled, old_versions, patches)
  local patched = edits.index(patches)
  for path, version in next, old_versions do
    if version.source ~= code.running[path].source then
      self.sources = self.sources or {}
      self.sources[path] = version.source
    end
  end
  for _, revision in ipairs(self.recomputation.revisions) do
    local stale, played, may_last = {}, {}, revision.old.kind == "value" and not revision.origin.is_busy
    may_last = may_last and not self.remains.deleted[revision.origin] -- What a deleted call has left is named whole.
    for _, formula in ipairs(may_last and revision.formulas or {}) do
      local is_stale = self.recomputation.doubts[formula] == "stale" and not writes.variables[formula.thing]
        and not (patched[formula.thing] and patched[formula.thing][formula.key])
      if is_stale and (formula.holds or formula.is_property and formula.is_as_written) then
        stale[#stale + 1] = formula
      elseif is_stale and formula.write.key == nil then
        local fields, follows = settled[formula.thing] or {}, false
        for _, is_edited in next, fields do follows = follows or is_edited end
        played[#played + 1] = follows and not fields[formula.key] and formula or nil
      end
    end
    if stale[1] then self:name_values(revision, stale, "%s has set it in play, and it cannot be worked out again") end
    if played[1] then self:name_values(revision, played, "play has changed it since %s set it") end
    if self:is_diverted(revision) then self:name_diverted(revision) end
  end
end

return Doubts
