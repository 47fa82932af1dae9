local Actions = require "enginejs.host.replay.actions"
local games = require "enginejs.host.native.games"
local rewinding = require "tests.support.rewinding"
local sandbox = require "tests.support.sandbox"

-- Locals, a coroutine, physics, random numbers, the clock and files all flow into `summary`. The log has a line for
-- each key, and `save.lua` is one of the game's own files.
local GAME = [[
g.InitCanvasStatic("Rewound", 320, 240)
local GAIN, total, letters, draft = 1, 0, "", nil
local log, reader = assert(io.open("log.txt", "a")), assert(io.open("main.lua"))
local walker = coroutine.wrap(function()
  local place = 0
  while true do place = place + math.random(9) coroutine.yield(place) end
end)
local on = {}
function on.a()
  g.AgregarFigura(g.Figura { tipo = "circulo", rigido = g.Rigido { vx = math.random(50) },
    transform = g.Transform { x = math.random(300), radio = 5 } })
  if #g.figuras > 20 then g.QuitarFigura(g.figuras[1]) end
end
function on.b() letters = (letters .. (reader:read(1) or "")):sub(-9) end
function on.c() assert(io.open("save.lua", "w")):write("return ", total):close() end
function on.d() total = total + (tonumber(select(2, pcall(dofile, "save.lua"))) or 0) % 1000 end
function on.e() assert(io.open("main.lua")):read(3) end -- Left to the collector.
function on.f() total = total + os.time() % 7 + math.floor(os.clock() * 1e6) % 5 + #(os.getenv "PATH") end
function on.g()
  if draft then draft:write("end"):close() end
  draft = not draft and assert(io.open("draft.txt", "w")):write(total, " ") or nil
end
function on.h() total = total + #(g.LeerArchivo("draft.txt") and not draft and g.LeerArchivo("draft.txt") or "") end
function on.x() error "oops" end
function g.keyListener(key, down)
  if down then log:write(key):flush() end
  if down and on[key] then on[key]() end
end
function g.updateListener()
  local garbage = { ("x"):rep(g.contador % 900), {} }
  total = total + GAIN * #garbage
  summary = ("%d %d %s"):format(total, walker(), letters)
end
function add(amount) total = total + amount end
farewell = setmetatable({}, { __gc = function() assert(io.open("bye.txt", "a")):write(g.contador, ";"):close() end })
g.Animar()]]

-- Checkpoints come as often as they can, in so little room that they are thinned.
local DENSE = { SPACING = 0, STEP_SHARE = 0, TIME_SHARE = math.huge, MEMORY = 12 << 20 }

local SPARSE = { SPACING = 0.0005, STEP_SHARE = 0, TIME_SHARE = math.huge }

local function write_game(box, source)
  box:write("main.lua", (source:gsub('io.open%("', ('%%0%s/'):format(box.folder))))
end

local function open(source, options, limits)
  local box = sandbox()
  write_game(box, source or GAME)
  if options and options.record then options.record = box:path(options.record) end
  return rewinding(box.folder, options, limits or DENSE), box
end

local function state(run)
  return ("%s %d"):format(run:prompt "summary", run:hash())
end

local function save_gain(run, box, gain)
  write_game(box, (GAME:gsub("draft = 1,", "draft = " .. gain .. ",")))
  run:reload "main.lua"
end

local function total(run)
  return tonumber(run:prompt "total")
end

describe("random play, seeks, take-overs and lines at the prompt", function()
  local CASES = { ["with many checkpoints"] = DENSE, ["with few"] = SPARSE, ["with none"] = { LARGEST_HEAP = 0 } }
  for name, limits in pairs(CASES) do
    for seed = 1, 3 do
      it(("%s show each step as it was played, seed %d"):format(name, seed), function()
        math.randomseed(seed)
        local run, box = open(GAME, { seed = seed }, limits)
        local timeline, states, typed = run.timeline, { [0] = state(run) }, ""
        local function play()
          local key = string.char(math.random(("a"):byte(), ("h"):byte()))
          if timeline.playing or math.random(3) == 1 then run:press(key) else key = run:step() or "" end
          if math.random(40) == 1 then run:prompt(("add(%d)"):format(math.random(99))) end
          states[timeline.position], typed = state(run), typed .. key
        end
        for _ = 1, 12 do
          for _ = 1, math.random(120) do play() end
          assert.same({}, run.failures)
          local files = { box:read "save.lua", box:read "draft.txt", box:read "log.txt" }
          for _ = 1, 6 do
            local length = timeline.recording.length
            run:seek(math.random(4) == 1 and length or math.random(math.random(2) == 1 and 0 or length - 9, length))
            for _ = 1, math.min(math.random(0, 5), length - timeline.position) do run:step() end
            assert.equal(states[timeline.position], state(run), timeline.position)
          end
          assert.same(files, { box:read "save.lua", box:read "draft.txt", box:read "log.txt" })
        end
        local length = timeline.recording.length
        run:close()
        assert.same({ typed, length .. ";", {} }, { box:read "log.txt", box:read "bye.txt", run.failures })
        assert.equal(0, games.checkpoint_bytes())
      end)
    end
  end
end)

