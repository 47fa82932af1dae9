-- The arena, and the round bodies that fly in it.
local space = { WIDTH = 1400, HEIGHT = 1000 }

-- Two bodies meet when each one's mask has the other's layer.
space.layers = { solid = 1, ship = 2, enemy = 4, bolt = 8, orb = 16, pickup = 32 }

local ROCKS = { { 330, 270, 58 }, { 1080, 250, 44 }, { 300, 740, 40 }, { 1060, 760, 62 }, { 690, 130, 30 } }
local FENCE = "#38b6ff"
local MARGIN = 70 -- How far the view reaches past the fence.
local STARS = 90

---@class ShooterBody
---@field art string A file in art/.
---@field size number The picture's width.
---@field radius number The collider's.
---@field rigido RigidoInit

---Adds a picture that is centred on its parent's x and y.
---@param parent Figura
---@param art string
---@param width number
---@return Transform
function space.add_picture(parent, art, width)
  local image = g.Imagen("art/" .. art .. ".png")
  local height = width * image.altura / image.anchura
  local transform = g.Transform{ x = -width / 2, y = -height / 2, anchura = width, altura = height, imagen = image }
  g.AgregarFigura(g.Figura{ tipo = "imagen", padre = parent, transform = transform })
  return transform
end

---Adds an unseen circle that collides, with a picture on it. So its x and y are its centre, and it turns about them.
---@param x number
---@param y number
---@param body ShooterBody
---@return Figura figure Its field `picture` is the picture's Transform.
function space.add_body(x, y, body)
  local figure = g.AgregarFigura(g.Figura{
    tipo = "circulo",
    transform = g.Transform{ x = x, y = y, radio = body.radius, relleno = "transparent" },
    rigido = g.Rigido(body.rigido),
  })
  figure.picture = space.add_picture(figure, body.art, body.size)
  return figure
end

---@param from Figura
---@param to Figura
---@return number angle
---@return number distance
function space.bearing(from, to)
  local dx, dy = to.transform.x - from.transform.x, to.transform.y - from.transform.y
  return math.atan(dy, dx), math.sqrt(dx * dx + dy * dy)
end

---Bends a body's velocity towards a heading.
---@param figure Figura
---@param angle number
---@param speed number
---@param grip number The share of the way that it goes in this step: 1 is at once.
function space.thrust(figure, angle, speed, grip)
  local body = figure.rigido
  body.vx = body.vx + (speed * math.cos(angle) - body.vx) * grip
  body.vy = body.vy + (speed * math.sin(angle) - body.vy) * grip
end

local function add_fence()
  local width, height = space.WIDTH, space.HEIGHT
  for _, wall in ipairs{
    { -MARGIN, -MARGIN, width + 2 * MARGIN, MARGIN }, { -MARGIN, height, width + 2 * MARGIN, MARGIN },
    { -MARGIN, 0, MARGIN, height }, { width, 0, MARGIN, height },
  } do
    g.AgregarFigura(g.Figura{
      tipo = "cuadrado",
      transform = g.Transform{ x = wall[1], y = wall[2], anchura = wall[3], altura = wall[4], relleno = "#0b2a4a90" },
      rigido = g.Rigido{ tipo = "estatico", capa = space.layers.solid },
    })
  end
  g.AgregarFigura(g.Figura{
    tipo = "cuadrado",
    transform = g.Transform{ anchura = width, altura = height, relleno = "transparent", borde = FENCE, grosor = 2 },
  })
end

---Stars at many depths, which show the ship's speed.
local function add_stars()
  for _ = 1, STARS do
    local depth = 0.4 + 0.5 * math.random()
    g.AgregarFigura(g.Figura{
      tipo = "circulo",
      transform = g.Transform{
        x = math.random(space.WIDTH), y = math.random(space.HEIGHT), radio = 1.8 * depth,
        relleno = "#bfe0ff", opacidad = 0.7 * depth, paralajeX = depth, paralajeY = depth,
      },
    })
  end
end

function space.add_arena()
  add_stars()
  add_fence()
  for index, rock in ipairs(ROCKS) do
    local x, y, radius = table.unpack(rock)
    local figure = space.add_body(x, y, {
      art = "rock", size = 2.15 * radius, radius = radius, rigido = { tipo = "estatico", capa = space.layers.solid },
    })
    figure.transform.rotacion = index % 3 * 0.4
  end
  g.camara.limites = {
    x = -MARGIN, y = -MARGIN, anchura = space.WIDTH + 2 * MARGIN, altura = space.HEIGHT + 2 * MARGIN,
  }
end

return space
