/**
 * Little-endian ELF64. {@link dev.wavesmith.binary.elf.ElfFile} reads any such file; an {@link
 * dev.wavesmith.binary.elf.ObjectFile} is built up in memory and written as a relocatable or a loadable one.
 */
package dev.wavesmith.binary.elf;
