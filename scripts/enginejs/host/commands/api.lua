-- `enginejs api`: prints the reference.
local options = require "enginejs.host.options"

---@type Command
return {
  usage = "api [--luals]",
  summary = "print the API reference, or its types for an editor",
  main = function(words)
    local chosen, operands = options.parse({ { name = "luals", help = "" } }, words)
    if operands[1] then options.refuse(("api takes no '%s'"):format(operands[1])) end
    io.write(require(chosen.luals and "enginejs.host.reference.luals" or "enginejs.host.reference.markdown")())
    return 0
  end,
}
