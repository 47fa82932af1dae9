---@meta enginejs.game.native.tokens
-- Lua's own lexer. Defined in bindings/vm/tokens.c.

---@class native.tokens
---`tokens`: each value has one spelling, which fits on a line. A comma before a "}" is left out.
---@field read fun(source: string): (tokens: string[], lines: integer[])
local tokens = {}
return tokens
