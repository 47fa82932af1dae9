-- Fuzzes a game that keeps rewriting its own main.lua. It is paused while each save is noticed, so the timing of
-- that changes nothing.
local moves = require "moves"
local values = require "values"

local edited = {}

local SEED, MOVES = math.tointeger(os.getenv("FUZZ_SEED")), math.tointeger(os.getenv("FUZZ_MOVES"))
local EDITS = 6

local LINES = {
  "local v%d = moves.play(%d, 4)",
  "V%d = { moves.play(%d, 4) }",
  "local function f%d() return moves.play(%d, 2) end V1 = f1",
  "g.Escena('a', function() V%d = edited.build(moves.play, %d, 6) end) g.CambiarEscena('a')",
}

local function source(edit)
  math.randomseed(SEED)
  local lines = {}
  local function line() return LINES[math.random(#LINES)]:format(math.random(4), math.random(1000000)) end
  for index = 1, 12 do lines[index] = line() end
  for _ = 1, edit do
    if math.random(3) > 1 then table.remove(lines, math.random(#lines)) end
    if math.random(3) > 1 then table.insert(lines, math.random(#lines + 1), line()) end
  end
  return ('local edited, moves = require "edited", require "moves"\ncollectgarbage()\n%s\nedited.hold(%d)\n'):format(
    table.concat(lines, "\n"), edit)
end

local function save(edit)
  local file <close> = assert(io.open("main.lua", "w"))
  file:write(source(edit))
end

local function go_on()
  collectgarbage() -- The wait left an unknown amount of garbage, which would move the finalizers.
  local file <close> = assert(io.open("main.lua"))
  local edit = math.tointeger(file:read("a"):match("hold%((%d+)%)"))
  moves.count(moves.play, SEED + edit, MOVES // EDITS)
  if edit == EDITS then
    g.InitCanvasStatic(nil, 256, 256)
    g.Salir()
  end
  g.pausa = false
  values.attempt("Avanzar", g.Avanzar, 2) -- Lets a change of scene happen, which would end the pause.
  edited.hold()
  save(edit + 1)
end

function edited.hold()
  g.Animar()
  g.pausa, g.reloadListener = true, go_on
end

function edited.begin()
  g.Animar()
  g.pausa = true
  function g.pauseListener()
    g.pauseListener = nil
    save(0)
  end
end

-- A reload builds the scene again. That must not fail, or take away the listener that leads to the next save.
function edited.build(build, ...)
  local _, result = pcall(build, ...)
  g.reloadListener = go_on
  return result
end

values.callers.construir = edited.build

moves.begin(SEED)
moves.banned.reloadListener, g.reloadListener = true, go_on

return edited
