-- Follows an edited literal to a constructor that does not hold it itself: through a parameter of a helper such as
-- `ball(x, y, 5)`, or through a table of definitions, as in `relleno = kind.color`. A value is followed only where no
-- other source could have given the same; otherwise the figures are just named.
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local syntax = require "enginejs.game.reload.syntax"

local indirect = {}

---Whether a definition beside the edited one has the old value under the same key, and is not to get the new one.
---@param run Rerun
---@param edit Edit
---@param new_values table<table, any> By edited definition.
---@return boolean
local function has_twin(run, edit, new_values)
  local holder = run.differ.places:holder_of(edit.thing)
  for _, other in next, type(holder) == "table" and holder or {} do
    if type(other) == "table" and rawget(other, edit.key) == edit.old and new_values[other] ~= edit.new then
      return true
    end
  end
  return false
end

---For a field that cannot be worked out, and that uses the name of something that the edit changes.
---@param change FieldChange
---@param outline Outline
---@param field Item
---@param name string
---@param attempt Attempt
---@param list FieldChange[] Receives what follows from it.
function indirect.through_table(change, outline, field, name, attempt, list)
  local is_field = outline.tokens[field.last] == name and outline.tokens[field.last - 1] == "."
  local is_plain, by_old, new_values = is_field and field.last - field.value == 2, {}, {}
  local is_concerned = attempt.variables[name] and not is_field
  local is_indexed = syntax.text(outline, field.value, field.last):find(". " .. name, 1, true) ~= nil
  change.texts = nil
  for _, run in ipairs(attempt.reruns) do
    for _, edit in ipairs(run.differ.edits) do
      local is_definition = edit.key == name and type(edit.thing) == "table" and edit.old == edit.old
        and edit.old ~= nil and not attempt.replacements[edit.old]
      -- Not for an `x`, which every other field has.
      is_concerned = is_concerned or not is_plain and is_definition and #name > 2 and is_indexed
      if is_definition and is_plain then
        new_values[edit.thing], by_old[edit.old] = edit.new, by_old[edit.old] or { run = run }
        table.insert(by_old[edit.old], edit)
      end
    end
  end
  if is_concerned then list[#list + 1] = change end
  for old, alike in next, by_old do
    local followed, new = reflect.copy_table(change), alike[1].new
    local is_certain = not has_twin(alike.run, alike[1], new_values)
    for _, edit in ipairs(alike) do is_certain = is_certain and edit.new == new end
    followed.old, followed.is_selective, followed.new = { old }, true, is_certain and function() return new end or nil
    list[#list + 1] = followed
  end
end

---@param tokens string[]
---@param open integer A call's "(".
---@return integer[] arguments The token of each that is a single one; 0 for the others.
local function arguments_at(tokens, open)
  local arguments, depth, start = {}, 0, open + 1
  for at = open, #tokens do
    local token = tokens[at]
    depth = depth + (token:find("^[({[]$") and 1 or token:find("^[)}%]]$") and -1 or 0)
    if depth == 0 or depth == 1 and token == "," then
      arguments[#arguments + 1], start = at == start + 1 and start or 0, at + 1
    end
    if depth == 0 then break end
  end
  return arguments
end

---@param outline Outline
---@param item Item
---@param literal integer
---@return string? callee
---@return integer? place
local function call_with_argument(outline, item, literal)
  for open = literal - 1, item.first + 1, -1 do
    for place, argument in ipairs(outline.tokens[open] == "(" and arguments_at(outline.tokens, open) or {}) do
      if argument == literal then return outline.tokens[open - 1], place end
    end
  end
end

---Whether every other call of the helper is given something else there.
---@param outline Outline
---@param helper Definition
---@param place integer
---@param literal integer
---@return boolean
local function is_only_source(outline, helper, place, literal)
  local tokens = outline.tokens
  if tokens[literal]:byte() == 34 and syntax.words(outline)[tokens[literal]] == 1 then return true end
  for at, token in ipairs(tokens) do
    if token == tokens[helper.first - 1] and at ~= helper.first - 1 then
      local argument = tokens[at + 1] == "(" and (arguments_at(tokens, at + 1)[place] or -1) or 0
      local is_other = argument == -1 or syntax.is_literal(tokens[argument]) and tokens[argument] ~= tokens[literal]
      if argument ~= literal and not is_other then return false end
    end
  end
  return true
end

---The fields of a function's constructors whose value is a parameter, with or without a default.
---@param outline Outline
---@param helper Definition
---@param parameter string
---@return Item[]
local function fields_given(outline, helper, parameter)
  local fields = {}
  for _, constructor in ipairs(helper.constructors) do
    for _, field in ipairs(constructor.body) do
      local last = outline.tokens[field.value + 1] == "or" and field.value or field.last
      if field.key and field.value == last and outline.tokens[last] == parameter then fields[#fields + 1] = field end
    end
  end
  return fields
end

---@param old Version
---@param new Version
---@param list FieldChange[] Receives them.
function indirect.through_arguments(old, new, list)
  local diff = new:diff_from(old)
  local outline = diff.old
  for _, hunk in ipairs(diff.hunks) do
    local is_literal = not hunk.is_whole and not hunk.tie and products.has_run(old, hunk.sequence.owner)
    local callee, place = nil, nil
    if is_literal then callee, place = call_with_argument(outline, hunk.old_item, hunk.old_first) end
    for _, helper in ipairs(callee and outline.definitions or {}) do
      ---@cast place -nil
      local parameter = helper.is_function and outline.tokens[helper.first - 1] == callee and helper.parameters[place]
      if parameter and is_only_source(outline, helper, place, hunk.old_first) then
        for _, field in ipairs(fields_given(outline, helper, parameter)) do
          local value = syntax.value_of(diff.new.tokens[hunk.new_first])
          list[#list + 1] = {
            site = old:site_of(field.sequence.definition), key = field.key, is_selective = true, followed = hunk,
            old = { syntax.value_of(outline.tokens[hunk.old_first]) }, new = function() return value end,
            maker = old:describe(hunk.sequence.owner), maker_site = old:site_of(helper),
            position = ("%s:%d"):format(old.path, diff.new.lines[hunk.new_first]),
          }
        end
      end
    end
  end
end

return indirect
