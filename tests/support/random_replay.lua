-- Makes the bytes of a replay file with seeded random input, and no hashes yet.
local codec = require "enginejs.shared.input_codec"
local hashing = require "enginejs.shared.native.hashing"

local KEYS = { "left", "right", "right", "up", "down", "space", "space", "return", "z", "x", "r", "1", "2" }

return function(seed, steps)
  math.randomseed(seed)
  local parts, held = { string.pack("<i8I2", seed, 0), "U" }, {}
  for _ = 1, steps do
    local choice, key, x, y = math.random(24), KEYS[math.random(#KEYS)], math.random() * 800, math.random() * 600
    local event = choice <= 3 and { type = "key", name = key, on = not held[key] }
      or choice == 4 and { type = "move", x = x, y = y }
      or choice == 5 and { type = "button", number = 1, on = not held.button, x = x, y = y }
    if event then
      held[event.name or event.type] = event.on
      parts[#parts + 1] = string.pack("<c1s4", "I", codec.pack_events { event })
    end
    parts[#parts + 1] = "U"
  end
  local body = table.concat(parts)
  return string.pack("<c16I2I4I4", "enginejs replay\n", 2, #body, hashing.checksum(body)) .. body
end
