-- Loading ahead. A Precarga is a timer that asks, once a turn, how far the work has got. That depends on real time, so
-- it is a request to the world outside: code that runs again hears the same answers, and loads each file on the spot.
local check = require "enginejs.game.flow.check"
local errors = require "enginejs.shared.native.errors"
local outside = require "enginejs.game.outside"
local preloading = require "enginejs.game.native.preloading"
local reflect = require "enginejs.shared.native.reflect"
local scheduling = require "enginejs.game.native.scheduling"
local task = require "enginejs.game.flow.task"
local timers = require "enginejs.game.timers"

---A file, or else some glyphs.
---@class PreloadItem
---@field path? string
---@field kind? "Imagen"|"Atlas"|"Sonido"|"Fuente"|"Sombreador" The function of `g` that loads it.
---@field look? Transform
---@field zoom? number[] The least and the most.

---@class Preload: Timer
---@field items PreloadItem[]
---@field ready integer How many of them are.
---@field share number Of the next.
---@field held any[]
---@field progreso number
---@field on_end? function

local preload = {}

local KINDS = { json = "Atlas", wav = "Sonido", ogg = "Sonido", oga = "Sonido", opus = "Sonido", mp3 = "Sonido",
  flac = "Sonido", aif = "Sonido", aiff = "Sonido", aifc = "Sonido", au = "Sonido", caf = "Sonido", w64 = "Sonido",
  ttf = "Fuente", otf = "Fuente", ttc = "Fuente", glsl = "Sombreador", frag = "Sombreador", fs = "Sombreador" }

local TILED = { tmx = true, tmj = true, tsx = true, tsj = true }

local USUAL_LETTERS = "ÁÉÍÓÚÜÑáéíóúüñ¿¡"
for code = 33, 126 do USUAL_LETTERS = USUAL_LETTERS .. string.char(code) end

local preload_type = task.define("Precarga", timers.cancel, function() return 0 end)

---@param zoom any
---@param subject string
---@return number[]
local function checked_zoom(zoom, subject)
  local least, most = zoom, zoom
  if type(zoom) == "table" then least, most = rawget(zoom, 1), rawget(zoom, 2) end
  if not (check.is_number(least) and check.is_number(most) and least > 0 and least <= most) then
    check.refuse(subject .. ".zoom", "a number above 0, or { least, most }", zoom)
  end
  return { least, most }
end

---@param value any
---@param subject string
---@return PreloadItem
local function make_item(value, subject)
  if type(value) == "string" and not value:find("\0", 1, true) then
    local ending = value:lower():match("%.(%w+)$")
    if TILED[ending] then
      errors.fail(("%s is '%s', but a Tiled file cannot be loaded ahead; list its images"):format(subject, value))
    end
    return { path = value, kind = KINDS[ending] or "Imagen" }
  end
  local fields = type(value) == "table" and reflect.copy_table(value) or {}
  if reflect.type_of(value) == "Transform" then
    for name in ("fuente tamano texto borde grosor rotacion escalaX escalaY"):gmatch("%S+") do
      fields[name] = value[name]
    end
  elseif type(value) ~= "table" then
    check.refuse(subject, "a path, or a Transform or its fields", value)
  end
  local zoom = checked_zoom(fields.zoom or 1, subject)
  fields.zoom, fields.texto = nil, fields.texto or USUAL_LETTERS
  return { look = g.Transform(fields), zoom = zoom }
end

---@param self Preload
---@return integer ready
---@return number share
local function work(self)
  preloading.begin_slice()
  local share = self.share
  for index = self.ready + 1, #self.items do
    local item = self.items[index]
    share = item.look and preloading.draw_glyphs(item.look, item.zoom[1], item.zoom[2], share)
      or math.max(preloading.load_file(item.kind, item.path), share)
    if share < 1 then return index - 1, share end
    share = 0
  end
  return #self.items, 0
end

---@type Request
local REQUEST = { subject = "g.Precargar", perform = work }

---Under edited code, a recorded answer may be about another list.
---@param self Preload
local function poll(self)
  local ready, share = outside.ask(REQUEST, self)
  while self.ready < math.min(ready, #self.items) do
    self.ready = self.ready + 1
    local item = self.items[self.ready]
    if item.path then self.held[#self.held + 1] = g[item.kind](item.path) end
  end
  local has_ended = self.ready >= #self.items
  self.share, self.progreso = share, has_ended and 1.0 or (self.ready + share) / #self.items
  if not has_ended then return end
  timers.cancel(self)
  if self.on_end then self.on_end(self) end
end

---@param list any[]
---@param on_end? function
---@return Preload
function preload.Precargar(list, on_end)
  local items = {}
  for index = 1, rawlen(check.type("g.Precargar: lista", list, "table")) do
    items[index] = make_item(rawget(list, index), ("g.Precargar: lista[%d]"):format(index))
  end
  local self = scheduling.start(setmetatable({
    interval = 0, action = poll, repeats = true, enPausa = true, items = items, ready = 0, share = 0, held = {},
    progreso = 0.0, on_end = on_end ~= nil and check.callable("g.Precargar: finListener", on_end) or nil,
  }, preload_type))
  self.of_scene = false
  return self --[[@as Preload]]
end

return preload
