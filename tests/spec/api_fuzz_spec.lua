local trial = require "tests.fuzz.trial"

describe("the API, called at random", function()
  for seed = 1, 8 do
    it("neither crashes, leaks, hangs nor fails inside itself, with seed " .. seed, function()
      local finding, calls = trial(seed, 1500)
      assert.is_nil(finding)
      assert.is_true(calls > 1000)
    end)
  end
end)
