-- The game's side of a recording: it notes what the game learns of the world outside, or plays that back.
local codec = require "enginejs.replay.codec"
local native = require "enginejs.native"
local outside = require "enginejs.outside"

local tape = {}

local playing = false
---What this step has observed, while recording.
---@type string[]
local noted = {}
---By subject: its last packed values, and those that this step has yet to ask for.
---@type table<string, string>, table<string, { [integer]: string, taken: integer }>
local latest, queued = {}, {}

---@param subject string
---@return any ...
local function note(subject, ...)
  local values = codec.pack_values(...)
  noted[#noted + 1] = codec.pack_observation(subject, values ~= latest[subject] and values or nil)
  latest[subject] = values
  native.flag_tape()
  return ...
end

---An edited game may ask more often than the recorded one did. It then gets the last answer again.
---@param subject string
---@param otherwise function
---@return any ...
local function recall(subject, otherwise, ...)
  local queue = queued[subject]
  if queue then queue.taken = queue.taken + 1 end
  local values = queue and queue[queue.taken] or latest[subject]
  if values then return codec.unpack_values(values) end
  return otherwise(...)
end

local function succeed() return true end

---@type Interceptor
local interceptor = {
  observe = function(subject, read, ...)
    if playing then return recall(subject, read, ...) end
    return note(subject, read(...))
  end,
  affect = function(subject, act, ...)
    if playing then return recall("wrote " .. subject, succeed) end
    return note("wrote " .. subject, act(...))
  end,
}

---While playing, nothing that the game does reaches the world outside.
---@param is_playing boolean
function tape.set_playing(is_playing)
  outside.interceptor, playing = interceptor, is_playing
end

---Gives the game what the next step had.
---@param input string?
---@param observations string?
function tape.feed(input, observations)
  if input then require("enginejs.input.events").push(codec.unpack_events(input)) end
  if not observations then return end
  queued = {}
  for subject, values in codec.observations(observations) do
    latest[subject] = values or latest[subject]
    queued[subject] = queued[subject] or { taken = 0 }
    table.insert(queued[subject], latest[subject])
  end
end

---@param with_hash boolean
---@return string? observations What the step has noted.
---@return integer? hash 32 bits of the state's.
function tape.end_step(with_hash)
  local observations = noted[1] and table.concat(noted)
  if observations then noted = {} end
  return observations, with_hash and native.state_hash() & 0xffffffff or nil
end

return tape
