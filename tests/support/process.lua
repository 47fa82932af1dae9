-- A child process. It is killed when its test ends, and when this process does.
local shell = require "tests.support.shell"
local unix = require "tests.support.unix"

local Process = {}
Process.__index = Process

local function environment_words(variables)
  local words = { "env" }
  for name, value in pairs(variables) do
    if value then table.insert(words, name .. "=" .. value) else table.insert(words, 2, "--unset=" .. name) end
  end
  return words
end

-- Options: cwd, env (false unsets a variable), timeout in seconds for each wait, until_file_ends.
function Process.start(words, options)
  local logs = shell.temporary_folder(options.until_file_ends)
  local pipe = unix.popen(("echo $$; cd %s && exec setpriv --pdeathsig KILL %s %s </dev/null >%s 2>%s"):format(
    shell.quote { options.cwd or "." }, shell.quote(environment_words(options.env or {})), shell.quote(words),
    shell.quote { logs .. "/stdout" }, shell.quote { logs .. "/stderr" }))
  local process = { pid = pipe:read("n"), pipe = pipe, logs = logs, timeout = options.timeout, read_to = {} }
  shell.defer(function() process:stop(options.until_file_ends and "TERM" or "KILL") end, options.until_file_ends)
  return setmetatable(process, Process)
end

function Process:stdout()
  return shell.read(self.logs .. "/stdout") or ""
end

-- Its standard error, without the lines that acknowledge saves.
function Process:complaints()
  return (self:stderr():gsub("enginejs: reloaded [^\n]*\n", ""))
end

function Process:stderr()
  return shell.read(self.logs .. "/stderr") or ""
end

function Process:is_running()
  if unix.is_wine then return not self.pipe:has_ended() end
  return not self.status and not shell.read("/proc/" .. self.pid .. "/stat"):match("%) Z ")
end

-- Waits until `probe` returns something, and fails at once if the process ends first.
function Process:wait_until(probe, wanted)
  local function explain()
    local text = type(wanted) == "function" and wanted() or wanted or "a condition"
    return ("waiting for %s\nstdout: %s\nstderr: %s"):format(text, self:stdout():sub(-2000), self:stderr():sub(-4000))
  end
  return shell.wait_until(function()
    local was_running = self:is_running()
    local results = table.pack(probe())
    if not results[1] and not was_running then error("the process ended while " .. explain(), 0) end
    return table.unpack(results, 1, results.n)
  end, explain, self.timeout)
end

local function wait_for_text(process, stream, pattern)
  return process:wait_until(function()
    local text, from = process[stream](process), process.read_to[stream] or 1
    local _, last = text:find(pattern, from)
    if not last then return nil end
    process.read_to[stream] = last + 1
    return text:match(pattern, from)
  end, ("%q on %s"):format(pattern, stream))
end

-- Both wait for a Lua pattern in what follows their last match, and return its captures.
function Process:wait_for(pattern)
  return wait_for_text(self, "stdout", pattern)
end

function Process:wait_for_error(pattern)
  return wait_for_text(self, "stderr", pattern)
end

function Process:signal(name)
  if name == "TERM" and self.is_windows_program then name = "INT" end -- Wine makes Ctrl+C of that, and nothing of TERM.
  if self:is_running() then unix.popen(("kill -s %s %d"):format(name, self.pid)):close() end
end

-- Waits for the end, and returns { status, stdout, stderr }. A fatal signal gives 128 plus its number.
function Process:wait()
  self:wait_until(function() return not self:is_running() end, "the process to end")
  if not self.status then
    local _, how, code = self.pipe:close()
    self.status = how == "signal" and 128 + code or code
  end
  return { status = self.status, stdout = self:stdout(), stderr = self:stderr() }
end

function Process:stop(signal)
  self:signal(signal or "TERM")
  return self:wait()
end

return Process
