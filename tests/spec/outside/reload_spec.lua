local disk = require "tests.support.disk"
local sandbox = require "tests.support.sandbox"

-- `show` is called in the first step and after each reload.
local ENDING = [[

local VERSION = 1
function g.reloadListener() print("shown", VERSION, show and show()) end
function g.updateListener() if g.contador == 1 then g.reloadListener() end end
g.Animar()]]

local Game = {}
Game.__index = Game

local function start(source, ...)
  local box = sandbox(disk.FILES)
  box:write("main.lua", disk.HELPERS .. source .. ENDING)
  local game = setmetatable({ box = box, process = box:start { "--headless", ... }, version = 1 }, Game)
  return game, game:shown()
end

function Game:shown()
  return self.process:wait_for("shown\t%d+\t([^\n]*)\n")
end

function Game:save(old, new)
  local source = self.box:read("main.lua"):gsub("VERSION = %d+", "VERSION = " .. self.version + 1)
  self.version = self.version + 1
  self.box:write("main.lua", old and source:gsub(old:gsub("%p", "%%%0"), new) or source)
end

function Game:edit(old, new)
  self:save(old, new)
  return self:shown()
end

function Game:texts()
  return disk.texts(self.box.folder)
end

describe("a reload does not repeat", function()
  for place, wrapping in pairs {
    ["at the top level"] = "%s", ["in a scene's builder"] = 'g.Escena("a", function() %s end) g.CambiarEscena("a")',
  } do
    for name, change in pairs(disk.CHANGES) do
      it(name .. " " .. place, function()
        local game = start(wrapping:format(change))
        local left = game:texts()
        assert.not_same(disk.FILES, left)
        game:edit()
        game:edit()
        assert.same({ left, "" }, { game:texts(), game.process:complaints() })
      end)
    end
  end

  it("what the finalizer of an object of its second run would do, also after it has failed", function()
    local game = start [[
      write("lock.txt", "w", "held")
      lock = setmetatable({}, { __gc = function() os.remove("lock.txt") end })
      function show() collectgarbage() return read("lock.txt") end]]
    assert.same({ "held", "held" }, { game:edit(), game:edit() })
    game:save("function show", "error('oops') function show")
    game.process:wait_for_error("oops")
    assert.same({ "held", "held" }, { game:edit("error('oops')", ""), game:edit() })
    game.process:stop()
    assert.same(disk.FILES, game:texts())
  end)
end)

describe("a reload's second run", function()
  it("reads what the first read, so that play's state stays", function()
    local game, first = start [[
      local runs, pid = read("old.txt"), io.popen("echo $$"):read("n")
      write("old.txt", "w", runs + 1)
      function show() return runs .. " " .. pid end]]
    assert.matches("^7 %d+$", first)
    assert.equal(first, game:edit())
    assert.equal(first, game:edit('read("old.txt")', 'io.open("old.txt"):read("n")'))
  end)

  it("reads from the disk what the first did not, and keeps that for the next", function()
    local game = start 'local word = "none" function show() return word end'
    assert.equal("7", game:edit('"none"', 'read("old.txt")'))
    game.box:write("old.txt", "8")
    assert.equal("7", game:edit())
  end)

  it("makes no change that an edit adds, names it, and finds what it wrote", function()
    local game = start 'local word = "none" function show() return word end'
    assert.equal("new", game:edit('local word = "none"',
      'write("a.txt", "w", "new") os.rename("a.txt", "old.txt") os.execute("touch b.txt") '
      .. 'local word = read("old.txt")'))
    assert.same(disk.FILES, game:texts())
    assert.matches('kept io.open("a.txt", "w") (main.lua:1): it leaves the file as it is', game.process:complaints(), 1,
      true)
    for _, call in ipairs { 'os.rename("a.txt", "old.txt")', 'os.execute("touch b.txt")' } do
      assert.matches("kept " .. call .. " (main.lua:1): it is not done by code that runs again; F5 restarts",
        game.process:complaints(), 1, true)
    end
  end)

  it("finds what it has added to a file, what it has renamed, and what a command has made again", function()
    local game = start 'os.remove("a.txt") os.execute("echo 5 > a.txt") local word = g.LeerArchivo("a.txt"):sub(1, 1) '
    game:shown() -- The command's write counts as a save.
    assert.equal("57+", game:edit("sub(1, 1) ", 'sub(1, 1) write("old.txt", "a", "+") os.rename("old.txt", "b.txt") '
      .. 'word = word .. read("b.txt") function show() return word end'))
  end)

  it("leaves the live game's open files where they are", function()
    local game, first = start [[
      write("lines.txt", "w", "1\n2\n3\n4\n")
      local lines, log, spent = io.open("lines.txt"), io.open("log.txt", "w"), io.open("old.txt")
      local title
      g.Escena("a", function() title = lines:read() .. spent:read() log:write("built ") spent:close() end)
      g.CambiarEscena("a")
      function show() log:write("shown "):flush() return title .. " " .. lines:read() end]]
    assert.same({ "17 2", "17 3", "17 4" }, { first, game:edit(), game:edit() })
    assert.equal("built shown shown shown ", game.box:read "log.txt")
  end)

  it("has a default output of its own", function()
    local game = start 'io.output("log.txt") io.write("start ") function show() io.write("shown "):flush() end'
    game:edit()
    assert.equal("start shown shown ", game.box:read "log.txt")
  end)
end)

