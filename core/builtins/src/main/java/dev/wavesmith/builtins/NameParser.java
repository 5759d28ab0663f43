package dev.wavesmith.builtins;

import dev.wavesmith.builtins.Builtin.Family;
import dev.wavesmith.builtins.Overload.Combiner;
import dev.wavesmith.builtins.Overload.Group;
import dev.wavesmith.builtins.Overload.Precision;
import dev.wavesmith.builtins.Overload.Rounding;
import dev.wavesmith.builtins.SourceType.Scalar;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Strips the prefixes and suffixes from a builtin's source name until a row of the table is left. */
final class NameParser {
    private static final Map<String, Builtin> ROWS = bySpelling(Builtin.values());
    private static final Map<String, Scalar> SCALARS = bySpelling(Scalar.values());
    private static final Map<String, Combiner> COMBINERS = bySpelling(Combiner.values());
    private static final int[] VECTOR_LENGTHS = {16, 8, 4, 3, 2};

    /** The functions that also come as {@code native_*} and {@code half_*}. */
    private static final Set<Builtin> APPROXIMATED = EnumSet.of(
            Builtin.COS,
            Builtin.DIVIDE,
            Builtin.EXP,
            Builtin.EXP2,
            Builtin.EXP10,
            Builtin.LOG,
            Builtin.LOG2,
            Builtin.LOG10,
            Builtin.POWR,
            Builtin.RECIP,
            Builtin.RSQRT,
            Builtin.SIN,
            Builtin.SQRT,
            Builtin.TAN);

    private static final Set<Builtin> FAST = EnumSet.of(Builtin.DISTANCE, Builtin.LENGTH, Builtin.NORMALIZE);

    private static final Set<Builtin> COMBINING = EnumSet.range(Builtin.GROUP_REDUCE, Builtin.GROUP_CLUSTERED_REDUCE);

    /** Rows whose own name is no function of OpenCL C, and so is free for programs to use. */
    private static final Set<Builtin> STEMS =
            EnumSet.of(Builtin.CONVERT, Builtin.DIVIDE, Builtin.RECIP, Builtin.READ_IMAGE, Builtin.WRITE_IMAGE);

    private final BuiltinSignature signature;
    private String rest;
    private Precision precision = Precision.FULL;
    private Scalar element = Scalar.VOID;
    private int lanes = 1;
    private boolean saturates;
    private Rounding rounding = Rounding.DEFAULT;
    private Group group = Group.WORK_GROUP;
    private Combiner combiner = Combiner.NONE;

    NameParser(BuiltinSignature signature) {
        this.signature = signature;
        this.rest = signature.name();
    }

    /** Reads the name of an overloaded function, which is nearly every builtin. */
    @Nullable
    Overload overloaded() {
        return overload(overloadedRow());
    }

    /** Reads a symbol that is not mangled: {@code printf}, or one of clang's own functions with two underscores. */
    @Nullable
    Overload plain() {
        if (rest.equals("printf")) {
            return overload(Builtin.PRINTF);
        }
        if (!prefix("__")) {
            return null;
        }
        if (!suffix("_ro")) {
            suffix("_wo");
        }
        Builtin row = groupPrefix() ? ROWS.get("group_" + rest) : ROWS.get(rest);
        boolean isInternal = row != null
                && switch (row.family()) {
                    case PIPE, ENQUEUE, ADDRESS_SPACE -> true;
                    default -> row == Builtin.TRANSLATE_SAMPLER_INITIALIZER;
                };
        return isInternal ? overload(row) : null;
    }

    private @Nullable Overload overload(@Nullable Builtin row) {
        return row == null
                ? null
                : new Overload(row, signature, precision, element, lanes, saturates, rounding, group, combiner);
    }

