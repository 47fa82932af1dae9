-- Decides which items of an edited list are which items of the list before.
local align = {}

local COMPARISON_LIMIT = 10000

---@class Similarity
---@field old_signature fun(item: any): any Equal for items that are the same in content.
---@field new_signature fun(item: any): any
---@field score fun(old: any, new: any): number? How alike two items are; nil if one cannot be the other.

---Keeps the order, and has the highest total score.
---@param old any[]
---@param new any[]
---@param similarity Similarity
---@param match fun(old: any, new: any)
local function match_best(old, new, similarity, match)
  local best = { [#old + 1] = {} }
  for i = #old, 1, -1 do
    local row, below = {}, best[i + 1]
    for j = #new, 1, -1 do
      local score = similarity.score(old[i], new[j])
      row[j] = math.max(score and score + 1 + (below[j + 1] or 0) or 0, below[j] or 0, row[j + 1] or 0)
    end
    best[i] = row
  end
  local i, j = 1, 1
  while i <= #old and j <= #new do
    local score = similarity.score(old[i], new[j])
    if score and best[i][j] == score + 1 + (best[i + 1][j + 1] or 0) then
      match(old[i], new[j])
      i, j = i + 1, j + 1
    elseif best[i][j] == (best[i + 1][j] or 0) then
      i = i + 1
    else
      j = j + 1
    end
  end
end

---Matches items with equal signatures, in order, and returns the others.
---@param old any[]
---@param new any[]
---@param similarity Similarity
---@param match fun(old: any, new: any)
---@return any[] old
---@return any[] new
function align.equal_items(old, new, similarity, match)
  local waiting, taken, old_left, new_left = {}, {}, {}, {}
  for index = #old, 1, -1 do
    local signature = similarity.old_signature(old[index])
    waiting[signature] = waiting[signature] or {}
    table.insert(waiting[signature], index)
  end
  for _, item in ipairs(new) do
    local index = table.remove(waiting[similarity.new_signature(item)] or {})
    if index then
      taken[index] = true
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

---Lists of one length match by order alone. Otherwise items came or went, and their content tells which.
---@param old any[]
---@param new any[]
---@param similarity Similarity
---@param match fun(old: any, new: any)
function align.items(old, new, similarity, match)
  if #old ~= #new and #old > 0 and #new > 0 then old, new = align.equal_items(old, new, similarity, match) end
  if #old ~= #new and #old * #new <= COMPARISON_LIMIT then return match_best(old, new, similarity, match) end
  for index = 1, math.min(#old, #new) do match(old[index], new[index]) end
end

return align
