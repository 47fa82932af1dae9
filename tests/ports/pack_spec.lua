-- Packs with the real runtimes, so `scripts/port windows web linux` comes first.
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local RUNTIMES = sandbox().binary:match("^.*/") .. "runtimes/"
local SOURCE, TITLE = "él's 100% game", [[Año "1" & <100%>]]

local function game()
  return sandbox { [SOURCE .. "/main.lua"] = ([[
    g.InitCanvasStatic(%q, 80, 60)
    print(g.Imagen("año/ball 1%%.png").src, g.Sonido("bounce.wav").src, ...)]]):format(TITLE) }
    :copy("assets/ball.png", SOURCE .. "/año/ball 1%.png"):copy("assets/ball.png", SOURCE .. "/icon.png")
    :copy("assets/bounce.wav", SOURCE .. "/bounce.wav")
end

local PRINTED = "año/ball 1%.png\tbounce.wav\tñ\n"

local function succeed(result)
  assert.same({ 0, "" }, { result.status, result.stderr })
  return (result.stdout:gsub("\r\n", "\n"))
end

local function pack(box, target, output)
  succeed(box:run { "pack", SOURCE, "--target", target, "-o", output })
end

local function assert_has_licences(text, target)
  for name in shell.run { "ls", RUNTIMES .. target .. "/licences" }:gmatch("[^\n]+") do
    local licence = shell.read(RUNTIMES .. target .. "/licences/" .. name)
    assert.truthy(text:gsub("\r", ""):find(licence:gsub("\r", ""), 1, true), name)
  end
  for _, holder in ipairs { "Sam Lantinga", "PUC-Rio", "Bitstream" } do assert.truthy(text:find(holder, 1, true)) end
end

