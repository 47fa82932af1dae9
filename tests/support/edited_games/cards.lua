-- A deck, a hand and a discard pile, with a face on the screen for each card in the hand.
local NAMES = { "strike", "block", "heal", "poison", "dodge", "curse", "rally", "frost" }
local COLORS = { "navy", "teal", "olive", "maroon", "purple" }

local game = {}

function game.settings(random)
  return { cards = { { "strike", 3, 6 }, { "block", random(3), 5 }, { "heal", 2, 4 } }, color = "navy", limit = 40,
    shuffles = random(3) > 1, copies = random(2) == 1, dealt = random(0, 2) }
end

function game.source(settings)
  local lines = {}
  for index, card in ipairs(settings.cards) do
    lines[index] = ('  { name = "%s", copies = %d, power = %d },'):format(table.unpack(card))
  end
  return ("local CARDS = {\n%s\n}\nlocal LIMIT = %d\n"):format(table.concat(lines, "\n"), settings.limit), ([[
local deck, hand, discards, faces, left = {}, {}, {}, {}, 0
for _, card in ipairs(CARDS) do
  for _ = 1, card.copies do
    deck[#deck + 1], left = %s, left + 1
  end
end
%s
local function draw()
  local card = table.remove(deck)
  hand[#hand + 1], left = card, left - 1
  faces[#faces + 1] = g.AgregarFigura(g.Figura{ tipo = "texto",
    transform = g.Transform{ texto = card.name, relleno = "%s" } })
end
for _ = 1, %d do draw() end
function act()
  if #deck > 0 and #hand < LIMIT and math.random(3) > 1 then return draw() end
  if #hand == 0 then return end
  local place = math.random(#hand)
  g.QuitarFigura(table.remove(faces, place))
  table.insert(discards, table.remove(hand, place))
end
function check()
  local held = {}
  for _, pile in ipairs{ deck, hand, discards } do
    for _, card in ipairs(pile) do held[card.name] = (held[card.name] or 0) + 1 end
  end
  for _, card in ipairs(CARDS) do
    assert(held[card.name] == card.copies, card.name .. " is not conserved")
    held[card.name] = nil
  end
  assert(not next(held), "a card of no kind")
  assert(left == #deck and #faces == #hand and #g.figuras == #hand, "a count is not its list's length")
  for i, card in ipairs(hand) do assert(faces[i].transform.texto == card.name, "a face shows another card") end
end
function look()
  local cards, color = {}, nil
  for i, card in ipairs(CARDS) do cards[i] = card.name .. card.copies .. "/" .. card.power end
  for _, face in ipairs(faces) do
    color = (color or face.transform.relleno) == face.transform.relleno and face.transform.relleno or "?"
  end
  return { cards = table.concat(cards, ","), color = color, limit = LIMIT }
end]]):format(settings.copies and "{ name = card.name }" or "card", settings.shuffles and
    "for i = #deck, 2, -1 do local j = math.random(i) deck[i], deck[j] = deck[j], deck[i] end" or "", settings.color,
    settings.dealt)
end

function game.expected(settings)
  local cards = {}
  for index, card in ipairs(settings.cards) do cards[index] = ("%s%d/%d"):format(table.unpack(card)) end
  return { cards = table.concat(cards, ","), color = settings.color, limit = settings.limit }
end

local function unused_name(settings, random)
  local name = NAMES[random(#NAMES)]
  for _, card in ipairs(settings.cards) do
    if card[1] == name then return unused_name(settings, random) end
  end
  return name
end

game.edits = {
  function(settings, random)
    if #settings.cards > 5 then return end
    table.insert(settings.cards, random(#settings.cards + 1), { unused_name(settings, random), random(3), random(9) })
  end,
  function(settings, random)
    if #settings.cards > 3 then table.remove(settings.cards, random(#settings.cards)) end
  end,
  function(settings, random) table.insert(settings.cards, table.remove(settings.cards, random(#settings.cards))) end,
  function(settings, random) settings.cards[random(#settings.cards)][1] = unused_name(settings, random) end,
  function(settings, random) settings.cards[random(#settings.cards)][2] = random(4) end,
  function(settings, random) settings.cards[random(#settings.cards)][3] = random(10, 99) end,
  function(settings, random) settings.color = COLORS[random(#COLORS)] end,
  function(settings, random) settings.limit = random(30, 70) end,
}

-- These are expected to show whatever play has done.
game.certain = { color = true, limit = true }

return game
