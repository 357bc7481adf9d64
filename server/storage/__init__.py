"""Redis, as one server, under Sentinel or as a cluster; and a battle's keys in it."""
