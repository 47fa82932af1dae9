local codec = require "enginejs.replay.codec"
local file = require "enginejs.replay.file"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local RESTLESS = [[
  math.randomseed(os.time() + math.random(1000))
  local crowd, names = {}, {}
  for i = 1, 150 do
    local transform = g.Transform { x = math.random(800), y = math.random(3), radio = 2 }
    crowd[g.AgregarFigura(g.Figura { tipo = "circulo", transform = transform })], names["n" .. i] = true, i
  end
  function g.updateListener()
    local list = {}
    for figure in pairs(crowd) do list[#list + 1] = figure end
    table.sort(list, function(a, b) return a.transform.y < b.transform.y end)
    local rank = 0
    for _, value in pairs(names) do
      rank = rank + 1
      list[rank].transform.x = value + math.random() + os.clock()
    end
    if g.contador == 40 then print(arg[1], list[1].transform.x, os.time()) end
    if g.contador == BEND then list[1].transform.y = 0.5 end
  end
  g.Animar()]]

local function record(box, ...)
  local result = box:run { "--headless", "--frames", 40, "--record", "run.replay", ... }
  assert.equal(0, result.status, result.stderr)
  return result
end

local function replay(box, ...)
  return box:run { "--headless", "--replay", "run.replay", ... }
end

describe("a replay", function()
  it("repeats a game that uses chance, clocks, pairs, sort and arguments", function()
    local box = sandbox(RESTLESS)
    local recorded = record(box, "--screenshot", "a.png", "--", "hard")
    assert.matches("^hard\t", recorded.stdout)
    assert.same(recorded, replay(box, "--screenshot", "b.png"))
    assert.equal(box:read "a.png", box:read "b.png")
  end)

  it("names the first step that differs", function()
    local box = sandbox(RESTLESS)
    record(box)
    box:write("main.lua", "BEND = 17 " .. RESTLESS)
    local result = replay(box)
    assert.same({ 1, "enginejs: run.replay: the replay diverges at step 17 of 40\n" }, { result.status, result.stderr })
    box:write("main.lua", "")
    assert.matches("diverges at step 0, the script's top level", replay(box).stderr)
  end)

  it("sees the saves that the recording saw, and writes none", function()
    local box = sandbox [[
      local runs = (g.Cargar("runs") or { 0 })[1] + 1
      g.Guardar("runs", { runs })
      print(runs, g.Cargar("runs")[1])]]
    box:run { "--headless" }
    assert.equal("2\t2\n", record(box).stdout)
    box:run { "--headless" }
    assert.equal("2\t2\n", replay(box).stdout)
    assert.equal("4\t4\n", box:run({ "--headless" }).stdout)
  end)

  it("is usable after a kill", function()
    local box = sandbox [[
      function g.updateListener() if g.contador % 2000 == 0 then print(g.contador) end end
      g.Animar()]]
    local process = box:start { "--headless", "--record", "run.replay" }
    process:wait_until(function() return #(box:read "run.replay" or "") > 5000 end)
    process:stop "KILL"
    local result = replay(box)
    assert.equal(0, result.status, result.stderr)
    assert.matches("^2000\n4000\n", result.stdout)
  end)

  it("fails or exits where the recording did", function()
    for code, status in pairs { ["error 'bang'"] = 1, ["g.Salir(7)"] = 7 } do
      local box = sandbox(("function g.updateListener() if g.contador == 9 then %s end end g.Animar()"):format(code))
      local recorded = box:run { "--headless", "--record", "run.replay" }
      assert.equal(status, recorded.status)
      assert.same(recorded, replay(box))
    end
  end)

  it("of version 1 still plays", function()
    local result = sandbox():copy("tests/fixtures/replay/main.lua"):copy("tests/fixtures/replay/version-1.replay")
      :run { "--headless", "--replay", "version-1.replay" }
    assert.same({ status = 0, stderr = "", stdout = shell.read "tests/fixtures/replay/printed.txt" }, result)
  end)

  it("that is truncated, damaged, foreign or missing is refused by name", function()
    local box = sandbox(RESTLESS)
    assert.matches("cannot replay run.replay: there is no such file", replay(box).stderr)
    record(box)
    local whole = box:read "run.replay"
    for cause, bytes in pairs {
      ["truncated: 5 of"] = whole:sub(1, -6), ["truncated within"] = whole:sub(1, 9), empty = "",
      damaged = whole:sub(1, 99) .. "?!" .. whole:sub(102), ["not an enginejs replay"] = RESTLESS,
      ["a replay of version 9"] = whole:sub(1, 16) .. "\9" .. whole:sub(18),
    } do
      box:write("run.replay", bytes)
      local result = replay(box)
      assert.equal(1, result.status)
      assert.matches("^enginejs: cannot replay run.replay: it is " .. cause, result.stderr)
    end
  end)

  it("is never recorded over another kind of file", function()
    local box = sandbox(RESTLESS)
    assert.matches("it exists, and is not a replay", box:run({ "--headless", "--record", "main.lua" }).stderr)
    assert.equal(RESTLESS, box:read "main.lua")
    assert.equal(1, box:run({ "--headless", "--record", "no/folder" }).status)
  end)
end)

describe("the replay reader", function()
  it("refuses a mangled body with a reason, or gives steps that a game can take", function()
    local body, refused = shell.read("tests/fixtures/replay/version-1.replay"):sub(27), 0
    for _ = 1, 1500 do
      local mangled = body
      for _ = 1, math.random(3) do
        local at, from = math.random(#mangled), math.random(#body)
        local patch = math.random(2) == 1 and string.char(math.random(0, 255))
          or body:sub(from, from + math.random(0, 9))
        mangled = mangled:sub(1, at - 1) .. patch .. mangled:sub(at + math.random(0, #patch))
      end
      local recording, problem = file.decode(file.encode(mangled))
      if recording then
        for step = 0, recording.length do
          require("enginejs.replay.tape").feed(recording.input[step], recording.observations[step])
        end
        g.Avanzar()
      else
        refused = refused + 1
        assert.matches("^it is damaged: it holds %l[%l ]+$", problem)
      end
    end
    assert.is_true(refused > 100 and refused < 1400)
  end)

  it("gets back every value exactly", function()
    local values = table.pack(codec.unpack_values(codec.pack_values(nil, 1, 1.0, "a\0b", false, true, nil)))
    assert.same({ n = 7, nil, 1, 1.0, "a\0b", false, true }, values)
    assert.same({ "integer", "float" }, { math.type(values[2]), math.type(values[3]) })
  end)
end)
