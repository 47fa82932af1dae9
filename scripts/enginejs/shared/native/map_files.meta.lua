---@meta enginejs.shared.native.map_files
-- Reads and parses Tiled's files.
-- Defined in bindings/api/tiled/map_files.c.

---@class native.map_files
local map_files = {}

---As `read_file`, within the limit on the size of a map's files.
---@param path string
---@return string? text
---@return string? problem
function map_files.read(path) end

---See bindings/maps/documents.h for the tables.
---@param text string
---@param is_json boolean
---@return table? document
---@return string? problem
function map_files.parse(text, is_json) end

return map_files
