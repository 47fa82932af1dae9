---@meta enginejs.host.native.process
-- The clock, signals and the mounting of a game.
-- Defined in bindings/host/process.c.

---@class native.process
local process = {}

---@return string
function process.version() end

---@return number seconds
function process.now() end

function process.go_headless() end

---@param limit_time boolean
function process.start_watchdog(limit_time) end

---@return integer? signal
function process.termination() end

---@param last_time number
---@param owed number
---@param now number
---@param rate number
---@return integer steps
---@return number owed
---@return number next_step_time
function process.pace(last_time, owed, now, rate) end

---@param path string A folder or an archive.
---@return boolean, string?
function process.mount(path) end

return process
