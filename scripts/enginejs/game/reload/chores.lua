-- Work of a reload's that changes nothing on show, and so waits until the edit is.
local chores = {}

---@type function[]
local due = {}

---@param chore function
function chores.add(chore)
  due[#due + 1] = chore
end

---@return boolean
function chores.are_due()
  return due[1] ~= nil
end

function chores.run()
  while due[1] do table.remove(due, 1)() end
end

return chores
