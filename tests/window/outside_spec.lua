local disk = require "tests.support.disk"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

-- A key calls the function of its name in `on`, and then says so.
local GAME = [[
g.InitCanvasStatic("Outside", 800, 600)
local on = {}
%s
g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = g.Transform { anchura = 800, altura = 600 } })
function g.keyListener(key, down)
  if not (down and on[key]) then return end
  on[key]()
  pressed_at = g.contador
  print("did " .. key)
end
function g.updateListener() if g.contador %% 5 == 0 then print("step " .. g.contador) end end
g.Animar()]]

local function open(source, ...)
  local box = sandbox(disk.FILES)
  box:write("main.lua", disk.HELPERS .. GAME:format(source))
  local window = box:open { ... }
  window:wait_for "step %d"
  return window, box
end

local function press(window, key)
  window:key(key)
  window:wait_for("did " .. key .. "\n.-step.-step")
end

local function pause(window)
  window:key("F1", "F2")
  window:wait_for_pixel(780, 3, "#171923")
  return tonumber(window:ask("g.contador"))
end

local function step_back(window)
  local step = pause(window)
  window:key "F3"
  window:wait_until(function() return tonumber(window:ask("g.contador")) == step - 1 end)
end

-- Goes back to a little after the top level or a press, and before the next one.
local function rewind_to(window, step)
  local last = pause(window)
  window:click(math.floor(160 + 450 * (step + 3) / last + 0.5), 583)
  window:wait_until(function() return math.abs(tonumber(window:ask("g.contador")) - step - 3) <= 2 end)
end

local function take_over(window, key)
  window:key("F1", key)
  window:wait_for("did " .. key .. "\n")
end

local function select_figure(window)
  window:click(100, 100)
  assert.equal('"cuadrado"', window:ask("selected.tipo"))
end

local function bytes_read(window)
  return tonumber(shell.read(("/proc/%d/io"):format(window.pid)):match("rchar: (%d+)"))
end

