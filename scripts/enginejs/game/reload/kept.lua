-- The edits that have not reached the live game, for as long as that is so.
local access = require "enginejs.game.reload.access"
local code = require "enginejs.game.reload.code"
local reflect = require "enginejs.shared.native.reflect"
local snapshot = require "enginejs.game.reload.snapshot"
local units = require "enginejs.game.reload.units"

---@class Kept
---@field name string
---@field position string
---@field why string
---@field key "F5"|"F9"|"F10" That applies it.
---@field things? table<any, boolean> It lasts while any of these is in play.
---@field is_over? fun(): boolean?
---@field is_tentative? boolean It may be about garbage, or about code that is about to run: it waits for `confirm`.
---@field repeats? boolean The user is yet to be told. It is true unless it is given.
---@field is_of_removed? boolean It is of something that play has removed.
---@field stranded_site? integer That of closures which keep their old code.
---@field is_of_scene? boolean
---@field is_of_past_scene? boolean Its things were made by a builder whose scene is over.
---@field is_fallback? boolean It is dropped if the same save has another about the same things.
---@field is_held? boolean It is of a change that is kept back.
---@field was? any With `now`: what the edit changed. An edit that changes it back ends the notice.
---@field now? any
---@field sources? table<string, string> Those from before the edit. It ends if the game goes back to them.

local kept = {}

---@type table<any, Kept>
local notices = {}

---@param id any A later notice of the same takes this one's place.
---@param notice Kept
function kept.add(id, notice)
  local earlier = notices[id]
  if earlier and earlier.was ~= nil then notice.was = earlier.was end
  notice.sources = earlier and earlier.sources or notice.sources
  if notice.repeats == nil then notice.repeats = true end
  if notice.things then setmetatable(notice.things, { __mode = "k" }) end
  notices[id] = not (earlier and notice.was ~= nil and notice.was == notice.now) and notice or nil
end

---@param wanted fun(id: any, notice: Kept): any
function kept.remove(wanted)
  for id, notice in next, notices do
    if wanted(id, notice) then notices[id] = nil end
  end
end

---@return boolean
function kept.awaits_collection()
  for _, notice in next, notices do
    if notice.is_tentative and notice.things then return true end
  end
  return false
end

---@param notice Kept
---@return boolean
local function is_undone(notice)
  for path, source in next, notice.sources or {} do
    if code.running[path].source ~= source then return false end
  end
  return notice.sources ~= nil
end

---@param notice Kept
---@return boolean
local function is_over(notice)
  if is_undone(notice) or notice.is_over and notice.is_over() then return true end
  for thing in next, notice.things or {} do
    if not reflect.type_of(thing) or access.is_in_scene(thing) then return false end
  end
  return notice.things ~= nil
end

---What Animar saved, and a scene's first snapshot, keep tables of earlier scenes alive that the game cannot reach.
local function forget_unreachable()
  local reach
  for _, notice in next, notices do
    for thing in next, notice.is_tentative and notice.is_of_past_scene and notice.things or {} do
      reach = reach or snapshot.take_heap(nil, units.scopes())
      if type(thing) == "table" and not reach:has(thing) then notice.things[thing] = nil end
    end
  end
  if reach then reach:drop() end
end

function kept.confirm()
  forget_unreachable()
  local is_named = {}
  for id, notice in next, notices do
    notices[id] = not is_over(notice) and notice or nil
    if notices[id] and notice.is_tentative and not notice.is_fallback then
      is_named[notice.name], is_named[notice.position] = true, true
      for thing in next, notice.things or {} do is_named[thing] = true end
    end
  end
  for id, notice in next, notices do
    local repeats_another = is_named[notice.name] or is_named[notice.position] or is_named[next(notice.things or {})]
    if notice.is_tentative and notice.is_fallback and repeats_another then notices[id] = nil end
    notice.is_tentative = false
  end
end

---@return KeptEdit[]
function kept.list()
  local list, seen = {}, {}
  for id, notice in next, notices do
    local text = notice.name .. notice.position .. notice.why
    if not notice.is_tentative and is_over(notice) then
      notices[id] = nil
    elseif not (notice.is_tentative or seen[text]) then
      list[#list + 1] = {
        name = notice.name, position = notice.position, why = notice.why, key = notice.key, repeats = notice.repeats,
      }
      seen[text], notice.repeats = true, false
    end
  end
  return list
end

return kept
