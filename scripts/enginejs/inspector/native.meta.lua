---@meta

---Something to draw over the game, from ([1], [2]) to ([3], [4]) on its canvas.
---@class Mark
---@field [integer] number
---@field shape "box"|"circle"|"line"|"arrow"
---@field role "static"|"moving"|"sensor"|"velocity"|"contact"

---@class Native
local native = {}

---@param first integer
---@param count integer
---@return Figura[] figures
---@return integer total
function native.figures_from(first, count) end

---@param serial integer
---@return Figura? figure If it is in the scene.
---@return integer? index
function native.find_figure(serial) end

---@param figure Figura
---@return number[] points On the canvas.
function native.figure_corners(figure) end

---@return Mark[] marks The colliders, velocities and contacts in view.
function native.sketch_physics() end

---In the host: draws the game in that share of its room, from the top left corner.
---@param share number
function native.inset_game(share) end

---@param go_on boolean
---@return number seconds Spent on physics since the last call.
function native.time_physics(go_on) end
