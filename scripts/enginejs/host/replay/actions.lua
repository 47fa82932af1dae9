-- The calls that tools have made into a game between its steps, so that they are made again when the steps are.
-- No file holds them, since one may be code.
local process = require "enginejs.host.native.process"

---A module, a function and its arguments, and what the call learned outside.
---@alias Action { [integer]: any, n: integer, journal: Journal? }

---@class Actions
---@field private by_step table<integer, Action[]> By the step that they followed.
local Actions = {}
Actions.__index = Actions

local REPLAY = "enginejs.game.replay"

---@return Actions
function Actions.new()
  return setmetatable({ by_step = {} }, Actions)
end

local OPERATORS = { ["and"] = true, ["or"] = true, ["not"] = true }

---Whether a line of Lua is an expression that calls nothing, such as `player.x, lives`. If in doubt, it is not.
---@param line string
---@return boolean
function Actions.only_reads(line)
  if line:find("\\") or line:find("%-%-") or line:find("%[[%[=]") or not load("return " .. line, "", "t") then
    return false
  end
  for operand in line:gsub("([\"']).-%1", "()"):gmatch("([%w_%]%)}]+)%s*%f[({]") do
    if not OPERATORS[operand] then return false end
  end
  return true
end

---Makes the call, and keeps it if it may have changed the game.
---@param game Game
---@param step integer
---@param module string
---@param name string
---@return integer? count Of the step's actions, if this is now one of them.
---@return boolean succeeded
---@return any result
function Actions:perform(game, step, module, name, ...)
  local action, began = table.pack(module, name, ...), process.now()
  local succeeded, result = game:call(REPLAY, "act", nil, module, name, ...)
  local was_endless = not succeeded and process.now() - began > 1
  local has_journal, journal, notices = game:call(REPLAY, "journal_of_action")
  for text in pairs(has_journal and notices or {}) do io.stderr:write("enginejs: ", text, "\n") end
  if name == "evaluate" and Actions.only_reads((...)) then return nil, succeeded, result end
  local list = self.by_step[step] or {}
  if has_journal and not was_endless then action.journal, list[#list + 1] = journal, action end
  self.by_step[step] = list
  return #list, succeeded, result
end

---@param game Game
---@param step integer
---@param done integer How many of the step's the game has had.
---@return integer count How many it has had now.
function Actions:replay(game, step, done)
  local list = self.by_step[step]
  if not list then return 0 end
  for index = done + 1, #list do
    local action = list[index]
    game:call(REPLAY, "act", action.journal, table.unpack(action, 1, action.n))
  end
  return #list
end

---Drops those that followed later steps.
---@param step integer
function Actions:cut(step)
  for later in pairs(self.by_step) do
    if later > step then self.by_step[later] = nil end
  end
end

return Actions
