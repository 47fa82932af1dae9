-- The profiler's accuracy and cost. Each function is timed alone, without it, and then profiled beside the others.
--
--   build/enginejs test tests/bench/profiler.lua
local Profile = require "enginejs.host.inspector.profile"
local now = require("enginejs.host.native.process").now

local SOURCE = [[
local function tiny(x) return x + 1 end
local function loop(count) local sum = 0 for i = 1, count do sum = sum + i % 7 end return sum end
local work, size = {}, ...
function work.one_part() loop(size) end
function work.two_parts() loop(2 * size) end
function work.four_parts() loop(4 * size) end
function work.tiny_calls() local x = 0 for _ = 1, size // 2 do x = tiny(x) end end
function work.c_calls() for _ = 1, size // 500 do ("ab"):rep(60):gsub("a", "c") end end
local resume = coroutine.wrap(function() while true do loop(size) coroutine.yield() end end)
function work.coroutine() resume() end
return work]]

local STEPS = 120

-- Milliseconds a step: the median, which the machine's other work moves least.
local function time(step)
  local times = {}
  for index = 1, STEPS do
    local start = now()
    step()
    times[index] = (now() - start) * 1000
  end
  table.sort(times)
  return times[STEPS // 2]
end

for _, size in ipairs { 1000, 10000, 100000 } do
  it("profiles work of size " .. size, function()
    local work = load(SOURCE, "@work.lua")(size)
    local profile = Profile.new(function(path) return path == "work.lua" and SOURCE or nil end)
    local alone, with = {}, math.huge
    local function step() for _, run in pairs(work) do run() end end
    for name, run in pairs(work) do alone["work." .. name] = time(run) end
    local without = math.min(time(step), time(step), time(step))
    for _ = 1, 3 do
      with = math.min(with, time(function()
        profile.begin_step()
        step()
        profile:end_step()
      end))
    end
    profile:update()
    print(("\nA step: %.3f ms, and %.3f ms while profiled"):format(without, with))
    for _, row in ipairs(profile.rows) do
      local known = alone[row.name]
      if known then print(("  %-16s alone %.3f  profiled %.3f"):format(row.name, known, row.total)) end
    end
    profile:clear()
  end)
end
