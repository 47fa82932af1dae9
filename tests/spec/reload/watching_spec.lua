local lfs = require "lfs"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local function source(word)
  return ([[
local word, played = %q, false
function g.updateListener() if not played then played = true print("playing") end end
function g.reloadListener() print(("reloaded %%s %%s;"):format(word .. g.LeerArchivo("lib/more.txt"), played)) end
g.LeerArchivo("lib/more.txt")
g.Animar()
]]):format(word)
end

-- The game lies in work/game, and is run from elsewhere.
local function play(prepare)
  local box = sandbox { ["work/game/main.lua"] = source("first"), ["work/game/lib/more.txt"] = "!" }
  if prepare then prepare(box) end
  local game = box:start { "--headless", "work/game" }
  game:wait_for("playing")
  return box, game
end

local function shown(game)
  return game:wait_for("reloaded (.-) true;")
end

local function rename(box, from, to)
  assert(os.rename(box:path(from), box:path(to)))
end

describe("a save is taken", function()
  it("from a writer that keeps the file open", function()
    local box, game = play()
    for _, word in ipairs { "second", "third" } do
      local file = assert(io.open(box:path("work/game/main.lua"), "wb"))
      shell.defer(function() file:close() end)
      file:write(source(word)):flush()
      assert.equal(word .. "!", shown(game))
    end
  end)

  it("while another file is written all the time", function()
    local box, game = play()
    local log <close> = assert(io.open(box:path("work/game/lib/more.txt"), "ab"))
    log:write("."):flush()
    box:write("work/game/main.lua", source("second"))
    game:wait_until(function() return log:write("."):flush() and game:stdout():find("reloaded second!") end)
  end)

  it("of which the system sends no event, as through a hard link in another folder", function()
    local box, game = play(function(box) assert(lfs.link(box:path("work/game/main.lua"), box:path("link"))) end)
    for _, word in ipairs { "other", "third" } do
      box:write("link", source(word))
      assert.equal(word .. "!", shown(game))
    end
  end)

  it("from a folder that was swapped for another", function()
    local box, game = play()
    box:write("new/more.txt", "?")
    rename(box, "work/game/lib", "old")
    rename(box, "new", "work/game/lib")
    assert.equal("first?", shown(game))
    box:write("work/game/lib/more.txt", "??")
    assert.equal("first??", shown(game))
  end)

  for what, move in pairs {
    ["its folder"] = { "work/game", "work/toy", now = "work/toy" },
    ["the folder above it"] = { "work", "play", now = "play/game" },
  } do
    it(("from the game's new place after %s is renamed, and not from its old"):format(what), function()
      local box, game = play()
      rename(box, move[1], move[2])
      box:write("work/game/main.lua", source("usurper"))
      assert.truthy(game:wait_for_error("the game's folder is now ([^\n]*)\n"):find(move.now .. "$"))
      box:write(move.now .. "/main.lua", source("second"))
      assert.equal("second!", shown(game))
    end)
  end

  it("from beside the game's folder, after the folders above it are renamed", function()
    local box = sandbox { ["work/lib/more.txt"] = "!",
      ["work/game/main.lua"] = source("first"):gsub("lib/", "../lib/") }
    local game = box:start { "--headless", "work/game" }
    game:wait_for("playing")
    local from = "work"
    for _, to in ipairs { "play", "work", "rest" } do
      rename(box, from, to)
      box:write(to .. "/lib/more.txt", to)
      assert.equal("first" .. to, shown(game))
      from = to
    end
    assert.not_matches("kept", game:stderr())
  end)

  it("after the game's folder was deleted and made again", function()
    local box, game = play()
    box:write("new/main.lua", source("second"))
    box:write("new/lib/more.txt", "!")
    shell.run { "rm", "-r", box:path("work/game") }
    rename(box, "new", "work/game")
    assert.equal("second!", shown(game))
  end)
end)

describe("a game whose parent folder is renamed while it runs", function()
  it("reads its files and keeps its saves, also under --no-reload", function()
    local box = sandbox { ["work/game/level.txt"] = "cave", ["work/game/main.lua"] = [[
      if os.rename("work", "play") then g.Guardar("slot", { (g.LeerArchivo("level.txt")) }) return end
      print(g.Cargar("slot")[1])
    ]] }
    assert.equal("", box:run { "--headless", "--no-reload", "work/game" }.stderr)
    assert.equal("cave\n", box:run { "--headless", "play/game" }.stdout)
  end)
end)

describe("a save of an atlas", function()
  it("names the tags that it takes away, if the game has used them", function()
    local atlas = shell.read("assets/slime.json")
    local box = sandbox { ["slime.json"] = atlas, ["slime.png"] = shell.read("assets/slime.png"),
      ["main.lua"] = 'image = g.Atlas("slime.json"):Imagen("idle") print("playing") g.Animar()' }
    local game = box:start { "--headless" }
    game:wait_for("playing")
    box:write("slime.json", (atlas:gsub('"idle"', '"rest"'):gsub('"jump"', '"leap"')))
    local note = "reloaded slime.json; an atlas no longer has 'idle', so images of that name show nothing"
    game:wait_until(function() return game:stderr():find(note, 1, true) end, "the note")
  end)
end)
