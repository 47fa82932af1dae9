/* musl includes this header, which Windows lacks, and uses nothing from it. */
