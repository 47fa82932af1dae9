-- A binary heap of entries, by `due` and then by `order`.

---@class HeapEntry
---@field due number
---@field order integer

local heap = {}

---@param a HeapEntry
---@param b HeapEntry
---@return boolean
local function precedes(a, b)
  return a.due < b.due or a.due == b.due and a.order < b.order
end

---@param entries HeapEntry[]
---@param entry HeapEntry
function heap.push(entries, entry)
  local index = #entries + 1
  while index > 1 and precedes(entry, entries[index // 2]) do
    entries[index], index = entries[index // 2], index // 2
  end
  entries[index] = entry
end

---Removes the first entry.
---@param entries HeapEntry[]
function heap.pop(entries)
  local last = table.remove(entries)
  local index, count = 1, #entries
  if count == 0 then return end
  while index * 2 <= count do
    local child = index * 2
    if child < count and precedes(entries[child + 1], entries[child]) then child = child + 1 end
    if not precedes(entries[child], last) then break end
    entries[index], index = entries[child], child
  end
  entries[index] = last
end

return heap
