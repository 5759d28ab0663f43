/** Joins modules: whole programs, and the parts of libraries that they use. */
package dev.wavesmith.ir.link;
