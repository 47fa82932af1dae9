-- The bar along the bottom: pause, steps, speed and the timeline.
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.shared.ui.constructors"

local transport = { HEIGHT = 34 }

---The timeline's knob, as the theme's size makes it, and how far past its ends it takes a press.
local KNOB, REACH = 11, 4

local SPEEDS = { [1] = { "1×", 0.5 }, [0.5] = { "½×", 0.25 }, [0.25] = { "¼×", 0.125 }, [0.125] = { "⅛×", 1 } }

local ICONS = {
  play = { { -4, -6, 6, 0, -4, 6 } },
  pause = { { -5, -5, -1, -5, -1, 5, -5, 5 }, { 1, -5, 5, -5, 5, 5, 1, 5 } },
  back = { { -5, -5, -3, -5, -3, 5, -5, 5 }, { 5, -5, -3, 0, 5, 5 } },
  forward = { { 5, -5, 3, -5, 3, 5, 5, 5 }, { -5, -5, 3, 0, -5, 5 } },
}

---@param session Session
function transport.toggle_pause(session)
  if session.held then session.timeline:resume() else session.held = true end
end

---@param session Session
function transport.step_back(session)
  local timeline = session.timeline --[[@as Timeline]]
  timeline:seek((timeline.target or timeline.position) - 1)
end

---@param session Session
function transport.step_forward(session)
  local timeline = session.timeline --[[@as Timeline]]
  session.held = true
  if timeline.target then
    timeline:seek(timeline.target + 1)
  elseif timeline:is_rewound() or not timeline.fixed then
    session:turn()
  end
end

---@param session Session
function transport.change_speed(session)
  session.speed = SPEEDS[session.speed][2]
end

---@param timeline Timeline
---@return ui.Elemento
local function describe_timeline(timeline)
  if timeline.forgotten then
    return ui.Etiqueta { texto = "This run is too long to rewind.", color = theme.dim, crecer = 1 }
  end
  local length = math.max(timeline.recording.length, 1)
  return ui.Deslizador {
    valor = timeline.target or timeline.position, maximo = length, paso = 1, crecer = 1,
    tema = { enfocado = false, margen = { REACH, 0 } },
    ayuda = not timeline:is_rewound() and "Drag to rewind" or nil,
    cambioListener = function(step) timeline:seek(step) end,
    drawListener = function(brush, width, height)
      local marks = { [theme.selection] = timeline.branches:last_save(), [theme.dim] = timeline:progress() }
      for color, step in next, marks do
        brush.relleno = color
        brush:Rectangulo(REACH + (KNOB - 2) / 2 + (width - KNOB - 2 * REACH) * step / length, height / 2 - 7, 2, 14)
      end
    end,
  }
end

---Stands in place of the timeline until the user lets the game's C modules run again.
---@param inspector Inspector
---@param obstacle string
---@return ui.Elemento
local function describe_consent(inspector, obstacle)
  return ui.Fila {
    crecer = 1, espacio = 8,
    ui.Boton {
      texto = "Allow", anchura = 52, tema = theme.button,
      ayuda = "Rewinds and figures' lines will repeat what it does to files",
      clickListener = function()
        inspector.session.options["rerun-c-modules"] = true
        inspector:find_origin()
      end,
    },
    ui.Etiqueta { texto = ("Rewinding runs the C module '%s' again."):format(obstacle), color = theme.dim,
      abreviar = "final" },
  }
end

---@param timeline Timeline
---@return string?
function transport.news(timeline)
  if timeline.target then return ("Going to step %d…"):format(timeline.target) end
  if timeline.fixed or not timeline:is_rewound() then return nil end
  if timeline.session.held then return "Rewound. Save an edit to see this step under it." end
  return "Playing back. A key takes over, and writes files."
end

---@param session Session
---@param button { label: string?, icon: number[][]?, on: boolean?, act: fun(session: Session), hint: string }
---@return ui.Elemento
local function describe_button(session, button)
  return ui.Boton {
    texto = button.label, anchura = 31, tema = button.on and theme.button_on or theme.button, ayuda = button.hint,
    clickListener = function() button.act(session) end,
    drawListener = button.icon and function(brush, width, height)
      for _, shape in ipairs(button.icon) do
        local points = {}
        for index, value in ipairs(shape) do points[index] = value + (index % 2 == 1 and width or height) / 2 end
        brush:Poligono(points)
      end
    end,
  }
end

---@param inspector Inspector
---@param report ProbeReport
---@param window { width: number, height: number }
---@return ui.Elemento
function transport.describe(inspector, report, window)
  local session, buttons = inspector.session, { espacio = 3 }
  local timeline = session.timeline --[[@as Timeline]]
  for index, button in ipairs {
    { icon = ICONS.back, act = transport.step_back, hint = "One step back (F3)" },
    { icon = session.held and ICONS.play or ICONS.pause, act = transport.toggle_pause, hint = "Pause or play (F2)",
      on = session.held },
    { icon = ICONS.forward, act = transport.step_forward, hint = "One step forward (F4)" },
    { label = SPEEDS[session.speed][1], act = transport.change_speed, hint = "Slow motion (F6)",
      on = session.speed < 1 },
  } do
    buttons[index] = describe_button(session, button)
  end
  local obstacle, seconds = timeline:obstacle(), timeline.position / report.rate
  return ui.Fila {
    x = 0, anclaY = 1, anchura = window.width, altura = transport.HEIGHT, margen = { 8, 6 }, espacio = 13 - REACH,
    fondo = { relleno = theme.panel },
    ui.Fila { x = 0, y = 0, anchura = window.width, altura = 1, fondo = { relleno = theme.rule } },
    ui.Fila(buttons),
    obstacle and describe_consent(inspector, obstacle) or describe_timeline(timeline),
    ui.Fila {
      anchura = 164, ("%d:%05.2f"):format(seconds // 60, seconds % 60),
      ui.Etiqueta { texto = ("%d / %d"):format(timeline.position, timeline.recording.length), color = theme.dim,
        alineacion = "derecha", crecer = 1 },
    },
  }
end

return transport
