-- Decides which items of an edited list are which items of the list before.
local align = {}

local COMPARISON_LIMIT = 10000

---@alias Match fun(old: any, new: any)

---Keeps the order, and has the highest total score. Lists too long for that are matched by order.
---@param old any[]
---@param new any[]
---@param score fun(old: any, new: any): number? Nil if one cannot be the other.
---@param match Match
function align.by_score(old, new, score, match)
  if #old * #new > COMPARISON_LIMIT then
    for index = 1, math.min(#old, #new) do
      if score(old[index], new[index]) then match(old[index], new[index]) end
    end
    return
  end
  local best, scores = { [#old + 1] = {} }, {}
  for i = #old, 1, -1 do
    local row, below = {}, best[i + 1]
    for j = #new, 1, -1 do
      local own = score(old[i], new[j])
      scores[i * #new + j] = own and own + (below[j + 1] or 0)
      row[j] = math.max(scores[i * #new + j] or 0, below[j] or 0, row[j + 1] or 0)
    end
    best[i] = row
  end
  local i, j = 1, 1
  while i <= #old and j <= #new do
    if best[i][j] == scores[i * #new + j] then
      match(old[i], new[j])
      i, j = i + 1, j + 1
    elseif best[i][j] == (best[i + 1][j] or 0) then
      i = i + 1
    else
      j = j + 1
    end
  end
end

---Matches items with equal keys, in order, and returns the others.
---@param old any[]
---@param new any[]
---@param key_of fun(item: any, is_new: boolean): any
---@param match Match
---@return any[] old
---@return any[] new
function align.by_key(old, new, key_of, match)
  local first, following, taken, old_left, new_left = {}, {}, {}, {}, {}
  for index = #old, 1, -1 do
    local key = key_of(old[index], false)
    first[key], following[index] = index, first[key]
  end
  for _, item in ipairs(new) do
    local key = key_of(item, true)
    local index = first[key]
    if index then
      first[key], taken[index] = following[index], true
      match(old[index], item)
    else
      new_left[#new_left + 1] = item
    end
  end
  for index, item in ipairs(old) do
    if not taken[index] then old_left[#old_left + 1] = item end
  end
  return old_left, new_left
end

---@param numbers integer[] No two are equal.
---@return table<integer, boolean> members Of a longest increasing subsequence.
function align.longest_rising(numbers)
  local ends, before, members = {}, {}, {}
  for _, number in ipairs(numbers) do
    local low, high = 1, #ends + 1
    if high > 1 and ends[high - 1] < number then low = high end
    while low < high do
      local middle = (low + high) // 2
      if ends[middle] < number then low = middle + 1 else high = middle end
    end
    ends[low], before[number] = number, ends[low - 1]
  end
  local number = ends[#ends]
  while number do members[number], number = true, before[number] end
  return members
end

return align