describe("a game packed for Linux", function()
  local GLIBC = { ["libc.so.6"] = true, ["libm.so.6"] = true, ["libdl.so.2"] = true, ["libpthread.so.0"] = true,
    ["librt.so.1"] = true, ["ld-linux-x86-64.so.2"] = true }

  local function needs_beyond_glibc_2_28(program)
    local listing, beyond = shell.run { "objdump", "-p", program }, {}
    assert.matches("GLIBC_2%.2%.5", listing)
    for library in listing:gmatch("NEEDED%s+(%S+)") do beyond[#beyond + 1] = not GLIBC[library] and library or nil end
    for version in listing:match("Version References:.*"):gmatch(" %d+ (%u%S+)\n") do
      if (tonumber(version:match("^GLIBC_2%.(%d+)")) or 99) > 28 then beyond[#beyond + 1] = version end
    end
    return table.concat(beyond, " ")
  end

  it("runs, and shows its licences", function()
    local box = game()
    pack(box, "linux", "<año>")
    assert.equal(PRINTED, succeed(box:run({ "--headless", "ñ" }, { binary = box:path("<año>"), cwd = "/" })))
    assert_has_licences(succeed(box:run({ "--licences" }, { binary = box:path("<año>") })), "linux")
  end)

  it("opens a window", function()
    local box = game()
    pack(box, "linux", "out")
    assert.equal(TITLE, box:open({}, { binary = box:path("out") }):title())
  end)

  it("needs only glibc 2.28, as the engine of this system does not", function()
    local box = game()
    pack(box, "linux", "out")
    assert.equal("", needs_beyond_glibc_2_28(box:path("out")))
    assert.matches("libSDL2.*GLIBC_2%.3%d", needs_beyond_glibc_2_28(box.binary))
  end)

  it("can be made by the runtime from itself", function()
    local box = game()
    pack(box, "linux", "out")
    succeed(box:run({ "pack", SOURCE, "-o", "own" }, { binary = RUNTIMES .. "linux/enginejs" }))
    assert.equal(PRINTED, succeed(box:run({ "--headless", "ñ" }, { binary = box:path("own") })))
    assert.equal(succeed(box:run({ "--licences" }, { binary = box:path("out") })),
      succeed(box:run({ "--licences" }, { binary = box:path("own") })))
  end)
end)

describe("a runtime", function()
  -- What the copyleft libraries that SDL and its kin can be built with call themselves, in their messages.
  local COPYLEFT = { "sndfile", "mpg123", "libmad", "libexif", "fluidsynth", "fribidi", "graphite2", "libgme" }

  for target, program in pairs { linux = "enginejs", windows = "enginejs.exe", web = "enginejs.wasm" } do
    it("for " .. target .. " holds no GPL library", function()
      local bytes = assert(shell.read(RUNTIMES .. target .. "/" .. program)):lower()
      assert.truthy(bytes:find("libpng", 1, true), "a library's name shows")
      for _, name in ipairs(COPYLEFT) do assert.is_nil(bytes:find(name, 1, true), name) end
      local texts = shell.run { "sh", "-c", 'cat "$0"/*', RUNTIMES .. target .. "/licences" }
      assert.is_nil(texts:find("GENERAL PUBLIC LICENSE", 1, true))
    end)
  end
end)

describe("a game packed for Windows", function()
  local windows

  setup(function() windows = require "tests.support.wine"() end)

  local function wine(box, program, ...)
    return succeed(box:run({ ... }, windows:options { binary = program, timeout = 120 }))
  end

  it("has no console, the runtime's manifest, and the game's icon and title", function()
    local box = game()
    pack(box, "windows", "out.exe")
    local program = box:path("out.exe")
    local headers = shell.run { "objdump", "-p", program }
    assert.matches("Subsystem%s+00000002", headers)
    assert.not_matches("[Cc]orrupt", headers)
    local manifest = shell.run { "wrestool", "-x", "--raw", "--type=24", program }
    assert.matches("<assembly", manifest)
    assert.equal(shell.run { "wrestool", "-x", "--raw", "--type=24", RUNTIMES .. "windows/enginejs.exe" }, manifest)
    box:write("out.ico", shell.run { "wrestool", "-x", "--type=14", program })
    assert.matches("width=16 .*width=32 .*width=48 .*width=256 ", shell.run { "icotool", "-l", box:path("out.ico") })
    assert.matches([["FileDescription", L"A\361o ""1"" & <100%>"]],
      shell.run { "x86_64-w64-mingw32-windres", "-i", program, "-O", "rc" }, 1, true)
  end)

  it("runs, shows its licences, and opens in the engine of this system", function()
    local box = game()
    pack(box, "windows", "él's 100%.exe")
    assert.equal(PRINTED, wine(box, box:path("él's 100%.exe"), "--headless", "ñ"))
    assert_has_licences(wine(box, box:path("él's 100%.exe"), "--licences"), "windows")
    assert.equal(PRINTED, succeed(box:run { "--headless", "él's 100%.exe", "--", "ñ" }))
  end)

  it("can be made by the engine in the ZIP for Windows, as can the others", function()
    local box = game()
    shell.run { "cmake", "-DRUNTIMES=" .. RUNTIMES, "-DOUTPUT=" .. box:path("año 1.zip"),
      "-P", "scripts/packaging/windows_zip.cmake" }
    shell.run { "env", "LC_ALL=C.UTF-8", "unzip", "-q", box:path("año 1.zip"), "-d", box.folder }
    local engine = box:path("año 1/enginejs.exe")
    wine(box, engine, "pack", SOURCE .. "\\", "-o", "out\\ñ.exe")
    assert.equal(PRINTED, wine(box, box:path("out/ñ.exe"), "--headless", "ñ"))
    for _ = 1, 2 do wine(box, engine, "pack", SOURCE, "--target", "web", "-o", SOURCE .. "\\web\\") end
    assert.equal(PRINTED, succeed(box:run { "--headless", SOURCE .. "/web/game.zip", "--", "ñ" }))
    assert.not_matches("web/", shell.run { "unzip", "-Z1", box:path(SOURCE .. "/web/game.zip") })
    wine(box, engine, "pack", SOURCE, "--target", "linux", "-o", "out\\linux.zip")
    shell.run { "unzip", "-q", box:path("out/linux.zip"), "-d", box:path("out") }
    assert.equal(PRINTED, succeed(box:run({ "--headless", "ñ" }, { binary = box:path("out/linux") })))
  end)
end)

describe("a game packed for the web", function()
  it("has a page with nothing left to fill in, and the licences", function()
    local box = game()
    pack(box, "web", "out")
    local page = box:read("out/index.html")
    assert.matches("<title>Año &quot;1&quot; &amp; &lt;100%&gt;</title>", page, 1, true)
    assert.not_matches("{{%l+}}", page)
    assert_has_licences(shell.run { "sh", "-c", 'cat "$0"/*', box:path("out/licences") }, "web")
    assert.equal(PRINTED, succeed(box:run { "--headless", "out/game.zip", "--", "ñ" }))
  end)
end)