    private @Nullable Builtin overloadedRow() {
        if (prefix("native_")) {
            return imprecise(Precision.NATIVE, APPROXIMATED);
        }
        if (prefix("half_")) {
            return imprecise(Precision.HALF, APPROXIMATED);
        }
        if (prefix("fast_")) {
            return imprecise(Precision.FAST, FAST);
        }
        if (prefix("convert_")) {
            return conversion();
        }
        if (prefix("read_image")) {
            return texel(Builtin.READ_IMAGE);
        }
        if (prefix("write_image")) {
            return texel(Builtin.WRITE_IMAGE);
        }
        if (prefix("atom_")) {
            return member("atomic_" + rest, Family.LEGACY_ATOMIC);
        }
        if (suffix("_explicit")) {
            return member(rest, Family.ATOMIC);
        }
        if (groupPrefix()) {
            return collective();
        }
        if (rest.startsWith("vload") || rest.startsWith("vstore")) {
            return vectorMemory();
        }
        Builtin row = ROWS.get(rest.startsWith("ndrange_") ? rest.toLowerCase(Locale.ROOT) : rest);
        return row == null || STEMS.contains(row) || row.family() == Family.COLLECTIVE ? null : row;
    }

    private @Nullable Builtin imprecise(Precision precision, Set<Builtin> rows) {
        this.precision = precision;
        Builtin row = ROWS.get(rest);
        return rows.contains(row) ? row : null;
    }

    private @Nullable Builtin conversion() {
        roundingSuffix();
        saturates = suffix("_sat");
        lanesSuffix();
        element = SCALARS.getOrDefault(rest, Scalar.VOID);
        return element.bits() >= Byte.SIZE ? Builtin.CONVERT : null;
    }

    private @Nullable Builtin texel(Builtin row) {
        element = switch (rest) {
            case "f" -> Scalar.FLOAT;
            case "h" -> Scalar.HALF;
            case "i" -> Scalar.INT;
            case "ui" -> Scalar.UINT;
            default -> Scalar.VOID;
        };
        return element == Scalar.VOID ? null : row;
    }

    private @Nullable Builtin vectorMemory() {
        roundingSuffix();
        lanesSuffix();
        return member(rest, Family.VECTOR_MEMORY);
    }

    private @Nullable Builtin collective() {
        if (rest.equals("barrier")) {
            return Builtin.BARRIER;
        }
        if (group == Group.SUB_GROUP && prefix("non_uniform_")) {
            group = Group.ACTIVE_LANES;
        }
        int logical = rest.indexOf("_logical_");
        int split = logical >= 0 ? logical : rest.lastIndexOf('_');
        Builtin row = split < 0 ? null : ROWS.get("group_" + rest.substring(0, split));
        if (COMBINING.contains(row)) {
            combiner = COMBINERS.getOrDefault(rest.substring(split + 1), Combiner.NONE);
            return combiner == Combiner.NONE ? null : row;
        }
        row = member("group_" + rest, Family.COLLECTIVE);
        return COMBINING.contains(row) ? null : row;
    }

    private boolean groupPrefix() {
        if (prefix("sub_group_")) {
            group = Group.SUB_GROUP;
            return true;
        }
        return prefix("work_group_");
    }

    private void roundingSuffix() {
        if (suffix("_rte")) {
            rounding = Rounding.NEAREST_EVEN;
        } else if (suffix("_rtz")) {
            rounding = Rounding.TOWARD_ZERO;
        } else if (suffix("_rtp")) {
            rounding = Rounding.UPWARD;
        } else if (suffix("_rtn")) {
            rounding = Rounding.DOWNWARD;
        }
    }

    private void lanesSuffix() {
        for (int length : VECTOR_LENGTHS) {
            if (suffix(Integer.toString(length))) {
                lanes = length;
                return;
            }
        }
    }

    private boolean prefix(String prefix) {
        boolean found = rest.startsWith(prefix);
        rest = found ? rest.substring(prefix.length()) : rest;
        return found;
    }

    private boolean suffix(String suffix) {
        boolean found = rest.endsWith(suffix);
        rest = found ? rest.substring(0, rest.length() - suffix.length()) : rest;
        return found;
    }

    private static @Nullable Builtin member(String spelling, Family family) {
        Builtin row = ROWS.get(spelling);
        return row != null && row.family() == family ? row : null;
    }

    private static <E extends Enum<E>> Map<String, E> bySpelling(E[] constants) {
        Map<String, E> map = HashMap.newHashMap(constants.length);
        for (E constant : constants) {
            map.put(constant.name().toLowerCase(Locale.ROOT), constant);
        }
        return map;
    }
}
