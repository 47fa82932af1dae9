-- F1 opens the inspector. Until then none of it is loaded.

---@class Session
---@field inspecting? boolean The inspector is open.

---@type Plugin
return {
  attach = function(session)
    if not session.developing or session.options.headless then return nil end
    local inspector
    local function while_open(method)
      return function(argument) return session.inspecting and inspector[method](inspector, argument) end
    end
    local take = while_open "take"
    return {
      event = function(event)
        if event.name ~= "f1" then return take(event) end
        if event.type == "key" and event.on then
          inspector = inspector or require("enginejs.host.inspector.inspector").new(session)
          if session.inspecting then inspector:close() else inspector:open() end
        end
        return true
      end,
      before_turn = while_open "before_turn",
      after_turn = while_open "after_turn",
      poll = while_open "poll",
      reloaded = while_open "reloaded",
      restarting = while_open "forget_profile",
      finish = while_open "forget_profile",
    }
  end,
}
