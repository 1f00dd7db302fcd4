/* Counts the OpenMP threads of all MPI ranks. docs/researchers.md builds and runs it. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int provided, rank, ranks, threads = 0, total;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

#pragma omp parallel reduction(+ : threads)
    threads++;

    MPI_Reduce(&threads, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d ranks ran %d threads\n", ranks, total);
    return MPI_Finalize();
}
