-- Where the player wants to walk: by keys, a gamepad, the mouse or a finger.
local controls = {}

local STICK = 50 -- How far a finger moves for full speed, in pixels of the canvas.

---@type { x: number, y: number }? The middle of the stick that a finger works.
local anchor

function controls.bind()
  for direction, key in pairs{ up = "pos:w", left = "pos:a", down = "pos:s", right = "pos:d" } do
    g.Accion("walk " .. direction, { direction, key, "pad " .. direction, "pad left stick " .. direction })
  end
  g.Accion("take a break", { "p", "escape", "pad start" })
end

---@param x number
---@param y number
---@return number x No longer than 1, with `y`.
---@return number y
local function limit(x, y)
  local length = math.max(1, math.sqrt(x * x + y * y))
  return x / length, y / length
end

---A finger is a stick whose middle is where it landed, and is dragged along. The mouse is walked to while it is held.
---@param x number Where the hero is.
---@param y number
---@return number x
---@return number y
function controls.direction(x, y)
  local finger = g.toques[1]
  if finger then
    anchor = anchor or { x = finger.lienzoX, y = finger.lienzoY }
    local dx, dy = limit((finger.lienzoX - anchor.x) / STICK, (finger.lienzoY - anchor.y) / STICK)
    anchor.x, anchor.y = finger.lienzoX - dx * STICK, finger.lienzoY - dy * STICK
    return dx, dy
  end
  anchor = nil
  if g.Pulsado("mouse left") then return limit((g.puntero.x - x) / 10, (g.puntero.y - y) / 10) end
  return limit(g.Eje("walk left", "walk right"), g.Eje("walk up", "walk down"))
end

---@param brush Pincel On the HUD.
function controls.draw_stick(brush)
  local finger = g.toques[1]
  if not (anchor and finger) then return end
  brush.relleno = "#ffffff30"
  brush:Circulo(anchor.x, anchor.y, STICK)
  brush:Circulo(finger.lienzoX, finger.lienzoY, STICK / 2)
end

return controls
