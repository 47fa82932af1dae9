-- Plain values: those that games use, and those that they should not.
local samples = {}

function samples.pick(list)
  return list[math.random(list.n or #list)]
end

local pick = samples.pick

local COLOURS = { "red", "#0f08", "#336699", "rgba(0, 0, 255, 0.5)", "hsl(120, 50%, 50%)", "transparent" }
local WORDS = { "a", "b", "c", "a b" }
local INPUTS = { "space", "left", "a", "b", "mouse left", "pad a", "pad2 b" }
local CURVES = { "linear", "outQuad", "inElastic", "inOutBack", "outBounce", "inCirc" }
local SOUNDS = { "bounce.wav", "bounce.wav", "wind.ogg", "music.ogg" }
local IMAGES = { "ball.png", "player.png", "spritesheet.png", "tiles.png", "walk.png" }
local CLIPS = { "idle", "jump", "panel", "bricks", "slime 5" }

-- By a slot's name, or else by its owner's.
local STRINGS = {
  relleno = COLOURS, borde = COLOURS, tinte = COLOURS, fondo = COLOURS, colorFinal = COLOURS,
  negativo = INPUTS, positivo = INPUTS, entradas = INPUTS, Pulsado = INPUTS, RecienPulsado = INPUTS,
  RecienSoltado = INPUTS, curva = CURVES, opciones = CURVES, ruta = { "level.tmx" },
  activacion = { "inicial", "colision", "colisionInversa" },
  texto = { "Hola", "año 🙂\nnext\tline", " ", "", ("long words "):rep(60) },
  animacion = CLIPS, Zona = CLIPS, Atlas = { "slime.json" }, Imagen = IMAGES,
  Sonido = SOUNDS, Musica = SOUNDS, Fuente = { "DejaVuSans.ttf" },
}

samples.INPUTS = INPUTS

function samples.string(name, owner)
  if owner == "Imagen" and name == "nombre" then return pick(CLIPS) end
  return pick(owner == "Atlas" and STRINGS.Atlas or STRINGS[name] or STRINGS[owner] or WORDS)
end

local SMALL = { 0, 0.01, 0.05, 0.1, 0.5, 1, 1, 2, 3, -1 }
local IS_PIXELS = { x = true, y = true, x1 = true, y1 = true, x2 = true, y2 = true, anchura = true, altura = true,
  radio = true, vx = true, vy = true, puntos = true, tasa = true, rafaga = true, tamano = true }

function samples.number(name)
  if not IS_PIXELS[name] and math.random(5) > 1 then return pick(SMALL) end
  return pick { math.random(0, 15) * 16, math.random() * 240, math.random(40) }
end

function samples.integer(name)
  return IS_PIXELS[name] and math.random(240) or math.random(0, 6)
end

-- Mostly allowed, so that they get into the scene.
local EXTREMES = { 0, -0.0, 1e-320, 1e-300, 1e-38, 1e-9, 0.999999999, 255, 256, 8192, 8193, 65536, 1e6, 1 << 24,
  (1 << 31) - 1, 1 << 31, 1 << 32, 1e12, 1e15, 1e15, 1e15 - 0.5, 1e16, 1e300, math.maxinteger, math.huge, 0 / 0 }

function samples.extreme()
  return pick(EXTREMES) * pick { 1, 1, -1 }
end

local function fail()
  error({})
end

local ODD = {
  samples.extreme,
  function() return pick { true, false, n = 3 } end,
  function() return pick { "", "12", "\0", "a\0b", "\xff\xc3", "%s%n%", "#", ".", "missing.png", "level.tmx" } end,
  function() return pick { "ball.png", "bounce.wav", "DejaVuSans.ttf", ("x"):rep(5000), ("é "):rep(3000) } end,
  function() return pick { {}, { 1, 2, 3 }, { "a", {} }, { [0.5] = 1, [true] = 2 }, { [{}] = 1 }, { 1, nil, 3 } } end,
  function() return pick { g, g.figuras, io.stdout, table.pack, coroutine.create(fail), math.mininteger } end,
  function() return setmetatable({}, { __index = fail, __len = fail, __pairs = fail, __tostring = fail }) end,
  function() return setmetatable({}, { __metatable = "Figura", __name = "Figura" }) end,
  function()
    local cycle = {}
    cycle[1], cycle.a = cycle, cycle
    return cycle
  end,
  function()
    local deep = {}
    for _ = 1, 300 do deep = { deep } end
    return deep
  end,
}

function samples.odd()
  return (pick(ODD)())
end

return samples
