-- Seeded random calls of a Pincel, each with the figure that it must draw alike.
local random_calls = {}

local function pick(list) return list[math.random(#list)] end
local function between(low, high) return low + math.random() * (high - low) end
local function colour() return ("#%06x%s"):format(math.random(0, 0xffffff), pick { "", "", "80" }) end
local function flag() return math.random(2) == 1 end

local STYLES = {
  relleno = colour, borde = colour, tinte = colour, voltearX = flag, voltearY = flag, aditivo = flag,
  opacidad = math.random, pivoteX = math.random, pivoteY = math.random,
  destello = colour,
  mezcla = function() return pick { "normal", "normal", "sumar", "multiplicar", "pantalla" } end,
  redondeo = function() return pick { 0, between(0, 12) } end,
  grosor = function() return between(0, 6) end,
  rotacion = function() return pick { 0, between(-4, 4) } end,
  escalaX = function() return pick { 1, between(-2, 2) } end,
  escalaY = function() return pick { 1, between(-2, 2) } end,
  tamano = function() return between(6, 30) end,
  anchura = function() return pick { 0, between(10, 70) } end,
  alineacion = function() return pick { "izquierda", "centro", "derecha" } end,
}

local function points(count, side)
  local list = {}
  for i = 1, count * 2 do list[i] = between(0, side) end
  return list
end

-- Each gives the method's arguments, the figure's tipo, and its own fields.
local METHODS = {
  Rectangulo = function(x, y)
    local w, h = between(-5, 60), between(0, 60)
    return { x, y, w, h }, "cuadrado", { x = x + math.min(w, 0), y = y, anchura = math.abs(w), altura = h }
  end,
  Circulo = function(x, y)
    local r = between(0, 30)
    return { x, y, r }, "circulo", { x = x, y = y, radio = r }
  end,
  Linea = function(_, _, side)
    local list = points(math.random(2, 4), side)
    return flag() and list or { list }, "linea", { puntos = list }
  end,
  Poligono = function(_, _, side)
    local list = points(math.random(3, 6), side)
    return { list }, "poligono", { puntos = list }
  end,
  Texto = function(x, y)
    local text = pick { "Año 1", "two\nlines of text", 42 }
    return { text, x, y }, "texto", { x = x, y = y, texto = text }
  end,
  Imagen = function(x, y, _, images)
    local image, turn, across, down = pick(images), between(-3, 3), between(-2, 2), between(0.1, 2)
    if flag() then return { image, x, y }, "imagen", { x = x, y = y, imagen = image } end
    return { image, x, y, turn, across, down }, "imagen",
      { x = x, y = y, imagen = image, rotacion = turn, escalaX = across, escalaY = down }
  end,
}

local function keys(map)
  local list = {}
  for key in pairs(map) do list[#list + 1] = key end
  return list
end

-- Returns a function of a Pincel, and a function that adds the like figures under a parent, if one is given.
function random_calls.make(seed, side, images)
  math.randomseed(seed)
  local calls, style = {}, {}
  for i = 1, seed % 8 == 0 and 70 or 16 do -- Some have more than are unpacked at a time.
    local changes = {}
    for _ = 1, math.random(0, 3) do
      local name = pick(keys(STYLES))
      changes[#changes + 1] = { name, STYLES[name]() }
    end
    table.move(changes, 1, #changes, #style + 1, style)
    local method = pick(keys(METHODS))
    local arguments, tipo, own = METHODS[method](between(-10, side), between(-10, side), side, images)
    calls[i] = { changes = changes, styled = #style, method = method, arguments = arguments, tipo = tipo, own = own }
  end
  local function draw(pincel)
    for _, call in ipairs(calls) do
      for _, change in ipairs(call.changes) do pincel[change[1]] = change[2] end
      pincel[call.method](pincel, table.unpack(call.arguments))
    end
  end
  local function add(padre)
    for _, call in ipairs(calls) do
      local transform = g.Transform()
      for i = 1, call.styled do transform[style[i][1]] = style[i][2] end
      if call.method == "Imagen" then transform.anchura, transform.borde = 0, nil end
      for name, value in pairs(call.own) do transform[name] = value end
      g.AgregarFigura(g.Figura{ tipo = call.tipo, padre = padre, transform = transform })
    end
  end
  return draw, add
end

return random_calls
