-- The engine's own Lua handles a game's values all the time, and must never run the game's code by doing so.
local editing = require "tests.support.editing"
local sandbox = require "tests.support.sandbox"

-- Each use of a metamethod is written to stderr, with where it came from. The metatable has a trapped metatable too.
local TRAPS = [[
local stderr, getinfo, traceback = io.stderr, debug.getinfo, debug.traceback
local function trapping(name)
  local metatable = { __name = "Trap" }
  for event in ("index newindex len eq lt le concat call tostring pairs close add sub mul div mod pow unm idiv "
    .. "band bor bxor shl shr bnot"):gmatch("%a+") do
    metatable["__" .. event] = function(self, key, value)
      local is_require = getinfo(2, "f").func == rawget(_G, "require") -- As in plain Lua, it indexes package.loaded.
      if not is_require then stderr:write(traceback("TRAP __" .. event .. " of " .. name, 2), "\n") end
      if event == "newindex" then rawset(self, key, value) end
    end
  end
  return metatable
end
local METATABLE = setmetatable(trapping("a value"), trapping("a metatable"))
return {
  new = function(content) return setmetatable(content or { 1, 2, size = 3 }, METATABLE) end,
  set = function(target, name) setmetatable(target, trapping(name)) end,
}
]]

local GAME = [[
local traps = require "traps"
local trap = traps.new
local module = require "module"
local SPEED = 1
local unused, captured = trap(), trap { trap(), trap(), speed = SPEED, inner = trap(), [trap()] = trap() }
local list = { trap { x = 1 }, trap { x = 2 } }
global, keyed = trap { act = function() return SPEED end }, { [trap()] = 1, [captured] = trap() }
figure = g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = g.Transform { anchura = 10, altura = 10 },
  own = trap { trap(), speed = SPEED }, list = list })
figure[trap()] = trap()
g.Despues(100, trap())
g.Rutina(function(argument) while argument do g.Esperar() end end, trap())
g.Escena("first", function(argument) g.AgregarFigura(g.Copy(figure)).argument = argument end)
g.Escena("second", function(argument) figure.argument = argument end)
g.CambiarEscena("first", trap { speed = SPEED }, trap())
function play()
  g.Interpolar(figure.transform, 0.05, trap { x = 5 })
  g.Guardar("slot", trap { trap(), [trap()] = trap() })
  g.pausa = false
  g.Avanzar(5)
  assert(g.Copy(figure).own and g.backup[1].own and g.Cargar("slot"))
  for _ in pairs(figure) do end
  g.CambiarEscena("second", trap())
  g.Avanzar(2)
  g.DetenerAnimacion()
  g.Animar()
  assert(require "late")
  list[1], figure.own = trap { x = 1 }, trap { trap(), speed = 1 }
  g.pausa = true
end
function show() return SPEED, rawget(captured, "speed"), #list, rawget(module, "size") end
traps.set(_G, "_G")
traps.set(package.loaded, "package.loaded")
getmetatable("").__index = getmetatable(trap()).__index
]]

local function files(ending)
  return {
    ["main.lua"] = GAME .. (ending or ""),
    ["traps.lua"] = TRAPS,
    ["module.lua"] = 'return require("traps").new { size = 3 }',
    ["late.lua"] = 'local kept = require("traps").new()',
  }
end

local function assert_untouched(result, output)
  assert.equal("", result.stderr)
  assert.matches(output, result.stdout)
  assert.equal(0, result.status)
end

describe("a game's metamethods", function()
  local PLAY = 'play() print("played") g.pausa = false'

  it("are noticed by these specs when the game uses them", function()
    local stderr = sandbox(files("local _ = global.missing, undefined")):run({ "--headless" }).stderr
    assert.matches("TRAP __index of a value.*TRAP __index of _G", stderr)
  end)

  for _, flags in ipairs { "", "--no-reload" } do
    it("are not run by starting, copying, saving, tweens, scenes or stopping " .. flags, function()
      local box = sandbox(files("g.Animar() " .. PLAY))
      assert_untouched(box:run { "--headless", "--frames", "5", flags:match(".+") }, "played")
    end)
  end

  it("are not run by recording or replaying", function()
    local box = sandbox(files("g.Animar() " .. PLAY))
    assert_untouched(box:run { "--headless", "--frames", "5", "--record", "run.replay" }, "played")
    assert_untouched(box:run { "--headless", "--replay", "run.replay" }, "played")
  end)

  it("are not run by a hot reload", function()
    local game = files()
    game["main.lua"] = game["main.lua"]:gsub("g.Avanzar%(%d%)", "") -- Here `play` runs inside a step.
    assert.same({ "2 2 2 3", "2 2 3 3", "2 2 3 4", "2 2 3 4" }, editing(game,
      { "SPEED = 1", "SPEED = 2" },
      { "trap { x = 2 }", "trap { x = 2 }, trap { x = 3 }" },
      { "size = 3", "size = 4", file = "module.lua" },
      { "kept", "renamed", file = "late.lua" }))
  end)

  it("are not run by the inspector, nor by isolating specs", function()
    local game = files('getmetatable("").__index = string g.Animar()') -- busted needs the methods of strings.
    game["spec/game_spec.lua"] = [[
      local game = require "enginejs.test"
      local probe = require "enginejs.game.inspector.probe"
      local reflect = require "enginejs.shared.native.reflect"
      local OPEN = { [".own"] = true, [".own.1"] = true, [".list"] = true, [".script.global"] = true }
      for round = 1, 2 do
        it("plays " .. round, function()
          assert.is_nil(getmetatable(package.loaded))
          game.load()
          game.load()
          play()
          game.step(2)
          local serial = reflect.serial_of(figure)
          assert(probe.look { first = 1, count = 9, selected = serial, toggled = OPEN, physics = true }.rows[1])
          assert(probe.look { first = 1, count = 9, toggled = OPEN }.rows[1])
          probe.assign(serial, { "own", "added" }, "7")
          assert(rawget(figure.own, "added") == 7 and probe.evaluate("global, keyed", serial)[1])
        end)
      end]]
    assert_untouched(sandbox(game):run { "test" }, "2 passed, 0 failed")
  end)
end)

describe("a name that a table lacks", function()
  it("is found through any number of classes, as it is at that moment", function()
    local root = { flag = false, name = "root" }
    local object = root
    for _ = 1, 7 do
      object = setmetatable({}, { __index = object })
      setmetatable(root, nil)
      assert.same({ false, "root" }, { object.flag, object.name, object.missing })
      setmetatable(root, {})
      assert.is_nil(object.missing)
      setmetatable(root, { __index = function(owner, key) return rawequal(owner, root) and key end })
      assert.equal("missing", object.missing)
      root.name = nil
      assert.equal("name", object.name)
      root.name = "root"
    end
  end)

  it("is an error in a ring of classes", function()
    local ring = {}
    setmetatable(ring, { __index = ring })
    assert.error_matches(function() return ring.missing end, "chain too long")
  end)
end)
