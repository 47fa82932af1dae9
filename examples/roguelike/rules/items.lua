-- What can be found. Each key is also a tag of the atlas. What has no slot is used up, as consumables.lua says.

---@class Item
---@field name string
---@field hint string
---@field slot? "weapon"|"body"|"ring"
---@field attack? integer
---@field armour? integer
---@field light? integer Cells of sight.
---@field ambush? integer Added to the 2 that multiplies a blow on a helpless monster.
---@field reach? integer Cells beyond the first.
---@field sweep? integer
---@field stun? integer The chance in 100.
---@field leech? integer Health for each kill.
---@field thorns? integer

---@type table<string, Item>
return {
  dagger = { name = "Dagger", slot = "weapon", attack = 1, ambush = 2, hint = "Fourfold on the sleeping or stunned." },
  spear = { name = "Spear", slot = "weapon", attack = 2, reach = 1, hint = "Strikes two cells ahead." },
  axe = { name = "Axe", slot = "weapon", attack = 2, sweep = 1, hint = "Strikes all that are around you." },
  maul = { name = "Maul", slot = "weapon", attack = 3, stun = 25, hint = "One blow in four stuns." },
  sword = { name = "Sword", slot = "weapon", attack = 5, hint = "Plain, and very sharp." },

  jerkin = { name = "Jerkin", slot = "body", armour = 1, hint = "Better than a shirt." },
  mail = { name = "Mail", slot = "body", armour = 2, hint = "Its last owner was less careful." },
  plate = { name = "Plate", slot = "body", armour = 4, light = -1, hint = "The visor costs a cell of sight." },

  owl = { name = "Owl ring", slot = "ring", light = 2, ambush = 1, hint = "See further, and ambush harder." },
  leech = { name = "Leech ring", slot = "ring", leech = 1, hint = "Each kill heals you by 1." },
  thorns = { name = "Thorn ring", slot = "ring", thorns = 2, hint = "What strikes you up close takes 2." },

  tonic = { name = "Tonic", hint = "Restores half of your health." },
  elixir = { name = "Elixir", hint = "Adds 4 to your health, for good." },
  oil = { name = "Oil", hint = "Fills half of the lantern." },
  bomb = { name = "Firebomb", hint = "Burns the nearest monster in sight, and those around it." },
  flash = { name = "Flash scroll", hint = "Stuns every monster in sight." },
  blink = { name = "Blink scroll", hint = "Takes you far away." },
  chart = { name = "Chart scroll", hint = "Shows the whole floor." },

  gold = { name = "Gold", hint = "It counts toward your score." },
  ember = { name = "Ember", hint = "The last fire of the sun." },
}
