package dev.wavesmith.intel.compiler.mir;

import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.syntax.XePrinter;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A kernel, followed by the functions that it calls, each after all its callers. */
public final class KernelCode {
    private final Function kernel;
    private final int channels;
    private final List<KernelBlock> blocks = new ArrayList<>();
    private final List<VirtualRegister> registers = new ArrayList<>();
    private final KernelResources resources;
    private final List<Instruction> divergentBranches = new ArrayList<>();
    private @Nullable KernelBlock idLoader;
    private boolean mayNarrow;
    private boolean isAbandoned;

    public KernelCode(Function kernel, int channels) {
        this.kernel = kernel;
        this.channels = channels;
        resources = new KernelResources(kernel, channels);
    }

    public Function kernel() {
        return kernel;
    }

    public int channels() {
        return channels;
    }

    public List<KernelBlock> blocks() {
        return blocks;
    }

    public List<VirtualRegister> registers() {
        return registers;
    }

    public KernelResources resources() {
        return resources;
    }

    /** The branches that channels may take apart. */
    public List<Instruction> divergentBranches() {
        return divergentBranches;
    }

    /** The block that a thread skips if the hardware has loaded its local ids. */
    public @Nullable KernelBlock idLoader() {
        return idLoader;
    }

    public void setIdLoader(@Nullable KernelBlock idLoader) {
        this.idLoader = idLoader;
    }

    /** Whether there will be another try with fewer channels if this one spills much. */
    public boolean mayNarrow() {
        return mayNarrow;
    }

    public void setMayNarrow(boolean mayNarrow) {
        this.mayNarrow = mayNarrow;
    }

    /** Whether it is clear already that there will be one. */
    public boolean isAbandoned() {
        return isAbandoned;
    }

    public void setAbandoned(boolean isAbandoned) {
        this.isAbandoned = isAbandoned;
    }

    /** The kernel's name as text. In the IR each character is a byte. */
    public String name() {
        return Names.toText(kernel.name());
    }

    /** The first block that every thread runs. */
    public KernelBlock entry() {
        return blocks.get(idLoader == null ? 0 : 1);
    }

    public VirtualRegister newRegister(int bytes, boolean isAligned) {
        VirtualRegister register = new VirtualRegister(registers.size(), bytes, isAligned);
        registers.add(register);
        return register;
    }

    public VirtualRegister registerOf(XeOperand operand) {
        return registers.get(operand.number());
    }

    public static boolean isVirtual(XeOperand operand) {
        return operand.file() == XeOperand.File.VIRTUAL;
    }

    /** Gives blocks and loops their positions, and returns the number of instructions. */
    public int number() {
        for (KernelBlock block : blocks) {
            for (KernelBlock.Span loop = block.loop(); loop != null && loop.first() >= 0; loop = loop.parent()) {
                loop.setFirst(-1);
            }
        }
        int position = 0;
        for (KernelBlock block : blocks) {
            block.setStart(position);
            position += block.instructions().size();
            for (KernelBlock.Span loop = block.loop(); loop != null; loop = loop.parent()) {
                loop.setFirst(loop.first() < 0 ? block.start() : loop.first());
                loop.setLast(position - 1);
            }
        }
        return position;
    }

    /** Replaces each virtual operand. */
    public void rewrite(UnaryOperator<XeOperand> replacement) {
        for (KernelBlock block : blocks) {
            for (KernelInstruction instruction : block.instructions()) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    if (isVirtual(instruction.operand(index))) {
                        instruction.setOperand(index, replacement.apply(instruction.operand(index)));
                    }
                }
            }
        }
    }

    @Override
    public String toString() {
        Map<@Nullable KernelBlock, String> labels = new HashMap<>();
        blocks.forEach(block -> labels.put(block, "B" + labels.size()));
        StringBuilder text = new StringBuilder("// " + name() + ", " + channels + " channels\n");
        for (KernelBlock block : blocks) {
            text.append(labels.get(block)).append(":\n");
            for (KernelInstruction instruction : block.instructions()) {
                String jump = labels.getOrDefault(instruction.jumpBlock(), "");
                String target = labels.getOrDefault(instruction.targetBlock(), "");
                text.append('\t')
                        .append(XePrinter.print(instruction, jump, target))
                        .append('\n');
            }
        }
        return text.toString();
    }
}
