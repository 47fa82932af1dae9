-- What an outline leaves as tokens: the parts of an assignment or a call, and which declaration a name refers to.
local syntax = require "enginejs.game.reload.syntax"

---The first and the last of some tokens.
---@alias Range { [1]: integer, [2]: integer }

---@class Declaration
---@field owner Definition The function whose local it is.
---@field item? Item Nil for a parameter.
---@field place integer Among the item's names or the parameters, of which `self` is the first.
---@field block Sequence Where it can be assigned.
---@field is_constant boolean
---@field label string Its name; "name 2" if it shadows another local of the function, and so on.

local declarations = {}

local NESTING = { ["("] = 1, ["["] = 1, [")"] = -1, ["]"] = -1 }
local NONE = {}

---Visits the tokens outside all brackets, functions and constructors, up to a bracket that closes an outer one.
---@param outline Outline
---@param first integer
---@param last integer
---@param visit fun(token: string, at: integer): any
---@return integer at Where `visit` gave something, or else the token after the last that was looked at.
local function scan(outline, first, last, visit)
  local at, depth = first, 0
  while at <= last do
    local token, inner = outline.tokens[at], outline.definition_at[at]
    if depth == 0 and (NESTING[token] == -1 or visit(token, at)) then break end
    depth, at = depth + (not inner and NESTING[token] or 0), inner and inner.last + 1 or at + 1
  end
  return at
end

