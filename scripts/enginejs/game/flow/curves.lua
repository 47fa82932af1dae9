-- Easing curves, under their usual names. Each takes 0 to 0 and 1 to 1.

---@alias Curve fun(progress: number): number

---A fall and three rebounds, each a quarter as high as the last. Played backwards, it eases in.
---@type Curve
local function bounce(t)
  local x, middle, half = t * 2.75, 0, 1
  while x > middle + half and half > 0.125 do middle, half = middle + half * 1.5, half / 2 end
  return 1 - half * half + (x - middle) ^ 2
end

---@type table<string, Curve>
local easing_in = {
  Quad = function(t) return t * t end,
  Cubic = function(t) return t * t * t end,
  Quart = function(t) return t ^ 4 end,
  Quint = function(t) return t ^ 5 end,
  Sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
  Expo = function(t) return (2 ^ (10 * t) - 1) / 1023 end,
  Circ = function(t) return 1 - math.sqrt(1 - t * t) end,
  Back = function(t) return t * t * (t + 1.70158 * (t - 1)) end,
  Elastic = function(t) return (2 ^ (10 * t) - 1) / 1023 * math.cos((1 - t) * math.pi * 20 / 3) end,
  Bounce = function(t) return 1 - bounce(1 - t) end,
}

---@type table<string, Curve>
local curves = { linear = function(t) return t end }

for family, ease in pairs(easing_in) do
  curves["in" .. family] = ease
  curves["out" .. family] = function(t) return 1 - ease(1 - t) end
  curves["inOut" .. family] = function(t) return t < 0.5 and ease(2 * t) / 2 or 1 - ease(2 - 2 * t) / 2 end
end

return curves
