local disk = require "tests.support.disk"
local sandbox = require "tests.support.sandbox"

-- Makes random calls on files, and prints all that they give.
local CALLER = [[
local PIECES = { "\n", "\r\n", " ", "12", "-0x1p4", "3.5e", ".5", "0x", "1e+9", "año", "\0", ("wide"):rep(700) }
local FORMATS = { "l", "L", "n", "a", "*l", "*n", 0, 1, 3, 5000 }
local NAMES, MODES = { "a.txt", "b.txt", "año c.txt" }, { "r", "rb", "w", "a", "r+", "w+", "a+" }
local function pick(list) return list[math.random(#list)] end
local function show(name, ...)
  local values = table.pack(...)
  for i = 1, values.n do values[i] = io.type(values[i]) or ("%q"):format(values[i]) end
  print(name, table.concat(values, " "))
end
local file, is_writing
-- C leaves it undefined to go from reading to writing, or back, without a seek.
local function turn(writes)
  if writes ~= is_writing then file:seek() end
  is_writing = writes
end
local calls = {
  function() turn(false) show("read", file:read()) end,
  function() turn(false) show("read", file:read(pick(FORMATS))) end,
  function() turn(false) show("read", file:read(pick(FORMATS), pick(FORMATS), pick(FORMATS))) end,
  function() turn(false) show("line", select(2, pcall(file:lines(pick(FORMATS)))) == nil) end,
  function() turn(true) show("write", file:write(pick(PIECES))) end,
  function() turn(true) show("write", file:write(math.random(99), math.random(8) / 4, pick(PIECES))) end,
  function() show("seek", file:seek(pick { "set", "cur", "end" }, math.random(-40, 60))) end,
  function() show("flush", file:flush() and true) end,
}
function g.updateListener()
  local roll = math.random(12)
  if roll == 1 then return show("remove", os.remove(pick(NAMES))) end
  if roll == 2 then return show("rename", os.rename(pick(NAMES), pick(NAMES))) end
  local problem, code
  if roll == 3 then file = io.tmpfile() else file, problem, code = io.open(pick(NAMES), pick(MODES)) end
  show("open", file, problem, code)
  if not file then return end
  for _ = 1, math.random(25) do pick(calls)() end
  show("close", file:close(), io.type(file), tostring(file), (pcall(file.read, file)))
end
g.Animar()]]

local function run(box, ...)
  local result = box:run { "--headless", ... }
  assert.same({ 0, "" }, { result.status, result.stderr })
  return result.stdout
end

describe("io and os", function()
  for seed = 1, 6 do
    it("do what Lua's own do, and a replay of them does it again on no disk, with seed " .. seed, function()
      local files = { ["main.lua"] = CALLER, ["a.txt"] = ("1 2.5\nline\r\n"):rep(900) }
      local plain, recorded = sandbox(files), sandbox(files)
      local expected = run(plain, "--no-reload", "--seed", seed, "--frames", 150)
      assert.is_true(#expected > 20000)
      assert.equal(expected, run(recorded, "--record", "run.replay", "--seed", seed, "--frames", 150))
      assert.same(disk.texts(plain.folder), disk.texts(recorded.folder))
      local elsewhere = sandbox { ["main.lua"] = CALLER, ["b.txt"] = "mine" }
      assert.equal(expected, run(elsewhere, "--replay", recorded:path "run.replay"))
      assert.same({ ["b.txt"] = "mine" }, disk.texts(elsewhere.folder))
    end)
  end

  it("give Lua's own results for pipes, default files and mistakes", function()
    local box = sandbox { ["a.txt"] = "one\n2 3\nfour", ["main.lua"] = [[
      local pipe = io.popen("printf 'a\\n12 b\\nrest'; exit 3")
      print(pipe:read("L", "n", 2)) print(pipe:seek()) print(pipe:read("a")) print(pipe:read("a", "l"))
      print(pipe:close())
      print(os.execute("kill -9 $$")) print(os.execute())
      io.input("a.txt") print(io.read(), io.read("n", "n")) for line in io.lines() do print(line) end
      for a, b in io.lines("a.txt", 1, "l") do print(a, b) end
      print(io.close(io.input()), pcall(io.read) == false, io.input(io.stdin) == io.stdin, io.read())
      print(io.stdin:close()) print(io.open(".", "w")) print(io.open("."):read(0))
      local full = io.open("/dev/full", "w") print(full:write("x"):flush()) print(full:write("y") == full, full:close())
      do local file <close> = io.open("a.txt") kept = file end
      print(io.type(kept), type(kept), io.type(io.stdout), io.type(7))
      print(os.date("%Y", 86400 * 400), os.date("*t", 86400 * 400).yday, os.time { year = 2001, month = 14, day = 1 })
      for _, mistake in ipairs {
        function() io.open() end, function() io.open("a.txt", "rw") end, function() io.popen("ls", "a") end,
        function() io.lines("none") end, function() io.output("no/folder") end, function() io.input({}) end,
        function() io.open("a.txt"):read("x") end, function() io.open("a.txt"):seek("top") end,
        function() io.open("a.txt", "a"):write({}) end, function() kept:lines() end, function() os.remove() end,
        function() io.write(nil) end,
      } do print((select(2, pcall(mistake)):gsub("no value", "nil"))) end]] }
    local expected = run(box, "--no-reload")
    assert.matches("main.lua:14: bad argument #2 to 'open' (invalid mode)", expected, 1, true)
    assert.equal(expected, run(box, "--record", "run.replay"))
    assert.equal(expected, run(box, "--replay", "run.replay"))
  end)
end)
