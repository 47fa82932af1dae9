-- Walks through rooms that each have files of their own, three steps in each, and then goes back one.
-- Arguments: the folder that rooms.py filled, what a room has, and the number of rooms.
local folder, contents, count = ...
count = tonumber(count)

---@param tipo string
---@param fields table
local function add(tipo, fields)
  g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(fields) })
end

---@type table<string, fun(stem: string)>
local builders = {
  images = function(stem) add("imagen", { imagen = g.Imagen(stem .. ".png") }) end,
  sounds = function(stem) add("grupo", { sonido = g.Sonido(stem .. ".wav", "inicial") }) end,
  fonts = function(stem) add("texto", { texto = "Room " .. stem, tamano = 40, fuente = g.Fuente(stem .. ".ttf") }) end,
}

function builders.everything(stem)
  g.CargarMapa(stem .. ".tmx")
  add("imagen", { imagen = g.Imagen(stem .. ".png"), anchura = 300, altura = 300 })
  builders.sounds(stem)
  builders.fonts(stem)
  g.Musica(stem .. ".ogg", { fundido = 0.01 })
end

---@param field string
---@return number megabytes
local function memory(field)
  local status <close> = assert(io.open("/proc/self/status"))
  return status:read("a"):match(field .. ":%s*(%d+)") * 1024 / 1e6
end

local room, loading = 0, 0

g.Escena("room", function()
  local began = os.clock()
  builders[contents](("%s/%d"):format(folder, room))
  local milliseconds = (os.clock() - began) * 1000
  if room == 200 or room == count then
    if room == count then count, loading = -1, milliseconds end
    print(("room %d: %.0f MB, peak %.0f;"):format(room, memory("VmRSS"), memory("VmHWM")))
  elseif count < 0 then
    print(("a new room %.2f ms, going back %.2f ms"):format(loading, milliseconds))
    g.Salir(0)
  end
end)

g.Cada(0.05, function()
  room = room + (count < 0 and -1 or 1)
  g.CambiarEscena("room")
end)
g.Animar()
