-- What a folder holds, for showing that something has left it alone.
local lfs = require "lfs"
local shell = require "tests.support.shell"

local disk = {}

-- Lua for a game: short ways to write and read a whole file.
disk.HELPERS = [[local function write(name, mode, text) assert(io.open(name, mode)):write(text):close() end ]]
  .. [[local function read(name) local file <close> = io.open(name) return file and file:read("a") end ]]

-- The contents of the folder's .txt files, by name.
function disk.texts(folder)
  local contents = {}
  for name in lfs.dir(folder) do
    if name:match("%.txt$") then contents[name] = shell.read(folder .. "/" .. name) or "a folder" end
  end
  return contents
end

-- A command that copies its input to its output.
disk.COPY = require("tests.support.unix").is_wine and "more" or "cat"

-- Each way to change the disk, as Lua for a game that has the HELPERS and starts with disk.FILES.
disk.FILES = { ["old.txt"] = "7" }
disk.CHANGES = {
  ["an append"] = 'write("old.txt", "a", "more")',
  ["a rewrite"] = 'write("old.txt", "w", read("old.txt") + 1)',
  ["r+"] = 'write("old.txt", "r+b", read("old.txt") + 1)',
  ["w+ and a+"] = 'write("new.txt", "a+", "a") write("old.txt", "w+", read("new.txt"))',
  ["io.output"] = 'io.output("old.txt") io.write(read("new.txt") or "none") io.close() write("new.txt", "a", "x")',
  ["a rename"] = 'os.rename("old.txt", "new.txt") write("old.txt", "w", "fresh")',
  ["a removal"] = 'if not os.remove("lock.txt") then write("lock.txt", "w", "held") end',
  ["a command"] = 'os.execute("echo run >> old.txt")',
  ["a command that is read"] = 'io.popen("echo run >> old.txt; echo done"):close()',
  ["a command that is written to"] = 'io.popen("' .. disk.COPY .. ' >> old.txt", "w"):write("piped\\n"):close()',
}

return disk
