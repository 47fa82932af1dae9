-- Moves waiting coroutines to the new code where that is safe, and names those that go on in the old.
local census = require "enginejs.game.native.census"
local code = require "enginejs.game.reload.code"
local functions = require "enginejs.game.native.functions"
local kept = require "enginejs.game.reload.kept"

local coroutines = {}

---Whether a call that has got to a line will still come to a hunk.
---@param part Part
---@param line integer
---@return boolean
local function lies_ahead(part, line)
  local lines, item = part.diff.old.lines, part.hunk.sequence.item
  while item and item.sequence.owner == part.hunk.sequence.owner do
    local is_loop = item.kind == "for" or item.kind == "while" or item.kind == "repeat"
    if is_loop and lines[item.first] <= line and line <= lines[item.last] then return true end
    item = item.sequence.item
  end
  return (lines[part.hunk.old_first] or 0) > line
end

---@param thread thread
---@param closure function
---@return boolean
local function is_running(thread, closure)
  for level = 0, coroutine.status(thread) == "suspended" and math.huge or -1 do
    local frame = debug.getinfo(thread, level, "f")
    if not frame then break end
    if functions.site(frame.func) == functions.site(closure) then return true end
  end
  return false
end

---@param survey Survey
---@param thread thread
---@param level integer
---@return string? why
local function move_frame(survey, thread, level)
  local frame = debug.getinfo(thread, level, "fl")
  local site = functions.site(frame.func)
  local version = survey.version_of[site]
  local new = version and survey.upgrade:rebuild(frame.func, version)
  local has_moved = new and functions.switch_frame(thread, level, new)
  local parts = survey.parts[site] or {}
  if version and not has_moved and (parts[1] or new and survey.has_constants) then
    return "a coroutine is waiting in it, and goes on in the old code"
  end
  for _, part in ipairs(parts) do
    if not lies_ahead(part, frame.currentline) then return "a coroutine is waiting in it, past the edit" end
  end
  for index = 1, math.huge do
    local name, value = debug.getlocal(thread, level, index)
    if not name then break end
    if type(value) == "string" and survey.old_strings[value] then
      return ("a coroutine is waiting in it, with the old text in '%s'"):format(name)
    end
  end
end

---@param survey Survey
---@param thread thread
---@param frame debuginfo
---@param site integer
---@param why string
local function name_frame(survey, thread, frame, site, why)
  local version = survey.version_of[site] or code.running[frame.source:sub(2)]
  local definition = version and version:definition_of(site)
  if not definition then return end
  local name, position = version:describe(definition)
  local things = { [thread] = true }
  local function is_over()
    local waiting = next(things) -- Not `thread`, which the notice must not keep alive.
    return not (waiting and is_running(waiting, frame.func))
  end
  kept.add("thread " .. site, {
    name = name, position = position, why = why, key = "F10", is_tentative = true, things = things, is_over = is_over,
  })
end

---@return table<integer, boolean> sites Of the functions that coroutines are waiting in.
function coroutines.suspended_sites()
  local sites = {}
  for _, thread in ipairs(select(2, census.closures({}))) do
    for level = 0, coroutine.status(thread) == "suspended" and math.huge or -1 do
      local frame = debug.getinfo(thread, level, "f")
      if not frame then break end
      sites[functions.site(frame.func) or 0] = true
    end
  end
  return sites
end

---@param thread thread
---@param setting Setting|Entry|nil
---@return boolean # Whether it is in that statement, and in those of the calls that have led there.
function coroutines.waits_at(thread, setting)
  for level = 0, math.huge do
    local frame = setting and debug.getinfo(thread, level, "fl")
    if not (setting and frame) then break end
    local item, lines = setting.item, setting.version:outline().lines
    local is_there = functions.site(frame.func) == setting.version:site_of(item.sequence.owner)
      and lines[item.first] <= frame.currentline and frame.currentline <= lines[item.last]
    if is_there then setting = setting.outer end
  end
  return not setting
end

---A waiting coroutine goes on in the new code if only constants differ, and else in the old.
---@param survey Survey
---@param thread thread
function coroutines.move(survey, thread)
  for level = 0, math.huge do
    local frame = debug.getinfo(thread, level, "fS")
    if not frame then return end
    local site = functions.site(frame.func)
    if site then
      local why = move_frame(survey, thread, level)
      survey.suspended[site] = true
      if why then name_frame(survey, thread, frame, site, why) end
    end
  end
end

return coroutines
