-- Sorts the hunks of a save into changes. A change is applied whole or not at all, so hunks that depend on one another
-- are one change: those of one statement, those that add to or take from one list, and those that bring in, move or
-- retire the same name.
local declarations = require "enginejs.game.reload.declarations"
local syntax = require "enginejs.game.reload.syntax"
local usage = require "enginejs.game.reload.usage"

---@class Part
---@field path string
---@field version Version The old one.
---@field diff Diff
---@field hunk Hunk

---@class Change
---@field key string The same for as long as the two texts of its hunks are.
---@field parts Part[] None for a file that is not compared as Lua.
---@field path string
---@field line integer
---@field name? string What the script calls the place of its first hunk.
---@field size? integer Of a file that is not compared as Lua: how long a stretch of it differs.
---@field builds? boolean Some unit has run or read what it changes.
---@field is_generator? boolean It lies wholly in functions that units have run.

local changes = {}

local ANYTHING = {}
local AMBIGUOUS = "" -- The new name of a field that a save gives two.

---@param hunk Hunk
---@return Item item The old one; or the new one, if the hunk adds it.
function changes.item_of(hunk)
  return hunk.old_item or hunk.new_item --[[@as Item]]
end

---What a hunk has in common with those that it depends on.
---@param part Part
---@param newly_set table<string, boolean> The variables and fields that functions are given a statement to set.
---@param join fun(bond: any)
local function find_bonds(part, newly_set, join)
  local hunk, diff = part.hunk, part.diff
  local function join_by_words(outline, first, last, other)
    for at = first, last do
      local word = outline.tokens[at]
      local count = (syntax.is_name(word) or word:byte() == 34) and (syntax.words(other)[word] or 0)
      local has_moved = count == 1 and syntax.words(outline)[word] == 1
      if count == 0 or has_moved or newly_set[word] then join(word) end
    end
  end
  join_by_words(diff.new, hunk.new_first, hunk.new_last, diff.old)
  join_by_words(diff.old, hunk.old_first, hunk.old_last, diff.new)
  if hunk.tie then join(hunk.tie) end
  if hunk.rewrite then join(hunk.rewrite) end
  local item = changes.item_of(hunk)
  if hunk.is_whole and item.kind == "field" and not item.key then join(hunk.sequence) end
end

