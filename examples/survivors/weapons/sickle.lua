local effects = require "effects"
local run = require "run"
local shoot = require "weapons.shot"

---@type Upgrade
return {
  title = "Sickle", first = "Mows a path ahead, and comes back", next = "One more, and all are sharper", ranks = 6,
  interval = 1.6,
  fire = function(rank)
    local sickle = { picture = "sickle", speed = 260 * run.reach, damage = 11 + 4 * rank, hits = 60, seconds = 1.3 }
    for index = 1, rank do
      local figure = shoot(sickle, run.hero.heading + 0.35 * (index - (rank + 1) / 2))
      local body = figure.rigido --[[@as Rigido]]
      g.Interpolar(body, sickle.seconds, { vx = -body.vx, vy = -body.vy })
      g.Interpolar(figure.transform, sickle.seconds, { rotacion = 25 })
    end
    effects.sound("sickle")
  end,
}
