-- The bits of `capa` and `mascara`.
return { HERO = 1, ENEMY = 2, GRAVE = 4, SHOT = 8, CURSE = 16, PICKUP = 32, GEM = 64 }
