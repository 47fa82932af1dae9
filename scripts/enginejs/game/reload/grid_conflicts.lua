-- Whether an edit would have a grid generated anew under a game that stands on it.
local access = require "enginejs.game.reload.access"
local scalar = require("enginejs.game.reload.snapshot").scalar

local LEAST_GRID, PLAYED_DEPTH = 64, 3

---Whether anything may be standing somewhere: play has changed a table or a figure, or enough variables for a place.
---@param judge Judge
---@return boolean
local function has_been_played(judge)
  local count = 0
  for _, holder in ipairs { _G, table.unpack(judge.differ.pairing.base.scopes) } do
    local indices = type(holder) == "function" and access.upvalues_of(holder)
    for name, old in next, judge.base:content(holder) or {} do
      local live = indices and select(2, debug.getupvalue(holder, indices[name])) or not indices and rawget(_G, name)
      if judge.base:is_new(old) and judge.base:differs(old, PLAYED_DEPTH) then return true end
      count = count + ((access.identical(old, live) or not old and not live) and 0 or 1)
    end
  end
  return count >= 2
end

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

---@param judge Judge
---@param grid table
---@return boolean
local function is_large(judge, grid)
  local count = 0
  for _, row in next, judge.base:content(grid) or {} do
    count = count + math.max(type(row) == "table" and #(judge.base:content(row) or {}) or 0, 1)
  end
  return count >= LEAST_GRID
end

---An edit that changes more cells than it has characters has had the grid generated anew.
---@param judge Judge
---@param clash Edit? One of a value that the edit works out.
---@return Conflict?
return function(judge, clash)
  local pairing = judge.differ.pairing
  for grid, count in next, changed_cells(judge) do
    if count > judge.summary.size and not judge.places:is_engine_state(grid) then
      if judge:is_touched(grid, 2) then
        return judge:conflict(grid, nil, "play has changed it, and the edit would generate it anew")
      elseif clash then
        return judge:conflict(grid, nil,
          ("the edit would generate it anew, and play has changed %s, which comes from it")
          :format(judge.places:name_of(clash.thing, clash.key)))
      elseif pairing.fresh.random ~= pairing.before.random and is_large(judge, grid) and has_been_played(judge) then
        return judge:conflict(grid, nil, "the edit would generate it anew from random numbers, under a game in play")
      end
    end
  end
end
