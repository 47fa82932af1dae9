-- The plain Lua that games do: a set of entities with churn, a spatial hash with string keys, and a sorted draw list.
-- It also runs in the stock interpreter. Arguments: tables, the number of entities, and there the number of steps.
if not g then package.path = arg[0]:gsub("[^/]*$", "?.lua", 1) end
local random = require "common.random"
local count = math.tointeger(arg[2])

local entities, hash, born, steps, met, order = {}, {}, 0, 0, 0, 0

local function leave(entity)
  local bucket = hash[entity.key]
  bucket[entity] = nil
  if next(bucket) == nil then hash[entity.key] = nil end
end

local function enter(entity, key)
  hash[key] = hash[key] or {}
  hash[key][entity], entity.key = true, key
end

local function key_of(entity) return math.floor(entity.x / 32) .. "," .. math.floor(entity.y / 32) end

local function spawn()
  born = born + 1
  local entity = {
    id = born, x = random() * 2000, y = random() * 2000, vx = random() * 8 - 4, vy = random() * 8 - 4,
    life = 1 + math.floor(random() * 60),
  }
  entities[entity] = true
  enter(entity, key_of(entity))
end
for _ = 1, count do spawn() end

local function behind(a, b) return a.y < b.y end

local function step()
  local list = {}
  for entity in pairs(entities) do
    entity.x, entity.y, entity.life = entity.x + entity.vx, entity.y + entity.vy, entity.life - 1
    if entity.life == 0 then
      entities[entity] = nil
      leave(entity)
    else
      local key = key_of(entity)
      if key ~= entity.key then
        leave(entity)
        enter(entity, key)
      end
      list[#list + 1] = entity
    end
  end
  for _, bucket in pairs(hash) do
    for entity in pairs(bucket) do met = met + entity.id % 2 end
  end
  for _ = #list + 1, count do spawn() end
  table.sort(list, behind)
  steps, order = steps + 1, order + list[#list // 2].id
end

local function work() return ("steps %d, born %d, met %d, order %d"):format(steps, born, met, order) end

if g then
  g.updateListener = step
  require "common.play"(work)
else
  for _ = 1, math.tointeger(arg[3]) do step() end
  if arg[4] then print(work()) end
end
