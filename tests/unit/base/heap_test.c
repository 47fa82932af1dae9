#include "base/heap_copy.h"

#include "base/random.h"
#include "unit.h"

#include <string.h>

enum { BLOCK_COUNT = 200 };

/* Each block is filled with one byte. */
typedef struct Owner {
    Heap heap;
    unsigned char *blocks[BLOCK_COUNT], fills[BLOCK_COUNT];
    size_t sizes[BLOCK_COUNT];
} Owner;

static void assert_filled(const unsigned char *block, size_t size, unsigned char fill) {
    size_t wrong = 0;
    for (size_t at = 0; at < size; at++) wrong += block[at] != fill;
    assert_int_equal(wrong, 0);
}

static void churn(Owner *owner, Random *random) {
    const size_t limits[] = {1, HEAP_SMALL_LIMIT + 20, HEAP_MEDIUM_LIMIT + 200, 100000};
    for (int turn = 0; turn < 2000; turn++) {
        size_t i = random_bits(random) % BLOCK_COUNT, old = owner->sizes[i];
        size_t limit = limits[random_bits(random) % 4], size = random_bits(random) % limit;
        owner->blocks[i] = heap_resize(&owner->heap, owner->blocks[i], old, size);
        assert_int_equal(owner->blocks[i] == NULL, size == 0);
        assert_filled(owner->blocks[i], size < old ? size : old, owner->fills[i]);
        owner->sizes[i] = size;
        owner->fills[i] = (unsigned char)random_bits(random);
        if (owner->blocks[i]) memset(owner->blocks[i], owner->fills[i], size);
    }
}

TEST(each_copy_brings_back_every_block_at_its_address_in_any_order) {
    enum { COPY_COUNT = 4 };
    static Owner owner, expected[COPY_COUNT];
    HeapCopy *copies[COPY_COUNT];
    Random random = {7};
    for (int i = 0; i < COPY_COUNT; i++) {
        churn(&owner, &random);
        expected[i] = owner;
        copies[i] = heap_copy(&owner.heap, &owner, sizeof owner, NULL, NULL);
    }
    for (int turn = 0; turn < 12; turn++) {
        churn(&owner, &random);
        size_t chosen = random_bits(&random) % COPY_COUNT;
        heap_restore(copies[chosen]);
        assert_memory_equal(owner.blocks, expected[chosen].blocks, sizeof owner.blocks);
        for (int i = 0; i < BLOCK_COUNT; i++)
            assert_filled(owner.blocks[i], expected[chosen].sizes[i], expected[chosen].fills[i]);
    }
    for (int i = 1; i < COPY_COUNT; i++) heap_copy_free(copies[i]);
    churn(&owner, &random);
    heap_free(&owner.heap);
    heap_copy_free(copies[0]);
    assert_int_equal(heap_copies_size(), 0);
}

enum { LARGE = (1 << 20) + 3 };

TEST(a_further_copy_takes_about_as_much_room_as_has_changed) {
    Heap heap = {0};
    unsigned char *block = memset(heap_zeroed(&heap, LARGE), 1, LARGE);
    HeapCopy *first = heap_copy(&heap, &heap, sizeof heap, NULL, NULL);
    size_t whole = heap_copies_size();
    assert_in_range(whole, LARGE, LARGE * 11 / 10);
    HeapCopy *same = heap_copy(&heap, &heap, sizeof heap, NULL, NULL);
    assert_in_range(heap_copies_size() - whole, 0, 200);
    for (size_t at = 2; at < LARGE; at += 256) block[at] = 9;
    HeapCopy *marked = heap_copy(&heap, &heap, sizeof heap, NULL, NULL);
    assert_in_range(heap_copies_size() - whole, LARGE / 64, LARGE / 10);
    heap_restore(same);
    assert_filled(block, LARGE, 1);
    heap_copy_free(first);
    heap_copy_free(same);
    heap_restore(marked);
    size_t wrong = 0;
    for (size_t at = 0; at < LARGE; at++) wrong += block[at] != (at % 256 == 2 ? 9 : 1);
    assert_int_equal(wrong, 0);
    size_t before_release = heap_copies_size();
    heap_free(&heap);
    assert_int_equal(heap_copies_size(), before_release + LARGE);
    heap_copy_free(marked);
    assert_int_equal(heap_copies_size(), 0);
}

TEST(spare_blocks_take_no_room_and_come_back_zeroed) {
    enum { COUNT = 5000, KEPT_EVERY = 50 };
    static unsigned char *blocks[COUNT];
    for (size_t size = 8; size <= HEAP_MEDIUM_LIMIT; size = size * 2 + 24) {
        Heap heap = {0};
        for (int i = 0; i < COUNT; i++) blocks[i] = memset(heap_zeroed(&heap, size), 3, size);
        for (int i = 0; i < COUNT; i++)
            if (i % KEPT_EVERY) heap_release(&heap, blocks[i], size);
        unsigned char *last = memset(heap_zeroed(&heap, size), 4, size); /* Its pool now holds spare bits. */
        HeapCopy *copy = heap_copy(&heap, &heap, sizeof heap, NULL, NULL);
        assert_in_range(heap_copies_size(), COUNT / KEPT_EVERY * size, COUNT / 20 * size + sizeof heap);
        for (int i = 0; i < COUNT; i++) memset(heap_zeroed(&heap, size), 5, size);
        heap_restore(copy);
        for (int i = 0; i < COUNT; i++) {
            ASAN_UNPOISON_MEMORY_REGION(blocks[i], size);
            assert_filled(blocks[i], size, blocks[i] == last ? 4 : i % KEPT_EVERY ? 0 : 3);
        }
        heap_copy_free(copy);
        heap_free(&heap);
    }
}

