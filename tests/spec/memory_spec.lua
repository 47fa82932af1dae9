local rooms = require "tests.support.rooms"

local function output_of(box, ...)
  local result = box:run { "--headless", ... }
  assert.same({ 0, "" }, { result.status, result.stderr })
  return (result.stdout:gsub("%s+", " "):gsub(" $", ""))
end

-- Prints whether the first room's file is still in memory, and whether the last but one's is.
local WALK = [[
local LAST, room, load, ending = %d, 0, %s, %q
g.Escena("room", function()
  local path, map = room .. ending, room .. ".tmx"
  %s
end)
g.Cada(0.1, function()
  room = room + 1
  if room <= LAST then return g.CambiarEscena("room") end
  print(is_cached(load, 1 .. ending), is_cached(load, LAST - 1 .. ending))
  g.Salir(0)
end)
g.Animar()
]]

local IMAGE_ROOM = [[add("imagen", { imagen = g.Imagen(path) })]]

describe("walking through rooms frees the first and keeps the one before, for", function()
  for name, case in pairs {
    images = { 10, "g.Imagen", ".png", IMAGE_ROOM },
    particles = { 10, "g.Imagen", ".png", [[add("particulas", { emisor = g.Emisor{}, imagen = g.Imagen(path) })]] },
    maps = { 10, "g.Imagen", ".png", "g.CargarMapa(map)" },
    sounds = { 10, "g.Sonido", ".wav", [[add("grupo", { sonido = g.Sonido(path, "inicial") })
      g.Sonido(path):Reproducir()]] },
    -- Asking for the length waits for the file to be read. The rooms' files are links to one, and wine deletes none of
    -- them while any is open.
    music = { 10, "g.Musica", ".wav", [[g.Musica(path) assert(g.Canal("musica").duracion > 0)]] },
    fonts = { 130, "g.Fuente", ".ttf", [[add("texto", { texto = "a", fuente = g.Fuente(path) })]] },
  } do
    it(name, function() assert.equal("false true", output_of(rooms(case[1], WALK:format(table.unpack(case))))) end)
  end

  local IMAGES = WALK:format(10, "g.Imagen", ".png", IMAGE_ROOM)

  it("a game without hot reload", function()
    assert.equal("false true", output_of(rooms(10, IMAGES), "--no-reload"))
  end)

  it("a game that keeps many tables", function()
    local walk = WALK:format(14, "g.Imagen", ".png", IMAGE_ROOM)
    local box = rooms(14, "kept = {} for i = 1, 1e6 do kept[i] = {} end collectgarbage() " .. walk)
    assert.equal("false true", output_of(box, "--no-reload"))
  end)

  it("a generational collector", function()
    assert.equal("false true", output_of(rooms(10, 'collectgarbage("generational") ' .. IMAGES), "--no-reload"))
  end)
end)

describe("the collector", function()
  local LOOP = [[for room = 1, 10 do g.Imagen(room .. ".png") end ]]

  it("frees what a loop drops, without waiting for a step", function()
    assert.equal("false", output_of(rooms(10, LOOP .. [[print(is_cached(g.Imagen, "1.png"))]])))
  end)

  it("frees what is dropped long after the last load", function()
    assert.equal("false", output_of(rooms(7, [[
      local kept = {}
      for room = 1, 7 do kept[room] = g.Imagen(room .. ".png") end
      function g.updateListener()
        if g.contador == 100 then kept = nil end
        if g.contador == 200 then print(is_cached(g.Imagen, "1.png")) g.Salir(0) end
      end
      g.Animar()]]), "--no-reload"))
  end)

  it("stays stopped, and in its mode", function()
    assert.equal("true false generational", output_of(rooms(10, [[
      collectgarbage("generational")
      for room = 1, 3 do g.Imagen(room .. ".png") end
      g.Avanzar(1)
      collectgarbage("stop")
      local weak = setmetatable({ {} }, { __mode = "v" })]] .. LOOP .. [[g.Avanzar(9)
      print(weak[1] ~= nil, collectgarbage("isrunning"), collectgarbage("incremental"))]])))
  end)
end)

describe("an asset stays while it is held by", function()
  it("a figure, a copy or a map, and no longer", function()
    assert.equal("true true true true true false false", output_of(rooms(4, [[
      add("imagen", { imagen = g.Imagen("1.png"), sonido = g.Sonido("1.wav"), fuente = g.Fuente("1.ttf") })
      local copy = g.Copy(g.Figura{ tipo = "imagen", transform = g.Transform{ imagen = g.Imagen("2.png") } })
      g.CargarMapa("3.tmx")
      g.Imagen("4.png") g.Fuente("4.ttf")
      flood() g.Avanzar(1)
      print(is_cached(g.Imagen, "1.png"), is_cached(g.Sonido, "1.wav"), is_cached(g.Fuente, "1.ttf"))
      print(is_cached(g.Imagen, copy.transform.imagen.src), is_cached(g.Imagen, "3.png"))
      print(is_cached(g.Imagen, "4.png"), is_cached(g.Fuente, "4.ttf"))]])))
  end)

  it("what Animar saved", function()
    assert.equal("1.png 2048 1.wav 1.ttf", output_of(rooms(2, [[
      local t = add("imagen", { imagen = g.Imagen("1.png"), sonido = g.Sonido("1.wav") }).transform
      t.fuente = g.Fuente("1.ttf")
      g.Animar()
      t.imagen.src, t.sonido.src, t.fuente = "2.png", "2.wav", nil
      flood() g.Avanzar(1)
      g.DetenerAnimacion()
      print(t.imagen.src, t.imagen.anchura, t.sonido.src, t.fuente.src)]]), "--no-reload"))
  end)

  it("a figure, whose Fuente stays the file's only one", function()
    assert.equal("true", output_of(rooms(1, [[
      local marks = setmetatable({}, { __mode = "k" })
      marks[add("texto", { fuente = g.Fuente("1.ttf") }).transform.fuente] = true
      flood() g.Avanzar(1)
      print(marks[g.Fuente("./1.ttf")])]])))
  end)
end)

describe("a changed file", function()
  for _, keep in ipairs { "KEPT = image", "image = nil collectgarbage()" } do
    it("is read again by the next step that asks, after " .. keep, function()
      assert.equal("2048 2048 1024", output_of(rooms(1, ([[
        local image = g.Imagen("1.png")
        print(image.anchura)
        %s
        os.rename("blue.png", "1.png")
        print(g.Imagen("1.png").anchura)
        function g.updateListener() print(g.Imagen("1.png").anchura) g.Salir(0) end
        g.Animar()]]):format(keep)), "--no-reload"))
    end)
  end

  it("reloads after it has been freed and loaded again, and a script reloads over what play has dropped", function()
    local box = rooms(2, [[
      local shown = add("imagen", { imagen = g.Imagen("2.png") }).transform.imagen
      g.Musica("1.wav")
      g.Despues(0, function()
        shown.src = "1.png"
        shown.src = "source.png"
        g.DetenerMusica()
        flood()
        g.Despues(0.1, function() shown.src = "1.png" print("ready") end)
      end)
      function g.reloadListener() print("first", shown.src, shown.anchura) end
      g.Animar()]])
    local game = box:start { "--headless" }
    game:wait_for("ready")
    assert(os.rename(box:path "blue.png", box:path "1.png"))
    game:wait_for("first\t1.png\t1024")
    box:write("main.lua", (box:read("main.lua"):gsub("first", "second")))
    game:wait_for("second\t1.png\t1024")
    game:stop()
    assert.equal("", game:complaints())
  end)
end)
