-- The Lua prompt, and what it has answered.
local lettering = require "enginejs.shared.ui.lettering"
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.shared.ui.constructors"

---@class Console
---@field private inspector Inspector
---@field private lines { text: string, color: string? }[]
---@field private said integer Lines, ever.
---@field private history string[]
local Console = { PROMPT_HEIGHT = 26 }
Console.__index = Console

local LINE_LIMIT, SHOWN_ROWS, NEWS_BYTES = 40, 6, 240

---@param inspector Inspector
---@return Console
function Console.new(inspector)
  return setmetatable({ inspector = inspector, lines = {}, said = 0, history = {} }, Console)
end

---@param text string
---@param color? string
function Console:say(text, color)
  for line in text:gmatch("[^\n]+") do
    table.insert(self.lines, { text = lettering.one_line(line), color = color })
    self.said = self.said + 1
    if #self.lines > LINE_LIMIT then table.remove(self.lines, 1) end
  end
end

---The terminal gets the exchange too, where it can be copied.
---@private
---@param line string
function Console:run(line)
  self:say("> " .. line, theme.dim)
  table.insert(self.history, line)
  for _, text in ipairs(self.inspector:act("evaluate", line, self.inspector.selected) or {}) do
    self:say(text)
    print(text)
  end
end

function Console:focus()
  local recalled, entry = #self.history + 1, { id = "prompt", text = "" }
  function entry.submit()
    if entry.text:match("%S") then self:run(entry.text) end
    self:focus()
  end
  function entry.step(direction)
    recalled = math.max(1, math.min(recalled - direction, #self.history + 1))
    entry.text = self.history[recalled] or ""
  end
  self.inspector.entry = entry
end

function Console:clear()
  self.lines = {}
end

---@param bottom number
---@param width number
---@param news string? Shown in place of the idle prompt.
---@return ui.Elemento
function Console:describe(bottom, width, news)
  local entry, lines = self.inspector.entry, {}
  for index, line in ipairs(self.lines) do
    lines[index] = ui.Etiqueta { texto = line.text, color = line.color, alineacion = "izquierda" }
  end
  local note = news and #news > NEWS_BYTES and news:sub(1, NEWS_BYTES):gsub("[^\128-\191][\128-\191]*$", "…") or news
  local height = math.min(SHOWN_ROWS * theme.ROW + 6 + Console.PROMPT_HEIGHT, bottom)
  return ui.Columna {
    x = 0, y = bottom - height, anchura = width, altura = height,
    ui.Columna {
      x = 0, anclaY = 1, anchura = width, margen = { theme.MARGIN, 4 }, fondo = { relleno = theme.panel },
      lines[1] and ui.Lista { id = self.said, mostrar = #lines, margen = { 0, 3 }, espacio = 4, lines },
      ui.Boton {
        margen = 0, tema = { enfocado = false }, clickListener = function() self:focus() end,
        ui.Fila {
          ui.Etiqueta { texto = ">", anchura = 16, altura = theme.ROW, color = theme.accent },
          entry and entry.id == "prompt" and self.inspector:describe_entry() or ui.Etiqueta {
            texto = lettering.one_line(note or "Lua prompt (F7)"), color = news and theme.selection or theme.dim,
          },
        },
      },
    },
  }
end

return Console
