-- The edits that have not reached the live game, for as long as that is so.
local access = require "enginejs.game.reload.access"
local code = require "enginejs.game.reload.code"
local reflect = require "enginejs.shared.native.reflect"
local snapshot = require "enginejs.game.reload.snapshot"
local syntax = require "enginejs.game.reload.syntax"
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
---@field is_fallback? boolean It waits behind another of the same name, or about the same things.
---@field field? any That it is about: in its things, or else in the next.
---@field holder? any
---@field behind? Kept[] Those that take its place if they outlast it.
---@field is_held? boolean It is of a change that is kept back.
---@field was? any With `now`: what the edit changed. An edit that changes it back ends the notice.
---@field now? any
---@field cause? string Follows `why`. It says where the edit is, if that is not in the file of `position`.
---@field sources? table<string, string> Those from before the edit. It ends if the game goes back to them.

local kept = {}

---Sizes are not among them, since an unseen figure may be a zone that clicks or area queries find.
local ONLY_LOOKS = syntax.set_of "texto relleno borde tinte opacidad imagen plano"

---@type table<any, Kept>
local notices = {}

---@param notice Kept
---@param other Kept
local function put_behind(notice, other)
  notice.behind = notice.behind or {}
  for _, waiting in ipairs { other, table.unpack(other.behind or {}) } do
    local is_outdated = not waiting.is_tentative and waiting.position == notice.position and waiting.why == notice.why
    notice.behind[#notice.behind + 1] = not is_outdated and waiting or nil
  end
  other.behind = nil
end

---@param id any A later notice of the same takes this one's place.
---@param notice Kept
function kept.add(id, notice)
  local earlier = notices[id]
  if earlier and earlier.was ~= nil then notice.was = earlier.was end
  notice.sources = earlier and earlier.sources or notice.sources
  if notice.repeats == nil then notice.repeats = true end
  if earlier and earlier.is_fallback and notice.is_fallback then put_behind(notice, earlier) end
  if notice.things then setmetatable(notice.things, { __mode = "k" }) end
  notices[id] = not (earlier and notice.was ~= nil and notice.was == notice.now) and notice or nil
end

---@param wanted fun(id: any, notice: Kept): any
function kept.remove(wanted)
  for id, notice in next, notices do
    if wanted(id, notice) then notices[id] = nil end
  end
end

---Has the notices that a save has just brought say where its edit is, if they point into another file.
---@param edited table<string, integer> The first edited line of each file.
function kept.attribute(edited)
  local places = {}
  for path, line in next, edited do places[#places + 1] = ("%s:%d"):format(path, line) end
  for _, notice in next, places[1] and notices or {} do
    if notice.is_tentative and not notice.cause then
      notice.cause = edited[notice.position:match("^(.*):")] and ""
        or (" (the edit is at %s)"):format(table.concat(places, " or ", 1, math.min(#places, 3)))
    end
  end
end

---@return boolean
function kept.awaits_collection()
  for _, notice in next, notices do
    if notice.is_tentative and (notice.things or notice.behind) then return true end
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

---@param notice Kept
---@return Kept? standing It, or else the first behind it that is not over.
local function first_standing(notice)
  local standing = {}
  for _, other in ipairs(not is_undone(notice) and { notice, table.unpack(notice.behind or {}) } or {}) do
    standing[#standing + 1] = not is_over(other) and other or nil
  end
  local first = table.remove(standing, 1)
  if first then first.behind, first.is_tentative, first.repeats = standing, notice.is_tentative, notice.repeats end
  return first
end

---What Animar saved, and the units' snapshots, keep tables and closures alive that the game cannot reach.
---@param are_new boolean Whether to look at the notices that are yet to be confirmed, or at the others.
function kept.forget_unreachable(are_new)
  local reach
  for _, first in next, notices do
    local is_due = (first.is_tentative == true) == are_new
    for _, notice in ipairs(is_due and { first, table.unpack(first.behind or {}) } or {}) do
      for thing in next, notice.things or {} do
        if type(thing) == "table" or type(thing) == "function" then
          reach = reach or snapshot.take_live(units.scopes())
          notice.things[thing] = reach:has(thing) or nil
        end
      end
    end
  end
  if reach then reach:drop() end
end

function kept.confirm()
  kept.forget_unreachable(true)
  local named_by = {}
  for id, former in next, notices do
    local notice = first_standing(former)
    notices[id] = notice
    if notice and notice.is_tentative and not notice.is_fallback then
      named_by[notice.name], named_by[notice.position] = notice, notice
      for thing in next, notice.things or {} do named_by[thing] = notice end
    end
  end
  for id, notice in next, notices do
    local other = named_by[notice.name] or named_by[notice.position]
    for thing in next, not other and notice.things or {} do other = other or named_by[thing] end
    for _, first in next, not other and notice.things and notices or {} do
      local is_alike = first.field == notice.field and notice.things[first.holder or false]
      other = first.is_tentative and is_alike and first or other
    end
    if notice.is_tentative and notice.is_fallback and other then
      put_behind(other, notice)
      notices[id] = nil
    end
  end
  for _, notice in next, notices do
    for _, each in ipairs { notice, table.unpack(notice.behind or {}) } do each.is_tentative = false end
  end
end

---@param notice Kept
---@return boolean # Whether it is only of the look of figures that do not show. It then waits until one does.
local function is_hidden(notice)
  for _, each in ipairs { notice, table.unpack(notice.behind or {}) } do
    if not (each.things and ONLY_LOOKS[each.field or false]) then return false end
    for thing in next, each.things do
      if reflect.type_of(thing) ~= "Figura" or thing.transform.visible then return false end
    end
  end
  return true
end

---@return KeptEdit[]
function kept.list()
  local list, seen = {}, {}
  for id, former in next, notices do
    local notice = former.is_tentative and former or first_standing(former)
    local text = notice and notice.name .. notice.position .. notice.why
    notices[id] = notice
    if notice and text and not (notice.is_tentative or seen[text] or is_hidden(notice)) then
      list[#list + 1] = {
        name = notice.name, position = notice.position, why = notice.why .. (notice.cause or ""), key = notice.key,
        repeats = notice.repeats,
      }
      seen[text], notice.repeats = true, false
    end
  end
  return list
end

return kept
