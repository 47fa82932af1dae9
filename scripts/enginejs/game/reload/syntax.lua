-- The outline of a script that is known to compile: its statements, the fields of its table constructors, and its
-- functions. Expressions stay plain runs of tokens.
local tokens = require "enginejs.game.native.tokens"

---A statement, or a field of a constructor.
---@class Item
---@field first integer
---@field last integer
---@field kind string Its keyword; or "field", or "simple" for an assignment or a call.
---@field parts Sequence[] The blocks and constructors directly in it.
---@field sequence Sequence That it is in.
---@field names? string[] The locals that it declares.
---@field key? string A field's name.
---@field value? integer The first token of a field's value.
---@field text? string
---@field targets? Range[] This and the next are enginejs.game.reload.declarations's.
---@field values? Range[]
---@field effects? Effects This and the next two, here and below, are enginejs.game.reload.dataflow's.
---@field uses? table<string, integer[]>
---@field rules? table<integer, Invariant[]>

---A block, or the inside of a constructor.
---@class Sequence
---@field first integer
---@field last integer
---@field [integer] Item
---@field owner Definition The function that runs it.
---@field item? Item That it is in.
---@field definition? Definition The function or constructor that it is the body of.
---@field effects? Effects
---@field uses? table<string, integer[]>
---@field locals? table<string, Item[]> This is enginejs.game.reload.declarations's.

---A function or a table constructor: what a site stands for.
---@class Definition
---@field is_function boolean
---@field first integer Its "(" or "{".
---@field last integer
---@field body Sequence
---@field owner? Definition The function that it is in.
---@field item? Item
---@field ordinal integer Its place in `Outline.definitions`.
---@field children Definition[] A function's functions; and so on.
---@field constructors Definition[]
---@field declared table<string, boolean> Its parameters and locals, except the top-level locals of a file.
---@field parameters string[]
---@field own_text? string
---@field effects? Effects
---@field keys? table<string, boolean> This is enginejs.game.reload.decisions's.
---@field mentions? Mentions This is enginejs.game.reload.reaches's.

---@class Outline
---@field listeners? table<string, boolean> This and the next two are enginejs.game.reload.decisions's.
---@field stored_inputs? table<string, boolean>
---@field keys? table<string, boolean>
---@field tokens string[]
---@field lines integer[] By token.
---@field main Definition
---@field definitions Definition[] In the order in which enginejs.game.native.functions numbers them.
---@field definition_at table<integer, Definition> By first token.
---@field item_at table<integer, Item> As far as enginejs.game.reload.declarations has been asked.
---@field arguments table<integer, Range[]> Likewise.
---@field closings table<integer, integer> Likewise for enginejs.game.reload.dataflow.
---@field separators table<integer, boolean> The tokens that stand between fields.
---@field field_ends table<integer, boolean>
---@field words? table<string, integer>
---@field items? Item[] This and the next four are enginejs.game.reload.usage's.
---@field places? table<string, integer[]>
---@field assigned? table<string, boolean>
---@field drawn? table<string, boolean>
---@field by_word? table<string, Definition[]>
---@field named? table<string, Definition>

local syntax = {}

---@param text string
---@return table<string, boolean>
function syntax.set_of(text)
  local set = {}
  for word in text:gmatch("%S+") do set[word] = true end
  return set
end

local set_of = syntax.set_of
local BLOCK_ENDS = set_of "end else elseif until"
local UNARY, BINARY = set_of "not - # ~", set_of "+ - * / // % ^ .. == ~= < <= > >= and or & | ~ << >>"
local KEYWORDS = set_of [[and break do else elseif end false for function goto if in local nil not or repeat return
  then true until while]]

local byte, INITIALS = string.byte, {}
for character = 0, 127 do INITIALS[character] = string.char(character):find("[%a_]") ~= nil end

---@param token string?
---@return boolean
function syntax.is_name(token)
  return token ~= nil and not KEYWORDS[token] and INITIALS[byte(token)] == true
end

---@param token string?
---@return boolean
function syntax.is_literal(token)
  return token == "true" or token == "false" or token ~= nil and token:find('^["%d]') ~= nil
end

---@param token string A literal.
---@return any
function syntax.value_of(token)
  return assert(load("return " .. token))()
end

-- The parser's state: the tokens, the next one's index, and the item and the function that it is in.
local outline, list, at, item, owner
local expression, statement

