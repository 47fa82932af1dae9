-- A field that has been renamed throughout the game keeps its value in every table and figure, and its tweens.
local census = require "enginejs.game.native.census"
local changes = require "enginejs.game.reload.changes"
local fields = require "enginejs.shared.fields"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local snapshot = require "enginejs.game.reload.snapshot"
local state = require "enginejs.game.state"
local tweening = require "enginejs.game.native.tweening"
local units = require "enginejs.game.reload.units"

local NONE = {}

---@param owner table
---@param new_names table<string, string>
---@return boolean has_any
---@return string? collision A name that two of its fields would have.
local function survey(owner, new_names)
  local taken
  for from, to in next, new_names do
    if rawget(owner, from) ~= nil then
      taken = taken or {}
      if taken[to] or rawget(owner, to) ~= nil and not new_names[to] then return true, to end
      taken[to] = true
    end
  end
  return taken ~= nil
end

---@param owner table
---@param new_names table<string, string>
local function rename(owner, new_names)
  local content = {}
  for key, value in next, owner do content[new_names[key] or key] = value end
  fields.refill(owner, content)
end

---@param tween table
---@param new_names table<string, string>
local function redirect(tween, new_names)
  local record = tweening.unpack(tween)
  rename(record.valores, new_names)
  rename(record.starts, new_names)
  tweening.pack(tween, record)
end

---@param summary Summary
---@return Edit[] renamings
---@return Conflict?
return function(summary)
  local list, is_renamed = {}, {}
  if not next(summary.renamed_fields) then return list end
  local things = census.instances()
  local live <close> = snapshot.take_live(units.scopes())
  local loaded = snapshot.tables_without_a_site(live)
  table.move(loaded, 1, #loaded, #things + 1, things)
  things[#things + 1] = _G
  for _, thing in ipairs(things) do
    local owner = type(thing) == "table" and thing or reflect.fields_of(thing)
    local new_names = changes.renames_in(summary, thing)
    local has_any, collision = survey(owner or NONE, new_names)
    if collision then
      return {}, { name = collision, key = "F10", why = "the edit gives two fields of one table that name" }
    end
    if has_any then
      is_renamed[thing] = new_names
      list[#list + 1] = { thing = thing, target = thing, act = function() rename(owner, new_names) end }
    end
  end
  for _, tween in ipairs(state.tweens or {}) do
    local new_names = not products.is_of_a_unit(tween) and is_renamed[tweening.unpack(tween).objetivo or false]
    list[#list + 1] = new_names and { thing = tween, target = tween, act = function() redirect(tween, new_names) end }
      or nil
  end
  return list
end
