-- The Unix shell, also for specs that enginejs.exe runs under wine. A program there cannot wait for one of Unix's, so
-- scripts/test-windows runs the commands for it: each is a file, whose name is written to a named pipe.
local busted = require "busted"
local lfs = require "lfs"

local unix = { is_wine = package.config:sub(1, 1) == "\\" }

-- Wine shows Unix's files as the drive Z. The path may follow something else, as in "png:PATH".
function unix.path(path)
  if not unix.is_wine then return path end
  return (path:gsub("%f[%w]Z:([/\\].*)", function(rest) return (rest:gsub("\\", "/")) end))
end

function unix.quote(word)
  return "'" .. unix.path(tostring(word)):gsub("'", [['\'']]) .. "'"
end

local Job = {}
Job.__index = Job

local function contents(path)
  local file <close> = io.open(path)
  return file and file:read("a") or ""
end

local function wait_for(path, pattern)
  while true do
    local found = contents(path):match(pattern)
    if found then return tonumber(found) end
    busted.sleep(0.004)
  end
end

function Job:has_ended()
  return contents(self.path .. ".status") ~= ""
end

function Job:close()
  local status = wait_for(self.path .. ".status", "(%d+)\n")
  return status == 0 or nil, "exit", status
end
Job.__close = Job.close

function Job:read(format)
  if format == "n" then return wait_for(self.path .. ".out", "^(%d+)\n") end
  self:close()
  return contents(self.path .. ".out")
end

local function write(path, mode, text)
  local file <close> = assert(io.open(path, mode))
  assert(file:write(text))
end

-- As io.popen for reading, with the formats "n" and "a".
function unix.popen(command)
  if not unix.is_wine then return assert(io.popen(command)) end
  local folder = assert(os.getenv "ENGINEJS_TEST_JOBS", "run the specs with scripts/test-windows")
  local name = os.tmpname()
  local job = setmetatable({ path = folder .. "/" .. name:match("[^\\]*$") }, Job)
  write(job.path, "w", ("cd %s || exit\n%s\n"):format(unix.quote(lfs.currentdir()), command))
  write(folder .. "/queue", "r+", job.path .. "\n")
  return job
end

return unix
