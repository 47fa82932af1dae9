---@meta enginejs.shared.native.descriptions
-- Private copies of the tables that describe a menu, by which it tells that they have not changed.
-- Defined in bindings/api/descriptions.c.

---@class native.descriptions
---With the tables and images in it, except under the key `valor`. Nil if it could change unseen: it has an image with
---a sprite, a Lienzo or a table with an `__index`, or it nests too deep.
---@field copy fun(description: table): table?
---Whether the description is like the copy in all but its functions. If so, the copy takes those.
---@field follow fun(copy: table?, description: any): boolean
---@field note fun(list: any[], ...: any): boolean Puts the values in the list. Whether it had others.
---@field revision fun(): integer Changes when an asset is loaded or reloaded, and with a hot reload.
local descriptions = {}
return descriptions
