-- Compares two outlines of a script: which runs of tokens differ, and which function or constructor has become which.
local align = require "enginejs.game.reload.align"
local syntax = require "enginejs.game.reload.syntax"

---A run of tokens that has replaced another. Either may be empty.
---@class Hunk
---@field old_first integer
---@field old_last integer
---@field new_first integer
---@field new_last integer
---@field sequence Sequence The old one that it is in.
---@field old_item? Item What it removes, or lies within.
---@field new_item? Item
---@field is_whole boolean It adds, removes or replaces a whole item.
---@field tie? any Hunks with the same tie make sense only together.
---@field rewrite? any As do those with the same rewrite.

---@class Diff
---@field old Outline
---@field new Outline
---@field hunks Hunk[] In the order of the new text.
---@field successors table<Definition, Definition>
---@field claimed table<Definition, boolean> The new ones among those.
---@field private partners table<Item, Item> Where the two have been compared.
---@field private bags table<any, table<string, integer>>
local Diff = {}
Diff.__index = Diff

---@param outline Outline
---@param item Item
---@return string
local function text_of(outline, item)
  item.text = item.text or syntax.text(outline, item.first, item.last)
  return item.text
end

---@private
---@param old Definition?
---@param new Definition?
function Diff:match(old, new)
  if old and new and not (self.successors[old] or self.claimed[new]) then
    self.successors[old], self.claimed[new] = new, true
  end
end

---@private
---@param old Item|Definition
---@param new Item|Definition Of the same text.
function Diff:match_all(old, new)
  local olds, news, shift = self.old.definition_at, self.new.definition_at, new.first - old.first
  for at = old.first, old.last do
    if olds[at] then self:match(olds[at], news[at + shift]) end
  end
end

---@private
---@param old Item|Definition
---@param new Item|Definition
---@return number share Of their tokens, that they have in common.
function Diff:similarity(old, new)
  for range, outline in next, { [old] = self.old, [new] = self.new } do
    if not self.bags[range] then
      local bag, tokens = {}, outline.tokens
      for at = range.first, range.last do bag[tokens[at]] = (bag[tokens[at]] or 0) + 1 end
      self.bags[range] = bag
    end
  end
  local common, other = 0, self.bags[new]
  for token, count in next, self.bags[old] do common = common + math.min(count, other[token] or 0) end
  return 2 * common / (old.last - old.first + new.last - new.first + 2)
end

