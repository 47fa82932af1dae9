-- The inspector's colours and measures, and the themes that it gives its widgets.
local theme = {
  ROW = 18,
  MARGIN = 10,
  panel = "#171923",
  well = "#0e1017",
  rule = "#2d3142",
  hover = "#2b3044",
  chosen = "#31508f",
  text = "#e8eaf2",
  dim = "#9ba2b9",
  accent = "#6fa8ff",
  warning = "#ff7b8a",
  selection = "#ffcf4d",
  ---By Lua's name for the type.
  values = { number = "#8fd0ff", string = "#b5e58f", boolean = "#ffb27a" },
  ---By role.
  gizmos = {
    static = "#2f9bff", moving = "#19d66b", asleep = "#8fa3b0", sensor = "#d86bff",
    velocity = "#ff9d1c", contact = "#ff3355", joint = "#ffe14d",
  },
  times = { script = "#6fa8ff", physics = "#4fdc96", drawing = "#ffb454" },
}

---Rows of lists, which show only under the pointer.
theme.widgets = {
  tamano = 12, color = theme.text, tenue = theme.dim, acento = theme.accent, espacio = 0, margen = { 0, 2 },
  redondeo = 0, panel = false, normal = false, enfocado = { relleno = theme.hover }, pulsado = false,
  hueco = { relleno = theme.rule }, tirador = { relleno = theme.text, redondeo = 6 },
}

---What only changes the colour of its text under the pointer.
theme.link = { color = theme.dim, enfocado = { color = theme.text } }
theme.current_link = { color = theme.accent, enfocado = false }

theme.button = { redondeo = 3, normal = { relleno = theme.well }, enfocado = { relleno = theme.rule } }
theme.button_off = { redondeo = 3, normal = theme.button.normal, enfocado = theme.button.enfocado, color = theme.dim }
theme.button_on = { redondeo = 3, normal = { relleno = theme.chosen }, enfocado = { relleno = theme.chosen } }
theme.chosen_row = { normal = theme.button_on.normal, enfocado = theme.button_on.normal }
theme.field = { enfocado = { relleno = theme.well, borde = theme.accent }, hueco = false }

return theme
