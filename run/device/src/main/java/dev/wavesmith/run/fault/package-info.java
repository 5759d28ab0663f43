/** How a run says that it cannot go on. */
package dev.wavesmith.run.fault;
