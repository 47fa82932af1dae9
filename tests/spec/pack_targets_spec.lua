local lfs = require "lfs"
local runtimes = require "tests.support.runtimes"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local box, enginejs

local function given(main, ...)
  box = sandbox { ["src/main.lua"] = main or "print('hello', ...)" }
  enginejs = runtimes.install(box, ...)
end

local function pack(...)
  local result = enginejs { "pack", "src", ... }
  assert.same({ 0, "" }, { result.status, result.stderr })
  return result.stdout
end

local function refusal(...)
  local result = enginejs { "pack", "src", ... }
  assert.equal(1, result.status)
  return result.stderr
end

local function remedy(target)
  local is_windows = require("enginejs.host.native.executable").system() == "windows"
  return is_windows and "beside enginejs.exe" or "`scripts/port " .. target .. "`"
end

local function files_in(folder)
  return shell.run { "sh", "-c", [[cd "$0" && find . -type f | cut -c 3- | LC_ALL=C sort | tr '\n' ' ']],
    box:path(folder) }
end

local function play(program, ...)
  return box:run({ "--headless", ... }, { binary = box:path(program), cwd = "/" }).stdout
end

describe("pack --target", function()
  it("names the command that builds a missing runtime, and writes nothing", function()
    given()
    for _, target in ipairs { "windows", "web", "linux" } do
      assert.matches("`scripts/port " .. target .. "`", refusal("--target", target, "-o", "out"), 1, true)
    end
    assert.matches("`scripts/port linux`", refusal("--bundle", "-o", "out"), 1, true)
    assert.is_nil(lfs.attributes(box:path("out")))
    assert.equal("main.lua ", files_in("src"))
    assert.matches("one of windows, web, linux", enginejs { "pack", "src", "--target", "mac", "-o", "out" }.stderr)
  end)

  it("refuses a runtime that lacks a file or its licences", function()
    given(nil, "web", "linux")
    os.remove(box:path("engine/runtimes/web/enginejs.js"))
    assert.matches("lacks '.*enginejs.js': .*" .. remedy "web", refusal("--target", "web", "-o", "out"))
    shell.run { "rm", "-r", box:path("engine/runtimes/linux/licences") }
    assert.matches("lacks its licences.*" .. remedy "linux", refusal("--target", "linux", "-o", "out"))
  end)

  it("warns of a program whose name suits another system", function()
    given(nil, "windows")
    assert.matches("ends in .exe", enginejs { "pack", "src", "--target", "windows", "-o", "game" }.stderr)
    assert.matches("--target windows", enginejs { "pack", "src", "-o", "game.exe" }.stderr, 1, true)
  end)

  it("warns of a runtime from other sources", function()
    given(nil, "web")
    box:write("engine/runtimes/web/enginejs.wasm", "\0asm" .. runtimes.STAMP:gsub("%x$", "-"))
    local result = enginejs { "pack", "src", "--target", "web", "-o", "out" }
    assert.matches("another build of the engine.*" .. remedy "web", result.stderr)
  end)
end)

describe("pack --target linux", function()
  it("makes one file that plays, shows its licences, and opens in the engine", function()
    given(nil, "linux")
    pack("--target", "linux", "-o", "él's <100%>")
    assert.equal("hello\tpack\n", play("él's <100%>", "pack"))
    assert.equal("==== Lua ====\n\nThe licence of Lua\n==== SDL2 ====\n\nThe licence of SDL for linux",
      play("él's <100%>", "--licences"))
    assert.equal("hello\n", enginejs { "--headless", "él's <100%>" }.stdout)
  end)

  it("keeps the licences apart from the game's own files", function()
    given("print((g.LeerArchivo('licences/Lua.txt')))", "linux")
    box:write("src/licences/Lua.txt", "mine")
    box:write("src/.enginejs/licences.txt", "mine")
    pack("--target", "linux", "-o", "out")
    assert.equal("mine\n", play("out"))
    assert.not_matches("mine", play("out", "--licences"))
  end)

  it("makes a bundle as a folder or a ZIP, with the program named after it", function()
    given(nil, "linux")
    pack("--bundle", "-o", "it's: mine")
    assert.equal(".enginejs-pack it's: mine licences/Lua.txt licences/SDL2.txt ", files_in("it's: mine"))
    assert.equal("hello\n", play("it's: mine/it's: mine"))
    pack("--target", "linux", "-o", "licences.zip")
    shell.run { "unzip", "-q", box:path("licences.zip"), "-d", box:path("unzipped") }
    assert.equal("licences/Lua.txt licences/SDL2.txt play ", files_in("unzipped"))
    assert.equal("hello\n", play("unzipped/play"))
  end)
end)

