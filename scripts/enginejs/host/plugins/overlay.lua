-- Shows the session's failure over the game: on the web page if there is one, where it can be copied.
local page = require "enginejs.host.native.page"

---@class Session
---@field overlay_height? number How far down the failure reaches, while one shows.

local MARGIN, GAP, PLANE = 20, 10, 30000

---@param session Session
---@param failure Failure
---@return { text: string, size: number, color: string }[]
local function paragraphs(session, failure)
  local advice = not session.developing and "The game has stopped."
    or session.halted and "The game is paused. Save a fix to go on; F10 replays, F5 restarts."
    or "The game runs on as it was. Save a fix to apply it."
  local list = { { text = failure.message:sub(1, 1500):gsub("\t", "    "), size = 18, color = "#ffffff" } }
  if failure.source and failure.source ~= "" then
    list[#list + 1] = { text = ("%d |  %s"):format(failure.line, failure.source), size = 16, color = "#ffd479" }
  end
  if failure.traceback then
    local frames = failure.traceback:gsub("^stack traceback:\n", ""):gsub("\t", "")
    list[#list + 1] = { text = frames:match("^" .. ("[^\n]*\n?"):rep(6)):gsub("\n$", ""), size = 13, color = "#b9b4c7" }
  end
  list[#list + 1] = { text = advice, size = 14, color = "#8fe3a5" }
  return list
end

---@param session Session
---@param failure Failure
---@return Figura panel
local function build(session, failure)
  local panel = g.Figura{
    tipo = "cuadrado",
    transform = g.Transform{ anchura = g.anchura, relleno = "#1d1626f2", plano = PLANE, hud = true },
  }
  local y = MARGIN
  for _, paragraph in ipairs(paragraphs(session, failure)) do
    local label = g.Figura{
      tipo = "texto",
      padre = panel,
      transform = g.Transform{
        x = MARGIN, y = y, anchura = math.max(g.anchura - 2 * MARGIN, 1),
        texto = paragraph.text, tamano = paragraph.size, relleno = paragraph.color,
      },
    }
    y = y + select(2, g.MedirTexto(paragraph.text, label.transform)) + GAP
  end
  panel.transform.altura = y - GAP + MARGIN
  g.Figura{
    tipo = "cuadrado",
    padre = panel,
    transform = g.Transform{ anchura = 6, altura = panel.transform.altura, relleno = "#ff5468" },
  }
  return g.AgregarFigura(panel)
end

---@param session Session
---@return Hooks?
local function attach(session)
  if session.options.headless then return nil end
  local panel, shown, width
  return {
    poll = function()
      if session.failure == shown and g.anchura == width then return end
      if panel then g.QuitarFigura(panel) end
      shown, width = session.failure, g.anchura
      local is_on_page = shown and page.show_error(require("enginejs.host.failure").format(shown))
      panel = shown and not is_on_page and build(session, shown) or nil
      session.overlay_height, session.stale = panel and math.ceil(panel.transform.altura), true
    end,
  }
end

---@type Plugin
return { attach = attach }
