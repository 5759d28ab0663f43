/** Seeded random kernels that are free of undefined behaviour, and a reducer for the ones that show a fault. */
package dev.wavesmith.run.fuzz;
