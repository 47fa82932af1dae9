-- How far a circle lies inside the neighbour that it overlaps most, on average. `at(i)` gives a centre.
-- LÖVE's scenes use it too.
return function(count, diameter, at)
  local xs, ys, sum = {}, {}, 0
  for i = 1, count do xs[i], ys[i] = at(i) end
  for i = 1, count do
    local x, y, least = xs[i], ys[i], diameter * diameter
    for j = 1, count do
      local dx, dy = xs[j] - x, ys[j] - y
      if j ~= i and dx * dx + dy * dy < least then least = dx * dx + dy * dy end
    end
    sum = sum + diameter - math.sqrt(least)
  end
  return sum / count
end
