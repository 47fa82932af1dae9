/* Arithmetic on premultiplied pixels. */
#pragma once

#include "base/blend_mode.h"
#include "base/color.h"
#include "render/cpu/lanes.h"

KERNEL Channels even_channels(Pixels pixels) {
    return (Channels)pixels & 0xff;
}

KERNEL Channels odd_channels(Pixels pixels) {
    return (Channels)pixels >> 8;
}

/* A number for each pixel, set beside both of its channels. */
KERNEL Channels paired(Pixels numbers) {
    return (Channels)(numbers | numbers << 16);
}

/* Joins channels that are 256 times too large. */
KERNEL Pixels joined(Channels even, Channels odd) {
    return (Pixels)(even >> 8 | (odd & 0xff00));
}

/* Multiplies by factors from 0 to 255, which stand for 0 to 1, rounding to nearest. */
KERNEL Pixels multiplied(Pixels pixels, Channels even_factors, Channels odd_factors) {
    Channels even = even_channels(pixels) * even_factors + 128,
             odd = odd_channels(pixels) * odd_factors + 128;
    return (Pixels)(lanes_over_255(even) | lanes_over_255(odd) << 8);
}

KERNEL Pixels faded(Pixels pixels, Pixels alpha) {
    return multiplied(pixels, paired(alpha), paired(alpha));
}

KERNEL Pixels covered(Pixels pixels, Floats coverage) {
    return faded(pixels, (Pixels)truncated(coverage * 255 + 0.5F));
}

KERNEL Pixels tinted(Pixels pixels, uint32_t tint) {
    if (tint == COLOR_WHITE) return pixels;
    return multiplied(pixels, even_channels(same_pixels(tint)), odd_channels(same_pixels(tint)));
}

/* `share` is how much of `b`, from 0 to 256. */
KERNEL Pixels mixed(Pixels a, Pixels b, Channels share) {
    Channels rest = 256 - share;
    return joined(even_channels(a) * rest + even_channels(b) * share + 128,
                  odd_channels(a) * rest + odd_channels(b) * share + 128);
}

KERNEL void blend_over(uint32_t *target, Pixels pixels) {
    lanes_store(target, lanes_add_saturated(pixels, faded(lanes_load(target), ~pixels >> 24)));
}

KERNEL Pixels product(Pixels a, Pixels b) {
    return multiplied(a, even_channels(b), odd_channels(b));
}

/* In every mode a source of 0 changes nothing. */
KERNEL void blend_as(BlendMode mode, uint32_t *target, Pixels pixels) {
    Pixels behind = lanes_load(target), clearness = ~pixels >> 24;
    switch (mode) {
    case BLEND_NORMAL: blend_over(target, pixels); return;
    case BLEND_LIGHT:
    case BLEND_ADDITIVE: behind = lanes_add_saturated(behind, pixels & 0xffffff); break;
    case BLEND_AMBIENT:
    case BLEND_MULTIPLY:
        behind = product(behind, lanes_add_saturated(pixels, (Pixels)(paired(clearness) * 257)));
        break;
    case BLEND_SCREEN: behind = lanes_add_saturated(pixels, product(behind, ~pixels)); break;
    case BLEND_ERASE: behind = faded(behind, clearness); break;
    }
    lanes_store(target, behind);
}
