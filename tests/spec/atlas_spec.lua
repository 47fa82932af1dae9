local canvas = require "tests.support.canvas"
local pictures = require "tests.support.pictures"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"
local watcher = require "enginejs.shared.native.watcher"
local add = canvas.add

-- The original is 12 x 10, with ink in the 6 x 4 at (1, 4). The sheet has that upright at (2, 2) and turned clockwise
-- at (10, 2), with nothing but blue around them.
local PACKED = [[{ "frames": [
  { "filename": "upright.png", "frame": { "x": 2, "y": 2, "w": 6, "h": 4 }, "rotated": false, "trimmed": true,
    "spriteSourceSize": { "x": 1, "y": 4, "w": 6, "h": 4 }, "sourceSize": { "w": 12, "h": 10 } },
  { "filename": "turned.png", "frame": { "x": 10, "y": 2, "w": 6, "h": 4 }, "rotated": true, "trimmed": true,
    "spriteSourceSize": { "x": 1, "y": 4, "w": 6, "h": 4 }, "sourceSize": { "w": 12, "h": 10 } },
  { "filename": "padded.png", "frame": { "x": 1, "y": 1, "w": 8, "h": 6 },
    "spriteSourceSize": { "x": 1, "y": 4, "w": 6, "h": 4 }, "sourceSize": { "w": 12, "h": 10 } },
  { "filename": "plain.png", "frame": { "x": 2, "y": 2, "w": 6, "h": 4 },
    "scale9Borders": { "x": 1, "y": 1, "w": 3, "h": 2 } }
], "animations": { "spin": ["plain.png", "turned.png"] }, "meta": { "image": "sheet.png" } }]]

-- Frame n is the pixel (2 + n, 2), and lasts n + 1 tenths of a second.
local function tagged(tags, slices)
  local frames = {}
  for n = 0, 3 do
    frames[n + 1] = ('"f %d": { "frame": { "x": %d, "y": 2, "w": 1, "h": 1 }, "duration": %d }')
      :format(3 - n, 2 + n, 100 * (n + 1))
  end
  return ('{ "frames": { %s }, "meta": { "image": "sheet.png", "frameTags": [%s], "slices": [%s] } }')
    :format(table.concat(frames, ", "), tags or "", slices or "")
end

local folder

local function atlas_of(json)
  shell.write(folder .. "/atlas.json", json)
  watcher.reload_asset(folder .. "/atlas.json")
  return g.Atlas(folder .. "/atlas.json")
end

local function shown()
  return pictures.place(canvas.pixels(0, 0, 1, 1)[1])
end

before_each(function()
  g.InitCanvasStatic(nil, 64, 64)
  folder = shell.temporary_folder()
  pictures.write(folder .. "/sheet.png", 16, 10, function(x, y)
    if x >= 2 and x < 8 and y >= 2 and y < 6 then return pictures.coded(x - 2, y - 2) end
    return x >= 10 and x < 14 and y >= 2 and y < 8 and pictures.coded(y - 2, 13 - x) or 0x0000ff
  end)
end)

describe("an atlas's frame", function()
  local function original()
    return pictures.write(folder .. "/original.png", 12, 10, function(x, y)
      return x >= 1 and x < 7 and y >= 4 and y < 8 and pictures.coded(x - 1, y - 4) or nil
    end)
  end

  -- A parallax keeps a figure out of the sprite batch.
  local POSES = {
    {}, { voltearX = true }, { voltearY = true, anchura = 24 }, { escalaX = -3, escalaY = 2, voltearY = true },
    { rotacion = math.pi / 2, voltearX = true, escalaX = 2 }, { rotacion = math.pi, escalaY = 3 },
    { pivoteX = 0, voltearX = true, escalaX = 2 }, { pivoteY = 0, rotacion = -math.pi / 2, escalaY = -2, escalaX = 3 },
    { paralajeX = 0, voltearX = true, escalaX = 2 },
    { paralajeX = 0, rotacion = -math.pi / 2, escalaY = -2, escalaX = 3 },
  }

  it("is drawn as its original, though trimmed, turned or padded", function()
    g.pixelado = true
    local atlas, whole = atlas_of(PACKED), g.Imagen(original())
    for index, pose in ipairs(POSES) do
      local figure = add("imagen", pose)
      figure.transform.x, figure.transform.y, figure.transform.imagen = 26, 26, whole
      local wanted = table.concat(canvas.pixels(0, 0, 64, 64))
      for _, name in ipairs{ "upright.png", "turned.png", "padded.png" } do
        figure.transform.imagen = atlas:Imagen(name)
        assert.is_true(wanted == table.concat(canvas.pixels(0, 0, 64, 64)), name .. " in pose " .. index)
      end
      g.QuitarFigura(figure)
    end
  end)

  it("is cut into a region and slices as its original is", function()
    g.pixelado = true
    local transform, drawn = add("imagen", { anchura = 13, altura = 9 }).transform, {}
    for index, image in ipairs{ g.Imagen(original()), atlas_of(PACKED):Imagen("turned.png") } do
      transform.imagen, image.region, image.bordes, image.repetir = image, { 0, 3, 6, 6 }, 2, true
      drawn[index] = canvas.pixels(0, 0, 14, 10)
    end
    assert.same(drawn[1], drawn[2])
    assert.equal("4,3", pictures.place(drawn[2][7 * 14 + 13]))
  end)

  it("takes nothing from its neighbours, however it is scaled, turned or placed", function()
    g.fondo = "black"
    local atlas = atlas_of(PACKED)
    math.randomseed(4)
    for index = 1, 120 do
      add("imagen", { imagen = atlas:Imagen(index % 2 == 0 and "upright.png" or "turned.png"), aditivo = true,
        x = math.random() * 56, y = math.random() * 56, rotacion = index % 3 == 0 and 0 or math.random() * 7,
        escalaX = 2 ^ (math.random() * 6 - 3.5), escalaY = 2 ^ (math.random() * 6 - 3.5) })
    end
    local inked = 0
    for _, pixel in ipairs(canvas.pixels(0, 0, 64, 64)) do
      assert.equal("00", pixel:sub(6))
      inked = inked + (pixel ~= "#000000" and 1 or 0)
    end
    assert.is_true(inked > 1000)
  end)

  it("has the borders that the file gives it", function()
    assert.same({ izquierda = 1, arriba = 1, derecha = 2, abajo = 1 }, atlas_of(PACKED):Imagen("plain.png").bordes)
  end)
end)

