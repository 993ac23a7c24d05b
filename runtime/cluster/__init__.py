"""Running a run's tasks on other machines, with Dask and over a shared cache."""