TEST(what_changed_long_ago_is_not_stored_again_and_again) {
    enum { SIZE = 16384, COPY_COUNT = 100 };
    Heap heap = {0};
    unsigned char *block = memset(heap_zeroed(&heap, SIZE), 1, SIZE);
    HeapCopy *copies[COPY_COUNT];
    for (int i = 0; i < COPY_COUNT; i++) {
        copies[i] = heap_copy(&heap, &heap, sizeof heap, NULL, NULL);
        memset(block, 2, SIZE / 4);
        block[SIZE - 1]++;
    }
    assert_in_range(heap_copies_size(), SIZE, 8 * SIZE);
    for (int i = 0; i < COPY_COUNT; i++) {
        heap_restore(copies[i]);
        assert_filled(block, SIZE / 4, i ? 2 : 1);
        assert_int_equal(block[SIZE - 1], 1 + i);
        heap_copy_free(copies[i]);
    }
    heap_free(&heap);
}

TEST(pages_that_one_size_has_left_serve_another) {
    enum { TOTAL = 2 << 20 };
    static unsigned char *blocks[TOTAL / 16], *kept[HEAP_MEDIUM_LIMIT / 16 + 1];
    Heap heap = {0};
    for (size_t size = 16; size <= HEAP_MEDIUM_LIMIT; size += 16) {
        for (size_t i = 0; i < TOTAL / size; i++) blocks[i] = memset(heap_zeroed(&heap, size), 6, size);
        kept[size / 16] = memset(blocks[0], 7, size);
        for (size_t i = 1; i < TOTAL / size; i++) heap_release(&heap, blocks[i], size);
    }
    assert_in_range(heap.regions.size, TOTAL, 3 * TOTAL);
    HeapCopy *copy = heap_copy(&heap, &heap, sizeof heap, NULL, NULL);
    for (size_t i = 0; i < TOTAL / 16; i++) memset(heap_zeroed(&heap, 24), 8, 24);
    heap_restore(copy);
    for (size_t i = 0; i < TOTAL / 16; i++) memset(heap_zeroed(&heap, 40), 9, 40);
    for (size_t size = 16; size <= HEAP_MEDIUM_LIMIT; size += 16) assert_filled(kept[size / 16], size, 7);
    heap_copy_free(copy);
    heap_free(&heap);
}

static bool count_down(void *checks) {
    return --*(int *)checks == 0;
}

TEST(a_copy_that_is_stopped_is_not_whole_and_the_next_builds_on_it) {
    Heap heap = {0};
    unsigned char *block = memset(heap_zeroed(&heap, LARGE), 2, LARGE);
    HeapCopy *stopped = heap_copy(&heap, &heap, sizeof heap, count_down, &(int){4});
    assert_false(heap_copy_is_whole(stopped));
    assert_in_range(heap_copies_size(), LARGE / 4, LARGE * 3 / 4);
    block[0] = block[LARGE - 1] = 7;
    HeapCopy *whole = heap_copy(&heap, &heap, sizeof heap, count_down, &(int){1000});
    assert_true(heap_copy_is_whole(whole));
    assert_in_range(heap_copies_size(), LARGE, LARGE * 11 / 10);
    heap_copy_free(stopped);
    memset(block, 1, LARGE);
    heap_restore(whole);
    assert_true(block[0] == 7 && block[LARGE - 1] == 7);
    assert_filled(block + 1, LARGE - 2, 2);
    heap_copy_free(whole);
    heap_free(&heap);
}

TEST(a_block_that_cannot_grow_stays_as_it_was) {
    Heap heap = {0};
    unsigned char *block = memset(heap_resize(&heap, NULL, 0, 1000), 5, 1000);
    assert_null(heap_resize(&heap, block, 1000, SIZE_MAX - 8));
    assert_filled(block, 1000, 5);
    heap_free(&heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_copy_brings_back_every_block_at_its_address_in_any_order),
        cmocka_unit_test(a_further_copy_takes_about_as_much_room_as_has_changed),
        cmocka_unit_test(spare_blocks_take_no_room_and_come_back_zeroed),
        cmocka_unit_test(what_changed_long_ago_is_not_stored_again_and_again),
        cmocka_unit_test(pages_that_one_size_has_left_serve_another),
        cmocka_unit_test(a_copy_that_is_stopped_is_not_whole_and_the_next_builds_on_it),
        cmocka_unit_test(a_block_that_cannot_grow_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
