-- What is particular to enginejs.exe, under wine. `scripts/port windows` comes first.
local Window = require "tests.support.window"
local lfs = require "lfs"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local wine = require "tests.support.wine"()

local FOLDER = "Año жук 游戏 (1)"

local function output(result)
  assert.same({ 0, "" }, { result.status, result.stderr })
  return result.stdout
end

local function run(box, arguments, options)
  return output(box:run(arguments, wine:options(options)))
end

local function open(box, arguments, options)
  return box:open(arguments, wine:options(options))
end

local function backslashed(path)
  return (path:gsub("/", "\\"))
end

describe("enginejs.exe", function()
  it("is a console program that needs only Windows' own libraries", function()
    local headers, libraries = shell.run { "x86_64-w64-mingw32-objdump", "-p", wine.engine }, {}
    assert.matches("Subsystem%s+00000003", headers)
    for name in headers:gmatch("DLL Name: (%S+)%.dll") do libraries[#libraries + 1] = name:lower() end
    table.sort(libraries)
    assert.equal("advapi32 bcrypt gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 version winmm",
      table.concat(libraries, " "))
  end)

  it("gives what Linux gives for numbers, dates, deep calls and files", function()
    local function play(options, ...)
      local box = sandbox { ["folder/inner.txt"] = "" }:copy("tests/fixtures/ports/c_library.lua", "main.lua")
      options.env = { WORD = "año жук", TZ = "JST-9" }
      return output(box:run({ "--headless", ... }, options.wine and wine:options(options) or options))
    end
    for _, mode in ipairs { "--no-reload", "--record=run.replay" } do
      local here, there = play({}, mode):gmatch("[^\n]*\n"), play({ wine = true }, mode)
      for line in there:gmatch("[^\n]*\n") do assert.equal(here(), line) end
      assert.is_nil(here())
      assert.matches("exit 0\n$", there)
    end
  end)

  it("passes every byte through its standard streams", function()
    local box = sandbox { ["main.lua"] = "io.write(io.read('a')) io.stderr:write('ñ\\n')",
      bytes = "a\r\nb\n\26\0\255ñ" }
    local result = box:run({ "--headless" }, wine:options { prefix = { "sh", "-c", '"$@" < bytes', "-" } })
    assert.same({ box:read("bytes"), "ñ\n" }, { result.stdout, result.stderr })
  end)

  it("reads UTF-8 from a console", function()
    local box = sandbox [[print("ready") io.open("typed", "w"):write(io.read(1), "|", io.read("L")):close()]]
    local typist = [[{ until grep -qs ready screen; do sleep 0.1; done; printf 'año жук\r'
      until [ -s typed ]; do sleep 0.1; done; } | script -qfec "stty -icrnl; $*" screen]]
    box:run({ "--headless" }, wine:options { prefix = { "sh", "-c", typist, "-" } })
    assert.equal("a|ño жук\n", box:read("typed"))
  end)

  it("gives advice that suits Windows", function()
    local box = sandbox():copy(wine.engine)
    assert.matches('cd "a\\Mi juego"\n.*%-o my%-game%.exe .*%-%-target', run(box, { "new", "a/Mi juego" }))
    local result = box:run({ "pack", "a/Mi juego", "-o", "a.exe" }, wine:options { binary = box:path "enginejs.exe" })
    assert.matches("keep licences/ and runtimes/ beside enginejs.exe", result.stderr, 1, true)
  end)

  it("ends in order at Ctrl+C, even in an endless loop", function()
    for _, ending in ipairs { "while true do end", "g.Animar()" } do
      local box = sandbox("io.write('up\\n') " .. ending)
      local game = box:start({ "--headless", "--screenshot", "last.png" }, wine:options())
      game:wait_for "up"
      assert.equal(130, game:stop("INT").status)
      assert.matches("^\137PNG", box:read("last.png"))
    end
  end)
end)

describe("paths on Windows", function()
  local GAME = [[
    local file <close> = assert(io.open("número ж.txt", "w"))
    print(require "módulos.字", g.Imagen("imágenes/пелота 1.png").src, g.LeerArchivo("módulos/字.lua"), ...)]]
  local PRINTED = "ñ\timágenes/пелота 1.png\treturn 'ñ'"

  local function game_in(folder)
    return sandbox { [folder .. "/main.lua"] = GAME, [folder .. "/módulos/字.lua"] = "return 'ñ'" }
      :copy("assets/ball.png", folder .. "/imágenes/пелота 1.png")
  end

  it("may have any letters, either slash, a drive or a share", function()
    local box = game_in(FOLDER)
    shell.run { "mkdir", "-p", wine.prefix .. "/dosdevices/unc/server" }
    assert(lfs.link(box.folder, wine.prefix .. "/dosdevices/unc/server/share", true))
    assert(lfs.link(box:path(FOLDER), wine.prefix .. "/dosdevices/g:", true))
    finally(function() os.remove(wine.prefix .. "/dosdevices/g:") end)
    local absolute = backslashed(box:path(FOLDER))
    for _, path in ipairs { FOLDER, ".\\" .. FOLDER .. "\\", FOLDER .. "\\main.lua", FOLDER:upper(), absolute,
      "z:" .. absolute .. "\\main.lua", "Z:" .. box:path(FOLDER), "\\\\?\\Z:" .. absolute, "G:\\", "g:main.lua",
      "\\\\server\\share\\" .. FOLDER } do
      assert.equal(PRINTED .. '\t"él" 字\n', run(box, { "--headless", path, "--", '"él" 字' }), path)
    end
    assert.equal("", box:read("número ж.txt"))
  end)

  it("may be longer than 260 characters", function()
    local folder = (FOLDER .. ("x"):rep(90) .. "/"):rep(4) .. "game"
    local box = game_in(folder)
    local replay = backslashed(folder .. "/прогон.replay")
    assert.equal(PRINTED .. "\n", run(box, { "--headless", backslashed(folder), "--record", replay }))
    assert.equal(PRINTED .. "\n", output(box:run { "--headless", folder, "--replay", folder .. "/прогон.replay" }))
  end)

  it("to a game's files are spelt as Linux needs them", function()
    local box = sandbox { ["Datos/жук.txt"] = "found", ["main.lua"] = [[
      for _, path in ipairs { "datos/жук.txt", "Datos/ЖУК.txt", "Datos\\жук.txt", "Datos/жук.txt.", "Datos/жук.txt" } do
        print((g.LeerArchivo(path)))
      end
      print((g.LeerArchivo(...)))
      print(select(2, g.LeerArchivo("datos/жук.txt")))]] }
    assert.matches("^nil\nnil\nnil\nnil\nfound\nfound\n.*did you mean 'Datos/жук.txt'",
      run(box, { "--headless", "--", "z:" .. backslashed(box:path "Datos/жук.txt") }))
  end)

  it("work for new, test and pack", function()
    local box = sandbox()
    run(box, { "new", "juegos\\" .. FOLDER .. "\\" })
    assert.matches("%d passed, 0 failed", run(box, { "test", "juegos\\" .. FOLDER }))
    local inside = { cwd = box:path("juegos/" .. FOLDER) }
    assert.matches("%d passed, 0 failed", run(box, { "test", ".\\spec\\game_spec.lua" }, inside))
    run(box, { "pack", ".", "-o", "..\\жук.exe" }, inside)
    run(box, { "--headless", "--frames", 5, "--screenshot", "字.png" }, { binary = box:path("juegos/жук.exe") })
    assert.matches("^\137PNG", box:read("字.png"))
  end)
end)

describe("saves on Windows", function()
  it("go to the user's application data", function()
    local box = sandbox { ["game.id"] = "counter",
      ["main.lua"] = "g.Guardar('año', { (g.Cargar('año') or { 0 })[1] + 1 }) print(g.Cargar('año')[1])" }
    for count = 1, 2 do
      assert.equal(count .. "\n", run(box, { "--headless" }, { env = { XDG_DATA_HOME = false } }))
    end
    assert.matches("/drive_c/users/[^/]+/AppData/Roaming/enginejs/counter/año%.save\n$",
      shell.run { "find", wine.prefix .. "/drive_c/users", "-name", "*.save" })
  end)

  it("know a game without game.id by its file index on a local disk, and by its path on a share", function()
    local box = sandbox { ["a/main.lua"] = "g.Guardar('a', {})" }
    local function note()
      return shell.run { "sh", "-c", [[find "$0" -type f -exec grep -hB1 '^[A-Z/][:/].*/a$' {} + && rm -r "$0"]],
        box.data }
    end
    run(box, { "--headless", "a" })
    assert.matches("^%x+ %x+\n", note())
    assert(lfs.link(box.folder, wine.prefix .. "/dosdevices/n:", true))
    finally(function() os.remove(wine.prefix .. "/dosdevices/n:") end)
    wine:command("wine", "reg", "add", [[HKLM\Software\Wine\Drives]], "/v", "n:", "/d", "network", "/f")
    wine:restart()
    run(box, { "--headless", "N:/a" })
    assert.equal("\nN:/a\n", note())
  end)

  it("may have names that Windows refuses or confuses", function()
    local box = sandbox [[
      local names = { "slot", "Slot", "SLOT", "ñ", "Ñ", "con", "nul.1", "com1", "a:b", "a_b", "a?", "a*", "<>|\"",
        "\255", "\254", "dot.", ("Ж"):rep(100) }
      for index, name in ipairs(names) do g.Guardar(name, { index }) end
      g.BorrarGuardado("Slot")
      for _, name in ipairs(names) do io.write((g.Cargar(name) or { "-" })[1], " ") end]]
    assert.equal("1 - 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 ", run(box, { "--headless" }))
  end)

  it("wait for a program that holds the file for a moment", function()
    local box = sandbox { ["game.id"] = "held", ["main.lua"] = "g.Guardar('a', { ... }) print(g.Cargar('a')[1])",
      ["scanner.lua"] = [[
        local folder = os.getenv("ENGINEJS_DATA_HOME") .. "/enginejs/held/"
        local held <close> = assert(io.open(folder .. "a.save"))
        print("held")
        repeat local partial <close> = io.open(folder .. ".enginejs-partial") until partial and partial:seek("end") > 0
        local seen = os.clock()
        repeat until os.clock() > seen + 0.05]] }
    run(box, { "--headless", "--", "old" })
    local scanner = box:start({ "--headless", "scanner.lua" }, wine:options())
    scanner:wait_for "held"
    assert.equal("new\n", run(box, { "--headless", "--", "new" }))
    output(scanner:wait())
  end)

  it("are whole after a kill", function()
    local box = sandbox [[
      local save = g.Cargar("a")
      print(save and #save[1])
      function g.updateListener()
        g.Guardar("a", { ("x"):rep(1 << 20) })
        print("saved")
      end
      if not ... then g.Animar() end]]
    for round = 1, 4 do
      local game = box:start({ "--headless" }, wine:options())
      game:wait_for(("saved\n"):rep(round))
      game:stop("KILL")
      assert.equal("1048576\n", run(box, { "--headless", "--", "look" }))
    end
  end)
end)

describe("a window on Windows", function()
  local SCENE = [[
    g.InitCanvasStatic("Año 字", 200, 100)
    g.AgregarFigura(g.Figura { tipo = "cuadrado",
      transform = g.Transform { x = 20.5, y = 0, anchura = 100, altura = 100, relleno = require "código.color" } })
    function g.clickListener(_, x, y) print(("click %.0f %.0f"):format(x, y)) end
    function g.keyListener(key, down) if down then last_key = key print("key " .. key) end end
    g.Animar()]]

  local function scene()
    return sandbox { [FOLDER .. "/main.lua"] = SCENE, [FOLDER .. "/código/color.lua"] = "return '#ff0000'" }
  end

  -- SDL ignores a click that comes before the window has heard that it has the keyboard.
  local function click(window, x, y)
    return window:wait_until(function()
      window:click(x, y)
      return window:stdout():match("click ([^\n]*)\n")
    end)
  end

  for _, renderer in ipairs { "cpu", "gpu" } do
    it("takes input, reloads and is inspected, on the " .. renderer, function()
      local box = scene()
      local window = open(box, { FOLDER, "--renderer", renderer })
      window:wait_for_pixel(50, 50, "#ff0000")
      assert.equal("Año 字", window:title())
      assert.equal("30 40", click(window, 30, 40))
      window:key "space"
      window:wait_for "key space\n"
      box:write(FOLDER .. "/código/color.lua", "return '#00ff00'")
      window:wait_for_pixel(50, 50, "#00ff00")
      box:write(FOLDER .. "/código/new", "return '#0000ff'")
      assert(os.rename(box:path(FOLDER .. "/código/new"), box:path(FOLDER .. "/código/color.lua")))
      window:wait_for_pixel(50, 50, "#0000ff")
      window:resize(900, 600)
      window:key "F1"
      assert.equal('"space"', window:ask "last_key")
      assert.equal("", window:stop() and window:complaints())
    end)
  end

  it("names keys by the layout and by position, takes text, and has the clipboard", function()
    Window.set_layout "fr"
    wine:restart()
    local window = open(sandbox [[
      function g.keyListener(key, down, position)
        if down then print(key, position, g.NombreTecla(position)) end
        if key == "c" then g.Portapapeles("año\n字"); g.textListener = print end
        if key == "v" then print(g.Portapapeles()) end
      end]])
    window:wait_for_pixel(2, 2, function(colour) return colour ~= "#000000" end)
    window:key(25)
    window:wait_for "z\tpos:w\tZ\n"
    window:key("c", "v")
    window:wait_for "año\n字\n"
    window:key(34, "e") -- A dead key.
    window:wait_for "\nê\n"
  end)

  it("draws through a shader", function()
    local box = sandbox { ["swap.glsl"] = "vec4 efecto(vec2 uv) { return muestra(uv).grba; }", ["main.lua"] = [[
      g.InitCanvasStatic("shaded", 200, 100)
      g.fondo, g.sombreador = "#ff0000", g.Sombreador("swap.glsl")]] }
    local window = open(box)
    window:wait_for_pixel(50, 50, "#00ff00")
    assert.equal("", window:stop() and window:complaints())
  end)

  it("closes cleanly after it has looked for gamepads", function()
    local window = open(sandbox(), { lfs.currentdir() .. "/examples/input" })
    window:wait_for_pixel(2, 2, function(colour) return colour ~= "#000000" end)
    assert.same({ 130, "" }, { window:stop().status, window:stderr() })
  end)

  it("has the program's icon", function()
    local window = open(scene(), { FOLDER })
    local icon = shell.run { "xprop", "-display", Window.display(), "-id", window.id, "-format", "_NET_WM_ICON", "32x",
      "_NET_WM_ICON" }
    assert.matches("0xffee6633", icon)
  end)

  it("is twice the size at 200%, with sharp edges and clicks that land right", function()
    wine:set_dots_per_inch(192)
    shell.defer(function() wine:set_dots_per_inch(96) end)
    for _, renderer in ipairs { "cpu", "gpu" } do
      local window = open(scene(), { FOLDER, "--renderer", renderer })
      window:wait_for_pixel(41, 50, "#ff0000")
      assert.equal("#ffffff", window:pixel(40, 50))
      assert.same({ 400, 200 }, { select(3, window:geometry()) })
      assert.equal("110 80", click(window, 220, 160))
      window:stop()
    end
  end)

  it("shows a fatal error that has nowhere to be printed", function()
    local box = sandbox { ["src/main.lua"] = "print 'played'", ["src/data.txt"] = "" }
    run(box, { "pack", "src", "-o", "juego ñ.exe" })
    local whole = box:read("juego ñ.exe")
    box:write("juego ñ.exe", whole:sub(1, -100))
    local broken = wine:options { binary = box:path "juego ñ.exe" }
    assert.matches("^enginejs: cannot run", box:run({}, broken).stderr)
    -- `start` gives it no streams, as Explorer does not.
    local starter = box:start({ "/wait", "juego ñ.exe" }, wine:options { binary = "start" })
    local id = starter:wait_until(function()
      local found, ids = pcall(Window.xdotool, nil, "search", "--onlyvisible", "--name", "^juego ñ.exe$")
      return found and ids:match("%d+")
    end, "the message box")
    starter:wait_until(function()
      pcall(Window.xdotool, nil, "windowfocus", id, "key", "Return")
      return not starter:is_running()
    end)
    assert.same({ status = 1, stdout = "", stderr = "" }, starter:wait())
  end)
end)

describe("a recording", function()
  local function play_briefly(window)
    for _, key in ipairs { "Return", "space", "Right", "Up", "Left" } do
      window:key_down(key)
      window:click(150, 120)
      window:key_up(key)
    end
  end

  for name in shell.run { "sh", "-c", "ls -d examples/*/spec" }:gmatch("/(.-)/") do
    local game = lfs.currentdir() .. "/examples/" .. name

    it(("of %s, played in a window on either system, gives the same picture on both"):format(name), function()
      local box = sandbox()
      for _, recorder in ipairs { {}, wine:options() } do
        local window = box:open({ game, "--record", "a.replay", "--renderer", "cpu" }, recorder)
        window:wait_until(function()
          play_briefly(window)
          return #box:read("a.replay") > 3000
        end)
        window:stop()
        output(box:run { game, "--headless", "--replay", "a.replay", "--screenshot", "linux.png" })
        run(box, { game, "--headless", "--replay", "a.replay", "--screenshot", "windows.png" })
        shell.run { "compare", "-metric", "AE", "-fuzz", "1%", box:path "linux.png", box:path "windows.png", "null:" }
      end
    end)
  end
end)
