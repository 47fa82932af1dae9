-- Merges an edit of a list into what play has made of that list.
local identical = require("enginejs.game.reload.access").identical

local lists = {}

---@param list any[]
---@return table<any, integer>? positions Nil if an item stands twice, or is one that cannot be a key.
function lists.positions(list)
  local positions = {}
  for index = 1, #list do
    local item = list[index]
    if item == nil or item ~= item or positions[item] then return nil end
    positions[item] = index
  end
  return positions
end

---@param items any[]
---@param keep fun(item: any): any
---@return any[]
function lists.filter(items, keep)
  local kept = {}
  for index = 1, #items do
    if items[index] ~= nil and keep(items[index]) then kept[#kept + 1] = items[index] end
  end
  return kept
end

local filter = lists.filter

---@param list table
---@return any[] items From the first, as far as they go without a gap.
function lists.items_of(list)
  local items = {}
  while rawget(list, #items + 1) ~= nil do items[#items + 1] = rawget(list, #items + 1) end
  return items
end

---@param a any[]
---@param b any[]
---@return boolean
function lists.are_equal(a, b)
  if #a ~= #b then return false end
  for index = 1, #a do
    local x, y = a[index], b[index]
    if (x ~= y or type(x) == "number") and not identical(x, y) then return false end
  end
  return true
end

---Whether the edit only adds or drops items at the end, and play has left the length as it was.
---@param old any[]
---@param new any[]
---@param live any[]
---@return boolean
function lists.keeps_indices(old, new, live)
  for index = 1, #old do
    if not identical(old[index], (index <= #new and new or live)[index]) then return false end
  end
  return #live == #old
end

---If the edit changed the order of its items, they take the new order in the places that they have.
---@param live any[]
---@param old any[]
---@param new any[]
---@param in_both fun(item: any): any
local function reorder(live, old, new, in_both)
  old, new = filter(old, in_both), filter(new, in_both)
  local moved = false
  for index = 1, #old do moved = moved or not rawequal(old[index], new[index]) end
  local present = moved and lists.positions(live)
  if not present then return end
  local ordered, taken = filter(new, function(item) return present[item] end), 0
  for index, item in ipairs(live) do
    if in_both(item) then taken, live[index] = taken + 1, ordered[taken + 1] end
  end
end

---Items deleted from the source go; items added to it come after their nearest neighbour that is still there.
---What play added stays, and what it removed stays removed.
---@param old any[]
---@param new any[]
---@param live any[]
---@return any[]? merged Nil if the items cannot be told apart.
function lists.merge(old, new, live)
  if lists.are_equal(live, old) then return new end
  local in_old, in_new = lists.positions(old), lists.positions(new)
  if lists.keeps_indices(old, new, live) and not (in_old and in_new and type(old[1]) ~= "number") then
    return table.move(new, #old + 1, #new, #old + 1, table.move(live, 1, math.min(#old, #new), 1, {}))
  end
  if not (in_old and in_new) then return nil end
  live = filter(live, function(item) return in_new[item] or not in_old[item] end)
  reorder(live, old, new, function(item) return in_old[item] and in_new[item] end)
  local present, merged, followers = {}, {}, {}
  for _, item in ipairs(live) do
    if item == item then present[item] = true end
  end
  local group, last = merged, {}
  local has_survivor = #filter(new, function(item) return present[item] end) > 0
  for _, item in ipairs(new) do
    if present[item] then
      group = {}
      followers[item] = group
    elseif not in_old[item] then
      group[#group + 1] = item
    elseif not has_survivor then
      group = last -- All that it followed is gone, and what play has made has taken their place.
    end
  end
  for _, item in ipairs(live) do
    merged[#merged + 1] = item
    local after = followers[item]
    if after then
      table.move(after, 1, #after, #merged + 1, merged)
      followers[item] = nil
    end
  end
  return table.move(last, 1, #last, #merged + 1, merged)
end

return lists
