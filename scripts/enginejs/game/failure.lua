-- Turns a script's error into something to show.
local vfs = require "enginejs.shared.native.vfs"

---@class Failure
---@field message string Starts with "file:line: " where that is known.
---@field traceback? string
---@field line? integer
---@field source? string The text of that line.

local failure = {}

---@param value any
---@return string
local function as_text(value)
  if type(value) == "string" then return value end
  local printable, text = pcall(tostring, value)
  if printable and not text:match("^%a+: 0x") then return text end
  if type(value) == "table" and type(rawget(value, "message")) == "string" then return value.message end
  return ("an error was raised with a %s in place of a message"):format(type(value))
end

---Leaves out the engine's own frames.
---@param traceback string
---@return string?
local function tidy(traceback)
  local lines = {}
  for line in traceback:gmatch("[^\n]+") do
    if not (line:match("^\tenginejs/") or line == "\t[C]: in field 'fail'") then
      lines[#lines + 1] = line
    elseif #lines > 1 then -- The name that the engine called it by means nothing to the user.
      lines[#lines] = lines[#lines]:gsub("(:%d+): in %a+ '.*'$", "%1: in a function")
    end
  end
  while #lines > 1 and not lines[#lines]:match(":%d+: in ") do lines[#lines] = nil end
  return #lines > 1 and table.concat(lines, "\n") or nil
end

---@param path string
---@param wanted integer
---@return string?
local function source_line(path, wanted)
  local source = require("enginejs.game.program").source_of(path) or vfs.read(path) or ""
  local number = 0
  for line in source:gsub("\r\n?", "\n"):gmatch("[^\n]*") do
    number = number + 1
    if number == wanted then return line:match("^%s*(.*)"):sub(1, 200) end
  end
end

---Lua shortens a long file name in a message to "...its/end.lua".
---@param message string
---@return string
local function lengthen(message)
  local ending, rest = message:match("^%.%.%.(.-)(:%d+: .*)")
  local path = ending and require("enginejs.game.program").script_ending_in(ending)
  return path and path .. rest or message
end

---@param caught { error: any, traceback: string?, position: string? }
---@return Failure
function failure.describe(caught)
  local message = lengthen(as_text(caught.error))
  if caught.position and caught.position ~= "" then message = message:gsub("^enginejs/[%w_/]+%.lua:%d+: ", "") end
  if not message:match("^[^\n]-:%d+: ") then message = (caught.position or "") .. message end
  local path, digits = message:match("^([^\n]-):(%d+): ")
  digits = message:match("%(to close '.-' at line (%d+)%) near <eof>$") or digits
  local line = path and math.tointeger(tonumber(digits))
  return {
    message = message,
    traceback = caught.traceback and tidy(caught.traceback),
    line = line,
    source = line and source_line(path, line),
  }
end

return failure
