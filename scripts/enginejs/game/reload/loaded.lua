-- The tables of a save that play has loaded were made by none of the game's constructors. Each is given the site of the
-- one that it looks like, so that an edit of that reaches it, or is named, as if it had never been saved.
local code = require "enginejs.game.reload.code"
local functions = require "enginejs.game.native.functions"

local loaded = {}

---Those that no save of a script has come upon yet.
---@type table<table, true>
local unmatched = setmetatable({}, { __mode = "k" })

---@param root table What `g.Cargar` is about to return.
function loaded.note(root)
  local queue = { root }
  unmatched[root] = true
  for _, holder in ipairs(queue) do
    for _, value in next, holder do
      if type(value) == "table" and not unmatched[value] then queue[#queue + 1], unmatched[value] = value, true end
    end
  end
end

---A constructor in a function, by the names of its fields.
---@class TableShape
---@field site integer
---@field [integer] string

---@return TableShape[]
local function find_shapes()
  local shapes = {}
  for _, version in next, code.running do
    for _, definition in ipairs(version:outline().definitions) do
      local shape = { site = version:site_of(definition) }
      for _, field in ipairs(not definition.is_function and definition.owner.owner and definition.body or {}) do
        shape[#shape + 1] = field.key
      end
      shapes[#shapes + 1] = shape[2] and shape or nil
    end
  end
  return shapes
end

---@param shapes TableShape[]
---@param thing table
---@param count integer Of its names.
---@return integer|false site Of the one shape that has the most of its names, at least half, and no others.
local function best_match(shapes, thing, count)
  local site, most = false, (count - 1) / 2 ---@type integer|false, number
  for _, shape in ipairs(shapes) do
    local fits = #shape >= most
    for _, name in ipairs(fits and shape or {}) do fits = fits and rawget(thing, name) ~= nil end
    if fits then site, most = #shape > most and shape.site, #shape end
  end
  return site
end

---Call it before a save is looked at.
function loaded.give_sites()
  local shapes, sites = next(unmatched) and find_shapes() or {}, {}
  for thing in next, unmatched do
    local names = {}
    for key in next, thing do names[#names + 1] = type(key) == "string" and key or nil end
    local id = table.concat(names, " ")
    if sites[id] == nil then sites[id] = best_match(shapes, thing, #names) end
    if sites[id] then functions.set_site(thing, sites[id]) end
    unmatched[thing] = nil
  end
end

return loaded
