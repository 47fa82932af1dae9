-- The places outside the trace in which a value can last: a list, a timer or tween, a scene's arguments, a closure, a
-- routine's local or wait, or something of the engine's. Each check looks in the live game for a sign that play has
-- left it there.
local Remains = require "enginejs.game.reload.remains"
local access = require "enginejs.game.reload.access"
local census = require "enginejs.game.native.census"
local code = require "enginejs.game.reload.code"
local coroutines = require "enginejs.game.reload.coroutines"
local declarations = require "enginejs.game.reload.declarations"
local expressions = require "enginejs.game.reload.expressions"
local functions = require "enginejs.game.native.functions"
local products = require "enginejs.game.reload.products"
local scalar = require("enginejs.game.reload.snapshot").scalar
local state = require "enginejs.game.state"
local syntax = require "enginejs.game.reload.syntax"
local tweening = require "enginejs.game.native.tweening"
local units = require "enginejs.game.reload.units"
local usage = require "enginejs.game.reload.usage"

local escapes = {}

---A wait that is shorter than this is over before the user has read of it.
local BRIEF_SECONDS = 2

local LIST_STATES = { order = "in the old order", items = "with items that it may now refuse" }

---@type table<string, fun(sink: Sink, attempt: Attempt): table?>
local CHECKS = {}

---@param sink Sink
---@param is_for_each? boolean It works on its arguments, so one call says nothing of the others.
---@return fun(): boolean has_run_again
local function next_call_of(sink, is_for_each)
  local site = sink.version:site_of(sink.item.sequence.owner)
  local calls, scene, is_stepping = code.calls[site], units.named("scene"), Remains.watch_steps(site)
  return function()
    local present = units.named("scene")
    if present and present ~= scene and present.ran[site] then return true end
    if is_for_each then return is_stepping() end
    return code.calls[site] ~= calls
  end
end

---@param list table
---@return fun(): boolean have_left Whether each of its present items has been seen to be gone.
local function watch_items(list)
  local remaining, witness = nil, 0
  local function look()
    if remaining and remaining[rawget(list, witness)] then return false end
    local present = {}
    for index = 1, rawlen(list) do
      local item = rawget(list, index)
      local is_old = not remaining and item ~= nil and item == item or remaining and remaining[item]
      if is_old then present[item], witness = true, index end
    end
    remaining = present
    return next(present) == nil
  end
  look()
  return look
end

function CHECKS.list(sink, attempt)
  local range, outline = sink.arguments[1], sink.version:outline()
  local read = expressions.reader_of(sink.version, sink.item, range, attempt.upgrade.scopes)
  local why = "what %s put in a list in play has the old value"
  if not read then
    local found = range[1] == range[2] and declarations.find(outline, sink.item, outline.tokens[range[1]])
    return not (found and found.item) and { why = why, is_over = next_call_of(sink, true) } or nil
  end
  local list = read()
  local first = type(list) == "table" and rawget(list, 1)
  if not first or not scalar[type(first)] and not scalar[type(rawget(list, rawlen(list)))] then return nil end
  local have_left = watch_items(list)
  return { why = why, is_over = function() return not rawequal(read(), list) or have_left() end }
end

---@param rule Invariant
---@param measure any
---@param bound any
---@return boolean # Whether they are not numbers that break it.
local function is_within(rule, measure, bound)
  if type(measure) ~= "number" or type(bound) ~= "number" then return true end
  return rule.kind == "least" and measure >= bound or rule.kind == "most" and measure <= bound
    or rule.kind == "below" and measure < bound
end

