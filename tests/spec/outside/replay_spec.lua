local disk = require "tests.support.disk"
local lfs = require "lfs"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local function game(source, files)
  local box = sandbox(files or disk.FILES)
  box:write("main.lua", disk.HELPERS .. source)
  return box
end

local function record(box, options)
  local result = box:run({ "--headless", "--frames", 5, "--record", "run.replay" }, options)
  assert.equal(0, result.status, result.stderr)
  return result
end

local function replay(box, options)
  return box:run({ "--headless", "--replay", "run.replay" }, options)
end

describe("a replay does not repeat", function()
  for name, change in pairs(disk.CHANGES) do
    it(name, function()
      local box = game(("%s function g.updateListener() %s end g.Animar()"):format(change, change:rep(2, " ")))
      local recorded, left = record(box), disk.texts(box.folder)
      box:write("lock.txt", "held")
      assert.not_same(disk.FILES, left)
      left["lock.txt"] = "held"
      assert.same(recorded, replay(box))
      assert.same(left, disk.texts(box.folder))
    end)
  end

  it("what a finalizer does at the end, or os.tmpname", function()
    local box = game [[print(os.tmpname())
      farewell = setmetatable({}, { __gc = function() write("old.txt", "a", " bye") end })]]
    local recorded = record(box)
    assert(os.remove(recorded.stdout:match("[^\n]+")))
    assert.same(recorded, replay(box))
    assert.same({ ["old.txt"] = "7 bye" }, disk.texts(box.folder))
    assert.is_nil(lfs.attributes(recorded.stdout:match("[^\n]+")))
  end)
end)

describe("a replay gets the recording's", function()
  it("files, also one that was missing or that grew", function()
    local box = game [[
      local follower = io.open("old.txt")
      function g.updateListener()
        print(read("late.txt"), follower:read("a"))
        os.execute("printf 8 >> old.txt")
      end
      g.Animar()]]
    local recorded = record(box)
    assert.equal("nil\t7\n" .. ("nil\t8\n"):rep(4), recorded.stdout)
    box:write("late.txt", "here now")
    assert(os.remove(box:path "old.txt"))
    assert.same(recorded, replay(box))
  end)

  it("commands, devices, standard input and time zone", function()
    local box = game [[
      local name = os.tmpname()
      print(io.popen("echo $$"):read("n"), os.execute("echo $$ > " .. name .. "; exit 4"))
      print(read(name), os.remove(name), io.open("/dev/urandom"):read(8):byte(1, -1))
      print(io.read(), os.date("%H", 0), os.date("*t", 0).hour, os.time { year = 1970, month = 1, day = 2 })]]
    local recorded = record(box, { prefix = { "sh", "-c", 'echo typed | "$@"', "sh" }, env = { TZ = "EAST-9" } })
    assert.matches("typed\t09\t9\t97200\n$", recorded.stdout)
    assert.same(recorded, replay(box, { env = { TZ = "WEST+3" } }))
  end)

  it("bytes, when the script has been edited to read them in another way", function()
    local box = game('for line in io.lines("a.txt") do print(line) end print(io.popen("seq 2"):read("l", "l"))',
      { ["a.txt"] = "one\ntwo\n" })
    record(box)
    box:write("a.txt", "changed")
    box:write("main.lua", disk.HELPERS .. 'print(read("a.txt"), io.popen("seq 2"):read("a"))')
    assert.same({ status = 0, stdout = "one\ntwo\n\t1\n2\n\n", stderr = "" }, replay(box))
  end)

  it("scripts and maps that the game wrote for itself", function()
    local box = game [[
      function g.updateListener()
        write("made.lua", "w", "return " .. g.contador)
        write("made.tmj", "w", ('{"type":"map","width":%d,"height":1,"tilewidth":8,"tileheight":8}'):format(g.contador))
        print(dofile("made.lua"), g.LeerArchivo("made.lua"), g.CargarMapa("made.tmj").columnas)
        os.remove("made.lua")
        print((g.LeerArchivo("made.lua")))
      end
      g.Animar()]]
    local recorded = record(box)
    assert.matches("^1\treturn 1\t1\nnil\n2\t", recorded.stdout)
    assert.same(recorded, replay(box))
  end)
end)

