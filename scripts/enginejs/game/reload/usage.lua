-- What a script's text says of how a name is used: assigned, drawn at random, indexed, or taken as a loop's bound.
local declarations = require "enginejs.game.reload.declarations"
local syntax = require "enginejs.game.reload.syntax"

local usage = {}

---@param outline Outline
---@return Item[] items All of them, outer ones first.
local function items_of(outline)
  if outline.items then return outline.items end
  outline.items = table.move(outline.main.body, 1, #outline.main.body, 1, {})
  for _, item in ipairs(outline.items) do
    for _, part in ipairs(item.parts) do table.move(part, 1, #part, #outline.items + 1, outline.items) end
  end
  return outline.items
end
usage.items_of = items_of

---Visits an item's own tokens, and not those of the blocks and constructors in it, until `visit` gives something.
---@param item Item
---@param visit fun(at: integer): any
---@return any
local function find_own_token(item, visit)
  local at, part = item.first, 1
  while at <= item.last do
    if item.parts[part] and at == item.parts[part].first then
      at, part = item.parts[part].last + 1, part + 1
    else
      local found = visit(at)
      if found then return found end
      at = at + 1
    end
  end
end

---@param outline Outline
---@param names table<string, any>
---@return Item[] items Those whose own tokens have one of the names as a variable.
function usage.items_using(outline, names)
  local tokens, found = outline.tokens, {}
  local function is_use(at)
    return names[tokens[at]] and tokens[at - 1] ~= "." and tokens[at + 1] ~= "="
  end
  for _, item in ipairs(items_of(outline)) do found[#found + 1] = find_own_token(item, is_use) and item or nil end
  return found
end

---@param outline Outline
---@param item Item
---@return { root: string, name: string }[] targets What it assigns. For `a.b.c`, the root is `a` and the name is `c`.
function usage.targets_of(outline, item)
  local tokens, targets, depth, first = outline.tokens, {}, 0, item.first
  for _, name in ipairs(item.kind == "local" and item.names or { item.key }) do
    targets[#targets + 1] = { root = name, name = name }
  end
  local is_assignment = item.kind == "simple" and find_own_token(item, function(at)
    local token = tokens[at]
    depth = depth + ((token == "(" or token == "[") and 1 or (token == ")" or token == "]") and -1 or 0)
    if depth == 0 and (token == "," or token == "=") then
      targets[#targets + 1], first = { root = tokens[first], name = tokens[at - 1] }, at + 1
      return token == "="
    end
  end)
  return (item.kind ~= "simple" or is_assignment) and targets or {}
end

---@param outline Outline
---@return table<string, boolean> roots The variables that functions assign, or assign a field of.
function usage.assigned(outline)
  if outline.assigned then return outline.assigned end
  outline.assigned = {}
  for _, item in ipairs(items_of(outline)) do
    local is_in_function = item.kind == "simple" and item.sequence.owner.owner
    for _, target in ipairs(is_in_function and usage.targets_of(outline, item) or {}) do
      outline.assigned[target.root] = true
    end
  end
  return outline.assigned
end

---@param outline Outline
---@return table<string, boolean> names The variables and fields that are given a random value.
function usage.drawn(outline)
  if outline.drawn then return outline.drawn end
  local tokens, draws = outline.tokens, { random = true }
  for name, definition in next, syntax.functions_by_name(outline) do
    for at = definition.first, definition.last do draws[name] = draws[name] or tokens[at] == "random" end
  end
  outline.drawn = {}
  for _, item in ipairs(items_of(outline)) do
    local is_drawn = find_own_token(item, function(at) return draws[tokens[at]] and tokens[at + 1] == "(" end)
    for _, target in ipairs(is_drawn and usage.targets_of(outline, item) or {}) do outline.drawn[target.name] = true end
  end
  return outline.drawn
end

---@param outline Outline
---@param word string
---@return integer[] tokens All that are that word.
function usage.places_of(outline, word)
  if not outline.places then
    outline.places = {}
    for at, token in ipairs(outline.tokens) do
      outline.places[token] = outline.places[token] or {}
      table.insert(outline.places[token], at)
    end
  end
  return outline.places[word] or {}
end

---@param outline Outline
---@param name string
---@return Item[] items Those that set a variable or field of that name from another table's field of that name.
function usage.copies_of(outline, name)
  local found = {}
  for _, at in ipairs(usage.places_of(outline, name)) do
    local item = outline.tokens[at - 1] == "." and declarations.item_at(outline, at)
    local is_copy = item and item.key == name
    local value = item and select(2, declarations.sides_of(outline, item))[1]
    for _, target in ipairs(item and value and at > value[1] and usage.targets_of(outline, item) or {}) do
      is_copy = is_copy or target.name == name and outline.tokens[at - 2] ~= target.root
    end
    found[#found + 1] = is_copy and item or nil
  end
  return found
end

---@param outline Outline
---@param definition Definition A function.
---@return string word The last of its name, or else the token before its parameters.
function usage.word_for(outline, definition)
  return outline.tokens[definition.first - (outline.tokens[definition.first - 2] == "=" and 3 or 1)]
end

---@param outline Outline
---@param word string
---@return Definition[] functions All those whose names end so.
function usage.functions_called(outline, word)
  ---@type table<string, Definition[]>
  local by_word = outline.by_word or {}
  for _, definition in ipairs(outline.by_word and {} or outline.definitions) do
    local own = definition.is_function and definition.owner and usage.word_for(outline, definition) or ""
    by_word[own] = by_word[own] or {}
    table.insert(by_word[own], definition)
  end
  outline.by_word = by_word
  return by_word[word] or {}
end

---@param item Item
---@param name string
---@return boolean
local function is_loop_variable(item, name)
  for _, declared in ipairs(item.kind == "for" and item.names or {}) do
    if declared == name then return true end
  end
  return item.sequence.item ~= nil and is_loop_variable(item.sequence.item, name)
end

---@param tokens string[]
---@param at integer A word.
---@param depth integer
---@return integer? last Of that word with so many indices or fields after it.
local function skip_indices(tokens, at, depth)
  for _ = 1, depth do
    local nesting = 0
    if tokens[at + 1] ~= "[" and tokens[at + 1] ~= "." then return nil end
    repeat
      at = at + (tokens[at + 1] == "." and 2 or 1)
      nesting = nesting + (tokens[at] == "[" and 1 or tokens[at] == "]" and -1 or 0)
    until nesting == 0
  end
  return at
end

---The variables and fields by which a list is indexed, as `current` in `weapons[current]`, other than those of loops.
---@param outline Outline
---@param word string
---@param depth integer How many indices lead from that word to the list, as one does in `talks[who][line]`.
---@param found? { name: string, is_field: boolean, item: Item }[] Receives them.
---@param owner? Definition The function to look in, if not all.
---@return { name: string, is_field: boolean, item: Item }[]
function usage.indices_of(outline, word, depth, found, owner)
  local tokens = outline.tokens
  found = found or {}
  for _, item in ipairs(items_of(outline)) do
    local is_inside = not owner or item.first >= owner.first and item.last <= owner.last
    find_own_token(item, function(at)
      local list = is_inside and tokens[at] == word and skip_indices(tokens, at, depth)
      if not list then return end
      local alias = not owner and list == item.last and item.names and not item.names[2] and item.names[1]
      if alias then usage.indices_of(outline, alias, 0, found, item.sequence.owner) end
      local last = tokens[list + 1] == "[" and list + 2
      while last and tokens[last + 1] == "." do last = last + 2 end
      local closing = last and last + ((tokens[last + 1] == "+" or tokens[last + 1] == "-") and 3 or 1)
      local index = last and tokens[closing] == "]" and tokens[last]
      if index and syntax.is_name(index) and not is_loop_variable(item, index) then
        found[#found + 1] = { name = index, is_field = last > list + 2, item = item }
      end
    end)
  end
  return found
end

---@param outline Outline
---@param loop Item
---@return string? root That of a table which the loop fills.
function usage.table_filled_by(outline, loop)
  local tokens = outline.tokens
  for at = loop.parts[#loop.parts].first, loop.last do
    if tokens[at] == "]" and tokens[at + 1] == "=" and tokens[at - 1] == loop.names[1] then
      local first = at
      while first > loop.first and not (syntax.is_name(tokens[first]) and tokens[first + 1] == "[") do
        first = first - 1
      end
      return tokens[first]
    end
  end
end

---@param tokens string[]
---@param at integer A name.
---@return integer first Of all that leads to it, as `bag` does in `bag[i].fish.weight`.
local function start_of_path(tokens, at)
  while tokens[at - 1] == "." or tokens[at] == "[" do
    local nesting = 0
    at = at - (tokens[at] == "[" and 0 or 1)
    repeat
      at = at - 1
      nesting = nesting + (tokens[at] == "]" and 1 or tokens[at] == "[" and -1 or 0)
    until nesting <= 0 or at <= 1
  end
  return at
end

---Whether a run of tokens uses a name in a way that fails if it is nil, without testing it.
---@param outline Outline
---@param first integer
---@param last integer
---@param name string
---@return boolean
function usage.relies_on(outline, first, last, name)
  local tokens = outline.tokens
  for at = first, last do
    if tokens[at] == name then
      local before, after = tokens[start_of_path(tokens, at) - 1] or "", tokens[at + 1] or ""
      if after == "then" or after == "and" or after == "or" or after == "~=" or after == "==" then
        if not before:find("^[-+*/%%^<>]") then return false end
      end
      if after:find("^[-+*/%%^<>.:[(]") or before:find("^[-+*/%%^<>#]") or before == ".." or before == "(" then
        return true
      end
    end
  end
  return false
end

return usage
