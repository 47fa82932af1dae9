-- Plain arithmetic on flat lists: points that are drawn to a centre and bounce in a box. It also runs in LuaJIT.
-- Arguments: arithmetic, the number of points, and there the number of steps.
local count, sqrt = tonumber(arg[2]), math.sqrt
local xs, ys, vxs, vys = {}, {}, {}, {}
for i = 1, count do xs[i], ys[i], vxs[i], vys[i] = i * 37 % 1280 + 0.5, i * 91 % 720 + 0.5, i % 7 - 3.0, i % 5 - 2.0 end

local function step()
  for i = 1, count do
    local x, y = xs[i], ys[i]
    local dx, dy = 640 - x, 360 - y
    local pull = 0.1 / sqrt(dx * dx + dy * dy + 1)
    local vx, vy = vxs[i] + dx * pull, vys[i] + dy * pull
    if x + vx < 0 or x + vx > 1280 then vx = -vx end
    if y + vy < 0 or y + vy > 720 then vy = -vy end
    xs[i], ys[i], vxs[i], vys[i] = x + vx, y + vy, vx, vy
  end
end

if g then
  g.updateListener = step
  g.Animar()
else
  for _ = 1, tonumber(arg[3]) do step() end
end
