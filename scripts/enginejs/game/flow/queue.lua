-- Entries by `due` and then by `order`.

---@class QueueEntry
---@field due number
---@field order integer

---What waits for just one step comes back in order, and so can skip the heap.
---@class Queue
---@field heap QueueEntry[]
---@field run QueueEntry[] In order, from `first` to `last`.
---@field first integer
---@field last integer

local queue = {}

---@return Queue
function queue.new()
  return { heap = {}, run = {}, first = 1, last = 0 }
end

---@param a QueueEntry
---@param b QueueEntry
---@return boolean
local function precedes(a, b)
  return a.due < b.due or a.due == b.due and a.order < b.order
end

---@param entries QueueEntry[]
---@param entry QueueEntry
local function push(entries, entry)
  local index = #entries + 1
  while index > 1 and precedes(entry, entries[index // 2]) do
    entries[index], index = entries[index // 2], index // 2
  end
  entries[index] = entry
end

---Removes the first entry.
---@param entries QueueEntry[]
local function pop(entries)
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

---@param self Queue
---@param entry QueueEntry
---@param horizon number What is due by then is about to be taken.
function queue.add(self, entry, horizon)
  local last = self.run[self.last]
  if entry.due > horizon or last and precedes(entry, last) then return push(self.heap, entry) end
  if not last then self.first, self.last = 1, 0 end
  self.last = self.last + 1
  self.run[self.last] = entry
end

---@param self Queue
---@param horizon number
---@return QueueEntry? first If it is due by then.
function queue.take(self, horizon)
  local top, entry = self.heap[1], self.run[self.first]
  if entry and not (top and precedes(top, entry)) then
    self.run[self.first], self.first = nil, self.first + 1
    return entry
  end
  if not top or top.due > horizon then return nil end
  pop(self.heap)
  return top
end

return queue
