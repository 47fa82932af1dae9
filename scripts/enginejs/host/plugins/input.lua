-- Carries the window's events to the game.
local window_events = require "enginejs.host.native.window_events"

---@class Session
---@field inbox? Inbox With a window.
---@field caret? number[] Where the inspector takes text: x, y, width and height in the window.
---@field filter_input? fun(live: InputEvent[]?): InputEvent[]? Has the last word on a turn's input.

---The first frames are not kept waiting for the system's list of gamepads.
local FRAMES_BEFORE_GAMEPADS = 10

local NOWHERE = {}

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
    local is_composing = false

    ---An input method that is switched off drops its composition without a word.
    local function update_text_input()
      local is_on = window_events.update_text_input(session.game, session.inspecting and (session.caret or NOWHERE))
      if is_on or not is_composing then return end
      is_composing = false
      inbox:add({ type = "compose", name = "", number = 0 }, false)
    end

    return {
      created = function() inbox:restate() end,
      poll = function()
        window_events.update_cursor(session.game, session.inspecting or session.halted)
        update_text_input()
      end,
      after_turn = update_text_input,
      game_event = function(event)
        if event.type == "quit" or event.type == "suspend" or event.type == "redraw" then return end
        if event.type == "compose" then is_composing = event.name ~= "" end
        inbox:add(event, not (session.held or session.halted))
      end,
      leaving = function() -- There may be no other turn.
        inbox:add({ type = "close" }, true)
        session:turn()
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
