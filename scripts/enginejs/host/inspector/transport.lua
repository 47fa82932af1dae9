-- The bar along the bottom: pause, steps, speed and the timeline.
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.host.inspector.ui"

local transport = { HEIGHT = 34 }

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
---@param x number
---@param y number
---@param width number
local function draw_timeline(timeline, x, y, width)
  if timeline.forgotten then return ui.text(x, y + 2, "This run is too long to rewind.", theme.dim) end
  local length = math.max(timeline.recording.length, 1)
  local hovered = ui.region(x - 8, y - 4, width + 16, 30, {
    drag = function(at) timeline:seek(math.floor((at - x) / width * length + 0.5)) end,
    hint = not timeline:is_rewound() and "Drag to rewind" or nil,
  })
  ui.box(x, y + 9, width, 4, theme.rule)
  ui.box(x, y + 9, width * (timeline:progress() or timeline.position) / length, 4, theme.accent)
  local save = timeline.branches:last_save()
  if save then ui.box(x + width * save / length - 1, y + 4, 2, 14, theme.selection) end
  ui.circle(x + width * (timeline.target or timeline.position) / length, y + 11, hovered and 7 or 6, theme.text)
end

---Stands in place of the timeline until the user lets the game's C modules run again.
---@param inspector Inspector
---@param obstacle string
---@param x number
---@param y number
---@param width number
local function draw_consent(inspector, obstacle, x, y, width)
  ui.button(x - 8, y, 52, { label = "Allow", hint = "Rewinds and figures' lines will repeat what it does to files",
    press = function()
      inspector.session.options["rerun-c-modules"] = true
      inspector:find_origin()
    end })
  ui.text(x + 52, y + 2, ui.fit(("Rewinding runs the C module '%s' again."):format(obstacle), width - 52), theme.dim)
end

---@param timeline Timeline
---@return string?
function transport.news(timeline)
  if timeline.target then return ("Going to step %d…"):format(timeline.target) end
  if timeline.fixed or not timeline:is_rewound() then return nil end
  if timeline.session.held then return "Rewound. Save an edit to see this step under it." end
  return "Playing your input back. Press a key to take over, and the game writes its files again."
end

---@param inspector Inspector
---@param report ProbeReport
function transport.draw(inspector, report)
  local session = inspector.session
  local timeline, y = session.timeline --[[@as Timeline]], ui.height - transport.HEIGHT + 6
  ui.panel(0, y - 6, ui.width, transport.HEIGHT)
  ui.box(0, y - 6, ui.width, 1, theme.rule)
  for index, button in ipairs {
    { icon = ICONS.back, act = transport.step_back, hint = "One step back (F3)" },
    { icon = session.held and ICONS.play or ICONS.pause, act = transport.toggle_pause, hint = "Pause or play (F2)",
      on = session.held or nil },
    { icon = ICONS.forward, act = transport.step_forward, hint = "One step forward (F4)" },
    { label = SPEEDS[session.speed][1], act = transport.change_speed, hint = "Slow motion (F6)",
      on = session.speed < 1 or nil },
  } do
    button.press = function() button.act(session) end
    ui.button(8 + (index - 1) * 34, y, 31, button)
  end
  local obstacle = timeline:obstacle()
  if obstacle then
    draw_consent(inspector, obstacle, 160, y, ui.width - 350)
  else
    draw_timeline(timeline, 160, y, ui.width - 350)
  end
  local seconds = timeline.position / report.rate
  ui.text(ui.width - 176, y + 2, ("%d:%05.2f"):format(seconds // 60, seconds % 60))
  ui.text(ui.width - 10, y + 2, ("%d / %d"):format(timeline.position, timeline.recording.length), theme.dim, "derecha")
end

return transport
