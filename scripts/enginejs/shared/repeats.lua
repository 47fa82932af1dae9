-- When a held button repeats, where the system does not repeat it.
local repeats = {
  ---Seconds until the first repeat, and between the others, unless a game asks for its own.
  DELAY = 0.4, INTERVAL = 0.08,
}

local ROUNDING = 1e-7

---@param steps integer That it has been held for.
---@param rate number Steps a second.
---@param interval? number
---@param delay? number
---@return boolean # Whether a repeat falls in the last of them.
function repeats.is_due(steps, rate, interval, delay)
  local past = steps - (delay or repeats.DELAY) * rate + ROUNDING
  local period = math.max((interval or repeats.INTERVAL) * rate, 1)
  return past >= 0 and past % period < 1
end

return repeats
