---@meta enginejs.game.native.inspecting
-- What the inspector sees of a game.
-- Defined in bindings/tools/inspecting.c.

---Something to draw over the game, from ([1], [2]) to ([3], [4]) on its canvas.
---@class Gizmo
---@field [integer] number
---@field shape "box"|"circle"|"line"|"arrow"
---@field role "static"|"moving"|"sensor"|"velocity"|"contact"

---@class native.inspecting
---@field figures_from fun(first: integer, count: integer): (figures: Figura[], total: integer)
---@field find_figure fun(serial: integer): (figure: Figura?, index: integer?) # `figure`: if it is in the scene.
---@field figure_corners fun(figure: Figura): number[] # On the canvas.
---@field physics_gizmos fun(): Gizmo[] # The colliders, velocities and contacts in view.
---@field time_physics fun(go_on: boolean): number # Spent on physics since the last call.
local inspecting = {}
return inspecting
