package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.AluDelay;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.amdgpu.isa.WaitCounts;
import java.util.StringJoiner;

/** Writes constants, and the immediates that have a notation of their own. */
final class ImmediatePrinter {
    private static final String[] FLOATS = {"0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0"};
    static final String[] INDEXED_OPERANDS = {"SRC0", "SRC1", "SRC2", "DST"};
    private static final int LARGEST_DECIMAL = 64;

    /** A counter of {@code s_waitcnt_depctr}; all ones waits for nothing. */
    record Dependency(String name, int shift, int mask) {}

    static final Dependency[] DEPENDENCIES = {
        new Dependency("hold_cnt", 7, 1),
        new Dependency("sa_sdst", 0, 1),
        new Dependency("va_vdst", 12, 15),
        new Dependency("va_sdst", 9, 7),
        new Dependency("va_ssrc", 8, 1),
        new Dependency("va_vcc", 1, 1),
        new Dependency("vm_vsrc", 2, 7)
    };
    static final int DEPENDENCY_BITS = 0xff9f;

    private ImmediatePrinter() {}

    static void print(Immediate immediate, OperandSpec spec, Target target, StringBuilder out) {
        if (!spec.slot().isImmediate()) {
            printConstant(immediate, spec, target, out);
            return;
        }
        int bits = (int) immediate.bits() & 0xffff;
        switch (spec.type()) {
            case WAIT_COUNTS -> printWaitCounts(bits, target.gpu(), out);
            case ALU_DELAY -> printDelay(bits, out);
            case DEPENDENCY_COUNTS -> printDependencies(bits, out);
            case HARDWARE_REGISTER ->
                HardwareRegisterNames.print(bits, target.gpu().generation(), out);
            case MESSAGE -> MessageNames.print(bits, target.gpu().generation(), out);
            case INDEX_MODE -> printIndexMode(bits, out);
            case EXPORT_TARGET, ATTRIBUTE, VERTEX -> out.append(GraphicsNames.of(bits, spec.type(), target.gpu()));
            case BRANCH -> out.append(bits);
            case COUNT ->
                out.append(bits <= LARGEST_DECIMAL ? Integer.toString(bits) : "0x" + Integer.toHexString(bits));
            default -> Numbers.hex(bits, out);
        }
    }

    private static void printConstant(Immediate immediate, OperandSpec spec, Target target, StringBuilder out) {
        ValueType type = spec.type();
        int code = InlineConstants.code(immediate.bits(), type, target);
        long literal = Integer.toUnsignedLong(InlineConstants.toLiteral(immediate.bits(), type));
        boolean alwaysHex = spec.slot() == Slot.LITERAL && type.isFloat();
        if (code == InlineConstants.NONE || alwaysHex) {
            Numbers.hex(literal, out);
        } else if (immediate.forcesLiteral()) {
            Numbers.hex(literal, out.append("lit("));
            out.append(')');
        } else if (code < InlineConstants.FIRST_FLOAT_CODE) {
            out.append(InlineConstants.value(code, type, target));
        } else if (code - InlineConstants.FIRST_FLOAT_CODE < FLOATS.length) {
            out.append(FLOATS[code - InlineConstants.FIRST_FLOAT_CODE]);
        } else {
            out.append(immediate.bits() >>> Integer.SIZE != 0 ? "0.15915494309189532" : "0.15915494");
        }
    }

    private static void printWaitCounts(int bits, Gpu gpu, StringBuilder out) {
        WaitCounts counts = WaitCounts.unpack(bits, gpu);
        WaitCounts none = WaitCounts.none(gpu);
        boolean all = counts.vm() == none.vm() && counts.exp() == none.exp() && counts.lgkm() == none.lgkm();
        int start = out.length();
        if (all || counts.vm() != none.vm()) {
            out.append("vmcnt(").append(counts.vm()).append(')');
        }
        if (all || counts.exp() != none.exp()) {
            out.append(out.length() > start ? " " : "")
                    .append("expcnt(")
                    .append(counts.exp())
                    .append(')');
        }
        if (all || counts.lgkm() != none.lgkm()) {
            out.append(out.length() > start ? " " : "")
                    .append("lgkmcnt(")
                    .append(counts.lgkm())
                    .append(')');
        }
    }

    private static void printDelay(int bits, StringBuilder out) {
        if (bits == 0 || !AluDelay.isValid(bits)) {
            out.append(bits);
            return;
        }
        AluDelay delay = AluDelay.unpack(bits);
        int start = out.length();
        if (delay.first() != AluDelay.Dependency.NO_DEP) {
            out.append("instid0(").append(delay.first()).append(')');
        }
        if (delay.skip() != 0) {
            out.append(out.length() > start ? " | " : "").append("instskip(");
            (delay.skip() == 1 ? out.append("NEXT") : out.append("SKIP_").append(delay.skip() - 1)).append(')');
        }
        if (delay.second() != AluDelay.Dependency.NO_DEP) {
            out.append(out.length() > start ? " | " : "")
                    .append("instid1(")
                    .append(delay.second())
                    .append(')');
        }
    }

    private static void printDependencies(int bits, StringBuilder out) {
        if ((bits & ~DEPENDENCY_BITS) != 0) {
            Numbers.hex(bits, out);
            return;
        }
        StringJoiner text = new StringJoiner(" ");
        for (Dependency dependency : DEPENDENCIES) {
            int count = (bits >> dependency.shift()) & dependency.mask();
            if (bits == DEPENDENCY_BITS || count != dependency.mask()) {
                text.add("depctr_" + dependency.name() + "(" + count + ")");
            }
        }
        out.append(text);
    }

    private static void printIndexMode(int bits, StringBuilder out) {
        if (bits >> INDEXED_OPERANDS.length != 0) {
            Numbers.hex(bits, out);
            return;
        }
        StringJoiner text = new StringJoiner(",", "gpr_idx(", ")");
        for (int i = 0; i < INDEXED_OPERANDS.length; i++) {
            if (((bits >> i) & 1) != 0) {
                text.add(INDEXED_OPERANDS[i]);
            }
        }
        out.append(text);
    }
}