describe("pack --target windows", function()
  local function resource(...)
    return shell.run { "wrestool", "--extract", box:path("game.exe"), ... }
  end

  it("makes a program without a console that keeps the runtime's resources, and opens in the engine", function()
    given(nil, "windows")
    pack("--target", "windows", "-o", "game.exe")
    assert.matches("Subsystem%s+00000002", shell.run { "objdump", "-p", box:path("game.exe") })
    assert.equal(runtimes.MANIFEST, resource("--raw", "--type=24"))
    assert.equal("data", resource("--raw", "--type=10", "--name=OWN"))
    assert.equal("hello\n", enginejs { "--headless", "game.exe" }.stdout)
    assert.matches("SDL for windows", shell.run { "unzip", "-p", box:path("game.exe"), ".enginejs/licences.txt" })
    pack("--target", "windows", "--bundle", "-o", "out")
    assert.equal(box:read("game.exe"), box:read("out/out.exe"))
  end)

  it("gives it the title, in UTF-16", function()
    given("g.InitCanvas 'ñ\"%<\u{1F600}'", "windows")
    pack("--target", "windows", "-o", "game.exe")
    local version, title = resource("--raw", "--type=16"), '\241\0"\0%\0<\0\x3d\xd8\0\xde\0\0'
    assert.equal(#version, (string.unpack("<I2", version)))
    for _, key in ipairs { "FileDescription", "ProductName" } do
      assert.matches("\7\0\1\0" .. key:gsub(".", "%0\0") .. "\0\0\0\0" .. title, version, 1, true)
    end
  end)

  it("gives it icon.png at each size, in the middle of a square and with its colours", function()
    given(nil, "windows")
    shell.run { "convert", "-size", "300x150", "xc:#ff8000", "xc:#0000ff80", "-append", "-sample", "150x300!",
      "png32:" .. box:path("src/icon.png") }
    pack("--target", "windows", "-o", "game.exe")
    box:write("game.ico", resource("--type=14"))
    shell.run { "icotool", "--extract", "-o", box.folder, box:path("game.ico") }
    for index, side in ipairs { 16, 20, 24, 32, 40, 48, 64, 256 } do
      local pixels = shell.run { "convert", box:path(("game_%d_%dx%dx32.png"):format(index, side, side)), "rgba:-" }
      local function at(x, y)
        return ("%08x"):format((string.unpack(">I4", pixels, (y * side + x) * 4 + 1)))
      end
      assert.same({ "00000000", "ff8000ff", "ff8000ff", "0000ff80", "00000000" }, { at(side // 4 - 1, 0),
        at(side // 4, 0), at(side * 3 // 4 - 1, 0), at(side // 2, side - 1), at(side * 3 // 4, side - 1) })
    end
  end)

  it("refuses an icon that is no image", function()
    given(nil, "windows")
    box:write("src/icon.png", "not yet drawn")
    assert.matches("icon.*not a PNG", refusal("--target", "windows", "-o", "game.exe"))
  end)

  it("refuses a damaged runtime with a message", function()
    given(nil, "windows")
    local whole = box:read("engine/runtimes/windows/enginejs.exe")
    local ring = whole:gsub("\32\0\0\128", "\0\0\0\128")
    for _, damaged in ipairs { "", whole:sub(1, 100), whole:sub(1, 800), "ZM" .. whole:sub(3), ring } do
      box:write("engine/runtimes/windows/enginejs.exe", damaged)
      assert.matches("cannot be packed [^\n]*`scripts/port windows`[^\n]*\n$",
        refusal("--target", "windows", "-o", "game.exe"))
    end
    assert.is_nil(box:read("game.exe"))
  end)

  it("does not take a script that begins with MZ for a program", function()
    assert.equal("1\n", sandbox("MZ = 1 print(MZ)"):run { "--headless", "main.lua" }.stdout)
  end)
end)

describe("pack --target web", function()
  local FILES = "enginejs.js enginejs.wasm game.zip index.html licences/Lua.txt licences/SDL2.txt "

  local function version(folder)
    return box:read(folder .. "/index.html"):match("enginejs.js%?(%x+)")
  end

  it("makes a folder with the runtime, the game and a page that is filled in", function()
    given([[g.InitCanvasStatic('Año <"1"> & it\'s 100% {{bytes}}', 80, 60) print 'hello']], "web")
    pack("--target", "web", "-o", "out/web/")
    assert.equal(".enginejs-pack " .. FILES, files_in("out/web"))
    local title = "Año &lt;&quot;1&quot;&gt; &amp; it&#39;s 100% {{bytes}}"
    assert.equal(([[<title>%s</title><link rel="icon" href="data:,"><h1>%s</h1>
<script src="enginejs.js?%s" data-bytes="%d">{{other}}</script>]]):format(title, title, version("out/web"),
      #box:read("out/web/enginejs.wasm") + #box:read("out/web/game.zip")), box:read("out/web/index.html"))
    assert.equal("// {{title}}", box:read("out/web/enginejs.js"))
    assert.equal("hello\n", enginejs { "--headless", "out/web/game.zip" }.stdout)
  end)

  it("makes a ZIP of the same files, with the icon", function()
    given(nil, "web")
    box:copy("assets/ball.png", "src/icon.png")
    pack("--target", "web", "-o", "web")
    for _ = 1, 2 do pack("--target", "web", "-o", "web.ZIP") end
    shell.run { "unzip", "-q", box:path("web.ZIP"), "-d", box:path("unzipped") }
    shell.run { "diff", "-r", "-x", ".enginejs-pack", box:path("web"), box:path("unzipped") }
    assert.equal(box:read("src/icon.png"), box:read("web/icon.png"))
    assert.matches('href="icon.png"', box:read("web/index.html"))
  end)

  it("makes a folder that the engine plays, and a ZIP of which it names the game", function()
    given(nil, "web", "linux")
    for target, game in pairs { web = "game.zip", linux = "program" } do
      pack("--target", target, "-o", target .. ".zip")
      assert.matches("unzip it, and give the " .. game, enginejs { "--headless", target .. ".zip" }.stderr, 1, true)
      shell.run { "unzip", "-q", box:path(target .. ".zip"), "-d", box:path(target) }
      assert.equal("hello\n", enginejs { "--headless", target .. "/" }.stdout)
    end
  end)

  it("gives a new version when the game or the runtime changes, and only then", function()
    given(nil, "web")
    local function repack()
      pack("--target", "web", "-o", "src/web")
      return version("src/web")
    end
    local first = repack()
    assert.equal(first, repack())
    box:write("src/main.lua", "print 'jello'")
    local second = repack()
    box:write("engine/runtimes/web/enginejs.js", "// later")
    assert.not_equal(first, second)
    assert.not_equal(second, repack())
  end)

  it("leaves earlier outputs of every kind out of the next", function()
    given(nil, "web", "linux")
    box:write("src/old/lib/enginejs-bundle", "0.1.0")
    pack("--target", "web", "-o", "src/web")
    pack("--target", "web", "-o", "src/web.zip")
    pack("--bundle", "-o", "src/bundle")
    pack("-o", "game.zip")
    assert.equal("game.id\nmain.lua\n", shell.run { "unzip", "-Z1", box:path("game.zip") })
  end)

  it("replaces its own files in an earlier output, and no others", function()
    given(nil, "web")
    box:copy("assets/ball.png", "src/icon.png")
    box:write("out/.git/HEAD", "mine")
    pack("--target", "web", "-o", "out")
    box:write("out/CNAME", "mine")
    box:write("out/.enginejs-pack", box:read("out/.enginejs-pack") .. "../src/main.lua\n")
    os.remove(box:path("src/icon.png"))
    pack("--target", "web", "-o", "out")
    assert.equal(".enginejs-pack .git/HEAD CNAME " .. FILES, files_in("out"))
    assert.truthy(box:read("src/main.lua"))
    box:write("out/icon.png", "mine")
    box:copy("assets/ball.png", "src/icon.png")
    assert.matches("'out/icon.png' exists.*left alone", refusal("--target", "web", "-o", "out"))
    assert.equal("mine", box:read("out/icon.png"))
    box:write("site/notes.txt", "mine")
    for _, taken in ipairs { "site", "src", "src/main.lua", "site/notes.txt" } do
      assert.matches("left alone", refusal("--target", "web", "-o", taken))
    end
  end)

  it("leaves the earlier output, or nothing, if the disk fills up", function()
    given(nil, "web")
    pack("--target", "web", "-o", "out")
    shell.run { "cp", "-r", box:path("out"), box:path("before") }
    box:write("engine/runtimes/web/enginejs.js", "// later")
    box:copy("assets/DejaVuSans.ttf", "src/large.ttf")
    for _, path in ipairs { "out", "new/out" } do
      local result = enginejs({ "pack", "src", "--target", "web", "-o", path },
        { prefix = { "prlimit", "--fsize=50000" } })
      assert.matches("cannot write '" .. path .. "/game.zip': File too large", result.stderr)
    end
    shell.run { "diff", "-r", box:path("out"), box:path("before") }
    assert.is_nil(lfs.attributes(box:path("new")))
  end)
end)

describe("a pack's title", function()
  local title = require "enginejs.host.packing.title"

  it("is the first whole literal that main.lua gives the window, or else the folder's name", function()
    for main, expected in pairs {
      ['g.InitCanvasStatic("One", 8, 8) g.titulo = "Two"'] = "One",
      ["\239\187\191#!enginejs 'x'\r\nEnvironment.InitCanvas [[Año]]"] = "Año",
      ['-- g.InitCanvas("Old")\ng.InitCanvas(\n  "A\\tb\\u{1F600}\\n")'] = "A b\u{1F600}",
      ['level.titulo = "Cave" save.g.titulo = "Slot" g.titulo = "Game"'] = "Game",
      ['g.InitCanvas("Level " .. 1)'] = "my game",
      ['g.InitCanvasStatic(nil, 8, 8) print "Hello"'] = "my game",
      ['g.InitCanvas("")'] = "my game",
      [("g.InitCanvas '%s'"):format(("ñ"):rep(5000))] = ("ñ"):rep(200),
    } do
      assert.equal(expected, title.choose(nil, main, "/home/my game"))
    end
  end)

  it("is refused if it is not UTF-8, where one is needed", function()
    given("g.InitCanvas 'A\241o'", "web")
    assert.matches("from main.lua, is not valid UTF-8: save", refusal("--target", "web", "-o", "out"), 1, true)
    pack("--target", "web", "-o", "out", "--title", "Año")
    pack("-o", "game.zip")
  end)

  it("is --title before all", function()
    given("g.InitCanvas 'One'", "web")
    assert.matches("Title: Two\n", pack("--target", "web", "-o", "out", "--title", "Two"))
    assert.matches("^<title>Two<", box:read("out/index.html"))
  end)
end)
