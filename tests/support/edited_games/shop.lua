-- A bag with a count, a queue with two ends, coins with a total, and customers that are spawned in play.
local ITEMS = { "rope", "torch", "map", "gem", "key", "lamp", "salt" }

local game = {}

function game.settings(random)
  return { bag = { "rope", "torch" }, waves = { "rats", "bats" }, spots = { 20, 50, 80 }, worth = 5, radius = 6,
    price = 30, has_own_count = random(2) == 1, staggers = random(2) == 1 }
end

local function quoted(list)
  return '"' .. table.concat(list, '", "') .. '"'
end

function game.source(settings)
  local count = settings.has_own_count and "bag.n" or "count"
  return ("local SPOTS = { %s }\nlocal WORTH = %d\nlocal PRICE = %d\n"):format(table.concat(settings.spots, ", "),
    settings.worth, settings.price), (([[
local bag = { %s }
%s
local waves = { first = 1, last = 0 }
local function push(name) waves.last = waves.last + 1 waves[waves.last] = name end
%s
local coins, taken, total, customers = {}, {}, 0, {}
for i, x in ipairs(SPOTS) do
  coins[i] = { worth = WORTH, figure = add("circulo", { x = x, y = %s }) }
  total = total + WORTH
end
local function welcome()
  customers[#customers + 1] = g.AgregarFigura(g.Figura{ tipo = "circulo", transform = g.Transform{ radio = %d } })
end
function act()
  local choice = math.random(8)
  if choice == 1 then
    COUNT = COUNT + 1
    bag[COUNT] = "loot" .. math.random(1000)
  elseif choice == 2 and COUNT > 0 then
    table.remove(bag, 1)
    COUNT = COUNT - 1
  elseif choice == 3 then
    push("ghosts")
  elseif choice == 4 and waves.first <= waves.last then
    waves[waves.first], waves.first = nil, waves.first + 1
  elseif choice == 5 and coins[1] then
    local coin = table.remove(coins, math.random(#coins))
    taken[coin.figure.transform.x], total = true, total - coin.worth
    g.QuitarFigura(coin.figure)
  elseif choice == 6 then
    welcome()
  end
end
function check()
  assert(COUNT == #bag, "the count is not the bag's length")
  for key in pairs(waves) do
    assert(type(key) == "string" or key >= waves.first and key <= waves.last, "a wave is outside the queue")
  end
  for key = waves.first, waves.last do assert(waves[key], "the queue has a hole") end
  local sum = 0
  for _, coin in ipairs(coins) do
    sum = sum + coin.worth
    assert(coin.figure.enEscena and not taken[coin.figure.transform.x], "a coin that was taken is back")
  end
  assert(sum == total and #g.figuras == #coins + #customers, "the coins and their total disagree")
end
function look()
  return { spots = table.concat(SPOTS, ","), worth = WORTH, price = PRICE,
    radius = customers[1] and math.tointeger(customers[1].transform.radio) }
end]]):format((settings.has_own_count and "n = " .. #settings.bag .. ", " or "") .. quoted(settings.bag),
    settings.has_own_count and "" or "local count = " .. #settings.bag,
    "push(" .. quoted(settings.waves):gsub(", ", ")\npush(") .. ")", settings.staggers and "i * 10" or "10",
    settings.radius):gsub("COUNT", count))
end

function game.expected(settings)
  return { spots = table.concat(settings.spots, ","), worth = settings.worth, price = settings.price,
    radius = settings.radius }
end

local function add_or_remove(list, random, item)
  if #list > 2 and random(2) == 1 then return table.remove(list, random(#list)) end
  table.insert(list, random(#list + 1), item)
end

game.edits = {
  function(settings, random) add_or_remove(settings.bag, random, ITEMS[random(#ITEMS)]) end,
  function(settings, random) add_or_remove(settings.waves, random, ITEMS[random(#ITEMS)]) end,
  function(settings, random)
    settings.last_spot = (settings.last_spot or 100) + 7
    add_or_remove(settings.spots, random, settings.last_spot)
  end,
  function(settings, random) settings.worth = random(9) end,
  function(settings, random) settings.radius = random(2, 20) end,
  function(settings, random) settings.price = random(30, 70) end,
}

game.certain = { radius = true, price = true }

return game
