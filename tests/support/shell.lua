-- Commands, files, waiting and cleaning up, for the other support modules.
local busted = require "busted"
local unix = require "tests.support.unix"

local shell = {}

function shell.quote(words)
  local quoted = {}
  for index, word in ipairs(words) do quoted[index] = unix.quote(word) end
  return table.concat(quoted, " ")
end

-- The output of a command that must succeed.
function shell.run(words)
  local pipe = unix.popen(shell.quote(words) .. " 2>&1")
  local output = pipe:read("a")
  if not pipe:close() then error(("%s failed: %s"):format(table.concat(words, " "), output), 2) end
  return output
end

-- Nil if there is no such file.
function shell.read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read("a")
end

function shell.write(path, bytes)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(bytes))
end

-- Returns what `probe` returns once that is true, or fails with what `explain` returns.
function shell.wait_until(probe, explain, seconds)
  local deadline = busted.monotime() + (seconds or unix.is_wine and 60 or 20)
  while true do
    local results = table.pack(probe())
    if results[1] then return table.unpack(results, 1, results.n) end
    if busted.monotime() > deadline then error("timed out: " .. (explain and explain() or "the condition"), 0) end
    busted.sleep(unix.is_wine and 0.02 or 0.004) -- Wine is slow to open a file.
  end
end

local of_file = {}
local pending = of_file

-- Calls `undo` when the running test ends. Outside a test, or if asked, when the spec file does.
function shell.defer(undo, until_file_ends)
  table.insert(until_file_ends and of_file or pending, undo)
end

local function undo_all(list)
  while #list > 0 do table.remove(list)() end
  pending = of_file
  return nil, true
end

busted.before_each(function() pending = {} end)
busted.after_each(function() undo_all(pending) end)
busted.subscribe({ "file", "end" }, function() return undo_all(of_file) end)

-- An empty folder that is removed as `defer` says.
function shell.temporary_folder(until_file_ends)
  local path = shell.run({ "mktemp", "-d", "-t", "enginejs-test.XXXXXX" }):match("[^\n]+")
  shell.defer(function() shell.run { "sh", "-c", 'chmod -R u+rwx "$0"; rm -rf "$0"', path } end, until_file_ends)
  return unix.is_wine and "Z:" .. path or path
end

return shell
