-- Where figures were made. No game pays to know that: an understudy runs the same steps, and takes notes.
local episodes = require "enginejs.game.reload.units"
local image = require "enginejs.game.reload.snapshot"
local native = require "enginejs.native"

---How the understudy can tell a figure. An edit changes serials, but not the order of what an episode made.
---@class Identity
---@field serial integer
---@field kind string
---@field episode? string
---@field place? integer

local births = {}

---@type table<integer, string>, table<integer, string>
local positions, kinds = {}, {}

---In the live game.
---@param serial integer
---@return Identity?
function births.identify(serial)
  local figure = native.find_figure(serial)
  if not figure then return nil end
  local identity = { serial = serial, kind = figure.tipo }
  for _, episode in ipairs(episodes.list) do
    for place, made in ipairs(episode.after.figures or {}) do
      if rawequal(episode.after.alias[made] or made, figure) then
        identity.episode, identity.place = episode.name, place
      end
    end
  end
  return identity
end

---In the understudy, before its script runs. A function that makes several figures is charged with them all.
function births.watch()
  for _, name in ipairs { "Figura", "Copy", "CargarMapa" } do
    local found, make = pcall(function() return g[name] end)
    rawset(g, name, found and function(...)
      local first, made = native.last_serial() + 1, make(...)
      local position = native.position():sub(1, -3)
      for serial = first, native.last_serial() do positions[serial] = positions[serial] or position end
      if native.type_of(made) == "Figura" then kinds[native.serial_of(made)] = made.tipo end
      return made
    end or nil)
  end
end

---In the understudy.
---@param identity Identity
---@return string? position "file:line".
function births.find(identity)
  local serial = not identity.episode and identity.serial or nil
  for _, episode in ipairs(episodes.list) do
    if episode.name == identity.episode then
      image.describe(episode.after)
      serial = native.serial_of(episode.after.figures[identity.place])
    end
  end
  return serial and (kinds[serial] or identity.kind) == identity.kind and positions[serial] or nil
end

return births
