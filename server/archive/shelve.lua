#!lua
-- Moves one battle between shelves, unless someone else has relabelled it since the caller looked.
--
-- KEYS  1 battle -> label      2... the shelves to leave, and then those to stand on
-- ARGV  1 the battle           2 the label that the caller saw, and 3 the new one; '' is none
--       4 the time of the battle's latest commit      5 how many shelves it leaves

if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[2] then
  return 0
end
if ARGV[3] == '' then
  redis.call('HDEL', KEYS[1], ARGV[1])
else
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
end
local left = tonumber(ARGV[5])
for i = 2, left + 1 do
  redis.call('ZREM', KEYS[i], ARGV[1])
end
for i = left + 2, #KEYS do
  redis.call('ZADD', KEYS[i], ARGV[4], ARGV[1])
end
return 1
