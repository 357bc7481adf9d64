#!lua
-- Makes staged keys into a battle, atomically.
--
-- KEYS  1, 2, 3 the staged commits, command ids and chat     4, 5, 6 their final keys
--       7 the battle's secrets                               8... what was derived from an earlier log
-- ARGV  1, 2, 3 how many of each were staged                 4 '1' if a battle that is there may be replaced
--       5 the revision of the secrets                        6 a consumer group to start at the head, or ''
--       7 the channel                                        8... fields and values of the secrets

for n, length in ipairs({ 'XLEN', 'HLEN', 'XLEN' }) do
  if redis.call(length, KEYS[n]) ~= tonumber(ARGV[n]) then
    return 'incomplete'
  end
end
if ARGV[4] ~= '1' and redis.call('EXISTS', KEYS[4]) == 1 then
  redis.call('UNLINK', KEYS[1], KEYS[2], KEYS[3])
  return 'taken'
end

redis.call('UNLINK', unpack(KEYS, 4))
for n = 1, 3 do
  if ARGV[n] ~= '0' then
    redis.call('RENAME', KEYS[n], KEYS[n + 3])
    redis.call('PERSIST', KEYS[n + 3])
  end
end
for n = 8, #ARGV, 2 do
  redis.call('HSET', KEYS[7], ARGV[n], ARGV[n + 1])
end
redis.call('HSET', KEYS[7], 'revision', ARGV[5])
if ARGV[6] ~= '' then
  redis.call('XGROUP', 'CREATE', KEYS[4], ARGV[6], '$')
end
redis.call('SPUBLISH', ARGV[7], 'secrets')
redis.call('SPUBLISH', ARGV[7], 'gallery')
return 'stored'
