#include "base/heap.h"

#include "base/random.h"
#include "unit.h"

#include <string.h>

enum { BLOCK_COUNT = 5000 };

static void count_and_mark(void *block, void *count) {
    assert_int_equal(*(unsigned char *)block, 1);
    *(unsigned char *)block = 2;
    ++*(size_t *)count;
}

TEST(a_pool_of_any_size_gives_no_block_twice_and_visits_just_those_that_are_taken) {
    for (size_t size = 8; size <= POOL_LARGEST_BLOCK; size += 8) {
        Heap heap = {0};
        Pool pool = heap_pool(&heap, size);
        unsigned char *blocks[BLOCK_COUNT] = {NULL};
        Random random = {size};
        size_t taken = 0, visited = 0, most = 0;
        for (int turn = 0; turn < 3 * BLOCK_COUNT; turn++) {
            unsigned char **block = &blocks[random_bits(&random) % BLOCK_COUNT];
            if (*block) {
                memset(*block, 0, size);
                pool_give_back(*block);
                *block = NULL, taken--;
            } else {
                *block = memset(pool_take(&pool), 1, size), taken++;
            }
            if (taken > most) most = taken;
        }
        pool_visit(&pool, count_and_mark, &visited);
        assert_int_equal(visited, taken);
        assert_int_equal(pool.live, taken);
        assert_in_range(heap.regions.size, most * size, most * size * 9 / 8 + 2 * POOL_PAGE_SIZE);
        for (int i = 0; i < BLOCK_COUNT; i++)
            if (blocks[i]) assert_true(blocks[i][0] == 2 && blocks[i][size - 1] == 1);
        heap_free(&heap);
    }
}

TEST(blocks_that_come_back_in_any_order_are_taken_again_in_that_of_their_addresses) {
    enum { COUNT = 128, STRIDE = 37 };
    Heap heap = {0};
    Pool pool = heap_pool(&heap, 48);
    void *blocks[COUNT];
    for (int i = 0; i < COUNT; i++) blocks[i] = pool_take(&pool);
    for (int i = 0; i < COUNT; i++) pool_give_back(blocks[i * STRIDE % COUNT]);
    for (int i = 0; i < COUNT; i++) assert_ptr_equal(pool_take(&pool), (char *)blocks[0] + i * 48);
    heap_free(&heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_of_any_size_gives_no_block_twice_and_visits_just_those_that_are_taken),
        cmocka_unit_test(blocks_that_come_back_in_any_order_are_taken_again_in_that_of_their_addresses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
