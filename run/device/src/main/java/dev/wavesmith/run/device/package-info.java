/** What every machine that runs kernels has in common: signatures, arguments, launches and faults. */
package dev.wavesmith.run.device;