---Compares two runs of an item's own tokens.
---@private
---@param old Item
---@param new Item
---@param range integer[] The first and last of the old run, and of the new.
function Diff:compare_tokens(old, new, range)
  local olds, news = self.old.tokens, self.new.tokens
  local old_first, old_last, new_first, new_last = table.unpack(range)
  local function add(...)
    local hunk = { sequence = old.sequence, old_item = old, new_item = new, is_whole = false }
    hunk.old_first, hunk.old_last, hunk.new_first, hunk.new_last = ...
    local is_literal = hunk.old_first == hunk.old_last and hunk.new_first == hunk.new_last
      and syntax.is_literal(olds[hunk.old_first]) and syntax.is_literal(news[hunk.new_first])
    hunk.tie, self.hunks[#self.hunks + 1] = not is_literal and old or nil, hunk
  end
  if old_last - old_first == new_last - new_first then
    for offset = 0, old_last - old_first do
      local before, after = old_first + offset, new_first + offset
      if olds[before] ~= news[after] then add(before, before, after, after) end
    end
    return
  end
  while old_first <= old_last and new_first <= new_last and olds[old_first] == news[new_first] do
    old_first, new_first = old_first + 1, new_first + 1
  end
  while old_first <= old_last and new_first <= new_last and olds[old_last] == news[new_last] do
    old_last, new_last = old_last - 1, new_last - 1
  end
  add(old_first, old_last, new_first, new_last)
end

---@param sequence Sequence
---@return boolean? kind
local function kind_of(sequence)
  return sequence.definition and sequence.definition.is_function
end

---@private
---@param old Item
---@param new Item
function Diff:compare_items(old, new)
  local is_alike = #old.parts == #new.parts
  self.partners[old] = new
  for index, part in ipairs(old.parts) do is_alike = is_alike and kind_of(part) == kind_of(new.parts[index]) end
  if not is_alike then
    return table.insert(self.hunks, {
      old_first = old.first, old_last = old.last, new_first = new.first, new_last = new.last,
      sequence = old.sequence, old_item = old, new_item = new, is_whole = true,
    })
  end
  local old_at, new_at = old.first, new.first
  for index, part in ipairs(old.parts) do
    self:compare_tokens(old, new, { old_at, part.first - 1, new_at, new.parts[index].first - 1 })
    self:compare_sequences(part, new.parts[index])
    old_at, new_at = part.last + 1, new.parts[index].last + 1
  end
  self:compare_tokens(old, new, { old_at, old.last, new_at, new.last })
end

---Finds the items that are unchanged and in the same order, and those that have moved.
---@private
---@param old Sequence
---@param new Sequence
---@return table<Item, Item> fixed Old ones, by new.
---@return table<Item, Item> moved The old one of the two, by either.
function Diff:find_unchanged(old, new)
  local fixed, moved, head, tail = {}, {}, 0, 0
  local function are_equal(i, j) return text_of(self.old, old[i]) == text_of(self.new, new[j]) end
  while head < math.min(#old, #new) and are_equal(head + 1, head + 1) do
    head = head + 1
    fixed[new[head]] = old[head]
  end
  while head + tail < math.min(#old, #new) and are_equal(#old - tail, #new - tail) do
    fixed[new[#new - tail]], tail = old[#old - tail], tail + 1
  end
  local equal, places = {}, {}
  align.by_key(table.move(old, head + 1, #old - tail, 1, {}), table.move(new, head + 1, #new - tail, 1, {}),
    function(item, is_new) return text_of(is_new and self.new or self.old, item) end,
    function(before, after) equal[after], places[#places + 1] = before, before.first end)
  local in_order = align.longest_rising(places)
  for after, before in next, equal do
    if in_order[before.first] then fixed[after] = before else moved[before], moved[after] = before, before end
  end
  for _, matched in ipairs { fixed, equal } do
    for after, before in next, matched do
      self.partners[before] = after
      if before.parts[1] then self:match_all(before, after) end
    end
  end
  return fixed, moved
end

---@private
---@param sequence Sequence
---@param olds Item[] What lies between two unchanged items.
---@param news Item[]
---@param moved table<Item, Item>
---@param end_of_gap integer The new token that follows.
function Diff:compare_gap(sequence, olds, news, moved, end_of_gap)
  local edited, is_edited = {}, {}
  align.by_score(olds, news, function(old, new)
    if moved[old] or moved[new] or old.kind ~= new.kind then return nil end
    local name, share = syntax.name_of_item(self.old, old), self:similarity(old, new)
    if name and name == syntax.name_of_item(self.new, new) then return 1 + share end
    return (share >= 0.5 or #olds == #news) and share + 0.01 or nil
  end, function(old, new) edited[new], is_edited[old] = old, true end)
  local index, count = 1, 0
  for _ in next, edited do count = count + 1 end
  -- What goes may have become what comes; and in a function, so may what is edited beside it.
  local is_code = sequence.owner.owner ~= nil and (not sequence.definition or sequence.definition.is_function)
  local rewrite = (count < #olds and count < #news or is_code and count > 0 and #olds ~= #news) and olds or nil
  local function remove_until(before)
    while olds[index] and not is_edited[olds[index]] do
      local old = olds[index]
      table.insert(self.hunks, {
        old_first = old.first, old_last = old.last, new_first = before, new_last = before - 1,
        sequence = sequence, old_item = old, is_whole = true, tie = moved[old], rewrite = rewrite,
      })
      index = index + 1
    end
  end
  for _, new in ipairs(news) do
    remove_until(new.first)
    if edited[new] then
      local first = #self.hunks + 1
      self:compare_items(edited[new], new)
      for at = first, is_code and #olds ~= #news and #self.hunks or 0 do
        local hunk = self.hunks[at]
        hunk.rewrite = hunk.sequence == sequence and rewrite or hunk.rewrite
      end
      index = index + 1
    else
      table.insert(self.hunks, {
        old_first = 1, old_last = 0, new_first = new.first, new_last = new.last,
        sequence = sequence, new_item = new, is_whole = true, tie = moved[new], rewrite = rewrite,
      })
    end
  end
  remove_until(end_of_gap)
end

---@private
---@param old Sequence
---@param new Sequence
function Diff:compare_sequences(old, new)
  self:match(old.definition, new.definition)
  local fixed, moved = self:find_unchanged(old, new)
  local news, index = {}, 1
  for place = 1, #new + 1 do
    local item = new[place]
    if item and not fixed[item] then
      news[#news + 1] = item
    elseif news[1] or old[index] ~= fixed[item or false] then
      local olds = {}
      while old[index] ~= fixed[item or false] do olds[#olds + 1], index = old[index], index + 1 end
      self:compare_gap(old, olds, news, moved, item and item.first or new.last + 1)
      news, index = {}, index + 1
    else
      index = index + 1
    end
  end
end

---@private
---@param olds Definition[]
---@param news Definition[]
---@return Definition[] olds Those that are not yet matched.
---@return Definition[] news
function Diff:unmatched(olds, news)
  local old_left, new_left = {}, {}
  for _, old in ipairs(olds) do old_left[#old_left + 1] = not self.successors[old] and old or nil end
  for _, new in ipairs(news) do new_left[#new_left + 1] = not self.claimed[new] and new or nil end
  return old_left, new_left
end

---Matches what has moved, or lies in a statement that was rewritten: by its text, and then by its name and its like.
---@private
function Diff:match_remaining()
  local function compare(old, new) self:compare_sequences(old.body, new.body) end
  local function score(old, new)
    local share = old.is_function == new.is_function and self:similarity(old, new)
    local is_namesake = syntax.name_of(self.old, old) == syntax.name_of(self.new, new)
    return share and (is_namesake and 1 + share or share >= 0.5 and share) or nil
  end
  local olds, news = self:unmatched(self.old.definitions, self.new.definitions)
  align.by_key(olds, news, function(definition, is_new)
    local outline = is_new and self.new or self.old
    return (syntax.name_of(outline, definition) or "") .. syntax.text(outline, definition.first, definition.last)
  end, function(old, new) self:match_all(old, new) end)
  for _, old in ipairs(olds[1] and news[1] and self.old.definitions or {}) do
    local new = self.successors[old]
    for _, field in ipairs(old.is_function and new and { "children", "constructors" } or {}) do
      local old_left, new_left = self:unmatched(old[field], new[field])
      if old_left[1] and new_left[1] then align.by_score(old_left, new_left, score, compare) end
    end
  end
  olds, news = self:unmatched(olds, news)
  align.by_key(olds, news, function(definition, is_new)
    local is_named = definition.is_function and definition.item.kind ~= "simple"
    return is_named and syntax.name_of(is_new and self.new or self.old, definition) or definition
  end, compare)
end

---@param old Outline
---@param new Outline
---@return Diff
function Diff.of(old, new)
  local self = setmetatable({
    old = old, new = new, hunks = {}, successors = {}, claimed = {}, partners = {}, bags = {},
  }, Diff)
  self:compare_sequences(old.main.body, new.main.body)
  local hunks = self.hunks
  self.hunks = {}
  self:match_remaining()
  self.hunks, self.bags = hunks, {}
  return self
end

---@param item Item An old one.
---@return Item? item What it has become.
function Diff:counterpart(item)
  if self.partners[item] then return self.partners[item] end
  local outer = item.sequence.item
  local holder = outer and self:counterpart(outer)
  local shift = outer and holder and text_of(self.old, outer) == text_of(self.new, holder)
    and holder.first - outer.first
  local owner = self.successors[item.sequence.owner]
  local blocks = holder and shift and table.move(holder.parts, 1, #holder.parts, 1, {}) or { owner and owner.body }
  for _, block in ipairs(blocks) do -- It may have been put in another block, or taken out of one.
    for _, other in ipairs(block) do
      local may_be = other.last - other.first == item.last - item.first
        and (not shift or other.first == item.first + shift)
      if may_be and text_of(self.new, other) == text_of(self.old, item) then return other end
      if not shift then table.move(other.parts, 1, #other.parts, #blocks + 1, blocks) end
    end
  end
end

---The new text with some hunks undone. Every other token stays on its line, so that errors point into the saved file.
---@param undone table<Hunk, boolean>
---@return string source
function Diff:without(undone)
  local pieces, line, at = {}, 1, 1
  local function write(outline, first, last)
    for index = first, last do
      local gap = outline == self.new and outline.lines[index] - line or 0
      if not outline.separators[index] then
        pieces[#pieces + 1] = ("\n"):rep(gap) .. outline.tokens[index] .. (outline.field_ends[index] and "," or "")
        line = line + gap
      end
    end
  end
  for _, hunk in ipairs(self.hunks) do
    if undone[hunk] then
      write(self.new, at, hunk.new_first - 1)
      local field = not hunk.is_whole and hunk.old_item.kind == "field" and hunk.old_item
      local ends_field = field and hunk.old_last == field.last
      if ends_field and hunk.new_first > hunk.new_last then pieces[#pieces] = pieces[#pieces]:sub(1, -2) end
      write(self.old, hunk.old_first, hunk.old_last)
      if ends_field and hunk.old_first > hunk.old_last then pieces[#pieces + 1] = "," end
      at = math.max(at, hunk.new_last + 1)
    end
  end
  write(self.new, at, #self.new.tokens)
  return table.concat(pieces, " ")
end

return Diff