---@param first integer
---@param is_function boolean
---@return Definition
local function define(first, is_function)
  local definition = { is_function = is_function, first = first, owner = owner, item = item }
  if is_function then
    definition.children, definition.constructors, definition.declared, definition.parameters = {}, {}, {}, {}
  end
  if owner then table.insert(is_function and owner.children or owner.constructors, definition) end
  outline.definition_at[first] = definition
  return definition
end

---@param definition Definition?
---@return Sequence
local function begin_sequence(definition)
  local sequence = { first = at, owner = owner, item = item, definition = definition }
  if item then table.insert(item.parts, sequence) end
  if definition then definition.body = sequence end
  return sequence
end

---@param sequence Sequence
---@param kind string
local function begin_item(sequence, kind)
  item = { first = at, kind = kind, parts = {}, sequence = sequence }
  sequence[#sequence + 1] = item
end

---@param definition Definition?
local function block(definition)
  local sequence = begin_sequence(definition)
  while list[at] and not BLOCK_ENDS[list[at]] do
    begin_item(sequence, (KEYWORDS[list[at]] or list[at] == ";" or list[at] == "::") and list[at] or "simple")
    statement()
    item.last = at - 1
  end
  sequence.last, item = at - 1, sequence.item
end

local function function_body()
  local definition, outer = define(at, true), owner
  definition.declared.self = list[at - 2] == ":"
  repeat
    at = at + 1
    if syntax.is_name(list[at]) then
      definition.declared[list[at]] = true
      table.insert(definition.parameters, list[at])
    end
  until list[at] == ")"
  at, owner = at + 1, definition
  block(definition)
  definition.last, at, owner = at, at + 1, outer
end

local function constructor()
  local definition = define(at, false)
  at = at + 1
  local sequence = begin_sequence(definition)
  while list[at] ~= "}" do
    begin_item(sequence, "field")
    if list[at] == "[" then
      item.key = list[at + 2] == "]" and list[at + 1]:byte() == 34 and syntax.value_of(list[at + 1]) or nil
      at = at + 1
      expression()
      at = at + 2
    elseif list[at + 1] == "=" then
      item.key, at = list[at], at + 2
    end
    item.value = at
    expression()
    item.last, outline.field_ends[at - 1] = at - 1, true
    if list[at] ~= "}" then outline.separators[at], at = true, at + 1 end
  end
  sequence.last, item, definition.last, at = at - 1, sequence.item, at, at + 1
end

local function expression_list()
  expression()
  while list[at] == "," do
    at = at + 1
    expression()
  end
end

local function suffixed_expression()
  if list[at] ~= "(" then at = at + 1 end
  while true do
    local token = list[at]
    if token == "." or token == ":" then
      at = at + 2
    elseif token == "(" or token == "[" then
      at = at + 1
      if list[at] ~= ")" then expression_list() end
      at = at + 1
    elseif token == "{" then
      constructor()
    elseif token and token:byte() == 34 then
      at = at + 1
    else
      return
    end
  end
end

function expression()
  while true do
    while UNARY[list[at]] do at = at + 1 end
    local token = list[at]
    if token == "{" then
      constructor()
    elseif token == "function" then
      at = at + 1
      function_body()
    elseif token == "(" or syntax.is_name(token) then
      suffixed_expression()
    else
      at = at + 1
    end
    if not BINARY[list[at]] then return end
    at = at + 1
  end
end

---@param name string
local function declare(name)
  item.names = item.names or {}
  table.insert(item.names, name)
  if item.kind == "for" or item.sequence ~= outline.main.body then owner.declared[name] = true end
end

local function declarations()
  repeat
    declare(list[at])
    at = at + (list[at + 1] == "<" and 5 or 2)
  until list[at - 1] ~= ","
  at = at - 1
end

---Skips the token before a block, and then the block.
local function nested_block()
  at = at + 1
  block()
end

local function block_to_end()
  nested_block()
  at = at + 1
end

local function named_function()
  while list[at] ~= "(" do at = at + 1 end
  function_body()
end

---Each begins after its keyword.
local STATEMENTS = {
  [";"] = function() end,
  ["break"] = function() end,
  ["goto"] = function() at = at + 1 end,
  ["::"] = function() at = at + 2 end,
  ["function"] = named_function,
  ["do"] = function()
    block()
    at = at + 1
  end,
  ["while"] = function()
    expression()
    block_to_end()
  end,
  ["repeat"] = function()
    block()
    at = at + 1
    expression()
  end,
  ["for"] = function()
    declarations()
    at = at + 1
    expression_list()
    block_to_end()
  end,
  ["if"] = function()
    repeat
      expression()
      nested_block()
      at = at + 1
    until list[at - 1] ~= "elseif"
    if list[at - 1] ~= "else" then return end
    block()
    at = at + 1
  end,
  ["return"] = function()
    if list[at] and not BLOCK_ENDS[list[at]] and list[at] ~= ";" then expression_list() end
  end,
  ["local"] = function()
    if list[at] == "function" then
      declare(list[at + 1])
      return named_function()
    end
    declarations()
    if list[at] ~= "=" then return end
    at = at + 1
    expression_list()
  end,
}

function statement()
  if item.kind ~= "simple" then
    at = at + 1
    return STATEMENTS[item.kind]()
  end
  suffixed_expression()
  while list[at] == "," do
    at = at + 1
    suffixed_expression()
  end
  if list[at] ~= "=" then return end
  at = at + 1
  expression_list()
end

---@param definition Definition
---@param all Definition[]
local function number(definition, all)
  all[#all + 1], definition.ordinal = definition, #all + 1
  for _, inner in ipairs(definition.constructors or {}) do number(inner, all) end
  for _, inner in ipairs(definition.children or {}) do number(inner, all) end
end

---@param source string
---@return Outline
function syntax.outline(source)
  outline = { definitions = {}, definition_at = {}, item_at = {}, arguments = {}, closings = {}, separators = {},
    field_ends = {} }
  at, item, owner = 1, nil, nil
  outline.tokens, outline.lines = tokens.read(source)
  list, outline.main = outline.tokens, define(0, true)
  owner, outline.main.last = outline.main, #list + 1
  block(outline.main)
  number(outline.main, outline.definitions)
  local result = outline
  outline, list, item, owner = nil, nil, nil, nil
  return result
end

---@param of Outline
---@param first integer
---@param last integer
---@return string
function syntax.text(of, first, last)
  return table.concat(of.tokens, " ", math.max(first, 1), math.min(last, #of.tokens))
end

---A function's code, without that of the functions in it.
---@param of Outline
---@param definition Definition
---@return string
function syntax.own_text(of, definition)
  if definition.own_text then return definition.own_text end
  local pieces, from = {}, definition.first
  for index, child in ipairs(definition.children) do
    pieces[index], from = syntax.text(of, from, child.first - 1), child.last + 1
  end
  definition.own_text = table.concat(pieces, " () ") .. " () " .. syntax.text(of, from, definition.last)
  return definition.own_text
end

---@param of Outline
---@return table<string, integer> counts How often each token stands in it.
function syntax.words(of)
  if of.words then return of.words end
  local words = {}
  for _, token in ipairs(of.tokens) do words[token] = (words[token] or 0) + 1 end
  of.words = words
  return words
end

---What a script's author would call an item: the variable, field or function that it sets or calls.
---@param of Outline
---@param named Item
---@return string?
function syntax.name_of_item(of, named)
  if named.kind == "field" then return named.key end
  if named.kind == "local" then return named.names[1] end
  if named.kind ~= "simple" and named.kind ~= "function" then return nil end
  local first = named.first + (named.kind == "function" and 1 or 0)
  local last = first
  while of.tokens[last + 1] == "." or of.tokens[last + 1] == ":" do last = last + 2 end
  return syntax.is_name(of.tokens[first]) and table.concat(of.tokens, "", first, last) or nil
end

---@param of Outline
---@param definition Definition
---@return string? name Nil for a file's top level.
function syntax.name_of(of, definition)
  local holder = definition.item
  while holder and not syntax.name_of_item(of, holder) do holder = holder.sequence.item end
  local name = holder and syntax.name_of_item(of, holder)
  local argument = holder and name == "g.Escena" and of.tokens[holder.first + 4]
  return argument and syntax.is_literal(argument) and "the scene " .. argument or name
end

---@param of Outline
---@return table<string, Definition> functions By the last word of their names.
function syntax.functions_by_name(of)
  if of.named then return of.named end
  of.named = {}
  for _, definition in ipairs(of.definitions) do
    local word = definition.first - (of.tokens[definition.first - 2] == "=" and 3 or 1)
    if definition.is_function and syntax.is_name(of.tokens[word]) then of.named[of.tokens[word]] = definition end
  end
  return of.named
end

return syntax
