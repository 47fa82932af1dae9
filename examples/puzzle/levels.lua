-- The gardens. `par` is the fewest turns that solve one, which the specs check.
--
--   .  empty     /  \   mirror     r> g< b^ bv     a red, green or blue lamp, and where it points
--   #  rock      // \\  glass      R G B Y M C W   a flower: red, green, blue, yellow, magenta, cyan or white
return {
  {
    name = "First light", par = 1, hint = "Click the mirror to turn it.",
    plan = [[
      .  .  .  .  .
      g> .  .  /  .
      .  .  .  .  .
      .  #  .  G  .
    ]],
  },
  {
    name = "Round the rock", par = 2, hint = "Light passes through flowers. Open them all at once.",
    plan = [[
      .  /  .  R  /
      .  .  .  .  .
      r> \  #  .  R
      .  .  .  .  .
    ]],
  },
  {
    name = "Winding path", par = 3, hint = "Not every mirror is needed.",
    plan = [[
      #  G  /  .  /
      .  .  .  .  .
      .  .  .  .  .
      .  /  .  G  \
      \  /  g^ .  .
    ]],
  },
  {
    name = "Two lamps", par = 5, hint = "Each flower opens only to its own colour.",
    plan = [[
      .  rv \  .  \  R
      .  .  .  .  .  .
      b> .  \  .  .  \
      #  /  \  .  .  .
      .  .  #  .  B  /
    ]],
  },
  {
    name = "Glass", par = 3, hint = "Glass reflects the light, and lets it through too.",
    plan = [[
      /  \  .  .  \  .
      #  .  .  .  B  .
      B  .  .  .  \\ .
      .  .  .  .  .  .
      .  /  .  B  .  b<
    ]],
  },
  {
    name = "Marigold", par = 5, hint = "Colours mix: red and green make yellow.",
    plan = [[
      .  rv \  .  \  R
      .  .  .  .  .  .
      g> .  \  .  Y  \
      #  /  \  .  .  .
      .  .  #  .  G  /
    ]],
  },
  {
    name = "Violets", par = 6, hint = "The marks under a flower show the lamps that it needs.",
    plan = [[
      \  .  /  \\ \  .
      .  .  B  .  .  .
      .  .  .  .  .  .
      .  .  /  .  M  \
      B  #  .  .  /  M
      r> .  .  \  .  b^
    ]],
  },
  {
    name = "Still water", par = 6, hint = "Both faces of a mirror reflect.",
    plan = [[
      \  .  .  \  .  .  \
      .  .  /  .  .  .  .
      G  .  .  .  .  .  /
      \  .  .  C  .  .  b<
      /  .  /  .  .  .  .
      C  .  \\ // G  .  g<
    ]],
  },
  {
    name = "Three lamps", par = 7, hint = "Try working back from a flower.",
    plan = [[
      .  .  G  .  gv .  .
      /  .  .  \  .  /  .
      \  .  .  Y  \  .  b<
      .  .  .  .  .  /  M
      .  .  .  .  B  .  .
      \  .  /  r^ /  .  \
    ]],
  },
  {
    name = "Moonflower", par = 7, hint = "White takes all three.",
    plan = [[
      .  .  bv gv G  .  .
      .  .  .  .  .  .  .
      #  /  \  W  /  .  /
      \  .  .  // C  .  \
      M  .  .  .  \  .  .
      /  R  \  r^ .  .  .
    ]],
  },
  {
    name = "Thicket", par = 7, hint = "One colour too many keeps a flower shut.",
    plan = [[
      .  .  .  #  /  M  .  /
      .  .  .  .  .  .  .  .
      \  .  .  .  Y  .  .  Y
      C  .  .  /  .  .  /  //
      \  .  G  /  .  // B  b<
      g> .  .  \  r^ #  \  .
    ]],
  },
  {
    name = "Full bloom", par = 9, hint = "The whole garden is waiting.",
    plan = [[
      .  \  .  C  \  rv \\ /
      .  .  .  .  .  R  .  .
      B  /  M  .  \  /  .  .
      .  .  .  /  Y  .  .  \
      .  .  .  \  // .  .  R
      .  b^ /  .  \  .  g^ .
    ]],
  },
}
