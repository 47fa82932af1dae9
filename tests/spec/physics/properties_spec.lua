-- Seeded random scenes, and what must hold in all of them.
local bodies = require "tests.support.bodies"
local box, ball, wall, near, check = bodies.box, bodies.ball, bodies.wall, bodies.near, bodies.check

local SEEDS = tonumber(os.getenv "ENGINEJS_PHYSICS_SEEDS") or 6

local function between(low, high) return low + (high - low) * math.random() end

local function pick(list) return list[math.random(#list)] end

-- Bodies of every shape and mass on a grid, so that none overlap.
local function scatter(count, speed, bounces)
  local movers = {}
  for i = 0, count - 1 do
    local x, y = 25 + i % 8 * 50, 25 + i // 8 * 50
    local fields = { vx = between(-speed, speed), vy = between(-speed, speed), masa = 10 ^ between(-3, 3),
      rebote = pick(bounces) }
    movers[i + 1] = math.random(2) == 1 and ball(x, y, between(1, 20), fields)
      or box(x - 20, y - 20, between(2, 40), between(2, 40), fields)
  end
  return movers
end

local function obstacle_course()
  local statics = bodies.room(400, 1)
  for _ = 1, 8 do
    local x, y = between(0, 340), between(230, 360)
    statics[#statics + 1] = math.random(3) == 1 and ball(x, y + 20, between(2, 20), { tipo = "estatico" })
      or wall(x, y, between(0.5, 60), between(0.5, 30))
  end
  return statics
end

local function check_clear(movers, others, message)
  for _, a in ipairs(movers) do
    for _, b in ipairs(others) do
      local found = a ~= b and bodies.depth(a, b) or 0
      if found > 1e-6 then check(false, ("%s by %g"):format(message, found)) end
    end
  end
end

local function sum(figures, of)
  local total = 0
  for _, figure in ipairs(figures) do total = total + figure.rigido.masa * of(figure.rigido) end
  return total
end

local function vx(rigido) return rigido.vx end
local function vy(rigido) return rigido.vy end
local function energy(rigido) return rigido.vx ^ 2 + rigido.vy ^ 2 end

for seed = 1, SEEDS do
  describe("in random scene " .. seed, function()
    local speed = 10 ^ (2 + seed % 5)
    before_each(function() math.randomseed(seed) end)

    it("no body enters a static one, and none leaves the room", function()
      local statics, movers = obstacle_course(), scatter(24, speed, { 0, 0, 0.5, 1 })
      bodies.each_step(120, function()
        check_clear(movers, statics, "in a static")
        for _, mover in ipairs(movers) do
          near(200, mover.transform.x, 200 + 1e-6)
          near(200, mover.transform.y, 200 + 1e-6)
        end
      end)
    end)

    it("no teleport or kinematic body leaves one in a static solid", function()
      local statics, movers = obstacle_course(), scatter(24, speed, { 0, 0, 1 })
      local presses = { box(0, 300, 80, 80, { tipo = "cinematico" }), ball(300, 300, 40, { tipo = "cinematico" }) }
      bodies.each_step(120, function(step)
        check_clear(movers, statics, "in a static")
        local moved, press = pick(movers).transform, pick(presses)
        moved.x, moved.y = between(0, 380), between(200, 380)
        if step % 5 > 0 then return end
        press.rigido.vx, press.rigido.vy =
          (between(0, 400) - press.transform.x) * 5, (between(200, 400) - press.transform.y) * 5
      end)
    end)

    it("kinematic bodies in open space push all aside, and are never entered", function()
      g.suelo = false
      local movers = scatter(24, 100, { 0, 0, 0.5, 1 })
      local fields = { tipo = "cinematico", vx = between(-0.2, 0.2) * speed, vy = -speed }
      local presses = { seed % 2 == 0 and box(0, 300, 400, 1, fields) or ball(200, 500, 200, fields) }
      bodies.each_step(120, function()
        check_clear(movers, presses, "in a kinematic")
      end)
    end)

    it("among slopes, planks and classic bodies, none sinks into the terrain", function()
      bodies.room(400, 1)
      local outline = { 400, 400, 0, 400 }
      for x = 0, 400, 25 do table.move({ x, between(300, 390) }, 1, 2, #outline + 1, outline) end
      bodies.terrain(outline).rigido.capa = 2
      for i = 1, 4 do
        box(between(0, 300), 200 + i * 15, 100, 2, { tipo = "estatico", unaVia = true })
        box(i * 80, 175, 20, 20, g.Rigido(between(1, 20)))
      end
      local movers = scatter(24, speed, { 0, 0, 0, 0.5 })
      for _, mover in ipairs(movers) do mover.rigido.friccion = pick { 0, 0.3 } end
      bodies.each_step(120, function()
        for _, mover in ipairs(movers) do
          local t = mover.transform
          local inside = t.radio > 0 and g.FigurasEnCirculo(t.x, t.y, t.radio, 2)
            or g.FigurasEnArea(t.x, t.y, t.anchura, t.altura, 2)
          check(#inside == 0 and t.y < 400, "in the terrain")
        end
        pick(movers).rigido.vx = between(-300, 300)
      end)
    end)

    it("no two boxes ever overlap", function()
      obstacle_course()
      local movers = scatter(24, speed, { 0, 0, 0.5, 1 })
      for _, mover in ipairs(movers) do
        if mover.tipo == "circulo" then
          mover.tipo, mover.transform.anchura, mover.transform.altura = "cuadrado", 4, 4
        end
      end
      bodies.each_step(120, function() check_clear(movers, movers, "in another") end)
    end)

    it("free collisions keep momentum", function()
      g.suelo = false
      local movers = scatter(48, 100, { 0, 0, 0.5, 1 })
      for _, mover in ipairs(movers) do
        mover.rigido.masa = math.sqrt(mover.rigido.masa)
        mover.rigido.vx, mover.rigido.vy =
          (200 - mover.transform.x) * speed / 100, (150 - mover.transform.y) * speed / 100
      end
      local x, y, mass = sum(movers, vx), sum(movers, vy), sum(movers, function() return 1 end)
      local log = bodies.log_contacts()
      g.Avanzar(120)
      assert.is_true(#log > 40)
      near(x, sum(movers, vx), mass * speed * 1e-4)
      near(y + mass * 980 * 2, sum(movers, vy), mass * speed * 1e-4)
    end)

    it("elastic collisions keep energy", function()
      g.gravedad = 0
      obstacle_course()
      local movers = scatter(24, speed, { 1 })
      local start = sum(movers, energy)
      g.Avanzar(120)
      near(1, sum(movers, energy) / start, 1e-9)
    end)

    it("each contact begins and ends in turn", function()
      obstacle_course()
      for _, mover in ipairs(scatter(24, speed, { 0, 0.5 })) do mover.rigido.sensor = math.random(6) == 1 end
      local open, count = {}, 0
      local function note(a, b, begins)
        local key = a.id < b.id and a.id .. b.id or b.id .. a.id
        check((open[key] or false) ~= begins, "out of turn")
        open[key], count = begins, count + (begins and 1 or -1)
      end
      function g.collisionListener(a, b) note(a, b, true) end
      function g.collisionEndListener(a, b) note(a, b, false) end
      bodies.each_step(120, function() check(count == #g.Contactos(), "the count differs") end)
    end)

    it("a second run is the same, whatever is asked and listened to", function()
      local function play(each_step)
        g.Animar()
        bodies.each_step(60, each_step)
        local state = {}
        for i, f in ipairs(g.figuras) do state[i] = string.pack("ddd", f.transform.x, f.transform.y, f.rigido.vy) end
        g.DetenerAnimacion()
        return table.concat(state)
      end
      obstacle_course()
      scatter(32, speed, { 0, 0.5 })
      for i = 1, 60 do box(i * 6, 205, 5, 5, i % 3 == 0 and g.Rigido() or {}) end
      local first = play(function() end)
      bodies.log_contacts()
      assert.is_true(first == play(function()
        g.Rayo(0, 0, 400, 400)
        g.QuitarFigura(g.AgregarFigura(g.Figura { tipo = "grupo", transform = g.Transform() }))
      end))
    end)
  end)
end

describe("extreme numbers", function()
  it("leave every position and speed finite", function()
    math.randomseed(1)
    local extremes = { 0, 1e-300, 1e-9, 1, 1e9, 1e15 }
    local function signed() return pick(extremes) * pick { 1, -1 } end
    for _ = 1, 150 do
      local fields = {
        tipo = pick { "dinamico", "dinamico", "estatico", "cinematico" },
        vx = signed(), vy = signed(), escalaGravedad = signed(), margen = pick { 0, 0, signed() },
        masa = pick { 1e-15, 1, 1e15 }, rebote = pick { 0, 1, 100 }, friccion = pick(extremes),
      }
      local rigido = math.random(5) == 1 and g.Rigido(signed()) or fields
      if math.random(2) == 1 then
        ball(signed(), signed(), pick(extremes), rigido)
      else
        box(signed(), signed(), pick(extremes), pick(extremes), rigido)
      end
    end
    bodies.terrain { -1e15, 1e15, 1e-300, 0, 2e-300, 1e-300, 1e15, -1e15 }
    bodies.each_step(30, function()
      g.gravedad = signed()
      g.Rayo(signed(), signed(), signed(), signed())
      for _, f in ipairs(g.figuras) do
        for _, value in ipairs { f.transform.x, f.transform.y, f.rigido.vx, f.rigido.vy, f.rigido.valor } do
          check(math.abs(value) < math.huge, "not finite")
        end
      end
    end)
  end)
end)