describe("an atlas's tag", function()
  -- The frames that it shows in 2 s, each of which must last its time.
  local function played(fields)
    local slices = {}
    for n = 0, 3 do slices[n + 1] = ('{ "frame": %d, "bounds": { "x": %d, "y": 0, "w": 1, "h": 1 } }'):format(n, n) end
    local image = atlas_of(tagged('{ "name": "t", ' .. fields .. " }",
      '{ "name": "s", "keys": [' .. table.concat(slices, ",") .. "] }")):Imagen("t")
    local figure, seen, last, since = add("imagen", { imagen = image }), "", image:Zona("s"), 0
    function figure.spriteListener() seen = seen .. "end " end
    for step = 1, 120 do
      g.Avanzar(1)
      if image:Zona("s") ~= last then
        assert.equal(6 * (last + 1), step - since)
        seen, last, since = seen .. last, image:Zona("s"), step
      end
    end
    assert.equal(last .. ",0", shown())
    g.QuitarFigura(figure)
    return seen .. last
  end

  it("plays in each direction, for its frames' durations", function()
    assert.equal("01201201201", played '"from": 0, "to": 2, "direction": "forward"')
    assert.equal("3213213", played '"from": 1, "to": 3, "direction": "reverse"')
    assert.equal("01210121012", played '"from": 0, "to": 2, "direction": "pingpong"')
    assert.equal("2101210121", played '"from": 0, "to": 2, "direction": "pingpong_reverse"')
    assert.equal("1", played '"from": 1, "to": 1, "direction": "pingpong"')
  end)

  it("stops after its repeats, of which each way of a ping-pong is one", function()
    assert.equal("010end 1", played '"from": 0, "to": 1, "repeat": "2"')
    assert.equal("01end 2", played '"from": 0, "to": 2, "direction": "pingpong", "repeat": "1"')
    assert.equal("012101end 2", played '"from": 0, "to": 2, "direction": "pingpong", "repeat": "3"')
  end)

  local TWO = tagged '{ "name": "a", "from": 0, "to": 1 }, { "name": "b", "from": 2, "to": 3 }'

  it("restarts for another name, and not for its own", function()
    local image = add("imagen", { imagen = atlas_of(TWO):Imagen("a") }).transform.imagen
    g.Avanzar(6)
    image.animacion = "a"
    assert.equal("1,0", shown())
    image.animacion = "b"
    assert.equal("2,0", shown())
    image.animacion = "f 0"
    assert.same({ "3,0" }, { shown(), image.sprite })
    assert.error_matches(function() image.animacion = "f 00" end, "atlas.json has no .*'f 00'; did you mean 'f 0'")
  end)

  it("is copied with its figure, and goes back with DetenerAnimacion", function()
    local figure = add("imagen", { imagen = atlas_of(TWO):Imagen("a") })
    g.Animar()
    figure.transform.imagen.animacion = "b"
    local copy = g.Copy(figure)
    g.DetenerAnimacion()
    assert.same({ "a", "b" }, { figure.transform.imagen.animacion, copy.transform.imagen.animacion })
  end)

  it("may be TexturePacker's list, whose frames differ in size", function()
    local atlas = atlas_of(PACKED)
    local transform = add("imagen", { imagen = atlas:Imagen("spin") }).transform
    assert.same({ 6, { "spin" } }, { transform.anchura, atlas:Nombres("animaciones") })
    g.Avanzar(6)
    assert.equal(12, transform.anchura)
  end)

  it("follows a save, which may shorten it, take it away or be faulty", function()
    local image = add("imagen", { imagen = atlas_of(TWO):Imagen("a") }).transform.imagen
    g.Avanzar(6)
    atlas_of(tagged '{ "name": "a", "from": 3, "to": 3, "repeat": "1" }')
    assert.equal("3,0", shown())
    atlas_of("{")
    g.Avanzar(30)
    assert.same({ "3,0", true }, { shown(), image.sprite.terminado })
    atlas_of(tagged())
    assert.equal("-", shown())
    atlas_of(TWO)
    assert.equal("0,0", shown())
  end)

  it("follows a save to another image, unless that does not load", function()
    local image = add("imagen", { imagen = atlas_of(TWO):Imagen("a") }).transform.imagen
    pictures.write(folder .. "/other.png", 16, 10, function() return pictures.coded(5, 3) end)
    atlas_of((TWO:gsub("sheet.png", "other.png")))
    assert.same({ "5,3", "other.png" }, { shown(), image.src:match("[^/]*$") })
    shell.write(folder .. "/atlas.json", (TWO:gsub("sheet.png", "none.png")))
    assert.matches("atlas.json: meta.image: .*none.png", select(2, watcher.reload_asset(folder .. "/atlas.json")))
    assert.equal("5,3", shown())
    atlas_of(TWO)
    assert.equal("0,0", shown())
  end)
end)

