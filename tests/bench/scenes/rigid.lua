-- Bodies that tumble. Arguments: a layout's name, the number of bodies. peers/rigid.h has the first three too.
local play_awake = require "common.awake"
local solids = require "common.solids"
local kind, count = arg[1], math.tointeger(arg[2])
local FRICTION, LINKS, LINK_LENGTH, CHAIN_SPACING = 0.6, 30, 40, 2600

g.suelo = false
local function add_centred(x, y, width, height, rigido, padre)
  rigido.friccion = FRICTION
  local transform = { x = x - width / 2, y = y - height / 2, anchura = width, altura = height }
  return solids.add("cuadrado", transform, rigido, padre)
end

local boxes = {}
local function add_box(x, y, width, height, mascara)
  boxes[#boxes + 1] = add_centred(x, y, width, height, { gira = true, mascara = mascara })
  return boxes[#boxes]
end

local function add_ground(x, width) add_centred(x, 50, width, 100, { tipo = "estatico" }) end

local function centre(box)
  local t = box.transform
  return t.x + t.anchura / 2, t.y + t.altura / 2
end

-- Returns the top box.
local function add_pyramid(x, rows)
  for row = 0, rows - 1 do
    for i = 0, rows - row - 1 do add_box(x + (i - (rows - row - 1) / 2) * 52, -25 - row * 50, 50, 50) end
  end
  local top = boxes[#boxes]
  g.Cada(1, function() assert(select(2, centre(top)) < -0.9 * rows * 50, "a pyramid has sunk or fallen") end)
  return top
end

-- The gaps at all hinges, as a percentage of the chains' length.
local function stretch()
  local gaps, end_x, end_y = 0, 0, 0
  for i, link in ipairs(boxes) do
    if i % LINKS == 1 then end_x, end_y = i // LINKS * CHAIN_SPACING, 0 end
    local x, y = centre(link)
    local angle = link.transform.rotacion
    local dx, dy = math.cos(angle) * LINK_LENGTH / 2, math.sin(angle) * LINK_LENGTH / 2
    gaps = gaps + math.sqrt((x - dx - end_x) ^ 2 + (y - dy - end_y) ^ 2)
    end_x, end_y = x + dx, y + dy
  end
  return 100 * gaps / (#boxes * LINK_LENGTH)
end

local layouts = {}

function layouts.pyramid()
  add_ground(0, 20000)
  add_pyramid(0, math.floor((math.sqrt(8 * count + 1) - 1) / 2))
end

-- A turning drum. One for more boxes is larger and turns more slowly, so that its walls move as fast.
function layouts.tumbler()
  local columns = math.ceil(math.sqrt(count * 5 / 3))
  local inside = columns * 18
  local drum = solids.add("grupo", {}, { tipo = "cinematico", gira = true, giro = 225 / inside, friccion = FRICTION })
  local middle, length = inside + 50, 2 * inside + 200
  for _, wall in ipairs{
    { -middle, 0, 100, length }, { middle, 0, 100, length }, { 0, -middle, length, 100 }, { 0, middle, length, 100 },
  } do
    add_centred(wall[1], wall[2], wall[3], wall[4], { tipo = "parte" }, drum)
  end
  for i = 0, count - 1 do add_box((i % columns - (columns - 1) / 2) * 32, inside - 100 - i // columns * 32, 25, 25) end
  g.Cada(1, function()
    for _, box in ipairs(boxes) do
      local x, y = centre(box)
      assert(x * x + y * y < 2 * inside ^ 2, "a box left the drum")
    end
  end)
end

-- Their links meet nothing, and are let go level.
function layouts.chains()
  for i = 0, count // LINKS * LINKS - 1 do
    local x = i // LINKS * CHAIN_SPACING + i % LINKS * LINK_LENGTH
    local link = add_box(x + LINK_LENGTH / 2, 0, LINK_LENGTH, 10, 0)
    g.Union{ tipo = "bisagra", a = link, b = i % LINKS > 0 and boxes[i] or nil, x = x, y = 0 }
  end
  g.Cada(1, function()
    local x, y = centre(boxes[LINKS])
    assert(x * x + y * y < (1.15 * LINKS * LINK_LENGTH) ^ 2, "a chain has stretched or broken")
  end)
end

-- Of ten rows each. A tap on each top box, four times a second, keeps them awake.
function layouts.pyramids()
  local pyramids, tops, push = count // 55, {}, 10
  add_ground(pyramids * 300, pyramids * 600 + 1200)
  for i = 1, pyramids do tops[i] = add_pyramid(i * 600, 10).rigido end
  g.Cada(0.25, function()
    push = -push
    for _, top in ipairs(tops) do top.vx = push end
  end)
end

-- Towers of five boxes that have gone to sleep, and one more box that hops beside them.
function layouts.town()
  add_ground(count * 10, count * 20 + 1000)
  for i = 0, count - 1 do add_box(i // 5 * 100, -25 - i % 5 * 50, 50, 50) end
  g.Avanzar(120)
  local towers = boxes
  boxes = {}
  local hopper = add_box(-200, -25, 50, 50).rigido
  g.Cada(0.4, function() hopper.vy = -180 end)
  local function check()
    for _, box in ipairs(towers) do assert(box.rigido.dormido, "a tower is awake") end
  end
  check()
  g.Cada(3, check)
end

layouts[kind]()

local worst_stretch = 0
if kind == "chains" and arg[3] then g.Cada(0, function() worst_stretch = math.max(worst_stretch, stretch()) end) end

play_awake(boxes, function()
  local y, speed = 0, 0
  for _, box in ipairs(boxes) do
    y, speed = y + select(2, centre(box)), speed + math.sqrt(box.rigido.vx ^ 2 + box.rigido.vy ^ 2)
  end
  local line = ("bodies %d, mean y %.1f, mean speed %.1f, the last at y %.1f")
    :format(#boxes, y / #boxes, speed / #boxes, select(2, centre(boxes[#boxes])))
  if kind ~= "chains" then return line end
  return ("%s, stretch %.3f%%, at worst %.3f%%"):format(line, stretch(), math.max(worst_stretch, stretch()))
end)
