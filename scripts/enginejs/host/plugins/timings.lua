-- --timings: how long the turns of the loop took, drawing included.
local process = require "enginejs.host.native.process"
local screen = require "enginejs.host.native.screen"

---@param session Session
---@return Hooks?
local function attach(session)
  if not session.options.timings then return nil end
  local times, last = {}, nil
  return {
    after_turn = function()
      local now = process.now()
      times[#times + 1] = last and (now - last) * 1000
      last = now
    end,
    finish = function()
      if #times == 0 then return end
      table.sort(times)
      local function percentile(share) return times[math.ceil(#times * share)] end
      io.stderr:write(("%d frames (%s): median %.3f ms, 99th percentile %.3f ms, worst %.3f ms\n")
        :format(#times, screen.renderer_name() or "headless", percentile(0.5), percentile(0.99), percentile(1)))
    end,
  }
end

---@type Plugin
return {
  options = { { name = "timings", help = "print frame times on exit; best with --uncapped or --headless" } },
  attach = attach,
}
