-- What play has made: the live figures, components and tables of a constructor, other than those of a unit. A unit's
-- own are edited by running it again.
local census = require "enginejs.game.native.census"
local code = require "enginejs.game.reload.code"
local functions = require "enginejs.game.native.functions"
local reflect = require "enginejs.shared.native.reflect"
local units = require "enginejs.game.reload.units"

local products = {}

local CLASS_DEPTH = 16

---Whether a function has run outside the units that there are now.
---@param version Version
---@param definition Definition
---@return boolean
function products.has_run(version, definition)
  local site = version:site_of(definition)
  return (code.calls[site] or code.past_calls[site]) ~= nil
end

---@param kind? string Only the owners of that type are needed.
---@return table<any, Figura> owners Of the components in the scene.
function products.owners(kind)
  local owners = {}
  for _, figure in ipairs(reflect.scene_figures()) do
    local transform = figure.transform
    owners[transform] = figure
    if kind ~= "Transform" then
      owners[figure.rigido or transform] = figure
      owners[transform.imagen or transform], owners[transform.emisor or transform] = figure, figure
    end
  end
  return owners
end

---@param thing any
---@return boolean
function products.is_of_a_unit(thing)
  for _, unit in ipairs(units.list) do
    local joints = unit.after.made_joints
    if unit.after.heap:is_new(thing) or joints and joints[thing] then return true end
  end
  return false
end

---@param class any A metatable.
---@param sites table<integer, boolean>
---@return integer? site That of an initializer which it has or inherits.
local function initializer_of(class, sites)
  for _ = 1, CLASS_DEPTH do
    if type(class) ~= "table" then return nil end
    for _, method in next, class do
      if type(method) == "function" and sites[functions.site(method) or false] then return functions.site(method) end
    end
    local index = rawget(class, "__index")
    class = type(index) == "table" and not rawequal(index, class) and index or debug.getmetatable(class)
  end
end

---@param sites table<integer, boolean>
---@return table<any, integer> sites_of By thing.
local function find_things(sites)
  local sites_of, by_class, has_initializers = {}, {}, false
  for _, is_initializer in next, sites do has_initializers = has_initializers or is_initializer end
  for _, thing in ipairs(has_initializers and census.instances() or next(sites) and census.instances(sites) or {}) do
    local site, class = functions.site(thing), has_initializers and type(thing) == "table" and debug.getmetatable(thing)
    if class and by_class[class] == nil then by_class[class] = initializer_of(class, sites) or false end
    local initializer = class and rawget(thing, "__index") == nil and by_class[class]
    sites_of[thing] = sites[site] ~= nil and site or initializer or nil
  end
  return sites_of
end

---The tables that a constructor of the engine's has been given are left out, where there are objects of their site.
---@param sites table<integer, boolean> True for a class's initializer, whose products are the class's instances.
---@return table<integer, table<any, any>> found By site: each product, and its figure or else itself.
function products.of(sites)
  local sites_of, found, has_objects, owners = find_things(sites), {}, {}, {}
  for thing, site in next, sites_of do has_objects[site] = has_objects[site] or type(thing) == "userdata" end
  for thing, site in next, sites_of do
    local kind, owner = type(thing) == "userdata" and reflect.type_of(thing), thing
    if kind and kind ~= "Figura" then
      owners[kind] = owners[kind] or products.owners(kind)
      owner = owners[kind][thing] or thing
    end
    if (kind or not has_objects[site]) and not products.is_of_a_unit(owner) then
      found[site] = found[site] or {}
      found[site][thing] = owner
    end
  end
  return found
end

return products
