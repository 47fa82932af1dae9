-- A line of text that is being typed.
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.host.inspector.ui"

---@class Entry
---@field id string What is being edited.
---@field before string The text on each side of the caret.
---@field after string
---@field fresh boolean All of it is selected, so typing replaces it.
---@field submit fun(text: string)
---@field step? fun(direction: integer) For Up (1) and Down (-1).
local Entry = {}
Entry.__index = Entry

local LAST, FIRST = "[^\128-\191]?[\128-\191]*$", "^.?[\128-\191]*"

---@param id string
---@param text string
---@param submit fun(text: string)
---@param step? fun(direction: integer)
---@return Entry
function Entry.new(id, text, submit, step)
  return setmetatable({ id = id, before = text, after = "", fresh = true, submit = submit, step = step }, Entry)
end

---@return string
function Entry:text()
  return self.before .. self.after
end

---@param text string
function Entry:replace(text)
  self.before, self.after = text, ""
end

---@param text string
function Entry:type(text)
  if self.fresh then self:replace("") end
  self.before, self.fresh = self.before .. text, false
end

---Each returns the text before the caret and after it.
---@type table<string, fun(before: string, after: string): string, string>
local EDITS = {
  backspace = function(before, after) return before:gsub(LAST, "", 1), after end,
  delete = function(before, after) return before, (after:gsub(FIRST, "")) end,
  left = function(before, after) return before:gsub(LAST, "", 1), before:match(LAST) .. after end,
  right = function(before, after) return before .. after:match(FIRST), (after:gsub(FIRST, "")) end,
  home = function(before, after) return "", before .. after end,
  ["end"] = function(before, after) return before .. after, "" end,
}

---@param key string
function Entry:press(key)
  if key == "return" or key == "keypad enter" then return self.submit(self:text()) end
  if key == "up" or key == "down" then return self.step and self.step(key == "up" and 1 or -1) end
  if not EDITS[key] then return end
  if self.fresh and (key == "backspace" or key == "delete") then self:replace("") end
  self.fresh, self.before, self.after = false, EDITS[key](self.before, self.after)
end

---@param x number
---@param y number
---@param width number
function Entry:draw(x, y, width)
  local before = ui.fit(self.before, width - 10, true)
  local caret = ui.measure(before .. "|") - ui.measure("|")
  ui.box(x, y, width, ui.ROW, theme.well, theme.accent)
  if self.fresh then ui.box(x + 4, y + 2, caret, ui.ROW - 4, theme.chosen) end
  ui.text(x + 4, y, before .. (self.after ~= "" and ui.fit(self.after, width - 8 - caret) or ""))
  ui.box(x + 4 + caret, y + 2, 1, ui.ROW - 4, theme.text)
end

return Entry
