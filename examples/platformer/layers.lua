-- Collision layers: two bodies meet when each one's `capa` has a bit in the other's `mascara`.
return {
  GROUND = 1, -- The default, so the maps' tiles are on it.
  HERO = 2,
  ENEMY = 4,
  ITEM = 8,
}
