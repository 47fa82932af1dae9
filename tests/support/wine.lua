-- Windows programs under a wine of the spec file's own, for specs that this system's engine runs.
local Window = require "tests.support.window"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local Wine = {}
Wine.__index = Wine

function Wine:command(...)
  local words = { "env" }
  for name, value in pairs(self.env) do words[#words + 1] = name .. "=" .. value end
  return shell.run(table.move({ ... }, 1, select("#", ...), #words + 1, words))
end

-- The options for a Sandbox that have it run enginejs.exe, or the `binary` among them.
function Wine:options(options)
  options = options or {}
  options.wine, options.binary, options.env = true, options.binary or self.engine, options.env or {}
  for name, value in pairs(self.env) do options.env[name] = value end
  return options
end

-- Ends every program, and starts Windows again. Left to a command, that would hold its output open.
function Wine:restart()
  self:command("sh", "-c", [[wineserver --kill; wineserver --wait; exec > /dev/null 2>&1
    wineserver --persistent && wine wineboot]])
end

function Wine:set_dots_per_inch(dots)
  self:command("wine", "reg", "add", [[HKCU\Control Panel\Desktop]], "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots,
    "/f")
  self:restart()
end

return function()
  local prefix = shell.temporary_folder(true)
  local engine = sandbox().binary:match("^.*/") .. "runtimes/windows/enginejs.exe"
  local wine = setmetatable({ prefix = prefix, engine = engine,
    env = { WINEPREFIX = prefix, WINEDEBUG = "-all", WINEDLLOVERRIDES = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
      LC_ALL = "C.UTF-8", DISPLAY = Window.display() } }, Wine)
  shell.defer(function() wine:command("sh", "-c", "wineserver --kill; wineserver --wait") end, true)
  wine:restart()
  return wine
end
