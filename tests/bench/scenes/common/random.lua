-- Park and Miller's generator, from 0 to 1. LuaJIT and the C peers get the same numbers from it.
local state = 1

return function()
  state = state * 16807 % 2147483647
  return state / 2147483647
end
