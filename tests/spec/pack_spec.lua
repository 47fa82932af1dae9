local lfs = require "lfs"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local MAIN = [[
  g.Sonido("sounds/año uno.wav")
  local runs = (g.Cargar("runs") or { 0 })[1] + 1
  g.Guardar("runs", { runs })
  print(require "lib.word", runs, ...)]]

local function game()
  return sandbox { ["src/main.lua"] = MAIN, ["src/lib/word.lua"] = "\239\187\191return 'hello'\r\n" }
    :copy("assets/bounce.wav", "src/sounds/año uno.wav")
end

local function pack(box, output, ...)
  local result = box:run { "pack", "src", "-o", output, ... }
  assert.same({ 0, "" }, { result.status, (result.stderr:gsub("^[^\n]*if its name ends in %.exe\n", "")) })
  return result.stdout
end

local function run_packed(box, name, ...)
  local result = box:run({ "--headless", ... }, { binary = box:path(name), cwd = "/" })
  assert.equal("", result.stderr)
  return result.stdout
end

describe("enginejs pack", function()
  it("makes an executable that runs with its source gone, and takes arguments", function()
    local box = game()
    pack(box, "out/my game")
    shell.run { "rm", "-r", box:path("src") }
    assert.equal("hello\t1\tnew\n", run_packed(box, "out/my game", "new"))
  end)

  it("keeps the game's saves through packing, moving and packing again", function()
    local box = game()
    box:run { "--headless", "src" }
    pack(box, "first")
    assert.equal("hello\t2\n", run_packed(box, "first"))
    shell.run { "cp", "-r", box:path("src"), box:path("copy") }
    box:run { "pack", "copy", "-o", "second" }
    assert.equal("hello\t3\n", run_packed(box, "second"))
  end)

  it("lists what it took, and leaves out dotfiles, specs, replays and earlier outputs", function()
    local box = game()
    for _, name in ipairs { ".env", ".git/config", "spec/a.png", "lib/word_spec.lua", "main.lua~" } do
      box:write("src/" .. name, "secret")
    end
    box:run { "--headless", "--record", "src/run.bin", "src" }
    lfs.link("..", box:path("src/lib/above"), true)
    pack(box, "src/earlier")
    local listed = pack(box, "src/game.zip")
    assert.equal(listed, (pack(box, "src/game.zip"):gsub("[^\n]*game.zip %(packed game%)\n", "")))
    assert.matches("%d+  lib/word.lua\n", listed)
    assert.matches("left out  run.bin %(replay%)", listed)
    local names = shell.run { "unzip", "-Z1", box:path("src/game.zip") }
    assert.matches("^game.id\nlib/word.lua\nmain.lua\nsounds/[^\n]*\n$", names)
    assert.matches("No errors", shell.run { "unzip", "-tq", box:path("src/earlier") })
  end)

  it("takes the media that a game names outside its folder, and nothing else from there", function()
    local box = sandbox { ["src/main.lua"] = [[print(g.Sonido("../shared/" .. "a.wav").src, "../shared/keys.txt")]],
      ["shared/keys.txt"] = "secret" }:copy("assets/bounce.wav", "shared/a.wav")
    assert.not_matches("keys", pack(box, "out"))
    shell.run { "rm", "-r", box:path("shared") }
    assert.matches("^../shared/a.wav", run_packed(box, "out"))
  end)

  it("refuses a game with no main.lua or with a syntax error", function()
    local box = sandbox { ["a/Main.lua"] = "", ["b/main.lua"] = "", ["b/late.lua"] = "\nif" }
    assert.matches("did you mean 'Main.lua'", box:run { "pack", "a", "-o", "out" }.stderr)
    assert.matches("late.lua:2:", box:run { "pack", "b", "-o", "out" }.stderr)
    assert.is_nil(box:read("out"))
  end)

  it("replaces only its own output, and only with a whole one", function()
    local box = game()
    assert.equal(1, box:run { "pack", "src", "-o", "src/main.lua" }.status)
    assert.matches("left alone", box:run { "pack", "src", "-o", "src", "--bundle" }.stderr)
    pack(box, "out")
    local full = box:run({ "pack", "src", "-o", "out" }, { prefix = { "prlimit", "--fsize=50000" } })
    assert.matches("cannot write 'out': File too large", full.stderr)
    assert.equal("hello\t1\n", run_packed(box, "out"))
  end)

  it("replaces no file that only resembles its output, or that a path reaches by a detour", function()
    local box = game()
    box:write("notes", "The archive's comment is enginejs game 01")
    lfs.link("unplugged/disk", box:path("link"), true)
    for _, output in ipairs { "notes", "link", "new/../src/main.lua", "src/game.id" } do
      assert.equal(1, box:run { "pack", "src", "-o", output }.status, output)
    end
    assert.equal(MAIN, box:read("src/main.lua"))
    assert.matches("^src%-%x+\n$", box:read("src/game.id"))
    assert.equal("link", lfs.symlinkattributes(box:path("link"), "mode"))
  end)

  it("puts the licences of what is built in into the executable", function()
    local box = game()
    pack(box, "out")
    local shown = run_packed(box, "out", "--licences")
    for _, holder in ipairs { "PUC-Rio", "Rich Felker", "Bitstream" } do assert.matches(holder, shown, 1, true) end
  end)
end)

