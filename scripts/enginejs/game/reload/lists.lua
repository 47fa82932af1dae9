-- Merges an edit of a list into what play has made of that list.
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
local function filter(items, keep)
  local kept = {}
  for index = 1, #items do
    if items[index] ~= nil and keep(items[index]) then kept[#kept + 1] = items[index] end
  end
  return kept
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
---@param old any[] No item stands twice in this or the next.
---@param new any[]
---@param live any[]
---@return any[] merged
function lists.merge(old, new, live)
  local in_old, in_new = assert(lists.positions(old)), assert(lists.positions(new))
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
