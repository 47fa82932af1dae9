-- The run that can be continued, the best score, and the volumes. A damaged save counts as none.
local sight = require "rules.sight"
local world = require "rules.world"

local VERSION = 1 -- Of a saved run. Raise it when Run changes.

local saves = {}

---@param name string
---@return table?
local function load(name)
  local is_sound, saved = pcall(g.Cargar, name)
  return is_sound and saved or nil
end

---@return integer
function saves.score()
  local run = world.run
  return run.hero.gold + 10 * run.hero.kills + 100 * (run.depth - 1) + (run.outcome == "won" and 2000 or 0)
end

---@return integer
function saves.best() return (load("best") or { score = 0 }).score end

---A run that has ended leaves only its score.
function saves.keep_run()
  if world.run.outcome then
    g.Guardar("best", { score = math.max(saves.best(), saves.score()) })
    g.BorrarGuardado("run")
  else
    g.Guardar("run", { version = VERSION, run = world.run, rolls = world.dice.tiradas })
  end
end

---@return { run: Run, rolls: integer }?
function saves.find_run()
  local saved = load("run")
  return saved and saved.version == VERSION and saved or nil
end

---@param saved { run: Run, rolls: integer }
function saves.resume(saved)
  world.run, world.dice, world.events = saved.run, g.Azar(saved.run.seed), {}
  world.dice.tiradas = saved.rolls
  world.survey()
  sight.update()
end

function saves.load_volumes()
  for bus, volume in pairs(load("volumes") or {}) do g.Canal(bus).volumen = volume end
end

function saves.keep_volumes()
  g.Guardar("volumes", { musica = g.Canal("musica").volumen, efectos = g.Canal("efectos").volumen })
end

return saves
