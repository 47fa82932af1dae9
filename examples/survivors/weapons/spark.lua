local effects = require "effects"
local layers = require "layers"
local shoot = require "weapons.shot"

---@type Upgrade
return {
  title = "Sparks", first = "Fly at the nearest enemy", next = "One more, and they pierce further", ranks = 6,
  interval = 0.65,
  fire = function(rank, x, y)
    local target = g.MasCercana(x, y, 140, layers.ENEMY)
    if not target then return end
    local target_x, target_y = target:Centro()
    local aim = math.atan(target_y - y, target_x - x)
    local spark = { picture = "spark", speed = 260, damage = 8 + 2 * rank, hits = 1 + rank, seconds = 1 }
    for index = 1, rank do shoot(spark, aim + 0.16 * (index // 2) * (-1) ^ index) end
    effects.sound("spark")
  end,
}
