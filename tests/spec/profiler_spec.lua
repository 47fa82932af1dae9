local Profile = require "enginejs.host.inspector.profile"
local function_name = require "enginejs.host.inspector.function_name"
local now = require("enginejs.host.native.process").now

-- `spin` waits on the profiler's own clock, so a loaded machine can make a function dearer but never cheaper.
local PRELUDE = "local now = ... local function spin(ms) local t = now() + ms / 1000 while now() < t do end end\n"

-- Returns the profile of the game that `source` makes, and a function that runs steps and gives its rows by name.
local function profiled(source)
  source = PRELUDE .. source
  assert(load(source, "@main.lua"))(now)
  local profile = Profile.new(function(path) return path == "main.lua" and source or nil end)
  finally(function() profile:clear() end)
  return function(steps)
    for _ = 1, steps do
      profile.begin_step()
      g.Avanzar()
      profile:end_step()
    end
    profile:update()
    local rows = {}
    for _, row in ipairs(profile.rows) do rows[row.name] = row.position:match("^main") and row or nil end
    return rows
  end, profile
end

local function assert_at_least(least, value)
  assert(value >= least * 0.95, ("%f is less than %f"):format(value, least))
end

describe("the profiler", function()
  it("gives each function its own time and its callees', a step at a time", function()
    local run, profile = profiled [[
      local Enemy = {}
      function Enemy:think() spin(2) end
      function g.updateListener()
        Enemy:think()
        spin(1)
      end]]
    local rows = run(3)
    assert.equal("main.lua:3", rows["Enemy:think"].position)
    assert_at_least(3, rows.spin.self)
    assert_at_least(2, rows["Enemy:think"].total)
    assert_at_least(rows["Enemy:think"].total + 1, rows["g.updateListener"].total)
    local listener = rows["g.updateListener"]
    assert.near(listener.total, rows.spin.self + rows["Enemy:think"].self + listener.self, 1e-9)
    profile:sort "total"
    assert.is_true(profile.rows[1].total >= rows["g.updateListener"].total)
  end)

  it("charges the function that was running, however it ends", function()
    local wait = "local t = now() + 0.001 while now() < t do end"
    local rows = profiled((([[
      local function nothing() end
      local function returns_none() WAIT end
      local function returns_one() WAIT return 1 end
      local function returns_many(...) WAIT return 1, ... end
      local function calls() WAIT nothing() end
      local function tail_calls() WAIT return nothing() end
      local function fails() WAIT error "stop" end
      local function yields() WAIT coroutine.yield() end
      local function resumes() local go = coroutine.wrap(nothing) WAIT go() end
      function g.updateListener()
        returns_none() returns_one() returns_many(2) calls() tail_calls()
        pcall(fails) coroutine.wrap(yields)() resumes()
      end]]):gsub("WAIT", wait)))(1)
    for name in ("returns_none returns_one returns_many calls tail_calls fails yields resumes"):gmatch("%S+") do
      assert_at_least(1, rows[name].self)
    end
    assert_at_least(8, rows["g.updateListener"].total)
  end)

  it("lists timers and routines, counts recursion once, and leaves the engine's functions out", function()
    local run, profile = profiled [[
      local function descend(depth) if depth > 0 then descend(depth - 1) else spin(1) end end
      g.Cada(0, function() descend(3) end)
      g.Rutina(function() while true do spin(2) g.Esperar() end end)]]
    local rows
    for _ = 1, 200 do -- So many calls are sampled, and samples take some steps to add up.
      rows = run(5)
      local routine, descend = rows["g.Rutina(…)"], rows.descend
      if routine and descend and routine.total >= 1.9 and descend.total >= 0.95 then break end
    end
    assert_at_least(2, rows["g.Rutina(…)"].total)
    assert_at_least(1, rows.descend.total)
    assert.is_true(rows.descend.total <= rows["g.Cada(…)"].total)
    for _, row in ipairs(profile.rows) do assert.not_matches("^enginejs/", row.position) end
  end)

  it("samples a step of many calls, and forgets what no longer runs", function()
    local run = profiled [[
      local function tiny() end
      local function late() spin(2) end
      function g.updateListener()
        for _ = 1, 5000 do tiny() end
        if not is_calm then late() end
      end]]
    local rows
    for _ = 1, 200 do
      rows = run(5)
      if rows.late and rows.late.total > 1 then break end
    end
    assert_at_least(1, rows.late.total)
    _G.is_calm = true
    assert.is_nil(run(121).late)
  end)

  it("leaves a game's own hook the same events", function()
    local run = profiled [[
      local function leaf(x) return x end
      local function work() for i = 1, 3000 do leaf(i) end return leaf(0) end
      function g.updateListener()
        local seen = {}
        local function hook(event) seen[event] = (seen[event] or 0) + 1 end
        debug.sethook(hook, "crl", 7)
        work()
        seen.kept = debug.gethook() == hook
        debug.sethook()
        events = seen
      end]]
    g.Avanzar()
    local plain = _G.events
    assert.truthy(run(1).work)
    assert.same(plain, _G.events)
    assert.is_true(plain.kept and plain.call > 3000 and plain.count > 0)
  end)

  it("survives a stack overflow, and functions that are collected", function()
    local rows = profiled [[
      local function endless() return 1 + endless() end
      function g.updateListener()
        for i = 1, 50 do load("return " .. i)() collectgarbage "step" end
        assert(not pcall(endless))
      end]](2)
    assert.truthy(rows.endless)
  end)
end)

describe("a function's name", function()
  for _, case in ipairs {
    { "local function jump() end", "jump" },
    { "function a.b:c(x)", "a.b:c" },
    { "g.keyListener = function(key) -- the function for keys", "g.keyListener" },
    { "g.Figura { vida = 3, clickListener = function()", "clickListener" },
    { 'on["left"] = function()', 'on["left"]' },
    { "local hit <const> = function()", "hit" },
    { 'g.Escena("menu", function()', 'g.Escena("menu")' },
    { "g.Despues(delay(1, { 2 }), -- soon (or not\r\n  function()", "g.Despues(…)", line = 2 },
    { "x = 1\n\nreturn function()", "step", line = 3, called = "step" },
    { "local function a() end local function b() end", "b", called = "b" },
    { "function a() g.Cada(1, function() end) end", "function" },
    { "(fn walk [x]", "walk", called = "walk" },
    { "function a()", "function", line = 9 },
    { "function a()", "top level", line = 0 },
  } do
    it(("is %s in %q"):format(case[2], case[1]), function()
      assert.equal(case[2], function_name(case[1], case.line or 1, case.called))
    end)
  end
end)
