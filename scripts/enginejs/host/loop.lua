-- Decides when a session's game gets a turn and when the window gets a frame.
local native = require "enginejs.native"

local loop = {}

local HEADLESS_POLL_SECONDS, LONGEST_WAIT_SECONDS = 0.004, 0.05

-- Waking costs more than a still scene's step does, so once nothing has changed for a while steps come in pairs.
local STILL_SECONDS, STILL_WAIT_SECONDS = 0.5, 1 / 30

---@param session Session
local function run_headless(session)
  local next_poll = 0
  while session:is_running() do
    if not session.player:animating() and not session:notify("has_input") then
      session.status = 0
    elseif native.now() >= next_poll then
      session:notify("poll")
      next_poll = native.now() + HEADLESS_POLL_SECONDS
    else
      session:turn()
    end
  end
end

---@param session Session
local function handle_events(session)
  for event in native.poll_event do
    session.stale = true
    if event.type == "quit" then session.status = session.status or 0 end
    if not session:notify("event", event) then session:notify("game_event", event) end
  end
  native.fit_window(session.player)
  session:notify("poll")
end

---@param session Session
---@return boolean
local function is_playing(session)
  return not (session.status or session.halted or session.held)
end

---Calls `draw`, and counts the time that it takes.
---@param session Session
---@param draw function
---@return any
local function timed(session, draw, ...)
  local start = native.now()
  local result = draw(...)
  session.drawing_seconds = session.drawing_seconds + native.now() - start
  return result
end

---The monitor's rate, if it would show frames between steps or beat against them; else nil.
---@param step_rate number
---@return number?
local function blended_frame_rate(step_rate)
  local refresh = native.refresh_rate()
  if refresh == 0 then refresh = 60 end
  return math.abs(refresh - step_rate) > 0.02 * refresh and refresh or nil
end

---@param session Session
---@param steps integer
---@param blended boolean
---@return boolean moved Whether the scene may have changed.
local function take_turns(session, steps, blended)
  local moved = false
  for step = 1, steps do
    if not is_playing(session) then break end
    moved = moved or session.player:animating()
    if blended and step == steps then session.player:remember() end
    session:turn()
  end
  return moved or steps > 0 and session.player:animating()
end

---@param session Session
local function run_in_window(session)
  local last_time, owed = native.now(), 1
  local last_change = last_time
  local blending = false -- The frame on show is short of the last step.
  while session:is_running() do
    handle_events(session)
    local now, rate = native.now(), session.player:step_rate() * session.speed
    local frame_rate = blended_frame_rate(rate)
    local steps, wake_time
    steps, owed, wake_time = native.pace(last_time, owed, now, rate)
    last_time = now
    if take_turns(session, steps, frame_rate ~= nil) or session.stale or blending then
      blending = frame_rate ~= nil and is_playing(session) and session.player:animating()
      local changed = timed(session, native.present, session.player, blending and owed or 1)
      if changed or session.stale then last_change = now end
      session.stale = session.stale and steps == 0 -- Input takes effect in the next turn.
      -- A frame just after a step is barely blended, so one that repeats the last does not prove stillness.
      if blending and (changed or steps > 0) then wake_time = now + 1 / frame_rate end
    end
    if now > last_change + STILL_SECONDS then wake_time = now + STILL_WAIT_SECONDS end
    wake_time = math.min(wake_time, session.next_poll, now + LONGEST_WAIT_SECONDS)
    if not session.status and native.now() < wake_time then -- Or else the frame is drawn during the next step.
      timed(session, native.finish_frame)
      native.wait_until(wake_time, session.wake)
    end
  end
end

---@param session Session
local function run_uncapped(session)
  while session:is_running() do
    handle_events(session)
    if is_playing(session) then session:turn() else native.wait_until(native.now() + 1 / 60, session.wake) end
    timed(session, native.present, session.player, 1)
  end
  native.finish_frame()
end

---Returns when the session has its exit status.
---@param session Session
function loop.run(session)
  local options = session.options
  if options.headless then return run_headless(session) end
  if options.uncapped then return run_uncapped(session) end
  return run_in_window(session)
end

return loop