describe("random seeks give the hashes of straight play in", function()
  local KEYS = { "space", "return", "right", "right", "up", "left" }
  for _, name in ipairs {
    "platformer", "breakout", "shooter", "puzzle", "slingshot", "roguelike", "physics/tumbling", "timers",
  } do
    it(name, function()
      math.randomseed(1)
      local run, hashes = rewinding("examples/" .. name, { seed = 1 }, SPARSE), {}
      for step = 1, 600 do
        run:step(step % 5 == 0 and { { type = "key", name = KEYS[math.random(#KEYS)], on = math.random(3) > 1 } })
        hashes[step] = run:hash()
      end
      for _ = 1, 40 do
        local step = math.random(600)
        run:seek(step)
        assert.equal(hashes[step], run:hash(), step)
      end
    end)
  end
end)

describe("a seek", function()
  it("finds joints as they were, across their making, breaking and removal", function()
    local PROBE = "enginejs.game.inspector.probe"
    local run, hashes, counts = open([[
      local joints, last = {}, nil
      broken = 0
      function g.roturaListener() broken = broken + 1 end
      g.Cada(0.1, function()
        local x = 100 + 20 * #joints
        local link = g.AgregarFigura(g.Figura { tipo = "cuadrado", rigido = { gira = true },
          transform = { x = x, y = 100, anchura = 18, altura = 6 } })
        last = #joints % 6 > 0 and last or nil
        joints[#joints + 1] = g.Union { tipo = "bisagra", a = link, b = last, x = x, y = 103, rotura = 9000 }
        last = link
        if #joints % 9 == 0 then joints[#joints - 4]:Quitar() end
      end)
      function holding()
        local count = 0
        for _, joint in ipairs(joints) do count = count + (joint.activa and 1 or 0) end
        return count
      end
      g.Animar()]], { seed = 1 }, SPARSE), {}, {}
    for step = 1, 200 do
      run:step()
      hashes[step], counts[step] = run:hash(), run:call(PROBE, "evaluate", "holding(), broken")[1]
    end
    assert.matches("^[1-9]%d*%s+[1-9]", counts[200])
    math.randomseed(1)
    for _ = 1, 30 do
      local step = math.random(200)
      run:seek(step)
      assert.equal(hashes[step], run:hash(), step)
      assert.equal(counts[step], run:call(PROBE, "evaluate", "holding(), broken")[1], step)
    end
  end)

  it("stays in the game when a checkpoint is there, and says that it was restored", function()
    local run, restored = open(), 0
    local game = run.session.game
    run.session.hooks.restored = { function() restored = restored + 1 end }
    run:steps(50)
    run:seek(20)
    assert.same({ game, 40, 1, true }, { run.session.game, total(run), restored, run.timeline.playing })
    run:seek(50)
    assert.same({ game, 100, 2, false }, { run.session.game, total(run), restored, run.timeline.playing })
  end)

  it("forwards shows a change that was made while rewound", function()
    local run = open()
    run:steps(50)
    run:seek(20)
    run:prompt "add(1000)"
    for _, step in ipairs { 50, 19, 20, 35 } do
      run:seek(step)
      assert.equal(2 * step + (step >= 20 and 1000 or 0), total(run))
    end
  end)

  it("leaves a failure, and comes back to it", function()
    local run = open()
    run:steps(20)
    run:press "x"
    run:seek(10)
    assert.same({ false, 20 }, { run.session.halted, total(run) })
    run:seek(21)
    assert.is_true(run.session.halted)
    assert.matches("oops", run.session.failure.message)
  end)

  it("passes a failure after which play went on", function()
    local run = open(GAME, {}, { SPACING = math.huge })
    run:press "x"
    run.session.halted = false
    run:steps(20)
    run:seek(11)
    assert.same({ false, 20 }, { run.session.halted, total(run) })
  end)

  it("takes a fresh game once a C module has been loaded, and the live one stays as it is", function()
    local run = open(GAME .. ' function on.l() require "lfs" end', { ["rerun-c-modules"] = true })
    local game = run.session.game
    run:steps(20)
    run:press "l"
    run:seek(10)
    assert.same({ true, 20 }, { run.session.game ~= game, total(run) })
    run:seek(21)
    assert.same({ game, 42 }, { run.session.game, total(run) })
  end)
end)

describe("after a save in live play", function()
  local function edited()
    local run, box = open()
    run:steps(30)
    save_gain(run, box, 10)
    run:steps(20)
    return run, box
  end

  it("later steps show what happened, and earlier ones a replay under the edit", function()
    local run = edited()
    for _, pair in ipairs { { 40, 260 }, { 10, 200 }, { 45, 360 }, { 25, 500 }, { 50, 460 } } do
      run:seek(pair[1])
      assert.equal(pair[2], total(run))
    end
    assert.is_false(run.timeline.playing)
  end)

  it("a replay to the present becomes the live game, with its files", function()
    local run, box = edited()
    run:press "y"
    run.timeline:replay_to(51)
    run:finish_seek()
    run:press "z"
    assert.same({ 52 * 20, "yz" }, { total(run), box:read "log.txt" })
    run:seek(40)
    assert.equal(800, total(run))
    run:close()
    assert.equal("52;", box:read "bye.txt")
  end)

  it("a replay that is cancelled leaves the live game alone", function()
    local run, box = edited()
    local game, before = run.session.game, state(run)
    run.timeline:replay_to(50)
    run.timeline:fast_forward(-1)
    assert.equal(1, run.timeline:progress())
    run.timeline:stop_seeking()
    assert.same({ game, before, false }, { run.session.game, state(run), run.session.held })
    run:press "z"
    assert.same({ "z" }, { box:read "log.txt", box:read "bye.txt" })
  end)

  for ending, message in pairs { ["error 'late'"] = "late", ["g.Salir(3)"] = "exits" } do
    it("so does one that meets " .. ending, function()
      local run, box = edited()
      write_game(box, GAME .. (" g.Cada(0.1, function() %s end)"):format(ending))
      local before = state(run)
      run.timeline:replay_to(50)
      run:finish_seek()
      assert.same({ before, false }, { state(run), run.session.halted, run.session.status })
      assert.matches(message .. ".*at step %d of 50", run.failures[1])
    end)
  end

  it("another during a replay begins that again", function()
    local run, box = edited()
    run.timeline:replay_to(50)
    run.timeline:fast_forward(-1)
    save_gain(run, box, 100)
    run:finish_seek()
    assert.equal(50 * 200, total(run))
  end)
end)

describe("a save while rewound", function()
  it("puts every step under the edit", function()
    local run, box = open()
    run:steps(50)
    run:seek(20)
    save_gain(run, box, 10)
    run:finish_seek()
    assert.equal(400, total(run))
    for _, step in ipairs { 50, 5, 30 } do
      run:seek(step)
      assert.equal(20 * step, total(run))
    end
    run:close()
    assert.equal("50;", box:read "bye.txt")
  end)

  it("holds from that step on, if its replay is cancelled", function()
    local run, box = open()
    run:steps(50)
    run:seek(20)
    save_gain(run, box, 10)
    run.timeline:stop_seeking()
    run:seek(50)
    assert.equal(40 + 30 * 20, total(run))
  end)
end)

describe("a recording's file", function()
  local function replayed(run, box)
    local source = box:read "main.lua"
    run:close()
    box:write("main.lua", source .. " function g.keyListener(key, down) if down then io.write(key) end end")
    local result = box:run { "--headless", "--replay", "run.replay" }
    return { result.status, result.stdout, result.stderr }
  end

  it("holds the whole run if the user has only looked back", function()
    local run, box = open(GAME, { record = "run.replay" })
    for key in ("ijk"):gmatch "." do run:press(key) run:steps(9) end
    run:seek(5)
    assert.same({ 0, "ijk", "" }, replayed(run, box))
  end)

  it("holds the run that led to the present after take-overs and a replay under an edit", function()
    local run, box = open(GAME, { record = "run.replay" })
    for key in ("ijk"):gmatch "." do run:press(key) run:steps(9) end
    run:seek(15)
    run:press "l"
    write_game(box, (GAME:gsub("local garbage", "math.random() %0")))
    run:reload "main.lua"
    run.timeline:replay_to(16)
    run:finish_seek()
    run:press "m"
    assert.same({ 0, "ijlm", "" }, replayed(run, box))
  end)
end)

describe("a file that is played", function()
  it("is rewound and checked, also under an edit, and can be recorded again meanwhile", function()
    local first, box = open(GAME, { record = "run.replay" })
    local states = {}
    for step = 1, 40 do
      first:press(step % 2 == 0 and "a" or "f")
      states[step] = state(first)
    end
    first:close()
    local run = rewinding(box.folder, { replay = box:path "run.replay", record = box:path "again.replay" }, DENSE)
    run.session.inspecting = true
    for _, step in ipairs { 30, 7, 40, 22, 1 } do
      run:seek(step)
      assert.equal(states[step], state(run))
    end
    save_gain(run, box, 1)
    run:finish_seek()
    run:seek(33)
    assert.equal(states[33], state(run))
    run.session.status = 0
    run:close()
    assert.equal(0, run.session.status)
    local again = box:run { "--headless", "--replay", "again.replay" }
    assert.same({ 0, "" }, { again.status, again.stderr })
    assert.equal(40, require("enginejs.host.replay.file").read(box:path "again.replay").length)
  end)
end)

describe("checkpoints", function()
  local LARGE = GAME .. " ballast = {} for i = 1, 3000 do ballast[i] = ('x'):rep(1000) .. i end"

  it("are thinned to fit their memory, and still cover the run", function()
    local run = open(GAME .. [[ numbers = {}
      g.Cada(0.01, function() for i = 1, 20000 do numbers[i] = math.random() end end)]])
    local game = run.session.game
    for _ = 1, 300 do
      run:step()
      assert.is_true(games.checkpoint_bytes() <= DENSE.MEMORY)
    end
    assert.is_true(games.checkpoint_bytes() > DENSE.MEMORY * 0.8)
    run:seek(1)
    assert.equal(game, run.session.game)
  end)

  it("do not wait for the garbage to be collected, when there is none since the last save", function()
    local run, box = open(GAME .. " ballast = {} for i = 1, 9000 do ballast[i] = {} end")
    save_gain(run, box, 1)
    local checkpoints = run.timeline.branches.shown.checkpoints
    checkpoints.collect = function() return false end
    run:steps(5)
    assert.same({ 1, 1 }, { #checkpoints.list, run.timeline.branches:last_save() })
  end)

  it("that never have the time are not used, and a seek then replays", function()
    local run, box = open(LARGE)
    local game = run.session.game
    save_gain(run, box, 1)
    for _ = 1, 70 do run:step(nil, -1) end
    run:seek(69)
    assert.same({ true, 138 }, { run.session.game ~= game, total(run) })
  end)

  it("are not used if the live game has outgrown them", function()
    local run = open(GAME .. " function on.l() ballast = ('x'):rep(100 << 20) end")
    run:steps(10)
    run:press "l"
    run.timeline:seek(5)
    run.timeline:fast_forward(-1)
    run.timeline:stop_seeking()
    assert.is_false(run.timeline.playing)
    run:seek(5)
    assert.equal(10, total(run))
    run:seek(11)
    assert.equal(tostring(100 << 20), run:prompt "#ballast")
  end)
end)

it("a figure's line is that of its own scene, and not of an earlier one", function()
  local run = open [[
    local add, square = g.AgregarFigura, function() return g.Transform { anchura = 9, altura = 9 } end
    g.Escena("title", function() add(g.Figura { tipo = "cuadrado", transform = square() }) end)
    g.Escena("level", function(number)
      if number == 1 then add(g.Figura { tipo = "cuadrado", transform = square() }) end
      if number == 2 then add(g.Figura { tipo = "cuadrado", transform = square() }) end
    end)
    function g.keyListener(key, down) if down then g.CambiarEscena("level", tonumber(key)) end end
    g.CambiarEscena "title"
    g.Animar()]]
  for number = 1, 2 do
    run:steps(50)
    run:press(tostring(number))
    run:steps(50)
    assert.same({}, run.failures)
    local serial = run:call("enginejs.game.inspector.probe", "pick", 5, 5)
    local origin = require("enginejs.host.inspector.origin").search(run.session, serial)
    while origin.text:find "^finding" do origin:advance() end
    assert.equal("made at main.lua:" .. 3 + number, origin.text)
  end
end)

it("a line at the prompt only reads if it is an expression that calls nothing", function()
  for _, line in ipairs { "x", "'=', a.b[1], #c", "a and (b or 'f(x)')", "(a + b) * 2, { a, \"b\" }", "not (a)" } do
    assert.is_true(Actions.only_reads(line), line)
  end
  for _, line in ipairs { "x = 1", "f()", "f 'x'", 'a.b"x"', "f{}", "f[[x]]", "(f)()", "t[1] (2)", "a:b()",
    "f --[[]] ()", "'\\'', f(), ''", "(function() x = 1 end)()", "a or f()", "band(1)", "x_or(1)", "(('x'):rep(2))" } do
    assert.is_false(Actions.only_reads(line), line)
  end
end)

it("under an edit, a save that the run has made and loaded has what the edited code saves", function()
  local source = [[local gold = 100
    function g.updateListener()
      if g.contador == 3 then earlier = g.Cargar "slot" end
      if g.contador == 5 then g.Guardar("slot", { gold = gold + 0 }) end
      if g.contador == 9 then loaded = g.Cargar "slot" end
      if g.contador == 10 then g.BorrarGuardado "slot" end
    end
    g.Animar()]]
  local run, box = open(source)
  run:steps(20)
  run:seek(7)
  run:seek(12)
  assert.equal("100", run:prompt "loaded.gold")
  run:seek(20)
  write_game(box, (source:gsub("+ 0", "+ 5")))
  run:reload "main.lua"
  run.timeline:replay_to(20)
  run:finish_seek()
  assert.same({ "nil", "105", {} }, { run:prompt "earlier", run:prompt "loaded.gold", run.failures })
end)

describe("under an edit, a replay", function()
  local SOURCE = [[function g.updateListener()
      if g.contador == 3 then g.Guardar("slot", { gold = 1 }) end
      if g.contador == 5 then step = 5 end
      if g.contador == 9 then loaded = g.Cargar "slot" end
      if g.contador == 10 then g.BorrarGuardado "slot" end
      if g.contador == 12 then step = 12 end
      if g.contador == 14 then loaded_again = g.Cargar "slot" end
      if g.contador == 16 then step = 16 end
    end
    g.Animar()]]

  for name, row in pairs {
    ["does not load what it has deleted"] = { "step = 5", 'g.BorrarGuardado "slot"', "loaded", "nil" },
    ["loads what it saves where the first run had deleted"] =
      { "step = 12", 'g.Guardar("slot", { gold = 2 })', "loaded_again.gold", "2" },
    ["loads its own save where the first run loaded none"] =
      { "step = 16", 'g.Guardar("other", { gold = 3 }) other = g.Cargar "other"', "other.gold", "3" },
  } do
    it(name, function()
      local run, box = open(SOURCE)
      run:steps(20)
      write_game(box, (SOURCE:gsub(row[1], row[2])))
      run:reload "main.lua"
      run.timeline:replay_to(20)
      run:finish_seek()
      assert.same({ row[4], {} }, { run:prompt(row[3]), run.failures })
    end)
  end
end)

it("a dry run that saves does not make a replay forget which saves are its own", function()
  local source = [[local gold, bonus = 100, 1
    g.Guardar("slot", {})
    function g.updateListener()
      if g.contador == 5 then g.Guardar("slot", { gold = gold + 0 }) end
      if g.contador == 15 then loaded = g.Cargar "slot" end
      if g.contador == 16 then g.BorrarGuardado "slot" end
    end
    g.Animar()]]
  local run, box = open(source)
  run:steps(10)
  write_game(box, (source:gsub("100, 1", "100, 2")))
  run:reload "main.lua"
  run:steps(10)
  write_game(box, (source:gsub("+ 0", "+ 5")))
  run:reload "main.lua"
  run.timeline:replay_to(20)
  run:finish_seek()
  assert.same({ "105", {} }, { run:prompt "loaded.gold", run.failures })
end)
