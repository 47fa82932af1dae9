-- A game in a temporary folder, run by the binary that is running the specs, with saves of its own.
--
--   local sandbox = require "tests.support.sandbox"
--   local result = sandbox("print 'hello'"):run { "--headless" }    -- result.status, .stdout, .stderr
local disk = require "enginejs.shared.native.disk"
local executable = require "enginejs.host.native.executable"
local lfs = require "lfs"
local Process = require "tests.support.process"
local Window = require "tests.support.window"
local shell = require "tests.support.shell"
local unix = require "tests.support.unix"

local LEAK_OPTIONS = ("print_suppressions=0:suppressions='%s/tests/support/leaks.supp'"):format(lfs.currentdir())

local Sandbox = { binary = executable.path() }
Sandbox.__index = Sandbox

function Sandbox:path(name)
  return self.folder .. "/" .. name
end

function Sandbox:read(name)
  return shell.read(self:path(name))
end

-- Writes in place, and makes folders as needed.
function Sandbox:write(name, bytes)
  local folder = self:path(name):match("(.*)/")
  assert(disk.make_folders(folder))
  shell.write(self:path(name), bytes)
end

-- Copies a file of the project's, such as "assets/ball.png", by default under its last name.
function Sandbox:copy(source, name)
  self:write(name or source:match("[^/]*$"), assert(shell.read(source), source))
  return self
end

-- Starts enginejs in the folder, with no display, and returns a Process. Options are those of Process.start,
-- and `prefix`: the words of a program that runs it, such as prlimit. With `wine`, `binary` is a Windows program.
function Sandbox:start(arguments, options)
  options, arguments = options or {}, arguments or {}
  local env = { XDG_DATA_HOME = self.data, SDL_AUDIODRIVER = "dummy", WAYLAND_DISPLAY = false, SDL_VIDEODRIVER = false,
    LSAN_OPTIONS = LEAK_OPTIONS }
  if not unix.is_wine then env.DISPLAY = false end -- Windows always has one, and no OpenGL without it.
  for name, value in pairs(options.env or {}) do env[name] = value end
  local words = { table.unpack(options.prefix or {}) }
  local binary = options.binary or self.binary
  local is_windows_program = unix.is_wine or options.wine
  if is_windows_program then words[#words + 1], env.ENGINEJS_DATA_HOME = "wine", env.XDG_DATA_HOME end
  words[#words + 1] = binary
  table.move(arguments, 1, #arguments, #words + 1, words)
  local process = Process.start(words, { cwd = options.cwd or self.folder, env = env, timeout = options.timeout })
  process.is_windows_program = is_windows_program
  return process
end

function Sandbox:run(arguments, options)
  return self:start(arguments, options):wait()
end

-- Starts it with a display, waits for its window and returns a Window.
function Sandbox:open(arguments, options)
  options = options or {}
  options.env = options.env or {}
  options.env.DISPLAY = Window.display()
  return Window.of(self:start(arguments, options))
end

-- `files` is the text of main.lua, or a table of contents by name.
return function(files)
  local root = shell.temporary_folder()
  local sandbox = setmetatable({ folder = root .. "/game", data = root .. "/data" }, Sandbox)
  assert(lfs.mkdir(sandbox.folder))
  for name, bytes in pairs(type(files) == "string" and { ["main.lua"] = files } or files or {}) do
    sandbox:write(name, bytes)
  end
  return sandbox
end
