-- How alike the things of two snapshots are in content, for when nothing else tells which is which.
local code = require "enginejs.game.reload.code"
local hashing = require "enginejs.shared.native.hashing"

local fingerprint = hashing.fingerprint

local DEPTH = 3 -- An item, its figure, and that figure's transform.

---@param recorded Snapshot
---@param version Code
---@return fun(value: any, depth?: integer): integer
local function signer(recorded, version)
  local known = {}
  for depth = 1, DEPTH do known[depth] = {} end
  local function sign(value, depth)
    depth = depth or DEPTH
    if depth == 0 or value ~= value then return fingerprint(value) end
    local content = recorded.objects[value] or recorded.tables[value]
    if known[depth][value] then return known[depth][value] end
    local sum = 0
    if content then
      for key, item in next, content do sum = sum + fingerprint(key, sign(item, depth - 1)) end
    elseif recorded.closures[value] then
      local prototype = code.prototype_of(version, value)
      sum = fingerprint(prototype and prototype.signature)
    else
      return fingerprint(value)
    end
    known[depth][value] = sum
    return sum
  end
  return sign
end

---@param base Snapshot
---@param fresh Snapshot
---@param old_code Code
---@param new_code Code
---@return Similarity
return function(base, fresh, old_code, new_code)
  local sign_old, sign_new = signer(base, old_code), signer(fresh, new_code)
  local function count_equal(old, new, depth)
    if sign_old(old, depth) == sign_new(new, depth) then return 1 end
    local before, after = base.objects[old] or base.tables[old], fresh.objects[new] or fresh.tables[new]
    if depth == 0 or not before or not after then return 0 end
    local equal, all = 0, 0
    for key, value in next, before do
      equal, all = equal + (after[key] ~= nil and count_equal(value, after[key], depth - 1) or 0), all + 1
      if all == 32 then break end
    end
    return equal / (all + 1)
  end
  return {
    old_signature = sign_old,
    new_signature = sign_new,
    score = function(old, new) return type(old) == type(new) and count_equal(old, new, DEPTH) or nil end,
  }
end
