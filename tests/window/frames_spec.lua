local Window = require "tests.support.window"
local frames = require "tests.support.frames"

describe("a frame in a window", function()
  it("leaves the waiting to its caller", function()
    local run = frames("--renderer cpu", 200, Window.display())
    assert.same({ 200, true, 0 }, { #run.steps, run.goes_on, run.status })
    assert.is_true(run.early > 100) -- One that slept until its next step would never return early.
  end)

  it("is one step with --uncapped", function()
    local run = frames("--renderer cpu --uncapped --frames 4", 10, Window.display())
    assert.same({ steps = { 1, 1, 1, 1 }, early = 0, goes_on = false, status = 0 }, run)
  end)
end)
