/* Defines the Kernel for the lanes that this file is compiled for. */
#include "physics/common/lanes.h"
#include "physics/rigid/contact_lanes.h"
#include "physics/rigid/joint_lanes.h"

const Kernel FOR_THESE_LANES(kernel) = {
    LANES,
    {
        [KIND_ROW] = {sizeof(RowBatch), load_rows, solve_rows, store_rows},
        [KIND_PIVOT] = {sizeof(PivotBatch), load_pivots, solve_pivots, store_pivots},
        [KIND_CONTACT] = {sizeof(ContactBatch), load_contacts, solve_contacts, store_contacts},
    },
};
