-- Random scenes of every kind of body, which a script edits at random between steps.
local bodies = require "tests.support.bodies"
local random = math.random

local KINDS = { "dinamico", "dinamico", "dinamico", "dinamico", "estatico", "cinematico", "parte" }
local JOINTS = { "bisagra", "riel", "rueda", "soldadura" }

local function pick(list) return list[random(#list)] end

local function random_figure(parent)
  local tipo, kind = pick { "cuadrado", "circulo", "poligono", "linea", "grupo" }, pick(KINDS)
  local range = kind == "parte" and 20 or 300
  local transform = { x = random(range), y = random(range), rotacion = random(0, 1) * random() * 6 }
  if tipo == "circulo" then
    transform.radio = random(0, 15)
  elseif tipo == "cuadrado" then
    transform.anchura, transform.altura = random(0, 50), random(0, 50)
  elseif tipo ~= "grupo" then
    transform.puntos = {}
    for i = 1, 2 * random(3, 8) do transform.puntos[i] = random(-3, 3) * 8 end
  end
  return g.Figura { tipo = tipo, transform = transform, padre = kind == "parte" and parent or nil, rigido = {
    tipo = kind, gira = random(2) == 1, friccion = random(0, 2) / 2, rebote = pick { 0, 0, 0.5, 1 },
    sensor = random(10) == 1, unaVia = random(12) == 1, blando = random(8) == 1, masa = pick { 0.1, 1, 30 },
  } }
end

local EDITS = {
  function(figure) g.QuitarFigura(figure) end,
  function(figure) g.AgregarFigura(figure) end,
  function(figure) g.AgregarFigura(g.Copy(figure)) end,
  function(figure) figure.rigido = nil end,
  function(figure) figure.rigido = g.Rigido(3) end,
  function(figure) figure.rigido = g.Rigido { gira = true } end,
  function(figure) figure.rigido.tipo = pick(KINDS) end,
  function(figure) figure.rigido.gira = random(2) == 1 end,
  function(figure) figure.rigido:Impulso(random(-3000, 3000), random(-3000, 3000), random(300), random(300)) end,
  function(figure) figure.transform.y = figure.transform.y - 3 end,
  function(figure) figure.transform.puntos = { 0, 0, random(30), 0, random(30), random(30) } end,
  function(figure, other) figure.padre = other end,
  function(figure, other) figure.rigido.objetivo, figure.rigido.rapidez = other, 50 end,
  function(a, b) g.Union { tipo = pick(JOINTS), a = a, b = b, x = a.transform.x, y = a.transform.y } end,
  function(a) g.Union { tipo = pick(JOINTS), a = a, x = a.transform.x, y = a.transform.y, rotura = 3000 } end,
}

describe("a scene that is edited at random", function()
  for seed = 1, 8 do
    it("stays finite, and ends each contact that it began, in game " .. seed, function()
      math.randomseed(seed)
      bodies.room(330, 3)
      local figures, open, begun, edited = {}, 0, 0, 0
      for i = 1, 40 do figures[i] = g.AgregarFigura(random_figure(figures[random(i)])) end
      function g.collisionListener() open, begun = open + 1, begun + 1 end
      function g.collisionEndListener() open = open - 1 end
      bodies.each_step(150, function()
        -- Some edits make no sense for their figure, and are refused.
        if pcall(pick(EDITS), pick(figures), pick(figures)) then edited = edited + 1 end
        for _, figure in ipairs(figures) do
          local at = figure.transform
          bodies.check(math.abs(at.x + at.y + at.rotacion) < math.huge, "not finite")
        end
      end)
      while #g.figuras > 0 do g.QuitarFigura(g.figuras[#g.figuras]) end
      g.Avanzar()
      assert.same({ 0, true, true }, { open, begun > 20, edited > 75 })
    end)
  end
end)
