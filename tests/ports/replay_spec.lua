-- One run everywhere. It needs the runtimes, so `scripts/port windows web linux` comes first.
local lfs = require "lfs"
local random_replay = require "tests.support.random_replay"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"
local start_wine = require "tests.support.wine"

local wine
setup(function() wine = start_wine() end)

local PLAYER = lfs.currentdir() .. "/tests/ports/web/run.mjs"

-- Each runs the game that is packed for it in the sandbox, with options such as "headless" or "seed=1".
local function flags(options)
  local words = {}
  for index, option in ipairs(options) do words[index] = "--" .. option end
  return words
end
local SYSTEMS = {
  linux = function(box, options) return box:run(flags(options), { binary = box:path("linux"), timeout = 300 }) end,
  windows = function(box, options)
    return box:run(flags(options), wine:options { binary = box:path("windows.exe"), timeout = 300 })
  end,
  web = function(box, options)
    return box:run({ PLAYER, box:path("web"), table.concat(options, "&") }, { binary = "node", timeout = 300 })
  end,
}

local function outcome(result)
  return { status = result.status, stdout = result.stdout:gsub("\r\n", "\n"), stderr = result.stderr }
end

local function pack_for_all(box, game)
  for target, output in pairs { linux = "linux", windows = "windows.exe", web = "web" } do
    local result = box:run { "pack", game, "--target", target, "-o", output }
    assert.same({ 0, "" }, { result.status, result.stderr })
  end
end

local function store_replay(box, bytes)
  box:write("run.replay", bytes)
  box:write("web/run.replay", bytes)
end

local function copy_of_examples()
  local box = sandbox()
  shell.run { "cp", "-r", "assets", "examples", box.folder }
  return box
end

-- Random input may press a game's Quit button and cut the run short. Such a game is given a seed that does not.
local SEEDS = { ["examples/slingshot"] = 19 }

describe("a recording", function()
  for path in shell.run { "sh", "-c", "ls -d examples/*/main.lua" }:gmatch("([^\n]+)/main.lua") do
    it(("of %s plays to the same hashes on each system"):format(path), function()
      local box = copy_of_examples()
      pack_for_all(box, path)
      box:write("input.replay", random_replay(SEEDS[path] or #path, 1800))
      local recorded = box:run { path, "--headless", "--replay", "input.replay", "--record", "hashed.replay" }
      assert.same({ 0, "" }, { recorded.status, recorded.stderr })
      store_replay(box, box:read("hashed.replay"))
      for name, run in pairs(SYSTEMS) do
        assert.same(outcome(recorded), outcome(run(box, { "headless", "replay=run.replay" })), name)
      end
    end)
  end

  it("of another game is found out on each", function()
    local box = copy_of_examples()
    pack_for_all(box, "examples/breakout")
    box:run { "examples/shooter", "--headless", "--frames", "9", "--record", "other.replay" }
    store_replay(box, box:read("other.replay"))
    for name, run in pairs(SYSTEMS) do
      local result = run(box, { "headless", "replay=run.replay" })
      assert.same({ 1, "diverges" }, { result.status, result.stderr:match("diverges") }, name)
    end
  end)
end)

describe("a script", function()
  local function assert_prints_the_same(box, least_lines)
    pack_for_all(box, "game")
    local expected = outcome(box:run { "game", "--headless", "--seed", "5" })
    assert.same({ 0, "" }, { expected.status, expected.stderr })
    assert.is_true(select(2, expected.stdout:gsub("\n", "")) >= least_lines)
    local found, wanted = {}, {}
    for name, run in pairs(SYSTEMS) do
      local result = outcome(run(box, { "headless", "seed=5" }))
      found[name], wanted[name] = { result.status, result.stderr }, { 0, "" }
      for line in expected.stdout:gmatch("[^\n]+") do
        if not result.stdout:find(line .. "\n", 1, true) then
          table.insert(found[name], ("%s <> %s"):format(line, result.stdout:match(line:match("^[%w ]*") .. "\t[^\n]*")))
        end
      end
    end
    assert.same(wanted, found)
  end

  it("works out and writes numbers alike on each system", function()
    assert_prints_the_same(sandbox():copy("tests/ports/arithmetic.lua", "game/main.lua"), 20)
  end)

  it("loads each kind of image, sound and map on each", function()
    local box = sandbox { ["game/main.lua"] = [[
      local function size(imagen) return imagen.anchura, imagen.altura end
      for _, kind in ipairs { "png", "jpg", "gif", "bmp", "webp" } do print(kind, size(g.Imagen("ball." .. kind))) end
      for _, kind in ipairs { "wav", "flac", "ogg", "mp3" } do print(kind, g.Sonido("bounce." .. kind).src) end
      for _, kind in ipairs { "png", "jpg", "gif", "webp" } do
        print("cut " .. kind, (pcall(g.Imagen, "cut." .. kind)))
      end
      g.Musica("song.mod")
      g.Canal("musica").posicion = 100
      print("module", g.Canal("musica").posicion)
      print("map", g.CargarMapa("level.tmx").tipo)]] }
    box:write("game/song.mod", string.pack("c950c130c1028", "", "\1", "M.K.\0\0\15\131")) -- One pattern, at 131 BPM.
    for _, name in ipairs { "level.tmx", "tiles.tsx", "tiles.png" } do box:copy("assets/" .. name, "game/" .. name) end
    for _, kind in ipairs { "png", "jpg", "gif", "bmp", "webp" } do
      shell.run { "convert", "assets/ball.png", box:path("game/ball." .. kind) }
      local bytes = box:read("game/ball." .. kind)
      box:write("game/cut." .. kind, bytes:sub(1, #bytes // 2))
    end
    for _, kind in ipairs { "wav", "flac", "ogg", "mp3" } do
      shell.run { "sox", "assets/bounce.wav", box:path("game/bounce." .. kind) }
    end
    assert_prints_the_same(box, 15)
  end)
end)
