/** The contents of global variables, as bytes and relocations. */
package dev.wavesmith.codegen.data;
