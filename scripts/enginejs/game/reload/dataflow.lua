-- Follows a value forwards through a game's source, to every place where it may outlast the call that it is in. It
-- goes through locals, arguments, results, `...`, `pcall`, tables of options and the conditions that choose a value,
-- and errs towards too many places. enginejs.game.reload.audit asks of each whether play has left anything there.
local decisions = require "enginejs.game.reload.decisions"
local declarations = require "enginejs.game.reload.declarations"
local invariants = require "enginejs.game.reload.invariants"
local products = require "enginejs.game.reload.products"
local syntax = require "enginejs.game.reload.syntax"
local union = require("enginejs.shared.fields").union
local usage = require "enginejs.game.reload.usage"

---A call by which a value has come into a function.
---@class Entry
---@field version Version
---@field item Item
---@field open integer The token that begins its arguments.
---@field depth integer
---@field outer? Entry

---What is being followed.
---@class Taint
---@field entry? Entry
---@field field? string|true It is a table, of which only that field has the value; or any one.
---@field shape? integer It is a list, or has one that many levels down, of which only the length and the order matter.
---@field is_in_items? boolean Those are as they were, and it is the list's items that have the value.
---@field is_pick? boolean It is an item that a search has picked from an edited list.

---@class Sink
---`field` is a constructor's, `guard` a branch or a loop, and `call` one that changes something of the engine's.
---@field kind "field"|"store"|"guard"|"list"|"invariant"|"timer"|"tween"|"wait"|"scene"|"call"|"capture"|"local"
---@field version Version
---@field item Item
---@field taint Taint
---@field key? string The field or variable, if the source names it.
---@field arguments? Range[] Of a call.
---@field rule? Invariant

---@class Dataflow
---@field sinks Sink[]
---@field private versions table<string, Version>
---@field private seen table<string, table<integer, true>> The places reached, by what tells taints apart.
---@field private kinds table<Taint, table<integer, true>> The same, by taint.
---@field private events table<Definition, boolean>
---@field private queue { [1]: Version, [2]: integer, [3]: Taint }[]
local Dataflow = {}
Dataflow.__index = Dataflow

---Deeper calls are followed as if any caller had made them, which also ends a recursion.
local CALL_DEPTH = 4

local NESTING = { ["("] = 1, ["["] = 1, ["{"] = 1, [")"] = -1, ["]"] = -1, ["}"] = -1 }
local LIBRARIES = syntax.set_of "g math string table utf8 coroutine io os"
local GUARDS = syntax.set_of "if for while repeat"
local LASTING = syntax.set_of "Accion CargarMapa Escribir EscribirArea Etiquetar Musica PonerPixel PonerPixeles"
local INITIALIZERS = { "init", "initialize", "new", "constructor" }

---The functions that call their first argument, with the place of the first that they pass on.
local FORWARDERS = { pcall = 2, xpcall = 3, Rutina = 2 }

---@param taint Taint
---@param key string
---@param value any
---@return Taint
local function with(taint, key, value)
  local copy = union(taint)
  copy[key] = value
  return copy
end

---@param taint Taint A list's.
---@return Taint? taint That of its items.
local function of_items(taint)
  if taint.shape == 0 then return taint.is_in_items and { entry = taint.entry } or nil end
  return with(taint, "shape", taint.shape and taint.shape - 1)
end

---@param ranges Range[]
---@param at integer
---@return integer? place
local function place_of(ranges, at)
  for place, range in ipairs(ranges) do
    if range[1] <= at and at <= range[2] then return place end
  end
end

---@param tokens string[]
---@param at integer
---@return boolean # Whether a call's arguments begin there.
local function opens_call(tokens, at)
  local before = tokens[at - 1]
  return (tokens[at] == "(" or tokens[at] == "{") and (syntax.is_name(before) or before == ")" or before == "]")
end

---@param outline Outline
---@param open integer
---@return integer
local function closing_of(outline, open)
  if outline.closings[open] then return outline.closings[open] end
  local depth, at = 0, open - 1
  repeat at, depth = at + 1, depth + (NESTING[outline.tokens[at + 1]] or 0) until depth == 0 or not outline.tokens[at]
  outline.closings[open] = depth == 0 and at or open
  return outline.closings[open]
