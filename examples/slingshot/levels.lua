-- The levels. Each has its acorns, and gives three stars for winning with `par` of them.
local pieces = require "pieces"
local rigs = require "rigs"
local scenery = require "scenery"

local GROUND = scenery.GROUND
local block, grub, keg, storey = pieces.block, pieces.grub, pieces.keg, pieces.storey

---@type { name: string, hint: string, acorns: integer, par: integer, build: fun() }[]
return {
  {
    name = "Lookout", hint = "Drag back and let go, or use the arrows and Space", acorns = 3, par = 1,
    build = function()
      local first = storey("wood", 900, GROUND, 130, 110)
      local second = storey("wood", 900, first, 110, 100)
      grub(900, first)
      grub(900, storey("glass", 900, second, 90, 80))
    end,
  },
  {
    name = "Powder store", hint = "Glass is weak, stone is strong, and kegs go off", acorns = 3, par = 1,
    build = function()
      for level = 0, 2 do block("stone", 740, GROUND - 44 * level, 44, 44) end
      for x = 860, 1120, 130 do storey(x == 990 and "glass" or "wood", x, GROUND, 128, 100) end
      for x = 925, 1055, 130 do storey("glass", x, GROUND - 100, 128, 90) end
      grub(990, storey("wood", 990, GROUND - 190, 110, 80))
      grub(860, GROUND)
      grub(1120, GROUND)
      keg(990, GROUND)
      keg(1055, GROUND - 100)
    end,
  },
  {
    name = "By a thread", hint = "Cut the rope", acorns = 3, par = 1,
    build = function()
      scenery.earth(800, GROUND - 220, 50, 220)
      rigs.boulder(960, 110, 7)
      local first = storey("wood", 960, GROUND, 170, 80)
      storey("glass", 960, first, 150, 80)
      grub(940, GROUND)
      keg(982, GROUND)
      grub(960, first)
      grub(1080, GROUND)
    end,
  },
  {
    name = "The crossing", hint = "The bridge will not take much more", acorns = 4, par = 2,
    build = function()
      scenery.earth(620, 430, 70, GROUND - 430)
      scenery.earth(1070, 430, 130, GROUND - 430)
      rigs.bridge(696, 1064, 438, 7)
      block("stone", 880, 455, 36, 36)
      grub(842, 454)
      grub(918, 454)
      grub(1135, storey("wood", 1135, 430, 100, 90))
      block("wood", 655, 430, 20, 90)
      keg(880, GROUND)
    end,
  },
  {
    name = "Caravan", hint = "Aim where it is going to be", acorns = 4, par = 2,
    build = function()
      scenery.earth(520, GROUND - 110, 60, 110)
      local deck = rigs.cart(930, 130)
      local first = storey("wood", 930, deck, 150, 90)
      grub(930, deck)
      grub(930, first)
      storey("glass", 930, first, 110, 80)
      grub(550, GROUND - 110)
    end,
  },
  {
    name = "The mill", hint = "Mind the sails", acorns = 5, par = 3,
    build = function()
      rigs.windmill(620, 470)
      rigs.balloon(800, 170)
      local first = storey("stone", 1020, GROUND, 170, 100)
      local second = storey("wood", 1020, first, 140, 100)
      grub(1020, storey("glass", 1020, second, 100, 80))
      grub(1042, first)
      keg(1000, first)
      grub(1180, GROUND)
      storey("wood", 1180, GROUND, 100, 80)
    end,
  },
}
