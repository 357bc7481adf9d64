-- Finds the card of a battle's latest commit, and throws away those that can never be shown again.
--
-- KEYS  1 the stream of commits       2 "seq hash" -> card
-- ARGV  1 a field and 2 a card to store first, or nothing
--
-- Returns the log's seq and, unless a card was given, the card or ''.

if ARGV[1] then
  redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
end

local seq, head = 0, ''
local top = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if top then
  seq = tonumber(string.match(top[1], '^%d+'))
  head = seq .. ' ' .. string.sub(top[2][2], -66, -3) -- A line ends with "hash":"..."}
end

for _, field in ipairs(redis.call('HKEYS', KEYS[2])) do
  if field ~= head and (tonumber(string.match(field, '^%d+')) or 0) <= seq then
    redis.call('HDEL', KEYS[2], field)
  end
end
return { seq, not ARGV[1] and redis.call('HGET', KEYS[2], head) or '' }
