-- Measures text in a theme's font.
local lettering = {}

---More bytes than any one line has room for.
local LINE_LIMIT = 1000

local ruler = g.Transform()

---@param theme table
---@param width? number Lines wrap at it.
---@param is_marked? boolean
---@return Transform style Good until the next call.
function lettering.style(theme, width, is_marked)
  ruler.fuente, ruler.tamano, ruler.anchura, ruler.marcado = theme.fuente, theme.tamano, width or 0, is_marked or false
  return ruler
end

---@param theme table
---@param text string|number
---@param width? number
---@param is_marked? boolean
---@return integer width
---@return integer height
function lettering.measure(theme, text, width, is_marked)
  local across, down = g.MedirTexto(text == "" and " " or text, lettering.style(theme, width, is_marked))
  return text == "" and 0 or math.ceil(across), math.ceil(down)
end

---@param theme table
---@return integer
function lettering.line_height(theme)
  return select(2, lettering.measure(theme, ""))
end

---@param text string
---@return string # With a space of as many bytes for each control character or line's end, so positions are the same.
function lettering.printable(text)
  if not text:find("[^ -~]") then return text end
  return (text:gsub("[\0-\31\127]", " "):gsub("\xc2[\x80-\x9f]", "\u{A0}"):gsub("\xe2\x80[\xa8\xa9]", "\u{2005}"))
end

---@param text string|number
---@param keeps_end? boolean
---@return string line No longer than can be seen, and without line breaks.
function lettering.one_line(text, keeps_end)
  text = tostring(text)
  if #text > LINE_LIMIT then text = keeps_end and text:sub(-LINE_LIMIT) or text:sub(1, LINE_LIMIT) end
  return lettering.printable(text)
end

---Fits a line that is too wide. It loses its end, or else its start, to an ellipsis.
---@param theme table
---@param line string
---@param width number
---@param keeps_end? boolean
---@return string
function lettering.abbreviate(theme, line, width, keeps_end)
  local cuts = { 0 }
  while cuts[#cuts] < #line do cuts[#cuts + 1] = g.LimiteTexto(line, cuts[#cuts], 1) end
  local function shortened(count)
    return keeps_end and "…" .. line:sub(cuts[#cuts - count] + 1) or line:sub(1, cuts[count + 1]) .. "…"
  end
  local least, most = 0, #cuts - 2
  while least < most do
    local count = (least + most + 1) // 2
    if lettering.measure(theme, shortened(count)) <= width then least = count else most = count - 1 end
  end
  return shortened(least)
end

return lettering
