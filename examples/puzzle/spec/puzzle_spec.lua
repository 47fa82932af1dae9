local game = require "enginejs.test"
local ui = require "enginejs.ui"

local function click(name)
  game.step_until(function() return ui.Buscar(name) end)
  game.click(name)
  game.wait(0.8)
end

-- Turns `count` more of the mirrors from `first` on in every way, and returns the numbers of those that solve it.
local function search(board, mirrors, count, first)
  local rules = require "rules"
  if count == 0 then return rules.is_solved(board, (rules.shine(board))) and {} end
  for number = first, #mirrors - count + 1 do
    mirrors[number].slant = -mirrors[number].slant
    local found = search(board, mirrors, count - 1, number + 1)
    mirrors[number].slant = -mirrors[number].slant
    if found then return { number, table.unpack(found) } end
  end
end

-- Works out a shortest solution on a board of its own, and clicks it in.
local function solve(level)
  local board, mirrors = require("rules").read(level.plan), {}
  for _, piece in ipairs(board.pieces) do mirrors[#mirrors + 1] = piece.slant and piece end
  for count = 0, #mirrors do
    local solution = search(board, mirrors, count, 1)
    if solution then
      for _, number in ipairs(solution) do game.click(g.Etiquetadas("turnable")[number].tile) end
      return count
    end
  end
  error(level.name .. " has no solution")
end

describe("Moonbloom", function()
  before_each(function()
    game.load()
    click("Play")
  end)

  it("can be played to its ending, and each par is the shortest solution", function()
    for _, level in ipairs(require "levels") do
      assert.equal(level.par, solve(level), level.name)
      click("Next")
    end
    assert.equal("ending", g.escena)
    assert.equal("★ 36 / 36", require("progress").summary())
  end)

  it("remembers solved gardens, and opens only the next", function()
    local levels = require "levels"
    solve(levels[1])
    game.load()
    click("Play")
    click(levels[3].name)
    assert.equal("gardens", g.escena)
    click(levels[2].name)
    assert.equal("garden", g.escena)
  end)

  it("gives fewer stars for spare turns, and keeps the best", function()
    local levels, progress = require "levels", require "progress"
    local function solve_wastefully(spare_turns)
      for _ = 1, spare_turns do game.click(g.Etiquetadas("turnable")[1].tile) end
      solve(levels[2])
      click("Restart")
      return progress.stars(2)
    end
    solve(levels[1])
    click("Next")
    assert.same({ 1, 2, 3, 3 }, { solve_wastefully(6), solve_wastefully(2), solve_wastefully(0), solve_wastefully(6) })
  end)

  it("takes no turns while paused", function()
    local mirror = g.Etiquetadas("turnable")[1]
    game.press("escape")
    game.click(mirror.tile)
    assert.equal(-1, mirror.piece.slant)
    click("Resume")
    game.click(mirror.tile)
    assert.equal(1, mirror.piece.slant)
  end)

  it("keeps a flower shut in light of one colour too many", function()
    local rules = require "rules"
    for plan, solved in pairs { ["r> Y g<"] = true, ["r> R g<"] = false, ["r> Y #"] = false } do
      local board = rules.read(plan)
      assert.equal(solved, rules.is_solved(board, (rules.shine(board))), plan)
    end
  end)
end)
