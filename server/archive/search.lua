#!lua flags=no-writes
-- Walks the shortest shelf, the latest battle first, until a page is full.
--
-- KEYS  1 battle -> label      2... shelves, each of which holds every match
-- ARGV  1 matches to skip      2 matches to return      3... texts that a match's label contains

local shelf, size = nil, math.huge
for i = 2, #KEYS do
  local length = redis.call('ZCARD', KEYS[i])
  if length < size then
    shelf, size = KEYS[i], length
  end
end

local function matches(battle)
  local label = redis.call('HGET', KEYS[1], battle) or ''
  for i = 3, #ARGV do
    if not string.find(label, ARGV[i], 1, true) then
      return false
    end
  end
  return true
end

local STRIDE = 100
local skip, wanted, found = tonumber(ARGV[1]), tonumber(ARGV[2]), {}
for from = 0, size - 1, STRIDE do
  for _, battle in ipairs(redis.call('ZREVRANGE', shelf, from, from + STRIDE - 1)) do
    if matches(battle) then
      if skip > 0 then
        skip = skip - 1
      else
        found[#found + 1] = battle
      end
      if #found == wanted then
        return found
      end
    end
  end
end
return found
