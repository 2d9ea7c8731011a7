/* Restores the table of powers of five, as `predict_powers` in packed.rs describes. */
for (i = @START@; i < @END@; i += 16) {
    __uint128_t last, own, next;
    last = (__uint128_t)add(i - 16, 8, 0) << 64 | (unsigned long)add(i - 8, 8, 0);
    memcpy(&own, image + i, 16);
    next = last + last / 4;
    next = own + (next < last ? last / 2 + last / 8 : next) - 8;
    next = next << 64 | next >> 64;
    memcpy(image + i, &next, 16);
}
