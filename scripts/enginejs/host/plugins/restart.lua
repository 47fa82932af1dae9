-- F5 restarts the game with a new seed, and Shift+F5 with the same one.

---@param session Session
---@return Hooks?
local function attach(session)
  if not session.developing then return nil end
  return {
    event = function(event)
      if event.type ~= "key" or event.name ~= "f5" then return false end
      if not event.on then return true end
      if not event.shift then session:choose_seed() end
      session:notify("restarting")
      session:start()
      return true
    end,
  }
end

---@type Plugin
return { attach = attach }
