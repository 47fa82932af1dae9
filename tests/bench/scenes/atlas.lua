-- Moving sprites from 500 trimmed frames of one atlas, sorted by y in each step. A tenth flash, each for 6 steps.
-- Arguments: "sprites" for the script to move them, or "bodies" for the engine; their number.
local kind, count = arg[1], math.tointeger(arg[2])
local FRAMES = 500
local bouncing = require "common.bouncing"
local random = require "common.random"

local frames = {}
for i = 0, FRAMES - 1 do
  frames[i + 1] = ([[{"filename":"%d","frame":{"x":%d,"y":%d,"w":28,"h":28},"trimmed":true,
    "spriteSourceSize":{"x":2,"y":3,"w":28,"h":28},"sourceSize":{"w":32,"h":32}}]]):format(i, i % 25 * 10, i // 25 * 8)
end
local files = require "common.temporary"()
local image = files:copy_asset "walk.png"
local path = files:write(([[{"frames":[%s],"meta":{"image":"%s"}}]]):format(table.concat(frames, ","), image))
local atlas = g.Atlas(path)
files:remove()

g.InitCanvasStatic("atlas", 1280, 720)
g.ordenY = true
local transforms, movers = {}, {}
for i = 1, count do
  local x, y, vx, vy = random() * 1248, random() * 688, random() * 8 - 4, random() * 8 - 4
  local transform = g.Transform{ x = x, y = y, imagen = atlas:Imagen(tostring(i % FRAMES)) }
  local rigido = kind == "bodies" and bouncing.body(vx, vy) or nil
  g.AgregarFigura(g.Figura{ tipo = "imagen", transform = transform, rigido = rigido })
  transforms[i], movers[i] = transform, not rigido and { transform = transform, vx = vx, vy = vy } or nil
end
if kind == "bodies" then bouncing.add_walls() end

local move = bouncing.script(movers, count)

local function flash(step, colour)
  for i = step % 60 + 1, count, 60 do
    local transform = transforms[i]
    transform.destello = colour
  end
end

local step = 0
function g.updateListener()
  step = step + 1
  if kind == "sprites" then move() end
  flash(step, "white")
  flash(step - 6, nil)
end

g.Animar()
