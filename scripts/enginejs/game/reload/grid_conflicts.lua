-- Whether an edit would have a grid generated anew under a game that stands on it.
local access = require "enginejs.game.reload.access"
local scalar = require("enginejs.game.reload.snapshot").scalar

local LEAST_GRID, MOST_KINDS = 64, 16

---How many cells the edits change in each grid: a list of plain values, a list of lists, or a set.
---@param judge Judge
---@return table<any, integer> counts
local function changed_cells(judge)
  local counts = {}
  for _, edit in ipairs(judge.differ.edits) do
    if type(edit.thing) == "table" and not edit.act and not rawequal(edit.target, g.figuras) then
      local grid, levels = judge:outermost_list(edit.thing)
      local count = (levels >= 2 or type(edit.key) == "number" or edit.old == nil or edit.new == nil) and 1 or 0
      if edit.old_items then
        count = 0
        for index, item in ipairs(edit.old_items) do
          count = count + (scalar[type(item)] and not access.identical(item, edit.new_items[index]) and 1 or 0)
        end
      end
      counts[grid] = (counts[grid] or 0) + count
    end
  end
  return counts
end

---Whether it is large, and may be random: the draws have changed, or it has few kinds of cell, as a map has.
---@param judge Judge
---@param grid table
---@return boolean
local function is_random_map(judge, grid)
  local pairing, count, kinds, seen = judge.differ.pairing, 0, 0, {}
  for _, row in next, judge.base:content(grid) or {} do
    for _, cell in next, type(row) == "table" and judge.base:content(row) or { row } do
      local kind = scalar[type(cell)] and cell == cell and cell or seen
      count, kinds, seen[kind] = count + 1, kinds + (seen[kind] and 0 or 1), true
    end
  end
  return count >= LEAST_GRID and pairing.fresh.random ~= pairing.before.random
    and (kinds <= MOST_KINDS or pairing.fresh.random ~= pairing.base.random)
end

---An edit that changes more cells than it has characters has had the grid generated anew.
---@param judge Judge
---@param clash Edit? One of a value that the edit works out.
---@return Conflict?
return function(judge, clash)
  for grid, count in next, changed_cells(judge) do
    if count > judge.summary.size and not judge.places:is_engine_state(grid) then
      if judge:is_touched(grid, 2) then
        return judge:conflict(grid, nil, "play has changed it, and the edit would generate it anew")
      elseif clash then
        local why = "the edit would generate it anew, and play has changed %s, which comes from it"
        return judge:conflict(grid, nil, why:format(judge.places:name_of(clash.thing, clash.key)))
      elseif is_random_map(judge, grid) and judge:has_been_played() then
        return judge:conflict(grid, nil, "the edit would generate it anew from random numbers, under a game in play")
      end
    end
  end
end
