-- What play's statements have left in the game, by the place in the edited source that left it.
local access = require "enginejs.game.reload.access"
local code = require "enginejs.game.reload.code"
local declarations = require "enginejs.game.reload.declarations"
local products = require "enginejs.game.reload.products"
local reflect = require "enginejs.shared.native.reflect"
local scalar = require("enginejs.game.reload.snapshot").scalar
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
---@field private attempt Attempt
---@field calls table<WriteOrigin, Call[]> In the edited source.
---@field private by_place table<Item|Definition, WriteOrigin[]> By their own statement or constructor.
---@field private by_block table<Sequence, table<WriteOrigin, boolean>> True where a loop lies between the two.
---@field private built table<Sequence, Built>
---@field private owners? table<any, Figura>
local Remains = {}
Remains.__index = Remains

local LOOPS = { ["for"] = true, ["while"] = true, ["repeat"] = true }

---@param attempt Attempt
---@param versions table<string, Version>
---@return Remains
function Remains.of(attempt, versions)
  local self = setmetatable({ attempt = attempt, calls = {}, by_place = {}, by_block = {}, built = {}, deleted = {} },
    Remains)
  for _, origin in ipairs(writes.origins) do
    local calls, is_repeated = not origin.is_busy and writes.calls_in(origin, versions) or {}, false
    local place = calls[1] and (calls[1].constructor or calls[1].item)
    self.calls[origin], self.deleted[origin] = calls, not origin.is_busy and origin.calls[#calls + 1] or nil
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
    found[#found + 1] = not (entry and calls[depth]) and origin or nil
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

---@param write Write
---@param key? any Of a constructor's field.
---@return Remain? remain Nil if play has changed it since, or it has left the game.
function Remains:value_of(write, key)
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
  if formula.is_replaced or not (formula.is_as_written or is_whole and type(thing) == "table") then return nil end
  if is_whole and formula.value == nil then return nil end
  local is_lasting = variable or figure or rawequal(thing, g) or rawequal(thing, g.camara)
    or type(thing) == "table" and self.attempt:is_live(thing)
  return is_lasting and { owner = figure or type(thing) == "table" and thing or nil, target = formula.target,
    key = formula.key } or nil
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

---@param origin WriteOrigin
---@return integer? site That of the outermost function, if every call of it comes to the statement.
local function site_that_always_sets(origin)
  local site
  for _, call in ipairs(origin.calls) do
    for _, guard in ipairs(declarations.guards_of(call.version:outline(), call.item)) do
      if guard.kind == "if" then return nil end
    end
    site = call.version:site_of(call.item.sequence.owner)
  end
  return not origin.calls[1].constructor and site or nil
end

---@param remains Remain[]
---@param origin? WriteOrigin That has left them all.
---@return table<any, boolean>? things Their owners, unless some are variables.
---@return fun(): boolean is_over Whether play has set them all again.
function Remains.watch(remains, origin)
  local things, values = {}, setmetatable({}, { __mode = "k" })
  local variables, site = {}, origin and site_that_always_sets(origin)
  local calls = site and code.calls[site]
  for _, remain in ipairs(remains) do
    local group = remain.owner and values or variables
    group[remain.target] = { key = remain.key, value = access.read(remain.target, remain.key) }
    if remain.owner then things[remain.owner] = true end
  end
  return not next(variables) and things or nil, function()
    if calls and code.calls[site] > calls + 1 then return true end
    for _, group in ipairs { values, variables } do
      for target, was in next, group do
        local live = access.read(target, was.key)
        if not scalar[type(live)] or access.identical(live, was.value) then return false end
      end
    end
    return true
  end
end

return Remains
