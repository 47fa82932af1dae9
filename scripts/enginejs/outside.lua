-- The gate between a game and the world outside it: clocks, saves, anything that could differ between two
-- runs of one script. A reload's second run sees what the first saw and changes nothing; replays and tests
-- put themselves in the middle.
local native = require "enginejs.native"

---@class Interceptor
---@field observe? fun(subject: string, read: function, ...): ...
---@field affect? fun(subject: string, act: function, ...): ...

local outside = {
  ---@type Interceptor
  interceptor = {},
}

---What a run of some code observed, by subject and in order.
---@alias Journal table<string, table[]>

---@type Journal
local journal = {}

---How often each subject has been observed in the run that keeps a journal; nil outside one.
---@type table<string, integer>?
local counts

local JOURNAL_LIMIT = 1000

---Returns `read(...)`, whose results must be strings, numbers, booleans or nil.
---@param subject string What is being asked, such as "os.time" or "save:best".
---@param read function
---@return any ...
function outside.observe(subject, read, ...)
  local count = counts and (counts[subject] or 0) + 1
  if counts then counts[subject] = count end
  local seen = count and journal[subject] and journal[subject][count]
  if seen and native.rehearsing() then return table.unpack(seen, 1, seen.n) end
  local intercept = not native.rehearsing() and outside.interceptor.observe
  local results = intercept and table.pack(intercept(subject, read, ...)) or table.pack(read(...))
  if count and count <= JOURNAL_LIMIT then
    journal[subject] = journal[subject] or {}
    journal[subject][count] = results
  end
  return table.unpack(results, 1, results.n)
end

---Returns `act(...)`; or true without acting, in a reload's second run.
---@param subject string
---@param act function
---@return any ...
function outside.affect(subject, act, ...)
  if native.rehearsing() then return true end
  if outside.interceptor.affect then return outside.interceptor.affect(subject, act, ...) end
  return act(...)
end

---Until the result is closed, observations go into the journal, or in a rehearsal come from it.
---@param kept Journal
---@return table
function outside.keep_journal(kept)
  journal, counts = kept, {}
  return setmetatable({}, { __close = function() counts = nil end })
end

---Whether a rehearsal is doing again what the first run did. Something that an edit added is no repeat.
---@param action string
---@param target any
---@return boolean
local function is_repeat(action, target)
  if not counts then return false end
  local subject = action .. " " .. tostring(target)
  if not journal[subject] then journal[subject], counts[subject] = {}, 1 end
  return not counts[subject]
end

---A second `io.open(path, "w")` would empty the file that the live game is writing.
local function guard_files()
  local open, popen, output = io.open, io.popen, io.output
  _G.io.open = function(path, mode)
    local writes = type(mode) == "string" and mode:match("^[wa]")
    return open(writes and is_repeat("io.open", path) and "/dev/null" or path, mode)
  end
  _G.io.popen = function(command, mode)
    return popen(mode == "w" and is_repeat("io.popen", command) and "cat >/dev/null" or command, mode)
  end
  rawset(_G.io, "output", function(file)
    if file and is_repeat("io.output", type(file) == "string" and file) then return output() end
    return output(file)
  end)
  for _, name in ipairs { "execute", "remove", "rename" } do
    _G.os[name] = function(target, ...)
      if target and is_repeat(name, target) then return true end
      return os[name](target, ...)
    end
  end
end

---Routes the standard library's clocks, entropy and effects through the gate.
function outside.install()
  guard_files()
  local function now() return outside.observe("os.time", os.time) end
  _G.os.time = function(date) return date and os.time(date) or now() end
  _G.os.date = function(format, time) return os.date(format, time or now()) end
  _G.os.clock = function() return outside.observe("os.clock", os.clock) end
  _G.math.randomseed = function(seed, ...) return math.randomseed(seed or math.random(0), ...) end
end

return outside
