-- Builds a level's wall, and breaks it.
local court = require "court"
local effects = require "effects"
local score = require "score"

local bricks = {}

local WIDTH, HEIGHT, LEFT, TOP = 56, 24, 36, 92
local COLORS = { "#ff4f9a", "#ff8a4d", "#ffd84d", "#5dffa8", "#45d4ff", "#a678ff" }
local POINTS = 10 -- For each hit that a brick takes.
local BLAST_RADIUS, FUSE = 62, 0.12 -- Pixels; and seconds, so that a chain of bombs ripples.
local SLIDE_SPEED, SLIDE_SECONDS = 70, 1.7 -- A sliding row turns back after that long from its place.
local MELODY = { 0, 3, 5, 7, 10, 12, 15, 17, 19, 22, 24 } -- Semitones: a streak climbs this scale.

---@param symbol string As in levels.lua.
---@return { art: string, hits: integer?, color: string?, bomb: boolean? }
local function kind_of(symbol)
  if symbol == "#" then return { art = "steel" } end
  if symbol == "*" then return { art = "bomb", hits = 1, bomb = true } end
  local plain, armoured = ("123456"):find(symbol, 1, true), ("ABCDEF"):find(symbol, 1, true)
  if plain then return { art = "brick", hits = 1, color = COLORS[plain] } end
  assert(armoured, "levels.lua has an unknown brick: " .. symbol)
  return { art = "armour", hits = 2, color = COLORS[armoured] }
end

---@param symbol string
---@param column integer
---@param row integer
---@param slide integer -1, 0 or 1.
local function add_brick(symbol, column, row, slide)
  local kind = kind_of(symbol)
  local brick = g.AgregarFigura(g.Figura{
    nombre = ("brick %d,%d"):format(column, row), -- So that a reload knows it, whatever is added around it.
    etiquetas = kind.hits and "brick" or "steel",
    tipo = "imagen",
    transform = g.Transform{
      x = LEFT + (column - 1) * WIDTH, y = TOP + (row - 1) * HEIGHT, anchura = WIDTH, altura = HEIGHT,
      imagen = g.Imagen("art/" .. kind.art .. ".png"), tinte = kind.color, escalaX = 0, escalaY = 0,
    },
    rigido = g.Rigido{ tipo = slide == 0 and "estatico" or "cinematico", capa = court.layers.brick },
    kind = kind,
    damage = 0,
    slide = slide,
  })
  if slide ~= 0 then g.Etiquetar(brick, "sliding") end
  g.Interpolar(brick.transform, 0.4, { escalaX = 1, escalaY = 1 }, { curva = "outBack", retraso = (column + row) / 40 })
end

---@param rows string[]
function bricks.add(rows)
  for row, symbols in ipairs(rows) do
    local slide = ({ ["<"] = -1, [">"] = 1 })[symbols:sub(-1)] or 0
    for column = 1, #symbols do
      local symbol = symbols:sub(column, column)
      if symbol:find("[^.<>]") then add_brick(symbol, column, row, slide) end
    end
  end
end

---Swings the sliding rows to and fro.
---@param elapsed number Seconds since the level began.
function bricks.slide(elapsed)
  local speed = SLIDE_SPEED * math.cos(elapsed / SLIDE_SECONDS * math.pi / 2)
  for _, brick in ipairs(g.Etiquetadas("sliding")) do brick.rigido.vx = brick.slide * speed end
end

---Called with the place of each brick that breaks. The play scene sets it.
---@type fun(x: number, y: number)?
bricks.on_break = nil

---@param brick Figura
local function destroy(brick)
  local x, y = brick:AMundo(WIDTH / 2, HEIGHT / 2)
  local color = brick.kind.color or "#ff7a2d"
  g.QuitarFigura(brick)
  effects.shatter(brick.transform, color)
  effects.sound("brick", x, MELODY[math.min(score.streak + 1, #MELODY)])
  effects.popup(score.add_brick(POINTS * brick.kind.hits), x, y - 8, "white")
  g.camara:Sacudir(2, 0.12)
  if brick.kind.bomb then g.Despues(FUSE, function() bricks.blast(x, y, 1) end) end
  if bricks.on_break then bricks.on_break(x, y) end
end

---@param brick Figura
function bricks.hit(brick)
  if not brick.enEscena then return end -- Two things can hit it in one step.
  brick.damage = brick.damage + 1
  if brick.damage >= brick.kind.hits then return destroy(brick) end
  local box = brick.transform
  box.imagen, box.escalaX, box.escalaY = g.Imagen("art/cracked.png"), 1.25, 1.25
  g.Interpolar(box, 0.3, { escalaX = 1, escalaY = 1 }, "outBack")
  effects.sound("clank", box.x, 5)
end

---Destroys every brick around a point.
---@param x number
---@param y number
---@param power number 1 for a bomb.
function bricks.blast(x, y, power)
  for _, other in ipairs(g.FigurasEnCirculo(x, y, BLAST_RADIUS * power, court.layers.brick)) do
    if g.TieneEtiqueta(other, "brick") then destroy(other) end
  end
  effects.ring(x, y, 1.5 * BLAST_RADIUS * power, "#ffd98a")
  effects.sparks(x, y, "#ff8a3d", math.floor(50 * power))
  effects.sound("boom", x, 12 * (1 - power))
  g.camara:Sacudir(10 * power)
end

return bricks
