-- Saves random slips and edits into the example games in the middle of play. A save may fail as the edited game does,
-- but never in the reloader's own code. SEEDS sets how many runs each game gets, and FIRST_SEED the first.
local games = require "enginejs.host.native.games"
local lfs = require "lfs"
local location = require "enginejs.host.location"
local process = require "enginejs.host.native.process"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local MERGE, SAVES = "enginejs.game.reload.merge", 8
local FIRST_SEED, SEEDS = tonumber(os.getenv "FIRST_SEED" or 1), tonumber(os.getenv "SEEDS" or 1)
local KEYS = { "return", "space", "right", "up", "left", "down" }
local OPERANDS = { "+ math.random()", "+", "or {}", "* 2", ".. ''", "()", "[1]", ".x", ", nil", "and g.tiempo" }
local STATEMENTS = { "print()", "pcall()", "table.sort({})", "table.insert()", "g.Cada()", "local _ = ...", "do end",
  "g.CambiarEscena()", "g.Interpolar()", "goto x ::x::", "for _ in pairs{} do end", "local a, b <const> = 1" }

local function replace_any(random, line, pattern, replace)
  local places = {}
  for first, last in line:gmatch("()" .. pattern .. "()") do places[#places + 1] = { first, last } end
  local place = places[1] and places[random(#places)]
  return place and line:sub(1, place[1] - 1) .. replace(line:sub(place[1], place[2] - 1)) .. line:sub(place[2]) or line
end

-- Each changes the line at `at`.
local MUTATIONS = {
  function(_, lines, at) table.remove(lines, at) end,
  function(random, lines, at) table.insert(lines, at, lines[random(#lines)]) end,
  function(_, lines, at) table.insert(lines, math.max(at - 1, 1), table.remove(lines, at)) end,
  function(random, lines, at) table.insert(lines, at, STATEMENTS[random(#STATEMENTS)]) end,
  function(random, lines, at) lines[at] = lines[at] .. " " .. OPERANDS[random(#OPERANDS)] end,
  function(random, lines, at) lines[at] = replace_any(random, lines[at], "%d+", function() return random(0, 9) end) end,
  function(random, lines, at) lines[at] = replace_any(random, lines[at], "%b()", function() return "()" end) end,
  function(random, lines, at) lines[at] = replace_any(random, lines[at], "%b{}", function() return "{}" end) end,
  function(random, lines, at)
    local operand = OPERANDS[random(#OPERANDS)]
    lines[at] = replace_any(random, lines[at], "[%w_]+", function(word) return word .. " " .. operand end)
  end,
  function(random, lines, at)
    local word = lines[at]:match("[%a_][%w_]*", random(#lines[at] + 1)) or "?"
    for index, line in ipairs(lines) do lines[index] = line:gsub("%f[%w_]" .. word .. "%f[^%w_]", "%0_new") end
  end,
}

local function mutated(random, source)
  while true do
    local lines = {}
    for line in source:gmatch("([^\n]*)\n") do lines[#lines + 1] = line end
    MUTATIONS[random(#MUTATIONS)](random, lines, random(#lines))
    local text = table.concat(lines, "\n") .. "\n"
    local is_other = text:gsub("%-%-[^\n]*", ""):gsub("%s", "") ~= source:gsub("%-%-[^\n]*", ""):gsub("%s", "")
    if is_other and load(text) then return text end
  end
end

local function copy_game(box, name, folder, scripts)
  for entry in lfs.dir(("examples/%s/%s"):format(name, folder)) do
    local path = folder .. entry
    local from = ("examples/%s/%s"):format(name, path)
    if lfs.attributes(from, "mode") == "file" then
      box:write(path, shell.read(from))
      scripts[#scripts + 1] = path:find("[^d]%.lua$") and path or nil
    elseif not entry:find("^%.") and entry ~= "spec" then
      assert(lfs.mkdir(box:path(path)))
      copy_game(box, name, path .. "/", scripts)
    end
  end
  table.sort(scripts)
  return scripts
end

local function play(game, random, steps)
  for step = 1, steps // 10 do
    game:call("enginejs.game.input.events", "push", { { type = "key", name = KEYS[random(#KEYS)], on = step % 3 > 0 } })
    if not game:turn(10) then return end
  end
end

for _, name in ipairs { "breakout", "platformer", "puzzle", "roguelike", "shooter", "slingshot", "survivors" } do
  for seed = FIRST_SEED, FIRST_SEED + SEEDS - 1 do
    it(("no save into %s fails in the reloader, with seed %d"):format(name, seed), function()
      local box, random = sandbox(), g.Azar(seed)
      local scripts = copy_game(box, name, "", {})
      local game <close> = games.new()
      shell.defer(function() process.mount(lfs.currentdir()) end)
      location.mount(box.folder)
      game:mute(true)
      assert.is_true(game:call("enginejs.game.startup", "start",
        { main = "main.lua", path = "main.lua", arguments = {}, seed = seed, reloads = true, repeats = true }))
      play(game, random, 400)
      for _ = 1, SAVES do
        local path = scripts[random(#scripts)]
        local before = box:read(path)
        for _, text in ipairs { mutated(random, before), random(2) == 1 and before or nil } do
          box:write(path, text)
          local is_taken = true
          for _, stage in ipairs { "reload", "tidy", "kept" } do
            local succeeded, failure = game:call(MERGE, stage, { path })
            local message = not succeeded and failure and failure.message or ""
            if message:find("^enginejs/game/reload/") then error(path .. ": " .. message) end
            is_taken = is_taken and succeeded
          end
          if not is_taken then box:write(path, before) end
          play(game, random, 30)
        end
      end
    end)
  end
end