describe("play after a reload writes", function()
  local LOGGER = 'local log = io.open("log.txt", "w") log:write("start ") '
    .. 'function show() log:write("shown "):flush() end'

  it("to the file that an edit has named", function()
    local game = start(LOGGER)
    game:edit("log.txt", "new.txt")
    assert.same({ "start shown ", "start shown " }, { game.box:read "log.txt", game.box:read "new.txt" })
  end)

  it("on, and empties nothing, in a file whose mode an edit has changed", function()
    local game = start(LOGGER)
    game:edit('"w") log', '"w+") log')
    assert.equal("start shown shown ", game.box:read "log.txt")
  end)

  it("on to a command whose variable has been renamed", function()
    local PIPER = 'local log = io.popen("cat > log.txt", "w") function show() log:write("shown "):flush() end'
    local game = start(PIPER)
    game:edit(PIPER, (PIPER:gsub("log([ :])", "diary%1")))
    game.process:stop()
    assert.equal("shown shown ", game.box:read "log.txt")
  end)

  it("on in a file whose variable has been renamed", function()
    local game = start(LOGGER)
    game:edit(LOGGER, (LOGGER:gsub("log([ :])", "diary%1")))
    game:edit()
    assert.equal("start shown shown shown ", game.box:read "log.txt")
  end)
end)

describe("a game with a C module", function()
  local COUNTER = [[local lfs, size = require "lfs", 1
    assert(lfs.mkdir("a.txt") or lfs.mkdir("b.txt"))
    function show() return "small " .. size end]]

  it("has its functions replaced, and is not run again", function()
    local game = start(COUNTER)
    assert.equal("large 1", game:edit("small", "large"))
    assert.equal("large 1", game:edit('"lfs", 1', '"lfs", 2'))
    assert.is_nil(game:texts()["b.txt"])
    assert.matches("kept size %(main.lua:1%): .-C module 'lfs'.-%-%-rerun%-c%-modules.-; F5", game.process:complaints())
  end)

  it("is run again with --rerun-c-modules", function()
    local game = start(COUNTER, "--rerun-c-modules")
    assert.equal("small 2", game:edit('"lfs", 1', '"lfs", 2'))
    assert.same({ "a folder", "" }, { game:texts()["b.txt"], game.process:complaints() })
  end)

  for way, loading in pairs {
    require = 'require "lfs"', loadlib = 'package.loadlib(package.searchpath("lfs", package.cpath), "luaopen_lfs")()',
  } do
    it("is not made by an edit, through " .. way, function()
      local game = start "local mark"
      game:save("local mark", ("(%s).mkdir('a.txt')"):format(loading):gsub("^", ";"))
      game.process:wait_for_error("main.lua:1: code that runs again cannot load the C module")
      assert.same(disk.FILES, game:texts())
    end)
  end
end)
