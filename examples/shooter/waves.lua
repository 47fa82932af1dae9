-- The attack. A wave's squads arrive one after another: each is a kind from enemies.lua and a number.

---@class ShooterWave
---@field name string
---@field gap number Seconds between squads, unless the sky is cleared sooner.
---@field squads { [1]: string, [2]: integer }[]

---@type ShooterWave[]
return {
  { name = "Scouts", gap = 4, squads = { { "drone", 3 }, { "drone", 5 }, { "drone", 7 } } },
  { name = "Needles", gap = 4, squads = { { "dart", 3 }, { "drone", 7 }, { "dart", 5 }, { "drone", 8 } } },
  { name = "Crossfire", gap = 3, squads = { { "gunner", 3 }, { "drone", 9 }, { "gunner", 4 }, { "dart", 6 } } },
  { name = "The nest", gap = 3, squads = { { "hive", 3 }, { "mite", 16 }, { "hive", 4 }, { "gunner", 4 } } },
  {
    name = "Stampede", gap = 2,
    squads = { { "drone", 16 }, { "dart", 8 }, { "mite", 24 }, { "drone", 18 }, { "dart", 10 }, { "mite", 24 } },
  },
  {
    name = "Siege", gap = 2,
    squads = { { "gunner", 7 }, { "hive", 4 }, { "drone", 16 }, { "gunner", 7 }, { "dart", 10 } },
  },
  {
    name = "Everything", gap = 2,
    squads = { { "hive", 6 }, { "dart", 10 }, { "gunner", 7 }, { "drone", 22 }, { "hive", 6 }, { "dart", 12 } },
  },
  { name = "The Devourer", gap = 7, squads = { { "boss", 1 }, { "drone", 10 }, { "dart", 6 }, { "hive", 3 } } },
}
