---@meta enginejs.shared.native.errors
-- Errors that point at the user's code, and not at the engine's.
-- Defined in bindings/api/errors.c.

---@class native.errors
local errors = {}

---Raises "file:line: message" at the nearest line of the user's code.
---@param message string
function errors.fail(message) end

---@return string position "file:line: " for the nearest line of the user's code, or "".
function errors.position() end

---@param word string
---@param candidates string[]
---@return string hint "; did you mean 'x'?", or "".
function errors.suggest(word, candidates) end

---A message handler that notes where an error arose, for when it is raised again.
---@param problem any
---@return any problem
function errors.keep_traceback(problem) end

return errors
