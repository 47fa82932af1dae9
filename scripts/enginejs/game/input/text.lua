-- Typed text, and what the input method is composing.
local controls = require "enginejs.game.input.controls"
local keyboard = require "enginejs.game.native.keyboard"
local simulation = require "enginejs.game.native.simulation"

local text = {}

---@type string[]
local typed = {}
local composition, caret = "", 0

---@param pending string
---@param characters_before_caret integer
function text.compose(pending, characters_before_caret)
  composition, caret = pending, characters_before_caret
end

---@param piece string
function text.type(piece)
  typed[#typed + 1] = piece
  text.compose("", 0)
  controls.notify("textListener", piece)
end

---The results of g.PedirTexto.
---@return string typed
---@return string composition
---@return integer caret
function text.of_step()
  if simulation.is_dry_run() then return "", "", 0 end
  return table.concat(typed), composition, caret
end

function text.begin_step()
  if typed[1] then typed = {} end
end

function text.reset()
  typed, composition, caret = {}, "", 0
  keyboard.forget_caret()
end

return text
