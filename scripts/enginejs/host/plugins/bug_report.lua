-- A packed game keeps its run as a replay file in memory. Shift+F8, or a script's error, hands that to the player.
local process = require "enginejs.host.native.process"

---Hashing a large scene costs as much as moving it. So it gets this share of the time, and may run this far ahead.
local HASH_SHARE, HASH_ADVANCE_SECONDS = 0.01, 0.005

local STEPS_IN_A_CHUNK = 256
local MARGIN, PLANE, NOTE_SECONDS = 12, 30500, 15

---@param session Session
---@return fun(): integer? hash Of the step that has just ended, if there is time for one.
local function hasher(session)
  local paid_until, last_seconds = 0, 0
  return function()
    local began = process.now()
    if session.halted or began < paid_until - HASH_ADVANCE_SECONDS / HASH_SHARE then return nil end
    local answered, hash = session.game:call("enginejs.game.replay", "hashes")
    local seconds = process.now() - began
    -- One slow hash alone says only that the system had other work.
    paid_until, last_seconds = math.max(paid_until, began) + math.min(seconds, last_seconds) / HASH_SHARE, seconds
    return answered and hash or nil
  end
end

---@param text string
---@return Figura panel At the foot of the window.
local function add_note(text)
  local label = g.Transform{ x = MARGIN, y = MARGIN, anchura = math.max(g.anchura - 2 * MARGIN, 1), texto = text,
    tamano = 14, relleno = "#e8eaf2" }
  local height = select(2, g.MedirTexto(text, label)) + 2 * MARGIN
  local panel = g.Figura{ tipo = "cuadrado", transform = g.Transform{ y = g.altura - height, anchura = g.anchura,
    altura = height, relleno = "#171923f2", plano = PLANE, hud = true } }
  g.Figura{ tipo = "texto", padre = panel, transform = label }
  return g.AgregarFigura(panel)
end

---@param session Session
---@return Hooks?
local function attach(session)
  if not session.reports_bugs then return nil end
  local timeline, take_hash = assert(session.timeline), hasher(session)
  local writer, is_full = require("enginejs.host.replay.file").in_memory(session.seed, session.arguments), false
  local note, note_ends, panel, drawn, has_reported_error = nil, 0, nil, nil, false

  local function add_step()
    local recording, step = timeline.recording, timeline.position
    is_full = is_full or timeline.forgotten
    if not is_full then
      writer:add_input(recording.input[step])
      writer:add_observations(recording.observations[step])
      writer:end_step(take_hash())
      is_full = step % STEPS_IN_A_CHUNK == 0 and writer:flush() ~= nil
    end
    recording.input[step], recording.observations[step] = nil, nil -- A packed game is never rewound.
  end

  ---@param name string
  local function hand_over(name)
    is_full = writer:flush() ~= nil or is_full
    local place, problem = require("enginejs.host.handover").deliver(name, writer:bytes(), session.halted)
    if not (place or problem) then return end
    note = not place and "The recording of this run could not be saved: " .. problem
      or ("A recording of %s was saved to\n%s\nSend it to the game's maker to show what happened. It holds what you "
        .. "pressed, typed and pasted in the game, and the game's saves."):format(
        is_full and "the start of this run, which is too long to keep whole," or "this run", place)
    note_ends = session.halted and math.huge or process.now() + NOTE_SECONDS
    io.stderr:write("enginejs: ", (note:gsub("\n", " ", 1)), "\n")
  end

  local function report_error()
    if not session.halted or has_reported_error then return end
    has_reported_error = true
    hand_over("error.replay")
  end

  return {
    started = add_step,
    after_turn = add_step,
    event = function(event) -- The game gets these keys too.
      if event.type == "key" and event.name == "f8" and event.on and event.shift then
        hand_over(os.date("%Y-%m-%d-%H%M%S.replay") --[[@as string]])
      end
    end,
    poll = function()
      report_error()
      if note and process.now() > note_ends then note = nil end
      local wanted = note and ("%dx%d %s"):format(g.anchura, g.altura, note)
      if wanted == drawn then return end
      if panel then g.QuitarFigura(panel) end
      panel, drawn, session.stale = note and add_note(note), wanted, true
    end,
    finish = report_error,
  }
end

---@type Plugin
return { attach = attach }
