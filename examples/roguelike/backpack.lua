-- The page of what the hero wears and carries.
local actions = require "rules.actions"
local art = require "view.art"
local hero = require "rules.hero"
local inventory = require "rules.inventory"
local items = require "rules.items"
local ui = require "enginejs.ui"
local world = require "rules.world"

local SLOTS = { weapon = "No weapon.", body = "No armour.", ring = "No ring." }

---@param item Item
---@return string
local function describe(item)
  return (item.attack and ("+%d attack. "):format(item.attack) or "")
    .. (item.armour and ("+%d armour. "):format(item.armour) or "") .. item.hint
end

---@return ui.Elemento
local function worn()
  local column = {
    anchura = 130, art.label(("Attack %d, armour %d"):format(hero.stat("attack"), hero.stat("armour")), art.GOLD),
  }
  for slot, bare in pairs(SLOTS) do
    local key = world.run.hero.worn[slot]
    column[#column + 1] = key and ui.Columna{
      espacio = 0,
      ui.Fila{ art.icon(key), items[key].name }, art.label(describe(items[key]), art.PALE),
    } or art.label(bare, art.PALE)
  end
  return ui.Columna(column)
end

---@param close function
---@return ui.Elemento
return function(close)
  local pack, rows = world.run.hero.pack, { crecer = 1, espacio = 1 }
  local function doing(action, item)
    return function()
      close()
      action(item)
    end
  end
  for index, stack in ipairs(pack) do
    local item = items[stack.item]
    rows[index] = ui.Fila{
      espacio = 1,
      ui.Boton{
        id = stack.item, crecer = 1, margen = { 3, 0 }, ayuda = describe(item),
        clickListener = doing(actions.use, stack.item),
        ui.Fila{ art.icon(stack.item), item.name .. (stack.count > 1 and " x" .. stack.count or "") },
      },
      ui.Boton{
        id = "drop " .. stack.item, texto = "Drop", ayuda = describe(item),
        clickListener = doing(actions.drop, stack.item),
      },
    }
  end
  local focus = ui.Foco()
  return art.page("pack", ("Pack %d/%d"):format(#pack, inventory.SIZE), close, {
    anchura = 320,
    ui.Fila{ espacio = 10, worn(), ui.Columna(rows) },
    ui.Etiqueta{ id = "hint", texto = focus and focus.ayuda or " ", color = art.GOLD },
    ui.Boton("Close", close),
  })
end
