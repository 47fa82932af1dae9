-- Lays out the notices plugin's mark and panel, on the host's scene.

---@alias Box { x: number, y: number, width: number, height: number }

local view = {}

local PLANE = 31000 -- Over the inspector and the error overlay.
local FONT_SIZE, MARGIN, GAP, HEADER_HEIGHT, CLOSE_WIDTH = 12, 8, 4, 22, 52
local BACKGROUND, TEXT, DIM, ACCENT = "#1d1626f2", "#ffffff", "#b9b4c7", "#ffd479"

local NOTICE_LIMIT, LINE_LIMIT, BYTE_LIMIT = 4, 4, 600

---A panel this wide has a column for the remedies. A narrower one has each under its notice.
local TWO_COLUMN_WIDTH = 560

---@param text string
---@param width? number To wrap at.
---@return number width
---@return number height
local function measure(text, width)
  return g.MedirTexto(text, g.Transform{ tamano = FONT_SIZE, anchura = width })
end

---Cuts the end off, between characters, until `fits` accepts the text.
---@param text string
---@param fits fun(text: string): boolean
---@return string
local function shorten(text, fits)
  if #text <= BYTE_LIMIT and fits(text) then return text end
  local function first(size) return text:sub(1, size + 1):gsub("[^\128-\191]?[\128-\191]*$", "", 1) .. "…" end
  local low, high = 0, math.min(#text - 1, BYTE_LIMIT)
  while low < high do
    local middle = (low + high + 1) // 2
    if fits(first(middle)) then low = middle else high = middle - 1 end
  end
  return first(low)
end

---@param text string
---@param width number
---@return string
local function fit_line(text, width)
  return shorten(text, function(shorter) return measure(shorter) <= width end)
end

---@param parent Figura
---@param text string
---@param color string
---@param fields table Its place, as a Transform's fields.
local function add_label(parent, text, color, fields)
  fields.texto, fields.tamano, fields.relleno = text, FONT_SIZE, color
  g.Figura{ tipo = "texto", padre = parent, transform = g.Transform(fields) }
end

---@param box Box
---@param color string
---@return Figura
local function backing(box, color)
  return g.Figura{ tipo = "cuadrado", transform = g.Transform{
    x = box.x, y = box.y, anchura = box.width, altura = box.height, relleno = color, plano = PLANE, hud = true,
  } }
end

---@param text string
---@return Figura
function view.add_mark(text)
  text = fit_line(text, math.min(g.anchura - 2 * GAP - 2 * MARGIN, 320))
  local text_width, text_height = measure(text)
  local width = math.ceil(text_width) + 2 * MARGIN
  local mark = backing({ x = g.anchura - width - GAP, y = GAP, width = width, height = text_height + GAP }, "#1d1626cc")
  add_label(mark, text, "#8fe3a5", { x = MARGIN, y = GAP / 2 })
  return g.AgregarFigura(mark)
end

---What the panel shrinks to: the names and the keys, in the bottom right corner.
---@param notices Notice[]
---@param top number What lies above this must not be covered.
---@return Figura? line Nil if there is nothing to show, or no room.
---@return Box? close_mark
function view.add_line(notices, top)
  if #notices == 0 then return nil end
  local names, keys = {}, {}
  for index, notice in ipairs(notices) do
    if not keys[notice.key] then keys[#keys + 1], keys[notice.key] = notice.key, true end
    names[index] = notice.name
  end
  local text = ("Not applied (%s): %s"):format(table.concat(keys, ", "), table.concat(names, ", "))
  text = fit_line(text, math.min(g.anchura, 400) - CLOSE_WIDTH - MARGIN)
  local text_width, text_height = measure(text)
  local width, height = math.ceil(text_width) + MARGIN + CLOSE_WIDTH, math.ceil(text_height) + GAP
  if height > g.altura - top then return nil end
  local line = backing({ x = g.anchura - width, y = g.altura - height, width = width, height = height }, "#1d1626cc")
  add_label(line, text, ACCENT, { x = MARGIN, y = GAP / 2 })
  add_label(line, "F12  ✕", DIM, { x = width - GAP, y = GAP / 2, alineacion = "derecha" })
  local close_mark = { x = g.anchura - CLOSE_WIDTH, y = g.altura - height, width = CLOSE_WIDTH, height = height }
  return g.AgregarFigura(line), close_mark
end

---@class NoticeRow
---@field text string
---@field text_width number
---@field remedy string
---@field remedy_x number
---@field remedy_y number From the row's top.
---@field height number

---@param notices Notice[]
---@param width number The panel's.
---@return NoticeRow[]
local function lay_out(notices, width)
  local inner, column, rows = math.max(width - 2 * MARGIN, 1), 0, {}
  local count, _, tallest = math.min(#notices, NOTICE_LIMIT), measure(("x"):rep(LINE_LIMIT, "\n"))
  for index = 1, width >= TWO_COLUMN_WIDTH and count or 0 do
    column = math.max(column, math.ceil((measure(notices[index].remedy))) + 1)
  end
  local text_width = column > 0 and inner - column - MARGIN or inner
  for index = 1, count do
    local notice = notices[index]
    local text = shorten(fit_line(notice.name, text_width) .. notice.details,
      function(shorter) return select(2, measure(shorter, text_width)) <= tallest end)
    local text_height = math.ceil((select(2, measure(text, text_width))))
    local remedy_height = column > 0 and 0 or math.ceil((select(2, measure(notice.remedy, inner))))
    rows[index] = { text = text, text_width = text_width, remedy = notice.remedy,
      remedy_x = column > 0 and width - MARGIN - column or MARGIN, remedy_y = column > 0 and 0 or text_height,
      height = text_height + remedy_height + GAP }
  end
  return rows
end

---@param rows NoticeRow[]
---@param total integer Of notices.
---@return number
local function panel_height(rows, total)
  local height = HEADER_HEIGHT + (#rows < total and math.ceil((select(2, measure("x")))) + GAP or 0)
  for _, row in ipairs(rows) do height = height + row.height end
  return height
end

---The panel lies along the bottom. The inspector has that edge, and leaves the game the top left corner, so the panel
---then goes there. It shows as many notices as fit in its share of the height, and at least one if there is room.
---@param notices Notice[]
---@param top number What lies above this must not be covered.
---@param inspecting boolean?
---@return Figura? panel Nil if there is nothing to show, or no room.
---@return Box? close_mark
function view.add_panel(notices, top, inspecting)
  if #notices == 0 then return nil end
  local width = inspecting and math.min(g.anchura, math.max(g.anchura // 2, 200)) or g.anchura
  local rows, room = lay_out(notices, width), g.altura - top
  local budget = math.min(room, g.altura / 5)
  while #rows > 0 and panel_height(rows, #notices) > (#rows > 1 and budget or room) do table.remove(rows) end
  local height = panel_height(rows, #notices)
  if height > room then return nil end
  local panel_top = inspecting and top or g.altura - height
  local panel = backing({ x = 0, y = panel_top, width = width, height = height }, BACKGROUND)
  g.Figura{ tipo = "cuadrado", padre = panel,
    transform = g.Transform{ anchura = 3, altura = height, relleno = ACCENT } }
  add_label(panel, fit_line("Edits not applied", width - CLOSE_WIDTH - MARGIN), DIM, { x = MARGIN, y = GAP })
  add_label(panel, "F12  ✕", DIM, { x = width - MARGIN, y = GAP, alineacion = "derecha" })
  local y = HEADER_HEIGHT
  for _, row in ipairs(rows) do
    add_label(panel, row.text, TEXT, { x = MARGIN, y = y, anchura = row.text_width })
    add_label(panel, row.remedy, ACCENT,
      { x = row.remedy_x, y = y + row.remedy_y, anchura = math.max(width - MARGIN - row.remedy_x, 1) })
    y = y + row.height
  end
  if #rows < #notices then
    local rest = #rows > 0 and "and %d more" or "%d, listed in the terminal"
    add_label(panel, rest:format(#notices - #rows), DIM, { x = MARGIN, y = y })
  end
  return g.AgregarFigura(panel), { x = width - CLOSE_WIDTH, y = panel_top, width = CLOSE_WIDTH, height = HEADER_HEIGHT }
end

return view
