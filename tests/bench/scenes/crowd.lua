-- A crowd of figures on a 1280x720 canvas, doing one thing. Arguments: which, how many, and a folder of images.
local name, count, folder = arg[1], math.tointeger(arg[2]), arg[3]
math.randomseed(1)
g.InitCanvasStatic("crowd", 1280, 720)

local random, ball = math.random, g.Imagen("ball.png")

local function add(tipo, fields)
  fields.x, fields.y = random() * 1248, random() * 688
  return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(fields) })
end

local function square() return add("cuadrado", { anchura = 8, altura = 8, relleno = "#4080c0" }) end

local function fill(make)
  local figures = {}
  for index = 1, count do figures[index] = make(index) end
  return figures
end

-- The camera keeps every frame different, at no cost to the script.
local function pan()
  function g.updateListener() g.camara.x = g.contador % 16 end
end

local cases = {}

function cases.sprites()
  fill(function() return add("imagen", { imagen = ball }) end)
  pan()
end

function cases.scaled()
  fill(function() return add("imagen", { imagen = ball, anchura = 16 + random() * 32,
    altura = 16 + random() * 32 }) end)
  pan()
end

function cases.translucent()
  fill(function() return add("imagen", { imagen = ball, opacidad = 0.5 }) end)
  pan()
end

function cases.mixed()
  fill(function(index)
    if index % 20 == 0 then return add("texto", { texto = "label " .. index }) end
    if index % 4 == 1 then return square() end
    if index % 4 == 2 then return add("circulo", { radio = 8, relleno = "tomato" }) end
    return add("imagen", { imagen = g.Imagen(("%s/%d.png"):format(folder, random(500))) })
  end)
  pan()
end

function cases.labels()
  local figures = fill(function() return add("texto", {}) end)
  function g.updateListener()
    for index, figure in ipairs(figures) do figure.transform.texto = "hp " .. index + g.contador end
  end
end

-- Each label says something new in every step, which `say` makes of a random number.
local function changing(say, font)
  local figures = fill(function() return add("texto", { fuente = font }) end)
  function g.updateListener()
    for _, figure in ipairs(figures) do figure.transform.texto = say(random(1000, 99999)) end
  end
end

function cases.scores() changing(function(number) return "hp " .. number end) end

-- The digits of this font, from fonts-cantarell, differ in width.
function cases.proportional()
  local font = g.Fuente("/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf")
  changing(function(number) return "hp " .. number end, font)
end

function cases.words()
  changing(function(n) return string.char(65 + n % 26, 97 + n // 26 % 26, 97 + n // 3847, 32, 97 + g.contador % 26) end)
end

function cases.fading()
  for _ = 1, count do add("texto", { texto = random(9999), borde = "red", grosor = 2, opacidad = 0.5 }) end
  pan()
end

function cases.particles()
  add("particulas", { anchura = 600, altura = 300, emisor = g.Emisor{ tasa = count * 2, vida = 0.5, tamano = 3 } })
  g.Avanzar(40)
end

function cases.spawning()
  local figures, at = fill(square), 0
  function g.updateListener()
    for _ = 1, 5000 do
      at = at % count + 1
      g.QuitarFigura(figures[at])
      figures[at] = square()
    end
  end
end

local function bullet()
  return g.AgregarFigura(g.Figura{
    tipo = "imagen",
    transform = g.Transform{ x = random() * 1248, y = random() * 688, imagen = ball },
    rigido = g.Rigido{ tipo = "cinematico", vx = 10, sensor = true, capa = 2, mascara = 1 },
    damage = 3,
  })
end

function cases.firing()
  local figures, at = fill(bullet), 0
  function g.updateListener()
    for _ = 1, 5000 do
      at = at % count + 1
      g.QuitarFigura(figures[at])
      figures[at] = bullet()
    end
  end
end

function cases.pooling()
  local figures = fill(bullet)
  function g.updateListener()
    for _ = 1, 5000 do
      local figure = figures[random(count)]
      g.QuitarFigura(figure)
      local transform, body = figure.transform, figure.rigido
      transform.x, transform.y, body.vx, body.vy = 640, 360, 10, 20
      g.AgregarFigura(figure)
    end
  end
end

function cases.expiring()
  fill(function() return add("cuadrado", { anchura = 8, altura = 8, duracion = 1 + random(), limites = "vista" }) end)
  g.expireListener = g.AgregarFigura
end

function cases.colours()
  local figures, colours = fill(square), { "#e63", "rebeccapurple", "rgb(10, 200, 30)", "#1234ab", "hsl(200 50% 50%)" }
  function g.updateListener()
    local step = g.contador
    for index, figure in ipairs(figures) do figure.transform.relleno = colours[(index + step) % 5 + 1] end
  end
end

function cases.raising()
  local figures = fill(square)
  function g.updateListener()
    for _ = 1, 1000 do g.MoverFigura(figures[random(count)]) end
  end
end

function cases.lowering()
  local figures = fill(square)
  function g.updateListener()
    for _ = 1, 100 do g.MoverFigura(figures[random(count)], random(count)) end
  end
end

function cases.sorting()
  local figures = fill(square)
  function g.updateListener()
    for _ = 1, count // 10 do figures[random(count)].transform.y = random() * 688 end
    table.sort(g.figuras, function(a, b) return a.transform.y < b.transform.y end)
  end
end

function cases.restarting()
  fill(function(index) square().vida = index % 10 == 0 and 3 or nil end)
  function g.updateListener()
    g.DetenerAnimacion()
    g.Animar()
  end
end

function cases.saving()
  local world = {}
  for index = 1, count do world[index] = { x = random() * 1000, y = random(1000), name = "item " .. index } end
  function g.updateListener()
    g.Guardar("world", world)
    assert(#g.Cargar("world") == count)
  end
end

function cases.resting()
  for _ = 1, count do square() end
end

assert(cases[name], "no such case")()
g.Animar()
