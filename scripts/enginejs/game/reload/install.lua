-- Starts the recording that hot reload needs. Call it before any of the game's code runs.
local finalizers = require "enginejs.game.reload.finalizers"
local sources = require "enginejs.game.reload.sources"
local units = require "enginejs.game.reload.units"

return function()
  units.install()
  sources.install()
  finalizers.install()
end
