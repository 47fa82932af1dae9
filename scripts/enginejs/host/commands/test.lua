-- `enginejs test`: runs busted in a headless game.
local native = require "enginejs.native"

---@type Command
return {
  usage = "test [path] [busted flags]",
  summary = "run a game's specs (spec/ by default)",
  main = function(words)
    native.go_headless()
    native.start_watchdog(false)
    local player <close> = native.new_player()
    local _, failure = player:call("enginejs.game.testing.runner", "main", words)
    if native.termination() then return 128 + native.termination() end
    return player:exit_code() or error({ status = 1, message = require("enginejs.game.failure").format(failure) })
  end,
}
