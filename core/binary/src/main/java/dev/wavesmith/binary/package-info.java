/** Little-endian readers and writers that every binary format shares. */
package dev.wavesmith.binary;
