-- A line of text with a caret and a selection. A position counts the bytes before it.
local lettering = require "enginejs.shared.ui.lettering"

---@class ui.Editor
---@field text string
---@field caret integer
---@field anchor integer The other end of the selection.
---@field composition string What the input method has yet to commit.
---@field composition_caret integer Bytes into that.
---@field shift number Pixels that have scrolled out at the left.
---@field touched number When the caret last moved, for its blinking.
local Editor = {}
Editor.__index = Editor

---More than any letter has, with all its marks.
local BYTES_PER_LETTER = 64

---@param text string All of it is selected.
---@param now number
---@return ui.Editor
function Editor.new(text, now)
  return setmetatable({ text = text, caret = #text, anchor = 0, composition = "", composition_caret = 0, shift = 0,
    touched = now }, Editor)
end

---Takes the text that the script has. The caret keeps its distance from the end, so a refused edit leaves it be.
---@param text string
function Editor:follow(text)
  if text == self.text then return end
  local caret = math.max(#text - (#self.text - self.caret), 0)
  self.text, self.caret = text, (text:find("[^\128-\191]", caret + 1) or #text + 1) - 1
  self.anchor = self.caret
end

---@return integer from
---@return integer to
function Editor:range()
  return math.min(self.caret, self.anchor), math.max(self.caret, self.anchor)
end

---@return string
function Editor:selection()
  local from, to = self:range()
  return self.text:sub(from + 1, to)
end

---@param position integer
---@param extends? boolean
function Editor:go_to(position, extends)
  self.caret, self.anchor = position, extends and self.anchor or position
end

---@param direction integer
---@param unit "letra"|"palabra"
---@param extends boolean
function Editor:move(direction, unit, extends)
  if self.caret ~= self.anchor and not extends and unit == "letra" then
    return self:go_to((select(direction < 0 and 1 or 2, self:range())))
  end
  self:go_to(g.LimiteTexto(self.text, self.caret, direction, unit), extends)
end

function Editor:select_word()
  self.caret = g.LimiteTexto(self.text, self.caret, 1, "palabra")
  self.anchor = g.LimiteTexto(self.text, self.caret, -1, "palabra")
end

---@param text string
---@param limit integer
---@return integer position After that many letters, or the end.
---@return integer letters Before it.
local function skip_letters(text, limit)
  local position, count = 0, 0
  while position < #text and count < limit do position, count = g.LimiteTexto(text, position, 1), count + 1 end
  return position, count
end

---Puts text in place of the selection, on one line, and as much as fits.
---@param text string
---@param limit integer Of letters in all.
function Editor:insert(text, limit)
  local from, to = self:range()
  local before, after = self.text:sub(1, from), self.text:sub(to + 1)
  local head = before .. lettering.printable((text:sub(1, (limit + 1) * BYTES_PER_LETTER):gsub("\r?\n$", "")))
  if text ~= "" and #head + #after > limit then
    head = head:sub(1, math.max(skip_letters(head, limit - select(2, skip_letters(after, limit))), from))
  end
  self.text = head .. after
  self:go_to(#head)
end

---Removes the selection, or else a letter or a word.
---@param direction integer
---@param unit "letra"|"palabra"
function Editor:erase(direction, unit)
  if self.caret == self.anchor then self:move(direction, unit, true) end
  self:insert("", 0)
end

---@return string text With the composition in place of the selection.
---@return integer from What is selected or being composed.
---@return integer to
---@return integer caret
function Editor:shown()
  local from, to = self:range()
  if self.composition == "" then return self.text, from, to, self.caret end
  return self.text:sub(1, from) .. self.composition .. self.text:sub(to + 1), from, from + #self.composition,
    from + self.composition_caret
end

return Editor
