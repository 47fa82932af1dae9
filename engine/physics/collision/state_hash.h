/* Hashes of all that a step reads. While they stay the same, what is at rest can sleep. */
#pragma once

#include "physics/collision/proxies.h"

/* Of a body, its shape and its joints. What a step changes of it is taken from the proxy. */
uint64_t hash_body(const Proxy *proxy);

/* The same, as the figure is now. */
uint64_t hash_body_now(Figure *figure);

/* Of gravity, the floor and the length of a step. */
uint64_t hash_rules(const Settings *settings);

static inline uint64_t hash_chain(uint64_t hash, uint64_t next) {
    hash = (hash ^ next) * 0xbf58476d1ce4e5b9U;
    return hash ^ hash >> 31;
}
