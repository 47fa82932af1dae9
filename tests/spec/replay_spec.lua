local Playback = require "enginejs.game.outside.playback"
local answers = require "enginejs.shared.answers"
local codec = require "enginejs.shared.input_codec"
local events = require "enginejs.game.input.events"
local file = require "enginejs.host.replay.file"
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

  it("of version 2 still plays", function()
    local result = sandbox():copy("tests/fixtures/replay/files.lua"):copy("tests/fixtures/replay/version-2.replay")
      :copy("assets/level.tmx"):copy("assets/tiles.tsx"):copy("assets/tiles.png")
      :run({ "--headless", "--replay", "version-2.replay", "files.lua" }, { env = { PLAYER = "ana" } })
    assert.same({ status = 0, stderr = "", stdout = shell.read "tests/fixtures/replay/files-printed.txt" }, result)
  end)

  it("of version 3 gives the layout, the clipboard, compositions and fingers that it was made with", function()
    local result = sandbox():copy("tests/fixtures/replay/devices.lua"):copy("tests/fixtures/replay/version-3.replay")
      :run { "--headless", "--replay", "version-3.replay", "devices.lua" }
    assert.same({ status = 0, stderr = "", stdout = shell.read "tests/fixtures/replay/devices-printed.txt" }, result)
  end)

  it("of version 1 plays all its input when it diverges, says who made it, and can be recorded anew", function()
    local box = sandbox():copy("tests/fixtures/replay/version-1.replay")
    box:write("main.lua", shell.read("tests/fixtures/replay/main.lua"):gsub("radio = 40 }", "radio = 41 }"))
    local result = box:run { "--headless", "--replay", "version-1.replay", "--record", "run.replay" }
    assert.same({ 1, shell.read "tests/fixtures/replay/printed.txt" }, { result.status, result.stdout })
    assert.matches("diverges at step 0.*an older release made it", result.stderr)
    assert.same({ status = 0, stderr = "", stdout = result.stdout }, replay(box))
  end)

  for what, astray in pairs {
    ["a random number that nothing shows"] = "math.random()",
    ["a map's cell"] = "cells:Escribir(3, 2, 2)",
    ["a cell's flip"] = "cells:Escribir(900, 900, 1, true)",
    ["an emitter's particles"] = "emitter:Emitir(3)",
  } do
    it("notices " .. what, function()
      local source = [[
        local cells = g.CargarMapa("level.tmx").capas.ground.transform.celdas
        local emitter = g.Emisor {}
        g.AgregarFigura(g.Figura { tipo = "particulas", transform = g.Transform { emisor = emitter } })
        cells:Escribir(900, 900, 1)
        function g.updateListener() if g.contador == 9 then %s end end
        g.Animar()]]
      local box = sandbox(source:format("")):copy("assets/level.tmx"):copy("assets/tiles.tsx"):copy("assets/tiles.png")
      record(box)
      box:write("main.lua", source:format("cells:Escribir(-5, 7, 1) cells:Escribir(-5, 7, 0)"))
      assert.equal(0, replay(box).status)
      box:write("main.lua", source:format(astray))
      assert.matches("diverges at step 9 of 40", replay(box).stderr)
    end)
  end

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
  local function refuses_or_plays(version)
    local body, refused = shell.read(("tests/fixtures/replay/version-%d.replay"):format(version)):sub(27), 0
    for _ = 1, 1500 do
      local mangled = body
      for _ = 1, math.random(3) do
        local at, from = math.random(#mangled), math.random(#body)
        local patch = math.random(2) == 1 and string.char(math.random(0, 255))
          or body:sub(from, from + math.random(0, 9))
        mangled = mangled:sub(1, at - 1) .. patch .. mangled:sub(at + math.random(0, #patch))
      end
      local recording, problem = file.decode(file.encode(mangled, version))
      if recording then
        local playback = Playback.new()
        for step = 0, recording.length do
          events.push(codec.unpack_events(recording.input[step] or ""))
          playback:feed(recording.observations[step] or "")
          local answer = playback:answer("os.time")
          if answer and not answers.is_digest(answer) then answers.unpack(answer) end
        end
        g.Avanzar()
      else
        refused = refused + 1
        assert.matches("^it is damaged: it holds %l[%l ]+$", problem)
      end
    end
    assert.is_true(refused > 100 and refused < 1400)
  end

  for version = 1, file.VERSION do
    it(("refuses a mangled body of version %d with a reason, or gives steps that a game can take"):format(version),
      function() refuses_or_plays(version) end)
  end

  it("gets back every value exactly", function()
    local values = table.pack(answers.unpack(answers.pack(false, nil, 1, 1.0, "a\0b", false, true, nil)))
    assert.same({ n = 7, nil, 1, 1.0, "a\0b", false, true }, values)
    assert.same({ "integer", "float" }, { math.type(values[2]), math.type(values[3]) })
  end)
end)
