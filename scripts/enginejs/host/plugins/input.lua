-- Carries the window's events to the game.
local window_events = require "enginejs.host.native.window_events"

---@class Session
---@field inbox? Inbox With a window.
---@field filter_input? fun(live: InputEvent[]?): InputEvent[]? Has the last word on a turn's input.

---The first frames are not kept waiting for the system's list of gamepads.
local FRAMES_BEFORE_GAMEPADS = 10

---@param session Session
---@return InputEvent[]?
local function live_input(session)
  local events = session.inbox:take()
  local width, height = window_events.wanted_canvas_size(session.game)
  if width then
    events = events or {}
    table.insert(events, 1, { type = "resize", x = width, y = height })
  end
  if session.frames >= FRAMES_BEFORE_GAMEPADS then window_events.open_gamepads_if_used(session.game) end
  return events
end

---@type Plugin
return {
  attach = function(session)
    if session.options.headless and not (session.options.replay or session.options.record) then return nil end
    window_events.prepare()
    local inbox = require("enginejs.host.inbox").new()
    session.inbox = inbox
    return {
      created = function() inbox:restate() end,
      poll = function() window_events.update_cursor(session.game, session.inspecting or session.halted) end,
      game_event = function(event)
        if event.type == "quit" or event.type == "redraw" then return end
        inbox:add(event, not (session.held or session.halted))
      end,
      before_turn = function()
        if session.status or session.halted then return end
        local events = live_input(session)
        if session.filter_input then events = session.filter_input(events) end
        if events then session:check(session.game:call("enginejs.game.input.events", "push", events)) end
      end,
    }
  end,
}
