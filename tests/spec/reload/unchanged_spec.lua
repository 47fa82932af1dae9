local lfs = require "lfs"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

-- Added to a game's main script. At the chosen steps it adds a statement that does nothing, and pauses
-- until the reload. It keeps its own state in files and in `arg`, and prints the figures' state at the end.
local DISTURBER = [[
local stops, last = {}, tonumber(arg[1])
for index = 2, #arg do stops[tonumber(arg[index])] = true end
local function digest()
  local sum = math.random(1 << 30)
  for _, f in ipairs(g.figuras) do
    local t, body = f.transform, f.rigido
    local text = string.pack("dddddd", t.x, t.y, t.anchura, t.rotacion, t.opacidad, body and body.vy or 0)
      .. f.tipo .. t.relleno .. (t.texto or "") .. (t.imagen and t.imagen.sprite and t.imagen.sprite.frame.valor or "")
    for index = 1, #text do sum = sum * 31 + text:byte(index) end
  end
  return sum
end
local reloads = 0
function g.reloadListener() reloads, g.pausa = reloads + 1, false end
g.Cada(0, function()
  if stops[g.contador] then
    g.pausa = true
    local file <close> = assert(io.open("main.lua", "a"))
    file:write(" do local _ = 0 end")
  elseif g.contador == last then
    print(("digest %d after %d reloads"):format(digest(), reloads))
    g.Salir()
  end
end)
g.Animar()
]]

local BUSY = [[
local Enemy = require "enemy"
local enemies, by_figure, score = {}, {}, 0
local label = g.AgregarFigura(g.Figura{ tipo = "texto", transform = g.Transform() })
local function spawn()
  local enemy = Enemy.new(math.random(700), math.random(300))
  enemies[#enemies + 1], by_figure[enemy.figure] = enemy, enemy
  function enemy.figure.collisionListener() score = score + enemy.worth end
end
for _ = 1, 20 do spawn() end
for i = 1, 5 do
  g.AgregarFigura(g.Figura{ tipo = "cuadrado",
    transform = g.Transform{ x = 750, y = i * 60, anchura = 30, altura = 30 }, rigido = g.Rigido() })
end
g.Cada(0.2, spawn)
g.Interpolar(label.transform, 1, { x = 300 }, { vaiven = true, veces = math.huge })
g.Rutina(function() while true do g.Esperar(0.3);
  g.QuitarFigura(table.remove(enemies, math.random(#enemies)).figure) end end)
function g.updateListener()
  for _, enemy in pairs(by_figure) do enemy:think() end
  label.transform.texto = score
end
]]

local ENEMY = [[
local Enemy, made = {}, 0
Enemy.__index = Enemy
function Enemy.new(x, y)
  made = made + 1
  local transform = g.Transform{ x = x, y = y, imagen = g.Imagen("walk.png", g.Sprite(0, 6, 48, 48, 1)) }
  local figure = g.Figura{ tipo = "imagen", transform = transform, rigido = g.Rigido{ rebote = 0.5 } }
  return setmetatable({ figure = g.AgregarFigura(figure), worth = made }, Enemy)
end
function Enemy:think()
  if math.random(30) == 1 then self.figure.rigido.vx = math.random(-100, 100) end
end
return Enemy
]]

local function assert_undisturbed(box, seed)
  math.randomseed(seed)
  local stops, step = {}, 0
  for index = 1, 6 do
    step = step + math.random(40)
    stops[index] = step
  end
  local function run(...)
    shell.run { "rm", "-rf", box.data }
    local result = box:run { "--headless", "--seed", tostring(seed), "--", "250", ... }
    assert.equal("", (result.stderr:gsub("enginejs: reloaded main.lua\n", "")))
    return result.stdout:match("digest (%S+) after (%d+) reloads")
  end
  local digest = run()
  assert.same({ digest, "6" }, { run(table.unpack(stops)) })
end

describe("running every unit again at random steps alters nothing", function()
  for seed = 1, 4 do
    it("in a busy game, with seed " .. seed, function()
      assert_undisturbed(sandbox { ["main.lua"] = BUSY .. DISTURBER, ["enemy.lua"] = ENEMY }:copy("assets/walk.png"),
        seed)
    end)
  end

  for name in lfs.dir("examples") do
    if lfs.attributes("examples/" .. name .. "/main.lua") then
      it("in examples/" .. name, function()
        local box = sandbox()
        shell.run { "cp", "-r", "examples/" .. name .. "/.", box.folder }
        shell.run { "cp", "-r", "assets", box.folder }
        box:write("game.lua", (box:read("main.lua"):gsub("%.%./%.%./assets", "assets")))
        box:write("main.lua", 'require "game"\n' .. DISTURBER)
        shell.run { "find", box.folder, "-name", "*.t[ms][xj]", "-exec", "sed", "-i", "s|\\.\\./\\.\\./assets|assets|",
          "{}", "+" }
        assert_undisturbed(box, 1)
      end)
    end
  end
end)
