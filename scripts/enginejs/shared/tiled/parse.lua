-- Parses a Tiled file of either format into the shape of Tiled's JSON.
local map_files = require "enginejs.shared.native.map_files"
local tmx = require "enginejs.shared.tiled.tmx"

---@param text string
---@return table? data
---@return string? problem
return function(text)
  text = text:match("^\239\187\191") and text:sub(4) or text
  local is_json = text:match("^%s*{") ~= nil
  if not is_json and not text:match("^%s*<") and not text:match("^[\254\255][\254\255]") then
    return nil, text == "" and "it is empty" or "it is neither TMX nor JSON"
  end
  local data, problem = map_files.parse(text, is_json)
  if not data then return nil, ("%s (the file has %d bytes)"):format(problem, #text) end
  return is_json and data or tmx.convert(data --[[@as Element]])
end
