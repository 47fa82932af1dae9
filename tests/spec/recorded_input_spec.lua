local Inbox = require "enginejs.host.inbox"
local rewinding = require "tests.support.rewinding"
local sandbox = require "tests.support.sandbox"

local function key(name, place, on) return { type = "key", name = name, place = place, on = on } end

local function finger(number, x, state)
  return { type = "touch", name = "", number = number, x = x, y = 0, on = state ~= "up", is_move = state == "move" }
end

describe("input that waits for a turn", function()
  local function kept(playing, events)
    local inbox = Inbox.new()
    for _, event in ipairs(events) do inbox:add(event, playing) end
    return inbox:take()
  end

  it("keeps where each finger landed, its last move, and where it lifted", function()
    local events = { finger(1, 1), finger(2, 2), finger(1, 3, "move"), finger(2, 4, "move"), finger(1, 5, "move"),
      finger(2, 6, "move"), finger(1, 7, "up"), finger(1, 8), finger(1, 9, "move") }
    local xs = {}
    for index, event in ipairs(kept(true, events)) do xs[index] = event.x end
    assert.same({ 1, 2, 5, 6, 7, 8, 9 }, xs)
  end)

  it("leaves no key down that went up under another layout while the game stood still", function()
    assert.same({ key("z", "w", false) }, kept(false, { key("w", "w", true), key("z", "w", false) }))
  end)
end)

describe("a rewind", function()
  local GAME = [[
    seen = {}
    function g.updateListener()
      local typed, composition = g.PedirTexto(0, 0, 1, 1)
      seen[#seen + 1] = ("%s|%s|%d|%s"):format(typed, composition, #g.toques, g.Pulsado "pos:w")
    end
    g.Animar()]]

  it("repeats positions, compositions and fingers", function()
    local run = rewinding(sandbox(GAME).folder)
    run:step { key("z", "w", true), finger(1, 5) }
    run:step { { type = "compose", name = "に", number = 1 }, finger(2, 9) }
    run:step { { type = "text", name = "二" }, finger(1, 5, "up"), key("w", "w", false) }
    local played = run:prompt "table.concat(seen, ' ')"
    assert.equal('"||1|true |に|2|true 二||1|false"', played)
    run:seek(0)
    run:steps(3)
    assert.equal(played, run:prompt "table.concat(seen, ' ')")
  end)
end)
