-- Timers and routines, on simulated time. A routine is a timer that resumes a coroutine.
local check = require "enginejs.game.flow.check"
local errors = require "enginejs.shared.native.errors"
local queue = require "enginejs.game.flow.queue"
local state = require "enginejs.game.state"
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

---@class ScheduleEntry: QueueEntry
---@field timer Timer
---@field since number When the entry was made.

---The timers by when they are due, so that waiting costs nothing.
---@class Schedule
---@field waiting Queue
---@field arriving ScheduleEntry[] They join the queue in the next step, so no chain of timers can hold up this one.
---@field last_order integer
---@field ended integer How many timers of the sequence are done.
---@field stale? boolean
---@field has_admitted? boolean Some entries' times have been worked out from their timers'.

local timers = {}

---A shorter interval repeats once a step.
local SHORTEST_INTERVAL = 0.001
local SLACK = task.SLACK

---@type table<thread, boolean>
local routine_threads = setmetatable({}, { __mode = "k" })

---@param schedule Schedule
---@param timer Timer
local function enqueue(schedule, timer)
  schedule.last_order = schedule.last_order + 1
  table.insert(schedule.arriving, { timer = timer, order = schedule.last_order, since = g.tiempo, due = 0 })
end

---@type fun(list: Timer[], afresh?: boolean): Schedule
local schedule_of = task.cache(function(list)
  local schedule = { waiting = queue.new(), arriving = {}, last_order = 0, ended = 0 }
  for _, timer in ipairs(list) do
    if timer.done then schedule.ended = schedule.ended + 1 else enqueue(schedule, timer) end
  end
  return schedule
end)

---@param timer Timer
---@param now number
---@return number
local function due_time(timer, now)
  return (rawget(timer, "started") or now) + (rawget(timer, "wait") or timer.interval)
end

---@param timer Timer
local function finish(timer)
  local schedule = state.timers and schedule_of(state.timers)
  if schedule then schedule.ended = schedule.ended + 1 end
  timer.done = true
end

---@param timer Timer
local function cancel(timer)
  finish(timer)
  if timer.thread and coroutine.status(timer.thread) == "suspended" then
    local closed, problem = coroutine.close(timer.thread)
    if not closed then error(problem, 0) end
  end
end

local timer_type = task.define("Temporizador", cancel, function(timer) return due_time(timer, g.tiempo) - g.tiempo end)

---@param timer Timer
---@param metatable? table For a task of another type that is a timer inside.
---@return Timer
local function start(timer, metatable)
  state.timers = state.timers or {}
  enqueue(schedule_of(state.timers), timer)
  return task.add("timers", timer, metatable or timer_type)
end

timers.start, timers.cancel = start, cancel

---@param seconds number
---@param action function
---@return Timer
function timers.Despues(seconds, action)
  check.seconds("g.Despues: segundos", seconds)
  return start { interval = seconds, action = check.callable("g.Despues: accion", action), repeats = false }
end

---@param seconds number
---@param action function
---@return Timer
function timers.Cada(seconds, action)
  check.seconds("g.Cada: segundos", seconds)
  return start { interval = seconds, action = check.callable("g.Cada: accion", action), repeats = true }
end

---@param action function
---@return Timer
function timers.Rutina(action, ...)
  check.callable("g.Rutina: accion", action)
  return start { interval = 0, action = action, repeats = false, arguments = table.pack(...) }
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

---@param schedule Schedule
---@param entry ScheduleEntry
---@param now number
local function resume(schedule, entry, now)
  local timer = entry.timer
  local thread, first = timer.thread or coroutine.create(routine_body), not timer.thread
  if coroutine.status(thread) ~= "suspended" then return finish(timer) end
  timer.thread, routine_threads[thread] = thread, true
  local resumed, result = coroutine.resume(thread, first and timer or nil)
  if schedule.stale or timer.done then
    coroutine.close(thread)
  elseif coroutine.status(thread) == "dead" then
    finish(timer)
  else
    timer.started, timer.wait = now, check.is_number(result) and result or 0
    table.insert(schedule.arriving, entry)
  end
  if not resumed then error(result, 0) end
end

---The schedule is brought up to date before the script runs, since that may raise or change anything.
---@param schedule Schedule
---@param entry ScheduleEntry
---@param now number
---@param step number
local function fire(schedule, entry, now, step)
  local timer = entry.timer
  if rawget(timer, "arguments") then return resume(schedule, entry, now) end
  if not timer.repeats then
    finish(timer)
  elseif timer.interval < SHORTEST_INTERVAL then
    timer.started = now
    table.insert(schedule.arriving, entry)
  else
    timer.started = math.max(entry.due, now - math.min(step, 1)) -- An edit that shortens it starts no burst.
    entry.due = timer.started + timer.interval
    queue.add(schedule.waiting, entry, now + SLACK)
  end
  timer.action(timer)
end

---@param schedule Schedule
---@param now number
local function admit_arrivals(schedule, now)
  local arriving = schedule.arriving
  schedule.has_admitted = true
  for index = 1, #arriving do
    local entry = arriving[index]
    entry.timer.started = rawget(entry.timer, "started") or entry.since
    entry.due, arriving[index] = due_time(entry.timer, entry.since), nil
    queue.add(schedule.waiting, entry, now + SLACK)
  end
end

---The state has been restored or merged.
function timers.refresh()
  if not state.timers then return end
  schedule_of(state.timers).stale = true
  schedule_of(state.timers, true)
end

---The clock stands still in a pause, so the timers that run in one have their beginnings moved back instead.
---@param list Timer[]
---@param now number
---@param step number
---@return Schedule? schedule Of those timers alone, for this turn. It goes stale with the list's own.
local function paused_schedule(list, now, step)
  local arriving = {}
  for order, timer in ipairs(list) do
    if rawget(timer, "enPausa") and not timer.done then
      timer.started = (rawget(timer, "started") or now) - step
      arriving[#arriving + 1] = { timer = timer, order = order, since = now, due = 0 }
    end
  end
  if not arriving[1] then return nil end
  local whole = schedule_of(list)
  if whole.has_admitted or whole.ended * 2 > #list then
    task.sweep(list)
    whole = schedule_of(list, true)
  end
  local schedule = setmetatable({ waiting = queue.new(), arriving = arriving }, { __index = whole })
  admit_arrivals(schedule, now)
  return schedule
end

---@param list Timer[]
---@param now number
---@return Schedule
local function running_schedule(list, now)
  local schedule = schedule_of(list)
  if schedule.arriving[1] then admit_arrivals(schedule, now) end
  if schedule.ended * 2 > #list then
    task.sweep(list)
    schedule = schedule_of(list, true)
    admit_arrivals(schedule, now)
  end
  return schedule
end

---@param now number
---@param step number
---@param paused boolean
function timers.advance(now, step, paused)
  local list = state.timers
  local schedule = (paused and paused_schedule or running_schedule)(list, now, step)
  while schedule and state.timers == list and not schedule.stale do
    local entry = queue.take(schedule.waiting, now + SLACK) --[[@as ScheduleEntry?]]
    if not entry then return end
    if not entry.timer.done then fire(schedule, entry, now, step) end
  end
end

return timers
