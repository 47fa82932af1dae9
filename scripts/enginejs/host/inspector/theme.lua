-- The inspector's colours.
return {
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
  gizmos = { static = "#2f9bff", moving = "#19d66b", sensor = "#d86bff", velocity = "#ff9d1c", contact = "#ff3355" },
  times = { script = "#6fa8ff", physics = "#4fdc96", drawing = "#ffb454" },
}