---@param outline Outline
---@param first integer
---@param last integer
---@return Range[] expressions
function declarations.split(outline, first, last)
  local list, start = {}, first
  local stop = scan(outline, first, last, function(token, at)
    if token == "," then list[#list + 1], start = { start, at - 1 }, at + 1 end
  end)
  list[#list + 1] = start < stop and { start, stop - 1 } or nil
  return list
end

---@param outline Outline
---@param item Item
---@return Range[] targets None unless it is an assignment, or a `local` with values.
---@return Range[] values
function declarations.sides_of(outline, item)
  if item.targets then return item.targets, item.values end
  local can_assign = item.kind == "simple" or item.kind == "local"
  local sign = can_assign and scan(outline, item.first, item.last, function(token) return token == "=" end)
  local assigns = sign and sign <= item.last
  item.targets = assigns and declarations.split(outline, item.first, sign - 1) or NONE
  item.values = assigns and declarations.split(outline, sign + 1, item.last) or NONE
  return item.targets, item.values
end

---@param outline Outline
---@param target Range
---@return Range? key What is in the brackets that it ends with.
function declarations.key_of(outline, target)
  local open
  scan(outline, target[1], target[2], function(token, at) open = token == "[" and at or open end)
  return outline.tokens[target[2]] == "]" and { open + 1, target[2] - 1 } or nil
end

---@param outline Outline
---@param open integer A call's "(", or its one argument if it has none.
---@return Range[] arguments With the object first, for a method. It is shared.
function declarations.arguments_at(outline, open)
  if outline.arguments[open] then return outline.arguments[open] end
  local tokens, inner = outline.tokens, outline.definition_at[open]
  local list = tokens[open] == "(" and declarations.split(outline, open + 1, #tokens)
    or { { open, inner and inner.last or open } }
  if tokens[open - 2] == ":" then table.insert(list, 1, { open, open - 1 }) end
  outline.arguments[open] = list
  return list
end

---@param outline Outline
---@param at integer
---@return Item? item The innermost that has that token.
function declarations.item_at(outline, at)
  if outline.item_at[at] then return outline.item_at[at] end
  local function find(list)
    for _, member in ipairs(list) do
      if member.first <= at and at <= member.last then return member end
    end
  end
  local item, inner = nil, find(outline.main.body)
  while inner do item, inner = inner, find(find(inner.parts) or NONE) end
  outline.item_at[at] = item
  return item
end

---@param outline Outline
---@param definition Definition
---@return string[]
local function parameters_of(outline, definition)
  local takes_self = outline.tokens[definition.first - 2] == ":"
  return takes_self and { "self", table.unpack(definition.parameters) } or definition.parameters
end
declarations.parameters_of = parameters_of

---@param outline Outline
---@param definition Definition
---@param name string
---@return boolean
function declarations.is_assigned_in(outline, definition, name)
  local tokens = outline.tokens
  for at = definition.first, definition.last do
    local is_target = tokens[at] == name and tokens[at + 1] == "=" and tokens[at - 1] ~= "."
    if is_target and declarations.item_at(outline, at).kind == "simple" then return true end
  end
  return false
end

---@param block Sequence
---@return table<string, Item[]> items Those that declare each name.
local function locals_of(block)
  if block.locals then return block.locals end
  block.locals = {}
  for _, item in ipairs(block) do
    for _, name in ipairs(item.kind == "local" and item.names or {}) do
      block.locals[name] = block.locals[name] or {}
      table.insert(block.locals[name], item)
    end
  end
  return block.locals
end

---@param outline Outline
---@param item Item
---@param name string
---@return Declaration? declaration Nil for a global.
function declarations.find(outline, item, name)
  local found, count = nil, 0
  local function look_in(names, block, holder)
    for place = #(names or {}), 1, -1 do
      local is_constant = holder and #names == 1 and outline.tokens[holder.first + 3] == "const" or false
      if names[place] == name then
        found = found or { owner = block.owner, item = holder, place = place, block = block, is_constant = is_constant }
        count = count + (is_constant and 0 or 1)
      end
    end
  end
  while item do
    local block, outer = item.sequence, item.sequence.item
    local namesakes = locals_of(block)[name] or {}
    for index = #namesakes, 1, -1 do
      if namesakes[index].last < item.first then look_in(namesakes[index].names, block, namesakes[index]) end
    end
    if block.definition and block.definition.is_function then
      look_in(parameters_of(outline, block.definition), block)
      if found then break end
      local is_recursive = outer and outer.kind == "local" and outline.tokens[outer.first + 1] == "function"
      if outer and is_recursive then look_in(outer.names, outer.sequence, outer) end
    elseif outer and outer.kind == "for" and not block.definition then
      look_in(outer.names, block, outer)
    end
    item = outer --[[@as Item]]
  end
  if found then found.label = count > 1 and name .. " " .. count or name end
  return found
end

---@param outline Outline
---@param name string
---@return boolean # Whether the script has that word for a field, a global or a string, and not just for locals.
function declarations.may_be_key(outline, name)
  local is_parameter, quoted = {}, ('"%s"'):format(name)
  for _, definition in ipairs(outline.definitions) do
    for at = definition.first, definition.is_function and definition.body.first or 0 do
      is_parameter[at] = at < definition.body.first
    end
  end
  for at, token in ipairs(outline.tokens) do
    if token == quoted then return true end
    local item = token == name and not is_parameter[at] and declarations.item_at(outline, at)
    if item and not (item.names and at <= item.first + 2 * #item.names) then
      local before = outline.tokens[at - 1]
      local is_field = before == "." or before == ":" or item.key == name and at == item.first
      if is_field or not declarations.find(outline, item, name) then return true end
    end
  end
  return false
end

---@param outline Outline
---@param declaration Declaration
---@param name string
---@return { item: Item, place: integer }[] assignments Those in its own function.
function declarations.assignments_of(outline, declaration, name)
  local found, blocks = {}, { declaration.block }
  for _, block in ipairs(blocks) do
    for _, item in ipairs(block) do
      for place, target in ipairs(item.kind == "simple" and declarations.sides_of(outline, item) or {}) do
        local is_named = target[1] == target[2] and outline.tokens[target[1]] == name
        local other = is_named and declarations.find(outline, item, name)
        if other and other.item == declaration.item then found[#found + 1] = { item = item, place = place } end
      end
      for _, part in ipairs(item.parts) do blocks[#blocks + 1] = not part.definition and part or nil end
    end
  end
  return found
end

---The statements by which a local has been built up when a function comes to an item, as by `sum = sum + price` or
---`table.insert(words, word)`. If the item is in a loop that goes on with that, they stop at the loop's present turn.
---@param outline Outline
---@param declaration Declaration
---@param name string
---@param item Item
---@return (Range|string)[]? slice A function's body, which returns the local. Nil if nothing adds to it.
function declarations.slice_of(outline, declaration, name, item)
  local holder, tokens = declaration.item, outline.tokens
  if not (holder and holder.kind == "local") then return nil end
  local is_list = tokens[holder.first + 3] == "{" and tokens[holder.last] == "}"
  ---@type (Range|string)[], integer
  local slice, count = { { holder.first, holder.last } }, 0
  local function add(block, first, last)
    for _, other in ipairs(block) do
      for at = math.max(other.first, first), other.last <= last and other.last or 0 do
        local adds = tokens[at + 1] == "=" or is_list and (tokens[at - 4] == "table" or tokens[at + 1] == "["
          and (tokens[holder.last - 1] == "{" or tokens[at + 2] == "#"))
        if tokens[at] == name and tokens[at - 1] ~= "." and adds and other.kind ~= "local" then
          slice[#slice + 1], count = { other.first, other.last }, count + 1
          break
        end
      end
    end
  end
  local outer, inner = item, nil
  while outer and outer.sequence ~= declaration.block do outer, inner = outer.sequence.item, outer end
  if not outer then return nil end
  add(declaration.block, holder.last + 1, outer.first - 1)
  if outer.kind == "for" and inner and not inner.sequence.definition and not is_list then
    local turn, body = outer.names[1], inner.sequence
    table.move({ "local _turn =", { outer.first + 1, outer.first + 1 }, { outer.first, body.first - 1 } }, 1, 3,
      #slice + 1, slice)
    add(body, body.first, inner.first - 1)
    slice[#slice + 1] = ("if %s == _turn then return %s end"):format(turn, name)
    add(body, inner.last + 1, body.last)
    slice[#slice + 1] = "end"
  end
  slice[#slice + 1] = "return " .. name
  return count > 0 and slice or nil
end

---@param outline Outline
---@param item Item
---@param target string
---@return boolean # Whether its function has assigned the target afresh on the way to it, or made what holds that.
function declarations.is_reset_before(outline, item, target)
  local block = item.sequence
  for _, earlier in ipairs(block) do
    if earlier == item then break end
    local targets, values = declarations.sides_of(outline, earlier)
    for place = 1, math.min(#targets, #values) do
      local name = earlier.names and earlier.names[place] or syntax.text(outline, targets[place][1], targets[place][2])
      local value = syntax.text(outline, values[place][1], values[place][2])
      if name == target and not earlier.names and not value:find(target, 1, true) then return true end
      local is_new = value:find("}[ )]*$") or value:find("^setmetatable %( {")
      if is_new and not value:find(" or {") and target:sub(1, #name + 1) == name .. " " then return true end
    end
  end
  return not block.definition and declarations.is_reset_before(outline, block.item, target)
end

---@class Guard
---@field item Item
---@field range Range
---@field kind "if"|"count"|"iterator"
---@field is_met boolean False for the condition of an earlier branch.

---@param outline Outline
---@param item Item An `if` or a `for`.
---@return { block: Sequence, range: Range? }[] branches Each with its condition or its header.
function declarations.branches_of(outline, item)
  local branches, from = {}, item.first + (item.kind == "for" and 2 * #item.names + 1 or 1)
  for _, part in ipairs(item.parts) do
    if not part.definition then
      local range = outline.tokens[part.first - 1] ~= "else" and { from, part.first - 2 } or nil
      branches[#branches + 1], from = { block = part, range = range }, part.last + 2
    end
  end
  return branches
end

---@param outline Outline
---@param item Item
---@param name string
---@return Range? value That of a constant, or of a local of the item's own function that is not assigned again.
---@return Item? holder That declares it.
function declarations.value_of(outline, item, name)
  local found = syntax.is_name(name) and declarations.find(outline, item, name)
  local holder = found and found.item
  if not (found and holder and holder.kind == "local") then return nil end
  local is_constant = syntax.text(outline, holder.first, holder.last):find(" " .. name .. " < const > ", 1, true)
  local is_own = found.owner == item.sequence.owner and not declarations.assignments_of(outline, found, name)[1]
  if not (is_constant or is_own) then return nil end
  for place, other in ipairs(holder.names) do
    if other == name then return select(2, declarations.sides_of(outline, holder))[place], holder end
  end
end

---The headers of the loops, and the conditions of the branches, by which a function reaches an item.
---@param outline Outline
---@param item Item
---@return Guard[]
function declarations.guards_of(outline, item)
  local guards, block = {}, item.sequence
  while block.item and not (block.definition and block.definition.is_function) do
    local outer = block.item --[[@as Item]]
    local is_guarded = (outer.kind == "for" or outer.kind == "if") and not block.definition
    for _, branch in ipairs(is_guarded and declarations.branches_of(outline, outer) or {}) do
      local range, is_met = branch.range, branch.block == block
      local is_count = range and outline.tokens[range[1] - 1] == "="
      local kind = outer.kind == "if" and "if" or is_count and "count" or "iterator"
      guards[#guards + 1] = range and { item = outer, range = range, kind = kind, is_met = is_met }
      if is_met then break end
    end
    block = outer.sequence
  end
  return guards
end

---@param outline Outline
---@param range Range
---@param names table<string, boolean> Receives those of the locals that are declared in it.
function declarations.add_declared(outline, range, names)
  for at = range[1], range[2] do
    local token = outline.tokens[at]
    for _, name in ipairs((token == "for" or token == "local") and declarations.item_at(outline, at).names or {}) do
      names[name] = true
    end
  end
end

---@param outline Outline
---@param at integer
---@return boolean
function declarations.is_variable_at(outline, at)
  local tokens = outline.tokens
  return syntax.is_name(tokens[at]) and tokens[at - 1] ~= "." and tokens[at - 1] ~= ":" and tokens[at + 1] ~= "="
end

return declarations
