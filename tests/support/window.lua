-- A Process with a window on an X server of the spec file's own. Coordinates are the window's.
local Process = require "tests.support.process"
local shell = require "tests.support.shell"

local Window = setmetatable({}, Process)
Window.__index = Window

local server

local function start_server()
  local folder = shell.temporary_folder(true)
  local xvfb = Process.start({ "Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-fbdir", folder,
    "-nolisten", "tcp", "-noreset", "-nocursor" }, { until_file_ends = true })
  shell.defer(function() server = nil end, true)
  return { display = ":" .. xvfb:wait_for("(%d+)\n"), screen = folder .. "/Xvfb_screen0" }
end

function Window.display()
  server = server or start_server()
  return server.display
end

local function xdotool(...)
  return shell.run { "env", "DISPLAY=" .. Window.display(), "LC_ALL=C.UTF-8", "xdotool", ... }
end

-- Until the test ends. The server gives xdotool's keyboard a layout of its own until that has sent a key.
function Window.set_layout(layout, variant)
  local function set(...) shell.run { "setxkbmap", "-display", Window.display(), ... } end
  xdotool("key", "shift")
  set("-layout", layout, "-variant", variant or "")
  shell.defer(function() set("-layout", "us", "-variant", "") end)
end

-- Waits for the process's window, and gives it the keyboard.
function Window.of(process)
  process.id = process:wait_until(function()
    local found, output = pcall(xdotool, "search", "--onlyvisible", "--pid", process.pid)
    return found and output:match("%d+")
  end, "a window")
  xdotool("windowfocus", "--sync", process.id)
  shell.defer(function() xdotool("mousemove", 0, 0) end)
  return setmetatable(process, Window)
end

function Window.xdotool(_, ...)
  return xdotool(...)
end

-- Keys have X's names, "space", "Left", "F1" or "ctrl+z", or its numbers, which go by position.
function Window.key(_, ...)
  xdotool("key", "--delay", 8, ...) -- Any sooner, and SDL takes a second press for a repeat.
end

function Window.key_down(_, key)
  xdotool("keydown", key)
  shell.defer(function() xdotool("keyup", key) end)
end

function Window.key_up(_, key)
  xdotool("keyup", key)
end

function Window.type(_, text)
  xdotool("type", "--delay", 2, "--", (text:gsub("\n", "\r")))
end

-- Evaluates an expression at the inspector's prompt. Until that is on show, keys type no text.
function Window:ask(expression)
  self:wait_for_pixel(select(3, self:geometry()) - 3, 3, require("enginejs.host.inspector.theme").panel)
  self:key "F7"
  self:type(("'=', %s\n"):format(expression))
  local answer = self:wait_for '"="   ([^\n]*)\n'
  self:key "Escape"
  return answer
end

function Window:move(x, y)
  xdotool("mousemove", "--window", self.id, x, y)
end

-- Buttons have X's numbers: 1 left, 2 middle, 3 right, 4 and 5 the wheel.
function Window:click(x, y, button)
  xdotool("mousemove", "--window", self.id, x, y, "click", "--delay", 0, button or 1)
end

function Window:drag(x1, y1, x2, y2)
  xdotool("mousemove", "--window", self.id, x1, y1, "mousedown", 1, "mousemove", "--window", self.id, x2, y2,
    "mouseup", 1)
end

-- The window's x, y, width and height on the screen.
function Window:geometry()
  local x, y, width, height = xdotool("getwindowgeometry", self.id):match("(%-?%d+),(%-?%d+).-(%d+)x(%d+)")
  return tonumber(x), tonumber(y), tonumber(width), tonumber(height)
end

function Window:resize(width, height)
  xdotool("windowmove", self.id, 10, 10, "windowsize", "--sync", self.id, width, height)
end

function Window:ask_to_close()
  shell.run { "env", "DISPLAY=" .. Window.display(), "python3", "tests/support/close_window.py", self.id }
end

function Window:title()
  return (xdotool("getwindowname", self.id):gsub("\n$", ""))
end

-- As "#rrggbb". The server keeps its screen in an XWD file.
function Window:pixel(x, y)
  local left, top = self:geometry()
  local screen <close> = assert(io.open(server.screen, "rb"))
  local header = { string.unpack(">" .. ("I4"):rep(20), screen:read(80)) }
  local header_size, row_size, colour_count = header[1], header[13], header[20]
  screen:seek("set", header_size + 12 * colour_count + (top + y) * row_size + (left + x) * 4)
  return ("#%06x"):format(string.unpack("=I4", screen:read(4)) & 0xffffff)
end

-- `wanted` is "#rrggbb", or a function that accepts one.
function Window:wait_for_pixel(x, y, wanted)
  local seen
  self:wait_until(function()
    seen = self:pixel(x, y)
    return seen == wanted or type(wanted) == "function" and wanted(seen)
  end, function() return ("%s at %d, %d, where there is %s"):format(wanted, x, y, seen) end)
  return seen
end

function Window:screenshot(path)
  local x, y, width, height = self:geometry()
  shell.run { "convert", "xwd:" .. server.screen, "-crop", ("%dx%d+%d+%d"):format(width, height, x, y), "+repage",
    "-strip", "png24:" .. path }
end

return Window
