local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local function source(word, extra)
  return ([[
local word, steps = %q, 0
local ball = g.AgregarFigura(g.Figura{ tipo = "circulo", transform = g.Transform{ radio = 5 } })
function g.updateListener() steps = steps + 1; if steps == 1 then ball.transform.x = 40; print("playing") end end
function g.reloadListener() print(("reloaded %%s %%s %%d;"):format(word, ball.transform.x, #g.figuras)) end
%s
g.Animar()
]]):format(word, extra or "")
end

local function play(files)
  local box = sandbox(files or source("first"))
  local game = box:start { "--headless" }
  game:wait_for("playing")
  return box, game
end

describe("a save is noticed", function()
  local ways = {
    ["in place"] = function(box, text) box:write("main.lua", text) end,
    ["by rename"] = function(box, text)
      box:write("main.lua.tmp", text)
      os.rename(box:path("main.lua.tmp"), box:path("main.lua"))
    end,
    ["by delete and create"] = function(box, text)
      os.remove(box:path("main.lua"))
      shell.run { "sleep", "0.05" }
      box:write("main.lua", text)
    end,
    ["with a BOM and CRLF"] = function(box, text) box:write("main.lua", "\239\187\191" .. text:gsub("\n", "\r\n")) end,
    ["after the file was empty for a moment"] = function(box, text)
      box:write("main.lua", "")
      shell.run { "sleep", "0.05" }
      box:write("main.lua", text)
    end,
    ["only when a slow writer has finished"] = function(box, text)
      local file <close> = assert(io.open(box:path("main.lua"), "wb"))
      file:write(text:match("^[^\n]*\n")):flush()
      shell.run { "sleep", "0.05" }
      file:write(text:match("\n(.*)"))
    end,
  }
  for way, save in pairs(ways) do
    it(way, function()
      local box, game = play()
      for _, word in ipairs { "second", "third" } do
        save(box, source(word))
        assert.equal(word .. " 40.0 1", game:wait_for("reloaded (.-);"))
      end
      assert.equal(("enginejs: reloaded main.lua\n"):rep(2), game:stderr())
    end)
  end

  it("through a symbolic link", function()
    local box = sandbox { ["real/game.lua"] = source("first") }
    shell.run { "ln", "-s", "real/game.lua", box:path("main.lua") }
    local game = box:start { "--headless" }
    game:wait_for("playing")
    box:write("real/game.lua", source("second"))
    assert.equal("second 40.0 1", game:wait_for("reloaded (.-);"))
  end)

  it("in a folder that was deleted and made again", function()
    local box, game = play { ["main.lua"] = source("", 'word = require "lib.word"'), ["lib/word.lua"] = "return 'a'" }
    shell.run { "rm", "-r", box:path("lib") }
    box:write("lib/word.lua", "return 'b'")
    assert.equal("b 40.0 1", game:wait_for("reloaded (.-);"))
  end)

  it("when a module that was missing appears", function()
    local box, game = play()
    box:write("main.lua", source("", 'word = require "late"'))
    game:wait_for_error("main.lua:5: module 'late' not found")
    box:write("late.lua", "return 'found'")
    assert.equal("found 40.0 1", game:wait_for("reloaded (.-);"))
  end)

  it("for several files at once", function()
    local box, game = play { ["main.lua"] = source("", 'word = require("m").a'), ["m.lua"] = "return { a = 'a' }" }
    box:write("m.lua", "return { b = 'b' }")
    box:write("main.lua", source("", 'word = require("m").b'))
    assert.truthy(game:wait_for("reloaded b 40.0 1;"))
  end)

  it("but not with --no-reload", function()
    local box = sandbox(source("first", [[
      local file = io.open("main.lua", "a"); file:write("-- edited\n"); file:close()
      local started = os.clock()
      function g.updateListener() if os.clock() > started + 0.15 then g.Salir() end end
    ]]))
    assert.equal("", box:run { "--headless", "--no-reload" }.stdout)
  end)
end)

describe("a failed reload leaves the game untouched, after", function()
  local damage = 'ball.transform.x = 0; word = "bad"; string.rep = nil; g.updateListener = nil; leak = 1; g.FPS = 5; '
  local mistakes = {
    ["a syntax error"] = { "local = 3", "main.lua:5: <name> expected near '='\n +5 | local = 3" },
    ["a top-level error"] = { damage .. "nothing()", "main.lua:5: attempt to call a nil value.-\n +5 | ball" },
    ["a refused property"] = { damage .. "ball.transform.y = {}", "main.lua:5: Transform.y must be a number" },
    ["an endless loop"] = { damage .. "while true do pcall(error) end", "main.lua:5: the script was stopped" },
  }
  for mistake, case in pairs(mistakes) do
    it(mistake, function()
      local watching = [[local update = g.updateListener
        function g.updateListener()
          update()
          if steps % 1000 == 0 and io.open("ask") then
            print(word, ball.transform.x, leak, g.FPS, ("a"):rep(2)) g.Salir() end
        end]]
      local box, game = play(source("first", watching))
      box:write("main.lua", source("second", case[1]))
      game:wait_for_error(case[2])
      box:write("ask", "")
      assert.same({ 0, "playing\nfirst\t40.0\tnil\t60\taa\n" }, { game:wait().status, game:stdout() })
    end)
  end
end)

describe("an asset", function()
  local main = [[
    local image = g.Imagen("a.png")
    function g.updateListener() if g.contador == 1 then print("playing") end end
    function g.reloadListener() print("width " .. image.anchura .. ";") end
    g.Animar()
  ]]

  it("reloads in place, and stays as it was if the new file is bad", function()
    local box = sandbox(main):copy("assets/walk.png", "a.png")
    local game = box:start { "--headless" }
    game:wait_for("playing")
    box:copy("assets/spritesheet.png", "a.png")
    assert.equal("512", game:wait_for("width (%d+);"))
    box:write("a.png", "not a picture")
    game:wait_for_error("a%.png")
    assert.equal("512", game:wait_for("width (%d+);"))
  end)
end)

-- AddressSanitizer reserves terabytes of addresses, so it cannot start under such a cap.
if not shell.read("/proc/self/exe"):find("__asan_init", 1, true) then
  it("a save that runs out of memory says so, and leaves the game for the next", function()
    local box = sandbox(source("first"))
    local game = box:start({ "--headless" }, { prefix = { "prlimit", "--as=" .. 400 * 1024 * 1024 } })
    game:wait_for("playing")
    box:write("main.lua", source("greedy", "local s = 'x' while true do s = s .. s end"))
    game:wait_for_error("memory")
    box:write("main.lua", source("second"))
    game:wait_for("reloaded second 40.0 1;")
  end)
end
