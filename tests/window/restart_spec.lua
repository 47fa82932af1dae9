local sandbox = require "tests.support.sandbox"

local GAME = 'g.InitCanvasStatic("Seeds", 320, 240) print("drew " .. math.random(1 << 50)) g.Animar()'

-- What the first run draws, and each run that one of the keys starts.
local function draws(options, ...)
  local window = sandbox(GAME):open(options)
  local drawn = { (window:wait_for "drew (%d+)\n") }
  for _, key in ipairs { ... } do
    window:key(key)
    drawn[#drawn + 1] = window:wait_for "drew (%d+)\n"
  end
  return drawn
end

describe("a restart", function()
  it("has a new seed with F5, and the same with Shift+F5", function()
    local drawn = draws({}, "shift+F5", "F5", "Shift_R+F5")
    assert.same({ drawn[1], drawn[3] }, { drawn[2], drawn[4] })
    assert.not_equal(drawn[1], drawn[3])
  end)

  it("keeps the seed that --seed gave", function()
    local drawn = draws({ "--seed", "7" }, "F5")
    assert.equal(drawn[1], drawn[2])
  end)
end)
