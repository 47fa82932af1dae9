---@meta

---@class Native
local native = {}

---A message handler that notes where an error arose, for when it is raised again.
---@param problem any
---@return any problem
function native.keep_traceback(problem) end

---@return boolean stepping Whether a turn of the loop is running.
function native.stepping() end

---@param value any
---@return boolean
function native.is_color(value) end

---@param from string
---@param to string
---@param part number
---@return string color
function native.mix_colors(from, to, part) end

---Nothing, unless the target is one of the engine's objects and the key one of its properties.
---@param target any
---@param key any
---@return number? low
---@return number? high
---@return boolean? whole
function native.field_range(target, key) end
