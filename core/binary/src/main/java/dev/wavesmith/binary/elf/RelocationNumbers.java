package dev.wavesmith.binary.elf;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbers that a machine's supplement to ELF gives the kinds of relocation. */
public enum RelocationNumbers {
    /** Each is called {@code R_AMDGPU_} and the kind's name. */
    AMDGPU(Map.ofEntries(
            Map.entry(RelocationKind.ABS32_LO, 1),
            Map.entry(RelocationKind.ABS32_HI, 2),
            Map.entry(RelocationKind.ABS64, 3),
            Map.entry(RelocationKind.REL32, 4),
            Map.entry(RelocationKind.REL64, 5),
            Map.entry(RelocationKind.ABS32, 6),
            Map.entry(RelocationKind.GOTPCREL, 7),
            Map.entry(RelocationKind.GOTPCREL32_LO, 8),
            Map.entry(RelocationKind.GOTPCREL32_HI, 9),
            Map.entry(RelocationKind.REL32_LO, 10),
            Map.entry(RelocationKind.REL32_HI, 11),
            Map.entry(RelocationKind.RELATIVE64, 13))),
    /** A zebin has only absolute addresses. */
    ZEBIN(Map.ofEntries(
            Map.entry(RelocationKind.ABS64, Elf.R_ZE_SYM_ADDR),
            Map.entry(RelocationKind.ABS32, Elf.R_ZE_SYM_ADDR_32),
            Map.entry(RelocationKind.ABS32_LO, Elf.R_ZE_SYM_ADDR_32),
            Map.entry(RelocationKind.ABS32_HI, Elf.R_ZE_SYM_ADDR_32_HI)));

    @SuppressWarnings("ImmutableEnumChecker") // Map.ofEntries is immutable.
    private final Map<RelocationKind, Integer> numbers;

    RelocationNumbers(Map<RelocationKind, Integer> numbers) {
        this.numbers = numbers;
    }

    static RelocationNumbers of(ElfTarget target) {
        return switch (target.machine()) {
            case Elf.EM_AMDGPU -> AMDGPU;
            case Elf.EM_INTELGT -> ZEBIN;
            default -> throw new IllegalArgumentException("no relocations for ELF machine " + target.machine());
        };
    }

    public int numberOf(RelocationKind kind) {
        Integer number = numbers.get(kind);
        if (number == null) {
            throw new IllegalArgumentException(this + " has no relocation " + kind);
        }
        return number;
    }

    /** The first kind with this number; null if none has it. */
    public @Nullable RelocationKind kindOf(int number) {
        for (RelocationKind kind : RelocationKind.values()) {
            if (numbers.containsKey(kind) && numberOf(kind) == number) {
                return kind;
            }
        }
        return null;
    }
}
