-- The dungeon, from the top down. An item of a list that is named twice is twice as likely.

---@class Floor
---@field name string
---@field tiles string Its sheet in art/.
---@field caves? boolean Its rooms are ragged, and have no doors.
---@field count integer Of monsters.
---@field monsters string[]
---@field gear string[][] One of each list lies on the floor.
---@field boss? string It waits in place of the stairs.

local RINGS = { "owl", "leech", "thorns" }

---@type Floor[]
return {
  {
    name = "The Cellars", tiles = "crypt", count = 8, monsters = { "rat", "rat", "rat", "bat", "slime" },
    gear = { { "dagger" }, { "jerkin" } },
  },
  {
    name = "The Ossuary", tiles = "crypt", count = 11, monsters = { "rat", "bat", "slime", "archer", "archer", "imp" },
    gear = { { "spear", "axe" }, RINGS },
  },
  {
    name = "The Grottoes", tiles = "caves", caves = true, count = 13,
    monsters = { "bat", "bat", "slime", "slime", "archer", "ogre" }, gear = { { "mail" }, { "spear", "axe" } },
  },
  {
    name = "The Hollows", tiles = "caves", caves = true, count = 14,
    monsters = { "bat", "slime", "archer", "imp", "ogre", "shade", "shade" }, gear = { { "sword", "maul" }, RINGS },
  },
  {
    name = "The Cold Forge", tiles = "forge", count = 16, monsters = { "archer", "archer", "imp", "ogre", "shade" },
    gear = { { "plate" }, { "sword", "maul" } },
  },
  {
    name = "The Last Hearth", tiles = "forge", count = 10, monsters = { "archer", "ogre", "shade" },
    gear = { RINGS }, boss = "snuffer",
  },
}
