-- What the player has chosen. It is saved at each change.
local language = require "language"

local options = {
  ACTIONS = { "run left", "run right", "jump" },
  ---The device of each of an action's inputs.
  SLOTS = { "teclado", "teclado", "mando" },
}

local PAUSE = { "escape", "p", "pad start" }
---These work too, until the player binds them.
local SPARE = {
  ["run left"] = { "pad left stick left" }, ["run right"] = { "pad left stick right" }, jump = { "up", "pos:z" },
}

---@return table
local function defaults()
  return {
    music = 1, effects = 1, language = "en",
    ["run left"] = { "left", "pos:a", "pad left" },
    ["run right"] = { "right", "pos:d", "pad right" },
    jump = { "space", "pos:w", "pad a" },
  }
end

options.chosen = defaults()

---@param input string
---@return boolean
local function is_chosen(input)
  for _, action in ipairs(options.ACTIONS) do
    for _, bound in ipairs(options.chosen[action]) do
      if bound == input then return true end
    end
  end
  return false
end

local function apply()
  local chosen = options.chosen
  g.Canal("musica").volumen, g.Canal("efectos").volumen = chosen.music, chosen.effects
  language.choose(chosen.language)
  g.Accion("menu", PAUSE)
  for _, action in ipairs(options.ACTIONS) do
    local first, second, pad = table.unpack(chosen[action])
    local inputs = { assert(first), assert(second), assert(pad) }
    for _, spare in ipairs(SPARE[action]) do
      if not is_chosen(spare) then inputs[#inputs + 1] = spare end
    end
    g.Accion(action, inputs)
  end
end

---A damaged save must not keep anyone from playing.
function options.load()
  local is_sound = pcall(function()
    for name, value in pairs(g.Cargar("options") or {}) do options.chosen[name] = value end
    apply()
  end)
  if is_sound then return end
  options.chosen = defaults()
  apply()
end

---@param name string
---@param value any
function options.set(name, value)
  options.chosen[name] = value
  apply()
  g.Guardar("options", options.chosen)
end

---An input that another slot has changes places with this one's. Those that pause are not to be had.
---@param action string
---@param slot integer
---@param input string
function options.bind(action, slot, input)
  for _, reserved in ipairs(PAUSE) do
    if g.NombreTecla(reserved) == g.NombreTecla(input) then return end
  end
  local inputs = options.chosen[action]
  for _, other in ipairs(options.ACTIONS) do
    for index, bound in ipairs(options.chosen[other]) do
      if bound == input then options.chosen[other][index] = inputs[slot] end
    end
  end
  inputs[slot] = input
  options.set(action, inputs)
end

function options.reset_controls()
  for _, action in ipairs(options.ACTIONS) do options.set(action, defaults()[action]) end
end

return options
