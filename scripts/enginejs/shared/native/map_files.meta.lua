---@meta enginejs.shared.native.map_files
-- Reads and parses Tiled's files.
-- Defined in bindings/api/tiled/map_files.c.

---@class native.map_files
---As `read_file`, within the limit on the size of a map's files.
---@field read fun(path: string): (text: string?, problem: string?)
---See bindings/maps/documents.h for the tables.
---@field parse fun(text: string, is_json: boolean): (document: table?, problem: string?)
local map_files = {}
return map_files
