/**
 * Turns the instruction tables into Java at build time. It knows the tables' notation but not their vocabulary: a word
 * becomes the enum constant of that name, and the Java compiler checks it.
 */
package dev.wavesmith.amdgpu.isa.generator;
