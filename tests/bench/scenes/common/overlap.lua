-- The mean, over equal circles, of the depth of each one's deepest overlap. `figures` is a list of them.
return function(figures)
  local sum = 0
  for _, figure in ipairs(figures) do
    local own, deepest = figure.transform, 0
    for _, other in ipairs(g.FigurasEnCirculo(own.x, own.y, own.radio, figure.rigido.capa)) do
      local distance = math.sqrt((other.transform.x - own.x) ^ 2 + (other.transform.y - own.y) ^ 2)
      if other ~= figure then deepest = math.max(deepest, 2 * own.radio - distance) end
    end
    sum = sum + deepest
  end
  return sum / #figures
end
