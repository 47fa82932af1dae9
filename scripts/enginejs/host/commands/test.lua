-- `enginejs test`: runs busted in a headless game.
local games = require "enginejs.host.native.games"
local process = require "enginejs.host.native.process"

---@type Command
return {
  usage = "test [path] [busted flags]",
  summary = "run a game's specs (spec/ by default)",
  main = function(words)
    process.go_headless()
    process.start_watchdog(false)
    local game <close> = games.new(true)
    local _, failure = game:call("enginejs.game.testing.runner", "main", words)
    if process.termination() then return 128 + process.termination() end
    return game:exit_code() or error({ status = 1, message = require("enginejs.host.failure").format(failure) })
  end,
}
