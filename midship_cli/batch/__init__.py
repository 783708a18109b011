"""Running a job over many seeds: `driver` feeds a pool, which is `local` or a Dask `cluster`."""
