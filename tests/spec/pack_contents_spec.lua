local lfs = require "lfs"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"

-- The sorted names in the pack, without main.lua and game.id, and what `pack` printed.
local function packed(box)
  local result = box:run { "pack", "src", "-o", "out.zip" }
  assert.same({ 0, "" }, { result.status, result.stderr })
  local names = {}
  for name in shell.run { "unzip", "-Z1", box:path("out.zip") }:gmatch("[^\n]+") do
    if name ~= "main.lua" and name ~= "game.id" then names[#names + 1] = name:gsub("%^%^", "..") end
  end
  table.sort(names)
  return table.concat(names, " "), result.stdout
end

-- A game beside a folder "o" of pictures, a.png to h.png and no.png.
local function beside_pictures(files)
  files["src/main.lua"] = files["src/main.lua"] or ""
  for name in ("a b c d e f g h no"):gmatch("%S+") do files["o/" .. name .. ".png"] = "picture" end
  return sandbox(files)
end

describe("what a pack takes from outside", function()
  it("is named by a script's strings, and by none of its comments", function()
    local box = beside_pictures { ["src/main.lua"] = [====[
#!/usr/bin/env enginejs "../o/no.png"
-- "../o/no.png" isn't used
--[[ a
"../o/no.png" ]] print("../o/a.png") --[==[ ]] "../o/no.png"
]==] print("--", '../o/b.png', "--[[", "\\", "../o/c.png") --[= "../o/no.png"
print([[../o/d.png]], [=[
../o/e.png]=], [[ "../o/no.png" -- ]], "\x2e\46/o/\z
  f.png", "say \"../o/no.png\"", "or '../o/no.png'", arg[#"../o/g.png"] - -1)
--- '../o/no.png']====] .. "\rprint '../o/h.png' -- '../o/no.png'" }
    assert.equal("../o/a.png ../o/b.png ../o/c.png ../o/d.png ../o/e.png ../o/f.png ../o/g.png ../o/h.png",
      (packed(box)))
  end)

  it("is named by a map's references to files, and by none of its other text", function()
    local box = beside_pictures {
      ["src/maps/one.tmx"] = [[<map><!-- <image source="../../o/no.png"/> -->
        <properties><property name="a" type="file" value="..\..\o\a.png"/>
          <property name="image" value="../../o/no.png"/><property name="b" type="class"><properties>
            <property name="c" type="file" value="../../o/b&#46;png"/></properties></property></properties>
        <tileset source="../../o/set.json"/><group><imagelayer><image source="../../o/c.png"/></imagelayer></group>
        <objectgroup name="../../o/no.png"><object template="../../o/t.tx"><text>"../../o/no.png"</text></object>
        </objectgroup></map>]],
      ["o/set.json"] = [[{ "type": "tileset", "name": "no.png", "tiles": [{ "image": ".\/d.png" }],
        "properties": [{ "type": "string", "value": "no.png" }, { "type": "file", "value": "e.png" }] }]],
      ["o/t.tx"] = [[<template><tileset source="t.tsx"/></template>]],
      ["o/t.tsx"] = [[<tileset><image source="f.png"/></tileset>]],
      ["src/notes.json"] = [[{ "image": "../o/no.png" }]],
    }
    assert.equal("../o/a.png ../o/b.png ../o/c.png ../o/d.png ../o/e.png ../o/f.png ../o/set.json ../o/t.tsx ../o/t.tx"
      .. " maps/one.tmx notes.json", (packed(box)))
  end)

  it("is never named by a file that is left out", function()
    local naming = "print '../o/no.png'"
    assert.equal("", (packed(beside_pictures { ["src/spec/a.lua"] = naming, ["src/a_spec.lua"] = naming,
      ["src/main_BASE_1234.lua"] = naming, ["src/old.bak/a.lua"] = naming, ["src/.a.lua"] = naming })))
  end)

  it("is media alone, and the list says where something else was named", function()
    local names, listed = packed(sandbox { ["src/main.lua"] = "print '../o/'\nprint '../o/keys.json'",
      ["o/a.png"] = "", ["o/a.orig.png"] = "", ["o/.b.png"] = "", ["o/keys.json"] = "{}", ["o/deeper/c.png"] = "" })
    assert.equal("../o/a.png", names)
    assert.matches("left out  what main.lua:2 names outside the folder", listed, 1, true)
  end)

  it("comes through a link only if the game names the link or its folder", function()
    local box = sandbox { ["src/main.lua"] = [[print(("art/%d.png"):format(1), "levels/" .. 1) require "lib.a"]],
      ["o/art/1.png"] = "", ["o/lib/a.lua"] = "", ["o/private/diary"] = "", ["src/levels/0"] = "" }
    for link, target in pairs { art = "o/art", lib = "o/lib", notes = "o/private",
      ["levels/notes"] = "o/private", ["levels/1"] = "o/art/1.png",
      ["levels/up"] = "" } do
      assert(lfs.link(box:path(target), box:path("src/" .. link), true))
    end
    local names, listed = packed(box)
    assert.equal("art/1.png levels/0 levels/1 lib/a.lua", names)
    assert.matches("left out  notes (link out of the folder)", listed, 1, true)
  end)
end)

describe("a pack's warnings", function()
  local function warnings(box)
    local lines = {}
    for line in select(2, packed(box)):gmatch("   warning  ([^\n]*)") do lines[#lines + 1] = line end
    return lines
  end

  it("give each line that names a file by an absolute path", function()
    local box = beside_pictures { ["src/art/b.png"] = "", ["src/m.tmx"] = '<map><tileset source="D:/t.tsx"/></map>' }
    local paths = { box:path "o/a.png", box:path "o/", [[C:\Users\a.WAV]], box:path "src/art/b.png",
      "/", "/b.png", "\\", "//", "a:/b" }
    box:write("src/main.lua", "print [[" .. table.concat(paths, "]]\nprint [[") .. "]]")
    local function line(namer, path, advice)
      return ("%s names '%s', but a packed game loads nothing by an absolute path: %s"):format(namer, path,
        advice or "move it into the game's folder")
    end
    assert.same({ line("m.tmx", "D:/t.tsx"), line("main.lua:1", paths[1]), line("main.lua:2", paths[2]),
      line("main.lua:3", paths[3]), line("main.lua:4", paths[4], "write 'art/b.png'") }, warnings(box))
  end)

  it("give each line that names a file in the wrong case or with backslashes", function()
    local found = warnings(beside_pictures { ["src/art/ñu.png"] = "", ["src/lib/hero.lua"] = "",
      ["src/Icon.png"] = "", ["src/main.lua"] = [=[print("art/ñu.png", "art/", "art/%d.png", "Art", "Lib.Hero")
        print("Art/Music", require "lib.hero", "Art/ñu.PNG", "art/Ñu.png", [[art\ñu.png]], [[..\o\a.png]])
        print("Art/", [[art\]], "Art/%d.png", require("lib.Hero"))]=] })
    for index, line in ipairs(found) do found[index] = line:gsub(" names (.*), but it is spelt (.*): .*", " %1 %2") end
    assert.same({ "the engine 'icon.png' 'Icon.png'", "main.lua:2 'Art/ñu.PNG' 'art/ñu.png'",
      "main.lua:2 'art/Ñu.png' 'art/ñu.png'", [[main.lua:2 'art\ñu.png' 'art/ñu.png']],
      [[main.lua:2 '..\o\a.png' '../o/a.png']], "main.lua:3 'Art/' 'art/'", [[main.lua:3 'art\' 'art/']],
      "main.lua:3 'Art/%d.png' 'art/'", "main.lua:3 'lib.Hero' 'lib/hero.lua'" }, found)
  end)
end)

describe("a pack", function()
  it("leaves out the engine under any name, and the folders that go with it", function()
    local box = sandbox { ["src/main.lua"] = "", ["src/licences/Lua.txt"] = "", ["src/runtimes/web/index.html"] = "",
      ["src/art/licences/mine.txt"] = "", ["src/tool.exe"] = "MZ" .. ("\0"):rep(99) }
    local names, listed = packed(box:copy(box.binary, "src/motor"))
    assert.equal("art/licences/mine.txt tool.exe", names)
    assert.matches("left out  motor (the engine)", listed, 1, true)
  end)

  it("leaves out and lists backups, in any case", function()
    local files = { ["src/main.lua"] = "", ["src/tile_base_128.png"] = "", ["src/bold"] = "", ["src/first.save"] = "" }
    local backups = { "main.lua.bak", "main.lua.bak2", "main.bak.lua", "main.lua.orig", "main.lua.rej", "main.lua~",
      "main.lua.~2~", "#main.lua#", "main.lua.swp", "main.lua.swo", "main.lua.old", "main.lua.tmp", "main.lua.save",
      "main.lua.backup", "main.lua.bkp", "main.lua___jb_old___", "main.lua.mine", "main.lua.r12", "main.lua~HEAD",
      "main_REMOTE_4321.lua", "main.lua.BASE.4321.lua", "main.sync-conflict-20240101-1-A.lua", "Thumbs.db" }
    for _, name in ipairs(backups) do files["src/" .. name], files["src/" .. name:upper()] = "<<<", "<<<" end
    files["src/main_local_4321.lua"] = "<<<"
    local names, listed = packed(sandbox(files))
    assert.equal("bold first.save tile_base_128.png", names)
    for _, name in ipairs(backups) do assert.matches(name .. " (backup)", listed, 1, true) end
  end)

  it("takes a backup that the game names, and tells of a hidden file that it names", function()
    local names, listed = packed(sandbox { ["src/level.old"] = "", ["src/art.orig/a.png"] = "", ["src/.env"] = "",
      ["src/main.lua"] = "print('./level.old', 'art.orig/a.png')\nprint '.env' -- 'b.bak'", ["src/b.bak"] = "" })
    assert.equal("art.orig/a.png level.old", names)
    assert.matches(".env (hidden, though main.lua:2 names it)", listed, 1, true)
  end)
end)
