local runtimes = require "tests.support.runtimes"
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

  it("has the licences of what is built in", function()
    assert.matches("Bitstream", box:read("share/doc/enginejs/licences/DejaVuSans-LICENSE.txt"))
    assert.matches("PUC-Rio", box:read("share/doc/enginejs/licences/Lua.txt"), 1, true)
  end)

  it("has every command and option in its man page", function()
    local page = box:read("share/man/man1/enginejs.1"):gsub("\\%-", "-")
    local help = box:run({ "--help" }, { binary = binary }).stdout .. box:run { "pack", "--help" }.stdout
    help = help:gsub("%-%-output", "") -- The page has its short form.
    for option in help:gmatch("%-%-%l[%l-]+") do assert.truthy(page:find(option, 1, true), option) end
    for command in help:gmatch("\n  enginejs (%l+)") do assert.matches("%.TP\n%.B%u? " .. command, page) end
  end)

  it("completes commands, options and their choices in bash", function()
    assert.equal("pack", complete("pa"))
    assert.equal("--headless", complete("--hea"))
    assert.equal("gpu", complete("--renderer", "g"))
    assert.equal("--bundle", complete("pack", "--b"))
    assert.equal("windows web", complete("pack", "--target", "w"))
  end)

  it("finds a runtime where the runtimes are installed", function()
    runtimes.install(box, "web")
    shell.run { "rm", "-rf", box:path("lib/enginejs/runtimes/web") } -- A real one, if it has been built.
    shell.run { "mkdir", "-p", box:path("lib/enginejs/runtimes") }
    shell.run { "mv", box:path("engine/runtimes/web"), box:path("lib/enginejs/runtimes") }
    box:write("src/main.lua", "")
    assert.equal("", box:run({ "pack", "src", "--target", "web", "-o", "web" }, { binary = binary }).stderr)
    assert.equal("// {{title}}", box:read("web/enginejs.js"))
  end)
end)

describe("the ZIP for Windows", function()
  local function make(box)
    return shell.run { "cmake", "-DRUNTIMES=" .. box:path("engine/runtimes"), "-DOUTPUT=" .. box:path("e-1.2.zip"),
      "-P", "scripts/packaging/windows_zip.cmake" }
  end

  it("holds the program, the manual, the examples and the runtimes that have been built", function()
    local box = sandbox()
    runtimes.install(box, "windows", "web")
    make(box)
    local names = shell.run { "unzip", "-Z1", box:path("e-1.2.zip") }
    for _, name in ipairs { "enginejs.exe", "licences/SDL2.txt", "runtimes/web/enginejs.wasm", "docs/shipping.md",
      "examples/platformer/main.lua", "assets/ball.png" } do
      assert.matches("e-1.2/" .. name .. "\n", names, 1, true)
    end
  end)

  it("names the command that builds the program", function()
    assert.error_matches(function() make(sandbox()) end, "scripts/port%s+windows")
  end)
end)
