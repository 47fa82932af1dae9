-- Puts a file into the player's hands.
local disk = require "enginejs.shared.native.disk"
local identity = require "enginejs.shared.identity"
local page = require "enginejs.host.native.page"

local handover = {}

---@param name string Of the file, without a folder.
---@param bytes string
---@param after_error? boolean
---@return string? place Where the player will find it, to follow "saved to". None if a web page offers it instead,
---under the error.
---@return string? problem
function handover.deliver(name, bytes, after_error)
  if page.download(name, bytes) then return not after_error and "your downloads, as " .. name or nil end
  local game, problem = identity.find()
  if not (game and identity.home()) then return nil, problem or "there is no folder for the user's data" end
  local path = ("%s/%s/%s"):format(identity.home(), game.id, name)
  local done
  done, problem = identity.settle(game)
  if done then done, problem = disk.write(path, { bytes }) end
  return done and path or nil, problem
end

return handover
