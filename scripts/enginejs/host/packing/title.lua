-- Finds the title that a pack shows before its game runs.
local job = require "enginejs.host.packing.job"
local references = require "enginejs.host.packing.references"

local title = {}

local LONGEST = 200

---The code before a literal that becomes the window's title.
local SETTERS = { "%.InitCanvasStatic%s*%(%s*$", "%.InitCanvas%s*%(?%s*$", "%f[%w_.]g%.titulo%s*=%s*$" }

---@param source string
---@return string?
local function in_script(source)
  local previous = 0
  for _, literal in ipairs(references.in_script(source)) do
    local before = source:sub(previous + 1, literal.first - 1)
    local is_whole = not source:find("^%s*%.%.", literal.last + 1)
    for _, setter in ipairs(SETTERS) do
      if is_whole and before:find(setter) then return literal.text end
    end
    previous = literal.last --[[@as integer]]
  end
end

---@param text string
---@param origin string Where the text is from.
---@param remedy string
---@return string line Without control characters.
local function clean(text, origin, remedy)
  if not utf8.len(text) then job.stop("the title, from %s, is not valid UTF-8: %s", origin, remedy) end
  return text:sub(1, (utf8.offset(text, LONGEST + 1) or 0) - 1):gsub("%c", " "):match("^ *(.-) *$")
end

---@param given string? By --title.
---@param main string The text of main.lua.
---@param root string The game's folder.
---@return string
function title.choose(given, main, root)
  local chosen = given and clean(given, "--title", "check the terminal's encoding")
    or clean(in_script(main) or "", "main.lua", "save that file as UTF-8")
  return chosen ~= "" and chosen or clean(root:match("[^/]*$"), "the folder's name", "give one with --title")
end

return title
