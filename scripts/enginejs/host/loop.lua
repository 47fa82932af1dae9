-- Decides when a session's game gets a turn and when the window gets a frame.
local process = require "enginejs.host.native.process"
local screen = require "enginejs.host.native.screen"
local window_events = require "enginejs.host.native.window_events"

local loop = {}

---@class Session
---@field was_refused? boolean A frame has passed a limit, and stderr has been told.

---Does one turn of the loop, without waiting. Returns when it next has work to do, or nil if it has some now.
---@alias Advance fun(): number?

local HEADLESS_POLL_SECONDS, HEADLESS_STEP_LIMIT, LONGEST_WAIT_SECONDS = 0.004, 1000, 0.05

-- Waking costs more than a still scene's step does, so once nothing has changed for a while steps come in pairs.
local STILL_SECONDS, STILL_WAIT_SECONDS = 0.5, 1 / 30

-- Tools get this share of the wait for the next frame, within these bounds. There may be no wait with much of
-- the frame left, when the display has made the loop wait instead.
local SPARE_SHARE, LEAST_SPARE_SECONDS, MOST_SPARE_SECONDS = 0.75, 0.005, 0.01

-- Where the display calls the loop at about the rate of the steps, each frame takes this share of the way to midway
-- between two steps. On the edge of one, jitter would give some frames no step and others two.
local PHASE_PULL = 0.05
local FOLLOWS_DISPLAY = process.follows_display()

---@param session Session
---@return boolean
local function is_playing(session)
  return not (session.status or session.halted or session.held)
end

---@param session Session
local function handle_events(session)
  for event in window_events.poll do
    session.stale = true
    if (event.type == "quit" or event.type == "suspend") and is_playing(session) then session:notify("leaving") end
    if event.type == "quit" then session.status = session.status or 0 end
    if not session:notify("event", event) then session:notify("game_event", event) end
  end
  screen.fit_window(session.game)
  session:notify("poll")
end

---Calls `draw`, and counts the time that it takes.
---@param session Session
---@param draw function
---@return any, any
local function timed(session, draw, ...)
  local start = process.now()
  local first, second = draw(...)
  session.drawing_seconds = session.drawing_seconds + process.now() - start
  return first, second
end

---A scene that passes a limit of the renderer's is a failure like a script's. A game that is being played goes on
---without what was left out.
---@param session Session
---@param blend number
---@return boolean changed
local function present(session, blend)
  local changed, refusal = timed(session, screen.present, session.game, blend)
  if not refusal or session.halted or session.was_refused then return changed end
  if session.developing then
    session:check(false, { message = refusal })
  else
    io.stderr:write("enginejs: ", refusal, "\n")
    session.was_refused = true
  end
  return changed
end

---The monitor's rate, if it would show frames between steps or beat against them; else nil.
---@param step_rate number
---@return number?
local function blended_frame_rate(step_rate)
  local refresh = screen.refresh_rate()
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
    moved = moved or session.game:animating()
    if blended and step == steps then session.game:remember() end
    session:turn()
  end
  return moved or steps > 0 and session.game:animating()
end

---With time to spare, the frame is finished now. Otherwise the CPU renderer paints it during the next step.
---@param session Session
---@param wake_time number
---@return number? wake_time Unless it has passed.
local function idle_until(session, wake_time)
  if session.status then return nil end
  local has_time = not session.busy and process.now() < wake_time
  if has_time or FOLLOWS_DISPLAY then timed(session, screen.finish_frame) end
  local now = process.now()
  local spare = has_time and math.min(SPARE_SHARE * (wake_time - now), MOST_SPARE_SECONDS) or 0
  session:notify("presented", now + math.max(spare, LEAST_SPARE_SECONDS))
  return has_time and wake_time or nil
end

---@param session Session
---@return Advance
local function paced(session)
  local last_time, owed = process.now(), 1
  local last_change = last_time
  local blending = false -- The frame on show is short of the last step.
  return function()
    handle_events(session)
    local now, rate = process.now(), session.game:step_rate() * session.speed
    local frame_rate = blended_frame_rate(rate)
    local steps, wake_time
    if session.has_stalled then last_time, owed, session.has_stalled = now, 1, false end
    if session.busy then last_time = now end
    steps, owed, wake_time = process.pace(last_time, owed, now, rate)
    last_time = now
    if FOLLOWS_DISPLAY and not frame_rate then owed = owed + (0.5 - owed) * PHASE_PULL end
    if take_turns(session, steps, frame_rate ~= nil) or session.stale or blending then
      blending = frame_rate ~= nil and is_playing(session) and session.game:animating()
      local changed = present(session, blending and owed or 1)
      if changed or session.stale then last_change = now end
      session.stale = session.stale and steps == 0 -- Input takes effect in the next turn.
      -- A frame just after a step is barely blended, so one that repeats the last does not prove stillness.
      if blending and (changed or steps > 0) then wake_time = now + 1 / frame_rate end
    end
    if now > last_change + STILL_SECONDS then wake_time = now + STILL_WAIT_SECONDS end
    wake_time = math.min(wake_time, session.next_poll, now + LONGEST_WAIT_SECONDS)
    return idle_until(session, wake_time)
  end
end

---@param session Session
---@return Advance
local function uncapped(session)
  return function()
    handle_events(session)
    local playing = is_playing(session)
    if playing then session:turn() end
    present(session, 1)
    return idle_until(session, playing and 0 or process.now() + 1 / 60)
  end
end

---Each call runs steps until the plugins are due to be polled, or up to the limit.
---@param session Session
---@return Advance
local function headless(session)
  local next_poll = 0
  return function()
    for count = 1, HEADLESS_STEP_LIMIT do
      if not session:is_running() then return nil end
      if not session.game:animating() and not session:notify("has_input") then
        session.status = 0
      elseif process.now() < next_poll then
        session:turn()
      elseif count == 1 then
        session:notify("poll")
        next_poll = process.now() + HEADLESS_POLL_SECONDS
      else
        return nil
      end
    end
  end
end

---@param session Session
---@return Advance
function loop.for_session(session)
  local options = session.options
  return (options.headless and headless or options.uncapped and uncapped or paced)(session)
end

return loop
