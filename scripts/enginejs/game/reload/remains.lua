-- What play's statements have left in the game, by the place in the edited source that left it.
local access = require "enginejs.game.reload.access"
local code = require "enginejs.game.reload.code"
local declarations = require "enginejs.game.reload.declarations"
local expressions = require "enginejs.game.reload.expressions"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
local syntax = require "enginejs.game.reload.syntax"
local trace = require "enginejs.game.native.trace"
local union = require("enginejs.shared.fields").union
local usage = require "enginejs.game.reload.usage"
local writes = require "enginejs.game.reload.writes"

---A value that is as a statement left it.
---@class Remain
---@field owner any The figure or table that it is part of; nil for a variable.
---@field target any As `access` takes it, with the next.
---@field key any

---The figures that a block has made, and that are still in the scene.
---@class Built
---@field writes Write[]
---@field things table<Figura, boolean>
---@field is_repeated boolean Some were made in a loop, as a level's are and a bullet is not.

---@class Remains
---@field deleted table<WriteOrigin, Call> Those that came by way of a statement which is gone, with its call.
---@field versions table<string, Version> Of all the scripts, under the edit.
---@field private attempt Attempt
---@field calls table<WriteOrigin, Call[]> In the edited source.
---@field private by_place table<Item|Definition, WriteOrigin[]> By their own statement or constructor.
---@field private by_block table<Sequence, table<WriteOrigin, boolean>> True where a loop lies between the two.
---@field private built table<Sequence, Built>
---@field private owners? table<any, Figura>
local Remains = {}
Remains.__index = Remains

local LOOPS = { ["for"] = true, ["while"] = true, ["repeat"] = true }
local LABELS = { "nombre", "name", "id", "kind", "tipo", "type" }
local WEAK_KEYS, WEAK_VALUES = { __mode = "k" }, { __mode = "v" }

