local sandbox = require "tests.support.sandbox"

local COUNTING = "function g.updateListener() print(g.contador) end g.Animar()"

local function outcome(result)
  return { result.status, result.stdout, result.stderr }
end

describe("the command line", function()
  it("runs N steps for --frames N, in either spelling", function()
    local box = sandbox(COUNTING)
    assert.same({ 0, "1\n2\n3\n", "" }, outcome(box:run { "--headless", "--frames", "3" }))
    assert.same({ 0, "", "" }, outcome(box:run { "--frames=0", "--headless" }))
  end)

  it("ends a headless run when no animation is running", function()
    assert.same({ 0, "done\n", "" }, outcome(sandbox("print 'done'"):run { "--headless" }))
    local stopping = "function g.updateListener() if g.contador == 5 then g.DetenerAnimacion() end end g.Animar()"
    assert.equal(0, sandbox(stopping):run { "--headless" }.status)
  end)

  it("gives the script its arguments as lua does", function()
    local box = sandbox { ["a b/año.lua"] = "print(arg[0], #arg, ...)" }
    assert.equal("a b/año.lua\t2\t--help\t%s\n", box:run { "--headless", "a b/año.lua", "--", "--help", "%s" }.stdout)
  end)

  it("starts modules and assets at the game's folder, from any working directory", function()
    local box = sandbox {
      ["main.lua"] = [[
        package.path = package.path .. ";lib/?.lua"
        print(require "a.b", require "c", (require "d"), dofile "e.lua", g.Imagen("ball.png").anchura > 0)
      ]],
      ["a/b.lua"] = "return 1", ["c/init.lua"] = "return 2", ["lib/d.lua"] = "return 3", ["e.lua"] = "return 4",
    }:copy("assets/ball.png")
    assert.same({ 0, "1\t2\t3\t4\ttrue\n", "" }, outcome(box:run({ "--headless", box.folder }, { cwd = "/" })))
  end)

  it("reads a script with a BOM, a #! line and CRLF, and counts its lines right", function()
    local result = sandbox("\239\187\191#!/usr/bin/env enginejs\r\nprint 'á'\r\nerror 'here'\r\n"):run { "--headless" }
    assert.equal("á\n", result.stdout)
    assert.matches("^main.lua:3: here\n +3 | error 'here'\nstack traceback:", result.stderr)
    assert.matches("main.lua:1: .-only source text", sandbox("\27Lua"):run { "--headless" }.stderr)
    assert.matches("UTF%-16", sandbox("\255\254p\0"):run { "--headless" }.stderr)
  end)

  it("repeats random numbers for one seed, and only then", function()
    local box = sandbox("print(math.random(1 << 50))")
    local function draw(...) return box:run { "--headless", ... }.stdout end
    assert.equal(draw("--seed", "7"), draw("--seed", "7"))
    assert.not_equal(draw("--seed", "7"), draw("--seed", "8"))
    assert.not_equal(draw(), draw())
  end)

  it("points to --replay when it is given a replay for a game", function()
    local box = sandbox(COUNTING)
    box:run { "--headless", "--frames", "1", "--record", "a.replay" }
    assert.same({ 1, "", "enginejs: cannot run a.replay: it is a replay; give its game, and --replay a.replay\n" },
      outcome(box:run { "--headless", "a.replay" }))
  end)

  it("exits 2 when it is wrong, saying why", function()
    for expected, words in pairs {
      ["did you mean '%-%-frames'"] = { "--fram", "1" },
      ["%-%-frames needs a value"] = { "--frames" },
      ["whole number from 0, not '%-1'"] = { "--frames", "-1" },
      ["one of auto, gpu, cpu"] = { "--renderer", "metal" },
      ["a second game"] = { "a.lua", "b.lua" },
    } do
      local result = sandbox(""):run(words)
      assert.equal(2, result.status)
      assert.matches(expected, result.stderr)
    end
  end)

  it("does not write a screenshot over a script", function()
    local game = sandbox "print 'ran'"
    local result = game:run { "--headless", "--screenshot", "main.lua" }
    assert.same({ 2, "print 'ran'" }, { result.status, game:read "main.lua" })
    assert.matches("a new file or a .png file, not 'main.lua'", result.stderr, 1, true)
  end)

  it("has help and a version", function()
    assert.matches("%-%-screenshot F.png", sandbox():run { "--help" }.stdout)
    assert.matches("^enginejs %d+%.%d+%.%d+\n$", sandbox():run { "--version" }.stdout)
  end)

  it("never runs a game unseen", function()
    local result = sandbox("print 'ran'"):run {}
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.matches("no display.-%-%-headless", result.stderr)
  end)

  it("names a missing game, and a screenshot that it cannot write", function()
    assert.matches("cannot run mian.lua.-main.lua", sandbox(""):run { "--headless", "mian.lua" }.stderr)
    local result = sandbox(""):run { "--headless", "--screenshot", "nowhere/a.png" }
    assert.equal(1, result.status)
    assert.matches("nowhere/a.png", result.stderr)
  end)
end)