---@param sink Sink
---@param attempt Attempt
---@return (fun(): any)[] readers Of the fields that its function has set under the name of the rule's number.
local function fields_of(sink, attempt)
  local readers, key = {}, sink.version:outline().tokens[sink.rule.subject[2]]
  for _, origin in ipairs(attempt.remains:origins_in(sink.item.sequence.owner.body)) do
    for _, write in ipairs(origin.writes) do -- It keeps nothing alive.
      readers[#readers + 1] = write.key == key
        and function() return write.target and access.read(write.target, key) end or nil
    end
  end
  return readers
end

function CHECKS.invariant(sink, attempt)
  local rule, outline = assert(sink.rule), sink.version:outline()
  local setting = { version = sink.version, item = sink.item, outer = sink.taint.entry }
  local function reader_of(range) return range and expressions.arithmetic_of(setting, range, attempt.upgrade.scopes) end
  local read, bound = reader_of(rule.subject), reader_of(rule.bound)
  local start = declarations.value_of(outline, sink.item, outline.tokens[rule.subject[1]])
  if not read and start and outline.tokens[start[1]] == "{" then return nil end -- Each call makes its own.
  local function length()
    local list = read and read()
    return type(list) == "table" and rawlen(list) or read and 0
  end
  local measures = { rule.measure and reader_of(rule.measure) or not rule.measure and read and length or nil }
  if rule.is_number and not read then measures = fields_of(sink, attempt) end
  if rule.is_doubtful and not (measures[1] and bound) then return nil end
  local is_result = start and outline.tokens[start[2]] == ")" -- Of a call, and so the same list or a new one next time.
  local has_run_again, is_stepping = next_call_of(sink, not (read or is_result)), next_call_of(sink, true)
  local function is_over()
    if not rule.bound then return (length() or 2) < 2 or rule.kind == "order" and has_run_again() end
    if not (measures[1] and bound and (rule.is_doubtful or bound())) then
      return length() == 0 and rule.kind ~= "least" or is_stepping()
    end
    for _, measure in ipairs(measures) do
      if not is_within(rule, measure(), bound()) then return rule.kind == "least" and read and has_run_again() end
    end
    return true
  end
  local state_of = rule.is_number and "beyond the new bound" or LIST_STATES[rule.kind] or "at the old length"
  local name = syntax.text(outline, rule.subject[1], rule.subject[2]):gsub("[ %%]", "")
  local is_measured = rule.is_number and measures[1] and bound and measures[1]() and bound()
  return { why = ("%%s has left %s %s"):format(name, state_of), is_over = is_over, is_measured = is_measured }
end

---@param tasks Task[]
---@param why string
---@return table? finding That lasts until they have all ended.
local function finding_of_tasks(tasks, why)
  local function is_over()
    for _, task in ipairs(tasks) do
      if not task.done then return false end
    end
    return true
  end
  return tasks[1] and { why = why, is_over = is_over }
end

function CHECKS.timer(sink)
  local outline, action, sites, timers = sink.version:outline(), sink.arguments[2], {}, {}
  local literal = action and outline.definition_at[action[1] + 1]
  local callees = literal and { literal } or action and usage.functions_called(outline, outline.tokens[action[2]])
  for _, callee in ipairs(callees or {}) do sites[sink.version:site_of(callee)] = true end
  for _, timer in ipairs(state.timers or {}) do
    local is_alike = not timer.done and timer.repeats == (sink.key == "Cada") and not products.is_of_a_unit(timer)
    if is_alike and (timer.repeats or timer.restante > BRIEF_SECONDS)
      and (not next(sites) or sites[functions.site(timer.action) or false]) then
      timers[#timers + 1] = timer
    end
  end
  return finding_of_tasks(timers, "a timer that %s started in play has the old time")
end

---A tween does not know the call that started it, but the trace knows whose goals that call's constructor has set.
function CHECKS.tween(sink, attempt)
  local range, targets, tweens = sink.arguments[3], {}, {}
  local goals = range and sink.version:outline().definition_at[range[1]]
  local field = goals and goals.body[1]
  local place = field and { kind = "field", version = sink.version, item = field, taint = sink.taint }
  local origins = place and attempt.remains:origins_at(place) or {}
  for _, origin in ipairs(origins) do
    for _, write in ipairs(origin.writes) do targets[write.target or false] = true end
  end
  for _, tween in ipairs(state.tweens or {}) do
    local record = not tween.done and tween.restante > BRIEF_SECONDS and not products.is_of_a_unit(tween)
      and tweening.unpack(tween)
    local has_goal = record and not (field and field.key and record.valores[field.key] == nil)
    tweens[#tweens + 1] = record and has_goal and (targets[record.objetivo] or not origins[1]) and tween or nil
  end
  return finding_of_tasks(tweens, "a tween that %s started in play has its old time and options")
end

function CHECKS.wait(sink)
  local starts, setting = {}, { version = sink.version, item = sink.item, outer = sink.taint.entry }
  for _, timer in ipairs(state.timers or {}) do
    if timer.thread and not timer.done and timer.restante > BRIEF_SECONDS then starts[timer] = timer.started end
  end
  local is_sifted = false -- Only once the edit is made do the routines' frames have the new lines.
  local function is_over()
    for timer, started in next, starts do
      local goes_on = not timer.done and timer.started == started
      starts[timer] = goes_on and (is_sifted or coroutines.waits_at(timer.thread, setting)) and started or nil
    end
    is_sifted = true
    return next(starts) == nil
  end
  return next(starts) and { why = "a wait that began in %s has the old time", is_over = is_over }
end

function CHECKS.scene(sink)
  local call, scene = state.scenes and state.scenes.current, units.named("scene")
  local name, has_value = sink.version:outline().tokens[sink.arguments[1][1]], sink.taint.field ~= nil
  if not (call and scene) or syntax.is_literal(name) and syntax.value_of(name) ~= call.name then return nil end
  for index = 1, call.arguments.n do has_value = has_value or scalar[type(call.arguments[index])] == true end
  return has_value and {
    why = "%s gave this scene the old value", is_over = function() return scene.is_over end,
  } or nil
end

function CHECKS.call(sink)
  local outline, owner = sink.version:outline(), sink.item.sequence.owner
  local statement = outline.tokens[owner.first - 3] == "Pintar" and owner.item or sink.item
  local found = declarations.find(outline, statement, outline.tokens[statement.first])
  local why = ("what %%s gave to %s in play stays as it is"):format(sink.key)
  return { why = why, is_over = next_call_of(sink, found and found.owner.owner and not found.item) }
end

function CHECKS.capture(sink)
  local owner, closures = sink.item.sequence.owner, {}
  local declaration = assert(declarations.find(sink.version:outline(), sink.item, sink.key))
  if not products.has_run(sink.version, declaration.owner) then return nil end
  for _, closure in ipairs((census.closures(sink.version.ids))) do
    local is_alike = functions.site(closure) == sink.version:site_of(owner) and not code.inert[closure]
    local value = is_alike and not products.is_of_a_unit(closure) and access.read_held(closure, sink.key)
    closures[closure] = value and scalar[type(value)] or nil
  end
  local is_state = declarations.is_assigned_in(sink.version:outline(), owner, sink.key)
  return next(closures) and not is_state and { why = "a function made in play holds the old value", things = closures }
    or nil
end

CHECKS["local"] = function(sink)
  local owner = sink.item.sequence.owner
  local site, text = sink.version:site_of(owner), syntax.own_text(sink.version:outline(), owner)
  local waits = sink.item.sequence == owner.body and (text:find("Esperar") or text:find("yield"))
  local loops = text:find("while") or text:find("repeat")
  if not (waits and loops and coroutines.suspended_sites()[site]) then return nil end
  return {
    why = "a routine that is under way holds the old value",
    is_over = function() return not coroutines.suspended_sites()[site] end,
  }
end

---@param sink Sink
---@param attempt Attempt
---@return table? finding Its `why` has a place for the function's name.
function escapes.check(sink, attempt)
  local place = sink.kind == "invariant" and sink.taint.entry or sink
  local has_run = sink.kind == "capture" or products.has_run(place.version, place.item.sequence.owner)
  return has_run and CHECKS[sink.kind](sink, attempt) or nil
end

return escapes
