local lfs = require "lfs"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

local SCRIPT = lfs.currentdir() .. "/scripts/layers.lua"

---Runs the check on a made-up tree, with its C files compiled to where CMake would put them.
---@param files table<string, string>
---@param ... string The paths to ask about.
---@return string output
local function check(files, ...)
  local box = sandbox(files)
  local commands = { "cd " .. shell.quote { box.folder },
    "mkdir -p engine bindings scripts/enginejs build/engine build/bindings" }
  for path in pairs(files) do
    local folder, name = path:match("^(engine/[^/]+)/(.*%.c)$")
    if not folder then folder, name = path:match("^(bindings)/(.*%.c)$") end
    if folder and not name:find("unbuilt") then
      local object = ("build/%s/CMakeFiles/target.dir/%s.o"):format(folder, name)
      commands[#commands + 1] = ("mkdir -p %s && cc -Iengine -c %s -o %s"):format(object:match(".*/"), path, object)
    end
  end
  commands[#commands + 1] = shell.quote { "lua5.4", SCRIPT, "build", ... }
  local output, status = shell.run { "sh", "-c", table.concat(commands, " && ") .. "; echo $?" }:match("^(.-)(%d+)\n$")
  assert.equal(output == "" and "0" or "1", status, output)
  return output
end

---@param header string
---@return string
local function including(header)
  return ('#include "%s"\n'):format(header)
end

---A C file that defines one function, which calls another.
---@param name string
---@param callee string
---@return string
local function calling(name, callee)
  return ("void %s(void);\nvoid %s(void) { %s(); }\n"):format(callee, name, callee)
end

describe("the layer check", function()
  it("accepts what points down, and system code in its place", function()
    assert.equal("", check {
      ["engine/base/a.h"] = '#include <stdint.h>\n#ifdef __SSE2__\n#endif\n/*\n#include "app/b.h"\n*/\n',
      ["engine/platform/clock.h"] = including "base/a.h",
      ["engine/platform/posix/clock.c"] = "#include <unistd.h>\n" .. calling("now", "tick"),
      ["engine/platform/linux/clock.c"] = "#define _GNU_SOURCE\n" .. calling("tick", "now"),
      ["engine/platform/win32/unbuilt.c"] = "#include <windows.h>\n",
      ["engine/render/cpu/c.h"] = "",
      ["engine/render/compose/d.h"] = including "render/cpu/c.h",
      ["engine/app/b.h"] = including "platform/clock.h",
      ["engine/app/b.c"] = including "app/b.h" .. calling("run", "now"),
      ["bindings/api/e.h"] = "#include <lauxlib.h>\n" .. including "app/b.h",
      ["bindings/vm/internals.h"] = "#include <lgc.h>\n",
      ["bindings/vm/core.c"] = calling("core", "library"),
      ["bindings/vm/libraries.c"] = calling("library", "table"),
      ["bindings/vm/table.c"] = calling("table", "core"),
      ["scripts/enginejs/a.lua"] = 'require "enginejs.b"',
      ["scripts/enginejs/b.lua"] = '-- require "enginejs.a"',
    })
  end)

  for _, case in ipairs {
    { "engine/base/a.h", "platform/b.h", "not in a layer below base" },
    { "engine/platform/a.h", "assets/b.h", "not in a layer below platform" },
    { "engine/assets/a.h", "scene/b.h", "not in a layer below assets" },
    { "engine/scene/a.h", "audio/b.h", "not in a layer below scene" },
    { "engine/render/a.h", "physics/b.h", "not in a layer below render" },
    { "engine/physics/a.h", "app/b.h", "not in a layer below physics" },
    { "engine/physics/classic/a.h", "physics/arcade/b.h", "kept apart" },
    { "engine/physics/arcade/a.h", "physics/rigid/b.h", "kept apart" },
    { "engine/physics/rigid/a.h", "physics/classic/b.h", "kept apart" },
    { "engine/render/cpu/a.h", "render/compose/b.h", "kept apart" },
    { "engine/render/gpu/a.h", "render/compose/b.h", "kept apart" },
  } do
    local path, header, reason = table.unpack(case)
    it(("refuses %s in %s"):format(header, path), function()
      local output = check { [path] = including(header), ["engine/" .. header] = "" }
      assert.matches(("^%s: includes engine/%s, .*%s\n$"):format(path, header, reason), output)
    end)
  end

  for _, case in ipairs {
    { "engine/audio/a.h", "#include <threads.h>", "threads.h is a system header" },
    { "bindings/api/a.h", '#include "unistd.h"', "unistd.h is a system header" },
    { "engine/platform/sdl/a.h", "#include <sys/stat.h>", "sys/stat.h is a system header" },
    { "engine/app/a.h", "#ifdef _WIN32", "a test of _WIN32" },
    { "engine/app/a.h", "#elif defined(__SSE2__) && defined(__linux__)", "a test of __linux__" },
    { "engine/base/a.h", "#define _POSIX_C_SOURCE 200809L", "a feature-test macro" },
    { "engine/assets/a.h", "int order = __BYTE_ORDER__;", "a byte-order macro" },
    { "engine/assets/a.h", '__asm__(".incbin x");', ".incbin" },
    { "engine/assets/a.h", 'char name[] = "libzip.so.4";', "a library's file name" },
    { "engine/platform/posix/a.h", "#include <sys/inotify.h>", "what only Linux has" },
    { "engine/scene/a.h", "#include <SDL.h>", "scene may not include SDL" },
    { "engine/app/a.h", "#include <lua.h>", "the engine may not include Lua" },
    { "bindings/api/a.h", "#include <lobject.h>", "lobject.h is private to Lua" },
  } do
    local path, line, reason = table.unpack(case)
    it(("refuses `%s` in %s"):format(line, path), function()
      assert.matches(("%s:3: %s"):format(path, reason), check { [path] = "/* A\n comment. */\n" .. line }, 1, true)
    end)
  end

  for name, case in pairs {
    ["the bindings in the engine, however the path is spelt"] = { "not in a layer below app",
      { ["engine/app/a.h"] = including "../../bindings/api/b.h", ["bindings/api/b.h"] = "" } },
    ["a call up the layers that no include shows"] = { "engine/base/a.c: uses high of engine/app/b.c, which is not",
      { ["engine/base/a.c"] = calling("low", "high"), ["engine/app/b.c"] = calling("high", "other") } },
    ["a call of the system through C's library"] = { "engine/assets/a.c: a call of fopen",
      { ["engine/assets/a.c"] = '#include <stdio.h>\nvoid *a(void) { return fopen("a", "r"); }' } },
    ["Lua's private headers by way of one of ours"] = { "bindings/api/a.h:1: vm/b.h brings Lua's private headers",
      { ["bindings/api/a.h"] = including "vm/b.h", ["bindings/vm/b.h"] = including "vm/c.h",
        ["bindings/vm/c.h"] = "#include <lgc.h>" } },
    ["a folder that is no layer"] = { "engine/extra/a.h: is in no layer", { ["engine/extra/a.h"] = "" } },
    ["a file whose calls it cannot see"] = { "unbuilt.c: is not built", { ["engine/base/unbuilt.c"] = "" } },
    ["a ring of includes, in which X.c and X.h are one"] = {
      "a ring of engine/scene/a.c engine/scene/a.h engine/scene/b.h\n",
      { ["engine/scene/a.c"] = including "scene/b.h" .. "int a;", ["engine/scene/a.h"] = "",
        ["engine/scene/b.h"] = including "scene/a.h", ["engine/scene/outside.h"] = including "scene/b.h" } },
    ["a ring of calls"] = { "a ring of engine/physics/a.c engine/physics/b.c engine/physics/c.c\n",
      { ["engine/physics/a.c"] = calling("a", "b"), ["engine/physics/b.c"] = calling("b", "c"),
        ["engine/physics/c.c"] = calling("c", "a"), ["engine/physics/outside.c"] = calling("d", "a") } },
    ["a ring between Lua itself and a file of ours"] = { "a ring of bindings/vm/core.c bindings/vm/sort.c\n",
      { ["bindings/vm/core.c"] = calling("core", "sort"), ["bindings/vm/sort.c"] = calling("sort", "core") } },
    ["a ring of requires, also late and computed ones"] = {
      "a ring of scripts/enginejs/a.lua scripts/enginejs/b.lua scripts/enginejs/host/c.lua\n",
      { ["scripts/enginejs/a.lua"] = 'local b = require "enginejs.b"',
        ["scripts/enginejs/b.lua"] = 'return function(name) require("enginejs.host." .. name) end',
        ["scripts/enginejs/host/c.lua"] = "return require('enginejs.a').c" } },
  } do
    it("refuses " .. name, function() assert.matches(case[1], check(case[2]), 1, true) end)
  end

  it("reports only on the paths that it is asked about", function()
    local files = { ["engine/base/a.h"] = "#include <poll.h>", ["engine/app/b.h"] = "" }
    assert.equal("", check(files, "engine/app", "engine/bas"))
    assert.matches("poll.h", check(files, "engine/app", "engine/base"))
    assert.matches("poll.h", check(files, "engine/base/a.h"))
  end)
end)
