-- What the host needs of the game's canvas to turn a point on it into one on its own.
local canvas = {}

---Nothing for a canvas that follows the window, whose points are the host's already.
---@return integer? width
---@return integer? height
function canvas.fixed_size()
  if not g.adaptable then return g.anchura, g.altura end
end

return canvas