describe("a bad atlas", function()
  local FAULTS = {
    { '"x": 10', '"x": 13', "frame 'turned.png': frame reaches %(17, 8%), but .*sheet.png' is 16 x 10" },
    { '"x": 10,', "", "frame 'turned.png': frame.x is missing" },
    { '"w": 12', '"w": -1', "frame 'upright.png': sourceSize.w must be a whole number from 1" },
    { '"rotated": true', '"rotated": 90', "frame 'turned.png': rotated must be true or false" },
    { '"filename": "padded.png",', "", "frames%[2%]: filename is missing" },
    { '"w": 3', '"w": 30', "frame 'plain.png': scale9Borders must lie within 6 x 4" },
    { '"turned.png"]', '"gone"]', "animation 'spin': item 1, 'gone', is no frame's name" },
    { '"sheet.png"', '"none.png"', "meta.image: .*none.png" },
    { '"image"', '"imago"', "meta.image is missing" },
    { '"frames"', '"textures"', "textures lists several images" },
    { '"animations"', "animations", "line 10: malformed JSON" },
    { '"meta": {', '"meta": { "frameTags": [{ "name": "t", "from": 1, "to": 4 }],', "tag 't': to must be below 4" },
    { '"meta": {', '"meta": { "slices": [{ "name": "s", "keys": [{ "frame": 0 }] }],', "slice 's': bounds.x is" },
    { '"meta": {', '"meta": { "deep": ' .. ("["):rep(5000), "it nests more than" },
  }

  it("names the file and the field", function()
    for index, fault in ipairs(FAULTS) do
      local path = ("%s/%d.json"):format(folder, index)
      shell.write(path, (PACKED:gsub(fault[1]:gsub("%p", "%%%0"), fault[2], 1)))
      assert.error_matches(function() g.Atlas(path) end, index .. "%.json: " .. fault[3])
    end
  end)

  it("is refused or drawn, whichever number is wrong", function()
    local json, loaded = assert(shell.read("assets/slime.json")), 0
    shell.write(folder .. "/slime.png", shell.read("assets/slime.png"))
    for first, after in json:gmatch(": ()%d+()") do
      local path, wrong = ("%s/%d.json"):format(folder, first), { "0", "-3", "1048576", "1e99", "null", "[]" }
      shell.write(path, json:sub(1, first - 1) .. wrong[first % #wrong + 1] .. json:sub(after))
      local succeeded, atlas = pcall(g.Atlas, path)
      if not succeeded then assert.matches(first .. ".json: ", atlas, 1, true) end
      for _, name in ipairs(succeeded and { "", "idle", "jump", "panel", "bricks" } or {}) do
        loaded = loaded + 1
        add("imagen", { imagen = atlas:Imagen(name), anchura = 40, altura = 40 })
      end
    end
    for _ = 1, 8 do
      g.Avanzar(8)
      assert.is_table(canvas.ink())
    end
    assert.is_true(loaded > 20)
  end)
end)

describe("a pack", function()
  it("takes an atlas from outside the game, and its image", function()
    local box = sandbox{ ["src/main.lua"] = 'print(g.Atlas("../art/slime.json"):Imagen("idle").anchura)' }
    box:copy("assets/slime.json", "art/slime.json"):copy("assets/slime.png", "art/slime.png")
    assert.equal(0, box:run{ "pack", "src", "-o", "out.zip" }.status)
    shell.run{ "rm", "-r", box:path("art") }
    assert.equal("24\n", box:run{ "--headless", "out.zip" }.stdout)
  end)
end)
