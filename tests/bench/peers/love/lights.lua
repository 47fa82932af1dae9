-- scenes/lights.lua in LÖVE. The map and its walls' edges stay on the GPU, which stretches the edges into each
-- light's stencil; the other lights are one batch.
local count, load_image, kind = ...
local random, graphics = require "common.random", love.graphics
local SIDE, GLOW_RADIUS = 256, 128

local EXTRUDE = [[
uniform vec2 light;
vec4 position(mat4 projection, vec4 vertex) {
  return projection * vec4(vertex.xy + (vertex.xy - light) * VertexTexCoord.x * 1000.0, 0.0, 1.0);
}]]

local function build_map()
  local sheet = load_image "../../../assets/tiles.png"
  local map, vertices = graphics.newSpriteBatch(sheet, SIDE * SIDE, "static"), {}
  local wall, floor = graphics.newQuad(0, 0, 16, 16, sheet), graphics.newQuad(16, 0, 16, 16, sheet)
  local function edge(x1, y1, x2, y2)
    local quad = { { x1, y1, 0 }, { x2, y2, 0 }, { x1, y1, 1 }, { x1, y1, 1 }, { x2, y2, 0 }, { x2, y2, 1 } }
    for _, vertex in ipairs(quad) do vertices[#vertices + 1] = vertex end
  end
  for i = 0, SIDE * SIDE / 4 - 1 do
    local x, y, is_wall = i % (SIDE / 2) * 32, math.floor(i / (SIDE / 2)) * 32, random() < 1 / 8
    for cell = 0, 3 do map:add(is_wall and wall or floor, x + cell % 2 * 16, y + math.floor(cell / 2) * 16) end
    if is_wall then
      edge(x, y, x + 32, y)
      edge(x + 32, y, x + 32, y + 32)
      edge(x + 32, y + 32, x, y + 32)
      edge(x, y + 32, x, y)
    end
  end
  return map, graphics.newMesh(vertices, "triangles", "static")
end

local function glow_image()
  local pixels = love.image.newImageData(2 * GLOW_RADIUS, 2 * GLOW_RADIUS)
  pixels:mapPixel(function(x, y)
    return 1, 1, 1, math.max(1 - ((x + 0.5) / GLOW_RADIUS - 1) ^ 2 - ((y + 0.5) / GLOW_RADIUS - 1) ^ 2, 0) ^ 2
  end)
  return graphics.newImage(pixels)
end

local map, edges = build_map()
local glow, extrude, lightmap = glow_image(), graphics.newShader(EXTRUDE), graphics.newCanvas()
local batch, target, lights, at = graphics.newSpriteBatch(glow, count, "stream"), { lightmap, stencil = true }, {}, {}
local function draw_edges() graphics.draw(edges) end
for i = 1, count do
  local light = { x = random() * 1280, y = random() * 720, vx = random() * 4 - 2, vy = random() * 4 - 2 }
  light.shadows = kind == "shadows" and i % 10 == 0
  light.scale = (light.shadows and 200 or 60 + random() * 80) / GLOW_RADIUS
  light.red, light.green = random() / 2, random() / 2
  lights[i] = light
end

local function update(step)
  local scroll, mark = 1000 + step % 1000, 0
  graphics.translate(-scroll, -scroll)
  graphics.setCanvas(target)
  graphics.clear(0.1, 0.1, 0.15)
  graphics.setBlendMode("add")
  batch:clear()
  for i = 1, count do
    local light = lights[i]
    light.x, light.y = (light.x + light.vx) % 1280, (light.y + light.vy) % 720
    local x, y, scale = light.x + scroll, light.y + scroll, light.scale
    if light.shadows then
      at[1], at[2], mark = x, y, mark + 1
      extrude:send("light", at)
      graphics.setShader(extrude)
      graphics.stencil(draw_edges, "replace", mark, true)
      graphics.setShader()
      graphics.setStencilTest("notequal", mark)
      graphics.setColor(light.red, light.green, 0.25)
      graphics.draw(glow, x, y, 0, scale, scale, GLOW_RADIUS, GLOW_RADIUS)
    else
      batch:setColor(light.red, light.green, 0.25)
      batch:add(x, y, 0, scale, scale, GLOW_RADIUS, GLOW_RADIUS)
    end
  end
  graphics.setStencilTest()
  graphics.setColor(1, 1, 1)
  graphics.draw(batch)
  graphics.setCanvas()
  graphics.setBlendMode("alpha")
end

local function draw()
  graphics.draw(map)
  graphics.origin()
  graphics.setBlendMode("multiply", "premultiplied")
  graphics.draw(lightmap)
end

return update, draw
