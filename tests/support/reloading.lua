-- A game in this process, that is saved to and stepped by hand: as a window would, but without waiting for anything.
--
--   local game = reloading(source)                 -- or a table of files by name
--   game:steps(5)
--   local kept = game:edit("SPEED = 2", "SPEED = 5")   -- the notices, each as "name (file:line): why; key"
--   game:ask("SPEED")                              -- as at the inspector's prompt
local games = require "enginejs.host.native.games"
local lfs = require "lfs"
local location = require "enginejs.host.location"
local process = require "enginejs.host.native.process"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local MERGE = "enginejs.game.reload.merge"

local HELPERS = "function add(tipo, t, r) return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(t), "
  .. "rigido = r }) end"

local Game = {}
Game.__index = Game

local function checked(succeeded, ...)
  if not succeeded then error((...).message .. "\n" .. ((...).traceback or ""), 0) end
  return ...
end

function Game:call(...)
  return checked(self.game:call(...))
end

function Game:steps(count)
  checked(self.game:turn(count))
  return self
end

-- Runs a line, and returns what it gave, with single spaces and no quotes.
function Game:ask(line)
  local output = self:call("enginejs.game.inspector.probe", "evaluate", line)
  return (table.concat(output, " "):gsub("   ", " "):gsub('"', ""))
end

function Game:kept()
  self:call(MERGE, "tidy")
  local lines = {}
  for index, edit in ipairs(self:call(MERGE, "kept")) do
    lines[index] = ("%s (%s): %s; %s"):format(edit.name, edit.position, edit.why, edit.key)
  end
  return lines
end

-- Raises if the new code fails.
function Game:save(name, text)
  self.box:write(name, text)
  self.overwritten = self:call(MERGE, "reload", (select(3, self:call(MERGE, "inspect", { name }))))
  self:call(MERGE, "announce")
  return self:steps(self.settling_steps):kept()
end

-- Takes pairs of texts to find and to put in their place, after the file's name if that is not main.lua.
function Game:edit(...)
  local words = { ... }
  local name = #words % 2 == 1 and table.remove(words, 1) or "main.lua"
  local text = self.box:read(name)
  for index = 1, #words, 2 do
    local count
    text, count = text:gsub(words[index]:gsub("%p", "%%%0"), (words[index + 1]:gsub("%%", "%%%%")))
    assert(count > 0, "the source has no " .. words[index])
  end
  return self:save(name, text)
end

function Game:rebuild_scene()
  self:call(MERGE, "rebuild_scene")
  return self:kept()
end

-- A global `play` is called in the first step. The game may use `add(tipo, transform, rigido)` and `FOLDER`.
return function(files, seed)
  files = type(files) == "string" and { ["main.lua"] = files } or files
  files["start.lua"] = "FOLDER = ... " .. HELPERS
    .. '\ndofile "main.lua"\ng.Despues(0, function() if play then play() end end)\ng.Animar()'
  local game = setmetatable({ box = sandbox(files), game = games.new(), settling_steps = 3 }, Game)
  shell.defer(function()
    game.game:close()
    process.mount(lfs.currentdir())
  end)
  location.mount(game.box.folder)
  game.game:mute(true)
  game:call("enginejs.game.startup", "start",
    { main = "start.lua", path = "start.lua", arguments = { game.box.folder .. "/" }, seed = seed or 1, reloads = true,
      repeats = true, has_window = true })
  return game:steps(2)
end
