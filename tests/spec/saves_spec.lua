local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local COUNTER = [[
  local runs = (g.Cargar("año uno") or { runs = 0 }).runs + 1
  g.Guardar("año uno", { runs = runs })
  io.write(runs)]]

local function output(box, path, options)
  local result = box:run({ "--headless", path }, options)
  assert.equal("", result.stderr)
  return result.stdout
end

local function only_save(box)
  return assert(shell.run({ "find", box.data, "-name", "*.save" }):match("^([^\n]+)\n$"))
end

describe("a save", function()
  it("lasts from run to run, through edits and from any working directory", function()
    local box = sandbox(COUNTER)
    assert.equal("1", output(box))
    box:write("main.lua", "g.InitCanvas('Renamed')\n" .. COUNTER)
    assert.equal("2", output(box, box.folder, { cwd = "/" }))
    assert.equal("main.lua\n", shell.run { "ls", "-A", box.folder })
  end)

  it("belongs to one game, whatever its folder is called", function()
    local box = sandbox { ["a/game/main.lua"] = COUNTER, ["b/game/main.lua"] = COUNTER, ["a/game/other.lua"] = COUNTER }
    for _, path in ipairs { "a/game", "b/game", "a/game/other.lua" } do assert.equal("1", output(box, path)) end
  end)

  it("follows its game's folder, and is not left for the next game there", function()
    local box = sandbox { ["old/main.lua"] = COUNTER }
    output(box, "old")
    assert(os.rename(box:path("old"), box:path("new")))
    assert.equal("2", output(box, "new"))
    box:write("old/main.lua", COUNTER)
    assert.equal("1", output(box, "old"))
  end)

  for what, path in pairs { folder = "game", ["ZIP file"] = "game.zip" } do
    local function make(box, source)
      box:write("game/main.lua", source)
      if path == "game" then return end
      shell.run { "sh", "-c", 'cd "$0" && zip -qrm game.zip game', box.folder }
    end

    it("stays with a renamed " .. what .. " when the same game, or another, is made at its old path first", function()
      local box = sandbox()
      make(box, COUNTER)
      assert.equal("12", output(box, path) .. output(box, path))
      assert(os.rename(box:path(path), box:path("old " .. path)))
      make(box, COUNTER)
      assert.equal("132", output(box, path) .. output(box, "old " .. path) .. output(box, path))
    end)

    it("stays with a " .. what .. " that has moved away, and another game at its path is told of it", function()
      local box = sandbox { ["attic/keep"] = "" }
      make(box, COUNTER)
      output(box, path)
      assert(os.rename(box:path(path), box:path("attic/" .. path)))
      make(box, 'print(g.Cargar("año uno")) g.Guardar("año uno", { runs = 50 })')
      local result = box:run { "--headless", path }
      assert.equal("nil\n", result.stdout)
      assert.matches("those of another game that was at this path.*game.id", result.stderr)
      assert.equal("2", output(box, "attic/" .. path))
    end)

    it("passes to each new release that replaces its " .. what .. ", as a copy", function()
      local box = sandbox { ["attic/keep"] = "" }
      for release = 1, 4 do
        make(box, COUNTER .. "\n-- Release " .. release)
        assert.equal(tostring(release), output(box, path))
        assert(os.rename(box:path(path), box:path("attic/" .. release .. path)))
      end
      assert.equal("2", output(box, "attic/1" .. path))
    end)
  end

  it("passes on by all of a game's scripts, whichever ran last", function()
    local box = sandbox { ["attic/keep"] = "" }
    local function make(module)
      for name, text in pairs { main = 'require "rules"', rules = module, editor = 'g.Cargar("a")' } do
        box:write(("game/%s.lua"):format(name), text)
      end
    end
    for release = 1, 2 do
      make(COUNTER)
      assert.equal(tostring(release), output(box, "game") .. output(box, "game/editor.lua"))
      assert(os.rename(box:path("game"), box:path("attic/" .. release)))
    end
    make('print(g.Cargar("año uno"))\nprint "chess"')
    assert.equal("nil\nchess\n", box:run({ "--headless", "game" }).stdout)
    assert.equal("nil\nchess\n", output(box, "game"))
  end)

  it("that an earlier release stored passes to what replaces its folder", function()
    local box = sandbox { ["game/main.lua"] = COUNTER }
    output(box, "game")
    assert(os.remove((only_save(box):gsub("[^/]*$", "script"))))
    shell.run { "rm", "-r", box:path("game") }
    box:write("game/main.lua", COUNTER)
    assert.equal("2", output(box, "game"))
  end)

  it("is shared by every copy with the same game.id", function()
    local box = sandbox { ["a/main.lua"] = COUNTER, ["a/game.id"] = "tetris\n",
      ["b/main.lua"] = COUNTER, ["b/game.id"] = "\239\187\191tetris\r\n" }
    assert.equal("12", output(box, "a") .. output(box, "b"))
    box:write("b/game.id", "../elsewhere")
    assert.matches("game.id must hold one word", box:run { "--headless", "b" }.stderr)
  end)

  it("is nil before it is written and after it is deleted", function()
    assert.equal("nil\nnil\n", output(sandbox [[
      g.BorrarGuardado("a") print(g.Cargar("a")) g.Guardar("a", {}) g.BorrarGuardado("a") print(g.Cargar("a"))]]))
  end)

  it("cannot be named out of its folder", function()
    for _, name in ipairs { "../a", "/tmp/a", "a/b", "a\\b", "..", "", "a\0b", ("a"):rep(201) } do
      assert.error_matches(function() g.Guardar(name, {}) end, "nombre must be a name")
      assert.error_matches(function() g.Cargar(name) end, "nombre must be a name")
    end
  end)

  it("names the value that cannot be saved, and stays as it was", function()
    g.Guardar("a", { 1 })
    assert.error_matches(function() g.Guardar("a", { list = { 1, { ["on hit"] = print } } }) end,
      'tabla.list%[2%]%["on hit"%] is a function')
    assert.error_matches(function() g.Guardar("a", { [g.Transform {}] = 1 }) end, "a key of tabla is a Transform")
    assert.error_matches(function() g.Guardar("a") end, "tabla must be a table, got nil")
    assert.same({ 1 }, g.Cargar("a"))
  end)

  it("that is damaged is an error that the script can catch", function()
    local box = sandbox(COUNTER)
    output(box)
    shell.write(only_save(box), "os.exit(7)")
    box:write("main.lua", [[print(pcall(g.Cargar, "año uno"))]])
    assert.matches("^false.*'año uno': it is damaged", output(box))
  end)

  it("stays whole when there is no room for the next", function()
    local box = sandbox [[
      g.Guardar("a", { "old" })
      print(pcall(g.Guardar, "a", { ("x"):rep(100000) }))
      print(g.Cargar("a")[1])]]
    assert.matches("^false.*File too large.*\nold\n$", output(box, nil, { prefix = { "prlimit", "--fsize=50000" } }))
  end)

  it("is an error where the data folder cannot be made", function()
    local box = sandbox [[print(g.Cargar("a"), pcall(g.Guardar, "a", {}))]]
    assert.matches("^nil\tfalse.*cannot save 'a'", output(box, nil, { env = { XDG_DATA_HOME = box:path("main.lua") } }))
  end)

  it("is whole after a kill at any moment", function()
    local box = sandbox [[
      local last = g.Cargar("a")
      assert(not last or last.text == tostring(last.count):rep(50000))
      for count = 1, math.huge do
        g.Guardar("a", { count = count, text = tostring(count):rep(50000) })
        print("saved", last ~= nil)
      end]]
    for run = 1, 12 do
      local process = box:start { "--headless" }
      assert.equal(tostring(run > 1), process:wait_for("saved\t(%a+)\n"))
      process:stop("KILL")
    end
    only_save(box)
  end)
end)
