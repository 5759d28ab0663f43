package dev.wavesmith.binary.dwarf;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a variable is.
 *
 * @param range where in the code this holds; null for everywhere
 */
public record Location(@Nullable AddressRange range, List<DwarfOperation> expression) {}
