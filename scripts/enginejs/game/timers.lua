-- A timer as a script sees it, and routines: timers that resume a coroutine. bindings/api/timers.c fires them.
local check = require "enginejs.game.flow.check"
local errors = require "enginejs.shared.native.errors"
local scheduling = require "enginejs.game.native.scheduling"
local task = require "enginejs.game.flow.task"

---The fields that play changes start out the same whenever the timer is made, so that a reload keeps them.
---@class Timer: Task
---@field action function
---@field interval number
---@field repeats boolean
---@field arguments? table A routine's.
---@field started? number When the present wait began. Set by the first step after the timer is made.
---@field wait? number A routine's present wait, in place of `interval`.
---@field thread? thread Made when a routine first runs, so that DetenerAnimacion can start it over.

local timers = {}

---@type table<thread, boolean>
local routine_threads = setmetatable({}, { __mode = "k" })

---@param timer Timer
function timers.cancel(timer)
  scheduling.finish(timer)
  if timer.thread and coroutine.status(timer.thread) == "suspended" then
    local closed, problem = coroutine.close(timer.thread)
    if not closed then error(problem, 0) end
  end
end

timers.metatable = task.define("Temporizador", timers.cancel, scheduling.remaining)

---@param action function
---@return Timer
function timers.Rutina(action, ...)
  check.callable("g.Rutina: accion", action)
  local routine = { interval = 0, action = action, repeats = false, arguments = table.pack(...) }
  return scheduling.start(setmetatable(routine, timers.metatable))
end

---@param awaited? number|Task|fun(): any
function timers.Esperar(awaited)
  if not routine_threads[coroutine.running()] then
    errors.fail("g.Esperar can only be called inside a routine: g.Rutina(function() ... end)")
  end
  if type(awaited) == "function" then
    while not awaited() do coroutine.yield() end
  elseif task.is_task(awaited) then
    while not awaited --[[@as Task]].done do coroutine.yield() end
  elseif awaited == nil or type(awaited) == "number" then
    coroutine.yield(check.seconds("g.Esperar: espera", awaited or 0))
  else
    check.refuse("g.Esperar: espera", "a number of seconds, a timer, a tween or a function", awaited)
  end
end

---The handler notes the traceback while the routine's own stack still stands.
---@param timer Timer
local function routine_body(timer)
  local arguments = timer.arguments --[[@as table]]
  local ended, problem = xpcall(timer.action, errors.keep_traceback, table.unpack(arguments, 1, arguments.n))
  if not ended then error(problem, 0) end
end

---@param timer Timer A routine that is due.
---@return thread? thread Nil if it cannot go on.
---@return boolean resumed False after an error.
---@return any result The error, or the seconds that it waits.
function timers.resume(timer)
  local thread, first = timer.thread or coroutine.create(routine_body), not timer.thread
  if coroutine.status(thread) ~= "suspended" then return nil, true, nil end
  if first then timer.thread, routine_threads[thread] = thread, true end
  return thread, coroutine.resume(thread, first and timer or nil)
end

---For a routine that has cancelled itself, or stopped the animation.
timers.abandon = coroutine.close

return timers
