-- The pack, in which like things stack, and what is worn.
local items = require "rules.items"
local world = require "rules.world"

local inventory = { SIZE = 10 }

---@param item string
---@return integer? index Of its stack.
function inventory.find(item)
  for index, stack in ipairs(world.run.hero.pack) do
    if stack.item == item then return index end
  end
end

---@param item string
---@return boolean
function inventory.has_room(item)
  local me = world.run.hero
  local needs_none = item == "gold" or item == "ember" or items[item].slot and not me.worn[items[item].slot]
  return needs_none or #me.pack < inventory.SIZE or inventory.find(item) ~= nil
end

---@param item string
function inventory.add(item)
  local pack = world.run.hero.pack
  local index = inventory.find(item) or #pack + 1
  pack[index] = { item = item, count = pack[index] and pack[index].count + 1 or 1 }
end

---@param item string One that is in the pack.
function inventory.remove(item)
  local pack, index = world.run.hero.pack, assert(inventory.find(item))
  pack[index].count = pack[index].count - 1
  if pack[index].count == 0 then table.remove(pack, index) end
end

---@return string? item What a thief gets, unless the pack is empty.
function inventory.lose_any()
  local pack = world.run.hero.pack
  if #pack == 0 then return nil end
  local item = pack[world.dice(#pack)].item
  inventory.remove(item)
  world.say(("The imp snatches your %s!"):format(items[item].name:lower()), "bad")
  return item
end

---What it replaces goes into the pack, or else on the floor.
---@param item string One that is not in the pack.
function inventory.wear(item)
  local me, slot = world.run.hero, assert(items[item].slot)
  local old = me.worn[slot]
  me.worn[slot] = item
  if old and inventory.has_room(old) then inventory.add(old) elseif old then world.drop(old, me.cell) end
  world.say(("You equip the %s. %s"):format(items[item].name:lower(), items[item].hint), "good")
  world.report("equipped")
end

---Takes what the hero stands on. Gear for an empty slot is put on at once.
function inventory.pick_up()
  local run, me = world.run, world.run.hero
  local item = run.items[me.cell]
  if not item then return end
  local name, slot = items[item].name:lower(), items[item].slot
  if not inventory.has_room(item) then return world.say(("Your pack has no room for the %s."):format(name), "hint") end
  run.items[me.cell] = nil
  if item == "ember" then
    run.outcome = "won"
    world.say("The Ember is yours.", "good")
    world.report("won", me.cell)
  elseif item == "gold" then
    local amount = world.dice(5, 15) * run.depth
    me.gold = me.gold + amount
    world.report("paid", me.cell, me, amount)
  elseif slot and not me.worn[slot] then
    inventory.wear(item)
  else
    inventory.add(item)
    world.say(("You take the %s. %s"):format(name, items[item].hint), "good")
    world.report("took")
  end
end

return inventory
