---@meta enginejs.host.native.api_tables
-- The bindings' declaration tables, as Lua data.
-- Defined in bindings/host/declarations.c.

---@class native.api_tables
---@field read fun(): { doc: string, sections: ApiSection[] }
local api_tables = {}
return api_tables
