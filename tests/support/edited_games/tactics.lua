-- A board, bars and captions that play works out from constants, definitions and formats, by way of locals, helpers,
-- methods and tweens. Whatever is saved, each must agree with the code that the game then runs.
local game = {}

local FORMATS = {
  'self.name .. ":" .. self.hp', '("%s:%d/%d"):format(self.name, self.hp, self.max)', 'self.hp .. "hp:" .. self.name',
}
local COLOURS, NAMES = { "red", "gold", "teal", "plum", "tan", "white" }, { "Knight", "Mage", "Orc", "Bat", "Imp" }

function game.settings(random)
  return { tile = 40, origin = 60, bar = 100, format = 1, inset = 4, on = "yellow", off = "silver", word = "Turn",
    names = { "Knight", "Mage" }, hp = { 30, 20 }, colours = { "red", "gold" }, lanes = { 10, 50, 90 },
    slides = random(2) == 1 }
end

function game.source(settings)
  local function fill(text)
    return (text:gsub("%$(%a+)(%d?)", function(name, index)
      return name == "format" and FORMATS[settings.format] or tostring(settings[name]):find("^table")
        and settings[name][tonumber(index)] or tostring(settings[name])
    end))
  end
  return fill [[
local TILE, ORIGIN = $tile, $origin
local BAR <const> = $bar
local LOOK = { on = "$on", off = "$off" }
local LANES = { $lanes1, $lanes2, $lanes3 }
local KINDS = {
  { name = "$names1", hp = $hp1, colour = "$colours1" },
  { name = "$names2", hp = $hp2, colour = "$colours2" },
}
]], fill [[
local function pixel(column) return ORIGIN + column * TILE end
local function square(x, size, colour)
  return g.AgregarFigura(g.Figura{ tipo = "cuadrado",
    transform = g.Transform{ x = x, anchura = size, relleno = colour } })
end
local function piece(column, colour) return square(pixel(column), TILE - $inset, colour) end
local Unit, units, marks, turn, chosen = {}, {}, {}, 0, 1
Unit.__index = Unit
function Unit:caption() return $format end
function Unit:refresh()
  local share = self.hp / self.max
  self.bar.transform.anchura, self.label.transform.texto = BAR * share, self:caption()
  self.label.transform.x = self.bar.transform.anchura + 8
end
local function recruit(kind, column)
  local unit = setmetatable({ kind = kind, name = kind.name, hp = kind.hp, max = kind.hp, column = column }, Unit)
  unit.body, unit.bar, unit.label = piece(column, kind.colour), square(0, 1, LOOK.off), add("texto", {})
  unit:refresh()
  units[#units + 1] = unit
end
local function choose(index)
  chosen = index
  for place, unit in ipairs(units) do unit.bar.transform.relleno = place == chosen and LOOK.on or LOOK.off end
end
local function heading() return "$word" .. turn end
recruit(KINDS[1], 0)
recruit(KINDS[2], 1)
choose(1)
local wall, banner = piece(9, "black"), add("texto", { texto = heading() })
function act()
  local choice, unit = math.random(6), units[math.random(#units)]
  if choice == 1 then
    recruit(KINDS[math.random(#KINDS)], math.random(8))
    choose(chosen)
  elseif choice == 2 and unit.hp > 1 then
    unit.hp = unit.hp - 1
    unit:refresh()
  elseif choice == 3 then
    unit.column = math.random(8)
    if $slides then
      g.Interpolar(unit.body.transform, 0.02, { x = pixel(unit.column) })
    else
      unit.body.transform.x = pixel(unit.column)
    end
  elseif choice == 4 then
    choose(math.random(#units))
  elseif choice == 5 then
    local lane = math.random(#LANES)
    marks[#marks + 1] = { lane = lane, figure = square(LANES[lane] - TILE / 2, math.random(3) * TILE, "black") }
  else
    turn = turn + 1
    banner.transform.texto = "$word" .. turn
  end
end
function check()
  assert(wall.transform.x == pixel(9) and banner.transform.texto == heading(), "the wall or the banner is stale")
  for place, unit in ipairs(units) do
    local body, bar, label = unit.body.transform, unit.bar.transform, unit.label.transform
    assert(body.x == pixel(unit.column) and body.anchura == wall.transform.anchura, "a unit is off the board")
    assert(body.relleno == unit.kind.colour and unit.name == unit.kind.name, "a unit is not of its kind")
    assert(unit.max == unit.kind.hp and math.abs(bar.anchura - BAR * unit.hp / unit.max) < 1e-9, "a bar is stale")
    assert(label.texto == unit:caption() and label.x == bar.anchura + 8, "a caption is stale")
    assert(bar.relleno == (place == chosen and LOOK.on or LOOK.off), "a highlight is stale")
  end
  for _, mark in ipairs(marks) do
    local at = mark.figure.transform
    assert(at.x == LANES[mark.lane] - TILE / 2 and at.anchura % TILE == 0, "a mark is off its lane")
  end
end
function look()
  return { tile = TILE, origin = ORIGIN, bar = BAR, on = LOOK.on, lane = LANES[2], name = KINDS[1].name,
    inset = math.tointeger(TILE - wall.transform.anchura), word = heading():match("%a+") }
end]]
end

function game.expected(settings)
  return { tile = settings.tile, origin = settings.origin, bar = settings.bar, on = settings.on,
    lane = settings.lanes[2], name = settings.names[1], inset = settings.inset, word = settings.word }
end

game.edits = {
  function(settings, random) settings.tile = random(20, 60) end,
  function(settings, random) settings.origin = random(0, 90) end,
  function(settings, random) settings.bar = random(50, 150) end,
  function(settings, random) settings.inset = random(0, 9) end,
  function(settings, random) settings.format = random(#FORMATS) end,
  function(settings, random) settings[random(2) == 1 and "on" or "off"] = COLOURS[random(#COLOURS)] end,
  function(settings, random) settings.word = NAMES[random(#NAMES)] end,
  function(settings, random) settings.names[random(2)] = NAMES[random(#NAMES)] end,
  function(settings, random) settings.hp[random(2)] = random(20, 50) end,
  function(settings, random) settings.colours[random(2)] = COLOURS[random(#COLOURS)] end,
  function(settings, random) settings.lanes[random(3)] = random(0, 200) end,
}

game.certain = {
  tile = true, origin = true, bar = true, on = true, lane = true, name = true, inset = true, word = true,
}

return game
