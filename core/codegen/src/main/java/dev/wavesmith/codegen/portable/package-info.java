/** Moves portable IR, with SPIR's address spaces and handles, to the conventions of a GPU. */
package dev.wavesmith.codegen.portable;
