-- What a term leads back to: the sources of its locals, the words that those name, and the functions that they call.
local code = require "enginejs.game.reload.code"
local syntax = require "enginejs.game.reload.syntax"
local union = require("enginejs.shared.fields").union
local usage = require "enginejs.game.reload.usage"

---@class Reach
---@field terms Term[]
---@field text string
---@field words table<string, boolean> The fields, globals and upvalues that they name themselves.
---@field callees table<Callee, true>
---@field calls? boolean Whether they may call the game's functions.
---@field calls_any? boolean Whether that may be one which is not known by its name.
---@field indexes? boolean Whether they may read a field that they do not name.
---@field has_locals? boolean

---What some tokens name and call.
---@class Mentions
---@field words table<string, boolean>
---@field called table<string, boolean> True for a word that may be one of Lua's own functions, or the engine's.
---@field indexes? boolean

---All the game's functions whose names end in one word, with all that those call.
---@class Callee
---@field exists boolean
---@field words table<string, boolean>
---@field calls_any boolean
---@field indexes boolean

local reaches = {}

local LIBRARIES = syntax.set_of "g math string table utf8"
local BASIC = syntax.set_of "assert error getmetatable ipairs next pairs rawequal rawget rawlen select setmetatable \z
  tonumber tostring type"
local READERS = syntax.set_of "[ # ContarLetras MedirTexto concat ipairs next pairs rawget rawlen unpack"
local METHODS = require("enginejs.shared.native.reflect").method_names()
local NONE = {}

---Both are by word, and of the versions in `known`.
---@type table<string, Callee>, table<string, Mentions[]>
local callees, bodies = {}, {}

---@type table<string, Version>
local known = {}

---@type table<string[], table<string, true>>
local aliases = setmetatable({}, { __mode = "k" })

---@param tokens string[] A file's.
---@param word string
---@return boolean # Whether the file takes a function of that name out of `math`, as `local floor = math.floor` does.
local function is_alias(tokens, word)
  if math[word] == nil then return false end
  if not aliases[tokens] then
    aliases[tokens] = {}
    for at = 3, #tokens do
      if tokens[at - 2] == "math" and tokens[at + 1] ~= "(" then aliases[tokens][tokens[at]] = true end
    end
  end
  return aliases[tokens][word] == true
end

---@param mentions Mentions
---@param tokens string[]
---@param range Range
---@param is_local table<string, boolean>
local function add_mentions(mentions, tokens, range, is_local)
  local before, was_name = "", false
  for at = range[1], range[2] do
    local token = tokens[at]
    local is_name = syntax.is_name(token)
    if is_name and (before == "." or not is_local[token]) then mentions.words[token] = true end
    mentions.indexes = mentions.indexes or READERS[token]
    if (was_name or before == ")" or before == "]") and (token == "(" or token == "{" or token:byte() == 34) then
      local library = tokens[at - 2] == "." and tokens[at - 3]
      if not (LIBRARIES[library] or mentions.called[before] == false) then
        local is_method = tokens[at - 2] == ":" and (METHODS[before] or string[before] ~= nil)
        mentions.called[before] = not library and (BASIC[before] or is_method or is_alias(tokens, before))
      end
    end
    before, was_name = token, is_name
  end
end

---@param word string
---@return Mentions[]
local function bodies_of(word)
  if bodies[word] then return bodies[word] end
  bodies[word] = {}
  for _, version in next, known do
    for _, body in ipairs(version:mentions(word) and usage.functions_called(version:outline(), word) or NONE) do
      if not body.mentions then
        body.mentions = { words = {}, called = {} }
        add_mentions(body.mentions, version:outline().tokens, { body.first, body.last }, NONE)
      end
      table.insert(bodies[word], body.mentions)
    end
  end
  return bodies[word]
end

