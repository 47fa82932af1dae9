-- Checks the tables that describe widgets, themes and skins.
local descriptions = require "enginejs.shared.native.descriptions"
local errors = require "enginejs.shared.native.errors"
local reflect = require "enginejs.shared.native.reflect"
local refusal = require "enginejs.shared.refusal"

---What a field takes.
---@class ui.Rule
---@field expected string For the error.
---@field accepts fun(value: any, owner: string, name: string): any May raise an error of its own about a part.
---@field choices? string[]

---@alias ui.Rules table<string, ui.Rule>

local schema = {}

local SIZE_LIMIT = 1e6

---Names from other toolkits, and the field that each may stand for.
local GUESSES = {
  text = "texto", label = "texto", value = "valor", checked = "valor", width = "anchura", height = "altura",
  onclick = "clickListener", onpress = "clickListener", click = "clickListener", accion = "clickListener",
  onchange = "cambioListener", changelistener = "cambioListener", onsubmit = "aceptarListener",
  oncancel = "cancelarListener", theme = "tema", style = "tema", font = "fuente", size = "tamano", gap = "espacio",
  spacing = "espacio", padding = "margen", align = "alineacion", grow = "crecer", enabled = "activo",
  disabled = "activo", focus = "foco", min = "minimo", max = "maximo", step = "paso", options = "opciones",
  placeholder = "pista", background = "fondo", image = "imagen", relleno = "color", color = "relleno", count = "total",
  nombre = "id", name = "id", hint = "ayuda", tooltip = "ayuda", radius = "redondeo", accent = "acento",
}

---@param owner string
---@param noun string
---@param name any
---@param known table<string, any>
---@param guesses? table<string, string>
function schema.refuse_name(owner, noun, name, known, guesses)
  local names, guess = {}, (guesses or GUESSES)[tostring(name):lower()]
  for other in next, known do names[#names + 1] = other end
  local hint = rawget(known, guess or false) and ("; did you mean '%s'?"):format(guess)
    or errors.suggest(tostring(name), names)
  errors.fail(("%s has no %s '%s'%s"):format(owner, noun, tostring(name), hint))
end

---@param owner string
---@param name any
---@param value any
---@param rules ui.Rules
function schema.check_field(owner, name, value, rules)
  local rule = rules[name] or schema.refuse_name(owner, "field", name, rules)
  if not rule.accepts(value, owner, name) then
    refusal.refuse(("%s: %s"):format(owner, name), rule.expected, value, rule.choices)
  end
end

---@param expected string
---@param accepts fun(value: any, owner: string, name: string): any
---@return ui.Rule
function schema.rule(expected, accepts)
  return { expected = expected, accepts = accepts }
end

---@param ... string
---@return ui.Rule
function schema.choice(...)
  local choices, known = { ... }, {}
  for _, choice in ipairs(choices) do known[choice] = true end
  return { expected = "one of " .. table.concat(choices, ", "), choices = choices,
    accepts = function(value) return known[value] end }
end

---A table with fields of its own, or false for none.
---@param rules ui.Rules
---@return ui.Rule
function schema.record(rules)
  ---A copy of each that has passed twice, and so is likely to come again.
  ---@type table<table, table|false>
  local passed = setmetatable({}, { __mode = "k" })
  return schema.rule("a table or false", function(value, owner, name)
    if type(value) ~= "table" then return value == false end
    local copy = passed[value]
    if copy and descriptions.follow(copy, value) then return true end
    owner = owner .. ": " .. name
    for field, part in next, value do schema.check_field(owner, field, part, rules) end
    passed[value] = copy ~= nil and descriptions.copy(value) or false
    return true
  end)
end

---@param name string Of one of the engine's types.
---@return ui.Rule
function schema.object(name)
  return schema.rule("a " .. name, function(value) return reflect.type_of(value) == name end)
end

---@param value any
---@return boolean
local function is_size(value)
  return type(value) == "number" and value >= 0 and value <= SIZE_LIMIT
end

local swatch = g.Transform()

---@param value any
local function try_color(value)
  swatch.relleno = value
end

schema.boolean = schema.rule("a boolean", function(value) return type(value) == "boolean" end)
schema.string = schema.rule("a string", function(value) return type(value) == "string" end)
schema.text = schema.rule("a string or a number", function(value)
  return type(value) == "string" or type(value) == "number"
end)
schema.number = schema.rule("a number", refusal.is_number)
schema.size = schema.rule("a number from 0 to 1000000", is_size)
schema.positive = schema.rule("a number above 0", function(value) return is_size(value) and value > 0 end)
schema.count = schema.rule("a whole number, 0 or more", function(value)
  return refusal.is_number(value) and value >= 0 and value % 1 == 0
end)
schema.margin = schema.rule("a number, or { horizontal, vertical }", function(value)
  return is_size(value) or type(value) == "table" and is_size(value[1]) and is_size(value[2])
end)
schema.listener = schema.rule("a function", function(value) return type(value) == "function" end)
schema.color = schema.rule("a colour", function(value) return (pcall(try_color, value)) end)

return schema