---@param attempt Attempt
---@param versions table<string, Version>
---@return Remains
function Remains.of(attempt, versions)
  local self = setmetatable({
    attempt = attempt, versions = versions, calls = {}, by_place = {}, by_block = {}, built = {}, deleted = {},
  }, Remains)
  for _, origin in ipairs(writes.origins) do
    local followed = writes.calls_in(origin, versions)
    local calls, is_repeated = not origin.is_busy and followed or {}, false
    local place = calls[1] and (calls[1].constructor or calls[1].item)
    self.calls[origin], self.deleted[origin] = calls, origin.calls[#followed + 1]
    if place then
      self.by_place[place] = self.by_place[place] or {}
      table.insert(self.by_place[place], origin)
    end
    for _, call in ipairs(calls) do
      local item = call.item
      while item and item.sequence.owner == call.item.sequence.owner do
        is_repeated = is_repeated or item ~= call.item and LOOPS[item.kind] == true
        self.by_block[item.sequence] = self.by_block[item.sequence] or {}
        self.by_block[item.sequence][origin], item = is_repeated, item.sequence.item
      end
    end
  end
  return self
end

---@param thing any
---@return Figura? figure That it is or is part of, if that is in the scene. A joint stands for itself.
function Remains:figure_of(thing)
  if access.is_in_scene(thing) then return thing end
  if reflect.type_of(thing) == "Figura" then return nil end
  self.owners = self.owners or reflect.type_of(thing) and products.owners()
  return self.owners and self.owners[thing]
end

---@param sink Sink
---@return WriteOrigin[] origins Those that have written there, and by way of the sink's calls as far as both are known.
function Remains:origins_at(sink)
  local found = {}
  for _, origin in ipairs(self.by_place[sink.kind == "field" and sink.item.sequence.definition or sink.item] or {}) do
    local calls, entry, depth = self.calls[origin], sink.taint.entry, 2
    while entry and calls[depth] and calls[depth].open == entry.open do entry, depth = entry.outer, depth + 1 end
    found[#found + 1] = not (entry and (calls[depth] or origin.is_cut)) and origin or nil
  end
  return found
end

---@param block Sequence
---@return WriteOrigin[]
function Remains:origins_in(block)
  local found = {}
  for origin in next, self.by_block[block] or {} do found[#found + 1] = origin end
  return found
end

---@param block Sequence
---@param origin WriteOrigin
---@return boolean # Whether a loop lies between the two.
function Remains:is_repeated_in(block, origin)
  return self.by_block[block] ~= nil and self.by_block[block][origin] == true
end

---@param write Write
---@param key? any Of a constructor's field.
---@param is_sample? boolean The statement has gone on setting it, unrecorded.
---@return Remain? remain Nil if play has changed it since, or it has left the game.
function Remains:value_of(write, key, is_sample)
  local thing, variable = write.target, writes.variables[write.target or false]
  local is_whole = write.key == nil and not variable
  local own_key = variable and variable.name or write.key
  if thing == nil or not is_whole and key ~= nil and key ~= own_key then return nil end
  local formula = self.attempt.save.formulas:locate(write, { key = key })
  local figure = not variable and self:figure_of(thing)
  if not formula then -- A table is shared, and so is up to date; but a property has a copy.
    key = write.key or key
    local is_copy = figure and not rawequal(figure, thing) and access.is_property(thing, key)
      and not (is_whole and writes.has(thing, key))
    return is_copy and { owner = figure, target = thing, key = key } or nil
  end
  local is_view = is_whole and figure and formula.value == nil and not formula.is_replaced and formula.was_given
  if is_view then return { owner = figure, target = thing, key = key } end -- As `margen` is of the four margins.
  local is_there = formula.is_as_written or is_sample or is_whole and type(thing) == "table"
  if formula.is_replaced or not is_there then return nil end
  if is_whole and formula.value == nil then return nil end
  local is_lasting = variable or figure or rawequal(thing, g) or rawequal(thing, g.camara)
    or type(thing) == "table" and self.attempt:is_live(thing)
  return is_lasting and { owner = figure or type(thing) == "table" and thing or nil, target = formula.target,
    key = formula.key } or nil
end

---@param key string
---@param setters WriteOrigin[] Of its first value. If they do not have all their writes, any table may be theirs.
---@return table[] tables Those in which play has moved that field on from it.
function Remains:stepped_in(key, setters)
  local tables, is_theirs, is_any = {}, {}, not setters[1]
  for _, setter in ipairs(setters) do
    is_theirs, is_any = union(is_theirs, setter.replaced), is_any or setter.has_flooded
  end
  for _, origin in ipairs(writes.origins) do
    for _, write in ipairs(origin.writes) do
      local is_wanted = write.key == key and type(write.target) == "table" and (is_any or is_theirs[write.target])
      for _, clause in next, is_wanted and self.attempt.save.formulas:clauses_at(origin) or {} do
        tables[#tables + 1] = clause.is_step and clause.key == key and write.target or nil
      end
    end
  end
  return tables
end

---@param things table<any, boolean> Loses each one whose field a function sets afresh from the source.
---@param key any
---@param source Item|string A statement, or a name.
---@return fun() watch
function Remains:watch_resets(things, key, source)
  local resets = {}
  for _, version in next, self.versions do
    local outline = type(key) == "string" and version:mentions(key) and version:outline()
    for _, item in ipairs(outline and usage.items_of(outline) or {}) do
      local targets, values = declarations.sides_of(outline --[[@as Outline]], item)
      for place, target in ipairs(item.kind == "simple" and targets or {}) do
        local value = outline and values[place] and outline.tokens[target[2]] == key
          and (" %s "):format(syntax.text(outline, values[place][1], values[place][2]))
        local site = value and version:site_of(item.sequence.owner)
        if value and site and resets[site] ~= false then
          resets[site] = not value:find(" " .. key .. " ", 1, true)
            and (item == source or type(source) == "string" and value:find(" " .. source .. " ", 1, true) ~= nil)
        end
      end
    end
  end
  return function()
    for site, is_reset in next, resets do
      for thing in next, is_reset and things or {} do
        local target = reflect.type_of(thing) == "Figura" and thing.transform or thing
        if trace.has(target, key, site) then things[thing] = nil end
      end
    end
  end
end

---@param block Sequence
---@return Built
function Remains:built_in(block)
  if self.built[block] then return self.built[block] end
  local built = { writes = {}, things = {}, is_repeated = false }
  for origin, is_repeated in next, self.by_block[block] or {} do
    for _, write in ipairs(origin.calls[1].constructor and origin.writes or {}) do
      if write.key == nil and reflect.type_of(write.target) == "Figura" and write.target.enEscena then
        built.writes[#built.writes + 1], built.things[write.target] = write, true
        built.is_repeated = built.is_repeated or is_repeated
      end
    end
  end
  self.built[block] = built
  return built
end

---@param block Sequence
---@return Remain[] remains What it has set in figures.
function Remains:shown_in(block)
  local shown = {}
  for origin in next, self.by_block[block] or {} do
    for _, write in ipairs(not origin.calls[1].constructor and origin.writes or {}) do
      shown[#shown + 1] = reflect.type_of(write.target) == "Transform" and self:value_of(write) or nil
    end
  end
  return shown
end

---@param key any
---@param things? table<any, boolean> That have it. Nil for a variable.
---@return string? name Such as "x of 12 figures".
function Remains.name_of(key, things)
  if type(key) ~= "string" or not things then return type(key) == "string" and key or nil end
  local count, first = 0, next(things)
  for _ in next, things do count = count + 1 end
  local noun = type(first) == "table" and "table" or reflect.type_of(first) == "Figura" and "figure" or "joint"
  for _, field in ipairs(count == 1 and noun == "table" and LABELS or {}) do
    local label = rawget(first, field)
    if type(label) == "string" and field ~= key then return ("%s of a table with %s %q"):format(key, field, label) end
  end
  return count == 1 and ("%s of a %s"):format(key, noun) or ("%s of %d %ss"):format(key, count, noun)
end

---@param owner any
---@return boolean
local function has_left(owner)
  return type(owner) == "userdata" and not access.is_in_scene(owner)
end

---@param remains Remain[]
---@return table<any, boolean>? things Their owners, unless some are variables.
---@return fun(): boolean is_over Whether play has set them all again.
function Remains.watch(remains)
  local things, pending, has_variable = {}, {}, false
  for _, remain in ipairs(remains) do
    local place = setmetatable({ owner = remain.owner, target = remain.target, key = remain.key }, WEAK_VALUES)
    pending[place] = { access.read(remain.target, remain.key), cell = not remain.owner and remain.target }
    if remain.owner then things[remain.owner] = true else has_variable = true end
  end
  return not has_variable and things or nil, function()
    for place, was in next, pending do
      local target, key = place.target, place.key
      if target ~= nil and key ~= nil and not has_left(place.owner) then
        local live = access.read(target, key)
        if type(target) == "function" then target, key = debug.upvalueid(target, 1), nil end
        if not trace.has(target, key) and (not scalar[type(live)] or access.identical(live, was[1])) then
          return false
        end
      end
      pending[place] = nil
    end
    return true
  end
end

---@param site integer
---@return fun(): boolean is_stepping Whether that function has since run in every step, and so for all that it serves.
function Remains.watch_steps(site)
  local seen, step, streak = code.calls[site] or 0, g.contador, 0
  return function()
    local calls, steps = code.calls[site] or 0, g.contador - step
    if steps > 0 then streak = calls - seen >= steps and streak + steps or 0 end
    seen, step = calls, g.contador
    return streak > 1
  end
end

---@param origin WriteOrigin
---@param write Write
---@param calls Call[] The origin's, in the edited source.
---@param owner Definition
---@return boolean # Whether it is to a table that the function was given.
local function is_to_an_argument(origin, write, calls, owner)
  for depth, call in ipairs(type(write.target) == "table" and calls or {}) do
    local is_its = call.item.sequence.owner == owner
    for _, name in ipairs(is_its and declarations.parameters_of(call.version:outline(), owner) or {}) do
      if rawequal(write[origin.calls[depth].locals[name] or false], write.target) then return true end
    end
  end
  return false
end

---@private
---@param call Call An assignment.
---@return (fun(): any)? read Of the figure that it sets, if it names that by outer variables alone.
function Remains:reader_at(call)
  local tokens, item = call.version:outline().tokens, call.item
  for at = item.first + 2, item.last, 2 do
    if tokens[at - 1] ~= "." then return nil end
    if tokens[at] == "transform" then
      return expressions.reader_of(call.version, item, { item.first, at - 2 }, self.attempt.upgrade.scopes)
    end
  end
end

---The things that a block has worked on: the figures that it has set, and the arguments whose fields it has. A run for
---one of them says nothing of the others.
---@param version Version
---@param block Sequence
---@param only? table<any, boolean>
---@return table<any, boolean>? things
---@return fun(): boolean has_run_again For each of them; or at all, if there are none.
function Remains:subjects_of(version, block, only)
  local site, things, places = version:site_of(block.owner), {}, setmetatable({}, WEAK_KEYS)
  for origin in next, self.by_block[block] or {} do
    local calls = self.calls[origin]
    local read = block == block.owner.body and not calls[1].constructor and self:reader_at(calls[1]) or nil
    for _, write in ipairs(origin.writes) do
      local is_set = not calls[1].constructor or write.key ~= nil -- A tween's goals count as set.
      local thing = is_set and (self:figure_of(write.target)
        or is_to_an_argument(origin, write, calls, block.owner) and write.target)
      if thing and (not only or only[thing]) then
        things[thing], places[thing] = true, places[thing] or {}
        places[thing][setmetatable({ target = write.target, key = write.key }, WEAK_VALUES)] = read or false
      end
    end
  end
  local calls, has_run, is_stepping = code.calls[site], false, Remains.watch_steps(site)
  return next(things) and things or nil, function()
    local is_due = code.calls[site] ~= calls
    calls, has_run = code.calls[site], has_run or is_due
    for thing, list in next, places do
      local is_done = has_left(thing)
      for place, read in next, is_due and list or {} do
        is_done = is_done or trace.has(place.target, place.key, site) or read and rawequal(read(), thing)
      end
      if is_done then places[thing] = nil end
    end
    return has_run and not next(places) or is_stepping()
  end
end

return Remains
