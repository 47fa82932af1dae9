-- Many timers, tweens, chains of tweens, routines or look-ups. Arguments: which, and how many.
local name, count = arg[1], math.tointeger(arg[2])
math.randomseed(1)

local function idle() end

local function add(index)
  local tags = index % 1000 == 0 and "rare" or "common"
  g.AgregarFigura(g.Figura { tipo = "grupo", transform = g.Transform(), nombre = "n" .. index, etiquetas = tags })
end

local makers = {
  ["idle-timers"] = function() g.Despues(1e6, idle) end,
  timers = function() g.Cada(1 + math.random(), idle) end,
  tweens = function() g.Interpolar(g.Transform(), 1e3, { x = 500, y = 900 }, "outQuad") end,
  chains = function(index)
    local look, options = g.Transform(), { curva = "inOutQuad" }
    function options.finListener()
      g.Interpolar(look, (30 + index % 60) / 60, { x = math.random(), y = math.random(), opacidad = 0.5 }, options)
    end
    options.finListener()
  end,
  routines = function() g.Rutina(function() while true do g.Esperar(math.random()) end end) end,
  ["look-ups"] = add,
}
for index = 1, count do makers[name](index) end

if name == "look-ups" then
  function g.updateListener()
    g.QuitarFigura(g.Buscar("n" .. g.contador))
    add(count + g.contador)
    g.Etiquetadas("rare")
  end
end
g.Animar()
