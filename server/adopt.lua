#!lua
-- Makes a staged log into a battle, atomically.
--
-- KEYS  1, 2 the staged commits and command ids     3, 4 their final keys     5 the battle's secrets
-- ARGV  1 how many commits were staged              2... fields and values of the secrets

local count = tonumber(ARGV[1])
if redis.call('XLEN', KEYS[1]) ~= count or redis.call('HLEN', KEYS[2]) ~= count then
  return 0
end
if redis.call('EXISTS', KEYS[3], KEYS[4], KEYS[5]) > 0 then
  return 0
end

for n = 1, 2 do
  redis.call('RENAME', KEYS[n], KEYS[n + 2])
  redis.call('PERSIST', KEYS[n + 2])
end
redis.call('HSET', KEYS[5], 'revision', 1, unpack(ARGV, 2))
return 1
