-- The levels, drawn with one character for each brick:
--   1 to 6  a colour            A to F  the same colours, in armour that takes two hits
--   *       a bomb              #       steel, which never breaks
-- A row that ends in < or > slides, starting that way.

---@class BreakoutLevel
---@field name string
---@field speed number The ball's, in pixels a second.
---@field rows string[]

---@type BreakoutLevel[]
return {
  {
    name = "Sundown", speed = 370,
    rows = {
      ".............",
      "....11111....",
      "..222222222..",
      ".3333*3*3333.",
      ".44444444444.",
      ".............",
      ".55555555555.",
    },
  },
  {
    name = "Twin gems", speed = 390,
    rows = {
      "...E.....A...",
      "..E5E...A1A..",
      ".E565E.A121A.",
      "E56*65*12*21A",
      ".E565E.A121A.",
      "..E5E...A1A..",
      "...E.....A...",
    },
  },
  {
    name = "Rush hour", speed = 410,
    rows = {
      "..AA*AAA*AA..>",
      ".............",
      "..2222*2222..<",
      ".............",
      "..44*444*44..>",
      ".............",
      "..555555555..<",
      ".............",
      "....#...#....>",
    },
  },
  {
    name = "Short fuse", speed = 430,
    rows = {
      ".............",
      ".*6*6*6*6*6*.",
      ".6FFF666FFF6.",
      ".*555555555*.",
      ".5444*4*4445.",
      ".*##33333##*.",
      ".2..2B*B2..2.",
      ".*.........*.",
    },
  },
  {
    name = "Heart of the night", speed = 450,
    rows = {
      "..FFF...FFF..",
      ".F111F.F111F.",
      ".F1*21F12*1F.",
      ".F122333221F.",
      "..F123*321F..",
      "...F12321F...",
      "....F1*1F....",
      ".....F1F.....",
      "......F......",
      ".............",
      "..#5E5.5E5#..>",
    },
  },
}
