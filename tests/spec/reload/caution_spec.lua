-- A value is worked out again only where the result is sure. Otherwise it stays, and the edit is named.
local reloading = require "tests.support.reloading"

local TILES = [[local COLOURS, tiles = { hit = "green", near = "orange", miss = "gray" }, {}
for i = 1, 3 do tiles[i] = add("cuadrado", { relleno = "white" }) end
local typed, state = "", { typed = "" }
local function mark(guess, i)
  local letter = guess:sub(i, i)
  if letter == ("cat"):sub(i, i) then return "hit" end
  return ("cat"):find(letter, 1, true) and "near" or "miss"
end
local function paint(i, m) tiles[i].transform.relleno = COLOURS[m] or "black" end
function look() return tiles[1].transform.relleno, tiles[2].transform.relleno, tiles[3].transform.relleno end
]]

for way, submit in pairs {
  ["a variable"] = [[typed = "ctx"
    for i = 1, 3 do local m = mark(typed, i) tiles[i].transform.relleno = COLOURS[m] end typed = ""]],
  ["a caller's variable"] = 'typed = "ctx" for i = 1, 3 do paint(i, mark(typed, i)) end typed = ""',
  ["a field"] = 'state.typed = "ctx" for i = 1, 3 do paint(i, mark(state.typed, i)) end state.typed = ""',
  ["a field, with no local between"] = [[state.typed = "ctx"
    for i = 1, 3 do tiles[i].transform.relleno = COLOURS[mark(state.typed, i)] end state.typed = ""]],
} do
  describe("tiles that were painted from " .. way .. ", which has since been cleared, stay", function()
    local source = TILES .. "function play() " .. submit .. " end"

    it("when a key is renamed", function()
      local game = reloading(source)
      game:edit("hit =", "right =", '"hit"', '"right"')
      assert.equal("green orange gray", game:ask "look()")
    end)

    it("and are named, when the function would now take the cleared value otherwise", function()
      local game = reloading(source)
      game:edit('"gray"', '"silver"') -- An earlier save must not pass the cleared value off as the one that was used.
      game:edit('"silver"', '"gray"')
      assert.matches("F10$", game:edit('return ("cat")', 'return letter ~= "" and ("cat")')[1])
      assert.equal("green orange gray", game:ask "look()")
    end)
  end)
end

it("such tiles still follow their colours", function()
  local game = reloading(TILES .. [[function play()
    typed = "ctx" for i = 1, 3 do paint(i, mark(typed, i)) end typed = "" end]])
  assert.same({ {}, "lime gold gray" }, { game:edit('"green"', '"lime"', '"orange"', '"gold"'), game:ask "look()" })
end)

it("a value whose key has gone from its table stays, and is named", function()
  local game = reloading(TILES .. [[function play() state.kind = ("tih"):reverse()
    tiles[1].transform.relleno = COLOURS[state.kind] end]])
  assert.matches("F10$", game:edit("hit =", "right =")[1])
  assert.equal("green white white", game:ask "look()")
end)

describe("a first value that every step goes on from is named, if it was given", function()
  for way, maker in pairs {
    ["in a constructor"] = "local function new() return { patience = PATIENCE } end",
    ["to a new table"] = "local function new() local self = {} self.patience = PATIENCE return self end",
    ["in an initializer"] = [[local Guest = {} function Guest:init() self.patience = PATIENCE end
      local function new() local guest = setmetatable({}, { __index = Guest }) guest:init() return guest end]],
  } do
    it(way, function()
      local game = reloading("local PATIENCE, queue = 200, {}\n" .. maker .. [[

        function play() table.insert(queue, new()) end
        function g.updateListener()
          for _, guest in ipairs(queue) do guest.patience = guest.patience - 1 end
        end]]):steps(30)
      assert.matches("^PATIENCE .*F10$", game:edit("200", "300")[1])
    end)
  end

  it("as a literal, in a function that has run again", function()
    local game = reloading([[local ship
      local function spawn() ship = { x = 340, y = 60, vx = 0 } end
      function play() spawn() end
      function g.updateListener() ship.x, ship.y = ship.x + ship.vx / 60, ship.y + 1 end
      spawn()]]):steps(30)
    assert.matches("^x .*F10$", game:edit("340", "200")[1])
    game:ask "play()"
    game:ask "collectgarbage()"
    assert.same({ {}, "200.0" }, { game:steps(3):kept(), game:ask "ship.x" })
  end)
end)
