local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

describe("an installed engine", function()
  local box, binary

  setup(function()
    box = sandbox()
    shell.run { "cmake", "--install", box.binary:match("(.*)/"), "--prefix", box.folder }
    binary = box:path("bin/enginejs")
  end)

  local function complete(...)
    local script = [[source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
      _enginejs "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}"]]
    return shell.run { "bash", "-c", script, "-", box:path("share/bash-completion/completions/enginejs"), binary, ... }
  end

  it("runs an installed example", function()
    local result = box:run({ "--headless", "--frames", "10", "share/enginejs/examples/sound" }, { binary = binary })
    assert.same({ status = 0, stdout = "", stderr = "" }, result)
  end)

  it("has every command and option in its man page", function()
    local page = box:read("share/man/man1/enginejs.1"):gsub("\\%-", "-")
    local help = box:run({ "--help" }, { binary = binary }).stdout
    for option in help:gmatch("%-%-%l[%l-]+") do assert.truthy(page:find(option, 1, true), option) end
    for command in help:gmatch("\n  enginejs (%l+)") do assert.matches("%.TP\n%.B%u? " .. command, page) end
  end)

  it("completes commands, options and their choices in bash", function()
    assert.equal("pack", complete("pa"))
    assert.equal("--headless", complete("--hea"))
    assert.equal("gpu", complete("--renderer", "g"))
    assert.equal("--bundle", complete("pack", "--b"))
  end)
end)