local function all_changes()
  local changes = {}
  for _, change in pairs(disk.CHANGES) do changes[#changes + 1] = change end
  table.sort(changes)
  return table.concat(changes, ' write("old.txt", "w", "7") ')
end

describe("the disk is left alone by", function()
  local SOURCE = ([[%s
    function on.a() %s io.stderr:write("changed\n") end
    farewell = setmetatable({}, { __gc = function() write("bye.txt", "a", "bye") end })]])
    :format(all_changes(), 'write("old.txt", "w", "7") ' .. all_changes())

  it("a rewind, and the play back to the present", function()
    local window, box = open(SOURCE)
    press(window, "a")
    local left = disk.texts(box.folder)
    rewind_to(window, 0)
    assert.same({ left, "changed\n" }, { disk.texts(box.folder), window:stderr() })
    window:key "F2"
    window:wait_for "did a\n"
    assert.same(left, disk.texts(box.folder))
  end)

  it("a click in the inspector", function()
    local window, box = open(SOURCE .. [[
      function on.b()
        g.LeerArchivo("large.bin")
        g.AgregarFigura(g.Copy(g.figuras[1]))
      end]])
    box:write("large.bin", ("x"):rep(8 << 20))
    press(window, "a")
    press(window, "b")
    pause(window)
    local left, before = disk.texts(box.folder), bytes_read(window)
    select_figure(window)
    window:wait_until(function() return bytes_read(window) > before + (8 << 20) end, "the second copy to get there")
    assert.same({ left, "changed\n" }, { disk.texts(box.folder), window:stderr() })
  end)

  it("the repetition of a line at the prompt, which gets the answers that it had", function()
    local window, box = open ""
    pause(window)
    window:ask("(function() seen = io.open('old.txt'):read() io.open('old.txt', 'a'):write('!'):close() end)(), 1")
    window:key "F1"
    window:wait_for "step.-step"
    step_back(window)
    assert.same({ '"7"', { ["old.txt"] = "7!" } }, { window:ask("seen"), disk.texts(box.folder) })
  end)
end)

describe("a rewind", function()
  for way, loading in pairs { dofile = "select(2, pcall(dofile, 'n.txt'))", ["g.LeerArchivo"] =
    "(g.LeerArchivo('n.txt') or ''):match('%d+')" } do
    it("finds a file that the game saves with io and loads with " .. way .. " as it was then", function()
      local window, box = open(([[local count = tonumber(%s or 0) or 0
        function on.a() count = count + 1 write("n.txt", "w", "return " .. count) end]]):format(loading))
      press(window, "a")
      press(window, "a")
      step_back(window)
      take_over(window, "a")
      assert.equal("return 3", box:read "n.txt")
    end)
  end

  it("and a reload find as it was at the start a file that an edit begins to read", function()
    local window, box = open 'level = "" function on.a() level = level .. "#" write("level.txt", "w", level) end'
    press(window, "a")
    box:write("main.lua", box:read("main.lua"):gsub('level = ""', 'level = read("level.txt") or "" print "edited"'))
    window:wait_for "edited"
    press(window, "a")
    step_back(window)
    take_over(window, "a")
    assert.equal("###", box:read "level.txt")
  end)

  it("keeps a line at the prompt from changing files", function()
    local window, box = open ""
    step_back(window)
    window:ask("os.remove('old.txt')")
    window:wait_for_error 'os.remove%("old.txt"%) is not done'
    assert.same(disk.FILES, disk.texts(box.folder))
  end)

  for ending, finish in pairs { F5 = function(window) window:key "F5" end, ["a signal"] = function(w) w:stop() end } do
    it("that " .. ending .. " ends leaves the live game's finalizers to run, on its latest state", function()
      local window, box = open [[
        local presses = 0
        function on.a() presses = presses + 1 end
        farewell = setmetatable({}, { __gc = function() write("bye.txt", "a", presses) end })]]
      press(window, "a")
      rewind_to(window, 0)
      finish(window)
      shell.wait_until(function() return box:read "bye.txt" == "1" end)
    end)
  end

  it("that fails gives way to F5", function()
    local window, box = open "--"
    box:write("main.lua", box:read("main.lua"):gsub("\n%-%-\n", "\nrequire 'lfs' print 'started'\n"))
    window:wait_for_error "cannot load the C module"
    window:key "F10"
    window:wait_for_error "cannot load the C module"
    window:key "F5"
    window:wait_for "started"
  end)

  it("and F5 stay with a game whose folder is renamed, and not with what takes its path", function()
    local window, box = open 'print "first game" function on.a() write("level.txt", "w", "first") end'
    assert(os.rename(box.folder, box.folder .. " old"))
    box:write("main.lua", 'io.open("level.txt", "w"):write("second"):close()')
    window:key "F5"
    window:wait_for_error "the game's folder is now"
    window:wait_for "first game"
    press(window, "a")
    assert.equal("first", box:read "../game old/level.txt")
  end)

  it("gets the files, the environment and the commands' output that the first run had", function()
    local window, box = open [[
      write("../private.txt", "a", "x")
      seen = read("old.txt") .. read("../private.txt") .. io.popen("echo $$"):read("n")
        .. os.getenv("SDL_AUDIODRIVER")]]
    box:write("old.txt", "8")
    box:write("../private.txt", "changed")
    pause(window)
    local seen = window:ask("seen")
    assert.matches('^"7x%d+dummy"$', seen)
    window:key "F1"
    step_back(window)
    assert.same({ seen, "" }, { window:ask("seen"), window:stderr() })
  end)

  it("is refused, with a word, once the recording is full", function()
    local window = open 'function on.a() io.open("/dev/urandom"):read(65 << 20) end'
    press(window, "a")
    window:wait_for_error "the recording has passed 64 MiB, so this run can no longer be rewound\n"
    local step = pause(window)
    window:key "F3"
    assert.equal(step, tonumber(window:ask("g.contador")))
  end)
end)

describe("play that goes on after a rewind", function()
  for name, opening in pairs {
    ["a file in mode a"] = 'io.open("log.txt", "a")', ["a file in mode w"] = 'io.open("log.txt", "w")',
    ["a file in mode w+"] = 'io.open("log.txt", "w+")', ["the default output"] = 'io.output("log.txt")',
    ["a command"] = 'io.popen("cat > log.txt", "w")',
  } do
    it("writes on at the end of " .. name, function()
      local window, box = open(([[local log = %s
        log:write("start ")
        for key in ("abc"):gmatch(".") do on[key] = function() log:write(key, " "):flush() end end]]):format(opening))
      press(window, "a")
      rewind_to(window, 0)
      take_over(window, "b")
      step_back(window)
      take_over(window, "c")
      window:stop()
      assert.equal("start a b c ", box:read "log.txt")
    end)
  end

  it("reads on, and writes in place, from where the game was", function()
    local window, box = open [[
      write("slots.txt", "w", "......")
      local slots, reader = io.open("slots.txt", "r+"), io.open("main.lua")
      for key in ("ab"):gmatch(".") do on[key] = function() slots:write(key, reader:read(1)):flush() end end]]
    window:wait_for "step.-step"
    press(window, "a")
    press(window, "a")
    rewind_to(window, 0)
    take_over(window, "b")
    assert.equal("blao..", box:read "slots.txt")
  end)

  it("writes where the game had sought, reads on in a file that grew, and finalizes in order", function()
    local window, box = open [[
      local slots, follower = io.open("slots.txt", "w"), io.open("old.txt", "a+")
      slots:write("AA"):seek("set", 4)
      follower:read("a")
      function on.a() slots:write(follower:read("a")) end
      farewell = setmetatable({}, { __gc = function() slots:write("!") end })]]
    step_back(window)
    box:write("old.txt", "789")
    take_over(window, "a")
    window:stop()
    assert.equal("AA\0\00089!", box:read "slots.txt")
  end)

  it("neither waits for a command of the dropped steps, nor runs again one that they had finished", function()
    local window, box = open [[
      local finished = io.popen("echo run >> runs.txt; echo line")
      function on.a()
        finished:close()
        endless = io.popen("while [ ! -e stop ] && [ -e main.lua ]; do sleep 0.1; done")
      end
      function on.b() print("got", finished:read()) end]]
    window:wait_for "step.-step"
    press(window, "a")
    rewind_to(window, 0)
    take_over(window, "b")
    box:write("stop", "")
    assert.same({ "run\n", "got\tnil" }, { box:read "runs.txt", window:stdout():match("got[^\n]*") })
  end)

  it("finishes, whole, a file that the dropped steps had finished", function()
    local window, box = open [[
      local draft = io.open("draft.txt", "w")
      draft:write("rows ")
      for key in ("ab"):gmatch(".") do
        on[key] = function() draft:write(key):close() os.rename("draft.txt", "level.txt") end
      end]]
    window:wait_for "step.-step"
    press(window, "a")
    rewind_to(window, 0)
    assert.equal("rows a", box:read "level.txt")
    take_over(window, "b")
    assert.same({ ["old.txt"] = "7", ["level.txt"] = "rows b" }, disk.texts(box.folder))
  end)
end)

describe("a game with a C module", function()
  local SOURCE = 'local lfs, count = require "lfs", 1 while not lfs.mkdir(count .. ".txt") do count = count + 1 end'

  it("is neither copied nor rewound until the user allows it", function()
    local window, box = open(SOURCE)
    local step = pause(window)
    select_figure(window)
    window:key "F3"
    window:wait_for_error "a rewind would run the C module 'lfs' again"
    assert.same({ step }, { tonumber(window:ask("g.contador")), disk.texts(box.folder)["2.txt"] })
    window:key "Escape"
    window:click(175, 583)
    window:key "F3"
    window:wait_until(function() return tonumber(window:ask("g.contador")) == step - 1 end)
    assert.equal("a folder", disk.texts(box.folder)["2.txt"])
  end)

  it("that fails as it starts waits for F5, and not for a save", function()
    local box = sandbox(SOURCE .. " error 'oops'")
    local window = box:open()
    window:wait_for_error "oops"
    box:write("main.lua", SOURCE .. " print 'started'")
    window:wait_for_error "Press F5"
    assert.is_nil(disk.texts(box.folder)["2.txt"])
    window:key "F5"
    window:wait_for "started"
  end)
end)
