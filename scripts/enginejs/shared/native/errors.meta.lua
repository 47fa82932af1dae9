---@meta enginejs.shared.native.errors
-- Errors that point at the user's code, and not at the engine's.
-- Defined in bindings/api/errors.c.

---@class native.errors
---@field fail fun(message: string) # Raises "file:line: message" at the nearest line of the user's code.
---`position`: "file:line: " for the nearest line of the user's code, or "".
---@field position fun(): (position: string)
---@field suggest fun(word: string, candidates: string[]): string # "; did you mean 'x'?", or "".
---Wraps a function in one of C's. A tail call of that leaves its caller on the stack, for `fail` to find.
---@field keep_caller fun(checking: function): function
---A message handler that notes where an error arose, for when it is raised again.
---@field keep_traceback fun(problem: any): (problem: any)
local errors = {}
return errors
