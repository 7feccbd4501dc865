#!lua
-- The first line makes Redis refuse the whole script when memory is full, never half of it.
-- KEYS: room, log, requests, parts, snapshots, draws, here (also the channel).
-- ARGV: expected head, new head, new seq, nudge, then six lists of pairs, each after its length.
if redis.call('HGET', KEYS[1], 'head') ~= ARGV[1] then return {'moved'} end

local at = 5
local function each(visit)
  local last = at + 2 * tonumber(ARGV[at])
  for i = at + 1, last, 2 do visit(ARGV[i], ARGV[i + 1]) end
  at = last + 1
end

local repeated = {'repeated'}
each(function(request)
  local seq = redis.call('HGET', KEYS[3], request)
  if seq then
    table.insert(repeated, request)
    table.insert(repeated, seq)
  end
end)
if #repeated > 1 then return repeated end

at = 5
local seq = tonumber(redis.call('HGET', KEYS[1], 'seq'))
each(function(request, first) redis.call('HSET', KEYS[3], request, first) end)
each(function(entry, seals)
  seq = seq + 1
  redis.call('XADD', KEYS[2], string.format('%d-1', seq), 'entry', entry, 'seals', seals)
end)
each(function(seal, part) redis.call('HSET', KEYS[4], seal, part) end)
each(function(page, state) redis.call('HSET', KEYS[5], page, state) end)
each(function(lock) redis.call('HSET', KEYS[6], lock, '') end)
each(function(lock) redis.call('HDEL', KEYS[6], lock) end)
redis.call('HSET', KEYS[1], 'head', ARGV[2], 'seq', ARGV[3])
if redis.call('HLEN', KEYS[7]) > 1 then redis.call('SPUBLISH', KEYS[7], ARGV[4]) end
return {'stored'}
