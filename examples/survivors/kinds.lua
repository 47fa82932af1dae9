-- The kinds of enemy. Each is drawn from the atlas's tag of its name.

---@class Kind
---@field health number
---@field speed number
---@field bite number
---@field worth integer The experience in its gem.
---@field margin number How far its body lies inside its picture.
---@field flies? boolean Over graves.
---@field title? string A boss has one.

---@type table<string, Kind>
return {
  spider = { health = 6, speed = 36, bite = 3, worth = 1, margin = 1 },
  bat = { health = 5, speed = 62, bite = 3, worth = 1, margin = 2, flies = true },
  zombie = { health = 14, speed = 27, bite = 5, worth = 1, margin = 2 },
  skeleton = { health = 30, speed = 38, bite = 7, worth = 2, margin = 2 },
  ghost = { health = 45, speed = 52, bite = 7, worth = 3, margin = 3, flies = true },
  pumpkin = { health = 150, speed = 30, bite = 12, worth = 6, margin = 2 },
  gourd = { health = 900, speed = 42, bite = 12, worth = 40, margin = 6, flies = true, title = "The Gourd King" },
  snuffer = { health = 11000, speed = 45, bite = 18, worth = 0, margin = 10, flies = true, title = "The Snuffer" },
}
