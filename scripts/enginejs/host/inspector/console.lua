-- The Lua prompt, and what it has answered.
local Entry = require "enginejs.host.inspector.entry"
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.host.inspector.ui"

---@class Console
---@field private inspector Inspector
---@field private lines { text: string, color: string? }[]
---@field private history string[]
local Console = { PROMPT_HEIGHT = 26 }
Console.__index = Console

local LINE_LIMIT, WRAP_LIMIT, PROMPT_HEIGHT = 6, 3, Console.PROMPT_HEIGHT

---@param inspector Inspector
---@return Console
function Console.new(inspector)
  return setmetatable({ inspector = inspector, lines = {}, history = {} }, Console)
end

---@param text string
---@param color? string
function Console:say(text, color)
  for line in text:gmatch("[^\n]+") do
    table.insert(self.lines, { text = line, color = color })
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
  local recalled = #self.history + 1
  self.inspector.entry = Entry.new("prompt", "", function(line)
    if line:match("%S") then self:run(line) end
    self:focus()
  end, function(direction)
    recalled = math.max(1, math.min(recalled - direction, #self.history + 1))
    self.inspector.entry.fresh = false
    self.inspector.entry:replace(self.history[recalled] or "")
  end)
end

function Console:clear()
  self.lines = {}
end

---@private
---@param width number
---@return { text: string, color: string? }[] # The last of what it has said, as many rows as it shows.
function Console:wrapped(width)
  local rows = {}
  for _, line in ipairs(self.lines) do
    for _, text in ipairs(ui.wrap(line.text, width, WRAP_LIMIT)) do
      rows[#rows + 1] = { text = text, color = line.color }
    end
  end
  return { table.unpack(rows, math.max(#rows - LINE_LIMIT + 1, 1)) }
end

---@param bottom number
---@param width number
---@param news string? Shown in place of the idle prompt.
function Console:draw(bottom, width, news)
  local entry = self.inspector.entry
  local is_typing = entry and entry.id == "prompt"
  local notes = is_typing and { "" } or ui.wrap(news or "Lua prompt (F7)", width - 40, WRAP_LIMIT)
  local rows, y = self:wrapped(width - 20), bottom - PROMPT_HEIGHT - (#notes - 1) * ui.ROW
  local top = y - (#rows > 0 and #rows * ui.ROW + 6 or 0)
  ui.panel(0, top, width, bottom - top)
  for index, row in ipairs(rows) do ui.text(10, top + 6 + (index - 1) * ui.ROW, row.text, row.color) end
  ui.region(0, y, width, bottom - y, { press = function() self:focus() end })
  ui.text(10, y + 4, ">", theme.accent)
  if entry and is_typing then return entry:draw(26, y + 4, width - 34) end
  for index, note in ipairs(notes) do
    ui.text(30, y + 4 + (index - 1) * ui.ROW, note, news and theme.selection or theme.dim)
  end
end

return Console
