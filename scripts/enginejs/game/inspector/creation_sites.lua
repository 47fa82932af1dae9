-- Finds the line that made a figure. Tracking that would slow every game, so it is done in a replica: a second,
-- silent game that replays the same steps.
local errors = require "enginejs.shared.native.errors"
local inspecting = require "enginejs.game.native.inspecting"
local reflect = require "enginejs.shared.native.reflect"
local scene_snapshots = require "enginejs.game.native.scene_snapshots"
local units = require "enginejs.game.reload.units"

---How the replica can tell a figure. An edit changes serials, but not the order of what a unit made.
---@class FigureIdentity
---@field serial integer
---@field kind string
---@field unit? string
---@field place? integer

local creation_sites = {}

---@type table<integer, string>, table<integer, string>
local positions, kinds = {}, {}

---In the live game.
---@param serial integer
---@return FigureIdentity?
function creation_sites.identify(serial)
  local figure = inspecting.find_figure(serial)
  if not figure then return nil end
  local identity = { serial = serial, kind = figure.tipo }
  for _, unit in ipairs(units.list) do
    for place, made in ipairs(unit.after.heap:is_new(figure) and unit.after.heap:content(unit.after.figures) or {}) do
      if rawequal(made, figure) then identity.unit, identity.place = unit.name, place end
    end
  end
  return identity
end

---In the replica, before its script runs. A function that makes several figures is charged with them all.
function creation_sites.watch()
  for _, name in ipairs { "Figura", "Copy", "CargarMapa" } do
    local found, make = pcall(function() return g[name] end)
    rawset(g, name, found and function(...)
      local first, made = scene_snapshots.last_serial() + 1, make(...)
      local position = errors.position():sub(1, -3)
      for serial = first, scene_snapshots.last_serial() do positions[serial] = positions[serial] or position end
      if reflect.type_of(made) == "Figura" then kinds[reflect.serial_of(made)] = made.tipo end
      return made
    end or nil)
  end
end

---In the replica.
---@param identity FigureIdentity
---@return string? position "file:line".
function creation_sites.find(identity)
  local serial = not identity.unit and identity.serial or nil
  for _, unit in ipairs(units.list) do
    if unit.name == identity.unit then serial = reflect.serial_of(unit.after.figures[identity.place]) end
  end
  return serial and (kinds[serial] or identity.kind) == identity.kind and positions[serial] or nil
end

return creation_sites
