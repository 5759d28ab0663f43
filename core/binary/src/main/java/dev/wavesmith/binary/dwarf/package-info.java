/** DWARF 4 and 5: its numbers ({@link dev.wavesmith.binary.dwarf.Dwarf}) and a reader ({@link dev.wavesmith.binary.dwarf.DwarfFile}). */
package dev.wavesmith.binary.dwarf;
