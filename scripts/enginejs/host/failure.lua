-- A game's failure as text for the terminal. enginejs.game.failure makes the table.
local failure = {}

---@param problem Failure
---@return string
function failure.format(problem)
  local lines = { problem.message }
  if problem.source and problem.source ~= "" then lines[2] = ("%5d | %s"):format(problem.line, problem.source) end
  lines[#lines + 1] = problem.traceback
  return table.concat(lines, "\n")
end

return failure