---@param word string
---@return Callee
local function survey(word)
  local callee = { exists = bodies_of(word)[1] ~= nil, words = {}, calls_any = false, indexes = false }
  local pending, seen = { word }, { [word] = true }
  for _, caller in ipairs(pending) do
    for _, body in ipairs(bodies_of(caller)) do
      for name in next, body.words do callee.words[name] = true end
      callee.indexes = callee.indexes or body.indexes == true
      for called, is_basic in next, body.called do
        callee.calls_any = callee.calls_any or not (is_basic or bodies_of(called)[1])
        if not seen[called] then pending[#pending + 1], seen[called] = called, true end
      end
    end
  end
  return callee
end

---Call it once for each save, before anything else here.
---@return boolean # Whether the reaches that have been made so far are still right.
function reaches.follow_code()
  local is_same, are_right = true, true
  for path, version in next, code.running do is_same = is_same and known[path] == version end
  if is_same then return true end
  known, bodies = union(code.running), {}
  for word, old in next, callees do
    local new = survey(word)
    are_right = are_right and old.exists == new.exists and old.calls_any == new.calls_any and old.indexes == new.indexes
    old.exists, old.words, old.calls_any, old.indexes = new.exists, new.words, new.calls_any, new.indexes
  end
  return are_right
end

---@return Reach
function reaches.new()
  return { terms = {}, text = "", words = {}, callees = {} }
end

---Adds all but its terms.
---@param reach Reach
---@param other Reach
function reaches.include(reach, other)
  for word in next, other.words do reach.words[word] = true end
  for callee in next, other.callees do reach.callees[callee] = true end
  reach.calls, reach.calls_any = reach.calls or other.calls, reach.calls_any or other.calls_any
  reach.indexes = reach.indexes or other.indexes
end

---@param term Term
---@return Reach reach Of the term alone, and not of the sources of its locals.
function reaches.own(term)
  if term.own_reach then return term.own_reach end
  local reach, mentions, is_local = reaches.new(), { called = {} }, {}
  mentions.words = reach.words
  for _, variable in ipairs(term.inputs) do is_local[variable.name] = not variable.closure end
  for _, range in ipairs(term.ranges) do add_mentions(mentions, term.tokens, range, is_local) end
  reach.indexes = mentions.indexes
  for word, is_basic in next, mentions.called do
    callees[word] = callees[word] or survey(word)
    local callee = callees[word]
    reach.callees[callee], reach.indexes = callee.exists or nil, reach.indexes or callee.indexes
    reach.calls = reach.calls or callee.exists or not is_basic
    reach.calls_any = reach.calls_any or callee.calls_any or not (callee.exists or is_basic)
  end
  term.own_reach = reach
  return reach
end

---@param term Term
---@return Reach
function reaches.of(term)
  local reach, texts, seen = reaches.new(), {}, {}
  reach.terms[1] = term
  for index, reached in ipairs(reach.terms) do
    for _, variable in ipairs(reached.inputs) do
      if not seen[variable] then table.move(variable.sources, 1, #variable.sources, #reach.terms + 1, reach.terms) end
      seen[variable], reach.has_locals = true, reach.has_locals or not variable.closure and variable.slot ~= nil
    end
    for _, branch in ipairs(reached.branches or NONE) do
      for _, part in next, branch do table.insert(reach.terms, part) end
    end
    texts[index] = reached.text
    reaches.include(reach, reaches.own(reached))
    reach.indexes = reach.indexes or reached.item.kind == "for"
  end
  reach.text = table.concat(texts, "\n")
  return reach
end

---@param reach Reach
---@param names table<any, any>
---@return boolean # Whether it names one of them, or a function that it calls does.
function reaches.names_any(reach, names)
  if next(names) == nil then return false end
  for word in next, reach.words do
    if names[word] then return true end
  end
  for callee in next, reach.callees do
    for name, is_wanted in next, names do
      if is_wanted and callee.words[name] then return true end
    end
  end
  return false
end

return reaches
