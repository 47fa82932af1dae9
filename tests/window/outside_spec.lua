local disk = require "tests.support.disk"
local sandbox = require "tests.support.sandbox"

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

local function ask(window, expression)
  window:key "F7"
  window:type(("'=', %s\n"):format(expression))
  local answer = window:wait_for '"="   ([^\n]*)\n'
  window:key "Escape"
  return answer
end

local function pause(window)
  window:key("F1", "F2")
  window:wait_for_pixel(780, 3, "#171923")
  return tonumber(ask(window, "g.contador"))
end

local function step_back(window)
  local step = pause(window)
  window:key "F3"
  window:wait_until(function() return tonumber(ask(window, "g.contador")) == step - 1 end)
end

-- Goes back to a little after the top level or a press, and before the next one.
local function rewind_to(window, step)
  local last = pause(window)
  window:click(math.floor(160 + 450 * (step + 3) / last + 0.5), 583)
  window:wait_until(function() return math.abs(tonumber(ask(window, "g.contador")) - step - 3) <= 2 end)
end

local function take_over(window, key)
  window:key("F1", key)
  window:wait_for("did " .. key .. "\n")
end

local function find_origin(window)
  window:click(100, 100)
  assert.equal('"cuadrado"', ask(window, "selected.tipo"))
  assert.equal("1", ask(window, "1")) -- By now the second copy has had its frames.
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
    local window, box = open(SOURCE)
    press(window, "a")
    local left = disk.texts(box.folder)
    pause(window)
    find_origin(window)
    assert.same({ left, "changed\n" }, { disk.texts(box.folder), window:stderr() })
  end)

  it("the repetition of a line at the prompt, which gets the answers that it had", function()
    local window, box = open ""
    pause(window)
    ask(window, "(function() seen = io.open('old.txt'):read() io.open('old.txt', 'a'):write('!'):close() end)(), 1")
    window:key "F1"
    window:wait_for "step.-step"
    step_back(window)
    assert.same({ '"7"', { ["old.txt"] = "7!" } }, { ask(window, "seen"), disk.texts(box.folder) })
  end)
end)

describe("a rewind", function()
  it("gets the files, the environment and the commands' output that the first run had", function()
    local window, box = open [[
      write("../private.txt", "a", "x")
      seen = read("old.txt") .. read("../private.txt") .. io.popen("echo $$"):read("n")
        .. os.getenv("SDL_AUDIODRIVER")]]
    box:write("old.txt", "8")
    box:write("../private.txt", "changed")
    pause(window)
    local seen = ask(window, "seen")
    assert.matches('^"7x%d+dummy"$', seen)
    window:key "F1"
    step_back(window)
    assert.same({ seen, "" }, { ask(window, "seen"), window:stderr() })
  end)

  it("is refused, with a word, once the recording is full", function()
    local window = open 'function on.a() io.open("/dev/urandom"):read(65 << 20) end'
    press(window, "a")
    window:wait_for_error "the recording has passed 64 MiB, so this run can no longer be rewound\n"
    local step = pause(window)
    window:key "F3"
    assert.equal(step, tonumber(ask(window, "g.contador")))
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
    find_origin(window)
    window:key "F3"
    window:wait_for_error "a rewind would run the C module 'lfs' again"
    assert.same({ step }, { tonumber(ask(window, "g.contador")), disk.texts(box.folder)["2.txt"] })
    window:key "Escape"
    window:click(175, 583)
    window:key "F3"
    window:wait_until(function() return tonumber(ask(window, "g.contador")) == step - 1 end)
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
