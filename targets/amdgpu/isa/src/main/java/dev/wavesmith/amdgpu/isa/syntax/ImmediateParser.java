package dev.wavesmith.amdgpu.isa.syntax;

import dev.wavesmith.amdgpu.isa.AluDelay;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Label;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.amdgpu.isa.WaitCounter;
import dev.wavesmith.amdgpu.isa.WaitCounts;
import java.util.List;
import java.util.stream.Stream;

/** Reads the immediates that {@link ImmediatePrinter} writes. A plain number is always allowed instead. */
final class ImmediateParser {
    private static final List<String> SKIPS = List.of("SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4");
    private static final int LIMIT = 0xffff;

    private final Line line;
    private final Expressions expressions;
    private final Gpu gpu;

    ImmediateParser(Line line, Expressions expressions, Target target) {
        this.line = line;
        this.expressions = expressions;
        this.gpu = target.gpu();
    }

    GpuOperand parse(ValueType type) {
        if (type == ValueType.BRANCH) {
            return branchTarget();
        }
        String word = line.peekWord();
        int bits;
        if (type == ValueType.WAIT_COUNTS && (word.endsWith("cnt") || word.endsWith("cnt_sat"))) {
            bits = waitCounts();
        } else if (type == ValueType.ALU_DELAY && word.startsWith("inst")) {
            bits = delay();
        } else if (type == ValueType.DEPENDENCY_COUNTS && word.startsWith("depctr_")) {
            bits = dependencies();
        } else if (type == ValueType.HARDWARE_REGISTER && line.acceptWord("hwreg")) {
            bits = HardwareRegisterNames.parse(line, expressions, gpu.generation());
        } else if (type == ValueType.MESSAGE && line.acceptWord("sendmsg")) {
            bits = MessageNames.parse(line, expressions, gpu.generation());
        } else if (type == ValueType.INDEX_MODE && line.acceptWord("gpr_idx")) {
            bits = indexMode();
        } else if (type == ValueType.EXPORT_TARGET || type == ValueType.ATTRIBUTE || type == ValueType.VERTEX) {
            bits = GraphicsNames.parse(line, type, gpu);
        } else {
            bits = expressions.number(Short.MIN_VALUE, LIMIT);
        }
        return Immediate.of(type == ValueType.SIGNED_16 ? (short) bits : bits & LIMIT);
    }

    private GpuOperand branchTarget() {
        int start = line.position();
        AssemblyValue target = expressions.value();
        if (target.symbol() != null && target.number() == 0 && target.suffix().isEmpty()) {
            return new Label(target.symbol());
        }
        line.moveTo(start);
        return Immediate.of((short) expressions.number(Short.MIN_VALUE, LIMIT));
    }

    private int waitCounts() {
        WaitCounts counts = WaitCounts.none(gpu);
        do {
            boolean saturates = line.peekWord().endsWith("_sat");
            WaitCounter counter = WaitCounter.values()[
                    Choices.take(line, List.of("vmcnt", "expcnt", "lgkmcnt"), saturates ? "_sat" : "")];
            int count = inParentheses(saturates ? Integer.MAX_VALUE : counter.limit(gpu));
            counts = new WaitCounts(
                    counter == WaitCounter.VM ? count : counts.vm(),
                    counter == WaitCounter.EXP ? count : counts.exp(),
                    counter == WaitCounter.LGKM ? count : counts.lgkm());
        } while (line.accept("&") || line.accept(",") || !line.isAtEnd());
        return counts.pack(gpu);
    }

    private int delay() {
        List<String> names = Stream.of(AluDelay.Dependency.values())
                .map(AluDelay.Dependency::name)
                .toList();
        int[] parts = new int[3];
        do {
            int part = Choices.take(line, List.of("instid0", "instskip", "instid1"), "");
            line.expect("(");
            parts[part] = Choices.take(line, part == 1 ? SKIPS : names, "");
            line.expect(")");
        } while (line.accept("|"));
        return new AluDelay(AluDelay.Dependency.values()[parts[0]], parts[1], AluDelay.Dependency.values()[parts[2]])
                .pack();
    }

    private int dependencies() {
        List<String> names = Stream.of(ImmediatePrinter.DEPENDENCIES)
                .map(dependency -> "depctr_" + dependency.name())
                .toList();
        int bits = ImmediatePrinter.DEPENDENCY_BITS;
        do {
            ImmediatePrinter.Dependency dependency = ImmediatePrinter.DEPENDENCIES[Choices.take(line, names, "")];
            bits = (bits & ~(dependency.mask() << dependency.shift()))
                    | inParentheses(dependency.mask()) << dependency.shift();
        } while (line.accept("&") || line.accept(",") || !line.isAtEnd());
        return bits;
    }

    private int indexMode() {
        line.expect("(");
        int bits = 0;
        while (!line.accept(")")) {
            bits |= 1 << Choices.take(line, List.of(ImmediatePrinter.INDEXED_OPERANDS), "");
            line.accept(",");
        }
        return bits;
    }

    private int inParentheses(int greatest) {
        line.expect("(");
        int count = expressions.number(0, greatest);
        line.expect(")");
        return count;
    }
}
