-- The monsters. Each key is also a tag of the atlas.

---@class Species
---@field name string
---@field hint string Shown when it is first met, and under the pointer.
---@field behaviour string A function of behaviours.lua.
---@field health integer
---@field attack integer
---@field experience integer
---@field blood string
---@field splits? string What two of it leaves when it dies.
---@field drains? integer The oil that each of its blows takes.
---@field carries? string An item that it drops.

---@type table<string, Species>
return {
  rat = {
    name = "rat", hint = "It runs when it is hurt.",
    behaviour = "coward", health = 6, attack = 2, experience = 2, blood = "#e0453a",
  },
  bat = {
    name = "bat", hint = "It is quick, but cannot fly straight.",
    behaviour = "flutter", health = 5, attack = 3, experience = 2, blood = "#b070e8",
  },
  slime = {
    name = "slime", hint = "It splits in two.",
    behaviour = "hunter", health = 9, attack = 3, experience = 2, blood = "#7ddc52", splits = "slimelet",
  },
  slimelet = {
    name = "slimelet", hint = "It splits no further.",
    behaviour = "hunter", health = 3, attack = 1, experience = 1, blood = "#7ddc52",
  },
  archer = {
    name = "archer", hint = "Step out of its line of fire.",
    behaviour = "archer", health = 11, attack = 7, experience = 4, blood = "#e8dcc0",
  },
  imp = {
    name = "imp", hint = "It steals from your pack, and runs.",
    behaviour = "thief", health = 12, attack = 4, experience = 4, blood = "#e0453a", carries = "gold",
  },
  ogre = {
    name = "ogre", hint = "Leave the red cells before its club falls.",
    behaviour = "brute", health = 30, attack = 15, experience = 8, blood = "#962637",
  },
  shade = {
    name = "shade", hint = "It drinks your oil, and shuns firelight.",
    behaviour = "lurker", health = 22, attack = 8, experience = 6, blood = "#6a3fa8", drains = 12,
  },
  snuffer = {
    name = "Snuffer", hint = "It has the Ember. Fight it by firelight.",
    behaviour = "boss", health = 170, attack = 10, experience = 0, blood = "#8ff0f0", drains = 8, carries = "ember",
  },
}