describe("a script's end", function()
  it("by an error in a listener gives its line, a traceback and status 1", function()
    local source = "local function deep()\n  error({})\nend\nfunction g.updateListener() deep() end\ng.Avanzar()"
    local result = sandbox(source):run { "--headless" }
    assert.equal(1, result.status)
    assert.matches("^main.lua:2: .-stack traceback:.-main.lua:2: in upvalue 'deep'.-main.lua:4:.-main.lua:5:",
      result.stderr)
  end)

  it("by g.Salir or os.exit comes at once, through pcall and coroutines, and still writes the screenshot", function()
    for _, call in ipairs { "g.Salir(3)", "os.exit(3)" } do
      local source = "pcall(coroutine.wrap(function() pcall(function() %s end) print 'a' end)) print 'b'"
      local box = sandbox(source:format(call))
      assert.same({ 3, "", "" }, outcome(box:run { "--headless", "--screenshot", "a.png" }))
      assert.matches("^\137PNG", box:read("a.png"))
    end
  end)

  it("by SIGTERM is orderly, even in an endless loop", function()
    for _, source in ipairs { "print 'up' g.Animar()", "print 'up' while true do end" } do
      local box = sandbox(source)
      local game = box:start { "--headless", "--screenshot", "a.png" }
      game:wait_for("up")
      assert.same({ 143, "up\n", "" }, outcome(game:stop("TERM")))
      assert.matches("^\137PNG", box:read("a.png"))
    end
  end)

  it("by a closed pipe is orderly too", function()
    local box = sandbox "function g.updateListener() print(g.contador) end g.Animar()"
    box:run({ "--headless", "--screenshot", "a.png" }, { prefix = { "sh", "-c", '"$0" "$@" | head -1' } })
    assert.matches("^\137PNG", box:read("a.png"))
  end)

  it("is a failure if its output, screenshot or recording found no room", function()
    local box = sandbox "print 'up' g.Animar()"
    for pattern, command in pairs {
      ["standard output could not be written"] = '"$0" "$@" > /dev/full',
      ["a.png: File too large"] = 'prlimit --fsize=200 "$0" "$@" --screenshot a.png',
      ["a.replay ends here: File too large"] = 'prlimit --fsize=200 "$0" "$@" --record a.replay',
    } do
      local result = box:run({ "--headless", "--frames", "500" }, { prefix = { "sh", "-c", command } })
      assert.matches(pattern, result.stderr)
      assert.equal(1, result.status)
    end
  end)

  it("leaves a recording whole though the output was closed from the start", function()
    local box = sandbox "function g.updateListener() print(g.contador) end g.Animar()"
    box:run({ "--headless", "--no-reload", "--frames", "50", "--record", "a.replay" },
      { prefix = { "sh", "-c", '"$0" "$@" >&-' } })
    assert.matches("\n50\n$", box:run { "--headless", "--replay", "a.replay" }.stdout)
  end)

  it("is an error and no crash after runaway recursion, a binary chunk or misuse of the debug library", function()
    for source, expected in pairs {
      ["local function f() return 1 + f() end f()"] = "stack overflow",
      ["assert(load(string.dump(print and function() end)))"] = "binary chunk",
      ["assert(debug.getupvalue(loadfile, 1), 'hidden')"] = "hidden",
      ["debug.setmetatable(io.stdout, {})"] = "cannot change a built%-in",
      ["debug.getmetatable(g.Transform()).__index(1, 'x')"] = "attempt to index a nil value",
    } do
      local result = sandbox(source):run { "--headless" }
      assert.equal(1, result.status)
      assert.matches(expected, result.stderr)
    end
  end)
end)