describe("a replay file", function()
  local SECRET = "correct horse battery staple"
  local function assert_private(box)
    assert.not_matches("horse", box:read "run.replay")
    assert.not_matches(box.data, box:read "run.replay", 1, true)
  end

  it("holds no variable of the environment, and says when one differs", function()
    local box = game 'local word = os.getenv("WORD") print(word) os.execute(": " .. word) io.open(word) os.remove(word)'
    local recorded = record(box, { env = { WORD = SECRET } })
    assert_private(box)
    assert.same(recorded, replay(box, { env = { WORD = SECRET } }))
    local result = replay(box, { env = { WORD = "other" } })
    assert.same({ 1, "other\n" }, { result.status, result.stdout })
    assert.matches('enginejs: run.replay: main.lua:1: os.getenv("WORD") is not what it was', result.stderr, 1, true)
  end)

  for way, path in pairs { absolute = "%s/diary.txt", relative = "../data/diary.txt", linked = "link.txt",
    ["in a folder whose name begins as the game's"] = "../game two/diary.txt" } do
    it("holds no file from outside the game's folder, and says when one differs: " .. way, function()
      local box = sandbox { ["../data/diary.txt"] = SECRET }
      lfs.link(box.data .. "/diary.txt", box:path "link.txt", true)
      lfs.link(box.data, box:path "../game two", true)
      box:write("main.lua", disk.HELPERS .. ("print(read(%q))"):format(path:format(box.data)))
      local recorded = record(box)
      assert.equal(SECRET .. "\n", recorded.stdout)
      assert_private(box)
      assert.same(recorded, replay(box))
      shell.write(box.data .. "/diary.txt", "another")
      assert.matches('the file "[^\n]*txt" is not what it was', replay(box).stderr)
      os.remove(box.data .. "/diary.txt")
      local result = replay(box)
      assert.same({ 1, "nil\n" }, { result.status, result.stdout })
    end)
  end

  it("holds no path of the saves", function()
    local box = game 'print(pcall(g.Guardar, "a", {}))'
    assert.matches("horse", record(box, { env = { XDG_DATA_HOME = box:path "main.lua/horse" } }).stdout)
    assert_private(box)
  end)

  it("needs no copy of a file outside that the game wrote and read back", function()
    local box = game(('write("../mine.txt", "w", %q) write("../mine.txt", "a", "!") print(read("../mine.txt"))')
      :format(SECRET))
    local recorded = record(box)
    assert_private(box)
    assert(os.remove(box:path "../mine.txt"))
    assert.same(recorded, replay(box))
  end)

  it("does not grow with a log, or with a file that is polled", function()
    local box = game [[
      local log = io.open("log.txt", "w")
      function g.updateListener() log:write(g.contador, read("old.txt"), os.getenv("HOME") or ""):flush() end
      g.Animar()]]
    box:run { "--headless", "--frames", 5000, "--record", "run.replay" }
    assert.is_true(#box:read "log.txt" > 20000 and #box:read "run.replay" < 5000 + 500)
  end)

  it("keeps digests of what is read past 32 MiB, and says so", function()
    local box = game('print(#read("large.txt"), read("large.txt"):sub(-1))', { ["large.txt"] = ("x"):rep(40 << 20) })
    local recorded = record(box)
    assert.matches("^enginejs: the recording holds 32 MiB, and keeps only a digest[^\n]*\n$", recorded.stderr)
    assert.is_true(#box:read "run.replay" < 33 << 20)
    local result = replay(box)
    assert.same({ 0, recorded.stdout }, { result.status, result.stdout })
    box:write("large.txt", ("x"):rep((40 << 20) - 1) .. "y")
    result = replay(box)
    assert.equal(1, result.status)
    assert.matches('the file "large.txt" is not what it was', result.stderr, 1, true)
  end)

  it("ends at 64 MiB and says so, while the game goes on", function()
    local box = game [[
      local noise = io.open("/dev/urandom")
      function g.updateListener() print(#noise:read(25 << 20)) end
      g.Animar()]]
    local result = box:run { "--headless", "--frames", 4, "--record", "run.replay" }
    assert.same({ status = 1, stdout = ("26214400\n"):rep(4),
      stderr = "enginejs: the recording in run.replay ends here: a replay holds at most 64 MiB\n" }, result)
    assert.same({ status = 0, stdout = ("26214400\n"):rep(2), stderr = "" }, replay(box))
  end)

  it("that is recorded again takes what edited code reads", function()
    local box = game 'print(os.getenv("WORD"))'
    record(box, { env = { WORD = "a" } })
    box:write("main.lua", disk.HELPERS .. 'print(os.getenv("WORD"), read("old.txt"))')
    box:run({ "--headless", "--replay", "run.replay", "--record", "new.replay" }, { env = { WORD = "b" } })
    box:write("old.txt", "8")
    assert.same({ status = 0, stdout = "b\t7\n", stderr = "" },
      box:run({ "--headless", "--replay", "new.replay" }, { env = { WORD = "b" } }))
  end)
end)

describe("a replay of edited code", function()
  it("says so when a file that the game loads and then saves is not what it was", function()
    local box = game 'write("n.lua", "w", "return " .. dofile("n.lua") + 1)'
    box:write("n.lua", "return 1")
    record(box)
    local result = replay(box)
    assert.equal(1, result.status)
    assert.matches('the file "n.lua" is not what it was', result.stderr, 1, true)
    box:write("n.lua", "return 1")
    assert.equal(0, replay(box).status)
  end)

  it("runs no command that is new, and says so", function()
    local box = game ""
    record(box)
    box:write("main.lua", 'os.execute("echo run > new.txt") io.open("old.txt", "w"):close()')
    assert.equal('enginejs: run.replay: main.lua:1: os.execute("echo run > new.txt") is not done by code that runs '
      .. "again\n", replay(box).stderr)
    assert.same(disk.FILES, disk.texts(box.folder))
  end)
end)

describe("a replay of a game with a C module", function()
  it("runs it, since the user has asked", function()
    local box = game 'print(require("lfs").attributes("old.txt", "size"))'
    assert.same(record(box), replay(box))
  end)
end)
