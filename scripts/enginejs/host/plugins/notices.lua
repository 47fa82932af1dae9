-- Tells the user what became of a save: a brief mark when it is taken, and the edits that did not reach the live game.
local process = require "enginejs.host.native.process"

---An edit that did not reach the live game.
---@class KeptEdit
---@field name string The script's own name for the thing.
---@field position string As "main.lua:12".
---@field why string
---@field key "F9"|"F10"|"F5" The one that applies the edit.
---@field repeats? boolean It is news, even if the last list had it.

---@class Hooks
---@field acknowledged? fun(text: string) A save has been taken.
---@field kept? fun(edits: KeptEdit[]) All such edits, in place of the last list.

---@class Notice
---@field name string
---@field details string What follows the name.
---@field remedy string
---@field key string
---@field shown? number When it was first drawn.
---@field dismissed? boolean

---The panel shrinks to one line when it has had no news for so long.
local MARK_SECONDS, PANEL_SECONDS = 1, 8

local REMEDIES = {
  F9 = "F9 rebuilds this scene",
  F10 = "F10 replays your input under the edit",
  F5 = "F5 restarts",
}

---@param text string
---@return string
local function one_line(text)
  return (text:gsub("[\0-\31\127]", " "))
end

---Writes those that are news to stderr.
---@param edits KeptEdit[]
---@param known table<string, Notice> The last call's second result.
---@return Notice[] notices
---@return table<string, Notice> by_line
local function report(edits, known)
  local notices, by_line = {}, {}
  for _, edit in ipairs(edits) do
    local name, details = one_line(edit.name), one_line(" (" .. edit.position .. "): " .. edit.why)
    local line = "enginejs: kept " .. name .. details .. "; " .. REMEDIES[edit.key] .. "\n"
    if not by_line[line] then
      local old = not edit.repeats and known[line]
      if not old then io.stderr:write(line) end
      by_line[line] = old or { name = name, details = details, remedy = REMEDIES[edit.key], key = edit.key }
      notices[#notices + 1] = by_line[line]
    end
  end
  return notices, by_line
end

---@class NoticeBoard
---@field session Session
---@field notices Notice[]
---@field mark_text string?
---@field mark_ends number? Nil until the mark is first drawn, so that a slow reload does not use up its time.
---@field shrinks number? When the panel does.
---@field figures Figura[]
---@field close_mark Box? While the panel shows.
---@field drawn_for string? The room that the figures were laid out in; nil if they are out of date.
---@field taken table<"key"|"button", boolean> Whether its last press was kept from the game.

---@param board NoticeBoard
local function redraw(board)
  local view = require "enginejs.host.notice_view"
  local session, waiting, now = board.session, {}, process.now()
  for _, figure in ipairs(board.figures) do g.QuitarFigura(figure) end
  board.shrinks = nil
  for _, notice in ipairs(board.notices) do
    notice.shown = notice.shown or now
    if not notice.dismissed then waiting[#waiting + 1] = notice end
    local ends = not notice.dismissed and notice.shown + PANEL_SECONDS
    if ends and ends > now then board.shrinks = math.max(board.shrinks or 0, ends) end
  end
  table.sort(waiting, function(a, b) return a.shown > b.shown end) -- A small panel has room only for the newest.
  local add = (board.shrinks or session.inspecting) and view.add_panel or view.add_line
  local panel, close_mark = add(waiting, session.overlay_height or 0, session.inspecting)
  board.figures, board.close_mark = { panel }, close_mark
  if board.mark_text then
    table.insert(board.figures, view.add_mark(board.mark_text))
    board.mark_ends = board.mark_ends or process.now() + MARK_SECONDS
  end
  session.stale = true
end

---@param board NoticeBoard
local function poll(board)
  if not (board.mark_text or board.notices[1] or board.figures[1]) then return end
  if board.mark_ends and process.now() >= board.mark_ends then
    board.mark_text, board.mark_ends, board.drawn_for = nil, nil, nil
  end
  if board.shrinks and process.now() >= board.shrinks then board.drawn_for = nil end
  local session = board.session
  local room = ("%s %s %s %s"):format(g.anchura, g.altura, session.overlay_height, session.inspecting)
  if room == board.drawn_for then return end
  board.drawn_for = room
  redraw(board)
end

---@param board NoticeBoard
---@param event InputEvent
---@return boolean
local function is_on_close_mark(board, event)
  local box = board.close_mark --[[@as Box]]
  local answered, width, height = board.session.game:call("enginejs.game.canvas", "fixed_size")
  if not answered then return false end
  local x, y = event.x * g.anchura / (width or g.anchura), event.y * g.altura / (height or g.altura)
  return x >= box.x and x < box.x + box.width and y >= box.y and y < box.y + box.height
end

---F12 and the first button are the game's, but for a press that dismisses the panel, with its repeats and its release.
---@param board NoticeBoard
---@param event InputEvent
---@return boolean kept
local function take(board, event)
  local is_key = (event.type == "key" or event.type == "repeat") and event.name == "f12"
  local control = is_key and "key" or event.type == "button" and event.number == 1 and "button"
  if not control then return false end
  if event.type == "repeat" or not event.on then return board.taken[control] == true end
  board.taken[control] = board.close_mark ~= nil and (is_key or is_on_close_mark(board, event))
  if not board.taken[control] then return false end
  for _, notice in ipairs(board.notices) do notice.dismissed = true end
  board.drawn_for = nil
  return true
end

---@param session Session
---@return Hooks?
local function attach(session)
  if not session.developing then return nil end
  ---@type NoticeBoard
  local board, known = { session = session, notices = {}, figures = {}, taken = {} }, {}
  local remembers = false -- A rewind passes to and fro over the same edits, which is no news.
  local function kept(edits)
    local listed
    board.notices, listed = report(edits, known)
    for line, notice in pairs(remembers and known or {}) do listed[line] = listed[line] or notice end
    board.drawn_for, known = nil, listed
  end
  if session.options.headless then return { kept = kept } end
  return {
    kept = kept,
    restored = function() remembers = true end,
    acknowledged = function(text)
      board.mark_text, board.mark_ends, board.drawn_for, remembers = one_line(text), nil, nil, false
    end,
    poll = function() poll(board) end,
    event = function(event) return take(board, event) end,
  }
end

---@type Plugin
return { attach = attach }
