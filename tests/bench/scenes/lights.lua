-- Moving lights over a scrolling map of 256 x 256 cells, an eighth of them solid. All the lights stay in view.
-- Arguments: "shadows" for a tenth of the lights to cast them, or "plain"; the number of lights.
local kind, count = arg[1], math.tointeger(arg[2])
local SIDE = 256
local random = require "common.random"

-- Walls are blocks of 2 x 2 cells.
local cells, walls = {}, {}
for i = 1, SIDE * SIDE // 4 do walls[i] = random() < 1 / 8 end
for i = 0, SIDE * SIDE - 1 do cells[i + 1] = walls[i // SIDE // 2 * SIDE // 2 + i % SIDE // 2 + 1] and 1 or 2 end
local files = require "common.temporary"()
local image = files:copy_asset "tiles.png"
local path = files:write(([[<map width="%d" height="%d" tilewidth="16" tileheight="16">
  <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="%s"/>
    <tile id="0"><properties><property name="solido" type="bool" value="true"/></properties></tile></tileset>
  <layer width="%d" height="%d"><data encoding="csv">%s</data></layer></map>]]):format(
  SIDE, SIDE, image, SIDE, SIDE, table.concat(cells, ",")))
g.CargarMapa(path)
files:remove()

g.InitCanvasStatic("lights", 1280, 720)
g.ambiente = "#1a1a26"
local lights = {}
for i = 1, count do
  local sombras = kind == "shadows" and i % 10 == 0
  local light = { x = random() * 1280, y = random() * 720, vx = random() * 4 - 2, vy = random() * 4 - 2 }
  light.transform = g.AgregarFigura(g.Figura{ tipo = "luz", transform = {
    radio = sombras and 200 or 60 + random() * 80, relleno = { random() / 2, random() / 2, 0.25 }, sombras = sombras,
  } }).transform
  lights[i] = light
end

local step = 0
function g.updateListener()
  step = step + 1
  local scroll = 1000 + step % 1000
  g.camara.x, g.camara.y = scroll, scroll
  for i = 1, count do
    local light = lights[i]
    local x, y, transform = (light.x + light.vx) % 1280, (light.y + light.vy) % 720, light.transform
    light.x, light.y, transform.x, transform.y = x, y, x + scroll, y + scroll
  end
end

g.Animar()
