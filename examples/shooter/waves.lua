-- The attack. A wave's squads arrive one after another: each is a kind from enemies.lua and a number.

---@class ShooterWave
---@field name string
---@field gap number Seconds between squads, unless the sky is cleared sooner.
---@field squads { [1]: string, [2]: integer }[]

---@type ShooterWave[]
return {
  { name = "Scouts", gap = 4, squads = { { "drone", 3 }, { "drone", 5 }, { "drone", 7 } } },
  { name = "Needles", gap = 4, squads = { { "dart", 2 }, { "drone", 6 }, { "dart", 4 }, { "drone", 6 } } },
  { name = "Crossfire", gap = 4, squads = { { "gunner", 2 }, { "drone", 8 }, { "gunner", 3 }, { "dart", 4 } } },
  { name = "The nest", gap = 4, squads = { { "hive", 2 }, { "mite", 10 }, { "hive", 3 }, { "gunner", 2 } } },
  {
    name = "Stampede", gap = 2.5,
    squads = { { "drone", 12 }, { "dart", 6 }, { "mite", 16 }, { "drone", 12 }, { "dart", 8 }, { "mite", 16 } },
  },
  {
    name = "Siege", gap = 3.5,
    squads = { { "gunner", 5 }, { "hive", 3 }, { "drone", 10 }, { "gunner", 5 }, { "dart", 6 } },
  },
  {
    name = "Everything", gap = 3,
    squads = { { "hive", 4 }, { "dart", 8 }, { "gunner", 5 }, { "drone", 16 }, { "hive", 4 }, { "dart", 8 } },
  },
  { name = "The Devourer", gap = 9, squads = { { "boss", 1 }, { "drone", 8 }, { "dart", 5 } } },
}
