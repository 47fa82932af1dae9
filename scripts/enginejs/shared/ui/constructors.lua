-- The functions that make descriptions: ui.Boton and its kin.
local containers = require "enginejs.shared.ui.containers"
local controls = require "enginejs.shared.ui.controls"
local field = require "enginejs.shared.ui.field"
local fields = require "enginejs.shared.fields"
local widgets = require "enginejs.shared.ui.widget"

---@type table<string, fun(fields: any, listener?: function): table>
local constructors = {}

for name, kind in next, fields.union(containers, controls, { Campo = field }) do
  local listener_name = kind.rules.clickListener and "clickListener" or "cambioListener"
  constructors[name] = function(description, listener)
    local given = type(description)
    if (given == "string" or given == "number") and kind.rules.texto then
      description = { texto = description, [listener_name] = listener }
    end
    return widgets.describe(kind, description == nil and {} or description)
  end
end

return constructors
