---@meta enginejs.game.native.inspecting
-- What the inspector sees of a game.
-- Defined in bindings/tools/inspecting.c.

---Something to draw over the game, from ([1], [2]) to ([3], [4]) on its canvas.
---@class Gizmo
---@field [integer] number
---@field shape "box"|"circle"|"line"|"arrow"
---@field role "static"|"moving"|"sensor"|"velocity"|"contact"

---@class native.inspecting
local inspecting = {}

---@param first integer
---@param count integer
---@return Figura[] figures
---@return integer total
function inspecting.figures_from(first, count) end

---@param serial integer
---@return Figura? figure If it is in the scene.
---@return integer? index
function inspecting.find_figure(serial) end

---@param figure Figura
---@return number[] points On the canvas.
function inspecting.figure_corners(figure) end

---@return Gizmo[] gizmos The colliders, velocities and contacts in view.
function inspecting.physics_gizmos() end

---@param go_on boolean
---@return number seconds Spent on physics since the last call.
function inspecting.time_physics(go_on) end

return inspecting
