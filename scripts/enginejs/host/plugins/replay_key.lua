-- F10 plays the recorded input under the present code. This also shows how far any long seek has got, and Esc ends it.
local process = require "enginejs.host.native.process"

local WIDTH, HEIGHT, MARGIN, PLANE = 340, 66, 14, 31000
---A seek that is over sooner shows no panel.
local DELAY_SECONDS, REFUSAL_SECONDS = 0.15, 4

---@param parent Figura?
---@param kind string
---@param fields table
---@return Figura
local function part(parent, kind, fields)
  return g.Figura { tipo = kind, padre = parent, transform = g.Transform(fields) }
end

---@param text string
---@param share number? Of the bar, from 0 to 1. Without it there is only the text.
---@return Figura panel
local function add_panel(text, share)
  local width = math.max(math.min(WIDTH, g.anchura), 2 * MARGIN + 1)
  local inner = width - 2 * MARGIN
  local panel = part(nil, "cuadrado", { x = (g.anchura - width) // 2, y = (g.altura - HEIGHT) // 2, anchura = width,
    altura = HEIGHT, relleno = "#171923", borde = "#6fa8ff", plano = PLANE, hud = true })
  part(panel, "texto", { x = MARGIN, y = 10, anchura = inner, texto = text, tamano = 13, relleno = "#e8eaf2" })
  if share then
    local filled = math.max(inner * math.min(share, 1), 1)
    part(panel, "cuadrado", { x = MARGIN, y = 33, anchura = inner, altura = 6, relleno = "#2d3142" })
    part(panel, "cuadrado", { x = MARGIN, y = 33, anchura = filled, altura = 6, relleno = "#6fa8ff" })
    part(panel, "texto", { x = MARGIN, y = 44, texto = "Esc cancels", tamano = 12, relleno = "#9ba2b9" })
  end
  return g.AgregarFigura(panel)
end

---@param session Session
---@return Hooks?
local function attach(session)
  local timeline = session.timeline
  if not (timeline and timeline.rewinds) then return nil end
  local panel, seek_began, refusal, refusal_ends, has_escape = nil, nil, nil, 0, false
  local function replay()
    refusal = timeline:replay_to(timeline.fixed and timeline.position or timeline.recording.length)
    refusal_ends = refusal and process.now() + REFUSAL_SECONDS or 0
  end
  return {
    event = function(event)
      if event.type ~= "key" and event.type ~= "repeat" then return false end
      local is_press = event.type == "key" and event.on
      if event.name == "f10" and is_press then replay() end
      if event.name == "escape" and is_press then
        has_escape = timeline.target ~= nil
        if has_escape then timeline:stop_seeking() end
      end
      return event.name == "f10" or event.name == "escape" and has_escape
    end,
    poll = function()
      local step, target = timeline:progress(), timeline.target
      if not (panel or target or seek_began or refusal) then return end
      if panel then g.QuitarFigura(panel) end
      local now = process.now()
      panel, session.stale, seek_began = nil, true, target and (seek_began or now)
      refusal = now < refusal_ends and refusal or nil
      if target and (timeline.branches.pending or now > seek_began + DELAY_SECONDS) then
        panel = add_panel(("Replaying your input: step %d of %d"):format(step, target), step / math.max(target, 1))
      elseif refusal then
        panel = add_panel("F10 cannot replay: " .. refusal)
      end
    end,
  }
end

---@type Plugin
return { attach = attach }
