-- Where the things that a unit made are held: what the script calls them, and what play has put in their place.
local access = require "enginejs.game.reload.access"
local reflect = require "enginejs.shared.native.reflect"
local state = require "enginejs.game.state"
local units = require "enginejs.game.reload.units"

---@class Places
---@field private base Snapshot
---@field private aliases? table<table, table<string, boolean>>
---@field private keys table<any, table<any, any>> By holder: the key under which it had each thing.
---@field private substitutes table<any, any>
---@field private members table<table, table<any, boolean>> What each live list has.
local Places = {}
Places.__index = Places

local TASK_NAMES = { timers = "the timer", tweens = "g.Interpolar", scenes = "g.Escena", lasting = "g.Accion" }
local CHAIN_LIMIT = 100

---@param base Snapshot
---@return Places
function Places.of(base)
  return setmetatable({ base = base, keys = {}, substitutes = {}, members = {} }, Places)
end

---@param thing any
---@return any holder The first that the unit left it in; nil for a root.
---@return any key Nil if it is a key or a metatable.
function Places:holder_of(thing)
  local holder = self.base.heap:holder(thing)
  if not holder then return nil end
  if not self.keys[holder] then
    local keys = {}
    for key, value in next, self.base.heap:content(holder) or {} do
      if value == value and keys[value] == nil then keys[value] = key end
    end
    self.keys[holder] = keys
  end
  return holder, self.keys[holder][thing]
end

---The thing, and then those that hold it, as far as a variable.
---@param thing any
---@return any[]
function Places:chain(thing)
  local chain = {}
  while thing and type(thing) ~= "function" and #chain < CHAIN_LIMIT do
    chain[#chain + 1], thing = thing, self.base.heap:holder(thing)
  end
  return chain
end

---@param thing any
---@return boolean
function Places:is_engine_state(thing)
  local chain = self:chain(thing)
  return rawequal(chain[#chain], state) and not self:figure_of(thing)
end

---@param thing any
---@return Figura? figure That it is, or is a component of.
function Places:figure_of(thing)
  while reflect.type_of(thing) and reflect.type_of(thing) ~= "Figura" do thing = self.base.heap:owner(thing) end
  return reflect.type_of(thing) and thing or nil
end

---@param key any
---@return string
local function spell(key)
  if type(key) == "string" then return key:find("^[%a_][%w_]*$") and "." .. key or ("[%q]"):format(key:sub(1, 40)) end
  return type(key) == "number" and ("[%s]"):format(key) or key == nil and "" or "[…]"
end

---@param thing any
---@param key? any One of its fields.
---@return string
function Places:name_of(thing, key)
  local name = spell(key)
  for _ = 1, CHAIN_LIMIT do
    if type(thing) == "function" or rawequal(thing, _G) or rawequal(thing, package.loaded) then break end
    if rawequal(thing, g) or rawequal(thing, reflect.listeners()) then return "g" .. name end
    if rawequal(thing, self.base.figures) then return "g.figuras" .. name end
    if rawequal(thing, g.camara) then return "g.camara" .. name end
    if reflect.type_of(thing) == "Canal" then return ("g.Canal(%q)%s"):format(thing.nombre, name) end
    local holder, place = self:holder_of(thing)
    if rawequal(holder, state) then return (TASK_NAMES[place] or place) .. (key and "'s " .. tostring(key) or "") end
    if not holder then return (reflect.type_of(thing) or "a table") .. name end
    thing, name = holder, spell(place) .. name
  end
  return (name:gsub("^%.", ""))
end

---@private
---@param thing table
---@return table<string, boolean> names Of the variables that hold it now.
function Places:aliases_of(thing)
  if not self.aliases then
    self.aliases = {}
    local function add(name, value)
      if type(value) ~= "table" or type(name) ~= "string" then return end
      self.aliases[value] = self.aliases[value] or {}
      self.aliases[value][name] = true
    end
    for name, value in next, _G do add(name, value) end
    for _, scope in ipairs(units.scopes()) do
      for name, index in next, access.upvalues_of(scope) do add(name, (select(2, debug.getupvalue(scope, index)))) end
    end
  end
  return self.aliases[thing] or {}
end

---The words by which the source may reach a table, as a module's is reached by each variable that has required it.
---@param thing table
---@return table<string, integer> depths By word: how many indices follow it.
function Places:words_for(thing)
  local word, indices = self:name_of(thing):gsub("%b[]", "@"):match("([%w_]+)(@*)$")
  local words, chain = word and { [word] = #indices } or {}, self:chain(thing)
  for depth = 0, word and math.min(#indices, #chain - 1) or -1 do
    for name in next, self:aliases_of(chain[depth + 1]) do words[name] = words[name] or depth end
  end
  return words
end

---A variable may also have gone on to another sort of thing, as from a menu's state to a level's.
---@private
---@param original any
---@param held any
---@return boolean
function Places:could_replace(original, held)
  if type(held) ~= type(original) or reflect.type_of(held) ~= reflect.type_of(original) or self.base.heap:has(held) then
    return false
  end
  if type(held) ~= "table" then
    return reflect.type_of(held) ~= nil and (reflect.type_of(held) ~= "Figura" or held.tipo == original.tipo)
  end
  for name in next, self.base.heap:content(original) or {} do
    if type(name) == "string" and rawget(held, name) == nil then return false end
  end
  return rawequal(debug.getmetatable(held), debug.getmetatable(original))
end

---Play often replaces what a variable held: `pos = pos + velocity`, `enemies = survivors`, `player = new_player()`.
---@param thing any
---@param depth? integer
---@return any substitute What its variable or field holds now, if that is of its sort; else the thing itself.
function Places:substitute_for(thing, depth)
  local figure = type(thing) == "userdata" and self:figure_of(thing)
  if type(thing) == "function" or figure and figure.enEscena or depth == CHAIN_LIMIT then return thing end
  if self.substitutes[thing] then return self.substitutes[thing] end
  local holder, key = self:holder_of(thing)
  local held = type(key) == "string" and access.read_held(self:substitute_for(holder, (depth or 0) + 1), key)
  self.substitutes[thing] = held and not rawequal(held, thing) and self:could_replace(thing, held) and held or thing
  return self.substitutes[thing]
end

---Whether it is still where the unit left it, or elsewhere in the same list; and so on up to its variable.
---@param thing any
---@return boolean
function Places:is_in_place(thing)
  for _, link in ipairs(self:chain(thing)) do
    local holder, key = self:holder_of(link)
    if rawequal(holder, self.base.figures) then return link.enEscena end
    if math.type(key) == "integer" and type(holder) == "table" then
      if not self.members[holder] then
        self.members[holder] = {}
        for _, item in next, holder do self.members[holder][item == item and item] = true end
      end
      if not self.members[holder][link] then return false end
    elseif key ~= nil and not rawequal(access.read_held(holder, key), link) then
      return false
    end
  end
  return true
end

return Places
