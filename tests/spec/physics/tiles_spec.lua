local bodies = require "tests.support.bodies"
local sandbox = require "tests.support.sandbox"
local box, ball, near, check = bodies.box, bodies.ball, bodies.near, bodies.check

-- The tiles of assets/tiles.tsx: solid, rising to the right, falling to the right, and one-way.
local TILES = { ["."] = 0, ["#"] = 1, ["/"] = 3, ["\\"] = 3 | 1 << 31, ["="] = 4 }

local function load_map(rows)
  local cells = {}
  for symbol in table.concat(rows):gmatch "." do cells[#cells + 1] = TILES[symbol] end
  local size = ('width="%d" height="%d"'):format(#rows[1], #rows)
  local folder = sandbox {
    ["map.tmx"] = ([[<map %s tilewidth="16" tileheight="16"><tileset firstgid="1" source="tiles.tsx"/>
      <layer name="ground" %s><data encoding="csv">%s</data></layer>
      </map>]]):format(size, size, table.concat(cells, ",")),
  }
  folder:copy "assets/tiles.tsx"
  folder:copy "assets/tiles.png"
  g.suelo = false
  return g.CargarMapa(folder:path "map.tmx")
end

local HILLS = {
  [[########################]],
  [[#......................#]],
  [[#......................#]],
  [[#......................#]],
  [[#......./\.....==......#]],
  [[#....../##\/#\.........#]],
  [[#.../##########\./\....#]],
  [[########################]],
}

describe("on tiles", function()
  for _, offset in ipairs { 0, 1000 / 3 } do
    for _, speed in ipairs { 30, 60, 173.3, 480 } do
      it(("a walker at %g crosses hills at %g both ways without a hop"):format(speed, offset), function()
        local map = load_map(HILLS)
        map.transform.x, map.transform.y = offset, offset
        local walker = box(offset + 16, offset + 100, 10, 12)
        for _, way in ipairs { 1, -1 } do
          local start = walker.transform.x
          walker.rigido.vx, walker.rigido.mascara = speed * way, 1
          bodies.each_step(330 * 60 // speed, function(step)
            near(start + way * speed * step / 60, walker.transform.x)
            check(walker.rigido.colision, "it hopped")
          end)
          near(offset + 100, walker.transform.y)
        end
      end)
    end
  end

  it("nothing gets out or sinks in, at any speed", function()
    load_map(HILLS)
    math.randomseed(5)
    local shots = {}
    for i = 1, 40 do
      local speed, angle = 10 ^ (2 + i % 8), math.random() * 7
      local fields =
        { vx = speed * math.cos(angle), vy = speed * math.sin(angle), rebote = i % 3 / 2, capa = 2, mascara = 1 }
      shots[i] = i % 2 == 0 and ball(40, 40, 3, fields) or box(40, 40, 6, 6, fields)
    end
    bodies.each_step(40, function()
      for _, shot in ipairs(shots) do
        local x, y, side = shot:colisionador()
        near(192, x + 3, 173 + 1e-5)
        near(64, y + 3, 45 + 1e-5)
        local plank = x > 230 and x < 273 and y < 81
        check(plank or #g.FigurasEnCirculo(x + 3, y + 3, side / 2 - 1e-4, 1) == 0, "in a tile")
      end
    end)
  end)

  it("a body jumps through a plank and lands on it, and a classic one lands on a slope", function()
    load_map(HILLS)
    local jumper, classic = box(250, 84, 10, 10, { vy = -300 }), box(113, 20, 5, 10, g.Rigido())
    g.Avanzar(60)
    assert.same({ 54, 80 }, { jumper.transform.y, classic.transform.y })
  end)

  it("a floor and a wall are each one contact", function()
    load_map { "........#", "#########" }
    box(0, 6, 10, 10, { vx = 100 })
    local log = bodies.log_contacts()
    g.Avanzar(120)
    assert.equal("++", bodies.signs(log))
    assert.same({ -1, -1 }, { log[1][5], log[2][4] })
  end)
end)
