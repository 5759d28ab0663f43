/**
 * Chooses instructions in one walk over a kernel and its callees.
 *
 * <p>An operation whose sources are all scalar regions runs on one channel, so uniform values stay scalar by themselves.
 * A user looks through the operations that it can absorb; those are emitted all the same, and removed if nothing needs
 * them. An integer or a half of less than 32 bits lies in a dword whose other bits mean nothing.
 */
package dev.wavesmith.intel.compiler.select;