end

---By set of versions: the functions of each word, and the effects of each statement or function.
---@type table<table, { callees: table<string, table>, effects: table<table, Effects> }>
local memos = setmetatable({}, { __mode = "k" })

---@param versions table<string, Version>
local function memo_of(versions)
  memos[versions] = memos[versions] or { callees = {}, effects = {} }
  return memos[versions]
end

---@param versions table<string, Version>
---@param tokens string[]
---@param at integer The last word of what is called.
---@return { [1]: Version, [2]: Definition }[] callees All the game's functions that it may be. It is shared.
function Dataflow.callees(versions, tokens, at)
  local word, known = tokens[at], memo_of(versions).callees
  if not syntax.is_name(word) or tokens[at - 1] == "." and LIBRARIES[tokens[at - 2]] then return {} end
  if known[word] then return known[word] end
  local found = {}
  known[word] = found
  for _, version in next, versions do
    for _, callee in ipairs(version:mentions(word) and usage.functions_called(version:outline(), word) or {}) do
      found[#found + 1] = { version, callee }
    end
  end
  return found
end

---@private
---@param version Version
---@param at integer The last token of an expression that has the value.
---@param taint Taint
function Dataflow:reach(version, at, taint)
  local kind = self.kinds[taint]
  if not kind then
    local id, entry = ("%s %s %s"):format(taint.field, taint.shape, taint.is_pick), taint.entry
    while entry do id, entry = ("%s %d %d"):format(id, entry.version.id, entry.open), entry.outer end
    kind = self.seen[id] or {}
    self.seen[id], self.kinds[taint] = kind, kind
  end
  local place = version.id << 32 | at
  if not kind[place] then kind[place], self.queue[#self.queue + 1] = true, { version, at, taint } end
end

---@private
---@param kind string
---@param version Version
---@param item Item
---@param taint Taint
---@param more? table
function Dataflow:sink(kind, version, item, taint, more)
  local sink = more or {}
  sink.kind, sink.version, sink.item, sink.taint = kind, version, item, taint
  local takes_list = taint.shape == 0 and (kind == "guard") ~= (taint.is_in_items == true)
  self.sinks[#self.sinks + 1] = (takes_list or not taint.shape) and sink or nil
end

---@param outline Outline
---@param name string
---@param block Sequence
---@param holder Item?
---@return integer[] tokens Those that are that variable. It is shared.
local function uses_of(outline, name, block, holder)
  local declarer = holder or block
  declarer.uses = declarer.uses or {}
  if declarer.uses[name] then return declarer.uses[name] end
  local uses = {}
  for _, at in ipairs(usage.places_of(outline, name)) do
    local item = at >= block.first and at <= block.last and (name == "..." or declarations.is_variable_at(outline, at))
      and declarations.item_at(outline, at)
    local found = item and name ~= "..." and declarations.find(outline, item, name)
    local is_use = item and name == "..." and item.sequence.owner == block.owner
      or found and found.item == holder and found.owner == block.owner
    uses[#uses + 1] = is_use and at or nil
  end
  declarer.uses[name] = uses
  return uses
end

---@private
---@param version Version
---@param name string
---@param block Sequence In which it is declared.
---@param holder Item? That declares it; nil for a parameter.
---@param taint Taint
function Dataflow:reach_uses(version, name, block, holder, taint)
  local outline = version:outline()
  for _, at in ipairs(uses_of(outline, name, block, holder)) do
    local item = assert(declarations.item_at(outline, at))
    local is_own = item.sequence.owner == block.owner
    if not (is_own or taint.field) then self:sink("capture", version, item, taint, { key = name }) end
    self:reach(version, at, is_own and taint or with(taint, "entry", nil))
  end
end

---Adds the sinks of a statement that keeps an invariant.
---@private
---@param version Version
---@param item Item
---@param at? integer Where the value is. Nil if all of the statement is new.
---@param entry? Entry
function Dataflow:keep_lists(version, item, at, entry)
  local outline = version:outline()
  item.rules = item.rules or {}
  item.rules[at or 0] = item.rules[at or 0] or invariants.of(outline, item, at)
  for _, rule in ipairs(item.rules[at or 0]) do
    local list = rule.subject
    local found = list[1] == list[2] and declarations.find(outline, item, outline.tokens[list[1]])
    if found and found.item and found.owner == item.sequence.owner and rule.kind == "order" then
      self:reach_uses(version, outline.tokens[list[1]], found.block, found.item, {})
    end
    self:sink("invariant", version, item, { entry = entry }, { rule = rule })
  end
end

---@private
---@param version Version
---@param at integer The end of a function, or of its name, whose result has the value.
function Dataflow:reach_sort(version, at)
  local outline = version:outline()
  local item = outline.tokens[at + 1] == ")" and declarations.item_at(outline, at + 1)
  if item and outline.tokens[item.first + 2] == "sort" then self:keep_lists(version, item) end
end

---@private
---@param version Version
---@param owner Definition
---@param taint Taint
function Dataflow:reach_callers(version, owner, taint)
  local entry = taint.entry
  if entry then
    return self:reach(entry.version, closing_of(entry.version:outline(), entry.open), with(taint, "entry", entry.outer))
  end
  local word = owner.owner and usage.word_for(version:outline(), owner) or ""
  if word == "function" then self:reach_sort(version, owner.last) end
  for _, caller in next, syntax.is_name(word) and self.versions or {} do
    local tokens = caller:mentions(word) and caller:outline().tokens or {}
    for _, at in ipairs(tokens[1] and usage.places_of(caller:outline(), word) or {}) do
      local open = FORWARDERS[tokens[at - 2]] and at - 1 or at + 1
      local inner = caller:outline().definition_at[open]
      if opens_call(tokens, open) and not (inner and inner.is_function) then
        self:reach(caller, closing_of(caller:outline(), open), taint)
      else
        self:reach_sort(caller, at)
      end
    end
  end
end

---@private
---@param callee { [1]: Version, [2]: Definition }
---@param place integer
---@param spreads boolean Whether the later arguments may have it too.
---@param taint Taint
function Dataflow:reach_parameters(callee, place, spreads, taint)
  local version, definition = callee[1], callee[2]
  local names = declarations.parameters_of(version:outline(), definition)
  for index = place, spreads and math.max(#names + 1, place) or place do
    self:reach_uses(version, names[index] or "...", definition.body, nil, taint)
  end
end

---@private
---@param version Version
---@param item Item
---@param open integer
---@param at integer In one of the arguments; or before them, for a method's object.
---@param taint Taint
---@return Taint? taint That of the call's result, if it is not the game's function.
function Dataflow:pass(version, item, open, at, taint)
  local outline = version:outline()
  local tokens, arguments = outline.tokens, declarations.arguments_at(outline, open)
  local word, place, named = tokens[open - 1], place_of(arguments, at) or 1, open - 1
  local library = tokens[open - 2] == "." and LIBRARIES[tokens[open - 3]] and tokens[open - 3]
  if FORWARDERS[word] and place >= FORWARDERS[word] then
    named, place = arguments[1][2], place - FORWARDERS[word] + 1
  end
  local callees, literal = Dataflow.callees(self.versions, tokens, named), outline.definition_at[open + 2]
  if named ~= open - 1 and literal and literal.is_function then callees = { { version, literal } } end
  local is_class = not (callees[1] or library) and tokens[open - 2] ~= ":" and word:find("^%u")
  if is_class then callees = {} end
  for _, initializer in ipairs(is_class and INITIALIZERS or {}) do
    local found = Dataflow.callees(self.versions, { initializer }, 1)
    table.move(found, 1, #found, #callees + 1, callees)
  end
  local depth = taint.entry and taint.entry.depth + 1 or 1
  local entry = depth <= CALL_DEPTH and not is_class
    and { version = version, item = item, open = open, depth = depth, outer = taint.entry }
  local spreads = tokens[at] == "..." or tokens[at - 1] == "unpack"
  for _, callee in ipairs(callees) do
    self:reach_parameters(callee, is_class and place + 1 or place, spreads, with(taint, "entry", entry or nil))
  end
  if callees[1] then return nil end
  if not arguments[1] then return not taint.field and taint or nil end
  local call, list = { arguments = arguments, key = word }, tokens[arguments[1][1]]
  if word == "CambiarEscena" and place > 1 then self:sink("scene", version, item, taint, call) end
  if word == "Interpolar" and (place == 2 or place == 4) then self:sink("tween", version, item, taint, call) end
  if taint.is_in_items and (word == "unpack" or word == "concat") then return of_items(taint) end
  if taint.field then
    local reads = word == "unpack" or word == "pairs" or word == "ipairs" or word == "concat"
    return reads and with(taint, "field", nil) or word == "setmetatable" and taint or nil
  end
  local painter = item.sequence.owner.item
  if word == "insert" and place > 1 then
    local found = arguments[1][1] == arguments[1][2] and declarations.find(outline, item, list)
    local is_own = found and found.item and found.owner == item.sequence.owner
    if found and is_own then self:reach_uses(version, list, found.block, found.item, taint) end
    self:sink("list", version, item, taint, call)
  elseif (word == "Cada" or word == "Despues") and place == 1 then
    self:sink("timer", version, item, taint, call)
  elseif word == "Esperar" then
    self:sink("wait", version, item, taint, call)
  elseif LASTING[word] or painter and tokens[item.sequence.owner.first - 3] == "Pintar" then
    self:sink("call", version, item, taint, call)
  end
  return not (library == "g" and (word == "Cada" or word == "Despues" or word == "Interpolar")) and taint or nil
end

---@private
---@param version Version
---@param item Item An assignment, or a `local`.
---@param at? integer Nil for all its values.
---@param taint Taint
function Dataflow:assign(version, item, at, taint)
  local outline = version:outline()
  local targets, values = declarations.sides_of(outline, item)
  local place = at and place_of(values, at)
  for index = place or 1, place and place < #values and place or (place or not at) and #targets or 0 do
    local target = targets[index] or targets[#targets]
    local name = item.names and item.names[index] or outline.tokens[target[2]]
    local root = not item.names and declarations.find(outline, item, outline.tokens[target[1]])
    local is_own = root and root.owner == item.sequence.owner
    if item.names then
      self:reach_uses(version, name, item.sequence, item, taint)
      if not taint.field then self:sink("local", version, item, taint, { key = name }) end
    elseif root and is_own and target[1] == target[2] then
      self:reach_uses(version, name, root.block, root.item, taint)
    elseif at and not taint.field then
      self:sink("store", version, item, taint, { key = name ~= "]" and name or nil })
      local carried = with(taint, "field", name == "]" or name)
      if root and is_own and root.item then
        self:reach_uses(version, outline.tokens[target[1]], root.block, root.item, carried)
      end
    end
  end
end

---What a block returns, or assigns to locals, depends on whether it runs.
---@private
---@param version Version
---@param item Item
---@param taint Taint
---@param picked? string The variable of a loop over an edited list.
function Dataflow:depend(version, item, taint, picked)
  local tokens = version:outline().tokens
  local picks = tokens[item.last] == picked and (tokens[item.last - 1] == "=" or tokens[item.last - 1] == "return")
  if picks then taint = with(taint, "is_pick", true) end
  if item.kind == "return" and item.last > item.first then self:reach_callers(version, item.sequence.owner, taint) end
  if item.kind == "simple" or item.kind == "local" then self:assign(version, item, nil, taint) end
  for _, block in ipairs(GUARDS[item.kind] and item.parts or {}) do
    for _, inner in ipairs(not block.definition and block or {}) do
      if inner.kind ~= "local" then self:depend(version, inner, taint, picked) end
    end
  end
end

---@private
---@param version Version
---@param item Item
---@param at integer
---@param taint Taint
function Dataflow:end_in(version, item, at, taint)
  if item.kind == "field" then
    if taint.field then return end
    self:sink("field", version, item, taint, { key = item.key })
    self:reach(version, item.sequence.definition.last, with(taint, "field", item.key or true))
  elseif item.kind == "return" then
    self:reach_callers(version, item.sequence.owner, taint)
  elseif not GUARDS[item.kind] then
    self:assign(version, item, at, taint)
  elseif not taint.field and (item.kind ~= "if" or not taint.shape) then
    self:sink("guard", version, item, taint)
    local inner = of_items(taint)
    local picked = taint.shape and item.names and item.names[2]
    if not taint.shape or not inner then self:depend(version, item, { entry = taint.entry }, picked) end
    for _, name in ipairs(inner and item.names or {}) do
      self:reach_uses(version, name, item.parts[#item.parts], item, inner --[[@as Taint]])
    end
  end
end

---Whether play has made a decision of it here: out of input, or by acting on the item that a search gave.
---@private
---@param version Version
---@param item Item
---@param at integer
---@param taint Taint
---@return boolean
function Dataflow:is_history(version, item, at, taint)
  local outline, owner = version:outline(), item.sequence.owner
  if taint.is_pick and self.events[owner] == nil then
    self.events[owner] = decisions.is_listener(outline, owner)
      or Dataflow.effects_of(self.versions, version, owner.body).steps == true
  end
  return taint.is_pick and self.events[owner] or decisions.is_of_input(outline, item, at)
end

---@private
---@param version Version
---@param at integer
---@param taint Taint?
function Dataflow:visit(version, at, taint)
  local outline = version:outline()
  local tokens, item, depth = outline.tokens, declarations.item_at(outline, at), 0
  if not (item and taint) or self:is_history(version, item, at, taint) then return end
  if not (taint.shape or taint.field or taint.is_pick) then self:keep_lists(version, item, at, taint.entry) end
  local first = at
  while tokens[first - 1] == "." do first = first - 2 end
  while taint.shape and tokens[at + 1] == "[" do
    at, taint = closing_of(outline, at + 1), of_items(taint)
    if not taint then return end
  end
  if taint.shape and tokens[at + 1] == "." then return end
  local following = tokens[at + 1]
  if taint.field and following == "." and taint.field ~= true and tokens[at + 2] ~= taint.field then return end
  if following == "." or following == "[" then taint = with(taint, "field", nil) end
  if tokens[first - 1] == "#" and following ~= "." and following ~= "[" then
    local is_length = not taint.shape or taint.shape == 0 and not taint.is_in_items
    taint = not taint.field and is_length and { entry = taint.entry } or nil
  elseif following == ":" and opens_call(tokens, at + 3) then
    taint = self:pass(version, item, at + 3, at, taint)
  end
  for back = at, item.first, -1 do
    depth = depth + (NESTING[tokens[back]] or 0)
    if not taint then return end
    if opens_call(tokens, back) and (depth > 0 or depth == 0 and back < at and closing_of(outline, back) == at
      and tokens[back] == "{") then
      taint, at = self:pass(version, item, back, at, taint), back
    end
    depth = math.min(depth, 0)
  end
  if taint then self:end_in(version, item, at, taint) end
end

---@param versions table<string, Version>
---@return Dataflow
function Dataflow.new(versions)
  return setmetatable({ versions = versions, sinks = {}, seen = {}, kinds = {}, events = {}, queue = {} }, Dataflow)
end

---@private
function Dataflow:drain()
  while self.queue[1] do self:visit(table.unpack(table.remove(self.queue))) end
end

---Adds the sinks of the expression that a token is part of.
---@param version Version
---@param at integer
---@param taint? Taint
function Dataflow:from_token(version, at, taint)
  self:reach(version, at, taint or {})
  self:drain()
end

---Adds those of all that a statement returns or gives to locals, and of the lists that it keeps.
---@param version Version
---@param item Item
function Dataflow:from_statement(version, item)
  self:depend(version, item, {})
  self:keep_lists(version, item)
  local tokens = version:outline().tokens
  for open = item.first + 1, item.last do
    local entry = { version = version, item = item, open = open, depth = 1 }
    for _, callee in ipairs(opens_call(tokens, open) and Dataflow.callees(self.versions, tokens, open - 1) or {}) do
      local is_new = not products.has_run(callee[1], callee[2])
      for _, inner in ipairs((is_new or callee[2].parameters[1]) and callee[2].body or {}) do
        self:keep_lists(callee[1], inner, nil, entry)
      end
    end
  end
  self:drain()
end

---@param sink Sink An assignment.
---@return boolean # Whether it sets a named field of a new table: one that its function makes or has made, or `self` in
---an initializer.
function Dataflow.gives_first_value(sink)
  local outline, item = sink.version:outline(), sink.item
  local name, owner = outline.tokens[item.first], item.sequence.owner
  local root = sink.key and outline.tokens[item.first + 1] == "." and declarations.find(outline, item, name)
  if not (root and root.owner == owner) then return false end
  if root.item then
    local value = declarations.value_of(outline, item, name)
    local last = value and outline.tokens[value[2]]
    return last == "}" or last == ")" and outline.tokens[item.sequence.last] == name
      or value ~= nil and outline.tokens[value[1]] == "setmetatable"
  end
  for _, initializer in ipairs(name == "self" and INITIALIZERS or {}) do
    if usage.word_for(outline, owner) == initializer then return true end
  end
  return false
end

---@class Effects
---@field makes? boolean Figures.
---@field lasts? boolean It starts a timer, adds to a list, removes a figure, or changes something of the engine's.
---@field removes? boolean Figures.
---@field steps? boolean It moves a value on from what it was.
---@field calls? integer[] The last word of each thing that it calls itself.
---@field sets table<string, boolean> The other fields and outer variables that it assigns.

---@param effects Effects
---@param outline Outline
---@param statement Item
---@param sign integer
local function add_assignment(effects, outline, statement, sign)
  for _, target in ipairs((declarations.sides_of(outline, statement))) do
    local own = (" %s "):format(syntax.text(outline, target[1], target[2]))
    local found = target[1] == target[2] and declarations.find(outline, statement, outline.tokens[target[1]])
    local steps = (" %s "):format(syntax.text(outline, sign + 1, statement.last)):find(own, 1, true)
    if not (found and found.owner == statement.sequence.owner) then -- A local of its own leaves nothing behind.
      if steps then effects.steps = true else effects.sets[outline.tokens[target[2]]] = true end
    end
  end
end

---@param version Version
---@param range Item|Sequence|Definition
---@param first integer
---@return Effects effects Without those of the functions that it calls.
local function own_effects_of(version, range, first)
  if range.effects then return range.effects end
  local outline, effects, at = version:outline(), { sets = {}, calls = {} }, first
  local tokens = outline.tokens
  while at <= range.last do
    local token, inner = tokens[at], outline.definition_at[at]
    local statement = token == "=" and declarations.item_at(outline, at)
    if opens_call(tokens, at + 1) and not (outline.definition_at[at + 1] or {}).is_function then
      effects.makes = effects.makes or token == "Figura" or token == "Copy" or token == "AgregarFigura"
      effects.removes = effects.removes or token == "QuitarFigura"
      effects.lasts = effects.lasts or effects.removes or token == "Cada" or token == "insert" or LASTING[token]
      table.insert(effects.calls, at)
    end
    if statement and statement.kind == "simple" then add_assignment(effects, outline, statement, at) end
    at = inner and inner.is_function and inner.last + 1 or at + 1
  end
  range.effects = effects
  return effects
end

---What a statement may leave behind, also by way of the functions that it calls.
---@param versions table<string, Version>
---@param version Version
---@param item Item|Sequence
---@return Effects
function Dataflow.effects_of(versions, version, item)
  local known = memo_of(versions).effects
  if known[item] then return known[item] end
  local effects, ranges, seen = { sets = {} }, { { version, item } }, {}
  for index, range in ipairs(ranges) do
    local own = own_effects_of(range[1], range[2], range[2].first + (index == 1 and 0 or 1))
    effects.makes, effects.removes = effects.makes or own.makes, effects.removes or own.removes
    effects.lasts, effects.steps = effects.lasts or own.lasts, effects.steps or own.steps
    for key in next, own.sets do effects.sets[key] = true end
    for _, at in ipairs(own.calls) do
      for _, callee in ipairs(Dataflow.callees(versions, range[1]:outline().tokens, at)) do
        if not seen[callee[2]] then ranges[#ranges + 1], seen[callee[2]] = callee, true end
      end
    end
  end
  known[item] = effects
  return effects
end

return Dataflow
