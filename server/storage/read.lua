#!lua flags=no-writes
-- Reads a run of commits, with the state of the battle at that same moment.
--
-- KEYS  1 the stream of commits       2 the battle's secrets
-- ARGV  1 the first seq               2 the most commits to return
--
-- Returns the log's last seq, the revision of the secrets, and then the commits.

local MOST_BYTES = 1048576 -- Long posts make a short run, so that folding it holds up nobody.

local top = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local reply = {
  top and tonumber(string.match(top[1], '^%d+')) or 0,
  tonumber(redis.call('HGET', KEYS[2], 'revision')) or 0,
}
local bytes = 0
for n, entry in ipairs(redis.call('XRANGE', KEYS[1], ARGV[1], '+', 'COUNT', ARGV[2]) or {}) do
  reply[n + 2] = entry[2][2]
  bytes = bytes + #entry[2][2]
  if bytes > MOST_BYTES and n > 1 then
    break
  end
end
return reply
