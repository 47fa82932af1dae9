-- Runs the fuzzer in a process of its own. Every fourth seed edits the game's source; the others play it.
local declarations = require "tests.fuzz.declarations"
local Window = require "tests.support.window"
local lfs = require "lfs"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

-- A hang is judged by processor time, which a busy machine does not stretch.
local SECONDS_TO_HANG, LONGEST_WAIT, TICKS_PER_SECOND = 60, 600, 100

local function processor_seconds(process)
  local user, system = shell.read("/proc/" .. process.pid .. "/stat"):match("%)" .. (" %S+"):rep(11) .. " (%d+) (%d+)")
  return (user + system) / TICKS_PER_SECOND
end

local function prepare()
  local box = sandbox { ["classes.lua"] = declarations, ["main.lua"] = 'require("edited").begin()' }
  for _, folder in ipairs { "assets", "tests/fuzz/game" } do
    for name in lfs.dir(folder) do
      if lfs.attributes(folder .. "/" .. name, "mode") == "file" then box:copy(folder .. "/" .. name) end
    end
  end
  return box
end

-- A game is told of figures that cannot be drawn, of saves, and of edits that are kept back. None is a fault.
local function faults_in(stderr)
  return (stderr:gsub("enginejs: (%a+)[^\n]*\n", { reloaded = "", kept = "", warning = "" }))
end

-- Returns what is wrong, or nil; the number of calls made; and the process's output. With a renderer, an edited
-- game runs in a window, with its sound mixed.
return function(seed, moves, renderer)
  local is_edited = seed % 4 == 0
  local shown = renderer and "--renderer=" .. renderer or "--headless"
  local arguments = is_edited and { shown, "--seed", "1", "--screenshot", "end.png" } or { "test", "played.lua" }
  local box, env = prepare(), { FUZZ_SEED = seed, FUZZ_MOVES = moves, ASAN_OPTIONS = "handle_abort=1" }
  env.DISPLAY = renderer and Window.display()
  env.LSAN_OPTIONS = renderer == "gpu" and "detect_leaks=0" or nil -- Mesa leaks as it is unloaded.
  local process = box:start(arguments, { env = env, timeout = LONGEST_WAIT })
  local ended = pcall(process.wait_until, process, function()
    assert(processor_seconds(process) < SECONDS_TO_HANG)
    -- After a failed reload, a game waits for ever for the next save.
    return not process:is_running() or is_edited and faults_in(process:stderr()):match("^[^=].*\n$")
  end)
  local result = process:stop(ended and "KILL" or "ABRT") -- AddressSanitizer then shows where it hung.
  shell.run { "rm", "-r", box.folder } -- A long run would fill the disk before its test ends.
  local calls, faults = 0, faults_in(result.stderr)
  for count in result.stdout:gmatch("calls (%d+)") do calls = calls + math.tointeger(count) end
  local is_clean = calls > 0 and result.status == 0 and faults == ""
  return not is_clean and ("seed %d %s\n%s%s"):format(seed, ended and "ended with " .. result.status or "hung",
    faults:sub(1, 5000), result.status ~= 0 and result.stdout:sub(-1500) or "") or nil, calls, result.stdout
end
