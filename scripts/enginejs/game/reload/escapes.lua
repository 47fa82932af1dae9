-- The places outside the trace in which a value can last: a list, a timer, a scene's arguments, a closure, a routine's
-- local, or something of the engine's. Each check looks in the live game for a sign that play has left it there.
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
local units = require "enginejs.game.reload.units"
local usage = require "enginejs.game.reload.usage"

local escapes = {}

---A wait that is shorter than this is over before the user has read of it.
local BRIEF_SECONDS = 2

---@type table<string, fun(sink: Sink, attempt: Attempt): table?>
local CHECKS = {}

---@param sink Sink
---@param is_for_each? boolean It works on its arguments, so one call says nothing of the others.
---@return fun(): boolean has_run_again
local function next_call_of(sink, is_for_each)
  local site = sink.version:site_of(sink.item.sequence.owner)
  local calls = code.calls[site]
  return is_for_each and Remains.watch_steps(site) or function() return code.calls[site] ~= calls end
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
  return { why = why, is_over = function() return not rawequal(read(), list) or rawget(list, 1) ~= first end }
end

---@param place { version: Version, item: Item }
---@param range Range
---@param entry? Entry By which its function was called.
---@return Version version
---@return Item item
---@return Range range That of the argument, if it is a parameter.
local function source_of(place, range, entry)
  local outline, owner = place.version:outline(), place.item.sequence.owner
  for index, name in ipairs(entry and range[1] == range[2] and declarations.parameters_of(outline, owner) or {}) do
    local argument = entry and name == outline.tokens[range[1]]
      and declarations.arguments_at(entry.version:outline(), entry.open)[index]
    if entry and argument then return source_of(entry, argument, entry.outer) end
  end
  return place.version, place.item, range
end

function CHECKS.invariant(sink, attempt)
  local rule, scopes, entry = assert(sink.rule), attempt.upgrade.scopes, sink.taint.entry
  local version, item, range = source_of(sink, rule.list, entry)
  local outline, read, bound = version:outline(), expressions.reader_of(version, item, range, scopes), nil
  if rule.bound then
    local its_version, its_item, its_range = source_of(sink, rule.bound, entry)
    bound = expressions.number_of(its_version, its_item, its_range, scopes)
  end
  local found = range[1] == range[2] and declarations.find(outline, item, outline.tokens[range[1]])
  local start = found and found.item and select(2, declarations.sides_of(outline, found.item))[1]
  if not read and start and outline.tokens[start[1]] == "{" then return nil end -- Each call makes its own.
  if rule.is_doubtful and not (read and bound) then return nil end
  local has_run_again, is_stepping = next_call_of(sink, not read), next_call_of(sink, true)
  local function is_over()
    local list, limit = read and read(), bound and bound()
    local length = type(list) == "table" and rawlen(list) or read and 0
    if rule.kind == "order" then return length and length < 2 or has_run_again() end
    if not (length and limit) then return length == 0 and rule.kind ~= "least" or is_stepping() end
    if rule.kind == "least" then return length >= limit or has_run_again() end
    return length < limit or length == limit and rule.kind == "most"
  end
  local list = syntax.text(outline, range[1], range[2]):gsub("[ %%]", "")
  local why = rule.kind == "order" and "%%s has left %s in the old order" or "%%s has left %s at the old length"
  return { why = why:format(list), is_over = is_over }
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
  return timers[1] and {
    why = "a timer that %s started in play has the old time",
    is_over = function()
      for _, timer in ipairs(timers) do
        if not timer.done then return false end
      end
      return true
    end,
  }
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