describe("a damaged pack", function()
  local READERS = {
    ["part.lua"] = 'require, "part"', ["part.txt"] = 'g.LeerArchivo, "part.txt"', ["part.png"] = 'g.Imagen, "part.png"',
    ["part.ogg"] = 'g.Musica, "part.ogg"', ["part.tmx"] = 'g.CargarMapa, "part.tmx"', ["game.id"] = 'g.Cargar, "slot"',
  }

  for name, reader in pairs(READERS) do
    it("ends the game at " .. name .. ", even under pcall", function()
      local box = sandbox { ["src/main.lua"] = ("pcall(%s) print 'went on'"):format(reader),
        ["src/" .. name] = "_=1234", ["src/zz"] = "" }
      if name == "game.id" then box:write("src/game.id", "id1234") end
      pack(box, "game.zip")
      local whole = box:read("game.zip")
      local in_directory = select(2, whole:find(".*" .. name))
      for cause, damaged in pairs {
        ["do not match their checksum"] = whole:gsub("1234", "1235"),
        ["different names"] = whole:sub(1, in_directory - 1) .. "_" .. whole:sub(in_directory + 1),
      } do
        box:write("game.zip", damaged)
        local result = box:run { "--headless", "game.zip" }
        assert.same({ 1, "" }, { result.status, result.stdout })
        assert.matches("game%.zip.*" .. name .. ".*" .. cause, result.stderr)
      end
    end)
  end

  it("leaves a recording that can be replayed", function()
    local box = sandbox { ["src/part.txt"] = "_=1234", ["src/main.lua"] = [[
      function g.updateListener()
        if g.contador == 1 then print(math.random(1 << 40)) end
        if io.popen("wc -c < run.replay"):read("n") > 100 then g.LeerArchivo("part.txt") end
      end
      g.Animar()]] }
    pack(box, "whole.zip")
    box:write("game.zip", (box:read("whole.zip"):gsub("_=1234", "_=1235")))
    local recorded = box:run { "--headless", "--record", "run.replay", "game.zip" }
    assert.equal(1, recorded.status)
    assert.matches("checksum", recorded.stderr)
    assert.matches("^%d+\n$", recorded.stdout)
    local replayed = box:run { "--headless", "--replay", "run.replay", "whole.zip" }
    assert.same({ 0, recorded.stdout, "" }, { replayed.status, replayed.stdout, replayed.stderr })
  end)

  it("that has lost its end does not run the working directory's game", function()
    local box = game()
    pack(box, "out")
    box:write("main.lua", "print 'another game'")
    shell.run { "truncate", "-s", "-30", box:path("out") }
    local result = box:run({ "--headless" }, { binary = box:path("out") })
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.matches("out': it.* is damaged", result.stderr)
  end)
end)

describe("enginejs game.zip", function()
  it("runs a folder that was zipped by hand", function()
    local box = game()
    shell.run { "env", "-C", box.folder, "zip", "-qr", "by hand.zip", "src" }
    for runs = 1, 2 do assert.equal(("hello\t%d\n"):format(runs), box:run { "--headless", "by hand.zip" }.stdout) end
  end)

  it("still runs the first packed layout", function()
    local box = sandbox():copy("tests/fixtures/packed/version-1.zip")
    assert.equal("version 1\n", box:run { "--headless", "version-1.zip" }.stdout)
  end)
end)
