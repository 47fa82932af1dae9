-- Games with invariants of their own, under random play and random edits. SEEDS sets how many of each are tried, from
-- FIRST_SEED on.
local reloading = require "tests.support.reloading"

local SEEDS, SAVES = tonumber(os.getenv "SEEDS") or 4, 12
local FIRST_SEED = tonumber(os.getenv "FIRST_SEED") or 1

local LAYOUTS = {
  ["at the top level"] = function(constants, body) return { ["main.lua"] = constants .. body } end,
  ["in a scene"] = function(constants, body)
    return { ["main.lua"] = constants .. 'g.Escena("a", function()\n' .. body .. '\nend)\ng.CambiarEscena("a")' }
  end,
  ["in a module that play requires"] = function(constants, body)
    return { ["main.lua"] = 'function play() require "rules" end', ["rules.lua"] = constants .. body }
  end,
}

local function look(game)
  local seen = {}
  local printed = game:ask "for name, value in pairs(look()) do print(name .. '=' .. value) end"
  for name, value in printed:gmatch("(%w+)=(%S*)") do seen[name] = value end
  return seen
end

local function spell(value)
  if type(value) ~= "table" then return tostring(value) end
  local pieces = {}
  for key, item in pairs(value) do pieces[#pieces + 1] = (math.type(key) and "" or key .. "=") .. spell(item) end
  return "{" .. table.concat(pieces, " ") .. "}"
end

local function try(rules, layout, seed)
  math.randomseed(seed)
  local settings = rules.settings(math.random)
  local history = { spell(settings) }
  local files = layout(rules.source(settings))
  local name, game = files["rules.lua"] and "rules.lua" or "main.lua", reloading(files, seed)
  local function verify(kept)
    local context = table.concat(history, "\n")
    local holds, problem = pcall(game.ask, game, "check()")
    assert(holds, tostring(problem) .. "\n" .. context)
    local expected = rules.expected(settings)
    for aspect, value in pairs(look(game)) do
      local is_named = kept[1] and not rules.certain[aspect]
      assert(value == tostring(expected[aspect]) or is_named, aspect .. " is still " .. value .. "\n" .. context)
    end
  end
  for _ = 1, SAVES do
    local moves = math.random(3) > 1 and math.random(6) or 0
    game:ask(("for _ = 1, %d do act() end"):format(moves))
    for _ = 1, math.random(4) == 1 and 2 or 1 do rules.edits[math.random(#rules.edits)](settings, math.random) end
    local kept = game:save(name, layout(rules.source(settings))[name])
    history[#history + 1] = ("%d moves; %s; kept %s"):format(moves, spell(settings), table.concat(kept, " | "))
    verify(kept)
    if game:ask("g.escena") == "a" and math.random(5) == 1 then
      history[#history + 1] = "F9"
      kept = game:rebuild_scene()
      assert(not kept[1], table.concat(kept, " | ") .. "\n" .. table.concat(history, "\n"))
      verify(kept)
    end
  end
end

describe("after each random save, the invariants hold and the edit shows or is named:", function()
  for _, title in ipairs { "cards", "dungeon", "shop", "tactics" } do
    for place, layout in pairs(LAYOUTS) do
      for seed = FIRST_SEED, FIRST_SEED + SEEDS - 1 do
        it(("%s, %s, with seed %d"):format(title, place, seed), function()
          try(require("tests.support.edited_games." .. title), layout, seed)
        end)
      end
    end
  end
end)
