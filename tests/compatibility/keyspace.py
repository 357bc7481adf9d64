"""All that a Redis holds, as plain data. Bytes are written as Latin-1, which takes any."""


async def dump(store, pattern="*"):
    return {_text(name): await _read(store, name) for name in sorted(await store.keys(pattern))}


async def load(store, keys):
    async with store.pipeline() as pipe:
        for name, content in keys.items():
            _write(pipe, _raw(name), content)
        await pipe.execute()


async def _read(store, name):
    match kind := _text(await store.type(name)):
        case "string":
            value = await store.get(name)
        case "hash":
            value = dict(sorted((await store.hgetall(name)).items()))
        case "set":
            value = sorted(await store.smembers(name))
        case "zset":
            value = dict(await store.zrange(name, 0, -1, withscores=True))
        case "stream":
            groups = {group["name"]: group["last-delivered-id"] for group in await store.xinfo_groups(name)}
            value = {"entries": dict(await store.xrange(name)), "groups": groups}
        case _:
            raise NotImplementedError(f"{name} is a {kind}")
    return {kind: _text(value)}


def _write(pipe, name, content):
    match content:
        case {"string": value}:
            pipe.set(name, _raw(value))
        case {"hash": fields}:
            pipe.hset(name, mapping=_raw(fields))
        case {"set": members}:
            pipe.sadd(name, *_raw(members))
        case {"zset": scores}:
            pipe.zadd(name, _raw(scores))
        case {"stream": stream}:
            for id, fields in stream["entries"].items():
                pipe.xadd(name, _raw(fields), id)
            for group, delivered in stream["groups"].items():
                pipe.xgroup_create(name, group, delivered, mkstream=True)


def _text(data):
    return _each(data, bytes, lambda raw: raw.decode("latin-1"))


def _raw(data):
    return _each(data, str, lambda text: text.encode("latin-1"))


def _each(data, kind, change):
    if isinstance(data, dict):
        return {
            change(key) if isinstance(key, kind) else key: _each(one, kind, change)
            for key, one in data.items()
        }
    if isinstance(data, list):
        return [_each(one, kind, change) for one in data]
    return change(data) if isinstance(data, kind) else data
