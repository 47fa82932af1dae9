-- What play has made: the live figures, components and tables of a constructor, other than those of a unit. A unit's
-- own are edited by running it again.
local census = require "enginejs.game.native.census"
local code = require "enginejs.game.reload.code"
local functions = require "enginejs.game.native.functions"
local reflect = require "enginejs.shared.native.reflect"
local units = require "enginejs.game.reload.units"

local products = {}

---Whether a function has run outside the units that there are now.
---@param version Version
---@param definition Definition
---@return boolean
function products.has_run(version, definition)
  local site = version:site_of(definition)
  return (code.calls[site] or code.past_calls[site]) ~= nil
end

---@return table<any, Figura> owners Of the components in the scene.
local function find_owners()
  local owners = {}
  for _, figure in ipairs(reflect.scene_figures()) do
    local transform = figure.transform
    owners[transform], owners[figure.rigido or transform], owners[transform.imagen or transform] = figure, figure,
      figure
    owners[transform.emisor or transform] = figure
  end
  return owners
end

---@param thing any
---@return boolean
local function is_of_a_unit(thing)
  for _, unit in ipairs(units.list) do
    if unit.after.heap:is_new(thing) then return true end
  end
  return false
end

---The tables that a constructor of the engine's has been given are left out, where there are objects of their site.
---@param sites table<integer, any>
---@return table<integer, table<any, any>> found By site: each product, and its figure or else itself.
function products.of(sites)
  local found, has_objects, owners = {}, {}, nil
  local things = next(sites) and census.instances(sites) or {}
  for _, thing in ipairs(things) do
    if type(thing) == "userdata" then has_objects[functions.site(thing)] = true end
  end
  for _, thing in ipairs(things) do
    local site, kind = functions.site(thing), reflect.type_of(thing)
    if kind and kind ~= "Figura" then owners = owners or find_owners() end
    local owner = kind and kind ~= "Figura" and owners[thing] or thing
    if (kind or not has_objects[site]) and not is_of_a_unit(owner) then
      found[site] = found[site] or {}
      found[site][thing] = owner
    end
  end
  return found
end

return products