---@param part Part
---@return integer
function changes.line_of(part)
  local lines = part.diff.new.lines
  return lines[part.hunk.new_first] or lines[#lines] or 1
end

---The outermost variable or function that a hunk is in, short of another function.
---@param part Part
---@return string?
local function name_of(part)
  local hunk, name = part.hunk, nil
  local item, outline = hunk.old_item or hunk.sequence.item, part.diff.old
  while item and item.sequence.owner == hunk.sequence.owner do
    name, item = syntax.name_of_item(outline, item) or name, item.sequence.item
  end
  name = name or hunk.new_item and syntax.name_of_item(part.diff.new, hunk.new_item)
  local targets, offset = hunk.old_item and usage.targets_of(outline, hunk.old_item) or {}, 0
  for at = hunk.old_item and hunk.old_item.first or 1, targets[2] and hunk.old_first or 0 do -- `a, b = 1, 2`
    offset = outline.tokens[at] == "=" and 1 or offset + (outline.tokens[at] == "," and offset > 0 and 1 or 0)
  end
  return syntax.name_of(outline, hunk.sequence.owner) or targets[offset] and targets[offset].name or name
end

---Tells a hunk from others that make the same replacement.
---@param part Part
---@return string
local function place_of(part)
  local hunk, outline = part.hunk, part.diff.old
  local item = hunk.old_item or hunk.sequence.item
  local added = not hunk.old_item and hunk.new_item
  local place = added and added.kind == "field" and not added.key and added.first - added.sequence.first
  local pieces = { part.path, hunk.old_item and hunk.old_first - hunk.old_item.first or place or nil }
  while item do
    local first = item.sequence[1].first
    pieces[#pieces + 1] = syntax.name_of_item(outline, item) or item.kind == "field" and item.first - first or item.kind
    item = item.sequence.item
  end
  return table.concat(pieces, " ")
end

---@param parts Part[]
---@return Change
local function make_change(parts)
  local texts = {}
  for index, part in ipairs(parts) do
    local hunk, diff = part.hunk, part.diff
    local old = syntax.text(diff.old, hunk.old_first, hunk.old_last)
    texts[index] = place_of(part) .. "\n" .. old .. "\n" .. syntax.text(diff.new, hunk.new_first, hunk.new_last)
  end
  local first = parts[1]
  return {
    key = table.concat(texts, "\n"), parts = parts,
    path = first.path, line = changes.line_of(first), name = name_of(first),
  }
end

---@param old table<string, Version>
---@param new table<string, Version>
---@return Change[]
function changes.between(old, new)
  local parts, newly_set, leaders, holders = {}, {}, {}, {}
  for path, version in next, new do
    local diff = old[path] ~= version and version:diff_from(old[path])
    for _, hunk in ipairs(diff and diff.hunks or {}) do
      parts[#parts + 1] = { path = path, version = old[path], diff = diff, hunk = hunk }
      local is_new = not hunk.old_item and hunk.sequence.owner.owner and hunk.new_item.kind ~= "local"
      for _, target in ipairs(is_new and usage.targets_of(version:outline(), changes.item_of(hunk)) or {}) do
        newly_set[target.name] = syntax.is_name(target.name)
      end
    end
  end
  local function leader_of(part)
    while leaders[part] do part, leaders[part] = leaders[part], leaders[leaders[part]] or leaders[part] end
    return part
  end
  for _, part in ipairs(parts) do
    find_bonds(part, newly_set, function(bond)
      local a, b = leader_of(part), leader_of(holders[bond] or part)
      holders[bond], leaders[a] = b, a ~= b and b or nil
    end)
  end
  local groups, list = {}, {}
  for _, part in ipairs(parts) do
    groups[leader_of(part)] = groups[leader_of(part)] or {}
    table.insert(groups[leader_of(part)], part)
  end
  for _, group in next, groups do list[#list + 1] = make_change(group) end
  return list
end

---What the source says of some changes, for those who compare what they have made.
---@class Summary
---@field size integer In characters.
---@field literals table<any, table> The values that are written in them, each with the set of those that it replaces.
---That has ANYTHING for one that replaces no single literal.
---@field adds_or_removes boolean Statements or fields.
---@field shifts_lists boolean Among those are items of a list.
---@field renamed_variables table<string, string> The new names of locals, by the old.
---@field old_names table<string, string> The same, the other way round.
---@field renamed_fields table<string, string> Likewise of fields and globals, where no other has the old name.
---@field renamed_globals table<string, string> Those of them that are globals, as Lua's `type` is not for a field's.
---@field constants table<string, boolean> The top-level `<const>` locals that they change, which are no variables.
---@field targets table<string, boolean> The variables and fields whose assignments they change.
---@field old_literals table<string|number, true> The strings and numbers that they take out of code which a unit ran.
---@field declared_together table<string, string[]> For each local that they change: all of its declaration.

---@param summary Summary
---@param part Part
local function note_rename(summary, part)
  local hunk, diff = part.hunk, part.diff
  local from, to = diff.old.tokens[hunk.old_first], diff.new.tokens[hunk.new_first]
  if not changes.is_renaming(diff, hunk) then return end
  local old_item, new_item = assert(hunk.old_item), assert(hunk.new_item)
  local offset, following = hunk.old_first - old_item.first, diff.old.tokens[hunk.old_first + 1] or "="
  local is_among_targets = old_item.kind ~= "field" and offset <= 2 * #(old_item.names or { from })
  local is_declared = old_item.key == from and offset == 0 or is_among_targets and following:find("^[=,(<]$")
  local is_as_long = old_item.last - old_item.first == new_item.last - new_item.first
  if not (is_declared and is_as_long) then return end
  local is_field = old_item.kind == "field" or (diff.old.tokens[hunk.old_first - 1] or ""):find("^[.:]$")
  if not is_field and (old_item.names or declarations.find(diff.old, old_item, from)) then
    summary.renamed_variables[from], summary.old_names[to] = to, from
  else
    local earlier = summary.renamed_fields[from]
    summary.renamed_fields[from] = earlier and earlier ~= to and AMBIGUOUS or to
    if not is_field or diff.old.tokens[hunk.old_first - 2] == "_G" then summary.renamed_globals[from] = to end
  end
end

---@param value any
---@return any
local function magnitude(value)
  return type(value) == "number" and math.abs(value) or value
end

---Whether a new value is written in the source in the old one's place, as against worked out from something that is.
---@param summary Summary
---@param old any
---@param new any
---@return boolean
function changes.is_written(summary, old, new)
  local replaced = summary.literals[magnitude(new)]
  return replaced ~= nil and (replaced[ANYTHING] or old == nil or replaced[magnitude(old)]) == true
end

---@param summary Summary
---@param part Part
---@param builds? boolean
local function add_part(summary, part, builds)
  local hunk, diff = part.hunk, part.diff
  local old = syntax.text(diff.old, hunk.old_first, hunk.old_last)
  local new = syntax.text(diff.new, hunk.new_first, hunk.new_last)
  summary.size = summary.size + math.max(#old, #new)
  local replaced = ANYTHING
  if not (hunk.is_whole or hunk.tie) then replaced = magnitude(syntax.value_of(diff.old.tokens[hunk.old_first])) end
  local last = hunk.new_last + (hunk.tie and 1 or 0) -- A new sign goes with the number after it.
  for at = hunk.new_first, math.min(last, hunk.new_first + 1000) do
    if syntax.is_literal(diff.new.tokens[at]) then
      local value = magnitude(syntax.value_of(diff.new.tokens[at]))
      summary.literals[value] = summary.literals[value] or {}
      summary.literals[value][replaced] = true
    end
  end
  for at = hunk.old_first, builds and hunk.old_last or 0 do
    local token = diff.old.tokens[at]
    if token:find('^["%d]') then summary.old_literals[syntax.value_of(token)] = true end
  end
  local item = changes.item_of(hunk)
  summary.adds_or_removes = summary.adds_or_removes or hunk.is_whole
  summary.shifts_lists = summary.shifts_lists or hunk.is_whole and item.kind == "field" and not item.key
  for _, name in ipairs(item.kind == "local" and item.names or {}) do
    summary.declared_together[name] = item.names
    summary.constants[name] = not hunk.sequence.item and diff.old.tokens[item.first + 3] == "const" or nil
  end
  for _, target in ipairs(usage.targets_of(hunk.old_item and diff.old or diff.new, item)) do
    summary.targets[target.name] = true
  end
  note_rename(summary, part)
end

---Whether a hunk only gives something another name.
---@param diff Diff
---@param hunk Hunk
---@return boolean
function changes.is_renaming(diff, hunk)
  local from, to = diff.old.tokens[hunk.old_first], diff.new.tokens[hunk.new_first]
  return not hunk.is_whole and hunk.old_first == hunk.old_last and hunk.new_first == hunk.new_last
    and syntax.is_name(from) and syntax.is_name(to) and not syntax.words(diff.old)[to]
end

---@param summary Summary
---@param holder any
---@return table<string, string> new_names Of its variables or fields.
function changes.renames_in(summary, holder)
  return type(holder) == "function" and summary.renamed_variables or rawequal(holder, _G) and summary.renamed_globals
    or summary.renamed_fields
end

---@param list Change[]
---@param versions table<string, Version> Of the whole game, as it has been saved.
---@return Summary
function changes.summarize(list, versions)
  local summary = {
    size = 0, literals = {}, old_literals = {}, adds_or_removes = false, shifts_lists = false,
    renamed_variables = {}, old_names = {}, renamed_fields = {}, renamed_globals = {},
    constants = {}, targets = {}, declared_together = {},
  }
  for _, change in ipairs(list) do
    for _, part in ipairs(change.parts) do add_part(summary, part, change.builds) end
    summary.size = summary.size + (change.size or 0)
    summary.adds_or_removes = summary.adds_or_removes or not change.parts[1]
  end
  for from, to in next, summary.renamed_fields do
    local is_unsafe = to == AMBIGUOUS
    for _, version in next, versions do
      is_unsafe = is_unsafe or version:mentions(from) and declarations.may_be_key(version:outline(), from)
    end
    if is_unsafe then summary.renamed_fields[from], summary.renamed_globals[from] = nil, nil end
  end
  return summary
end

return changes
