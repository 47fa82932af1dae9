---@meta enginejs.game.native.joints
-- A figure's joints, and the placement that a joint is made with.
-- Defined in bindings/tools/joints.c.

---Its items are the anchors, the axis and the angle, each measured on its own figure.
---@class Placement
---@field kind integer
---@field a Figura
---@field b? Figura
---@field [integer] number

---@class native.joints
---@field placements fun(objects: any[]): table<Union, Placement> Of the joints among them that hold.
---@field place fun(joint: Union, placement: Placement) It then holds, even if it had ended.
---@field of fun(figure: Figura): Union[] Those in the scene whose `a` or `b` it is.
local joints = {}
return joints
